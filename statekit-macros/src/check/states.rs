//! Declares the states, and checks the tree that they form.

use proc_macro2::Span;

use super::{Checker, Written};
use crate::limits;
use crate::lists::Listed;
use crate::model::{OwnState, numbered};
use crate::shape::{Block, State, StateKey};
use crate::syntax::{Attribute, Impl, StateOptions};
use crate::tokens::{Name, Token, ident};

const NULL: &str = "Null";

impl Written {
    /// The options of a state's block. Those of a repeated block count for nothing.
    pub(super) fn options(&self) -> Option<&(Name, StateOptions)> {
        self.syntax.state.as_ref().filter(|_| !self.repeated)
    }
}

impl Checker<'_> {
    pub(super) fn states(&mut self, impls: Vec<Impl>) -> Vec<Written> {
        self.names.states = numbered(&mut self.shape.states.iter().map(|state| &state.name));
        self.add_null(&impls);
        let global = self.shape.blocks.len();
        self.shape.blocks.push(Block { class: self.shape.depth(), ..Block::default() });
        let blocks = impls.into_iter().map_list(|syntax| self.declare(syntax, global));

        let rules: [fn(&mut Self, StateKey, &Written, &StateOptions); 5] =
            [Self::base, Self::abstractness, Self::default_child, Self::enterable_default, Self::aliases];
        for rule in rules {
            for written in &blocks {
                if let (Some(key), Some((_, options))) = (self.shape.blocks[written.block].state, written.options()) {
                    rule(self, key, written, options);
                }
            }
        }
        self.depth_of_states();
        let has_lost_base = |it: &&Written| {
            it.options().is_some_and(|(_, options)| options.extends.is_some())
                && !self.shape.blocks[it.block].names_base
        };
        self.own.lost_bases = blocks.iter().filter(has_lost_base).map_list(|written| written.block);
        self.initial(&blocks);
        blocks
    }

    fn add_null(&mut self, impls: &[Impl]) {
        let states = || impls.iter().filter_map(|block| block.state.as_ref());
        if self.shape.depth() > 0 || states().any(|(_, options)| options.initial.is_some()) {
            return;
        }
        if let Some((name, _)) = states().find(|(name, _)| name.text == NULL) {
            let message =
                "a class with no initial state gets one named `Null`; mark a state `initial`, or rename this one";
            return self.errors.at(name.span(), message);
        }
        self.shape.has_null = true;
        self.add_state(&Name { ident: ident(NULL, Span::call_site()), text: NULL.to_owned() }, &[]);
    }

    fn add_state(&mut self, name: &Name, attributes: &[Attribute]) -> StateKey {
        let key = self.shape.states.len();
        let (class, summary) = (self.shape.depth(), summary(attributes));
        self.shape.states.push(State { name: name.text.clone(), class, summary, ..State::default() });
        self.names.states.insert(name.text.clone(), key);
        self.own.states.push(OwnState { key, name: name.clone(), attributes: attributes.to_vec(), data: None });
        key
    }

    fn declare(&mut self, syntax: Impl, global: usize) -> Written {
        let Some((name, _)) = &syntax.state else { return Written { block: global, syntax, repeated: false } };
        let class = &self.header.name.text;
        let suffixes: &[&str] = if self.shape.depth() > 0 || self.header.kind.is_some() {
            &["", "State", "Class", "Kind", "Methods"]
        } else {
            &["", "State"]
        };
        if name.text.strip_prefix(class.as_str()).is_some_and(|suffix| suffixes.contains(&suffix)) {
            self.errors
                .at(name.span(), format!("`{}` names the class or a type made for it; rename this state", name.text));
            return Written { block: global, syntax, repeated: true };
        }

        let state = match self.names.states.get(&name.text).copied() {
            None => self.add_state(name, &syntax.attributes),
            Some(key) => {
                if let Some(earlier) = self.shape.blocks[global..].iter().position(|block| block.state == Some(key)) {
                    let message = format!("the state `{}` is declared twice; merge the two blocks", name.text);
                    self.errors.at(name.span(), message);
                    return Written { block: global + earlier, syntax, repeated: true };
                }
                self.own.mentions.push(name.clone());
                key
            }
        };
        self.shape.blocks.push(Block { class: self.shape.depth(), state: Some(state), ..Block::default() });
        Written { block: self.shape.blocks.len() - 1, syntax, repeated: false }
    }

    pub(super) fn is_inherited(&self, state: StateKey) -> bool {
        self.shape.states[state].class < self.shape.depth()
    }

    fn base(&mut self, key: StateKey, written: &Written, options: &StateOptions) {
        let Some((name, base)) = options.extends.as_ref().and_then(|name| Some((name, self.state(name)?))) else {
            return;
        };
        let state = &self.shape.states[key];
        if self.is_inherited(key) && state.base != Some(base) {
            let old = state.base.map_or("nothing".to_owned(), |old| format!("`{}`", self.shape.states[old].name));
            let message = format!(
                "a subclass cannot change what an inherited state extends, and `{}` extends {old}; remove `extends`, \
                 or declare a new state",
                state.name
            );
            return self.errors.at(name.span(), message);
        }
        let lineage = self.shape.lineage(base);
        if let Some(end) = lineage.iter().position(|&ancestor| ancestor == key) {
            let cycle = lineage[..=end].iter().map_list(|&it| self.shape.states[it].name.as_str());
            let message = format!(
                "`{}` extends `{}`, which is a cycle; remove one `extends`",
                state.name,
                cycle.join("` extends `")
            );
            return self.errors.at(name.span(), message);
        }
        self.shape.states[key].base = Some(base);
        self.shape.blocks[written.block].names_base = true;
    }

    fn depth_of_states(&mut self) {
        let too_deep = |key: StateKey| self.shape.lineage(key).len() > limits::STATE_DEPTH + 1;
        let too_deep = self.own.states.iter().filter_list(|state| too_deep(state.key));
        if let Some(first) = too_deep.first() {
            let message =
                format!("this state is more than {} levels of `extends` deep; flatten the tree", limits::STATE_DEPTH);
            self.errors.at(first.name.span(), message);
        }
        for state in too_deep {
            self.shape.states[state.key].base = None;
        }
    }

    fn abstractness(&mut self, key: StateKey, _: &Written, options: &StateOptions) {
        let Some(span) = options.is_abstract else { return };
        if self.is_inherited(key) && !self.shape.states[key].is_abstract {
            let message =
                "a subclass cannot make an inherited state abstract, since its parent may enter it; remove `abstract`";
            return self.errors.at(span, message);
        }
        self.shape.states[key].is_abstract = true;
    }

    fn default_child(&mut self, key: StateKey, _: &Written, options: &StateOptions) {
        let Some(name) = &options.default else { return };
        let child = self.state(name);
        let (state, own_name) = (&self.shape.states[key], &self.shape.states[key].name);
        let mistake = match child {
            None => None,
            Some(_) if !state.is_abstract => {
                Some(format!("only an abstract state has a `default`; mark `{own_name}` `abstract`, or remove this"))
            }
            Some(_) if self.is_inherited(key) && state.default.is_none() => Some(format!(
                "a subclass can replace a `default` but not add one; give `{own_name}` one in the class that \
                 declares it"
            )),
            Some(child) if child == key || !self.shape.is_within(child, key) => {
                Some(format!("`default` must name a state that extends `{own_name}`, and `{}` does not", name.text))
            }
            Some(child) => return self.shape.states[key].default = Some(child),
        };
        if let Some(message) = mistake {
            self.errors.at(name.span(), message);
        }
        self.make_enterable(key);
    }

    fn enterable_default(&mut self, key: StateKey, _: &Written, options: &StateOptions) {
        if let (Some(name), Some(child)) = (&options.default, self.shape.states[key].default)
            && self.shape.states[child].is_abstract
            && self.shape.states[child].default.is_none()
        {
            self.errors.at(name.span(), cannot_be_entered(&name.text));
            self.make_enterable(child);
        }
    }

    /// Mends a state that was meant to be entered, so that what enters it causes no further error.
    fn make_enterable(&mut self, key: StateKey) {
        if !self.is_inherited(key) {
            self.shape.states[key].is_abstract = false;
        }
    }

    fn aliases(&mut self, key: StateKey, _: &Written, options: &StateOptions) {
        for (alias, span) in &options.aliases {
            match self.shape.states.iter().find(|state| state.name == *alias || state.aliases.contains(alias)) {
                Some(state) => self
                    .errors
                    .at(*span, format!("`{alias}` already stands for the state `{}`; remove this alias", state.name)),
                None => self.shape.states[key].aliases.push(alias.clone()),
            }
        }
        let name = &self.shape.states[key].name;
        let taken = self.shape.states.iter().find(|state| state.aliases.contains(name));
        if let (Some(taken), Some(own)) = (taken, self.own.states.iter().find(|own| own.key == key)) {
            let message = format!("`{name}` is an alias of the inherited state `{}`; rename this state", taken.name);
            self.errors.at(own.name.span(), message);
        }
    }

    /// The state with this name if it can be entered, or an error.
    pub(super) fn target(&mut self, name: &Name) -> Option<StateKey> {
        let key = self.state(name)?;
        if self.shape.entered(key).is_none() {
            self.errors.at(name.span(), cannot_be_entered(&name.text));
            return None;
        }
        Some(key)
    }

    fn initial(&mut self, blocks: &[Written]) {
        let mut initials =
            blocks.iter().filter_map(Written::options).filter_map(|(name, options)| Some((name, options.initial?)));
        if let Some((first, span)) = initials.next() {
            for (_, span) in initials {
                self.errors.at(span, format!("`{}` is the initial state already; keep one `initial`", first.text));
            }
            let key = self.names.states[&first.text];
            if self.shape.entered(key).is_none() {
                self.errors.at(span, cannot_be_entered(&first.text));
            }
            self.shape.initial = key;
        }
        if self.shape.states.is_empty() {
            self.add_null(&[]);
        }
        if self.shape.entered(self.shape.initial).is_none() {
            self.shape.states[self.shape.initial].is_abstract = false;
        }
    }
}

fn cannot_be_entered(state: &str) -> String {
    format!("`{state}` is abstract, so it cannot be entered; give it `default = Child`, or use a state that extends it")
}

/// The first paragraph of the docs, on one line.
fn summary(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|attribute| attribute.name == "doc");
    let docs = docs.filter_map(|attribute| attribute.inside.last().and_then(Token::string)).list();
    let docs = docs.join("\n");
    let lines = docs.lines().map(str::trim).skip_while(|line| line.is_empty());
    lines.take_while(|line| !line.is_empty()).list().join(" ")
}
