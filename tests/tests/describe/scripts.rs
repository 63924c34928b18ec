//! What a class says about its latent functions, timers and switches.

use statekit::describe::{Class, Trigger};
use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Mine {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod mine {
    use super::*;

    impl Mine {
        #[timer]
        fn beep(&mut self) {}
        #[switchable]
        pub fn touch(&mut self) {}
    }

    #[state(initial)]
    impl Armed for Mine {
        #[timer]
        #[switchable]
        fn explode(&mut self) {
            self.goto(Spent);
        }
        #[latent]
        async fn settle(&mut self, _: f32) {}
        #[label]
        async fn begin(&mut self, dt: f32) {
            self.settle(dt).await;
        }
    }

    #[state]
    impl Spent for Mine {}
}

const MINE: Class = Class::of::<Mine>();

#[test]
fn each_kind_of_function_is_listed() {
    let armed = MINE.initial().lookup_order().next().unwrap();
    assert_eq!(Vec::from_iter(armed.latent_functions()), ["settle"]);
    assert_eq!(Vec::from_iter(armed.labels()), ["begin"]);
    assert_eq!(Vec::from_iter(armed.functions()), ["explode"]);
    assert_eq!(Vec::from_iter(MINE.timer_functions()), ["beep", "explode"]);
    assert_eq!(Vec::from_iter(MINE.switchable_functions()), ["touch", "explode"]);
    assert_eq!(Vec::from_iter(armed.transitions().map(|it| it.trigger)), [Trigger::Timer("explode")]);
}

#[test]
fn the_table_marks_them() {
    let table = MINE.table().to_string();
    for mark in ["Mine.Armed (latent)", "Mine.Armed (timer) (switchable)", "Mine (timer)", "Mine (switchable)"] {
        assert!(table.contains(mark), "{mark} in\n{table}");
    }
}

#[test]
fn the_diagrams_note_them() {
    for diagram in [MINE.mermaid().to_string(), MINE.graphviz().to_string()] {
        let words = diagram.replace("#58;#8288;", ":");
        for note in ["labels: begin", "latent: settle", "timers: explode", "timer explode"] {
            assert!(words.contains(note), "{note} in\n{diagram}");
        }
    }
}
