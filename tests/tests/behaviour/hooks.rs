//! The order of hooks, redirects, and the limit on nested transitions.

use statekit::{Id, State};

use crate::support::panic_message;

logged!(Duck);

#[statekit::states]
mod duck {
    use super::*;

    impl Duck {
        fn enter(&mut self, from: Option<Id<Self>>) {
            self.log.say(format!("enter {} from {from:?}", self.state.id()));
        }
        fn exit(&mut self, to: Id<Self>) {
            self.log.say(format!("exit {} to {to}", self.state.id()));
        }
        fn changed(&mut self, from: Id<Self>, to: Id<Self>) {
            assert_eq!(self.state.id(), to);
            self.log.say(format!("{from}>{to}"));
        }
        fn update(&mut self, dt: f32) {
            self.log.say(format!("update {dt}"));
        }
    }

    #[state]
    impl Wet for Duck {
        fn enter_family(&mut self) {
            self.log.say("+Wet");
        }
        fn exit_family(&mut self) {
            self.log.say("-Wet");
        }
    }

    #[state(initial, extends = Wet)]
    impl Swim for Duck {
        fn enter_family(&mut self) {
            self.log.say("+Swim");
        }
        fn exit_family(&mut self) {
            self.log.say("-Swim");
        }
    }

    #[state(extends = Swim)]
    impl Dive for Duck {}

    #[state]
    impl Air for Duck {
        fn enter_family(&mut self) {
            self.log.say("+Air");
        }
        fn update(&mut self, dt: f32) {
            self.log.say("glide");
            global.update(dt * 2.0);
        }
    }

    #[state(extends = Air)]
    impl Soar for Duck {
        fn enter(&mut self) {
            self.log.say("soar");
            super.enter();
        }
        fn exit(&mut self) {
            self.log.say("land");
        }
    }

    #[state(ignores(enter, update))]
    impl Decoy for Duck {}
}

use duck::*;

fn journey(from: DuckState, to: DuckState) -> String {
    let mut duck = Duck { state: State::new(from), ..Duck::default() };
    duck.goto(to);
    duck.log.take()
}

#[test]
fn only_start_runs_the_first_entry_hooks() {
    let mut duck = Duck::default();
    assert_eq!(duck.log.take(), "");
    duck.start();
    assert_eq!(duck.log.take(), "+Wet, +Swim, enter Swim from None");
}

#[test]
fn families_are_left_inside_out_and_entered_outside_in() {
    use DuckState::{Air, Dive};
    assert_eq!(journey(Dive, Air), "exit Dive to Air, -Swim, -Wet, Dive>Air, +Air, enter Air from Some(Dive)");
    assert_eq!(journey(Air, Dive), "exit Air to Dive, Air>Dive, +Wet, +Swim, enter Dive from Some(Air)");
}

#[test]
fn a_family_that_holds_both_ends_stays() {
    use DuckState::{Dive, Swim, Wet};
    assert_eq!(journey(Swim, Dive), "exit Swim to Dive, Swim>Dive, enter Dive from Some(Swim)");
    assert_eq!(journey(Dive, Wet), "exit Dive to Wet, -Swim, Dive>Wet, enter Wet from Some(Dive)");
}

#[test]
fn the_current_state_is_left_and_entered_again() {
    use DuckState::Swim;
    assert_eq!(journey(Swim, Swim), "exit Swim to Swim, -Swim, Swim>Swim, +Swim, enter Swim from Some(Swim)");
}

#[test]
fn only_the_first_version_of_a_hook_runs_and_super_passes_the_ids_on() {
    use DuckState::Soar;
    assert_eq!(journey(Soar, Soar), "land, Soar>Soar, soar, enter Soar from Some(Soar)");
    let mut duck = Duck { state: State::new(Soar), ..Duck::default() };
    assert_eq!(ticks!(duck, [1.0]), ["glide, update 2"]);
}

#[test]
fn hooks_can_be_ignored() {
    let mut duck = Duck { state: State::new(Air), ..Duck::default() };
    duck.goto(Decoy);
    assert_eq!(ticks!(duck, [1.0]), ["exit Air to Decoy, Air>Decoy"]);
}

logged!(Maze, bounces: u32);

#[statekit::states]
mod maze {
    use super::*;

    impl Maze {
        fn enter(&mut self) {
            self.log.say(format!("+{}", self.state.id()));
        }
        fn exit(&mut self) {
            self.log.say(format!("-{}", self.state.id()));
        }
    }

    #[state(initial)]
    impl Hall for Maze {}

    #[state]
    impl Garden for Maze {}

    #[state]
    impl Chute for Maze {
        fn enter(&mut self) {
            self.goto(Garden);
            self.log.say(format!("landed in {}", self.state.id()));
        }
    }

    pub struct Trap(pub u8);

    #[state]
    impl Trap for Maze {
        fn exit(&mut self) {
            self.log.say(format!("trap {}", self.state.data::<Trap>().0));
            self.goto(Chute);
            self.log.say(self.state.get::<Trap>().is_some());
        }
    }

    #[state]
    impl Ping for Maze {
        fn enter(&mut self) {
            self.bounce(MazeState::Pong);
        }
    }

    #[state]
    impl Pong for Maze {
        fn enter(&mut self) {
            self.bounce(MazeState::Ping);
        }
    }

    #[state]
    impl Sealed for Maze {
        fn enter_family(&mut self) {
            self.bounce(MazeState::Hall);
        }
    }
}

impl Maze {
    fn bounce(&mut self, to: maze::MazeState) {
        if self.bounces > 0 {
            self.bounces -= 1;
            self.goto(to);
        }
    }
}

#[test]
fn goto_inside_enter_nests() {
    let mut maze = Maze::default();
    maze.goto(maze::Chute);
    assert_eq!(maze.log.take(), "-Hall, -Chute, +Garden, landed in Garden");
}

#[test]
fn goto_inside_enter_works_from_start() {
    let mut maze = Maze { state: State::new(maze::Chute), ..Maze::default() };
    maze.start();
    assert_eq!(maze.state.name(), "Garden");
}

#[test]
fn goto_inside_exit_redirects() {
    let mut maze = Maze { state: State::new(maze::Trap(4)), ..Maze::default() };
    maze.goto(maze::Hall);
    assert_eq!(maze.log.take(), "trap 4, -Chute, +Garden, landed in Garden, false");
    assert_eq!(maze.state.name(), "Garden");
}

#[test]
fn sixty_four_transitions_may_nest_and_no_more() {
    let mut maze = Maze { bounces: 63, ..Maze::default() };
    maze.goto(maze::Ping);
    assert_eq!((maze.state.name(), maze.bounces), ("Pong", 0));

    maze.bounces = 64;
    let message = panic_message(|| maze.goto(maze::Ping));
    assert!(message.contains("Ping") && message.contains("Pong") && !message.contains("Hall"), "{message}");

    maze.bounces = 63;
    maze.goto(maze::Pong);
    assert_eq!(maze.state.name(), "Ping", "the count starts again after a panic");
}

#[test]
fn transitions_in_a_row_do_not_count_as_nested() {
    let mut maze = Maze::default();
    for _ in 0..300 {
        maze.goto(maze::Trap(0));
        maze.goto(maze::Hall);
    }
    assert_eq!(maze.state.name(), "Garden");
}

#[test]
fn a_hidden_goto_inside_a_family_hook_is_taken_once_the_state_is_entered() {
    let mut maze = Maze { bounces: 1, ..Maze::default() };
    maze.goto(maze::Sealed);
    assert_eq!((maze.state.name(), maze.log.take().as_str()), ("Hall", "-Hall, +Sealed, -Sealed, +Hall"));
}

/// Each class hides its `goto` from the macro in another way, and must redirect all the same.
macro_rules! hidden_redirects {
    ($($test:ident: |$this:ident| $body:expr;)*) => {$(
        mod $test {
            logged!(Room);

            #[statekit::states]
            mod room {
                use super::*;

                impl Room {
                    pub fn dispatched(&mut self) {}
                }

                #[state(initial)]
                impl Inside for Room {
                    fn exit(&mut $this) {
                        $this.log.say("exit");
                        $body;
                    }
                    fn dispatched(&mut self) {
                        self.goto(Cellar);
                    }
                }

                #[state]
                impl Outside for Room {}

                #[state]
                impl Cellar for Room {}
            }

            #[test]
            fn redirects() {
                let mut room = Room::default();
                room.goto(room::Outside);
                assert_eq!((room.state.name(), room.log.take().as_str()), ("Cellar", "exit"));
            }
        }
    )*};
}

macro_rules! call_dispatched {
    ($object:expr) => {
        $object.dispatched()
    };
}

hidden_redirects! {
    through_a_function: |self| self.dispatched();
    through_a_path: |self| Self::dispatched(self);
    through_a_reborrow: |self| { let this = &mut *self; this.dispatched() };
    through_a_closure: |self| (0..1).for_each(|_| self.dispatched());
    through_a_macro: |self| call_dispatched!(self);
    through_an_array: |self| [self].into_iter().for_each(Room::dispatched);
}
