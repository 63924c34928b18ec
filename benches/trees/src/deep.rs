use crate::tree::Body::{Goto, Tally, TallyThenSuper};
use crate::tree::Function::{Alert, Bump, Damage, Done, HearNoise, SeePlayer, Tick};
use crate::tree::{Body, Function, State, Tree, Version};

const MOVE_TO_GOAL: usize = 0;
const WITH_ENEMY: usize = 1;
const FALLBACK: usize = 2;
const RETREATING: usize = 3;
const CHARGING: usize = 4;
const VEHICLE_CHARGING: usize = 5;
const HUNTING: usize = 6;
const NO_ENEMY: usize = 7;
const ROAMING: usize = 8;
const NO_GOAL: usize = 9;
const REST_FORMATION: usize = 10;

const PAWN: usize = 0;
const SOLDIER: usize = 1;
const VETERAN: usize = 2;

/// The machine that the peers and the hand-written code of Deep follow.
pub fn deep() -> Tree {
    let globals = versions(&[
        (PAWN, Tick, Tally(1)),
        (PAWN, SeePlayer, Tally(5)),
        (PAWN, HearNoise, Tally(8)),
        (PAWN, Damage, Tally(11)),
        (PAWN, Bump, Tally(14)),
        (PAWN, Alert, Goto(CHARGING)),
        (PAWN, Done, Goto(ROAMING)),
    ]);
    let mut states = vec![
        state(
            (PAWN, "MoveToGoal", None),
            &[(PAWN, Tick, Tally(2)), (SOLDIER, Bump, Tally(15)), (PAWN, Done, Goto(REST_FORMATION))],
        ),
        state(
            (PAWN, "WithEnemy", Some(MOVE_TO_GOAL)),
            &[
                (PAWN, SeePlayer, Tally(6)),
                (SOLDIER, Damage, TallyThenSuper(12)),
                (SOLDIER, Alert, Goto(FALLBACK)),
                (SOLDIER, Done, Goto(HUNTING)),
            ],
        ),
        state(
            (SOLDIER, "Fallback", Some(WITH_ENEMY)),
            &[(SOLDIER, Tick, TallyThenSuper(3)), (VETERAN, Alert, Goto(RETREATING))],
        ),
        state(
            (VETERAN, "Retreating", Some(FALLBACK)),
            &[(VETERAN, Tick, TallyThenSuper(4)), (VETERAN, Alert, Goto(VEHICLE_CHARGING))],
        ),
        state((PAWN, "Charging", Some(WITH_ENEMY)), &[(VETERAN, Damage, TallyThenSuper(13))]),
        state((VETERAN, "VehicleCharging", Some(WITH_ENEMY)), &[(VETERAN, Bump, Tally(16))]),
        state(
            (SOLDIER, "Hunting", Some(WITH_ENEMY)),
            &[(VETERAN, SeePlayer, TallyThenSuper(7)), (SOLDIER, Done, Goto(ROAMING))],
        ),
        state((PAWN, "NoEnemy", Some(MOVE_TO_GOAL)), &[(SOLDIER, HearNoise, TallyThenSuper(9))]),
        state((PAWN, "Roaming", Some(NO_ENEMY)), &[]),
        state((PAWN, "NoGoal", None), &[(VETERAN, HearNoise, Tally(10))]),
        state((PAWN, "RestFormation", Some(NO_GOAL)), &[]),
    ];
    for family in [MOVE_TO_GOAL, WITH_ENEMY, NO_ENEMY, NO_GOAL] {
        states[family].is_abstract = true;
    }
    Tree { globals, states, initial: ROAMING }
}

fn state((class, name, base): (usize, &str, Option<usize>), own: &[(usize, Function, Body)]) -> State {
    let (name, versions) = (name.into(), versions(own));
    State { name, base, is_abstract: false, class, has_family_hooks: true, has_own_hooks: false, versions }
}

fn versions(rows: &[(usize, Function, Body)]) -> Vec<Version> {
    rows.iter().map(|&(class, function, body)| Version { function, body, class }).collect()
}
