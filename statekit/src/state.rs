use core::fmt::{self, Debug};

use crate::abilities::{DataIsClone, DataIsDebug, DataIsEq, DataIsPartialEq, InitialDataHasDefault};
use crate::id::Includes;
use crate::layout::{DebugData, Inbox, Initial, Layout, Part, Slots, Timers};
use crate::script::{self, BEGIN, Code};
use crate::{Id, StateData, StateId, StateType, Stateful, Target};

type Flat<C> = <C as Stateful>::__Layout;

/// The state of an object of class `C`, with its data, its timers and the position of its code.
///
/// It is plain data, and it is `Debug`, `Clone`, `PartialEq`, `Eq`, `Serialize` and `Deserialize` whenever the data
/// of all its states are. Making, cloning or loading one runs no hook.
///
/// ```
/// use statekit::{State, Stateful};
///
/// #[derive(Stateful)]
/// struct Bot {
///     #[state]
///     state: State<Self>,
/// }
///
/// #[statekit::states]
/// mod bot {
///     use super::*;
///
///     pub struct Charging {
///         pub speed: f32,
///     }
///
///     #[state(initial)]
///     impl Combat for Bot {}
///
///     #[state(extends = Combat)]
///     impl Charging for Bot {}
/// }
///
/// fn main() {
///     let state = State::<Bot>::new(bot::Charging { speed: 2.0 });
///     assert_eq!(state.id(), bot::BotState::Charging);
///     assert!(state.is::<bot::Combat>());
///     assert_eq!(state.data::<bot::Charging>().speed, 2.0);
/// }
/// ```
pub struct State<C: Stateful> {
    // Generated calls match on this directly, which keeps them cheap in unoptimized builds too.
    #[doc(hidden)]
    pub __flat: Flat<C>,
    pub(crate) timers: <Flat<C> as Layout>::Timers,
    pub(crate) position: <Flat<C> as Layout>::Position,
    pub(crate) clock: <Flat<C> as Layout>::Clock,
    pub(crate) guard: <Flat<C> as Layout>::Guard,
    // The compiler looks at the last field to see if a struct is sized. Were that one to depend on `C`, a bound that
    // `C` lacks would be reported twice.
    _sized: (),
}

impl<C: Stateful> State<C> {
    /// Makes a state other than the initial one, from anything that `goto` takes.
    ///
    /// # Panics
    ///
    /// If the state needs data that `target` does not supply and that has no `Default`.
    #[track_caller]
    pub fn new(target: impl Target<C>) -> Self {
        let mut inbox = Inbox::<C>::EMPTY;
        let (id, label) = Target::__aim(target, &mut inbox);
        Self::prepare(None, id, &mut inbox);
        let mut state = Self::assemble(id, &mut inbox);
        state.start_code(id, label);
        state
    }

    /// The current state's id.
    #[inline(always)]
    pub fn id(&self) -> Id<C> {
        Layout::id(&self.__flat)
    }

    /// The current state's name. In the `Null` state of a class that names no initial state, the class's name.
    #[inline]
    pub fn name(&self) -> &'static str {
        let (id, catalog) = (self.id(), Id::<C>::__CATALOG);
        if StateId::__index(id) == usize::from(catalog.null) { catalog.class } else { id.name() }
    }

    /// Whether the current state is `S` or extends it.
    #[inline]
    pub fn is<S: StateType>(&self) -> bool
    where
        Id<C>: Includes<S::__Ids>,
    {
        self.id().is::<S>()
    }

    /// The data of `S`, if the current state is `S` or extends it.
    #[inline]
    pub fn get<S: StateData<C>>(&self) -> Option<&S> {
        S::__get(&self.__flat)
    }

    /// The data of `S`, if the current state is `S` or extends it.
    #[inline]
    pub fn get_mut<S: StateData<C>>(&mut self) -> Option<&mut S> {
        S::__get_mut(&mut self.__flat)
    }

    /// The data of `S`.
    ///
    /// # Panics
    ///
    /// If the current state is not `S` and does not extend it.
    #[inline]
    #[track_caller]
    pub fn data<S: StateData<C>>(&self) -> &S {
        match self.get() {
            Some(data) => data,
            None => not_live(S::__KEY, self.id()),
        }
    }

    /// The data of `S`.
    ///
    /// # Panics
    ///
    /// If the current state is not `S` and does not extend it.
    #[inline]
    #[track_caller]
    pub fn data_mut<S: StateData<C>>(&mut self) -> &mut S {
        let id = self.id();
        match self.get_mut() {
            Some(data) => data,
            None => not_live(S::__KEY, id),
        }
    }

    #[inline]
    pub(crate) fn assemble(id: Id<C>, inbox: &mut Inbox<C>) -> Self {
        Self {
            __flat: Layout::assemble(id, inbox),
            timers: Timers::ZERO,
            position: Part::new(Flat::<C>::label_start(id, BEGIN)),
            clock: Part::new(0.0),
            guard: Part::new(0),
            _sized: (),
        }
    }

    /// Adds the `Default` of all data that `to` needs and that is neither supplied nor kept on the way from `from`.
    /// Fails with the key of a state whose data has none.
    #[inline(always)]
    pub(crate) fn fill(from: Option<Id<C>>, to: Id<C>, inbox: &mut Inbox<C>) -> Result<(), u16> {
        for slot in 0..Inbox::<C>::LEN {
            if let Some(key) = Flat::<C>::datum_at(to, slot)
                && inbox.slot(slot).is_none()
                && !stays_from(key, from, to)
            {
                *inbox.slot(slot) = Some(Flat::<C>::default_datum(key).ok_or(key)?);
            }
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn prepare(from: Option<Id<C>>, to: Id<C>, inbox: &mut Inbox<C>) {
        if let Err(key) = Self::fill(from, to, inbox) {
            no_data(key, to);
        }
    }

    /// Makes `to` the current state. The inbox must have been prepared for a move from `from`.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn switch(&mut self, from: Id<C>, to: Id<C>, label: u16, inbox: &mut Inbox<C>) {
        if const { <Flat<C> as Layout>::Timers::LEN > 0 } {
            for (slot, timer) in self.timers.all_mut().iter_mut().enumerate() {
                if !Flat::<C>::timer_at(to, slot).is_some_and(|key| stays(key, from, to)) {
                    *timer = 0.0;
                }
            }
        }
        if const { <Flat<C> as Layout>::Position::USED } {
            self.start_code(to, label);
        }
        if const { Inbox::<C>::LEN == 0 } {
            self.__flat = Layout::assemble(to, inbox);
            return;
        }
        if self.id() != from {
            // An exit hook assigned to the field, so the data that was to be kept may be gone.
            Self::prepare(Some(self.id()), to, inbox);
        }
        let mut old = Layout::dismantle(&mut self.__flat);
        for slot in 0..Inbox::<C>::LEN {
            if inbox.slot(slot).is_none() && Flat::<C>::datum_at(to, slot).is_some() {
                *inbox.slot(slot) = old.slot(slot).take();
            }
        }
        self.__flat = Layout::assemble(to, inbox);
        // Dropped last, so that a panic in a `Drop` finds the new state whole.
        for slot in (0..Inbox::<C>::LEN).rev() {
            *old.slot(slot) = None;
        }
    }

    /// The timers that have started to count, with the names of their states.
    pub(crate) fn running_timers(&self) -> impl Iterator<Item = (&'static str, f32)> + Clone {
        let id = self.id();
        self.timers.all().iter().enumerate().filter(|(_, time)| **time > 0.0).filter_map(move |(slot, &time)| {
            Some((Id::<C>::__CATALOG.name(Flat::<C>::timer_at(id, slot)?), time.min(f32::MAX)))
        })
    }
}

/// Whether a family is neither left nor entered on the way from one state to another.
#[inline(always)]
pub fn stays<I: StateId>(family: u16, from: I, to: I) -> bool {
    I::__within(from, family) && I::__within(to, family) && !(from == to && I::__key(to) == family)
}

/// The same where there may be no state to come from.
#[inline(always)]
pub fn stays_from<I: StateId>(family: u16, from: Option<I>, to: I) -> bool {
    matches!(from, Some(from) if stays(family, from, to))
}

#[cold]
#[track_caller]
fn not_live<I: StateId>(key: u16, current: I) -> ! {
    panic!("the data of `{}` is not live: the current state is `{current}`", I::__CATALOG.name(key))
}

#[cold]
#[track_caller]
fn no_data<I: StateId>(key: u16, to: I) -> ! {
    panic!("cannot enter `{to}`: the data of `{}` has no `Default`, so it must be supplied", I::__CATALOG.name(key))
}

/// The initial state. It exists when that state's data has a `Default`.
impl<C: InitialDataHasDefault> Default for State<C> {
    #[inline]
    fn default() -> Self {
        let mut inbox = Inbox::<C>::EMPTY;
        let id = Flat::<C>::initial(&mut inbox);
        Self::assemble(id, &mut inbox)
    }
}

impl<C: DataIsClone> Clone for State<C> {
    /// A clone made inside a hook or a label is not itself in the middle of one.
    fn clone(&self) -> Self {
        Self {
            __flat: self.__flat.clone(),
            timers: self.timers,
            position: Part::new(script::at_rest(self.position.get())),
            clock: self.clock,
            guard: Part::new(0),
            _sized: (),
        }
    }
}

impl<C: DataIsPartialEq> PartialEq for State<C> {
    fn eq(&self, other: &Self) -> bool {
        let code = |state: &Self| (script::at_rest(state.position.get()), state.clock.get());
        self.__flat == other.__flat && self.timers == other.timers && code(self) == code(other)
    }
}

// Times are never NaN.
impl<C: DataIsEq + DataIsPartialEq> Eq for State<C> {}

impl<C: DataIsDebug> Debug for State<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct With<F>(F);
        impl<F: Fn(&mut fmt::Formatter<'_>) -> fmt::Result> Debug for With<F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0(f)
            }
        }

        let mut parts = f.debug_struct(self.id().name());
        if Flat::<C>::datum_at(self.id(), 0).is_some() {
            let data = |f: &mut fmt::Formatter<'_>| {
                let mut list = f.debug_list();
                DebugData::list(&self.__flat, &mut list);
                list.finish()
            };
            parts.field("data", &With(data));
        }
        if self.running_timers().next().is_some() {
            let timers = |f: &mut fmt::Formatter<'_>| f.debug_map().entries(self.running_timers()).finish();
            parts.field("timers", &With(timers));
        }
        match self.code() {
            Code::Fresh => {}
            code => _ = parts.field("code", &code),
        }
        parts.finish()
    }
}
