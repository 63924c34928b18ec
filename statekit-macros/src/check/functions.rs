//! Gathers the versions of each function.

use proc_macro2::Span;

use super::signatures::{fixed_reason, openness, outline};
use super::{Checker, Written, unknown_function};
use crate::errors::suggest;
use crate::lists::Listed;
use crate::model::{Handler, numbered};
use crate::shape::{self, FunctionId, Hook, Script, Version};
use crate::syntax::{Attribute, Function, Receiver};
use crate::tokens::{Token, mentions, reread, unraw, without_paths};

/// The first two positions stand for no code and for finished code.
const FIRST_POSITION: usize = 2;

impl Checker<'_> {
    pub(super) fn functions(&mut self, blocks: &mut [Written]) {
        if self.shape.functions.is_empty() {
            let hook = |hook: Hook| shape::Function { name: hook.name().to_owned(), ..Default::default() };
            self.shape.functions.extend(Hook::ALL.map(hook));
        }
        self.names.functions = numbered(&mut self.shape.functions.iter().map(|function| &function.name));

        // Each handler that may be a version, and whether its block is a repeated one.
        let mut usable = Vec::new();
        for written in blocks.iter_mut() {
            let functions = std::mem::take(&mut written.syntax.functions);
            if !self.is_for_this_struct(written) {
                continue;
            }
            let has_place = written.syntax.state.is_some() == self.shape.blocks[written.block].state.is_some();
            for function in functions {
                let Some(handler) = self.handler(function, written) else { continue };
                if self.has_own_name(&handler) && has_place {
                    usable.push((self.own.handlers.len(), written.repeated));
                }
                self.own.handlers.push(handler);
            }
        }

        self.introduce(usable.iter().map_list(|(place, _)| *place));
        let inherited = self.shape.scripts();
        let mut position = inherited.last().map_or(FIRST_POSITION, |(_, _, last)| last.end() + 1);
        for (place, repeated) in usable {
            let function = self.names.functions[&self.own.handlers[place].syntax.name.text];
            self.add_version(place, function, self.own.declaration(function) == Some(place), repeated, &mut position);
        }
        for written in blocks.iter() {
            self.ignores(written);
        }
    }

    /// The bodies of a block for another struct, which has been reported, would only add errors about its fields.
    fn is_for_this_struct(&self, written: &Written) -> bool {
        let name = |ty: &[Token]| without_paths(ty).first().and_then(Token::name).map(|name| name.text);
        name(&written.syntax.self_type) == name(&self.header.levels[0])
    }

    /// Leaves a function that takes no `&self` or `&mut self` in its block, to pass through.
    fn handler(&mut self, mut syntax: Function, written: &mut Written) -> Option<Handler> {
        let (name, takes_self) =
            (&syntax.name.text, syntax.params.first().is_some_and(|it| mentions(&it.pattern, "self")));
        let is_special = self.names.functions.get(name).is_some_and(|&function| Hook::of(function).is_some())
            || syntax.script.is_some()
            || syntax.transition.is_some();
        let receiver = match syntax.receiver.take() {
            Some(receiver) => receiver,
            None if is_special || self.is_reserved(name) => {
                let mutable = syntax.transition.is_none();
                if is_special {
                    let expected = if mutable { "&mut self" } else { "&self" };
                    self.errors
                        .at(syntax.name.span(), format!("`{name}` must take `{expected}` as its first parameter"));
                }
                let keyword = takes_self.then(|| syntax.params.remove(0)).and_then(|mut param| param.pattern.pop());
                let self_span = keyword.as_ref().map_or_else(Span::call_site, Token::span);
                let (this, keyword) = (proc_macro2::Ident::new("self", self_span), mutable.then(|| code!(mut)));
                Receiver { written: reread(code!(&#keyword #this)), mutable, lifetime: Vec::new(), self_span }
            }
            None => {
                if takes_self && written.syntax.state.is_some() {
                    let message = "a state's function takes `&self` or `&mut self`; change this, or move the \
                                   function to a global block";
                    self.errors.over(&syntax.params[0].pattern, message);
                }
                written.syntax.functions.push(syntax);
                return None;
            }
        };
        for lint in written.syntax.attributes.iter().rev() {
            if lint.is_lint() {
                syntax.attributes.insert(0, lint.clone());
            }
        }
        Some(Handler { block: written.block, function: None, syntax, receiver, rewritten: None, in_arm: false })
    }

    fn is_reserved(&self, name: &str) -> bool {
        let has_trait = self.shape.depth() > 0 || self.header.kind.is_some();
        matches!(name, "goto" | "start" | "state") || name == "state_name" && has_trait
    }

    fn has_own_name(&mut self, handler: &Handler) -> bool {
        let name = &handler.syntax.name;
        let is_reserved = self.is_reserved(&name.text);
        if is_reserved {
            let hint = if name.text == "start" { ", or use the `enter` hook" } else { "" };
            self.errors.at(
                name.span(),
                format!("statekit gives the class a method `{}` of its own; rename this function{hint}", name.text),
            );
        }
        !is_reserved
    }

    /// Adds each new function, as its first declaration has it: the global one, or else the first that overrides none.
    fn introduce(&mut self, handlers: Vec<usize>) {
        let inherited = self.shape.functions.len();
        for place in handlers {
            let handler = &self.own.handlers[place];
            let Some(&function) = self.names.functions.get(&handler.syntax.name.text) else {
                let function = inherited + self.own.declarations.len();
                self.names.functions.insert(handler.syntax.name.text.clone(), function);
                self.own.declarations.push((function, place));
                continue;
            };
            let Some((_, first)) = function.checked_sub(inherited).map(|own| &mut self.own.declarations[own]) else {
                continue;
            };
            let state_of = |handler: &Handler| self.shape.blocks[handler.block].state;
            let is_above =
                |lower| state_of(handler).is_none_or(|upper| upper != lower && self.shape.is_within(lower, upper));
            if state_of(&self.own.handlers[*first]).is_some_and(is_above) {
                *first = place;
            }
        }

        for &(_, place) in &self.own.declarations {
            let handler = &self.own.handlers[place];
            let name = handler.syntax.name.text.clone();
            let label = handler.syntax.script.as_ref().map(|_| {
                if self.shape.labels.is_empty() {
                    self.shape.labels.push("begin".to_owned());
                }
                if name == "begin" {
                    return 0;
                }
                self.shape.labels.push(name.clone());
                self.shape.labels.len() - 1
            });
            let fixed = fixed_reason(&handler.syntax).filter(|_| label.is_none());
            let (class, openness, signature) = (self.shape.depth(), openness(&handler.syntax), outline(handler));
            self.shape.functions.push(shape::Function {
                name,
                class,
                label,
                openness,
                signature,
                fixed,
                probed: false,
            });
        }
    }

    fn add_version(
        &mut self,
        place: usize,
        function: FunctionId,
        is_first: bool,
        repeated: bool,
        position: &mut usize,
    ) {
        let handler = &self.own.handlers[place];
        let (block, name) = (handler.block, handler.syntax.name.clone());
        if self.shape.blocks[block].version(function).is_some() {
            if !repeated {
                self.errors.at(name.span(), format!("this block has two versions of `{}`; keep one", name.text));
            }
            return;
        }
        let is_sound = self.has_fitting_signature(place, function, is_first);
        let handler = &mut self.own.handlers[place];
        // A method is made from its first declaration, whatever is wrong with that.
        let is_kept = is_sound || is_first && self.shape.functions[function].label.is_none();
        let script = handler.syntax.script.as_ref().filter(|_| is_kept).map(|script| {
            let script = Script { start: *position, waits: script.waits() };
            *position = script.end() + 1;
            script
        });
        handler.function = is_kept.then_some(function);
        // What is left out stands as a version that does nothing, so that a `super` or a `jump!` still finds it.
        if is_kept || Hook::of(function).is_some() || self.shape.functions[function].label.is_some() {
            self.shape.blocks[block].add(Version { function, ignored: !is_kept, script, ..Version::default() });
        }
    }

    fn ignores(&mut self, written: &Written) {
        let Some((_, options)) = written.options() else { return };
        for name in &options.ignores {
            let Some(&function) = self.names.functions.get(&name.text) else {
                self.errors.at(name.span(), unknown_function(&self.shape, &name.text));
                continue;
            };
            let name_text = &name.text;
            if let Some(reason) = &self.shape.functions[function].fixed {
                self.errors.at(name.span(), super::signatures::cannot_dispatch(name_text, reason));
            } else if function == Hook::Changed.function() {
                self.errors.at(
                    name.span(),
                    "`changed` belongs to the whole class, so a state cannot ignore it; test its `to` instead",
                );
            } else if self.shape.blocks[written.block].add(Version { function, ignored: true, ..Version::default() }) {
                self.own.ignored.push((function, name.span()));
            } else {
                self.errors.at(
                    name.span(),
                    format!("this block already ignores `{name_text}` or has a version of it; keep one of the two"),
                );
            }
        }
    }

    /// A private function that only states declare and that nothing names can never run.
    pub(super) fn misspelt_overrides(&mut self, source: &[Token]) {
        let mut used = None;
        for &(function, place) in &self.own.declarations {
            let (handler, declared) = (&self.own.handlers[place], &self.shape.functions[function]);
            let allows_it =
                |it: &Attribute| it.is_lint() && ["dead_code", "unused"].iter().any(|lint| mentions(&it.inside, lint));
            let is_condition =
                |other: &Handler| other.syntax.transition.is_some() && other.syntax.name.text == declared.name;
            if self.shape.blocks[handler.block].state.is_none()
                || declared.openness > 0
                || declared.label.is_some()
                || declared.fixed.is_some()
                || handler.syntax.attributes.iter().any(allows_it)
                || self.own.handlers.iter().any(is_condition)
                || used.get_or_insert_with(|| self.used_functions(source))[function]
            {
                continue;
            }
            let mut names = self.shape.functions.iter().map(|function| function.name.as_str());
            let advice = suggest(&declared.name, &mut names, "call it, make it `pub`, or remove it");
            self.errors.at(
                handler.syntax.name.span(),
                format!("`{}` overrides nothing, and nothing calls it; {advice}", declared.name),
            );
        }
    }

    /// By function: whether its name stands anywhere but in a declaration.
    fn used_functions(&self, source: &[Token]) -> Vec<bool> {
        let (mut used, mut pending) = (vec![false; self.shape.functions.len()], vec![source]);
        while let Some(tokens) = pending.pop() {
            for (at, token) in tokens.iter().enumerate() {
                let word = token.word().filter(|_| at == 0 || !tokens[at - 1].is("fn"));
                match word.and_then(|word| self.names.functions.get(unraw(word))) {
                    Some(&function) => used[function] = true,
                    None => pending.push(token.children()),
                }
            }
        }
        used
    }
}
