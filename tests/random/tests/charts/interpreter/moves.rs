//! Transitions. Each leaves the top members of one line, and then enters a target or resumes a member.

use statekit_random_tests::chart::{Line, Move};

use super::history::Starts;
use super::{Code, Family, Interpreter, Member, Phase};

#[derive(Clone)]
pub(super) struct Plan {
    pub line: Line,
    /// How many members stay, from the bottom.
    pub kept: usize,
    pub to: usize,
    resumes: bool,
    starts: Starts,
    /// Paused regions that the target lies in, which close even if their host stays.
    reopened: Vec<Line>,
    /// What the member under `to` is then covered by, if that changes.
    pushed: Option<usize>,
    reentered: Option<usize>,
    pub supplied: Option<(usize, u32)>,
}

impl Interpreter<'_> {
    /// Gives `None` for a pop with nothing to resume.
    pub(super) fn plan(&self, step: Move) -> Option<Plan> {
        self.plan_reentering(step, None)
    }

    pub(super) fn plan_reentering(&self, step: Move, reentered: Option<usize>) -> Option<Plan> {
        let (mut starts, mut reopened) = (Starts::new(), Vec::new());
        let stack = &self.open[&None];
        let unexited = stack.iter().take_while(|member| member.phase != Phase::Exited).count();
        let below_top = unexited.min(stack.len() - 1);
        let under_push = |fits: &dyn Fn(usize) -> bool| {
            stack[..stack.len() - 1].iter().rposition(|member| member.covered_by.is_some_and(fits)).map(|at| at + 1)
        };
        let (to, most) = match step {
            Move::Pop => (stack[below_top.checked_sub(1)?].state, below_top),
            Move::Push(target) => {
                (self.resolve(target, &mut starts), under_push(&|pushed| pushed == target).unwrap_or(stack.len()))
            }
            Move::Replace(target) => (self.resolve(target, &mut starts), below_top),
            Move::Goto(named) => {
                let mut target = named;
                while self.live_state(self.line_of(target)).is_none() {
                    let (line, start) = (self.line_of(target), self.resolve(target, &mut starts));
                    starts.insert(line, start);
                    reopened.push(line);
                    target = self.host_of(line).expect("a line without a host is live");
                }
                let to = self.resolve(target, &mut starts);
                // The regions below the target follow its own deep history, and not that of a host.
                if let Some(&line) = reopened.first() {
                    let mut own = Starts::new();
                    self.resolve(named, &mut own);
                    starts.retain(|&region, _| self.host_on(line, region).is_none());
                    starts.append(&mut own);
                }
                let renewed = reentered.filter(|_| reopened.is_empty());
                let spares = |pushed| self.extends(to, pushed) && renewed.is_none_or(|it| self.extends(it, pushed));
                (to, under_push(&spares).unwrap_or(0))
            }
        };
        let (line, resumes) = (self.line_of(to), step == Move::Pop);
        let kept = stack[..most.min(unexited)].iter().take_while(|member| resumes || member.state != to).count();
        let cover = kept.checked_sub(1).filter(|_| kept < stack.len()).and_then(|under| stack[under].covered_by);
        let inside = if matches!(step, Move::Goto(_)) { Some(to) } else { step.target() };
        let stays_inside = cover.zip(inside).is_some_and(|(cover, inside)| self.extends(inside, cover));
        let named = reopened.last().map_or(step.target(), |&region| self.host_of(region));
        let pushed = named.filter(|_| !stays_inside);
        Some(Plan { line, kept, to, resumes, starts, reopened, pushed, reentered, supplied: None })
    }

    pub(super) fn overflows(&self, plan: &Plan) -> bool {
        !plan.resumes && plan.kept > self.chart.stack
    }

    fn stays(&self, plan: &Plan, family: usize) -> bool {
        let members = self.members(plan.line);
        let (kept, leaving) = members.split_at(plan.kept);
        let is_afresh = (family == plan.to && leaving.contains(&family))
            || plan.reentered.is_some_and(|reentered| self.extends(family, reentered));
        kept.iter().any(|&member| self.extends(member, family)) || (self.extends(plan.to, family) && !is_afresh)
    }

    /// The open regions that a move closes, in reverse entry order.
    pub(super) fn closing(&self, plan: &Plan) -> Vec<Line> {
        let is_reopened = |region: usize| self.surroundings(region).iter().any(|&it| plan.reopened.contains(&Some(it)));
        let mut regions = self.entry_order(plan.line);
        regions.reverse();
        regions.retain(|&region| {
            let closes = |host| !self.stays(plan, host) || region.is_some_and(is_reopened);
            self.open.contains_key(&region) && self.host_on(plan.line, region).is_some_and(closes)
        });
        regions
    }

    /// `line` is the plan's own, or lies under that.
    pub(super) fn ends_or_pauses(&self, plan: &Plan, line: Line) -> bool {
        let is_shelved = self.host_on(plan.line, line).is_some_and(|host| !self.extends(plan.to, host));
        line == plan.line || is_shelved || self.closing(plan).contains(&line)
    }

    fn lowest_member_in(&self, family: usize) -> Option<usize> {
        self.members(self.line_of(family)).into_iter().position(|member| self.extends(member, family))
    }

    pub(super) fn carry_out(&mut self, mut plan: Plan) {
        let (line, from) = (plan.line, self.top(plan.line).state);
        let has_hooks = self.top(line).phase != Phase::Unentered;
        if !self.leave(&plan) {
            return;
        }
        let (members, mut left) = (self.members(line), Vec::new());
        for index in (plan.kept..members.len()).rev() {
            let is_left = |&family: &usize| !self.stays(&plan, family) && self.lowest_member_in(family) == Some(index);
            left.extend(self.chart.lineage(members[index]).into_iter().filter(is_left));
            self.remember(members[index]);
        }
        for family in left {
            if has_hooks {
                self.family_hook(family, "exit_family");
            }
            self.families.remove(&family);
        }

        self.open.entry(line).or_default().truncate(plan.kept);
        if plan.kept > 0 && plan.pushed.is_some() {
            self.top(line).covered_by = plan.pushed;
        }
        let entered = if plan.resumes { Vec::new() } else { self.place(plan.to) };
        *self.moves.entry(line).or_default() += 1;
        if line.is_none() {
            for member in self.open.values_mut().flatten().filter(|member| member.phase == Phase::Pausing) {
                member.phase = Phase::Paused;
            }
        }
        self.open_regions(line, &mut plan.starts);
        if let Some((state, value)) = plan.supplied {
            self.families.entry(state).and_modify(|family| family.data = value);
        }
        if !has_hooks {
            return;
        }

        self.run_quietly(Some((0, None)), "changed", format!(" S{from} S{}", plan.to));
        if plan.resumes {
            self.resume(line, from);
        } else {
            self.enter(line, &entered, Some(from));
        }
        self.wake_regions(line, from);
    }

    /// Runs the hooks that may redirect, and tells whether the move still stands.
    fn leave(&mut self, plan: &Plan) -> bool {
        let (line, moves, closing) = (plan.line, self.moves[&plan.line], self.closing(plan));
        let (to, members) = (format!(" S{}", plan.to), self.members(line));
        for region in self.entry_order(line).into_iter().rev() {
            let is_shelved = self.host_on(line, region).is_some_and(|host| !self.extends(plan.to, host));
            let Some(state) = self.live_state(region).filter(|_| is_shelved && !closing.contains(&region)) else {
                continue;
            };
            match self.top(region).phase {
                Phase::Unentered => self.close(region, &to),
                Phase::Running => {
                    self.top(region).phase = Phase::Pausing;
                    self.quiet_hook(state, "pause", to.clone());
                }
                Phase::Paused => self.top(region).phase = Phase::Pausing,
                Phase::Pausing | Phase::Exited => {}
            }
        }
        if plan.kept == members.len() && self.top(line).phase == Phase::Running {
            self.top(line).phase = Phase::Pausing;
            self.hook(members[plan.kept - 1], "pause", to.clone());
        }
        for index in (plan.kept..members.len()).rev() {
            for region in self.closing(plan) {
                let lowest = self.host_on(line, region).and_then(|host| self.lowest_member_in(host));
                if lowest.is_some_and(|lowest| lowest.max(plan.kept) == index) {
                    self.close(region, &to);
                }
            }
            let member = &mut self.open.entry(line).or_default()[index];
            if !matches!(member.phase, Phase::Unentered | Phase::Exited) {
                member.phase = Phase::Exited;
                self.hook(members[index], "exit", to.clone());
            }
            if self.moves[&line] != moves {
                break;
            }
        }
        self.moves[&line] == moves
    }

    fn close(&mut self, region: Line, to: &str) {
        let Member { state, phase, .. } = *self.top(region);
        if !matches!(phase, Phase::Unentered | Phase::Exited) {
            self.quiet_hook(state, "exit", to.into());
        }
        for family in self.chart.lineage(state) {
            if phase != Phase::Unentered {
                self.family_hook(family, "exit_family");
            }
            self.families.remove(&family);
        }
        self.remember(state);
        self.open.remove(&region);
        *self.moves.entry(region).or_default() += 1;
    }

    /// Puts a state on top of its line, and gives the families that are new.
    pub(super) fn place(&mut self, state: usize) -> Vec<usize> {
        let (line, mut entered) = (self.line_of(state), self.chart.lineage(state));
        entered.retain(|family| !self.families.contains_key(family));
        self.families.extend(entered.iter().map(|&family| (family, Family::default())));
        self.forgotten.retain(|family| !self.chart.lineage(state).contains(family));
        let member = Member { state, phase: Phase::Unentered, code: Code::AtStart, covered_by: None };
        self.open.entry(line).or_default().push(member);
        *self.moves.entry(line).or_default() += 1;
        entered
    }

    pub(super) fn open_regions(&mut self, line: Line, starts: &mut Starts) {
        for region in self.children(line) {
            if let Some(root) = region
                && !self.open.contains_key(&region)
                && self.host_of(region).is_none_or(|host| self.is(host))
            {
                let start = starts.get(&region).copied().unwrap_or_else(|| self.resolve(root, starts));
                self.place(start);
            }
            if self.live_state(region).is_some() && self.top(region).phase != Phase::Exited {
                self.open_regions(region, starts);
            }
        }
    }

    pub(super) fn enter(&mut self, line: Line, families: &[usize], from: Option<usize>) {
        for &family in families.iter().rev() {
            self.family_hook(family, "enter_family");
        }
        self.top(line).phase = Phase::Running;
        let state = self.top(line).state;
        self.hook(state, "enter", from.map_or(" None".into(), |from| format!(" Some(S{from})")));
    }

    fn resume(&mut self, line: Line, from: usize) {
        self.top(line).phase = Phase::Running;
        let state = self.top(line).state;
        self.hook(state, "resume", format!(" S{from}"));
    }

    pub(super) fn wake_regions(&mut self, line: Line, from: usize) {
        for region in self.entry_order(line).into_iter().skip(1) {
            let Some(state) = self.live_state(region) else { continue };
            match self.top(region).phase {
                Phase::Unentered => self.enter(region, &self.chart.lineage(state), None),
                Phase::Paused => self.resume(region, from),
                _ => {}
            }
        }
    }
}
