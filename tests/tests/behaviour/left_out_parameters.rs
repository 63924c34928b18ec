//! Hooks, conditions, timer functions and labels may leave out their last parameters.

use statekit::{Id, State, Stateful, stay};

#[derive(Stateful, Default)]
pub struct Kettle<K: kettle::KettleKind = ()> {
    #[state]
    state: State<Self>,
    notes: Vec<String>,
    pub kind: K,
}

#[statekit::states(open, context = u8)]
pub mod kettle {
    use super::*;

    impl<K> Kettle<K> {
        fn changed(&mut self, from: Id<Self>) {
            self.notes.push(format!("left {from}"));
        }

        fn update(&mut self, dt: f32, heat: &mut u8) {
            *heat += dt as u8;
        }

        #[timer]
        pub fn click(&mut self) {
            self.notes.push("click".into());
        }

        #[timer]
        pub fn hiss(&mut self, heat: &mut u8) {
            *heat = 0;
        }
    }

    #[state(initial)]
    impl<K> Cold for Kettle<K> {
        #[transition(to = Heating)]
        pub fn is_ready(&self) -> bool {
            true
        }
    }

    #[state]
    impl<K> Heating for Kettle<K> {
        fn enter(&mut self) {
            start_timer!(click, 1.0);
            start_timer!(hiss, 1.0);
        }

        fn update(&mut self) {
            global.update();
        }

        #[transition(to = Boiling)]
        pub fn is_ready(&self, heat: &u8) -> bool {
            *heat >= 2
        }

        #[label]
        async fn begin(&mut self) {
            self.notes.push("hum".into());
        }
    }

    #[state]
    impl<K> Boiling for Kettle<K> {
        #[transition(to = Cold)]
        fn is_done(&self) -> bool {
            self.notes.len() > 4
        }

        #[label]
        async fn begin(&mut self, heat: &mut u8) {
            self.notes.push(format!("boil at {heat}"));
        }
    }
}

#[derive(Default)]
pub struct Quiet;

#[statekit::states(extends = kettle)]
pub mod quiet {
    use super::*;

    #[state]
    impl Heating for Kettle<Quiet> {
        fn hiss(&mut self) {}

        fn update(&mut self, dt: f32) {
            super.update(2.0 * dt);
        }
    }
}

#[test]
fn what_is_left_out_is_still_passed_on() {
    let mut kettle = Kettle::<Quiet>::default();
    let mut heat = 0;
    (0..3).for_each(|_| kettle.update(1.0, &mut heat));
    assert_eq!(kettle.notes, ["left Cold", "hum", "left Heating", "boil at 3", "click", "left Boiling"]);
}

logged!(Lamp);

#[statekit::states]
mod lamp {
    use super::*;

    impl Lamp {
        pub fn light(&mut self) {
            self.goto(stay(at!(Lit, begin)));
        }
    }

    #[state(initial)]
    impl Dark for Lamp {}

    #[state]
    impl Lit for Lamp {
        fn enter(&mut self) {
            self.log.say("lit");
        }
    }
}

#[test]
fn a_state_with_no_code_can_be_entered_at_begin() {
    let mut lamp = Lamp::default();
    lamp.light();
    lamp.light();
    assert_eq!((lamp.state.name(), lamp.log.take().as_str()), ("Lit", "lit"));
}
