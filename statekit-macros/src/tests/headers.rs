//! Which type a module is about, and the bounds that its blocks share.

use quote::ToTokens;

use super::checked;
use crate::tokens::text;

fn texts(all: &[impl ToTokens]) -> Vec<String> {
    all.iter().map(text).collect()
}

fn object(options: &str, body: &str) -> String {
    text(&checked(options, body).header.levels[0])
}

#[test]
fn the_class_is_told_from_other_types_with_impls() {
    assert_eq!(object("", "impl Other {} #[state] impl A for C {}"), "C");
    assert_eq!(object("", "struct Local; impl Local {} impl C {}"), "C");
    assert_eq!(object("", "impl C {} impl<T> Other<T> {}"), "C");
    assert_eq!(object("", "struct C; #[state] impl A for C {} #[state] impl B for Mistaken {}"), "C");
    assert_eq!(object("open", "impl C { fn new() {} } impl<K> C<K> {}"), "C<K>");
    assert_eq!(object("extends = base", "impl Sub {} impl Base<Sub> {}"), "Base<Sub>");

    let class = checked("", "impl Other { fn f(&self) {} } #[state] impl A for C {}");
    assert_eq!(
        Vec::from_iter(class.items.iter().map(|item| text(&item.written))),
        ["use super:: * ;", "impl Other{fn f(&self){}}"]
    );
    assert_eq!(class.handlers.len(), 0);
}

#[test]
fn an_elided_lifetime_takes_its_name_from_another_block() {
    assert_eq!(object("", "#[state] impl A for C<'_> {} #[state] impl<'a> B for C<'a> {}"), "C<'a>");
}

#[test]
fn a_closed_class_stores_under_its_fewest_bounds_and_runs_under_all() {
    let header = checked(
        "",
        "#[state] impl<T: Clone> A for C<T> where T: Display {}
         #[state] impl<U: Clone> B for C<U> {}
         impl<T: Clone + Send> C<T> { fn f(&self) {} }
         impl<T: Clone + Default> C<T> { fn new() {} }",
    )
    .header;
    assert_eq!(texts(&header.predicates), ["T:Clone", "T:Display", "T:Clone + Send"]);
    assert_eq!(texts(&header.storage_predicates), ["T:Clone"]);
}

#[test]
fn a_class_in_a_chain_stores_under_all_its_bounds() {
    let blocks =
        |ty: &str, kind: &str| format!("impl<T, {kind}> {ty} {{}} #[state] impl<T: Clone, {kind}> A for {ty} {{}}");
    for class in [checked("open", &blocks("C<T, K>", "K")), checked("extends = base", &blocks("Base<Sub<T>>", ""))] {
        assert_eq!(texts(&class.header.storage_predicates), ["T:Clone"]);
    }
}

#[test]
fn bounds_on_the_subclass_are_set_apart() {
    let block = "#[state] impl<T: Clone, K: m::CKind + Send + Into<T>> A for C<T, K> where K::Item: Copy, K: Send {}";
    let header = checked("open", block).header;
    assert_eq!(texts(&header.kind_bounds), ["Send", "Into<T>"]);
    assert_eq!(texts(&header.predicates), ["T:Clone", "K::Item:Copy"]);
}

#[test]
fn data_adds_its_bounds() {
    let header = checked("", "struct A<T: Copy>(T); #[state] impl<T> A for C<T> {}").header;
    assert_eq!(
        (texts(&header.predicates), texts(&header.storage_predicates)),
        (vec!["T:Copy".into()], vec!["T:Copy".into()])
    );
}

#[test]
fn only_a_root_class_keeps_a_context_as_written() {
    assert_eq!(checked("context = World", "impl C {}").context.map(|ty| text(&ty)).as_deref(), Some("World"));
    assert!(checked("extends = base, context = World", "impl Base<Sub> {}").context.is_none());
}
