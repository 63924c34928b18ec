use super::run::Run;
use crate::state::class::{Id, Stateful};

/// The hooks of a class, each resolved by the lookup order. `Cx` is the context, or `()`.
#[expect(unused_variables, reason = "a class leaves out the methods that have nothing to do")]
pub trait Hooks<Cx: ?Sized>: Stateful {
    #[inline(always)]
    fn exit(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn exit_families(this: &mut Self, from: Id<Self>, to: Id<Self>, afresh: u16, cx: &mut Cx) {}
    #[inline(always)]
    fn changed(this: &mut Self, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn enter_families(this: &mut Self, from: Option<Id<Self>>, to: Id<Self>, afresh: u16, cx: &mut Cx) {}
    #[inline(always)]
    fn enter(this: &mut Self, from: Option<Id<Self>>, to: Id<Self>, cx: &mut Cx) {}

    /// Every step of `update`.
    fn update(this: &mut Self, dt: f32, cx: &mut Cx);
    /// Runs the label that `run` stands in, up to its next wait, jump or end.
    fn run_label(this: &mut Self, run: &mut Run, dt: f32, cx: &mut Cx) {}

    // What the `super` or `global` call of a hook reaches, by the number of that call.
    #[inline(always)]
    fn inherited_enter(this: &mut Self, site: u16, from: Option<Id<Self>>, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_exit(this: &mut Self, site: u16, to: Id<Self>, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_update(this: &mut Self, site: u16, dt: f32, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_family(this: &mut Self, site: u16, cx: &mut Cx) {}
    #[inline(always)]
    fn inherited_changed(this: &mut Self, site: u16, from: Id<Self>, to: Id<Self>, cx: &mut Cx) {}
}
