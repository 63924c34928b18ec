//! The stack, history and regions.

use statekit::describe::{Class, Trigger, Way};
use statekit::{State, Stateful};

#[derive(Stateful)]
pub struct Guard<K: guard::GuardKind = ()> {
    #[state]
    state: State<Self>,
    pub kind: K,
}

#[statekit::states(open, stack = 2)]
pub mod guard {
    use super::*;

    impl<K> Guard<K> {
        #[transition(to = Dead)]
        fn is_killed(&self) -> bool {
            false
        }

        #[transition(pop)]
        fn is_recalled(&self) -> bool {
            false
        }

        #[transition(to = Firing)]
        fn sees_foe(&self) -> bool {
            false
        }
    }

    #[state(abstract, default = Patrol, history = deep)]
    impl<K> Alive for Guard<K> {}

    #[state(initial, extends = Alive, after(9.0, Stunned))]
    impl<K> Patrol for Guard<K> {
        #[transition(push = Stunned)]
        fn is_hit(&self) -> bool {
            false
        }

        pub fn trip(&mut self) {
            self.push_state(Stunned);
        }
    }

    #[state(after(2.0, replace = Dizzy))]
    impl<K> Stunned for Guard<K> {
        pub fn shake(&mut self) {
            self.replace_state(Dizzy);
        }
    }

    #[state(after(1.0, pop))]
    impl<K> Dizzy for Guard<K> {
        pub fn shake(&mut self) {
            self.pop_state();
        }
    }

    #[state(uninterruptible)]
    impl<K> Dead for Guard<K> {}

    #[state]
    impl<K> Retired for Guard<K> {}

    #[state(region, within = Alive, default = Holstered)]
    impl<K> Weapon for Guard<K> {}

    #[state(extends = Weapon)]
    impl<K> Holstered for Guard<K> {}

    #[state(extends = Weapon)]
    impl<K> Firing for Guard<K> {}

    #[state(extends = Weapon)]
    impl<K> Jammed for Guard<K> {}
}

pub struct Veteran;

#[statekit::states(extends = guard)]
pub mod veteran {
    use super::*;

    #[state(after(0.5, pop))]
    impl Stunned for Guard<Veteran> {}

    #[state]
    impl Dead for Guard<Veteran> {
        pub fn revive(&mut self, to: statekit::Id<Self>) {
            self.goto(to);
        }
    }
}

const GUARD: Class = Class::of::<Guard>();
const VETERAN: Class = Class::of::<Guard<Veteran>>();

/// The Mermaid arrows that leave a node, with states by name.
fn arrows(class: Class, from: &str) -> Vec<String> {
    let mut diagram = class.mermaid().to_string().replace("#46;", ".");
    for (key, state) in Vec::from_iter(class.states().enumerate()).into_iter().rev() {
        diagram = diagram.replace(&format!(" s{key}"), &format!(" {}", state.name()));
    }
    diagram.lines().filter_map(|line| Some(line.trim().strip_prefix(from)?.strip_prefix(' ')?.to_owned())).collect()
}

fn rows(state: &str) -> Vec<String> {
    let table = GUARD.table().to_string();
    let section = table.split("\n\n").find_map(|section| section.strip_prefix(state)).unwrap();
    section.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[test]
fn each_way_has_an_arrow_of_its_own() {
    assert_eq!(
        arrows(GUARD, "Patrol"),
        [r#"==>|"(push)<br>when is_hit<br>trip()"| Stunned"#, r#"-->|"after 9.0"| Stunned"#]
    );
    assert_eq!(arrows(GUARD, "Stunned"), [r#"==>|"(replace)<br>after 2.0<br>shake()"| Dizzy"#]);
    assert_eq!(arrows(GUARD, "Dizzy"), [r#"==>|"(pop)<br>after 1.0<br>shake()"| paused"#]);
    assert_eq!(arrows(GUARD, "any")[1], r#"==>|"(pop)<br>when is_recalled"| paused"#);

    let dot = GUARD.graphviz().to_string();
    assert!(dot.contains("s1 -> s2 [label=< (push)<br/>when is_hit<br/>trip() >, penwidth=2.5]"), "{dot}");
    assert!(dot.contains("s1 -> s2 [label=< after 9.0 >]") && dot.contains("last paused state"), "{dot}");
}

#[test]
fn a_subclass_can_replace_a_timeout_with_a_pop() {
    assert_eq!(
        arrows(VETERAN, "Stunned"),
        [r#"-.->|"(replace)<br>shake()"| Dizzy"#, r#"==>|"(pop)<br>after 0.5"| paused"#]
    );
}

#[test]
fn a_block_gives_its_ways_and_its_pops() {
    let block = |name| GUARD.state(name).unwrap().lookup_order().next().unwrap();
    assert_eq!(Vec::from_iter(block("Patrol").transitions().map(|it| it.way)), [Way::Push, Way::Goto, Way::Push]);
    assert_eq!(Vec::from_iter(block("Dizzy").pops()), [Trigger::After("1.0"), Trigger::Goto("shake")]);
    assert_eq!(block("Dizzy").transitions().count(), 0);
}

#[test]
fn regions_history_and_skipped_conditions_are_noted() {
    for diagram in [GUARD.mermaid().to_string().replace("#58;#8288;", ":"), GUARD.graphviz().to_string()] {
        for note in ["(region in Alive)", "(deep history)", "(uninterruptible)", "skips: is_killed is_recalled<"] {
            assert!(diagram.contains(note), "no `{note}` in\n{diagram}");
        }
    }
}

#[test]
fn a_global_condition_is_listed_in_the_line_that_it_moves() {
    assert_eq!(rows("Retired"), ["is_killed Guard", "is_recalled Guard"]);
    assert_eq!(rows("Dead"), ["is_killed Guard (skipped here)", "is_recalled Guard (skipped here)"]);
    assert_eq!(rows("Holstered"), ["sees_foe Guard"]);
    assert_eq!(rows("Firing"), ["sees_foe Guard (skipped here)"]);
}

#[test]
fn unreached_states_are_known_unless_a_target_is_computed() {
    assert_eq!(Vec::from_iter(GUARD.unreached_states().unwrap().map(|state| state.name())), ["Retired", "Jammed"]);
    assert!(VETERAN.unreached_states().is_none());
}
