//! A designer's state that needs code becomes a compiled one of the same name, and objects that were saved in it follow.

use crate::id::StateId;
use crate::meta::members::{BEGIN, Script};
use crate::serial::find;
use crate::serial::notes::adjusted;
use crate::serial::text::Name;
use crate::storage::authored::Authored;
use crate::storage::clock::Countdown;
use crate::storage::code::Code;
use crate::storage::layout::{Layout, Paused};
use crate::storage::many::Many;
use crate::storage::part::Row;
use crate::storage::tree::Tree;
use crate::time::Length;

pub fn follow<L: Layout>(member: &mut Paused<L>) {
    let Paused { id: old, data, line, .. } = member;
    let key = line.authored.get().and_then(|name| L::Id::__CATALOG.find(name));
    let Some(new) = key.filter(|&key| L::line_of(key) == 0).and_then(L::entered) else { return };
    if !StateId::__within(new, StateId::__key(*old)) {
        adjusted(format_args!("`{new}` does not extend `{old}`, so what was that state's own is dropped"));
    }
    for (slot, datum) in data.all_mut().iter_mut().enumerate() {
        datum.take_if(|_| L::datum_at(*old, slot) != L::datum_at(new, slot));
    }
    for slot in (0..L::Timers::LEN).filter(|&slot| L::timer_at(*old, slot) != L::timer_at(new, slot)) {
        line.set_timer(slot, Countdown { elapsed: 0.0, length: Length::UNKNOWN });
    }
    let start = |script: Option<&Script>| script.map(|script| script.start);
    let has_label = line
        .chain()
        .take(1)
        .all(|(label, _)| start(find::label::<L>(new, &Name::new(label.name), 0)) == Some(label.start));
    let has_callees = line.chain().all(|(_, position)| L::callee(*old, position) == L::callee(new, position));
    match line.code(*old) {
        Code::Fresh => line.start_code(new, BEGIN),
        _ if has_label && has_callees => {}
        _ => {
            adjusted(format_args!("`{new}` has other code than `{old}`, which starts afresh"));
            line.start_code(new, BEGIN);
        }
    }
    (*old, line.authored) = (new, Authored::NONE);
}
