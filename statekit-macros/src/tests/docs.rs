//! What the macro adds to a class's rustdoc.

use super::{Compiler, string};
use crate::tokens::find;

fn has_docs(part: &str) -> bool {
    let output = Compiler::of(include_str!("sample.txt")).output;
    find(output, &mut |tokens, at| string(&tokens[at]).is_some_and(|text| text.contains(part))).is_some()
}

#[test]
fn a_modules_docs_show_its_state_tree() {
    let tree = [
        "- `Idle` (from `Monster`)",
        "  - `Scratching` (initial)",
        "- `Combat` (abstract, enters `Biting`, from `Monster`)",
        "  - `Attacking` (from `Monster`)",
        "  - `Biting`",
    ];
    assert!(has_docs(&tree.join("\n ")));
}

#[test]
fn a_functions_docs_list_the_states_that_change_it() {
    assert!(has_docs("Overridden in `Attacking`."));
    assert!(has_docs("Ignored in `Attacking`."));
    assert!(has_docs("Defined in `Attacking`, `Combat`."));
}
