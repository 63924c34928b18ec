//! Compares compiled random statecharts with an interpreter that follows the manual, and with themselves.

mod compiled;
mod interpreter;
mod pairs;
mod properties;
mod reckless;
mod script;
#[path = "../random/token.rs"]
mod token;

use compiled::{CLASSES, Maker, Medium, play, play_with};
use interpreter::Interpreter;
use script::Script;
use statekit_random_tests::chart::Chart;
use token::Census;

type Writer = fn(Chart, usize, Maker, u64) -> Script;

const DIRECTED: Writer = |chart, class, _, seed| Interpreter::write_script(&chart, class, seed);
const WRITERS: [Writer; 2] = [DIRECTED, reckless::write_script];

/// Reports the first run of each class in which `check` finds a fault.
fn check_runs(runs: u64, write: Writer, mut check: impl FnMut(&Chart, usize, Maker, &Script) -> Option<String>) {
    let mut failures = Vec::new();
    for &(seed, class, make) in CLASSES {
        let chart = Chart::random(seed);
        failures.extend((0..runs).find_map(|run| {
            let fault = check(&chart, class, make, &write(Chart::random(seed), class, make, seed * 1000 + run))?;
            Some(format!("m{seed}::C{class}, run {run}:\n{fault}"))
        }));
    }
    assert!(failures.is_empty(), "{} classes fail\n\n{}", failures.len(), failures.join("\n\n"));
}

/// The lines that lead up to one, from the view before its step.
fn lead_up(trace: &[String], line: usize) -> String {
    let start = trace[..line].iter().rposition(|line| line.starts_with('>')).unwrap_or(0).saturating_sub(2);
    trace[start..line].join("\n")
}

fn difference(found: &[String], expected: &[String]) -> Option<String> {
    let line = (0..found.len().max(expected.len())).find(|&line| found.get(line) != expected.get(line))?;
    Some(format!("{}\n   found {:?}\nexpected {:?}", lead_up(found, line), found.get(line), expected.get(line)))
}

#[test]
fn compiled_charts_trace_as_the_interpreter_does() {
    check_runs(12, DIRECTED, |_, _, make, script| difference(&play(make, script), &script.trace));
}

fn check_pairs(write: Writer) {
    let mut pairs = 0;
    check_runs(4, write, |chart, class, make, script| {
        pairs::count(chart, class, &play(make, script)).map(|count| pairs += count).err()
    });
    assert!(pairs > 10_000, "only {pairs} pairs were seen");
}

#[test]
fn every_entry_hook_is_paired_with_one_exit_hook() {
    check_pairs(DIRECTED);
}

#[test]
fn hooks_pair_up_whatever_nests() {
    check_pairs(reckless::write_script);
}

#[test]
fn a_run_saved_in_every_step_equals_a_straight_one() {
    for write in WRITERS {
        check_runs(1, write, |_, _, make, script| {
            let straight = play(make, script);
            [Medium::Json, Medium::Postcard, Medium::SaveGame, Medium::Clone].into_iter().find_map(|medium| {
                let reloaded = play_with(make, script, &mut |object| object.reload(medium));
                Some(format!("through {medium:?}\n{}", difference(&reloaded, &straight)?))
            })
        });
    }
}

#[test]
fn all_data_is_dropped_once() {
    for write in WRITERS {
        check_runs(2, write, |_, _, make, script| {
            let census = Census::during(|| drop(play(make, script)));
            (census.made != census.dropped).then(|| format!("{census:?}"))
        });
    }
}
