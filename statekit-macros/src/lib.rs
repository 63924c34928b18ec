//! The procedural macros of `statekit`. Depend on that crate, not on this one.
//!
//! [`Stateful`] goes on a struct, and [`states`] on the module that holds its [`state`] blocks.
//!
//! ```
//! #[derive(statekit::Stateful, Default)]
//! struct Lamp {
//!     #[state]
//!     state: statekit::State<Self>,
//! }
//!
//! #[statekit::states]
//! mod lamp {
//!     #[state(initial)]
//!     impl Off for super::Lamp {
//!         pub fn flick(&mut self) {
//!             self.goto(On);
//!         }
//!     }
//!
//!     #[state(after(60.0, Off))]
//!     impl On for super::Lamp {}
//! }
//!
//! fn main() {
//!     let mut lamp = Lamp::default();
//!     lamp.flick();
//!     assert_eq!(lamp.state.name(), "On");
//! }
//! ```

mod analyze;
mod codegen;
mod derive;
mod diagnostic;
mod expand;
mod limits;
mod lower;
mod references;
mod script;
mod shape;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;

use proc_macro::TokenStream;

/// Declares the states of one class. It goes on the module that holds the class's blocks.
///
/// | Option | Meaning |
/// |---|---|
/// | `context = Type` | `goto`, `start`, `update` and latent functions take `cx: &mut Type` last; hooks, labels, conditions and timer functions may |
/// | `open` | the class can be extended; its struct takes the subclass as its last type parameter |
/// | `extends = path` | the class extends the open class in that module |
/// | `parts(path, …)` | modules marked [`#[part]`](macro@part), which hold more of the class |
/// | `derive(Clone, …)` | traits that `State` has in an open class and in all its subclasses |
/// | `stack = 2` | on a root class: room for that many paused states, with `push_state`, `pop_state` and `replace_state` |
/// | `authored` | on a root class: a designer's table may add states; needs the feature `save` |
/// | `id(derive(…), repr(u8))` | attributes for the id enum |
/// | `lookup = unrealscript` | UnrealScript's lookup order, for ports |
/// | `alias = "OldName"` | a saved game may have the class's objects under this name |
/// | `crate = path` | the path of `statekit`, if the dependency is renamed |
///
/// Inside the module, `impl Class` holds the global versions of functions, and each [`#[state]`](macro@state) block
/// holds one state's. The module gains a type for each state and the id enum `ClassState`, and the class gains one
/// method for each function, with `goto`, `start` and `update`.
///
/// | In a block | Meaning |
/// |---|---|
/// | `fn enter`, `exit`, `update`, `enter_family`, `exit_family`, `changed` | hooks |
/// | `fn pause`, `resume` | hooks, in a class with a `stack` |
/// | `#[transition(to = Target)] fn name(&self) -> bool` | a condition, tried in each `update` |
/// | `#[transition(push = Target)]`, `(replace = Target)`, `(pop)` | one that works the stack |
/// | `#[transition] fn name(&self) -> Option<T>` | one that gives its target: a state, an id or a `Destination` |
/// | `#[label] async fn name(&mut self, dt: f32)` | state code; a local with a written type lasts across its waits |
/// | `#[latent] async fn name(&mut self, …, dt: f32) -> T` | a function that waits, for state code to await |
/// | `#[timer] fn name(&mut self)` | a function that `update` calls when its timer is due |
/// | `#[event]` | a script can wait for a call of the function |
/// | `#[switchable]` | the function can be turned off until the state is left |
/// | `alias = "old"` in `#[label]`, `#[latent]`, `#[timer]`, `#[event]` or `#[switchable]` | old saves may have the function under this name |
/// | `#[label(restarts)]` | a load that cannot find the label's wait may start it again |
///
/// | In a handler | Meaning |
/// |---|---|
/// | `super.f()`, `super::<Base>.f()`, `global.f()` | the next version, an ancestor's, the global one |
/// | `sleep(t)`, `until(c)`, `until(c).within(t)`, `next_update()` | with `.await`, the waits of state code |
/// | `called!(f)`, `called!(f).within(t)` | with `.await`, waits for a call of an `#[event]` |
/// | `self.f(…, dt).within(t)`, `.unless(c)` | with `.await`, a latent call that can be given up |
/// | `jump!(label)`, `restart!(label)`, `self.goto(at!(State, label))` | go on at a label, or start code there |
/// | `start_timer!(f, t)`, `start_timer!(f, every = t)`, `stop_timer!(f)`, `time_left!(f)` | work a timer function |
/// | `disable!(f)`, `enable!(f)` | turn a switchable function off and on |
#[proc_macro_attribute]
pub fn states(options: TokenStream, module: TokenStream) -> TokenStream {
    expand::states(options.into(), module.into()).into()
}

/// Makes a module a part, which a class lists in `#[states(parts(…))]`. It holds blocks and data as a class's module does,
/// and its blocks may be written `impl Self` and `impl StateName for Self`.
///
/// | Option | Meaning |
/// |---|---|
/// | `of = path` | it is more of the class in that module, in any file of the same crate |
/// | none | it is for any class, and comes after that class's own blocks in the lookup order, as a parent would |
/// | `crate = path` | the path of `statekit`, if the dependency is renamed |
#[proc_macro_attribute]
pub fn part(options: TokenStream, module: TokenStream) -> TokenStream {
    expand::part(options.into(), module.into()).into()
}

/// Marks `impl StateName for Class` as a state's block, inside a [`#[states]`](macro@states) module.
///
/// | Option | Meaning |
/// |---|---|
/// | `extends = Base` | inherits `Base`'s versions, transitions, labels and data |
/// | `initial` | objects start here |
/// | `abstract` | cannot be entered, and has no id |
/// | `default = Child` | on an abstract state: `goto` enters that descendant |
/// | `history = shallow`, `history = deep` | `goto` enters the child, or the very state, that the family was left in |
/// | `region` | the root of a line of states that runs beside the main one; it needs a `default` |
/// | `within = Host` | on a region: it is live only while the object is in that family |
/// | `uninterruptible` | conditions and `after`s from outside this family do not move the object while it is inside |
/// | `ignores(f, g)` | these do nothing here, and return `Default::default()` |
/// | `alias = "OldName"` | another name that is accepted when parsing and loading |
/// | `replaces = "Retired"` | what was saved in that retired state loads as if it had just entered this one |
/// | `after(seconds, Target)` | goes to `Target` after that long in this family; `seconds` may read `self` and `cx` |
/// | `after(seconds, push = Target)`, `replace = Target`, `pop` | the same, on the stack |
/// | `default_data` | says that the state's generic data has a `Default` |
#[proc_macro_attribute]
pub fn state(_options: TokenStream, item: TokenStream) -> TokenStream {
    expand::stray_state(item.into()).into()
}

/// Makes a struct a class, together with a [`#[states]`](macro@states) module.
///
/// Mark the field of type `State<Self>` with `#[state]`. For saved games, mark a field that is `Display` with `#[id]`;
/// an object in a world needs none. A save also keeps each field that is marked `#[saved]`, by name;
/// `#[saved(alias = "old")]` follows a rename. If the dependency is renamed, both marks need `#[stateful(crate = path)]`
/// on the struct.
#[proc_macro_derive(Stateful, attributes(state, id, saved, stateful))]
pub fn stateful(input: TokenStream) -> TokenStream {
    derive::stateful(input.into()).into()
}

#[doc(hidden)]
#[proc_macro_derive(Configure, attributes(statekit))]
pub fn configure(input: TokenStream) -> TokenStream {
    expand::configure(input.into()).into()
}

#[doc(hidden)]
#[proc_macro_derive(HoldsReferences, attributes(statekit_runtime))]
pub fn holds_references(input: TokenStream) -> TokenStream {
    references::derive(input.into()).unwrap_or_default().into()
}

#[doc(hidden)]
#[proc_macro]
pub fn subclass(input: TokenStream) -> TokenStream {
    expand::subclass(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn with_parts(input: TokenStream) -> TokenStream {
    expand::with_parts(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn own_part(input: TokenStream) -> TokenStream {
    expand::own_part(input.into()).into()
}
