use super::run::Run;
use crate::state::class::{Id, Stateful};
use crate::state::target::Target;

/// Is handed a class's automatic transitions one by one, by their numbers, until it gives `true`.
pub trait Judge<C: Stateful, Cx: ?Sized> {
    /// `ask` runs the version in the block that it is given, and gives the target if that holds.
    fn condition<T: Target<C>>(&mut self, condition: usize, ask: impl Fn(&C, u16, &Cx) -> Option<T>) -> bool;
    fn after<T: Target<C>>(&mut self, after: usize, target: T) -> bool;
}

/// The hooks of a class, each resolved by the lookup order. `Cx` is the context, or `()`.
///
/// No method is named as a hook is, or the compiler would offer this trait to someone who calls a hook.
///
/// `stays` tells of a family's key whether its hook is passed over. It gets the id again, as a constant.
#[expect(unused_variables, reason = "a class leaves out the methods that have nothing to do")]
pub trait Hooks<Cx: ?Sized>: Stateful {
    #[inline(always)]
    fn dispatch_exit(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn dispatch_exit_families(this: &mut Self, from: Id<Self>, stays: impl Fn(u16, Id<Self>) -> bool, cx: &mut Cx) {}
    #[inline(always)]
    fn dispatch_changed(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn dispatch_enter_families(this: &mut Self, to: Id<Self>, stays: impl Fn(u16, Id<Self>) -> bool, cx: &mut Cx) {}
    #[inline(always)]
    fn dispatch_enter(this: &mut Self, from: Option<Id<Self>>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn dispatch_pause(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn dispatch_resume(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}

    /// That of each live line, in the order of entry hooks.
    #[inline(always)]
    fn dispatch_update(this: &mut Self, dt: f32, cx: &mut Cx) {}
    fn dispatch_timer(this: &mut Self, timer: usize, cx: &mut Cx) {}

    /// Those of the global blocks, in the order in which they are tried.
    #[inline(always)]
    fn list_global_candidates<J: Judge<Self, Cx>>(judge: &mut J) {}
    /// The same for the blocks of a state.
    #[inline(always)]
    fn list_candidates<J: Judge<Self, Cx>>(id: Id<Self>, judge: &mut J) {}
    /// The seconds of an `after` that are no constant.
    fn compute_after(this: &Self, after: usize, cx: &mut Cx) -> f32 {
        0.0
    }

    /// Runs the label that `run` stands in, up to its next wait, jump or end.
    fn run_label(this: &mut Self, run: &mut Run, dt: f32, cx: &mut Cx) {}

    /// The object, if its real class is `Debug`.
    #[cfg(feature = "inspect")]
    fn shown(this: &Self) -> Option<&dyn core::fmt::Debug>;

    // What the `super` or `global` call of a hook reaches, by the number of that call.
    #[inline(always)]
    fn inherited_enter(this: &mut Self, site: u16, from: Option<Id<Self>>, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_exit(this: &mut Self, site: u16, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_pause(this: &mut Self, site: u16, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_resume(this: &mut Self, site: u16, from: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_update(this: &mut Self, site: u16, dt: f32, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_family(this: &mut Self, site: u16, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_changed(this: &mut Self, site: u16, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
}
