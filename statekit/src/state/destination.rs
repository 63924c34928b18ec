use core::fmt::{self, Debug, Display};
use core::hash::{Hash, Hasher};
use core::str::FromStr;

use super::class::{Flat, Id, Inbox, Stateful};
use super::target::{At, Target};
use crate::id::{StateId, UnknownState};
use crate::meta::catalog::NONE;
use crate::meta::members::{BEGIN, NO_CODE};
use crate::storage::layout::Layout;
use crate::storage::slots::Slots;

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
    id: Id<C>,
    /// `NONE` if it names none.
    label: u16,
}

impl<C: Stateful> Destination<C> {
    /// The state that it leads to.
    pub fn id(self) -> Id<C> {
        self.id
    }

    /// The label that it names.
    pub fn label(self) -> Option<&'static str> {
        (self.label != NONE).then(|| Flat::<C>::LABEL_NAMES.get(usize::from(self.label)).copied().unwrap_or("begin"))
    }

    /// `None` if the state has no such label. Every state can be entered at `begin`.
    pub(crate) fn at(id: Id<C>, label: &str) -> Option<Self> {
        let number = (0..).zip(Flat::<C>::LABEL_NAMES).find_map(|(number, name)| (*name == label).then_some(number));
        let number = number.filter(|&number| Flat::<C>::label_start(id, number) != NO_CODE);
        number.or((label == "begin").then_some(BEGIN)).map(|label| Self { id, label })
    }

    /// For a label that is gone.
    #[cfg(feature = "serde")]
    pub(crate) fn at_begin(id: Id<C>) -> Self {
        Self { id, label: BEGIN }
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
        let mut inbox = Inbox::<C>::EMPTY;
        let (id, label) = T::__aim(target, &mut inbox);
        Self { id, label }
    }
}

#[diagnostic::do_not_recommend]
impl<C: Stateful> Target<C> for Destination<C> {
    #[inline(always)]
    fn __aim(Self { id, label }: Self, _: &mut Inbox<C>) -> (Id<C>, u16) {
        (id, label)
    }
}

impl<C: Stateful> Default for Destination<C> {
    fn default() -> Self {
        let index = const { Id::<C>::__CATALOG.enters[Flat::<C>::DESCRIPTION.initial as usize] };
        Self { id: Id::<C>::ALL[usize::from(index)], label: NONE }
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
        (self.id, self.label) == (other.id, other.label)
    }
}

impl<C: Stateful> Eq for Destination<C> {}

impl<C: Stateful> Hash for Destination<C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.id, self.label).hash(hasher);
    }
}

impl<C: Stateful> Display for Destination<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.label() {
            Some(label) => write!(f, "{}.{label}", self.id),
            None => Display::fmt(&self.id, f),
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
        let Some((state, label)) = text.split_once('.') else { return Ok(Self { id: text.parse()?, label: NONE }) };
        let id = state.parse()?;
        Self::at(id, label).ok_or_else(|| UnknownState::label(label, id))
    }
}
