//! Long times, through saves.

use serde::Serialize;
use serde::de::DeserializeOwned;
use statekit::{State, Stateful};

const HOUR: f32 = 3600.0;

#[derive(Stateful, Default)]
pub struct Crop {
    #[state]
    state: State<Self>,
    ends: u8,
}

#[statekit::states]
mod crop {
    use super::*;

    #[state(initial, after(HOUR, Ripe))]
    impl Growing for Crop {
        fn enter(&mut self) {
            start_timer!(water, HOUR / 2.0);
        }

        #[timer]
        fn water(&mut self) {
            self.ends += 1;
        }

        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(HOUR * 0.75).await;
            self.ends += 1;
        }
    }

    #[state]
    impl Ripe for Crop {
        fn enter(&mut self) {
            self.ends += 1;
        }
    }
}

fn through_postcard<T: DeserializeOwned>(value: &impl Serialize) -> T {
    postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap()
}

#[test]
fn every_kind_of_timer_is_right_over_an_hour_with_saves_on_the_way() {
    let (mut crop, mut ends) = (Crop::default(), Vec::new());
    crop.start();
    for tick in 1..=3600 * 144 {
        crop.update(1.0 / 144.0);
        if tick % 10_007 == 0 {
            let loaded: State<_> = serde_json::from_str(&serde_json::to_string(&crop.state).unwrap()).unwrap();
            assert_eq!([&loaded, &through_postcard(&crop.state)], [&crop.state; 2]);
        }
        ends.extend((usize::from(crop.ends) > ends.len()).then_some(f64::from(tick) / 144.0));
    }
    assert_eq!(ends.len(), 3);
    for (end, length) in ends.into_iter().zip([1800.0, 2700.0, 3600.0]) {
        assert!((end - length).abs() < length * 1.05e-4, "{length} s ended after {end} s");
    }
}

#[test]
fn frozen_remainders_open() {
    const SAVED: &str = r#"{"name":"Growing","timers":{"Growing":1000.0,"water(once)":1800.0,"water(elapsed)":1000.0,"Growing(remainder)":-0.00002,"water(elapsed remainder)":0.00001,"(time remainder)":0.00003},"code":{"label":"begin","wait":1,"time":999.0,"waits":"s"}}"#;
    let state: State<Crop> = serde_json::from_str(SAVED).unwrap();
    let (json, _) = crate::formats::frozen("remainders", &state);
    for remainder in ["-0.00002", "0.00001", "0.00003"] {
        assert!(json.contains(&format!(r#""remainder":{remainder}"#)), "{json}");
    }
    assert_eq!(serde_json::from_str::<State<Crop>>(&json).unwrap(), state);
}
