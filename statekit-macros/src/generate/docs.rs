//! The docs that the macro adds to the user's own.

use proc_macro2::TokenStream;

use crate::lists::Listed;
use crate::model::{Class, Handler, OwnState};
use crate::shape::{FunctionId, Shape, StateKey};
use crate::syntax::Module;
use crate::tokens::{mentions, stream};

/// The docs of the state's block, or else a line that names it.
pub fn of_state(class: &Class, key: StateKey, own: Option<&OwnState>) -> TokenStream {
    let written = own.map_or(&[][..], |own| &own.attributes).iter().filter(|attribute| attribute.name == "doc");
    let written = written.map(|attribute| stream(&attribute.written)).joined();
    if !written.is_empty() {
        return written;
    }
    let state = &class.shape.states[key];
    let line = format!("The state `{}` of `{}`.", state.name, class.shape.classes[state.class].name);
    code!(#[doc = #line])
}

/// Lines of docs that go after a doc comment, whose lines start with a space too.
fn paragraphs(lines: &[String]) -> String {
    format!("\n {}\n", lines.join("\n "))
}

/// Which of this class's states have their own version of a function, or ignore it.
pub fn overrides(class: &Class, function: FunctionId, first: &Handler) -> Option<TokenStream> {
    let states = |ignored: bool| {
        let blocks = class
            .shape
            .blocks
            .iter()
            .filter(|it| it.version(function).is_some_and(|version| version.ignored == ignored));
        let names = blocks.filter_map(|block| Some(class.shape.states[block.state?].name.as_str())).list();
        (!names.is_empty()).then(|| format!("`{}`.", names.join("`, `")))
    };
    let verb = if class.shape.blocks[first.block].state.is_none() { "Overridden" } else { "Defined" };
    let mut lines = Vec::new();
    for (verb, ignored) in [(verb, false), ("Ignored", true)] {
        if let Some(names) = states(ignored) {
            lines.extend_from_slice(&[String::new(), format!("{verb} in {names}")]);
        }
    }
    let text = paragraphs(&lines);
    (!lines.is_empty()).then(|| code!(#[doc = #text]))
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

    let (mut children, mut pending) = (vec![Vec::new(); shape.states.len()], Vec::new());
    for (key, state) in shape.states.iter().enumerate().rev() {
        state.base.map_or(&mut pending, |base| &mut children[base]).push(key);
    }
    while let Some(key) = pending.pop() {
        pending.append(&mut children[key]);
        lines.push(tree_line(shape, key));
    }
    let text = paragraphs(&lines);
    if has_inner_docs { (None, Some(code!(#![doc = #text]))) } else { (Some(code!(#[doc = #text])), None) }
}

fn tree_line(shape: &Shape, key: StateKey) -> String {
    let (state, mut notes) = (&shape.states[key], Vec::new());
    notes.extend((key == shape.initial).then(|| "initial".to_owned()));
    notes.extend(state.is_abstract.then(|| "abstract".to_owned()));
    notes.extend(state.default.map(|child| format!("enters `{}`", shape.states[child].name)));
    notes.extend((state.class < shape.depth()).then(|| format!("from `{}`", shape.classes[state.class].name)));
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(", ")) };
    format!("{}- `{}`{notes}", "  ".repeat(shape.lineage(key).len() - 1), state.name)
}
