//! The events of the `tracing` feature.

use std::fmt::Debug;
use std::sync::{Arc, Mutex};

use statekit::{State, Stateful};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Level, Metadata, Subscriber};

#[derive(Stateful, Default)]
pub struct Trap<K: trap::TrapKind = ()> {
    #[state]
    pub state: State<Self>,
    pub weight: u32,
    pub line: u32,
    pub kind: K,
}

#[statekit::states(open)]
pub mod trap {
    use super::*;

    #[state(initial)]
    impl<K> Armed for Trap<K> {
        #[transition(to = Sprung)]
        fn is_stepped_on(&self) -> bool {
            self.weight > 0
        }

        pub fn disarm(&mut self) {
            self.line = line!() + 1;
            self.goto(Safe);
        }
    }

    #[state(after(1.0, Armed))]
    impl<K> Sprung for Trap<K> {}

    #[state]
    impl<K> Safe for Trap<K> {}

    #[state]
    impl<K> Snapping for Trap<K> {
        fn enter(&mut self) {
            self.goto(Sprung);
        }
    }

    #[state]
    impl<K> Rusted for Trap<K> {
        fn exit(&mut self) {
            self.goto(Safe);
        }
    }
}

#[derive(Default)]
pub struct Pit;

#[statekit::states(extends = trap)]
pub mod pit {
    use super::*;

    #[state]
    impl Filled for Trap<Pit> {}
}

#[derive(Stateful, Default)]
struct Lamp {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod lamp {
    use super::*;

    #[state(initial)]
    impl Off for Lamp {
        #[transition]
        fn is_dark(&self) -> Option<On> {
            Some(On)
        }
    }

    #[state(after(1.0, Off))]
    impl On for Lamp {}
}

#[derive(Stateful, Default)]
struct Menu {
    #[state]
    state: State<Self>,
}

#[statekit::states(stack = 1)]
mod menu {
    use super::*;

    #[state(initial, after(1.0, push = Demo))]
    impl Title for Menu {}

    #[state(after(1.0, replace = Scores))]
    impl Demo for Menu {}

    #[state]
    impl Scores for Menu {
        #[transition(pop)]
        fn is_read(&self) -> bool {
            true
        }
    }
}

#[derive(Default)]
struct Recorder(Mutex<Vec<String>>);

impl Subscriber for Recorder {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target() == "statekit" && *metadata.level() == Level::DEBUG
    }

    fn event(&self, event: &Event<'_>) {
        let mut fields = Vec::new();
        event
            .record(&mut |field: &Field, value: &dyn Debug| fields.push(format!("{field}={value:?}").replace('"', "")));
        self.0.lock().unwrap().push(fields.join(" ").replace("message=transition ", ""));
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

fn events(play: impl FnOnce()) -> Vec<String> {
    let recorder = Arc::new(Recorder::default());
    tracing::subscriber::with_default(recorder.clone(), play);
    recorder.0.lock().unwrap().clone()
}

#[track_caller]
fn assert_start_with(events: &[String], starts: &[&str]) {
    let agree =
        events.len() == starts.len() && events.iter().zip(starts).all(|(event, start)| event.starts_with(start));
    assert!(agree, "{events:#?} do not start with {starts:#?}");
}

#[test]
fn a_goto_in_a_handler_gives_its_place() {
    let mut trap = <Trap>::default();
    let events = events(|| trap.disarm());
    assert_start_with(
        &events,
        &[&format!("class=Trap from=Armed to=Safe cause=goto location={}:{}:", file!(), trap.line)],
    );
}

#[test]
fn a_goto_from_outside_gives_its_place_and_the_real_class() {
    let place = |offset| format!("cause=goto location={}:{}:", file!(), line!() + offset);
    let by_value = events(|| Trap::<Pit>::default().goto(pit::Filled));
    let by_id = events(|| Lamp::default().goto(lamp::LampState::On));
    assert_start_with(&by_value, &[&format!("class=Pit from=Armed to=Filled {}", place(1))]);
    assert_start_with(&by_id, &[&format!("class=Lamp from=Off to=On {}", place(2))]);
}

#[derive(Stateful)]
struct Gate {
    #[id]
    number: u32,
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod gate {
    #[state(initial, after(1.0, Shut))]
    impl Open for super::Gate {}

    #[state]
    impl Shut for super::Gate {}
}

#[test]
fn an_event_names_an_object_that_has_an_id() {
    let mut gate = Gate { number: 317, state: State::default() };
    assert_eq!(events(|| gate.update(1.0)), ["class=Gate id=317 from=Open to=Shut cause=timeout"]);
}

#[test]
fn automatic_transitions_name_their_cause() {
    let (mut trap, mut lamp) = (Trap { weight: 70, ..Trap::<Pit>::default() }, Lamp::default());
    assert_eq!(
        events(|| (0..2).for_each(|_| trap.update(1.0))),
        [
            "class=Pit from=Armed to=Sprung cause=condition condition=is_stepped_on",
            "class=Pit from=Sprung to=Armed cause=timeout"
        ]
    );
    assert_eq!(
        events(|| (0..2).for_each(|_| lamp.update(1.0))),
        ["class=Lamp from=Off to=On cause=condition condition=is_dark", "class=Lamp from=On to=Off cause=timeout"]
    );
}

#[test]
fn calls_name_what_they_do_to_the_stack() {
    let (mut menu, first) = (Menu::default(), line!() + 2);
    let events = events(|| {
        menu.push_state(menu::Demo);
        menu.push_state(menu::Demo);
        menu.replace_state(menu::Scores);
        menu.pop_state();
        menu.replace_state(menu::Demo);
        menu.goto(menu::Title);
        menu.pop_state();
    });
    let moves = [
        "from=Title to=Demo stack=push",
        "from=Demo to=Demo stack=push",
        "from=Demo to=Scores stack=replace",
        "from=Scores to=Title stack=pop",
        "from=Title to=Demo stack=replace",
        "from=Demo to=Title",
    ];
    let start = |(line, fields)| format!("class=Menu {fields} cause=goto location={}:{line}:", file!());
    let starts: Vec<_> = (first..).zip(moves).map(start).collect();
    assert_start_with(&events, &Vec::from_iter(starts.iter().map(String::as_str)));
}

#[test]
fn automatic_transitions_name_what_they_do_to_the_stack() {
    let mut menu = Menu::default();
    assert_eq!(
        events(|| (0..3).for_each(|_| menu.update(1.0))),
        [
            "class=Menu from=Title to=Demo stack=push cause=timeout",
            "class=Menu from=Demo to=Scores stack=replace cause=timeout",
            "class=Menu from=Scores to=Title stack=pop cause=condition condition=is_read"
        ]
    );
}

#[test]
fn nested_transitions_come_in_order() {
    let events = events(|| <Trap>::default().goto(trap::Snapping));
    assert_start_with(&events, &["class=Trap from=Armed to=Snapping ", "class=Trap from=Snapping to=Sprung "]);
}

#[test]
fn a_redirected_transition_is_one_event() {
    let mut trap = Trap { state: State::new(trap::Rusted), ..<Trap>::default() };
    assert_start_with(&events(|| trap.goto(trap::Armed)), &["class=Trap from=Rusted to=Safe "]);
}

#[test]
fn starting_and_staying_are_silent() {
    let mut trap = <Trap>::default();
    let events = events(|| {
        trap.start();
        trap.update(1.0);
    });
    assert_start_with(&events, &[]);
}

#[derive(Stateful, Default)]
struct Chest {
    #[state]
    state: State<Self>,
}

#[statekit::states(authored)]
mod chest {
    #[state(initial)]
    impl Shut for super::Chest {}
}

#[test]
fn a_rule_gives_its_verb_and_its_authored_state() {
    use statekit::save::{Rules, StateTable};

    let text = "Shut.on.kick = [{ to = 'Dented' }]\nDented.extends = 'Shut'";
    let table: StateTable<Chest, (), Rules<String, (), ()>> = toml::from_str(text).unwrap();
    let mut chest = Chest::default();
    let rule = table.rule(&chest, &"kick".into(), |()| true).unwrap();
    let events = events(|| rule.follow(&mut chest, &mut ()));
    assert_eq!(events, ["class=Chest from=Shut to=Shut authored=Dented cause=rule verb=kick"]);
}
