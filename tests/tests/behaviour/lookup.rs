//! Which version runs within one class.

pub struct Settings;

impl Settings {
    fn name(&self) -> String {
        "a field".into()
    }
}

#[derive(Default)]
pub struct Holder {
    global: Option<Settings>,
}

logged!(Cat, holder: Holder);

#[statekit::states]
mod cat {
    use super::*;

    impl Cat {
        pub fn name(&self) -> String {
            "cat".into()
        }
        pub fn feed(&mut self, grams: u32) -> u32 {
            grams
        }
        pub fn describe(&self) -> String {
            format!("it is {}", self.name())
        }
    }

    #[state(initial)]
    impl Awake for Cat {
        fn name(&self) -> String {
            "awake".into()
        }
        fn feed(&mut self, grams: u32) -> u32 {
            grams * 2
        }
        pub fn purr(&self) -> Option<u8> {
            Some(3)
        }
        pub fn doze_off(&mut self) {
            self.log.say(self.name());
            self.goto(Asleep);
            self.log.say(self.name());
        }
    }

    #[state(extends = Awake)]
    impl Alert for Cat {}

    #[state(extends = Alert)]
    impl Hunting for Cat {
        fn name(&self) -> String {
            format!("hunting<{}>", super.name())
        }
    }

    #[state(extends = Hunting)]
    impl Pouncing for Cat {
        fn name(&self) -> String {
            [super.name(), super::<Hunting>.name(), super::<Alert>.name(), global.name()].join(" ")
        }
        fn feed(&mut self, grams: u32) -> u32 {
            let total: u32 = (1..=2).map(|helping| super.feed(grams * helping)).sum();
            total + global.feed(1)
        }
        fn describe(&self) -> String {
            let field = self.holder.global.as_ref().map(Settings::name);
            assert_eq!(vec![global.name()], ["cat"]);
            format!("{field:?} {}", super.name().to_uppercase())
        }
        fn doze_off(&mut self) {
            self.goto(Asleep);
            self.log.say(super.name());
        }
    }

    #[state(extends = Hunting, ignores(feed, name, purr))]
    impl Sulking for Cat {}

    #[state(extends = Sulking)]
    impl Relenting for Cat {
        fn feed(&mut self, grams: u32) -> u32 {
            super.feed(grams) + 1
        }
    }

    #[state]
    impl Asleep for Cat {}
}

use cat::*;

fn cat_in(state: CatState) -> Cat {
    Cat { state: statekit::State::new(state), ..Cat::default() }
}

#[test]
fn the_first_version_in_the_lookup_order_runs() {
    let names = [CatState::Awake, CatState::Alert, CatState::Hunting, CatState::Asleep].map(|id| cat_in(id).name());
    assert_eq!(names, ["awake", "awake", "hunting<awake>", "cat"]);
}

#[test]
fn a_global_version_calls_the_current_state() {
    assert_eq!(cat_in(CatState::Hunting).describe(), "it is hunting<awake>");
}

#[test]
fn super_skips_to_a_named_base_and_global_leaves_the_states() {
    assert_eq!(cat_in(CatState::Pouncing).name(), "hunting<awake> hunting<awake> awake cat");
}

#[test]
fn super_and_global_are_expressions() {
    let mut cat = cat_in(CatState::Pouncing);
    assert_eq!(cat.feed(10), 61);
    cat.holder.global = Some(Settings);
    assert_eq!(cat.describe(), r#"Some("a field") HUNTING<AWAKE>"#);
}

#[test]
fn calls_after_a_goto_use_the_new_state_but_super_stays_with_its_block() {
    let logs = [CatState::Awake, CatState::Pouncing].map(cat_in).map(|mut cat| {
        cat.doze_off();
        cat.log.take()
    });
    assert_eq!(logs, ["awake, cat", "hunting<awake>"]);
}

#[test]
fn ignores_is_a_version_that_returns_the_default() {
    let mut cat = cat_in(CatState::Sulking);
    assert_eq!((cat.feed(5), cat.name(), cat.purr()), (0, String::new(), None));
    cat.goto(Relenting);
    assert_eq!((cat.feed(5), cat.name()), (1, String::new()));
}

#[test]
fn a_function_that_only_states_declare_is_ignored_elsewhere() {
    assert_eq!([CatState::Hunting, CatState::Asleep].map(|id| cat_in(id).purr()), [Some(3), None]);
}

impl Cat {
    fn startle(&mut self) -> String {
        self.goto(Hunting);
        self.name()
    }
}

#[test]
fn an_ordinary_impl_can_call_goto_and_functions() {
    assert_eq!(Cat::default().startle(), "hunting<awake>");
}
