//! A random script gets a random edit, and is loaded at every wait.

mod story;

use serde_json::Value;
use statekit::State;
use statekit::save::{Change, SaveErrorKind, SaveGame, SaveShape};
use statekit_random_tests::patch::{Block, Edit, PATCHES, Patch, Statement, Wait, waits};

use self::generated::{new, old};

#[allow(unused, clippy::all, reason = "random code is not tidy")]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/patches.rs"));
}

/// Where the code of a state stands.
#[derive(Debug, PartialEq)]
struct Stand {
    /// Its place in source order.
    wait: usize,
    rounds: Vec<u32>,
    elapsed: Value,
}

fn stand(state: &(impl serde::Serialize + std::fmt::Debug)) -> Option<Stand> {
    let shown = format!("{state:?}");
    let wait: usize = shown.split_once("wait: ")?.1.split(',').next()?.parse().ok()?;
    let script = serde_json::to_value(state).unwrap()["script"].take();
    let rounds = ["for", "for#2", "for#3"].iter().map_while(|name| script[0][1][name][0].as_u64());
    let elapsed = script.as_array()?.last()?[0]["elapsed"].clone();
    Some(Stand { wait: wait - 1, rounds: rounds.map(|round| round as u32).collect(), elapsed })
}

/// The waits of this text with no code between them and the wait, of which any can stand for another.
fn twins(script: &Block, wait: u32) -> Vec<u32> {
    let Some(&(block, place)) = story::way_to(script, wait).as_ref().and_then(|way| way.last()) else {
        return Vec::new();
    };
    let is_wait = |it: &&Statement| matches!(it, Statement::Wait(..));
    let run = block[..place].iter().rev().take_while(is_wait).chain(block[place..].iter().take_while(is_wait));
    let run = waits(&run.cloned().collect());
    let text = run.iter().find(|(number, _)| *number == wait).unwrap().1;
    run.iter().filter(|(_, other)| *other == text).map(|(number, _)| *number).collect()
}

/// Whether the edit is one that has to load exactly at this wait.
fn is_harmless(patch: &Patch, wait: u32) -> bool {
    let moved = |script| story::way_to(script, wait).map(|way| way.len());
    let depth_of_loops = |script| {
        story::way_to(script, wait)
            .map(|way| way.iter().filter(|(block, place)| matches!(block[*place], Statement::For { .. })).count())
    };
    let text = |script| waits(script).into_iter().find(|(number, _)| *number == wait);
    let without_it = |script: &Block| format!("{:?}", without(script, wait));
    match patch.edit {
        Edit::RewriteAll => false,
        Edit::RemoveWait | Edit::ChangeKind => text(&patch.old) == text(&patch.new),
        Edit::MoveWait => without_it(&patch.old) != without_it(&patch.new),
        Edit::WrapInLoop => {
            moved(&patch.old) == moved(&patch.new) && depth_of_loops(&patch.old) == depth_of_loops(&patch.new)
        }
        // The wait between the new local and its use needs it.
        Edit::AddLocal => {
            let &(block, place) = story::way_to(&patch.new, wait).unwrap().last().unwrap();
            !matches!(block.get(place + 1), Some(Statement::SayLocal(local)) if !format!("{:?}", patch.old).contains(&format!("Let({local})")))
        }
        _ => true,
    }
}

fn without(script: &Block, wait: u32) -> Block {
    let others = script.iter().filter(|it| !matches!(it, Statement::Wait(number, _) if *number == wait)).cloned();
    let strip = |mut statement| {
        match &mut statement {
            Statement::If(_, _, first, second) => (*first, *second) = (without(first, wait), without(second, wait)),
            Statement::For { body, .. } => *body = without(body, wait),
            _ => {}
        }
        statement
    };
    others.map(strip).collect()
}

/// Whether the patch keeps the list of waits, and this place in it has the text that it had.
fn keeps_list(patch: &Patch, place: usize) -> bool {
    let kinds = |script| waits(script).iter().map(|(_, wait)| std::mem::discriminant::<Wait>(wait)).collect::<Vec<_>>();
    kinds(&patch.old) == kinds(&patch.new) && waits(&patch.old)[place].1 == waits(&patch.new)[place].1
}

/// Tells whether the save has loaded.
fn load(seed: u64, patch: &Patch, saved: &old::Npc, changes: &[Change]) -> Result<bool, String> {
    let before = stand(&saved.state).unwrap();
    let (wait, _) = waits(&patch.old)[before.wait];
    let place = format!("(wait {} of the old `begin`)", before.wait + 1);
    let is_about_it = |it: &&Change| it.reason.contains(&format!("`S{seed}`")) && it.reason.contains(&place);
    let foretold = |is_mismatch| changes.iter().filter(is_about_it).any(|change| change.is_mismatch == is_mismatch);

    let mut save = SaveGame::new();
    save.capture("town", [saved]).unwrap();
    let mut npc = new::Npc::default();
    let report = match save.restore("town", [&mut npc]) {
        Ok(_) if foretold(true) => return Err("it loads, although a mismatch was foretold".into()),
        Ok(report) => report,
        Err(error) if error.kind() == SaveErrorKind::Mismatch && foretold(true) && !is_harmless(patch, wait) => {
            return Ok(false);
        }
        Err(error) => return Err(format!("{error} (foretold: {})", foretold(true))),
    };
    if !(report.adjusted.is_empty() || patch.edit == Edit::ChangeRounds && foretold(false)) {
        return Err(format!("{:?}", report.adjusted));
    }

    let after = stand(&npc.state).unwrap();
    let (found, _) = waits(&patch.new)[after.wait];
    let is_twin = twins(&patch.old, wait).contains(&found) || twins(&patch.new, wait).contains(&found);
    // Such a patch cannot be told from one that has moved the code around the waits.
    let is_by_list = !is_harmless(patch, wait) && after.wait == before.wait && keeps_list(patch, before.wait);
    if !(is_twin || is_by_list) || (&after.rounds, &after.elapsed) != (&before.rounds, &before.elapsed) {
        return Err(format!("it goes on from {after:?}"));
    }
    npc.mood = saved.mood;
    (0..400).for_each(|_| npc.update(0.5));
    let expected = story::from_wait(&patch.new, npc.mood, found, &before.rounds);
    if npc.said == expected { Ok(true) } else { Err(format!("it says {:?} for {expected:?}", npc.said)) }
}

#[test]
fn a_save_goes_on_from_the_right_wait_or_is_refused_as_the_check_foretells() {
    let file = tempfile::NamedTempFile::new().unwrap();
    SaveShape::new().class::<old::Npc>().write(&file).unwrap();
    assert_eq!(SaveShape::new().class::<old::Npc>().check(&file), Ok(()));
    let changes = SaveShape::new().class::<new::Npc>().changes(&file).unwrap();

    let (mut loads, mut refusals, mut faults) = (0, 0, Vec::new());
    for seed in 0..PATCHES {
        let patch = Patch::random(seed);
        for mood in 0..4 {
            let mut npc = old::Npc::default();
            (npc.state, npc.mood) = (State::new(format!("S{seed}").parse::<old::NpcState>().unwrap()), mood);
            npc.update(0.5);
            while let Some(stand) = stand(&npc.state) {
                match load(seed, &patch, &npc, &changes) {
                    Ok(true) => loads += 1,
                    Ok(false) => refusals += 1,
                    Err(fault) => {
                        faults.push(format!(
                            "seed {seed}, {:?} at {stand:?}: {fault}\n{:?}\n{:?}",
                            patch.edit, patch.old, patch.new
                        ));
                        break;
                    }
                }
                npc.update(0.5);
            }
        }
    }
    faults.dedup();
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n\n"));
    assert!(loads > 5000 && refusals > 200, "{loads} loads and {refusals} refusals");
}
