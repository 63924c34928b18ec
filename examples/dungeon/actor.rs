//! The root of all that stands in the corridor and can be hit.

use statekit::world::Handle;
use statekit::{State, Stateful};

pub use self::class::ActorClass;
use crate::level::Cx;

/// How near a blow lands.
pub const REACH: f32 = 1.0;

#[derive(Stateful, Default)]
pub struct Actor<K: class::ActorKind = ()> {
    #[state]
    pub state: State<Self>,
    #[saved]
    pub name: String,
    #[saved]
    pub position: f32,
    #[saved]
    health: u32,
    #[saved]
    tag: Option<String>,
    #[saved]
    pub kind: K,
}

#[statekit::states(open, context = Cx<'_>, stack = 1, derive(Serialize, Deserialize))]
pub mod class {
    use super::*;

    impl<K: 'static> Actor<K> {
        pub fn new(name: &str, position: f32, health: u32, kind: K) -> Self {
            Self { state: State::default(), name: name.into(), position, health, tag: None, kind }
        }

        pub fn tagged(self, tag: &str) -> Self {
            Self { tag: Some(tag.into()), ..self }
        }

        pub fn has_tag(&self, tag: &str) -> bool {
            self.tag.as_deref() == Some(tag)
        }

        pub fn distance_to(&self, position: f32) -> f32 {
            (self.position - position).abs()
        }

        pub fn position(&self) -> f32 {
            self.position
        }

        pub fn say(&self, deed: &str, cx: &mut Cx) {
            cx.tell(format_args!("{} {deed}", self.name));
        }

        pub fn hit(&mut self, _by: Handle, damage: u32, cx: &mut Cx) {
            self.health = self.health.saturating_sub(damage);
            if self.health == 0 {
                self.goto(Dying, cx);
            }
        }

        /// Something has fired this actor's tag.
        pub fn trigger(&mut self, _instigator: Handle, _: &mut Cx) {}

        pub fn stun(&mut self, _: &mut Cx) {}
    }

    #[state(initial)]
    impl Idle for Self {}

    #[state(uninterruptible, ignores(hit, trigger, stun))]
    impl Dying for Self {
        fn enter(&mut self, cx: &mut Cx) {
            self.say("falls", cx);
        }

        #[label]
        async fn begin(&mut self, cx: &mut Cx) {
            sleep(1.0).await;
            cx.despawn(cx.me());
        }
    }
}
