use std::collections::BTreeSet;

use statekit::describe::{Block, Class, StateInfo, Trigger};

use crate::army::{Officer, Soldier};

const OFFICER: Class = Class::of::<Soldier<Officer>>();

fn state(name: &str) -> StateInfo {
    OFFICER.state(name).unwrap()
}

fn names(states: impl IntoIterator<Item = StateInfo>) -> Vec<&'static str> {
    states.into_iter().map(StateInfo::name).collect()
}

fn shown(blocks: impl Iterator<Item = Block>) -> Vec<String> {
    blocks.map(|block| block.to_string()).collect()
}

fn block(name: &str) -> Block {
    OFFICER.blocks().find(|block| block.to_string() == name).unwrap()
}

#[test]
fn a_class_knows_its_parents_and_states() {
    assert_eq!((OFFICER.name(), OFFICER.parents().collect()), ("Officer", vec!["Soldier"]));
    assert_eq!((OFFICER.states().count(), OFFICER.initial().name()), (25, "Standing"));
    assert_eq!(
        names(OFFICER.roots()),
        ["Calm", "Suspicious", "Combat", "Flinching", "Fleeing", "Dying", "Surrendering"]
    );
    assert_eq!(names(OFFICER.state("Walking")), ["Patrolling"]);
    assert!(OFFICER.state("Flying").is_none());

    let soldier = Class::of::<Soldier>();
    assert_eq!((soldier.name(), soldier.parents().count(), soldier.states().count()), ("Soldier", 0, 18));
    assert!(!soldier.states().any(StateInfo::is_inherited));
}

#[test]
fn a_state_knows_its_place() {
    let combat = state("Combat");
    assert!(combat.is_abstract() && combat.is_inherited() && combat.has_data());
    assert_eq!(names(combat.children()), ["Ranged", "Reloading", "Ducking", "Rallying", "Melee"]);
    assert_eq!(names(combat.default_child()), ["Aiming"]);
    assert!(state("Ranged").is_abstract() && state("Ranged").default_child().is_none());

    let charging = state("Charging");
    assert!(!charging.is_abstract() && !charging.is_inherited() && !charging.has_data());
    assert!(charging.default_child().is_none());
    assert_eq!((names(charging.base()), charging.declared_in()), (vec!["Melee"], "Officer"));
    assert_eq!((state("Calm").summary(), charging.summary()), ("Knows of no danger.", ""));
}

#[test]
fn versions_follow_the_lookup_order() {
    let order = shown(state("Slashing").lookup_order());
    assert_eq!(order[..4], ["Officer.Slashing", "Officer.Melee", "Officer.Combat", "Soldier.Combat"]);
    assert_eq!(order.last().unwrap(), "Soldier");

    let versions = |name, function| shown(state(name).versions(function));
    assert_eq!(versions("Slashing", "hit"), ["Officer.Slashing", "Officer.Combat", "Soldier.Combat", "Soldier"]);
    assert_eq!(versions("Standing", "hit"), ["Soldier"]);
    assert_eq!(versions("Sleeping", "hear"), ["Soldier.Sleeping", "Soldier.Calm"]);
    assert_eq!(versions("Patrolling", "begin"), ["Soldier.Patrolling"]);
    assert_eq!(versions("Patrolling", "rest")[0], "Officer.Patrolling");
    assert!(versions("Dead", "hear").is_empty());
}

#[test]
fn family_hooks_are_not_inherited() {
    assert_eq!(shown(state("Calm").versions("enter_family")), ["Soldier.Calm"]);
    assert_eq!(state("Standing").versions("enter_family").count(), 0);
}

#[test]
fn a_block_lists_what_is_written_in_it() {
    let transitions = |name| Vec::from_iter(block(name).transitions().map(|found| (found.trigger, found.to.name())));
    assert_eq!(
        transitions("Soldier"),
        [(Trigger::Condition("is_killed"), "Dying"), (Trigger::Goto("hit"), "Flinching")]
    );
    assert_eq!(
        transitions("Officer.Slashing"),
        [(Trigger::After("0.4"), "Parrying"), (Trigger::Goto("hit"), "Parrying")]
    );
    assert_eq!(BTreeSet::from_iter(block("Soldier.Combat").functions()), ["hit", "is_hurt"].into());
    assert_eq!(Vec::from_iter(block("Soldier.Patrolling").labels()), ["begin", "rest"]);
    assert_eq!(Vec::from_iter(block("Soldier.Dying").ignores()), ["hit"]);
    assert!(block("Soldier").state().is_none() && block("Soldier").is_inherited());
    assert!(!block("Officer.Combat").is_inherited());
}

/// The two orders differ here, and the description must agree with what really runs in each.
macro_rules! catch {
    ($test:ident, $expected:literal $(, $($option:tt)+)?) => {
        mod $test {
            use statekit::describe::Class;
            use statekit::{State, Stateful};

            #[derive(Stateful, Default)]
            pub struct Old<K: old::OldKind = ()> {
                #[state]
                pub state: State<Self>,
                _kind: K,
            }

            #[statekit::states(open $(, $($option)+)?)]
            pub mod old {
                use super::*;

                impl<K> Old<K> {
                    pub fn who(&self) -> &'static str { "Old" }
                }
                #[state]
                impl<K> Base for Old<K> {
                    fn who(&self) -> &'static str { "Old.Base" }
                }
                #[state(initial, extends = Base)]
                impl<K> Extended for Old<K> {}
            }

            #[derive(Default)]
            pub struct New;

            #[statekit::states(extends = old)]
            pub mod new {
                use super::*;

                #[state]
                impl Base for Old<New> {
                    fn who(&self) -> &'static str { "New.Base" }
                }
            }

            #[test]
            fn names_the_version_that_runs() {
                let described = Class::of::<Old<New>>().initial().versions("who").next().unwrap();
                assert_eq!((Old::<New>::default().who(), described.to_string().as_str()), ($expected, $expected));
            }
        }
    };
}

catch!(default_order, "New.Base");
catch!(unrealscript_order, "Old.Base", lookup = unrealscript);
