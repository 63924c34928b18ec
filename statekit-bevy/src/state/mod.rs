//! The `#[state]` field of a class that is a component.

mod journal;
mod made;
mod mapping;
mod traits;

use std::ops::Deref;

use bevy_ecs::entity::Entity;
use statekit::bounds::Includes;
use statekit::host::{Notice, StateWrapper};
use statekit::{Id, State, StateData, StateId, StateType, Stateful, Target};

use self::journal::Journal;
pub(crate) use self::journal::Life;
pub(crate) use self::made::find_class;
pub(crate) use self::mapping::Mapper;
#[cfg(feature = "save")]
pub(crate) use self::mapping::by_bits;
#[cfg(feature = "reflect")]
pub(crate) use self::mapping::maps_a_state;

/// A [`State`] that keeps each transition until the plugin has reported it. It is the `#[state]` field of every class
/// in Bevy, and dereferences to the `State`.
///
/// It also knows whether the object has yet to be started. One from [`new`](Self::new) or `default` has, and a clone
/// or a copy through serde or reflection is like its original.
pub struct EntityState<C: Stateful> {
    state: State<C>,
    journal: Journal,
    #[cfg(feature = "inspect")]
    entity: Option<Entity>,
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
        made::note::<C>();
        Self {
            state,
            journal: Journal::new(life),
            #[cfg(feature = "inspect")]
            entity: None,
        }
    }

    #[inline(always)]
    pub(crate) fn has_news(&self) -> bool {
        self.journal.has_news()
    }

    #[inline(always)]
    pub(crate) fn life(&self) -> Life {
        self.journal.life()
    }

    /// It names the object in tracing events and in the inspector's history.
    #[inline(always)]
    pub(crate) fn set_entity(&mut self, _entity: Entity) {
        #[cfg(feature = "inspect")]
        self.entity.replace(_entity);
    }

    pub(crate) fn set_life(&mut self, life: Life) {
        self.journal.set_life(life);
    }

    /// Gives the seal back.
    #[inline]
    pub(crate) fn seal(&mut self, seal: u16) -> u16 {
        self.journal.seal(seal);
        seal
    }

    #[inline(always)]
    pub(crate) fn has_seal(&self, seal: u16) -> bool {
        self.journal.has_seal(seal)
    }

    /// Tells whether a script or a timer function has run since the last call.
    #[inline]
    pub(crate) fn take_mark_of_code(&mut self) -> bool {
        self.journal.take_mark_of_code()
    }

    /// Hands over each transition since the last call, in order, and tells whether there was any.
    #[inline]
    pub(crate) fn take_news(&mut self, mut report: impl FnMut(Id<C>, Id<C>)) -> bool {
        self.journal.take(|(from, to)| report(Id::<C>::ALL[from], Id::<C>::ALL[to]))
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

    #[cfg(feature = "inspect")]
    fn name(this: &Self) -> Option<&dyn std::fmt::Display> {
        this.entity.as_ref().map(|entity| entity as _)
    }

    #[inline(always)]
    fn has_started(this: &Self) -> bool {
        this.life() != Life::Unstarted
    }

    #[inline(always)]
    fn notice(this: &mut Self, notice: Notice<Id<C>>) {
        match notice {
            Notice::Starting | Notice::Restored => this.journal.set_life(Life::Running),
            Notice::Switched { from, to } => this.journal.record((StateId::__index(from), StateId::__index(to))),
            Notice::RunningCode => this.journal.note_code(),
            _ => {}
        }
    }
}
