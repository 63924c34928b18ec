//! Mistakes that the macro has to infer. What might be valid Rust must be left alone.

use super::Compiler;

/// The start of each message for a module.
fn messages(options: &str, body: &str) -> Vec<String> {
    let messages = Compiler::of(&format!("#[statekit::states({options})] mod m {{ {body} }}")).messages();
    messages.iter().map(|message| message.split(';').next().unwrap().to_owned()).collect()
}

fn in_class(body: &str) -> Vec<String> {
    messages("", &format!("use super::*; impl C {{}} {body}"))
}

#[test]
fn the_struct_may_come_from_any_import_or_macro() {
    for item in ["use a::*;", "use a::{b, C};", "type C = a::D;", "struct C;", "import!();", "use a::{b::*};"] {
        assert_eq!(messages("", &format!("{item} impl C {{}}")), [""; 0], "{item}");
    }
    for path in ["super::C", "crate::a::C", "a::C", "::a::C"] {
        assert_eq!(messages("", &format!("impl {path} {{}}")), [""; 0], "{path}");
    }
    assert_eq!(messages("", "use a::B; struct D; impl C {}"), ["`C` is not in scope in this module"]);
}

#[test]
fn a_class_for_one_instance_of_a_struct_is_no_subclass() {
    let block = |options: &str, ty: &str, body: &str| {
        messages("", &format!("use super::*; #[state({options})] impl<T> A for {ty} {{ {body} }}"))
    };
    let (stray, own_error) = ("fn f(&self) {}", ["`f` overrides nothing, and nothing calls it"]);
    assert_eq!(block("", "C<T, Bug>", stray), ["these blocks make `Bug` a subclass of `C`"]);
    assert_eq!(block("", "C<T, Bug>", "pub fn f(&self) { global.g() }"), ["these blocks make `Bug` a subclass of `C`"]);
    assert_eq!(block("", "C<T, Bug>", "#[label] async fn begin(&mut self, _: f32) {}"), [""; 0]);
    assert_eq!(block("initial", "C<T, Bug>", stray), own_error);
    assert_eq!(block("", "C<T, u8>", stray), own_error);
    assert_eq!(block("", "C<Bug, T>", stray), own_error);
    assert_eq!(messages("open", &format!("use super::*; #[state] impl<K> A for C<K, Bug> {{ {stray} }}")), own_error);
}

#[test]
fn a_trait_is_not_taken_for_a_state() {
    let uses = |code: &str| format!("#[state] impl A for C {{ pub fn f(&mut self) {{ {code} }} }}");
    for body in [
        "impl T for C { fn update(&mut self) {} async fn wait(&self) { sleep(1).await } }".to_owned(),
        "#[stats] impl T for C {} #[stats(all)] impl U for C {} #[a::state_machine(initial)] impl V for C {}"
            .to_owned(),
        "impl T for C { #[label] fn f() {} #[a::transition] fn g() {} }".to_owned(),
        "impl T for C { #[label] async fn f() {} } impl U<u8> for C { pub fn f() {} }".to_owned(),
        "impl T for Other { pub fn f() {} }".to_owned(),
        "#[cfg(any())] trait T { pub fn f() {} }".to_owned(),
        "impl T for C {}".to_owned() + &uses("self.goto(T::pick()); let to = T::pick(); let from = T; g(T); after(T)"),
        "impl T for C {}".to_owned() + &uses("self.goto(A); after(1, A); after(&T); for to in T {}"),
    ] {
        assert_eq!(in_class(&body), [""; 0], "{body}");
    }
}

#[test]
fn a_state_is_known_by_its_members_or_its_uses() {
    for body in [
        "impl T for C {} #[state(extends = T)] impl A for C {}",
        "impl T for C { #[transition(to = A)] fn f(&self) -> bool { true } } #[state] impl A for C {}",
        "impl T for C {} impl C { #[transition(to = T)] fn f(&self) -> bool { true } }",
        "impl T for C { #[label] async fn begin(&mut self, _: f32) { loop { until(a).await } } }",
    ] {
        assert_eq!(in_class(body), ["`T` is a state"], "{body}");
    }
    assert_eq!(
        in_class("#[stat(initial, nope)] impl T for C {}"),
        ["unknown attribute `stat`", "unknown option `nope`"]
    );
}

#[test]
fn other_crates_attributes_and_real_futures_are_left_alone() {
    for body in [
        "impl C { #[table] pub async fn load(&self) { sleep(1).await } }",
        "impl C { #[transitions] pub fn f(&self) -> Option<u8> { None } }",
        "#[state] impl A for C { #[transitions] pub fn f(&self) -> u8 { 0 } }",
        "#[state] impl A for C { #[transitions(from = A)] pub fn f(&self) {} }",
        "#[state] impl A for C { #[transitions(to, A)] pub fn f(&self) {} }",
        "#[state] impl A for C { #[transitions(all)] pub fn f(&self) -> Option<u8> { None } }",
        "#[state] impl A for C { #[transitions(to = A)] pub fn f(&mut self) {} #[labels] pub fn g(&self) {} }",
        "#[state] impl A for C { pub async fn f(&self) { sleep(1).await } }",
        "impl C { pub(crate) async fn f(&self) {} } #[state] impl A for C { async fn f(&self) { sleep(1).await } }",
        "#[state] impl A for C { pub async fn f(&self, t: f32) { time::sleep(t).await; t.until(1).await } }",
        "use time::sleep; #[state] impl A for C { pub async fn f(&self, t: f32) { sleep(t).await } }",
        "#[state] impl A for C { async fn helper() { sleep(1).await } }",
        "#[state] impl A for C { #[labels] #[label] async fn begin(&mut self, _: f32) {} }",
    ] {
        assert_eq!(in_class(body), [""; 0], "{body}");
    }
    let plain = "#[state] impl A for C { async fn f(&self) { sleep(1).x; jump(); g!() } }";
    assert_eq!(in_class(plain), ["`f` overrides nothing, and nothing calls it"]);
}

#[test]
fn a_context_may_be_a_reference_if_the_hooks_agree() {
    let class = |context: &str, function: &str| {
        messages(&format!("context = {context}"), &format!("use super::*; impl C {{ {function} }}"))
    };
    assert_eq!(class("&mut W", "fn enter(&mut self, _: &mut &mut W) {} pub fn f(&self, _: &mut W) {}"), [""; 0]);
    assert_eq!(class("&W", "fn enter(&mut self, _: &mut &W) {}"), [""; 0]);
    let label = "#[label] async fn begin(&mut self, _: f32, _: &mut W) {}";
    assert_eq!(class("&mut W", label), ["hooks take `&mut` the context"]);
}

#[test]
fn an_open_class_may_have_its_id_enum_in_its_context() {
    let body = "use super::*; impl<K> C<K> { fn enter(&mut self, _: &mut Vec<CState>) {} }";
    assert_eq!(messages("open, context = Vec<CState>", body), [""; 0]);
}
