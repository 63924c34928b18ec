//! A pressure plate, which triggers every actor that has its tag.

use statekit::{State, Stateful};

use crate::actor::ActorClass;
use crate::level::Cx;

#[derive(Stateful, Default)]
pub struct Plate {
    #[state]
    state: State<Self>,
    #[saved]
    position: f32,
    #[saved]
    fires: String,
}

#[statekit::states(context = Cx<'_>)]
mod class {
    use super::*;

    impl Plate {
        pub fn new(position: f32, fires: &str) -> Self {
            Self { state: State::default(), position, fires: fires.into() }
        }
    }

    #[state(initial)]
    impl Raised for Self {
        #[transition(to = Pressed)]
        fn is_stepped_on(&self, cx: &Cx) -> bool {
            cx.get::<dyn ActorClass>(cx.hero).is_some_and(|hero| hero.position() >= self.position)
        }
    }

    #[state]
    impl Pressed for Self {
        fn enter(&mut self, cx: &mut Cx) {
            cx.tell("a plate clicks");
            let tag = self.fires.clone();
            cx.call_each(self, |actor: &mut dyn ActorClass, cx| {
                if actor.has_tag(&tag) {
                    actor.trigger(cx.hero, cx);
                }
            });
        }
    }
}
