//! Which versions become arms. `tests/tests/behaviour/many_versions.rs` has what they do.

use super::Compiler;
use crate::tokens::{contains, text};

/// The states whose version of `function` has a method, in a class where `others` more states have a plain one.
fn with_methods(function: &str, blocks: &[(&str, &str)], others: usize) -> Vec<String> {
    let block = |(state, version): &(&str, &str)| format!("#[state] impl {state} for C {{ {version} }}");
    let plain = format!("pub fn {function}(&mut self{}) {{}}", if function == "f" { ", n: u8" } else { "" });
    let others = (0..others).map(|other| block(&(&format!("Other{other}"), &plain)));
    let body: String = others.chain(blocks.iter().map(block)).collect();
    let compiler = Compiler::of(&format!("#[statekit::states] mod m {{ use super::*; {body} }}"));
    assert_eq!(compiler.messages(), [""; 0], "{}", text(&compiler.output));
    let has_method = |state: &&str| {
        let prefix = format!("__{state}_{function}_");
        contains(&compiler.output, &|token| token.word().is_some_and(|word| word.starts_with(&prefix)))
    };
    ["Other0"].into_iter().chain(blocks.iter().map(|block| block.0)).filter(has_method).map(str::to_owned).collect()
}

#[test]
fn it_takes_eight_versions() {
    assert_eq!(with_methods("f", &[], 7), ["Other0"]);
    assert_eq!(with_methods("f", &[], 8), [""; 0]);
}

#[test]
fn only_a_short_plain_version_is_an_arm() {
    let body = |tokens: usize| format!("fn f(&mut self, _: u8) {{ ({}) }}", "x ".repeat(tokens - 1));
    let blocks = [
        ("Short", &*body(64)),
        ("Linted", "#[allow(unused)] fn f(&mut self, mut other: u8) {}"),
        ("Long", &body(65)),
        ("Cold", "#[cold] fn f(&mut self, n: u8) {}"),
        ("Alias", "fn f(&mut self, n: Byte) {}"),
        ("Pattern", "fn f(&mut self, ref n: u8) {}"),
        ("Asks", "fn f(&mut self, n: u8) { g()?; }"),
        ("Returns", "fn f(&mut self, n: u8) { return; }"),
        ("Named", "fn f<'a>(&'a mut self, n: u8) {}"),
    ];
    assert_eq!(with_methods("f", &blocks, 8), ["Long", "Cold", "Alias", "Pattern", "Asks", "Returns", "Named"]);
}

#[test]
fn one_version_that_tracks_its_caller_keeps_all_as_methods() {
    assert_eq!(with_methods("f", &[("A", "#[track_caller] fn f(&mut self, n: u8) {}")], 8), ["Other0", "A"]);
}

#[test]
fn a_function_that_can_call_itself_keeps_its_methods() {
    let with = |function, others, blocks| with_methods(function, &[("A", blocks)], others).contains(&"A".to_owned());
    assert!(with("f", 8, "fn f(&mut self, n: u8) { self.g() } fn g(&mut self) { self.f(1) }"));
    assert!(with("f", 8, "fn f(&mut self, n: u8) { self.goto(A) } fn exit(&mut self) { self.f(1) }"));
    assert!(!with("f", 8, "fn f(&mut self, n: u8) { self.goto(A) } fn update(&mut self, _: f32) { self.f(1) }"));
    assert!(with("f", 8, "fn f(&mut self, n: u8) { if n > 0 { self.f(n - 1) } }"));
    let inherits =
        "fn f(&mut self, n: u8) {} } #[state(extends = A)] impl B for C { fn f(&mut self, n: u8) { super.f(n) }";
    assert_eq!(with_methods("f", &[("A", inherits)], 8), ["A"], "only the version that `super` reaches");
    assert!(with("enter", 50, "fn enter(&mut self) { self.goto(A) }"));
}

#[test]
fn entry_hooks_are_arms_only_where_transitions_are_shared() {
    assert_eq!(with_methods("enter", &[], 44), ["Other0"]);
    assert_eq!(with_methods("enter", &[], 45), [""; 0]);
}
