//! Names that a macro could trip over.

use statekit::Stateful;

#[derive(Stateful, Default)]
pub struct Mode {
    #[state]
    r#type: statekit::State<Self>,
    total: u32,
}

#[statekit::states]
mod mode {
    use super::Mode;

    #[derive(Default, serde::Serialize)]
    pub struct Some(pub u32);

    impl Mode {
        pub fn r#match(&self, r#in: u32) -> u32 {
            r#in
        }
    }

    #[state(initial, after(1.0, State))]
    impl None for Mode {}

    #[state(extends = None, ignores(r#match))]
    impl State for Mode {}

    #[state]
    impl Some for Mode {}

    #[state]
    impl Option for Mode {}

    #[state]
    impl Default for Mode {}

    #[state]
    impl Ok for Mode {}

    #[state]
    impl Err for Mode {}

    #[state]
    impl Error for Mode {}

    #[state]
    impl Id for Mode {}

    #[state]
    impl S for Mode {}

    #[state]
    impl T for Mode {}

    #[state]
    impl r#Raw for Mode {
        fn r#match(&self, r#in: u32) -> u32 {
            global.r#match(r#in) + 1
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            jump!(r#loop);
        }
        #[label]
        async fn r#loop(&mut self, _: f32) {
            sleep(1.0).await;
            self.total += 1;
        }
    }
}

#[test]
fn states_may_have_the_names_of_well_known_types() {
    let mut mode = Mode::default();
    assert_eq!((mode.state().name(), mode.r#match(4)), ("None", 4));
    mode.update(1.0);
    assert_eq!((mode.state().name(), mode.r#match(4)), ("State", 0));
    mode.goto(mode::Some(3));
    assert_eq!(mode.state().get::<mode::Some>().map(|some| some.0), Some(3));
    for &id in mode::ModeState::ALL {
        mode.goto(id);
        assert_eq!(mode.state().name().parse(), Ok(id));
    }
}

#[test]
fn raw_identifiers_lose_their_prefix_in_text() {
    let mut mode = Mode::default();
    mode.goto(mode::Raw);
    mode.update(0.0);
    let saved = serde_json::to_string(mode.state()).unwrap();
    assert!(saved.contains(r#""Raw""#) && saved.contains(r#""loop""#), "{saved}");
    mode.update(1.0);
    assert_eq!((mode.r#match(4), mode.total), (5, 1));
}

#[derive(Stateful, Default)]
pub struct Clash<K: clash::ClashKind = ()>(#[state] statekit::State<Self>, u32, K);

#[statekit::states(open, context = u32)]
mod clash {
    use super::Clash;

    impl<K> Clash<K> {
        pub fn sum(&self, this: u32, state: u32, cx: u32, run: u32, target: u32) -> u32 {
            this + state + cx + run + target
        }
        pub fn id(&self) -> u32 {
            7
        }
        pub fn name(&self) -> &str {
            "mine"
        }
        pub fn clone(&self) -> u32 {
            8
        }
    }

    #[state(initial)]
    impl<K> Überall for Clash<K> {
        fn enter(&mut self, to: &mut u32) {
            let from = 1;
            *to += from;
        }
        #[label]
        async fn begin(&mut self, run: f32, dt: &mut u32) {
            let (position, this) = (1, 2);
            *dt += position + this;
            'run: loop {
                sleep(run).await;
                if *dt > 0 {
                    break 'run;
                }
            }
            self.1 = *dt;
        }
    }
}

#[test]
fn parameters_locals_and_functions_may_have_any_name() {
    let (mut clash, mut total) = (<Clash>::default(), 0);
    clash.start(&mut total);
    clash.update(1.0, &mut total);
    clash.update(1.0, &mut total);
    assert_eq!((clash.0.name(), clash.1, clash.sum(1, 2, 3, 4, 5)), ("Überall", 4, 15));
    assert_eq!((clash.id(), clash.name(), clash.clone()), (7, "mine", 8));
}

mod like_the_id_enums_own_items {
    use statekit::{State, StateId, Stateful};

    #[derive(Stateful, Default)]
    struct Filter {
        #[state]
        state: State<Self>,
    }

    #[statekit::states]
    #[allow(clippy::upper_case_acronyms)]
    mod filter {
        #[state(initial)]
        impl ALL for super::Filter {}
        #[state]
        impl Err for super::Filter {}
    }

    #[test]
    fn states_hide_them_but_work() {
        let mut filter = Filter::default();
        assert_eq!(filter.state.id(), filter::FilterState::ALL);
        filter.goto(filter::Err);
        assert_eq!(filter.state.id().to_string(), "Err");
        assert_eq!(<filter::FilterState as StateId>::ALL.len(), 2);
    }
}
