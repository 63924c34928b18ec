//! Support for the tests in this package.

#[cfg(doctest)]
mod manual;

/// A macro's variable that hides a lasting local cannot be used after a wait. Only a full build reports that, so it is
/// not among the compile-fail cases, which are only checked.
///
/// ```rust,compile_fail,E0080
/// use statekit::{State, Stateful};
///
/// macro_rules! bind { ($name:ident = $value:expr) => { let $name = $value; }; }
///
/// #[derive(Stateful, Default)]
/// struct Dial {
///     #[state]
///     state: State<Self>,
///     shown: i32,
/// }
///
/// #[statekit::states]
/// mod dial {
///     use super::*;
///
///     #[state(initial)]
///     impl Turning for Dial {
///         #[label]
///         async fn begin(&mut self, _: f32) {
///             let x: i32 = 1;
///             if self.shown == 0 {
///                 bind!(x = 7);                               // error; add `let x: i32 = x;` after it
///                 next_update().await;
///                 self.shown = x;
///             }
///             self.shown += x;
///         }
///     }
/// }
///
/// fn main() { Dial::default().update(1.0) }
/// ```
#[cfg(doctest)]
mod hidden_local {}
