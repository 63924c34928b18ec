//! One call, answered by whichever state is current. The door is in `classes/doors.rs`.

use statekit::{State, Stateful};
use statekit_examples::classes::doors::{Door, door};

#[derive(Stateful, Default)]
struct Console {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod console {
    use super::*;

    impl Console {
        pub fn colour(&self) -> &'static str {
            "dark"
        }

        pub fn watch(&mut self, door: &Door) {
            self.goto(match door.state.id() {
                door::DoorState::Closed => ConsoleState::Secure,
                door::DoorState::Opened => ConsoleState::Warning,
                door::DoorState::Jammed => ConsoleState::Alarm,
            });
        }
    }

    #[state(initial, ignores(watch))]
    impl Off for Console {
        pub fn switch_on(&mut self) {
            self.goto(Secure);
        }
    }

    #[state]
    impl Secure for Console {
        fn colour(&self) -> &'static str {
            "green"
        }
    }

    #[state]
    impl Warning for Console {
        fn colour(&self) -> &'static str {
            "amber"
        }
    }

    #[state]
    impl Alarm for Console {
        fn colour(&self) -> &'static str {
            "red"
        }
    }
}

fn main() {
    let (mut door, mut console) = (Door::default(), Console::default());
    println!("A steel door, and a {} console beside it. You switch the console on.", console.colour());
    console.switch_on();

    println!("\n{:21}{:45}{:8}{:9}Console", "You", "The door", "State", "Way");
    for crowbar in [false, true, false, true, false, true, false] {
        let action = if crowbar { "use the crowbar" } else { "try the handle" };
        let outcome = door.interact(crowbar);
        console.watch(&door);
        let way = if door.lets_through() { "clear" } else { "blocked" };
        println!("{action:21}{outcome:45}{:8}{way:9}{}", door.state.name(), console.colour());
    }

    println!("\nJammed extends Opened, so `door.state.is::<Opened>()` is {}.", door.state.is::<door::Opened>());
}
