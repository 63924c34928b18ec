use super::Compiler;
use crate::limits;

fn messages(count: usize, head: &str, each: impl Fn(usize) -> String, tail: &str) -> Vec<String> {
    let body: String = (0..count).map(each).collect();
    Compiler::of(&format!("#[statekit::states] mod m {{ use super::*; {head} {body} {tail} }}")).messages()
}

fn assert_refused(messages: &[String], words: &str) {
    assert!(matches!(messages, [only] if only.contains(words)), "{messages:?}");
}

#[test]
fn too_many_states() {
    let messages = messages(limits::STATES + 1, "", |n| format!("#[state] impl S{n} for C {{}}"), "");
    assert_refused(&messages, "4097 states");
}

#[test]
fn too_many_functions() {
    let messages = messages(limits::FUNCTIONS + 1, "impl C {", |n| format!("fn f{n}(&self) {{}}"), "}");
    assert_refused(&messages, "8193 functions");
}

#[test]
fn too_many_waits() {
    let head = "impl C { #[label] async fn begin(&mut self, _: f32) {";
    assert_refused(&messages(limits::POSITIONS, head, |_| "sleep(t).await;".into(), "} }"), "30001 labels and waits");
}

#[test]
fn a_parents_waits_count_too() {
    let label = |waits| format!("#[label] async fn begin(&mut self, _: f32) {{ {} }}", "sleep(t).await;".repeat(waits));
    let (inherited, own) = (label(2), label(limits::POSITIONS - 3));
    let source = format!(
        "#[statekit::states(open)] mod base {{ impl<K> super::C<K> {{ {inherited} }} }}
         #[statekit::states(extends = base)] mod m {{ impl super::C<Sub> {{ {own} }} }}"
    );
    assert_refused(&Compiler::of(&source).messages(), "30001 labels and waits");
}

#[test]
fn states_extend_up_to_the_limit() {
    let chain = |levels| {
        let state = |n| format!("#[state(extends = S{n})] impl S{} for C {{}}", n + 1);
        messages(levels, "#[state] impl S0 for C {}", state, "")
    };
    assert_eq!(chain(limits::STATE_DEPTH), [""; 0]);
    assert_refused(&chain(limits::STATE_DEPTH + 2), "more than 128 levels");
    assert_refused(&chain(limits::STATE_DEPTH + 1), "more than 128 levels");
}

#[test]
fn classes_extend_up_to_the_limit() {
    let class = |n: usize| {
        let parent = n.checked_sub(1).map(|parent| format!("extends = m{parent}")).unwrap_or_default();
        let ty = (0..=n).rfold("K".to_owned(), |inner, level| format!("C{level}<{inner}>"));
        format!("#[statekit::states(open, {parent})] mod m{n} {{ use super::*; impl<K> {ty} {{}} }}")
    };
    let source: String = (0..=limits::CLASSES).map(class).collect();
    assert_refused(&Compiler::of(&source).messages(), "33 levels of classes");
}

#[test]
fn too_many_blocks() {
    let mut parent = Compiler::of("#[statekit::states(open)] mod base { use super::*; impl<K> C<K> {} }").shape("base");
    let blocks = parent.blocks.values().cloned().chain(std::iter::repeat_with(Default::default));
    parent.blocks = blocks.take(limits::NUMBERED).collect();
    let mut compiler = Compiler::default();
    compiler.shapes.insert("base".to_owned(), parent.encode());
    let module = crate::tokens::trees("mod m { use super::*; impl C<Sub> {} }".parse().unwrap());
    compiler.class(quote::quote!(extends = base), &module);
    assert_refused(&compiler.messages(), "65001 blocks");
}

#[test]
fn a_class_far_past_a_limit_gets_one_error() {
    assert_refused(&messages(50_000, "", |n| format!("#[state] impl S{n} for C {{}}"), ""), "50000 states");
}

#[test]
fn locals_last_up_to_the_limit() {
    let keeping = |count| {
        let uses: String = (0..count).map(|n| format!("f(v{n});")).collect();
        let head = "impl C { #[label] async fn begin(&mut self, _: f32) {";
        messages(count, head, |n| format!("let v{n}: u8 = 0;"), &format!("sleep(t).await; {uses} }} }}"))
    };
    assert_eq!(keeping(limits::FRAME), [""; 0]);
    assert_refused(&keeping(limits::FRAME + 1), "more than 64 locals");
}

#[test]
fn the_limit_on_locals_is_for_one_wait() {
    let head = "impl C { #[label] async fn begin(&mut self, _: f32) {";
    let each = |n| format!("let v{n}: u8 = 0; sleep(t).await; f(v{n});");
    assert_eq!(messages(4 * limits::FRAME, head, each, "} }"), [""; 0]);
}

#[test]
fn latent_calls_nest_up_to_the_limit() {
    let chain = |depth: usize| {
        let head = "impl C { #[label] async fn begin(&mut self, dt: f32) { self.f1(dt).await }";
        let each = |n| format!("#[latent] async fn f{}(&mut self, dt: f32) {{ self.f{}(dt).await }}", n + 1, n + 2);
        messages(
            depth - 1,
            head,
            each,
            &format!("#[latent] async fn f{depth}(&mut self, _: f32) {{ sleep(t).await }} }}"),
        )
    };
    assert_eq!(chain(limits::CALL_DEPTH), [""; 0]);
    assert_refused(&chain(limits::CALL_DEPTH + 1), "more than 32 deep");
}
