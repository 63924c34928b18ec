use super::class::{Flat, Id, Inbox, Stateful};
use crate::id::{Includes, StateId, StateType};
use crate::meta::catalog::NONE;
use crate::meta::cause::{Cause, Origin};
use crate::meta::way::Way;
use crate::storage::authored::Authored;
use crate::storage::layout::{DataLayout, Layout, Request, StateLayout};
use crate::storage::manner::Manner;
use crate::storage::many::Many;
use crate::storage::part::Part;
use crate::storage::tree::Tree;

/// What `goto` and [`State::new`](crate::State::new) take. Only the macro implements this.
///
/// | Target | Example |
/// |---|---|
/// | a state | `Opened` |
/// | a state's data | `Charging { speed: 2.0 }` |
/// | an id, of the class or of a parent class | `DoorState::Opened` |
/// | the data of up to seven families, then one of the above | `(Combat { target: 7 }, Hunting)` |
/// | any of those at a label | `at!(Patrol, rest)` |
/// | a [`Destination`](crate::Destination) | `self.next` |
/// | any of those under [`stay`](crate::stay) or [`reenter`](crate::reenter) | `stay(Hunting)` |
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state that `{C}` can enter",
    label = "cannot be entered",
    note = "name one of this class's states; an abstract state can be named only if it has `default = Child`"
)]
pub trait Target<C: Stateful>: Sized {
    #[doc(hidden)]
    const __KEY: u16 = NONE;
    #[doc(hidden)]
    const __MANNER: Manner = Manner::PLAIN;

    /// The key of the state that it names, or `NONE` for an id.
    #[doc(hidden)]
    #[inline(always)]
    fn __named(_target: &Self) -> u16 {
        <Self as Target<C>>::__KEY
    }

    /// Hands over the data that the target supplies, and gives the state to enter and the label, or `NONE`.
    #[doc(hidden)]
    #[inline(always)]
    fn __aim(_target: Self, _supplies: &mut Supplies<C>) -> (Id<C>, u16) {
        (const { entered(<Self as Target<C>>::__KEY) }, NONE)
    }
}

/// What a target hands over: its data, and what a table says of it.
pub struct Supplies<C: Stateful> {
    pub(super) inbox: Inbox<C>,
    pub(super) host_data: <Flat<C> as Layout>::HostData,
    pub(crate) authored: <Flat<C> as Layout>::Authored,
    /// For a target that knows better than its caller why it is entered.
    pub(crate) cause: Option<Cause>,
}

impl<C: Stateful> Supplies<C> {
    pub(super) const EMPTY: Self =
        Self { inbox: Many::EMPTY, host_data: Many::EMPTY, authored: Authored::NONE, cause: None };
}

/// Also gives the state that it enters while nothing is remembered.
#[inline(always)]
#[track_caller]
pub(crate) fn request_for<C: Stateful, T: Target<C>>(target: T, way: Way, origin: Origin) -> (Request<Flat<C>>, Id<C>) {
    let mut supplies = Supplies::EMPTY;
    let named = if const { T::__KEY == NONE } { T::__named(&target) } else { T::__KEY };
    let (to, label) = T::__aim(target, &mut supplies);
    let named = if const { T::__KEY == NONE } && named == NONE { StateId::__key(to) } else { named };
    let Supplies { inbox, host_data, authored, cause } = supplies;
    let origin = origin.unless(cause);
    (Request { way, manner: T::__MANNER, named, label: Part::new(label), inbox, host_data, authored, origin }, to)
}

const fn entered<I: StateId>(key: u16) -> I {
    I::ALL[I::__CATALOG.enters[key as usize] as usize]
}

/// The data of a state of the class `C`: a struct in the class's module with the state's name.
///
/// Only the macro implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the data of a state of `{C}`",
    note = "a state has data when its class's module has a struct of the same name; to test for a state, use `is`"
)]
pub trait StateData<C: Stateful>: StateType + Sized {
    #[doc(hidden)]
    fn __get(flat: &C::__Layout) -> Option<&Self>;
    #[doc(hidden)]
    fn __get_mut(flat: &mut C::__Layout) -> Option<&mut Self>;
    #[doc(hidden)]
    fn __in_datum(datum: &<C::__Layout as DataLayout>::Datum) -> Option<&Self>;
    #[doc(hidden)]
    fn __in_datum_mut(datum: &mut <C::__Layout as DataLayout>::Datum) -> Option<&mut Self>;
    #[doc(hidden)]
    fn __supply(data: Self, inbox: &mut Inbox<C>);

    #[doc(hidden)]
    #[inline(always)]
    fn __aim_with(data: Self, supplies: &mut Supplies<C>) -> (Id<C>, u16) {
        Self::__supply(data, &mut supplies.inbox);
        (const { entered(Self::__KEY) }, NONE)
    }
}

#[diagnostic::do_not_recommend]
impl<C: Stateful, I: StateId> Target<C> for I
where
    Id<C>: Includes<I>,
{
    #[inline(always)]
    fn __aim(id: Self, _: &mut Supplies<C>) -> (Id<C>, u16) {
        (id.into(), NONE)
    }
}

/// The target of an automatic transition, whose data its block does not supply.
pub struct Fixed<const KEY: u16>;

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<C: Stateful, const KEY: u16> Target<C> for Fixed<KEY> {
    const __KEY: u16 = KEY;
}

/// The target of a pop.
pub struct Resumed;

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<C: Stateful> Target<C> for Resumed {
    const __KEY: u16 = Flat::<C>::DESCRIPTION.initial;
}

/// What `at!(target, label)` gives: a target, to be entered at that label.
#[derive(Clone, Copy, Debug)]
pub struct At<T>(pub(super) T, pub(super) u16);

/// What `at!` becomes.
#[inline(always)]
pub const fn at<T>(target: T, label: u16) -> At<T> {
    At(target, label)
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<C: Stateful, T: Target<C>> Target<C> for At<T> {
    const __KEY: u16 = T::__KEY;
    const __MANNER: Manner = T::__MANNER;

    #[inline(always)]
    fn __named(Self(target, _): &Self) -> u16 {
        T::__named(target)
    }

    #[inline(always)]
    #[track_caller]
    fn __aim(Self(target, label): Self, supplies: &mut Supplies<C>) -> (Id<C>, u16) {
        (T::__aim(target, supplies).0, label)
    }
}

macro_rules! tuples {
    () => {};
    ($First:ident $first:ident $($Family:ident $family:ident)*) => {
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<C: Stateful, $First: StateData<C>, $($Family: StateData<C>,)* T: Target<C>> Target<C>
            for ($First, $($Family,)* T)
        {
            const __KEY: u16 = T::__KEY;
            const __MANNER: Manner = T::__MANNER;

            #[inline(always)]
            fn __named((.., target): &Self) -> u16 {
                T::__named(target)
            }

            #[inline(always)]
            #[track_caller]
            fn __aim(($first, $($family,)* target): Self, supplies: &mut Supplies<C>) -> (Id<C>, u16) {
                let (to, label) = T::__aim(target, supplies);
                supply::<C, _>($first, to, supplies);
                $(supply::<C, _>($family, to, supplies);)*
                (to, label)
            }
        }
        tuples!($($Family $family)*);
    };
}

tuples!(D1 d1 D2 d2 D3 d3 D4 d4 D5 d5 D6 d6 D7 d7);

/// Hands over the data of a family of `to`, or of a host of its region.
#[inline(always)]
#[track_caller]
pub fn supply<C: Stateful, D: StateData<C>>(data: D, to: Id<C>, supplies: &mut Supplies<C>) {
    if StateId::__within(to, D::__KEY) {
        return D::__supply(data, &mut supplies.inbox);
    }
    if !Flat::<C>::is_inside(StateId::__key(to), D::__KEY) {
        foreign_data(D::__KEY, to);
    }
    let mut alone = Inbox::<C>::EMPTY;
    D::__supply(data, &mut alone);
    let datum = alone.all_mut().iter_mut().find_map(Option::take);
    let mut places = supplies.host_data.all_mut().iter_mut();
    if let Some(place) = places.find(|place| place.as_ref().is_none_or(|(key, _)| *key == D::__KEY)) {
        *place = datum.map(|datum| (D::__KEY, datum));
    }
}

#[cold]
#[track_caller]
fn foreign_data<I: StateId>(key: u16, to: I) -> ! {
    panic!("cannot enter `{to}` with the data of `{}`, which it does not extend", I::__CATALOG.name(key))
}
