//! Collects the library's transitions, on whichever thread they happen.

use std::mem;
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use statekit::__private::inspector::{Switch, listen};
use statekit::__private::meta::{Cause as Reason, Way as Stacking};

use super::jobs::FORCED_IN;
use crate::limits;
use crate::report::{Event, Events};
use crate::transition::{Cause, Way};

/// Those of the inspectors that are listening.
static MAILBOXES: RwLock<Vec<Arc<Mutex<Mailbox>>>> = RwLock::new(Vec::new());

#[derive(Default)]
struct Mailbox {
    events: Events,
    has_overflowed: bool,
}

#[derive(Default)]
pub struct Listener {
    mailbox: Arc<Mutex<Mailbox>>,
    is_listening: bool,
}

impl Listener {
    pub fn listen(&mut self, listens: bool) {
        if mem::replace(&mut self.is_listening, listens) == listens {
            return;
        }
        let mut mailboxes = MAILBOXES.write();
        mailboxes.retain(|mailbox| !Arc::ptr_eq(mailbox, &self.mailbox));
        mailboxes.extend(listens.then(|| self.mailbox.clone()));
        listen(hear, !mailboxes.is_empty());
    }

    pub fn is_listening(&self) -> bool {
        self.is_listening
    }

    /// The events so far, and whether some were lost.
    pub fn take(&self) -> (Events, bool) {
        let Mailbox { events, has_overflowed } = &mut *self.mailbox.lock();
        (if events.all.is_empty() { Events::default() } else { events.take() }, mem::take(has_overflowed))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.listen(false);
    }
}

fn hear(switch: &Switch<'_>) {
    let &Switch { class, address, from, to, opening, location, .. } = switch;
    let cause = match switch.cause {
        Reason::Goto if location.file() == FORCED_IN => Cause::Inspector,
        Reason::Goto => Cause::Call(location),
        Reason::Condition(name) => Cause::Condition(name),
        Reason::Timeout => Cause::Timeout,
        Reason::Rule(verb) => Cause::Rule(verb),
    };
    let way = match switch.way {
        Stacking::Push => Way::Push,
        Stacking::Replace => Way::Replace,
        Stacking::Pop => Way::Pop,
        _ => Way::Goto,
    };
    for mailbox in MAILBOXES.read().iter() {
        let Mailbox { events: Events { texts, states, all }, has_overflowed } = &mut *mailbox.lock();
        if all.len() == limits::TRANSITIONS_IN_A_TICK {
            *has_overflowed = true;
            continue;
        }
        let id = switch.id.map(|id| texts.show(id));
        let authored = switch.authored.map(|name| texts.add(name));
        let lines = switch.states.len() as u8;
        states.extend_from_slice(switch.states);
        all.push(Event { class, id, address, from, to, way, cause, authored, lines, opening });
    }
}
