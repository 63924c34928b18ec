//! The docs that the macro adds to the user's own.

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::{Class, Handler, OwnState};
use crate::shape::{FunctionId, StateKey};
use crate::syntax::Module;
use crate::tokens::{mentions, stream};

/// The docs of the state's block, or else a line that names it.
pub fn of_state(class: &Class, key: StateKey, own: Option<&OwnState>) -> TokenStream {
    let written = own.iter().flat_map(|own| &own.attributes).filter(|attribute| attribute.name == "doc");
    let written: TokenStream = written.map(|attribute| stream(&attribute.written)).collect();
    if !written.is_empty() {
        return written;
    }
    let state = &class.shape.states[key];
    let line = format!("The state `{}` of `{}`.", state.name, class.shape.classes[state.class].name);
    quote!(#[doc = #line])
}

/// Lines of docs that go after a doc comment, whose lines start with a space too.
fn paragraphs(lines: &[String]) -> String {
    lines.iter().flat_map(|line| ["\n ", line]).chain(["\n"]).collect()
}

/// Which of this class's states have their own version of a function, or ignore it.
pub fn overrides(class: &Class, function: FunctionId, first: &Handler) -> Option<TokenStream> {
    let states = |ignored: bool| {
        let blocks = class
            .shape
            .blocks
            .iter()
            .filter(|it| it.version(function).is_some_and(|version| version.ignored == ignored));
        let names: Vec<_> = blocks.filter_map(|block| Some(class.shape.states[block.state?].name.as_str())).collect();
        (!names.is_empty()).then(|| format!("`{}`.", names.join("`, `")))
    };
    let verb = if class.shape.blocks[first.block].state.is_none() { "Overridden" } else { "Defined" };
    let lines = [
        states(false).map(|names| format!("{verb} in {names}")),
        states(true).map(|names| format!("Ignored in {names}")),
    ];
    let lines: Vec<_> = lines.into_iter().flatten().flat_map(|line| [String::new(), line]).collect();
    let text = paragraphs(&lines);
    (!lines.is_empty()).then(|| quote!(#[doc = #text]))
}

/// The tree of states, as outer docs of the module or, if the user's are inner ones, as inner docs.
pub fn state_tree(class: &Class, module: &Module) -> (Option<TokenStream>, Option<TokenStream>) {
    let shape = &class.shape;
    let has_inner_docs = mentions(&module.inner_attributes, "doc");
    let mut lines = Vec::new();
    if !has_inner_docs && !mentions(&module.head, "doc") {
        lines.push(format!("The states of `{}`.", shape.class().name));
    }
    lines.extend(["", "# State tree", ""].map(str::to_owned));

    let mut paths: Vec<Vec<_>> =
        (0..shape.states.len()).map(|state| shape.lineage(state).into_iter().rev().collect()).collect();
    paths.sort();
    for path in paths {
        let Some(&key) = path.last() else { continue };
        let state = &shape.states[key];
        let notes = [
            (key == shape.initial).then(|| "initial".to_owned()),
            state.is_abstract.then(|| "abstract".to_owned()),
            state.default.map(|child| format!("enters `{}`", shape.states[child].name)),
            (state.class < shape.depth()).then(|| format!("from `{}`", shape.classes[state.class].name)),
        ];
        let notes: Vec<_> = notes.into_iter().flatten().collect();
        let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
        lines.push(format!("{}- `{}`{notes}", "  ".repeat(path.len() - 1), state.name));
    }
    let text = paragraphs(&lines);
    if has_inner_docs { (None, Some(quote!(#![doc = #text]))) } else { (Some(quote!(#[doc = #text])), None) }
}
