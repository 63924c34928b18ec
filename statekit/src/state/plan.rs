//! Turns a request into the move of one line. Nothing changes here.

use super::class::{Flat, Id, Inbox, State, Stateful};
use super::regions::{Opening, Start};
use super::route::{Renews, Route};
use super::supplies::{Lack, fill, pour};
use crate::meta::catalog::NONE;
use crate::meta::way::Way;
use crate::storage::authored::Authored;
use crate::storage::layout::{Layout, Request};
use crate::storage::manner::Manner;
use crate::storage::many::Many;
use crate::storage::part::Part;
use crate::storage::tree::Tree;

/// A route, with all that its switch needs.
pub(crate) struct Plan<C: Stateful> {
    pub route: Route<Id<C>>,
    /// `NONE` where the target names none.
    pub label: u16,
    pub inbox: Inbox<C>,
    pub opening: Opening<C>,
    pub authored: <Flat<C> as Layout>::Authored,
}

impl<C: Stateful> Plan<C> {
    /// For a route that supplies nothing.
    #[inline(always)]
    pub fn along(route: Route<Id<C>>) -> Self {
        Self { route, label: NONE, inbox: Many::EMPTY, opening: Opening::following(NONE), authored: Authored::NONE }
    }
}

impl<C: Stateful> State<C> {
    /// For a request that is no pop, as if its line were live. `to` is where it leads while nothing is remembered, and
    /// `may_recall` is `false` if no history lies on the way there.
    #[inline(always)]
    pub(crate) fn plan(&self, request: Request<Flat<C>>, to: Id<C>, may_recall: bool) -> Plan<C> {
        let Request { way, manner, named, label, inbox, host_data, authored, .. } = request;
        let renews = if manner.has(Manner::REENTERS) { Renews::Named } else { Renews::Itself };
        let mut route = self.route(named, to, way, renews);
        let mut deep = NONE;
        // An authored state always runs the code of one compiled state, whatever a history remembers.
        if const { !Flat::<C>::HISTORIES.is_empty() } && may_recall && authored.get().is_none() {
            let recalled;
            (recalled, deep) = self.recall(named, NONE, route, &inbox);
            route = self.route(named, recalled, way, renews);
        }
        Plan {
            route,
            label: label.get(),
            inbox,
            opening: Opening { deep, wish: None, reopens: 0, host_data },
            authored,
        }
    }

    /// For a `goto` into a region that is not live: its host is entered, and the region starts in the target.
    pub(crate) fn plan_through_host(&self, request: Request<Flat<C>>, to: Id<C>) -> Result<Plan<C>, Lack<Id<C>>> {
        let Request { named, label, inbox, mut host_data, .. } = request;
        let line = Flat::<C>::line_of(named);
        let (to, deep) = self.recall(named, NONE, Route::anew(line, to), &inbox);
        let wish = Some(Start { to, label: label.get(), inbox, deep });

        let reopens = self.first_to_open(line);
        let host = Flat::<C>::region(reopens).host;
        let default = Flat::<C>::entered(host).ok_or(Lack::Default { host })?;
        let mut inbox = Inbox::<C>::EMPTY;
        pour::<Flat<C>>(&mut host_data, default, &mut inbox);
        let (to, deep) = self.recall(host, NONE, self.route(host, default, Way::Goto, Renews::Itself), &inbox);
        let route = self.route(host, to, Way::Goto, Renews::Itself);
        Ok(Plan {
            route,
            label: NONE,
            inbox,
            opening: Opening { deep, wish, reopens, host_data },
            authored: Authored::NONE,
        })
    }

    /// The route of an automatic transition, which supplies no data that could change it. `None` if there is none.
    #[inline]
    pub(crate) fn foresee(&self, target: u16, way: Way) -> Option<Route<Id<C>>> {
        if way == Way::Pop {
            return self.pop_route();
        }
        let named = self.first_to_enter(target);
        let route = self.route(named, Flat::<C>::entered(named)?, way, Renews::Itself);
        if const { Flat::<C>::HISTORIES.is_empty() } {
            return Some(route);
        }
        Some(self.route(named, self.recall(named, NONE, route, &Many::EMPTY).0, way, Renews::Itself))
    }

    /// The state itself, or else the outermost host that has to be entered for it.
    #[inline(always)]
    pub(crate) fn first_to_enter(&self, key: u16) -> u16 {
        match Flat::<C>::line_of(key) {
            line if line == 0 || self.live_id(line).is_some() => key,
            line => Flat::<C>::region(self.first_to_open(line)).host,
        }
    }

    /// Adds the data that the target lacks, and checks that the regions which it opens can have theirs.
    #[inline(always)]
    pub(crate) fn complete(&self, plan: &mut Plan<C>) -> Result<(), Lack<Id<C>>> {
        let route = plan.route;
        if const { Inbox::<C>::LEN > 0 } {
            fill::<Flat<C>>(route.to, &mut plan.inbox, |key| self.keeps(route, key))?;
        }
        if const { Flat::<C>::HAS_REGIONS } && (Flat::<C>::REGIONS_HAVE_DATA || plan.opening.wish.is_some()) {
            self.check_regions(route, &plan.opening)?;
        }
        Ok(())
    }
}
