//! Checks that hooks pair up, from the compiled object's trace alone.

use std::collections::BTreeMap;

use statekit_random_tests::chart::Chart;

use crate::interpreter::{blocks_of, lookup_order, name_of};
use crate::lead_up;

/// How many entries without an exit each block has, by block and hook.
type Open = BTreeMap<(String, &'static str), usize>;

/// What must be open in an object that has nothing paused.
fn open_in(chart: &Chart, class: usize, ids: &[usize]) -> Open {
    let mut open = Open::new();
    for &id in ids {
        let families =
            chart.lineage(id).into_iter().map(|family| (blocks_of(chart, class, Some(family)), "enter_family"));
        for (order, hook) in families.chain([(lookup_order(chart, class, id), "enter")]) {
            if let Some(place) = order.into_iter().find(|place| chart.blocks[place].versions.contains(&hook)) {
                *open.entry((name_of(place), hook)).or_default() += 1;
            }
        }
    }
    open
}

/// Reads the ids back from a logged `View`, if it has nothing paused.
fn unstacked_ids(line: &str) -> Option<Vec<usize>> {
    let (ids, _) = line.strip_prefix("now [")?.split_once("] over []")?;
    Some(ids.split(", ").map(|id| id.parse().unwrap()).collect())
}

/// Counts the pairs, or describes the first hook that has no partner.
pub fn count(chart: &Chart, class: usize, trace: &[String]) -> Result<usize, String> {
    let (mut open, mut pairs, mut views) = (Open::new(), 0, 0);
    for (number, line) in trace.iter().enumerate() {
        let fault = |what: &str| format!("{}\n{what}", lead_up(trace, number + 1));
        if line == "panic" {
            return Err(fault("the run ends here"));
        }
        if let Some(ids) = unstacked_ids(line) {
            open.retain(|_, count| *count > 0);
            views += 1;
            if open != open_in(chart, class, &ids) {
                return Err(fault(&format!("these are open: {open:?}")));
            }
        }
        let mut words = line.split(' ');
        let (place, hook) = (words.next().unwrap_or_default(), words.next());
        for (entry, exit) in [("enter", "exit"), ("enter_family", "exit_family")] {
            if hook == Some(entry) {
                *open.entry((place.into(), entry)).or_default() += 1;
            } else if hook == Some(exit) {
                let count = open.entry((place.into(), entry)).or_default();
                *count = count.checked_sub(1).ok_or_else(|| fault("this has had no entry"))?;
                pairs += 1;
            }
        }
    }
    if views == 0 { Err("no view was read".into()) } else { Ok(pairs) }
}
