//! Which hooks can make a transition while another is in progress. The runtime keeps track of those alone.

use super::class::{Block, Shape, Version};
use super::hook::Hook;
use super::index::Line;

impl Shape {
    /// Whether any can, so that the class needs the guard.
    pub fn hooks_reach_goto(&self) -> bool {
        self.reach_goto(|hook, _| hook.runs_in_transitions)
    }

    /// Whether one can redirect the transition.
    pub fn exit_reaches_goto(&self) -> bool {
        self.reach_goto(|hook, _| is_leaving(hook))
    }

    /// Whether one can ask for a transition that has to wait. Those of a region do when it closes or pauses.
    pub fn defers_transitions(&self) -> bool {
        self.reach_goto(|hook, block| {
            hook.is_locked || is_leaving(hook) && self.line_of_home(block.state) != Line::MAIN
        })
    }

    fn reach_goto(&self, test: impl Fn(&Hook, &Block) -> bool) -> bool {
        let hooks = Hook::ALL.iter().filter(|hook| self.stack > 0 || !hook.needs_stack);
        let of_hook = |hook: &'static Hook| {
            let function = hook.function();
            let test = &test;
            self.blocks.values().filter_map(move |block| block.version(function).filter(|_| test(hook, block)))
        };
        let mut pending: Vec<&Version> = hooks.flat_map(of_hook).collect();
        let mut seen = self.functions.map(|_, _| false);
        while let Some(version) = pending.pop() {
            if version.escapes {
                return true;
            }
            for &function in version.calls.iter().filter(|&&it| !std::mem::replace(&mut seen[it], true)) {
                pending.extend(self.blocks.values().filter_map(|block| block.version(function)));
            }
        }
        false
    }
}

fn is_leaving(hook: &Hook) -> bool {
    *hook == Hook::EXIT || *hook == Hook::PAUSE
}
