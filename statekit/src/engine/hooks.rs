use super::run::Run;
use crate::state::class::{Id, Stateful};
#[cfg(feature = "inspect")]
use crate::{meta::catalog::NONE, state::destination::Destination, state::target::Target};

/// The hooks of a class, each resolved by the lookup order. `Cx` is the context, or `()`.
///
/// `stays` tells of a family's key whether its hook is passed over. It gets the id again, as a constant.
#[expect(unused_variables, reason = "a class leaves out the methods that have nothing to do")]
pub trait Hooks<Cx: ?Sized>: Stateful {
    #[inline(always)]
    fn exit(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn exit_families(this: &mut Self, from: Id<Self>, stays: impl Fn(&Self, u16, Id<Self>) -> bool, cx: &mut Cx) {}
    #[inline(always)]
    fn changed(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn enter_families(this: &mut Self, to: Id<Self>, stays: impl Fn(&Self, u16, Id<Self>) -> bool, cx: &mut Cx) {}
    #[inline(always)]
    fn enter(this: &mut Self, from: Option<Id<Self>>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn pause(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn resume(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}

    /// Every step of `update`.
    fn update(this: &mut Self, dt: f32, cx: &mut Cx);
    /// Runs the label that `run` stands in, up to its next wait, jump or end.
    fn run_label(this: &mut Self, run: &mut Run, dt: f32, cx: &mut Cx) {}

    #[cfg(feature = "inspect")]
    fn ask(this: &Self, question: Question<'_>, cx: &Cx) {}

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

/// What `explain` asks of the block with this number, and the place for the answer.
#[cfg(feature = "inspect")]
pub enum Question<'a> {
    /// Whether its version of a condition holds. If so the answer is the key of the state that it picks, or `NONE`.
    Condition(u16, &'a str, &'a mut Option<u16>),
    /// The length of its `after`.
    After(u16, &'a mut f32),
}

/// The answer of a condition whose target is written.
#[cfg(feature = "inspect")]
pub fn unpicked(holds: bool) -> Option<u16> {
    holds.then_some(NONE)
}

/// The answer of one that picks its target.
#[cfg(feature = "inspect")]
pub fn picked_key<C: Stateful>(_: &C, target: Option<impl Into<Destination<C>>>) -> Option<u16> {
    target.map(|target| <Destination<C> as Target<C>>::__named(&target.into()))
}
