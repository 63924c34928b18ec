//! The data that a state needs to be entered.

use core::fmt::{self, Display};

use crate::id::StateId;
use crate::storage::layout::{Layout, Line};
use crate::storage::many::Many;

/// Why a state cannot be entered.
#[derive(Clone, Copy)]
pub(crate) enum Lack<I> {
    /// That of the state with this key has no `Default`.
    Data { key: u16, to: I },
    /// The host with this key would have to be entered, and is abstract with no `default`.
    Default { host: u16 },
}

impl<I: StateId> Lack<I> {
    #[cold]
    #[track_caller]
    pub fn panic(self) -> ! {
        panic!("{self}")
    }
}

impl<I: StateId> Display for Lack<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Data { key, to } => {
                let state = I::__CATALOG.name(key);
                write!(f, "cannot enter `{to}`: the data of `{state}` has no `Default`, so it must be supplied")
            }
            Self::Default { host } => {
                let host = I::__CATALOG.name(host);
                write!(
                    f,
                    "this target is in a region that is not live, and its host `{host}` has no `default` to enter"
                )
            }
        }
    }
}

/// Panics at the caller's location, which `unwrap_or_else` would lose.
#[inline(always)]
#[track_caller]
pub(crate) fn required<T, I: StateId>(result: Result<T, Lack<I>>) -> T {
    match result {
        Ok(value) => value,
        Err(lack) => lack.panic(),
    }
}

/// Adds the `Default` of all data that `to` needs and that is neither supplied nor kept.
#[inline(always)]
pub(crate) fn fill<L: Layout>(to: L::Id, inbox: &mut L::Inbox, keeps: impl Fn(u16) -> bool) -> Result<(), Lack<L::Id>> {
    for slot in 0..L::Inbox::LEN {
        if let Some(key) = L::datum_at(to, slot)
            && inbox.slot(slot).is_none()
            && !keeps(key)
        {
            *inbox.slot(slot) = Some(L::default_datum(key).ok_or(Lack::Data { key, to })?);
        }
    }
    Ok(())
}

/// Moves what has been supplied for the families of `to` into the inbox.
#[inline(always)]
pub(crate) fn pour<L: Layout>(host_data: &mut L::HostData, to: L::Id, inbox: &mut L::Inbox) {
    for supplied in host_data.all_mut() {
        for slot in 0..L::Inbox::LEN {
            if let Some((_, datum)) = supplied.take_if(|(key, _)| L::datum_at(to, slot) == Some(*key)) {
                *inbox.slot(slot) = Some(datum);
            }
        }
    }
}

/// Replaces the data of a line's current families with what has been supplied for them.
#[inline]
pub(crate) fn resupply<L: Layout>(line: &mut Line<L>, host_data: &mut L::HostData) {
    let id = line.id();
    let mut supplied = L::Inbox::EMPTY;
    pour::<L>(host_data, id, &mut supplied);
    let mut data = L::dismantle(&mut line.flat);
    for (old, new) in data.all_mut().iter_mut().zip(supplied.all_mut()).filter(|(_, new)| new.is_some()) {
        core::mem::swap(old, new);
    }
    line.flat = L::assemble(id, &mut data);
}
