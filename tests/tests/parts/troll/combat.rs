use std::fmt::Write;

use super::Cave;

const SECONDS: f32 = 1.0;
const ROUNDS: u8 = 2;

fn onomatopoeia() -> &'static str {
    "thud"
}

#[statekit::part(of = super::troll)]
#[allow(clippy::module_inception)]
pub mod combat {
    use std::num::NonZeroU8 as Count;

    use super::*;

    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    pub struct Melee {
        blows: u8,
    }

    #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Tally(u8);

    macro_rules! joined {
        ($($word:expr),*) => {{
            let mut text = String::new();
            $(write!(text, "{}", $word).unwrap();)*
            text
        }};
    }

    impl Self {
        pub const REACH: u8 = 3;

        fn roar(&mut self, cx: &mut Cave) {
            cx.echoes += 1;
            self.say(joined!("roar", cx.echoes));
        }
        pub fn blows(&self) -> Option<Count> {
            None
        }
    }

    #[state]
    impl Idle for Self {
        fn exit(&mut self) {
            self.say(self.state.data::<Idle>().yawns);
        }
    }

    #[state]
    impl Melee for Self {
        #[label]
        async fn begin(&mut self, dt: f32, cx: &mut Cave) {
            let mut tally: Tally = Tally(0);
            for _ in 0..ROUNDS {
                sleep(SECONDS).await;
                tally.0 += 1;
                self.say(joined!(onomatopoeia(), tally.0));
            }
            self.step(dt, cx).await;
            self.goto(at!(Walking, limp), cx);
        }
        fn blows(&self) -> Option<Count> {
            Count::new(self.state.data::<Melee>().blows)
        }
        fn gait(&self) -> String {
            format!("{} and swings", global.gait())
        }
    }
}
