//! What the hooks of an object see as it is despawned.

use statekit::world::{Scope, World};
use statekit::{Id, State, Stateful};

use crate::support::Log;

type Cx<'a> = Scope<'a, Log>;

#[derive(Stateful, Default)]
pub struct Guard {
    #[state]
    state: State<Self>,
}

#[statekit::states(context = Cx<'_>, stack = 1)]
mod guard {
    use super::*;

    impl Guard {
        fn exit(&mut self, to: Id<Self>, cx: &mut Cx) {
            cx.say(format!("exit in {} to {to}", self.state.name()));
        }
    }

    #[state(initial)]
    impl Patrol for Guard {}

    #[state]
    impl Stunned for Guard {}

    #[state]
    impl Clinging for Guard {
        fn exit(&mut self, cx: &mut Cx) {
            self.goto(Falling, cx);
        }
    }

    #[state]
    impl Falling for Guard {
        fn enter(&mut self, cx: &mut Cx) {
            cx.say("falls");
        }
    }
}

#[test]
fn the_exit_of_a_paused_state_sees_the_state_on_top() {
    let mut world = World::new(Log::default());
    let handle = world.spawn(Guard::default());
    world.call(handle, |it: &mut Guard, cx| it.push_state(guard::Stunned, cx));
    world.despawn(handle);
    assert_eq!(world.take(), "exit in Stunned to Stunned, exit in Stunned to Stunned");
}

#[test]
fn a_goto_in_an_exit_does_not_keep_the_object() {
    let mut world = World::new(Log::default());
    let handle = world.spawn(Guard { state: State::new(guard::Clinging) });
    world.despawn(handle);
    assert_eq!((world.take().as_str(), world.contains(handle)), ("falls, exit in Falling to Falling", false));
}

#[test]
fn an_object_that_is_despawned_twice_in_a_call_goes_once() {
    let mut world = World::new(Log::default());
    let handle = world.spawn(Guard::default());
    assert_eq!(world.call(handle, |_: &mut Guard, cx| [cx.despawn(handle), cx.despawn(handle)]), Some([true, false]));
    assert_eq!((world.take().as_str(), world.despawn(handle)), ("exit in Patrol to Patrol", false));
}
