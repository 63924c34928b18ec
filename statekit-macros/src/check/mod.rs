//! Applies the rules of classes. Each mistake is reported once and then mended, so that the rest still compiles.

mod data;
mod functions;
mod header;
mod hooks;
mod limits;
mod options;
mod scope;
mod signatures;
mod states;
mod transitions;

pub use scope::forgotten_parent;

use crate::errors::{Errors, suggest};
use crate::lists::Listed;
use crate::model::{Class, Header, Names, Own};
use crate::resolve::Lookup;
use crate::shape::{BlockId, Shape, StateKey};
use crate::syntax::{ClassOptions, Impl, Item, Tokens, TypeItem};
use crate::tokens::{Name, Token};

struct Checker<'a> {
    shape: Shape,
    names: Names,
    header: Header,
    own: Own,
    errors: &'a mut Errors,
}

/// An `impl` of the class, and the block that it adds to.
struct Written {
    block: BlockId,
    syntax: Impl,
    /// It repeats an earlier block of the same state, and that has been reported.
    repeated: bool,
}

/// `source` is the whole module. Fails with the items if there is no class to be made of them.
pub fn class(
    mut options: ClassOptions,
    runtime: Tokens,
    items: Vec<Item>,
    parent: Option<Shape>,
    (module, source): (&Name, &[Token]),
    errors: &mut Errors,
) -> Result<Class, Vec<Item>> {
    let mut shape = parent.unwrap_or_default();
    if !limits::fits(&shape, &items, module, errors) {
        return Err(items);
    }
    let Some((header, is_block)) = header::find(&items, &options, &mut shape, module, errors) else {
        return Err(items);
    };
    let (mut impls, mut types, mut own) = (Vec::new(), Vec::<TypeItem>::new(), Own::default());
    own.items.extend(scope::missing_import(&header.levels[0], &items, errors));
    for (item, is_block) in items.into_iter().zip(is_block) {
        match item {
            Item::Impl(block) if is_block => impls.push(*block),
            Item::Impl(other) => own.items.push(other.written),
            Item::Type(ty) => types.push(ty),
            Item::Other(tokens) => own.items.push(tokens),
        }
    }

    let mut checker = Checker { shape, names: Names::default(), header, own, errors };
    checker.options(&mut options, &impls);
    let mut blocks = checker.states(impls);
    checker.data(types, &blocks);
    checker.functions(&mut blocks);
    checker.transitions(&blocks);
    checker.misspelt_overrides(source);
    checker.own.remainders = blocks.into_iter().map_list(|written| written.syntax);

    let Checker { shape, names, header, own, .. } = checker;
    let context = options.context.filter(|_| shape.depth() == 0);
    Ok(Class { lookup: Lookup::new(&shape), shape, names, header, runtime, context, parent: options.extends, own })
}

impl Checker<'_> {
    /// The state with this name, or an error.
    fn state(&mut self, name: &Name) -> Option<StateKey> {
        let key = self.names.states.get(&name.text).copied();
        if key.is_some() {
            self.own.mentions.push(name.clone());
        } else {
            self.errors.at(name.span(), unknown_state(&self.shape, &name.text));
        }
        key
    }
}

pub fn unknown_state(shape: &Shape, name: &str) -> String {
    let class = &shape.class().name;
    let declare = format!("declare it with `#[state] impl {name} for …`");
    let advice = suggest(name, &mut shape.states.iter().map(|state| state.name.as_str()), &declare);
    format!("`{class}` has no state `{name}`; {advice}")
}

pub fn unknown_function(shape: &Shape, name: &str) -> String {
    let mut names = shape.functions.iter().map(|function| function.name.as_str());
    let advice = suggest(name, &mut names, "name a function that one of its blocks declares");
    format!("`{}` has no function `{name}`; {advice}", shape.class().name)
}
