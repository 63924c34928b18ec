//! The `#[state]` field of a class that is a component.

#[cfg(feature = "reflect")]
mod reflect;
mod traits;

use std::ops::Deref;

#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectFromReflect, ReflectSerialize};
use statekit::bounds::Includes;
use statekit::host::{Notice, StateWrapper};
use statekit::{Id, State, StateData, StateType, Stateful, Target};

/// A [`State`] that keeps each transition until the plugin has reported it. It is the `#[state]` field of every class
/// in Bevy, and dereferences to the `State`.
///
/// It also knows whether the object has yet to be started. One from [`new`](Self::new) or `default` has, one that was
/// loaded has not, and a clone is like its original.
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(opaque, from_reflect = false, no_auto_register, Clone, FromReflect, Serialize, Deserialize),
    reflect(where C: reflect::Reflectable)
)]
pub struct EntityState<C: Stateful> {
    state: State<C>,
    // These stand side by side, and not in a struct of their own, so that they fill the padding.
    /// The oldest transition that has not been reported. There is seldom a second, so this one needs no allocation.
    first: Option<Switch<C>>,
    #[expect(clippy::box_collection, reason = "a third of the size, in every object")]
    later: Option<Box<Vec<Switch<C>>>>,
    /// Whether the states may differ from those last reported.
    has_news: bool,
    life: Life,
}

type Switch<C> = (Id<C>, Id<C>);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Life {
    Unstarted,
    Running,
    Exited,
}

impl<C: Stateful> EntityState<C> {
    /// Makes a state other than the initial one, as [`State::new`] does.
    #[track_caller]
    pub fn new(target: impl Target<C>) -> Self {
        Self::with(State::new(target), Life::Unstarted)
    }

    /// Wraps the state of an object whose entry hooks have run already, such as one from your own save.
    pub fn resumed(state: State<C>) -> Self {
        Self::with(state, Life::Running)
    }

    /// See [`State::get_mut`].
    #[inline]
    pub fn get_mut<S: StateData<C>>(&mut self) -> Option<&mut S> {
        self.state.get_mut()
    }

    /// See [`State::data_mut`].
    #[inline]
    #[track_caller]
    pub fn data_mut<S: StateData<C>>(&mut self) -> &mut S {
        self.state.data_mut()
    }

    /// See [`State::forget`].
    pub fn forget<S: StateType>(&mut self)
    where
        Id<C>: Includes<S::Ids>,
    {
        self.state.forget::<S>();
    }

    fn with(state: State<C>, life: Life) -> Self {
        Self { state, first: None, later: None, has_news: true, life }
    }

    #[inline(always)]
    pub(crate) fn has_news(&self) -> bool {
        self.has_news
    }

    #[inline(always)]
    pub(crate) fn life(&self) -> Life {
        self.life
    }

    pub(crate) fn note_exit(&mut self) {
        self.life = Life::Exited;
    }

    /// Hands over each transition since the last call, in order, and tells whether there was any.
    #[inline]
    pub(crate) fn take_news(&mut self, mut report: impl FnMut(Id<C>, Id<C>)) -> bool {
        self.has_news = false;
        let Some((from, to)) = self.first.take() else { return false };
        report(from, to);
        if let Some(later) = &mut self.later {
            later.drain(..).for_each(|(from, to)| report(from, to));
        }
        true
    }

    #[cold]
    fn push_later(&mut self, switch: Switch<C>) {
        self.later.get_or_insert_default().push(switch);
    }
}

/// There is no `DerefMut`, since the plugin would not see a `State` that is assigned through it.
impl<C: Stateful> Deref for EntityState<C> {
    type Target = State<C>;

    #[inline(always)]
    fn deref(&self) -> &State<C> {
        &self.state
    }
}

impl<C: Stateful> StateWrapper for EntityState<C> {
    type Class = C;

    #[inline(always)]
    fn state(this: &Self) -> &State<C> {
        &this.state
    }

    #[inline(always)]
    fn state_mut(this: &mut Self) -> &mut State<C> {
        &mut this.state
    }

    #[inline(always)]
    fn notice(this: &mut Self, notice: Notice<Id<C>>) {
        this.has_news = true;
        match notice {
            Notice::Starting | Notice::Restored => this.life = Life::Running,
            Notice::Switched { from, to } if this.first.is_none() => this.first = Some((from, to)),
            Notice::Switched { from, to } => this.push_later((from, to)),
            _ => {}
        }
    }
}
