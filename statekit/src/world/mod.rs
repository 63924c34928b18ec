//! Objects that call each other, for games that have no ECS. It needs the feature `world`, and an allocator.
//!
//! A [`World`] owns objects of any classes whose context is [`Scope`], and knows each by its [`Handle`].
//!
//! ```
//! use statekit::world::{Handle, Scope, World};
//! use statekit::{State, Stateful};
//!
//! #[derive(Stateful, Default)]
//! struct Boxer {
//!     #[state]
//!     state: State<Self>,
//! }
//!
//! #[statekit::states(context = Scope<'_, u32>)]
//! mod boxer {
//!     use super::*;
//!
//!     #[state(initial)]
//!     impl Standing for Boxer {
//!         pub fn hit(&mut self, by: Handle, cx: &mut Scope<u32>) {
//!             let me = cx.me();
//!             **cx += 1;
//!             self.goto(Down, cx);
//!             cx.call(self, by, |foe: &mut Boxer, cx| foe.hit(me, cx));
//!         }
//!     }
//!
//!     #[state]
//!     impl Down for Boxer {}
//! }
//!
//! fn main() {
//!     let mut world = World::new(0);
//!     let red = world.spawn(Boxer::default());
//!     let blue = world.spawn(Boxer::default());
//!     world.call(red, |boxer: &mut Boxer, cx| boxer.hit(blue, cx));
//!     assert_eq!((*world, world.get::<Boxer>(blue).unwrap().state.name()), (2, "Down"));
//! }
//! ```

mod callers;
mod handle;
mod owner;
mod scope;
pub(crate) mod slots;

pub use handle::Handle;
pub use owner::World;
pub use scope::{Resident, Scope};
