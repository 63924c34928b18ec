use core::fmt::{self, Debug, Display};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use core::str::FromStr;

use super::class::{Flat, Id, Stateful};
use super::history::is_recalled;
use super::target::{At, Supplies, Target};
use crate::id::{StateId, UnknownState};
use crate::meta::catalog::NONE;
use crate::meta::members::{BEGIN, NO_CODE};
use crate::storage::layout::{CodeLayout, StateLayout};

/// A state of the class `C`, and perhaps one of its labels, as a value to keep for a later `goto`.
///
/// Make one with `into` from an id, a state without data, or an `at!` of either. It is shown, parsed and saved as
/// `Charging.take_hit`, or as `Charging` where it names no label. Its default is the initial state.
///
/// ```
/// use statekit::{Destination, State, Stateful};
///
/// #[derive(Stateful, Default)]
/// struct Troll {
///     #[state]
///     state: State<Self>,
///     next: Destination<Self>,
/// }
///
/// #[statekit::states]
/// mod troll {
///     use super::*;
///
///     #[state(initial)]
///     impl Lurking for Troll {
///         pub fn plan(&mut self) {
///             self.next = at!(Charging, roar).into();
///         }
///     }
///
///     #[state]
///     impl Charging for Troll {
///         #[label]
///         async fn roar(&mut self, _: f32) {}
///     }
/// }
///
/// fn main() {
///     let mut troll = Troll::default();
///     troll.plan();
///     assert_eq!(troll.next.to_string(), "Charging.roar");
///     troll.goto(troll.next);
///     assert_eq!(troll.state.name(), "Charging");
/// }
/// ```
pub struct Destination<C: Stateful> {
    /// That of a state with an id, or of a family whose history decides which is entered.
    key: u16,
    /// `NONE` if it names none.
    label: u16,
    class: PhantomData<Id<C>>,
}

impl<C: Stateful> Destination<C> {
    /// The state that it leads to. For a family with a history, the one that it leads to while nothing is remembered.
    pub fn id(self) -> Id<C> {
        Id::<C>::ALL[usize::from(Id::<C>::__CATALOG.enters[usize::from(self.key)])]
    }

    pub(crate) fn new(key: u16, label: u16) -> Self {
        Self { key, label, class: PhantomData }
    }

    /// The family with this name, if a history decides where it leads.
    pub(crate) fn recalled(name: &str) -> Option<Self> {
        Id::<C>::__CATALOG.find(name).filter(|&key| is_recalled::<Flat<C>>(key)).map(|key| Self::new(key, NONE))
    }

    /// The label that it names.
    pub fn label(self) -> Option<&'static str> {
        (self.label != NONE).then(|| Flat::<C>::LABEL_NAMES.get(usize::from(self.label)).copied().unwrap_or("begin"))
    }

    /// `None` if the state has no such label. Every state can be entered at `begin`.
    pub(crate) fn at(self, label: &str) -> Option<Self> {
        let number = (0..).zip(Flat::<C>::LABEL_NAMES).find_map(|(number, name)| (*name == label).then_some(number));
        let number = number
            .filter(|&number| is_recalled::<Flat<C>>(self.key) || Flat::<C>::label_start(self.id(), number) != NO_CODE);
        number.or((label == "begin").then_some(BEGIN)).map(|label| Self { label, ..self })
    }

    /// The same for a saved name, which may be an alias.
    #[cfg(feature = "serde")]
    pub(crate) fn at_saved(self, label: &str) -> Option<Self> {
        let mut aliased = Flat::<C>::LABEL_NAMES.iter().filter(|name| Id::<C>::__CATALOG.answers_to(name, label));
        self.at(label).or_else(|| aliased.find_map(|name| self.at(name)))
    }

    #[cfg(feature = "save")]
    pub(crate) fn label_number(self) -> u16 {
        self.label
    }

    /// Those at which its state can be entered.
    #[cfg(feature = "save")]
    pub(crate) fn labels(self) -> impl Iterator<Item = &'static str> {
        ["begin"].iter().chain(Flat::<C>::LABEL_NAMES.iter().skip(1)).copied().filter(move |it| self.at(it).is_some())
    }

    /// For a label that is gone.
    #[cfg(feature = "serde")]
    pub(crate) fn at_begin(self) -> Self {
        Self { label: BEGIN, ..self }
    }
}

/// A target that supplies no data, and so fits in a [`Destination`]: an id, a state without data, or an `at!` of
/// either. Only the macro implements this.
#[diagnostic::on_unimplemented(
    message = "a `Destination` cannot hold `{Self}`",
    note = "it has no room for a state's data; name the state by its id, and the data starts as its `Default`"
)]
pub trait Dataless {}

#[diagnostic::do_not_recommend]
impl<I: StateId> Dataless for I {}
#[diagnostic::do_not_recommend]
impl<T: Dataless> Dataless for At<T> {}

impl<C: Stateful, T: Dataless + Target<C>> From<T> for Destination<C> {
    #[inline]
    fn from(target: T) -> Self {
        let mut supplies = Supplies::EMPTY;
        let (id, label) = T::__aim(target, &mut supplies);
        Self::new(if const { is_recalled::<Flat<C>>(T::__KEY) } { T::__KEY } else { StateId::__key(id) }, label)
    }
}

#[diagnostic::do_not_recommend]
impl<C: Stateful> Target<C> for Destination<C> {
    #[inline(always)]
    fn __named(target: &Self) -> u16 {
        target.key
    }

    #[inline(always)]
    fn __aim(target: Self, _: &mut Supplies<C>) -> (Id<C>, u16) {
        (target.id(), target.label)
    }
}

/// What a condition has picked.
#[doc(hidden)]
#[inline(always)]
pub fn picked<C: Stateful>(_: &C, target: Option<impl Into<Destination<C>>>) -> Option<Destination<C>> {
    target.map(Into::into)
}

impl<C: Stateful> Default for Destination<C> {
    fn default() -> Self {
        Self::new(Flat::<C>::DESCRIPTION.initial, NONE)
    }
}

impl<C: Stateful> Clone for Destination<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Stateful> Copy for Destination<C> {}

impl<C: Stateful> PartialEq for Destination<C> {
    fn eq(&self, other: &Self) -> bool {
        (self.key, self.label) == (other.key, other.label)
    }
}

impl<C: Stateful> Eq for Destination<C> {}

impl<C: Stateful> Hash for Destination<C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.key, self.label).hash(hasher);
    }
}

impl<C: Stateful> Display for Destination<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let state = Id::<C>::__CATALOG.name(self.key);
        match self.label() {
            Some(label) => write!(f, "{state}.{label}"),
            None => f.pad(state),
        }
    }
}

impl<C: Stateful> Debug for Destination<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<C: Stateful> FromStr for Destination<C> {
    type Err = UnknownState;

    fn from_str(text: &str) -> Result<Self, UnknownState> {
        let (state, label) = text.split_once('.').map_or((text, None), |(state, label)| (state, Some(label)));
        let state = Self::recalled(state).map_or_else(|| state.parse::<Id<C>>().map(Self::from), Ok)?;
        label.map_or(Ok(state), |label| state.at(label).ok_or_else(|| UnknownState::label(label, state.id())))
    }
}
