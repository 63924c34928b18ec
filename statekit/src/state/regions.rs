//! Opens and closes regions. No hook runs here.

use super::class::{Flat, Id, Inbox, State, Stateful};
use super::route::Route;
use super::supplies::{Lack, fill, pour, required};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::storage::layout::{DataLayout, Layout, Line};
use crate::storage::many::Many;
use crate::storage::marks::Phase;
use crate::storage::part::Part;
use crate::storage::tree::{MAX_LINES, Tree};

/// The state that a region opens in.
pub(crate) struct Start<C: Stateful> {
    pub to: Id<C>,
    pub label: u16,
    pub inbox: Inbox<C>,
    /// The key of the family whose deep history has led here, or `NONE`.
    pub deep: u16,
}

/// What a move has to say to the regions that it opens.
pub(crate) struct Opening<C: Stateful> {
    /// The key of the family inside which they recall their states, or `NONE`.
    pub deep: u16,
    /// The start that the target asks of one of them.
    pub wish: Option<Start<C>>,
    /// A region that closes even if its host stays, so that it can start again on the way to `wish`, or 0.
    pub reopens: usize,
    pub host_data: <Flat<C> as Layout>::HostData,
}

impl<C: Stateful> Opening<C> {
    #[inline(always)]
    pub fn following(deep: u16) -> Self {
        Self { deep, wish: None, reopens: 0, host_data: Many::EMPTY }
    }

    #[inline(always)]
    pub fn reopens(&self, line: usize) -> bool {
        self.reopens > 0 && Flat::<C>::region(line).way.contains(&(self.reopens as u8))
    }

    #[inline(always)]
    fn wished_line(&self) -> Option<usize> {
        self.wish.as_ref().map(|wish| Flat::<C>::line_of(StateId::__key(wish.to)))
    }
}

impl<C: Stateful> State<C> {
    #[inline(always)]
    pub(crate) fn is_host_live(&self, line: usize) -> bool {
        let host = Flat::<C>::region(line).host;
        host == NONE || self.is_in(host)
    }

    /// Of the regions that have to come to life for this one to, the outermost.
    #[inline]
    pub(crate) fn first_to_open(&self, line: usize) -> usize {
        let way = Flat::<C>::region(line).way.iter().map(|&line| usize::from(line));
        way.take_while(|&line| self.live_id(line).is_none()).last().unwrap_or(line)
    }

    /// Where a region starts that the target is not in. `deep` is that of the line above.
    #[inline]
    fn start_of(&self, line: usize, deep: u16, opening: &Opening<C>) -> Result<(Id<C>, u16), Lack<Id<C>>> {
        let region = Flat::<C>::region(line).key;
        let deep = if deep != NONE && Flat::<C>::is_inside(region, deep) { deep } else { NONE };
        let host = opening.wished_line().map_or(NONE, |wished| Flat::<C>::host_on(line, wished));
        let key = if host == NONE { region } else { host };
        let default = Flat::<C>::entered(key).ok_or(Lack::Default { host })?;
        Ok(self.recall(key, deep, Route::anew(line, default), &Many::EMPTY))
    }

    /// Whether each region that the route would open can be opened.
    pub(crate) fn check_regions(&self, route: Route<Id<C>>, opening: &Opening<C>) -> Result<(), Lack<Id<C>>> {
        // By line: the state after the move, and the deep history that the regions under it follow.
        let mut after = [None; MAX_LINES];
        after[route.line] = Some((route.to, opening.deep));
        for (line, outermost_host) in Flat::<C>::under(route.line) {
            let region = Flat::<C>::region(line);
            let hosts = |&(id, _): &(Id<C>, u16)| region.host == NONE || StateId::__within(id, region.host);
            let Some((_, deep)) = after[region.above].filter(hosts) else { continue };
            let is_kept = (outermost_host == NONE || self.keeps(route, outermost_host))
                && !opening.reopens(line)
                && self.mark(line).phase != Phase::Closed;
            if let Some(kept) = self.line(line).filter(|_| is_kept) {
                after[line] = Some((kept.id(), deep));
                continue;
            }
            let wish = opening.wish.as_ref().filter(|_| opening.wished_line() == Some(line));
            let (to, deep) = wish.map_or_else(|| self.start_of(line, deep, opening), |it| Ok((it.to, it.deep)))?;
            for (slot, key) in (0..Inbox::<C>::LEN).filter_map(|slot| Some((slot, Flat::<C>::datum_at(to, slot)?))) {
                let is_supplied = wish.is_some_and(|wish| wish.inbox.all()[slot].is_some())
                    || opening.host_data.all().iter().flatten().any(|(supplied, _)| *supplied == key);
                if !is_supplied && !Flat::<C>::has_default(key) {
                    return Err(Lack::Data { key, to });
                }
            }
            after[line] = Some((to, deep));
        }
        Ok(())
    }

    /// Whether a line between the region and `top` is in its `exit`. It closes and opens its regions at its own switch.
    #[inline(always)]
    fn is_under_exit(&self, line: usize, top: usize) -> bool {
        let way = Flat::<C>::region(line).way.iter();
        let between = way.map(|&line| Flat::<C>::region(line.into()).above);
        between.take_while(|&above| above != top).any(|above| self.leaving(above) != 0)
    }

    /// Opens or wakes each region under `above` whose host is live.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn revive(&mut self, above: usize, opening: &mut Opening<C>) {
        // By line: the family whose deep history the regions under it follow.
        let mut deeps = [opening.deep; MAX_LINES];
        for (line, _) in Flat::<C>::under(above) {
            if !self.is_host_live(line) || self.leaving(Flat::<C>::region(line).above) != 0 {
                continue;
            }
            if self.line(line).is_none() {
                deeps[line] = required(self.open(line, deeps[Flat::<C>::region(line).above], opening));
            } else if const { Flat::<C>::HAS_STACK } && self.mark(line).phase == Phase::Paused {
                self.set_phase(line, Phase::Waking);
            }
        }
    }

    /// Gives the `deep` of its start.
    #[inline]
    pub(crate) fn open(&mut self, line: usize, deep: u16, opening: &mut Opening<C>) -> Result<u16, Lack<Id<C>>> {
        let is_wished = opening.wished_line() == Some(line);
        let Start { to, label, mut inbox, deep } = match opening.wish.take_if(|_| is_wished) {
            Some(wish) => wish,
            None => {
                let (to, deep) = self.start_of(line, deep, opening)?;
                Start { to, label: NONE, inbox: Many::EMPTY, deep }
            }
        };
        pour::<Flat<C>>(&mut opening.host_data, to, &mut inbox);
        fill::<Flat<C>>(to, &mut inbox, |_| false)?;
        self.remember(line, 0, Some(to));
        self.regions.all_mut()[line - 1].insert(Line::new(to, &mut inbox)).start_code(to, label);
        self.note_move(line);
        self.set_phase(line, Phase::Pending);
        Ok(deep)
    }

    /// The region is owed no more hooks.
    #[inline(always)]
    pub(crate) fn close(&mut self, line: usize) {
        self.set_leaving(line, 0);
        self.set_phase(line, Phase::Closed);
    }

    /// Drops the closed regions under a line that switches.
    #[inline(always)]
    pub(crate) fn drop_closed(&mut self, above: usize) {
        for (line, _) in Flat::<C>::under(above).rev() {
            if self.mark(line).phase == Phase::Closed && !self.is_under_exit(line, above) {
                self.drop_region(line);
            }
        }
    }

    #[inline]
    fn drop_region(&mut self, line: usize) {
        self.remember(line, 1, None);
        self.stop_alarms(line, |_, _| false);
        self.note_move(line);
        self.set_phase(line, Phase::Live);
        self.regions.all_mut()[line - 1] = None;
    }

    /// For a state that has been made, cloned or loaded, or whose transition has panicked: no hook is owed.
    #[inline]
    pub(crate) fn come_to_rest(&mut self) {
        self.clear_pending();
        for (line, _) in Flat::<C>::under(0) {
            self.set_leaving(line, 0);
            self.set_phase(line, if self.is_host_live(line) { Phase::Live } else { Phase::Paused });
        }
    }

    /// No transition waits, and the main line is not being left.
    #[inline(always)]
    pub(crate) fn clear_pending(&mut self) {
        self.deferred = Many::EMPTY;
        self.__main.leaving = Part::new(0);
    }
}
