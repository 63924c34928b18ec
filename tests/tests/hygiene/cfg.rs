//! `cfg` and `cfg_attr`. In this crate `test` is on, so `not(test)` is off.

use statekit::{State, Stateful};

#[derive(Stateful, Default)]
pub struct Radio<K: radio::RadioKind = ()> {
    #[cfg(not(test))]
    #[state]
    missing: Missing,
    #[cfg_attr(test, state)]
    state: State<Self>,
    log: Vec<&'static str>,
    _kind: K,
}

#[cfg_attr(test, statekit::states(open))]
mod radio {
    use super::*;

    #[cfg(test)]
    #[cfg_attr(test, derive(Default))]
    pub struct Tuned {
        pub station: u8,
        #[cfg(not(test))]
        pub missing: Missing,
    }

    #[cfg(not(test))]
    pub struct Tuned(Missing);

    #[cfg(not(test))]
    pub struct Silent(Missing);

    #[cfg(not(test))]
    pub struct Debugging(Missing);

    impl<K> Radio<K> {
        #[cfg(test)]
        pub fn build(&self) -> &'static str {
            "on"
        }
        #[cfg(not(test))]
        pub fn build(&self, _: Missing) {}
        #[cfg(any())]
        pub fn missing(&self) -> Missing {}
        pub fn volume(&self, #[cfg(not(test))] missing: Missing, #[cfg(test)] knob: u8) -> u8 {
            knob
        }
    }

    #[cfg(not(test))]
    impl<K> Radio<K> {
        pub fn volume(&self) -> Missing {}
    }

    #[cfg(not(test))]
    #[state(initial)]
    impl<K> Debugging for Radio<K> {
        fn build(&self) -> Missing {}
    }

    #[cfg_attr(test, state(initial))]
    #[cfg_attr(not(test), state(extends = Debugging))]
    impl<K> Silent for Radio<K> {
        #[cfg(not(test))]
        fn build(&self) -> Missing {}
        #[cfg(not(test))]
        #[transition(to = Debugging)]
        fn is_broken(&self) -> bool {
            true
        }
        #[cfg_attr(test, transition(to = Tuned))]
        fn has_signal(&self) -> bool {
            true
        }
        #[cfg(not(test))]
        fn exit(&mut self) {
            missing();
        }
    }

    #[cfg(all(test, not(any())))]
    #[state]
    impl<K> Tuned for Radio<K> {
        #[cfg_attr(test, cfg_attr(test, cfg(not(test))))]
        fn build(&self) -> Missing {}
        #[cfg(test)]
        fn enter(&mut self) {
            #[cfg(not(test))]
            super.missing();
            self.log.push("tuned");
        }
        #[cfg(not(test))]
        #[label]
        async fn begin(&mut self, _: f32) {
            jump!(missing);
        }
        #[cfg_attr(test, label)]
        async fn begin(&mut self, _: f32) {
            #[cfg(not(test))]
            sleep(missing()).await;
            #[cfg(not(test))]
            missing();
            self.log.push("begin");
            #[cfg(test)]
            sleep(1.0).await;
            #[cfg(test)]
            jump!(play);
        }
        #[cfg(test)]
        #[label]
        async fn play(&mut self, _: f32) {
            self.log.push("play");
        }
    }
}

#[derive(Default)]
pub struct Walkie;

#[statekit::states(extends = radio)]
mod walkie {
    use super::*;

    #[cfg(not(test))]
    #[state]
    impl Silent for Radio<Walkie> {
        fn build(&self) -> Missing {}
    }

    #[state]
    impl Tuned for Radio<Walkie> {
        #[cfg(test)]
        fn build(&self) -> &'static str {
            "over"
        }
        #[cfg(not(test))]
        #[label]
        async fn play(&mut self, _: f32) {}
    }

    #[cfg(test)]
    #[state]
    impl Debugging for Radio<Walkie> {}
}

#[test]
fn states_and_data_that_are_off_do_not_exist() {
    use radio::RadioState::{self, Silent, Tuned};
    assert_eq!(RadioState::ALL, [Silent, Tuned]);
    assert!("Debugging".parse::<RadioState>().is_err() && "Debugging".parse::<walkie::WalkieState>().is_ok());
    assert_eq!(State::<Radio>::new(radio::Silent).id(), <Radio>::default().state.id());
    assert_eq!(State::<Radio>::new(Tuned).data::<radio::Tuned>().station, 0);
}

#[test]
fn a_version_that_is_off_leaves_the_next_one_to_run() {
    let mut walkie = Radio::<Walkie>::default();
    assert_eq!((walkie.build(), walkie.volume(4)), ("on", 4));
    walkie.update(0.0);
    assert_eq!(walkie.build(), "over");
}

#[test]
fn conditions_hooks_labels_and_waits_follow_their_cfg() {
    let mut walkie = Radio::<Walkie>::default();
    walkie.update(0.0);
    assert_eq!(walkie.log, ["tuned", "begin"]);
    walkie.update(1.0);
    assert_eq!(walkie.log, ["tuned", "begin", "play"]);
}
