//! What the checks make of valid classes.

use super::Compiler;
use crate::shape::{FunctionId, Hook, Promise, Shape, StateKey};

fn sample() -> Compiler {
    Compiler::of(include_str!("sample.txt"))
}

fn states(shape: &Shape) -> Vec<String> {
    let name = |state: Option<StateKey>| state.map_or("-", |state| &shape.states[state].name);
    let line = |state: &crate::shape::State| {
        let data = state.data.as_ref().map(|data| (&data.params, data.has_default));
        let kind = if state.is_abstract { "abstract" } else { "concrete" };
        format!(
            "{} {} {kind} base {} default {} {:?} {data:?}",
            state.class.0,
            state.name,
            name(state.base),
            name(state.default),
            state.aliases
        )
    };
    shape.states.values().map(line).collect()
}

#[test]
fn states_keep_their_numbers_in_a_subclass() {
    let (monster, bug) = (sample().shape("monster"), sample().shape("bug"));
    assert_eq!(
        states(&bug),
        [
            r#"0 Attacking concrete base Combat default - [] None"#,
            r#"0 Idle concrete base - default - ["Resting"] None"#,
            r#"0 Combat abstract base - default Biting ["Fighting"] Some(([1], true))"#,
            r#"0 Fleeing concrete base - default - [] Some(([], false))"#,
            r#"1 Scratching concrete base Idle default - [] None"#,
            r#"1 Biting concrete base Combat default - [] None"#,
        ]
    );
    assert_eq!(
        (monster.initial, monster.entered(StateKey(2)), bug.initial, bug.has_null),
        (StateKey(1), Some(StateKey(0)), StateKey(4), false)
    );
    assert_eq!(bug.states[StateKey(1)].summary, "Stands about. Does little.");
}

#[test]
fn classes_record_their_generics_and_options() {
    let bug = sample().shape("bug");
    let classes: Vec<_> = bug
        .classes
        .values()
        .map(|it| (it.name.as_str(), it.params, it.kind_argument, it.trait_params.clone()))
        .collect();
    assert_eq!(classes, [("Monster", 3, Some(3), vec![1]), ("Bug", 4, Some(1), vec![1, 3])]);
    let context = bug.context.unwrap();
    assert_eq!(
        (context.lifetimes, context.params, bug.promises),
        (1, vec![1], vec![Promise::Clone, Promise::Serialize])
    );
    assert!(
        Compiler::of("#[statekit::states(open, lookup = unrealscript)] mod m { use super::*; impl<K> C<K> {} }")
            .shape("m")
            .unrealscript
    );
}

#[test]
fn a_function_takes_its_first_declaration() {
    let bug = sample().shape("bug");
    let line = |(id, it): (FunctionId, &crate::shape::Function)| {
        format!(
            "{} {} open {} {:?} {:?} {}",
            it.class.0,
            it.name,
            it.openness as u8,
            bug.label_number(id),
            it.fixed,
            [&it.signature.params[..], &[it.signature.result.clone().unwrap_or("()".into())]].concat().join(" > ")
        )
    };
    let functions: Vec<_> = bug.functions.iter().skip(Hook::ALL.len()).map(line).collect();
    assert_eq!(
        functions,
        [
            "0 hurt open 1 None None u32 > bool",
            "0 taunt open 2 None None &T > ()",
            "0 rest open 0 Some(1) None f32 > &mut World<U> > ()",
            "0 roar open 2 None None &str",
            "0 parts open 2 None Some(\"returns `impl Trait`\") impl Iterator<Item=u8>",
            "0 is_weak open 0 None None &World<T> > bool",
            "0 sees open 0 None None &World<T> > Option<(Combat<T>, Attacking)>",
            "0 poke open 2 None None (A, u8) > &mut World<T> > ()",
            "0 begin open 0 Some(0) None f32 > &mut World<T> > ()",
            "1 scratch open 2 None None V > ()",
            "1 itch open 0 Some(2) None f32 > &mut World<T> > ()",
        ]
    );
}

#[test]
fn blocks_hold_their_versions_transitions_and_scripts() {
    let bug = sample().shape("bug");
    let line = |block: &crate::shape::Block| {
        let versions = block
            .versions
            .iter()
            .map(|it| format!(" {}{}", if it.ignored { "!" } else { "" }, bug.functions[it.function].name));
        let conditions = block
            .conditions
            .iter()
            .map(|it| format!(" if {}{}", it.target.unwrap().0, if it.supplies { "+data" } else { "" }));
        let after = block.after.iter().map(|it| format!(" after {} {}", it.seconds, it.target.unwrap().0));
        let parts: String = versions.chain(conditions).chain(after).collect();
        format!(
            "{} {:?}{}{parts}",
            block.class.0,
            block.state.map(|state| state.0),
            if block.names_base { "^" } else { "" }
        )
    };
    assert_eq!(
        bug.blocks.values().map(line).collect::<Vec<_>>(),
        [
            "0 None changed hurt roar parts is_weak if 3",
            "0 Some(0)^ hurt taunt rest !roar",
            "0 Some(1) enter sees poke if 0+data after 2.0 * self.patience 2",
            "0 Some(2) exit_family taunt begin",
            "0 Some(3)",
            "1 None",
            "1 Some(4)^ !enter scratch itch",
            "1 Some(5)^",
            "1 Some(2) exit_family",
        ]
    );
    let scripts: Vec<_> = bug.scripts.iter().map(|it| (it.start, it.outline.as_str())).collect();
    assert_eq!(scripts, [(2, "u"), (4, "su"), (7, "s")]);
}
