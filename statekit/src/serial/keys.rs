//! The keys under which `data` and `timers` hold what belongs to no state. No state can have such a name.

use core::fmt::{self, Display};

use crate::id::StateId;
use crate::meta::members::{NO_CODE, Script};
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::frames::Frames;
use crate::storage::layout::{CodeLayout, Layout, Line};
use crate::storage::part::{Part, Row};

pub const FINISHED: &str = "finished";

// What follows a function's name in `timers`.
pub const ELAPSED: &str = "(elapsed)";
pub const ONCE: &str = "(once)";
pub const EVERY: &str = "(every)";
pub const OFF: &str = "(off)";
pub const ELAPSED_REMAINDER: &str = "(elapsed remainder)";

// What follows a state's name there. The key of a history goes on with the remembered state and a `)`.
pub const REMAINDER: &str = "(remainder)";
pub const LENGTH: &str = "(length)";
pub const HISTORY: &str = "(history ";
pub const FORGOTTEN: &str = "(forgotten)";
pub const PUSHED: &str = "(pushed)";

/// Follows the name of an event that has been called since the code began to wait for it.
pub const CALLED: &str = "(called)";

// What follows there the depth of a script whose call has a `.within(…)`. The label's is 0.
pub const LIMIT: &str = "(limit)";
pub const LIMIT_REMAINDER: &str = "(limit remainder)";
pub const LIMIT_LENGTH: &str = "(limit length)";

pub const CLOCK_REMAINDER: &str = "(time remainder)";
pub const WAIT_LENGTH: &str = "(time length)";

/// The value of an [`OFF`] entry of the outermost state which that state has turned off, although the function is first
/// declared in a region. With 0 it would be that region's.
pub const OFF_IN_MAIN_LINE: f32 = 1.0;

/// A time as it is written: the nearest finite `f32`, and what that leaves out.
pub fn split(time: f64) -> (f32, f32) {
    let nearest = (time as f32).min(f32::MAX);
    (nearest, if nearest < f32::MAX { (time - f64::from(nearest)) as f32 } else { 0.0 })
}

/// A remainder that is too large to be this time's is left out.
pub fn joined(time: f32, remainder: f32) -> f64 {
    let fits = remainder.abs() <= time * f32::EPSILON;
    // Adding zero also makes one of the two zeros.
    f64::from(time) + if fits && remainder != 0.0 { remainder.into() } else { 0.0 }
}

// What stands in `data` before a place on the stack, and before the name of a region.
pub const PAUSED: &str = "@paused ";
pub const REGION: &str = "@region ";

/// FNV-1a. It stands in for the saved list of waits, which has to outlive the read of a name that may come later.
pub fn fingerprint(waits: &str) -> u64 {
    waits.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Shows as `@Hunting.begin:2:9f3a12c4 move_to:1:77aa01bc`: the state, then each script with its wait and a hash of
/// its waits and lasting locals, and one of the locals that it only holds if any may be there. So the key alone tells
/// whether the values under it still fit, before any is read.
pub struct ChainKey<'a, L: Layout>(pub L::Id, pub &'a Line<L>);

impl<L: Layout> Display for ChainKey<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.0)?;
        let mut filled = (0..).map(|room| self.1.frames.is_filled(room));
        for (depth, (script, position)) in self.1.chain().enumerate() {
            let (joint, wait) = (if depth == 0 { '.' } else { ' ' }, position - script.start);
            write!(f, "{joint}{}:{wait}:{:08x}", script.name, fingerprint(script.waits) as u32)?;
            if script.keeps_locals(position) && filled.next() == Some(true) && script.held != 0 {
                write!(f, ":{:08x}", script.held)?;
            }
        }
        Ok(())
    }
}

/// The label in a [`ChainKey`]. `None` for any other key.
pub fn chain_label(key: &str) -> Option<&str> {
    key.strip_prefix('@')?.split_once('.')?.1.split(':').next()
}

/// The positions that a [`ChainKey`] stands for in today's scripts.
pub struct Chain<C: Stateful> {
    pub id: Id<C>,
    pub position: u16,
    pub calls: <Flat<C> as CodeLayout>::Calls,
    /// A bit for each depth at which the save has the locals that are only held.
    pub holding: u64,
}

impl<C: Stateful> Chain<C> {
    /// `None` if a patch has changed any script in it.
    pub fn parse(key: &str) -> Option<Self> {
        let (state, scripts) = key.strip_prefix('@')?.split_once('.')?;
        let mut chain = Self { id: StateId::__parse(state).ok()?, position: NO_CODE, calls: Row::BLANK, holding: 0 };
        let label = Flat::<C>::LABEL_NAMES.iter().position(|name| Some(*name) == chain_label(key))?;
        let mut start = Flat::<C>::label_start(chain.id, label as u16);
        for (depth, saved) in scripts.split(' ').enumerate() {
            let (script, mut parts) = (Script::at(Flat::<C>::SCRIPTS, start)?, saved.split(':'));
            let (name, wait, hash) = (parts.next()?, parts.next()?.parse().ok()?, parts.next()?);
            if name != script.name || u32::from_str_radix(hash, 16) != Ok(fingerprint(script.waits) as u32) {
                return None;
            }
            let position = script.position(wait)?;
            if let Some(held) = parts.next() {
                (u32::from_str_radix(held, 16) == Ok(script.held)).then_some(())?;
                chain.holding |= 1_u64.checked_shl(depth as u32)?;
            }
            match depth.checked_sub(1) {
                None => chain.position = position,
                Some(call) => *chain.calls.all_mut().get_mut(call)? = Part::new(position),
            }
            start = Flat::<C>::callee(chain.id, position);
        }
        Some(chain)
    }
}
