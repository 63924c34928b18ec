//! The public methods of `State`.

use core::mem;

use super::class::{Flat, Id, State, Stateful};
use super::regions::{Opening, Start};
use super::supplies::{Lack, fill, pour, required};
use super::target::{StateData, Target, request_for};
use crate::id::{Includes, StateId, StateType};
use crate::meta::catalog::NONE;
use crate::meta::cause::{Cause, Origin};
use crate::meta::way::Way;
use crate::storage::authored::Authored;
use crate::storage::layout::{Line, StateLayout};
use crate::storage::many::Many;
use crate::storage::marks::Phase;
use crate::storage::part::Part;
use crate::storage::tree::Tree;

impl<C: Stateful> State<C> {
    /// Makes a state other than the initial one, from anything that `goto` takes.
    ///
    /// # Panics
    ///
    /// If the state needs data that `target` does not supply and that has no `Default`.
    #[track_caller]
    pub fn new(target: impl Target<C>) -> Self {
        let (mut request, to) = request_for::<C, _>(target, Way::Goto, Origin::of_caller(Cause::Goto));
        let mut start = Start::<C> { to, label: request.label.get(), inbox: request.inbox, deep: NONE };
        let mut wish = None;
        if Flat::<C>::line_of(request.named) > 0 {
            let host = match Flat::<C>::on_main_line(request.named) {
                NONE => const { Flat::<C>::DESCRIPTION.initial },
                host => host,
            };
            let to = required(Flat::<C>::entered(host).ok_or(Lack::<Id<C>>::Default { host }));
            wish = Some(mem::replace(&mut start, Start { to, label: NONE, inbox: Many::EMPTY, deep: NONE }));
            pour::<Flat<C>>(&mut request.host_data, to, &mut start.inbox);
        }
        required(fill::<Flat<C>>(start.to, &mut start.inbox, |_| false));
        let mut state = Self::with_main(Line::new(start.to, &mut start.inbox));
        state.__main.start_code(start.to, start.label);
        state.__main.authored = request.authored;
        if const { Flat::<C>::HAS_REGIONS } {
            state.revive(0, &mut Opening { deep: NONE, wish, reopens: 0, host_data: request.host_data });
            state.come_to_rest();
        }
        state
    }

    /// The id of the current state. With regions, that of the main line.
    #[inline(always)]
    pub fn id(&self) -> Id<C> {
        StateLayout::id(&self.__main.flat)
    }

    /// The current state's name. In the `Null` state of a class that names no initial state, the class's name.
    #[inline]
    pub fn name(&self) -> &'static str {
        let (id, catalog) = (self.id(), Id::<C>::__CATALOG);
        if StateId::__index(id) == usize::from(catalog.null) { catalog.class } else { id.name() }
    }

    /// The name of the state that a designer's table has added, if the object is in one. It is always `None` in a class
    /// without `#[states(authored)]`.
    ///
    /// [`id`](Self::id), [`name`](Self::name) and [`is`](Self::is) speak of the compiled state whose code it runs.
    #[inline]
    pub fn authored(&self) -> Option<&str> {
        self.__main.authored.get()
    }

    /// Whether the current state, or that of a live region, is `S` or extends it.
    #[inline]
    pub fn is<S: StateType>(&self) -> bool
    where
        Id<C>: Includes<S::Ids>,
    {
        self.is_in(S::__KEY)
    }

    /// The data of `S`, if a current or paused state is `S` or extends it.
    #[inline]
    pub fn get<S: StateData<C>>(&self) -> Option<&S> {
        let paused =
            || self.stack.all().iter().flatten().flat_map(|it| it.data.all()).flatten().find_map(S::__in_datum);
        let line = Flat::<C>::line_of(S::__KEY);
        S::__get(&self.line(line).filter(|_| line == 0 || self.mark(line).phase != Phase::Closed)?.flat).or_else(paused)
    }

    /// The data of `S`, if a current or paused state is `S` or extends it.
    #[inline]
    pub fn get_mut<S: StateData<C>>(&mut self) -> Option<&mut S> {
        let line = Flat::<C>::line_of(S::__KEY);
        if line > 0 && self.mark(line).phase == Phase::Closed {
            return None;
        }
        if const { !Flat::<C>::HAS_STACK } || line > 0 || self.is_in(S::__KEY) {
            return S::__get_mut(&mut self.line_mut(line)?.flat);
        }
        let mut paused = self.stack.all_mut().iter_mut().flatten();
        paused.find_map(|it| it.data.all_mut().iter_mut().flatten().find_map(S::__in_datum_mut))
    }

    /// The data of `S`.
    ///
    /// # Panics
    ///
    /// If no current or paused state is `S` or extends it.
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
    /// If no current or paused state is `S` or extends it.
    #[inline]
    #[track_caller]
    pub fn data_mut<S: StateData<C>>(&mut self) -> &mut S {
        let id = self.id();
        match self.get_mut() {
            Some(data) => data,
            None => not_live(S::__KEY, id),
        }
    }

    /// Whether `goto(id)` has all the data that it and the regions which it opens need: what is live and stays, and what
    /// has a `Default`.
    ///
    /// Where this is `false`, that `goto` would panic. Ask it of an id that comes from a file.
    pub fn can_enter<I: StateId>(&self, id: I) -> bool
    where
        Id<C>: Includes<I>,
    {
        self.can_reach(id)
    }

    pub(crate) fn can_reach(&self, target: impl Target<C>) -> bool {
        let (request, to) = request_for::<C, _>(target, Way::Goto, Origin::of_caller(Cause::Goto));
        let plan = match self.live_id(Flat::<C>::line_of(request.named)) {
            Some(_) => Ok(self.plan(request, to, true)),
            None => self.plan_through_host(request, to),
        };
        plan.and_then(|mut plan| self.complete(&mut plan)).is_ok()
    }
}

#[cold]
#[track_caller]
fn not_live<I: StateId>(key: u16, current: I) -> ! {
    panic!("the data of `{}` is not live: the current state is `{current}`", I::__CATALOG.name(key))
}
