//! The keys under which `data` and `timers` hold what belongs to no state. No state can have such a name.

use crate::id::StateId;
use crate::meta::members::NO_CODE;
use crate::serial::find;
use crate::serial::read::released_parts::Chain;
use crate::serial::text::{Name, fingerprint};
use crate::state::class::{Flat, Id, Stateful};
use crate::storage::part::{Part, Row};

// What follows a function's name in `timers`. The value of the first two is the timer's length.
pub const ONCE: &str = "(once)";
pub const EVERY: &str = "(every)";
pub const ELAPSED: &str = "(elapsed)";
pub const ELAPSED_REMAINDER: &str = "(elapsed remainder)";
pub const OFF: &str = "(off)";
/// The event has been called since the code began to wait for it.
pub const CALLED: &str = "(called)";

// What follows a state's name there. The key of a history goes on with the remembered state and a `)`.
pub const REMAINDER: &str = "(remainder)";
pub const LENGTH: &str = "(length)";
pub const HISTORY: &str = "(history ";
pub const FORGOTTEN: &str = "(forgotten)";
pub const PUSHED: &str = "(pushed)";

// What follows there the depth of a script whose call has a `.within(…)`. The label's is 0.
pub const LIMIT: &str = "(limit)";
pub const LIMIT_REMAINDER: &str = "(limit remainder)";
pub const LIMIT_LENGTH: &str = "(limit length)";

// Of the innermost wait.
pub const CLOCK_REMAINDER: &str = "(time remainder)";
pub const WAIT_LENGTH: &str = "(time length)";

/// The value of an [`OFF`] entry of the outermost state which that state has turned off, although the function is first
/// declared in a region. With 0 it is that region's.
pub const OFF_IN_MAIN_LINE: f32 = 1.0;

// What stands in `data` before a place on the stack, and before the name of a region.
pub const PAUSED: &str = "@paused ";
pub const REGION: &str = "@region ";

/// The label in the key of a chain of calls. `None` for any other key.
pub fn chain_label(key: &str) -> Option<&str> {
    key.strip_prefix('@')?.split_once('.')?.1.split(':').next()
}

/// Such a key is like `@Hunting.begin:2:9f3a12c4 move_to:1:77aa01bc`: the state, then each script with its wait and a hash
/// of its outline, and one of the locals which that leaves out if any are saved. It stands in `data` before a list of the
/// scripts' locals, or in `timers` if they keep none. `None` if a patch has changed any script in it.
pub fn chain<C: Stateful>(key: &str) -> Option<Chain<C>> {
    let (state, scripts) = key.strip_prefix('@')?.split_once('.')?;
    let id: Id<C> = StateId::__parse(state).ok()?;
    let mut chain = Chain::<C> { id, position: NO_CODE, calls: Row::BLANK, holding: 0 };
    let mut next = find::label::<Flat<C>>(id, &Name::new(chain_label(key)?), 0);
    for (depth, saved) in scripts.split(' ').enumerate() {
        let (script, mut parts) = (next?, saved.split(':'));
        let (name, wait, hash) = (parts.next()?, parts.next()?.parse::<u16>().ok()?, parts.next()?);
        let is_unchanged = u32::from_str_radix(hash, 16) == Ok(fingerprint(script.waits) as u32);
        (Id::<C>::__CATALOG.answers_to(script.name, name) && is_unchanged).then_some(())?;
        let position = script.position(wait)?;
        if let Some(held) = parts.next() {
            (u32::from_str_radix(held, 16) == Ok(script.held)).then_some(())?;
            chain.holding |= 1_u64.checked_shl(depth as u32)?;
        }
        match depth.checked_sub(1) {
            None => chain.position = position,
            Some(call) => *chain.calls.all_mut().get_mut(call)? = Part::new(position),
        }
        next = find::callee::<Flat<C>>(id, position);
    }
    Some(chain)
}
