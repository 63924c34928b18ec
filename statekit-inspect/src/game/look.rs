//! One object as the page shows it.

use std::fmt::Debug;
use std::io::{Cursor, Write};

use serde_json::{Value, json};
use statekit::live::{Candidate, Inspect, Member, Outcome, View, explain, fields};

use crate::limits;

pub fn look<Cx: ?Sized>(object: &(impl Inspect<Cx> + ?Sized), cx: &Cx) -> Value {
    let mut candidates = Vec::new();
    explain(object, cx, |it| candidates.push(it));
    whole(View::of(object), fields(object), &candidates)
}

fn whole(view: View<'_>, fields: Option<&dyn Debug>, candidates: &[Candidate]) -> Value {
    let timers = view.timers().map(
        |it| json!({ "name": it.name, "left": finite(it.left), "length": finite(it.length), "repeats": it.repeats }),
    );
    let histories = view.histories().map(|(family, state)| json!({ "family": family, "state": state }));
    json!({
        "fields": fields.map(debug_text),
        "members": Value::from_iter(view.members().map(member)),
        "timers": Value::from_iter(timers),
        "disabled": Value::from_iter(view.disabled()),
        "histories": Value::from_iter(histories),
        "candidates": Value::from_iter(candidates.iter().map(candidate)),
    })
}

fn member(member: Member<'_>) -> Value {
    let data = member.data().map(|(state, data)| json!({ "state": state.name(), "text": data.map(debug_text) }));
    let afters = member.afters().map(|(state, elapsed)| json!({ "state": state.name(), "elapsed": finite(elapsed) }));
    let code = member.code().map(|it| {
        json!({
            "script": it.script,
            "wait": it.number,
            "elapsed": it.elapsed.map(finite),
            "event": it.event.map(|name| json!({ "name": name, "called": it.is_called })),
            "file": it.file,
            "line": it.line,
        })
    });
    json!({
        "state": member.state().name(),
        "authored": member.authored(),
        "region": member.state().region().map(|region| region.name()),
        "paused": member.is_paused(),
        "data": Value::from_iter(data),
        "afters": Value::from_iter(afters),
        "code": Value::from_iter(code),
        "locals": member.locals().map(debug_text),
    })
}

fn candidate(candidate: &Candidate) -> Value {
    let outcome = match candidate.outcome {
        Outcome::Holds => json!({ "kind": "holds" }),
        Outcome::Counting { elapsed, length } => {
            json!({ "kind": "counting", "elapsed": finite(elapsed), "length": finite(length) })
        }
        Outcome::Unmeasured => json!({ "kind": "counting", "elapsed": 0.0, "length": null }),
        Outcome::Skipped(reason) => json!({ "kind": "skipped", "reason": reason.to_string() }),
        _ => json!({ "kind": "fails" }),
    };
    json!({
        "label": candidate.trigger.to_string(),
        "block": candidate.block.to_string(),
        "way": candidate.way.to_string(),
        "to": candidate.to.map(|to| to.name()),
        "outcome": outcome,
        "written": candidate.source.map(|(file, line, last)| json!({ "file": file, "line": line, "lastLine": last })),
    })
}

/// JSON has no infinity.
fn finite(seconds: f32) -> f32 {
    seconds.min(f32::MAX)
}

/// It stops at the limit, so that a huge value does not hold up the game.
fn debug_text(value: &dyn Debug) -> String {
    let mut room = Cursor::new(vec![0; limits::DEBUG_BYTES].into_boxed_slice());
    let ending = if write!(room, "{value:#?}").is_ok() { "" } else { "…" };
    format!("{}{ending}", String::from_utf8_lossy(&room.get_ref()[..room.position() as usize]))
}
