//! Runs the code and the timer functions that fall due in one update, in the order of their deadlines.

use super::turns::Lines;
use crate::engine::driver;
use crate::engine::hint::rarely;
use crate::engine::hooks::Hooks;
use crate::state::class::{Flat, State, Stateful};
use crate::storage::layout::{CandidateLayout, CodeLayout, Layout, TimerLayout};
use crate::storage::part::{Part, Row};
use crate::storage::tree::{MAX_LINES, Tree};
use crate::time::{Deadline, MAX_CATCH_UPS};

/// One update. The seldom paths take it by value, so that the usual one can keep it in registers.
#[derive(Clone, Copy)]
pub struct Frame {
    pub dt: f32,
    /// The lines whose code has had its turn.
    pub ran: Lines,
}

#[derive(Clone, Copy)]
enum Due {
    Code(usize),
    /// A later wait of code that has had its turn.
    MoreCode(usize),
    Timer(usize),
}

/// How far to go.
#[derive(Clone, Copy)]
enum Limit {
    /// That of an `after` which ends or pauses the code, so that this is its last chance.
    After(Deadline),
    Wait(Deadline),
    End,
}

impl Frame {
    #[inline(always)]
    pub fn new(dt: f32) -> Self {
        Self { dt, ran: Lines::NONE }
    }

    /// Whether anything in the class can fall due before an `after`.
    pub const fn can_precede_afters<C: Stateful>() -> bool {
        Self::has_timed_code::<C>() || !Flat::<C>::TIMER_FUNCTIONS.is_empty()
    }

    const fn has_timed_code<C: Stateful>() -> bool {
        <Flat<C> as CodeLayout>::Clock::USED
            || <Flat<C> as CodeLayout>::Limits::LEN > 0
            || <Flat<C> as CodeLayout>::Signal::USED
    }

    /// Runs the timer functions that fell due before an `after`, and the code of the lines that it ends.
    #[inline(always)]
    pub fn run_before_after<C: Hooks<Cx>, Cx: ?Sized>(
        &mut self,
        object: &mut C,
        at: Deadline,
        ended: Lines,
        cx: &mut Cx,
    ) {
        self.ran = self.run_due(object, Limit::After(at), ended, cx);
    }

    /// An automatic transition has given these lines new code, which starts in this update.
    #[inline(always)]
    pub fn renew(&mut self, lines: impl FnOnce() -> Lines) {
        if self.ran != Lines::NONE {
            self.ran = self.ran.without(lines());
        }
    }

    /// Gives a line's code its turn, unless it has had that.
    #[inline(always)]
    pub fn run_code<C: Hooks<Cx>, Cx: ?Sized>(&mut self, object: &mut C, line: usize, cx: &mut Cx) {
        let has_rival_code = Flat::<C>::SCRIPTED_LINES.len() > 1;
        if const { Self::has_timed_code::<C>() } {
            if (has_rival_code || !Flat::<C>::AFTERS.is_empty()) && self.ran.has(line) {
                return;
            }
            if (has_rival_code || object.state().has_due_alarm())
                && let Some(deadline) = self.deadline_of_code(object.state(), line)
            {
                self.ran = self.run_due(object, Limit::Wait(deadline), Lines::ALL.without(Lines::only(line)), cx);
                // If that has made a transition, the new code starts in the next update.
                if self.deadline_of_code(object.state(), line).is_none() {
                    return;
                }
            }
            self.ran = self.ran.with(Lines::only(line));
        }
        driver::run_code(object, line, self.dt, cx);
    }

    #[inline(always)]
    pub fn run_timer_functions<C: Hooks<Cx>, Cx: ?Sized>(&mut self, object: &mut C, cx: &mut Cx) {
        if object.state().has_due_alarm() {
            rarely();
            self.run_due(object, Limit::End, Lines::NONE, cx);
            C::__state_mut(object).alarms.all_mut().iter_mut().for_each(|alarm| alarm.hold());
        }
    }

    #[inline]
    fn deadline_of_code<C: Stateful>(&self, state: &State<C>, line: usize) -> Option<Deadline> {
        state.live_id(line).and(state.line(line))?.deadline(self.dt)
    }

    /// Gives the lines that have had their turn by then.
    #[inline(never)]
    fn run_due<C: Hooks<Cx>, Cx: ?Sized>(mut self, object: &mut C, limit: Limit, lines: Lines, cx: &mut Cx) -> Lines {
        // By line: the part of this update that was left when its last wait ended.
        let mut left = [0.0; MAX_LINES];
        let mut catch_ups = if matches!(limit, Limit::After(_)) { MAX_CATCH_UPS } else { 0 };
        let chasing = |catch_ups| if catch_ups > 0 { lines } else { Lines::NONE };
        while let Some(due) = self.first_due(object.state(), limit, lines, chasing(catch_ups), &left) {
            match due {
                Due::Timer(timer) => {
                    C::__state_mut(object).alarms.all_mut()[timer].ring();
                    #[cfg(feature = "host")]
                    C::__notify(object, crate::meta::notice::Notice::RunningCode);
                    C::dispatch_timer(object, timer, cx);
                }
                Due::Code(line) | Due::MoreCode(line) if const { Self::has_timed_code::<C>() } => {
                    let mut dt = self.dt;
                    if let (Due::MoreCode(_), Some(code)) = (due, C::__state_mut(object).line_mut(line)) {
                        catch_ups -= 1;
                        code.rewind(left[line].into());
                        dt = left[line];
                    }
                    self.ran = self.ran.with(Lines::only(line));
                    left[line] = driver::run_code_early(object, line, dt, cx) as f32;
                }
                Due::Code(_) | Due::MoreCode(_) => break,
            }
        }
        self.ran
    }

    /// `lines` are those whose code may run, and `chasing` those whose code may go on again.
    fn first_due<C: Stateful>(
        &self,
        state: &State<C>,
        limit: Limit,
        lines: Lines,
        chasing: Lines,
        left: &[f32],
    ) -> Option<Due> {
        let (deadline, due) = self.earliest(state, lines, chasing, left)?;
        match limit {
            Limit::After(limit) | Limit::Wait(limit) if !deadline.is_before(limit) => None,
            // What is brought forward takes along the code of other lines that fell due before it.
            Limit::After(_) if const { Flat::<C>::HAS_REGIONS } => {
                let earlier = self.earliest(state, Lines::ALL, chasing, left).filter(|it| it.0.is_before(deadline));
                Some(earlier.map_or(due, |(_, due)| due))
            }
            _ => Some(due),
        }
    }

    /// On a tie code goes before timer functions, and each kind in its usual order.
    fn earliest<C: Stateful>(
        &self,
        state: &State<C>,
        lines: Lines,
        chasing: Lines,
        left: &[f32],
    ) -> Option<(Deadline, Due)> {
        let scripted = Flat::<C>::SCRIPTED_LINES.iter().map(|&line| usize::from(line)).filter(|&line| lines.has(line));
        let code = scripted.filter_map(|line| {
            if !self.ran.has(line) {
                return Some((self.deadline_of_code(state, line)?, Due::Code(line)));
            }
            let code = state.live_id(line).and(state.line(line)).filter(|_| chasing.has(line))?;
            Some((code.further_deadline(left[line].into())?, Due::MoreCode(line)))
        });
        let alarms = state.alarms.all().iter().enumerate().filter(|&(timer, _)| state.is_alarm_live(timer));
        let timers = alarms.filter_map(|(timer, alarm)| Some((alarm.deadline()?, Due::Timer(timer))));
        Deadline::earliest(code.chain(timers))
    }
}
