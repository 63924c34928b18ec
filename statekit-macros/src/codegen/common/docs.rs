//! The docs that the macro adds to the user's own.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use crate::analyze::Handler;
use crate::lower::Ir;
use crate::shape::{FunctionId, Shape, StateKey};
use crate::syntax::{Attributes, is_named};

/// The docs of the state's block, or else a line that names it.
pub fn of_state(ir: &Ir, key: StateKey) -> TokenStream {
    let written = ir.states.get(&key).into_iter().flat_map(|own| &own.attributes).filter(|it| is_named(it, "doc"));
    let written = quote!(#(#written)*);
    if !written.is_empty() {
        return written;
    }
    let state = &ir.shape.states[key];
    let line = format!("The state `{}` of `{}`.", state.name, ir.shape.classes[state.class].name);
    quote!(#[doc = #line])
}

/// Lines of docs that go after a doc comment, whose lines start with a space too.
fn paragraphs(lines: &[String]) -> String {
    format!("\n {}\n", lines.join("\n "))
}

/// Which of this class's states have their own version of a function, or ignore it.
pub fn overrides(ir: &Ir, function: FunctionId, first: &Handler) -> Option<TokenStream> {
    let verb = if ir.home(first).is_none() { "Overridden" } else { "Defined" };
    let mut lines = Vec::new();
    for (verb, ignored) in [(verb, false), ("Ignored", true)] {
        let blocks = ir
            .shape
            .blocks
            .values()
            .filter(|it| it.version(function).is_some_and(|version| version.ignored == ignored));
        let states: BTreeSet<_> = blocks.filter_map(|block| block.state).collect();
        let names: Vec<_> = states.into_iter().map(|state| ir.shape.states[state].name.as_str()).collect();
        if !names.is_empty() {
            lines.extend([String::new(), format!("{verb} in `{}`.", names.join("`, `"))]);
        }
    }
    let text = paragraphs(&lines);
    (!lines.is_empty()).then(|| quote!(#[doc = #text]))
}

/// The tree of states, as outer docs of the module or, if the user's are inner ones, as inner docs.
pub fn state_tree(ir: &Ir) -> (Option<TokenStream>, Option<TokenStream>) {
    let shape = &ir.shape;
    let has_inner_docs = ir.head.inner_attributes.named("doc").is_some();
    let mut lines = Vec::new();
    if !has_inner_docs && ir.head.attributes.named("doc").is_none() {
        lines.push(format!("The states of `{}`.", shape.class().name));
    }
    lines.extend(["", "# State tree", ""].map(str::to_owned));

    let mut children = shape.states.map(|_, _| Vec::new());
    let mut pending = Vec::new();
    for (key, state) in shape.states.iter().rev() {
        state.base.map_or(&mut pending, |base| &mut children[base]).push(key);
    }
    while let Some(key) = pending.pop() {
        pending.append(&mut children[key]);
        lines.push(tree_line(shape, key));
    }
    let text = paragraphs(&lines);
    if has_inner_docs { (None, Some(quote!(#![doc = #text]))) } else { (Some(quote!(#[doc = #text])), None) }
}

fn tree_line(shape: &Shape, key: StateKey) -> String {
    let state = &shape.states[key];
    let mut notes = Vec::new();
    notes.extend((key == shape.initial).then(|| "initial".to_owned()));
    notes.extend(state.is_abstract.then(|| "abstract".to_owned()));
    notes.extend(state.default.map(|child| format!("enters `{}`", shape.states[child].name)));
    notes.extend((state.class < shape.level()).then(|| format!("from `{}`", shape.classes[state.class].name)));
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
    format!("{}- `{}`{notes}", "  ".repeat(shape.lineage(key).count() - 1), state.name)
}
