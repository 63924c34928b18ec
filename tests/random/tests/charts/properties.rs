//! What must hold whatever the rules are. Each test compares the compiled charts with themselves.

use statekit::describe::StateInfo;
use statekit::live::Outcome;
use statekit_random_tests::chart::Chart;

use crate::compiled::{Object, aside, play, play_with};
use crate::script::{IS_RESTLESS, number};
use crate::{WRITERS, check_runs, difference};

#[test]
fn a_push_and_a_pop_of_an_empty_state_change_nothing_but_their_own_hooks() {
    let mut hooks = 0;
    for write in WRITERS {
        check_runs(3, write, |_, _, make, script| {
            let paused = play_with(make, script, &mut |object| hooks += aside(|| object.push_and_pop()).len());
            difference(&paused, &play(make, script))
        });
    }
    assert!(hooks > 10_000, "only {hooks} lines were logged in the pauses");
}

#[test]
fn a_region_that_only_moves_itself_changes_nothing_in_the_other_lines() {
    for write in WRITERS {
        check_runs(4, write, |_, _, make, script| {
            IS_RESTLESS.set(true);
            let restless = play(make, script);
            IS_RESTLESS.set(false);
            difference(&restless, &play(make, script))
        });
    }
}

/// Tells whether the object has moved, or what `explain` got wrong.
fn foretell(chart: &Chart, object: &mut dyn Object) -> Result<bool, String> {
    let mut first = None;
    object.explain(&mut |it| first = first.or(matches!(it.outcome, Outcome::Holds).then_some(it)));
    let key = |state: StateInfo| number(state.name());
    let foretold = first.and_then(|it| it.to.map(key).or(object.view().paused.last().copied()));

    let trace = aside(|| object.tick(0.0));
    let ids = trace.iter().skip_while(|line| !line.starts_with("C0 changed")).nth(1);
    let reaches = |ids: &str, target| {
        let mut ids = ids.split(|letter: char| !letter.is_ascii_digit()).filter_map(|id| id.parse().ok());
        ids.any(|id| chart.lineage(id).contains(&target))
    };
    match (foretold, ids) {
        (None, None) => Ok(false),
        (Some(target), Some(ids)) if reaches(ids, target) => Ok(true),
        _ => Err(format!("foretold {first:?}, but saw\n{}", trace.join("\n"))),
    }
}

#[test]
fn explain_foretells_the_next_update() {
    let mut moves = 0;
    check_runs(6, WRITERS[1], |chart, _, make, script| {
        let mut fault = None;
        let mut unprompted = script.clone();
        unprompted.cues.clear();
        let trace = play_with(make, &unprompted, &mut |object| match foretell(chart, object) {
            Ok(has_moved) => moves += usize::from(has_moved),
            Err(wrong) => fault = fault.take().or(Some(wrong)),
        });
        fault.or_else(|| trace.into_iter().find(|line| line == "panic"))
    });
    assert!(moves > 3000, "only {moves} transitions were foretold");
}
