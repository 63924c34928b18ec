use std::collections::BTreeSet;
use std::iter;

use fastrand::Rng;

use crate::tree::{Body, Function, State, Tree, Version};

const MAX_LEVELS: usize = 4;

/// A tree of `size` states, which is also its seed. Each state can reach every other, so a run visits them all.
pub fn random(size: usize) -> Tree {
    let mut rng = Rng::with_seed(size as u64);
    let mut tree = bare_tree(size, &mut rng);
    loop {
        draw_versions(&mut tree, &mut rng);
        if tree.concrete().all(|state| reached_from(&tree, state).len() == tree.concrete().count()) {
            return tree;
        }
    }
}

fn bare_tree(size: usize, rng: &mut Rng) -> Tree {
    // Nothing can extend the last state, so it is never abstract.
    let mut tree = Tree { globals: Vec::new(), states: Vec::new(), initial: size - 1 };
    for number in 0..size {
        let bases: Vec<_> = (0..number).filter(|&state| tree.lineage(state).count() < MAX_LEVELS).collect();
        let base = rng.choice(bases).filter(|_| rng.u8(..5) > 0);
        if let Some(base) = base {
            tree.states[base].is_abstract = rng.bool();
        }
        tree.states.push(State {
            name: format!("S{number}"),
            base,
            is_abstract: false,
            class: 0,
            has_family_hooks: rng.u8(..3) > 0,
            has_own_hooks: rng.u8(..3) == 0,
            versions: Vec::new(),
        });
    }
    tree
}

fn draw_versions(tree: &mut Tree, rng: &mut Rng) {
    let mut targets: Vec<_> = tree.concrete().collect();
    rng.shuffle(&mut targets);
    let (mut targets, mut number) = (targets.into_iter().cycle(), 0);
    let blocks = iter::once(&mut tree.globals).chain(tree.states.iter_mut().map(|state| &mut state.versions));
    for (place, versions) in blocks.enumerate() {
        let is_global = place == 0;
        versions.clear();
        for function in Function::ALL {
            if !is_global && rng.u8(..if function.moves() { 2 } else { 3 }) > 0 {
                continue;
            }
            number += 1;
            let body = match function.moves() {
                true => Body::Goto(targets.next().expect("the targets go round")),
                false if !is_global && rng.bool() => Body::TallyThenSuper(number),
                false => Body::Tally(number),
            };
            versions.push(Version { function, body, class: 0 });
        }
    }
}

fn reached_from(tree: &Tree, start: usize) -> BTreeSet<usize> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(state) = pending.pop() {
        for body in Function::ALL.into_iter().flat_map(|function| tree.called(state, function)) {
            if let Body::Goto(target) = body
                && reached.insert(target)
            {
                pending.push(target);
            }
        }
    }
    reached
}
