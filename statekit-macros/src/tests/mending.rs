//! What is left of a class after a mistake, which decides whether the rest of the crate still compiles.

use super::{Compiler, checked};
use crate::analyze::HandlerId;
use crate::shape::{BlockId, StateKey};

/// Each handler's name, and whether it is a version.
fn handlers(body: &str) -> Vec<(String, bool)> {
    let handlers = checked("", body).handlers;
    handlers.values().map(|handler| (handler.syntax.name(), handler.function.is_some())).collect()
}

fn messages(body: &str) -> Vec<String> {
    Compiler::of(&format!("#[statekit::states] mod m {{ use super::*; {body} }}")).messages()
}

#[test]
fn a_refused_function_keeps_its_body_but_is_no_version() {
    assert_eq!(handlers("impl C { fn goto(&self) {} }"), [("goto".into(), false)]);
    assert_eq!(handlers("#[state] impl CState for C { fn f(&self) {} }"), [("f".into(), false)]);
    assert_eq!(handlers("impl C { #[label] async fn begin(&self) {} }"), [("begin".into(), false)]);
    let differing = "impl C { fn f(&self) {} } #[state] impl A for C { fn f(&self, _: u8) {} }";
    assert_eq!(handlers(differing), [("f".into(), true), ("f".into(), false)]);
}

#[test]
fn a_first_declaration_still_makes_its_method() {
    assert_eq!(handlers("#[state] impl A for C { pub async fn f(&self) {} }"), [("f".into(), true)]);
}

#[test]
fn a_refused_hook_stands_as_one_that_does_nothing() {
    let class = checked("", "#[state(initial)] impl A for C { fn enter(&self) {} }");
    assert!(matches!(class.shape.blocks[BlockId(1)].versions.as_slice(), [only] if only.ignored));
}

#[test]
fn a_block_for_another_struct_loses_its_bodies() {
    assert_eq!(handlers("#[state] impl A for C {} #[state] impl B for Other { pub fn f(&self) {} }"), []);
}

#[test]
fn functions_that_are_not_versions_pass_through() {
    assert_eq!(messages("impl C { fn into_parts(self) {} } #[state] impl A for C { fn new(size: u8) {} }"), [""; 0]);
}

#[test]
fn only_a_lint_about_dead_code_excuses_an_unused_override() {
    assert_eq!(messages("#[state] impl A for C { #[allow(unused)] fn f(&self) {} }"), [""; 0]);
    assert_eq!(messages("#[state] impl A for C { #[allow(deprecated)] fn f(&self) {} }").len(), 1);
}

#[test]
fn a_repeated_block_adds_to_the_first() {
    let class =
        checked("", "#[state] impl A for C {} #[state] impl B for C {} #[state] impl B for C { pub fn f(&self) {} }");
    assert_eq!(class.shape.blocks[class.handlers[HandlerId(0)].block].state, Some(class.state_keys["B"]));
}

#[test]
fn a_state_with_a_wrong_default_can_still_be_entered() {
    let class = checked("", "#[state(initial)] impl A for C {} #[state(abstract, default = A)] impl B for C {}");
    assert_eq!(class.shape.entered(StateKey(1)), Some(StateKey(1)));
}

#[test]
fn an_alias_that_a_later_state_has_as_its_name_is_one_mistake() {
    assert_eq!(messages(r#"#[state(alias = "B")] impl A for C {} #[state] impl B for C {}"#).len(), 1);
}

#[test]
fn only_a_root_class_gets_a_null_state() {
    assert!(checked("", "impl C {}").shape.has_null);
    assert_eq!(checked("extends = base", "impl Base<Sub> {}").shape.states.len(), 1);
}
