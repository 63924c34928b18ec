//! What each handler does with `self`, as far as its tokens show.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Token};

use super::checker::Checker;
use super::model::Model;
use crate::shape::{FunctionId, Goto, Role, StateKey, Way};
use crate::tokens::{Tree, find, is_lone_colon, is_member, starts_with};

#[derive(Default)]
struct Facts {
    /// It calls `goto`, or gives `self` to code that the macro cannot see.
    escapes: bool,
    /// The class's `&mut self` functions that it calls.
    calls: Vec<FunctionId>,
    gotos: Vec<Goto>,
    pops: bool,
    computes_target: bool,
    variable_named_global: Option<Span>,
}

pub fn note_calls(checker: &mut Checker) {
    let model = &mut checker.model;
    for id in model.handlers.ids() {
        let syntax = &model.handlers[id].syntax;
        let mut facts = Facts::default();
        let patterns = syntax.params().into_iter().map(|param| param.pat.to_token_stream());
        for tokens in patterns.chain([syntax.body.stream()]) {
            find(tokens, &mut |tokens, at| {
                facts.note(model, tokens, at);
                false
            });
        }
        if let Some(span) = facts.variable_named_global {
            checker
                .errors
                .at(span, "in a handler `global` calls a global version, as in `global.f()`; rename this variable");
        }
        let handler = &mut model.handlers[id];
        handler.global_is_variable = facts.variable_named_global.is_some();
        if let Some(version) = handler.function.and_then(|it| model.shape.blocks[handler.block].version_mut(it)) {
            (version.computes_target, version.pops) = (facts.computes_target, facts.pops);
            (version.escapes, version.calls, version.gotos) =
                (facts.escapes && handler.receiver.mutable, facts.calls, facts.gotos);
        }
    }
}

impl Facts {
    fn note(&mut self, model: &Model, tokens: &[TokenTree], at: usize) {
        let (Some(word), after) = (tokens[at].ident(), &tokens[at + 1..]) else { return };
        match word.to_string().as_str() {
            "self" if !starts_with(after, "::") => self.use_of_self(model, after),
            "global" if is_variable(tokens, at) => _ = self.variable_named_global.get_or_insert(word.span()),
            "super" | "global" if !is_member(&tokens[..at]) => {
                let dot = after.iter().take(6).position(|token| token.is_punct('.'));
                if let Some(function) = dot.and_then(|dot| model.function(after.get(dot + 1)?.ident()?)) {
                    self.call(model, function);
                }
            }
            _ => {}
        }
    }

    fn call(&mut self, model: &Model, function: FunctionId) {
        if model.shape.functions[function].signature.mutable && !self.calls.contains(&function) {
            self.calls.push(function);
        }
    }

    fn use_of_self(&mut self, model: &Model, after: &[TokenTree]) {
        let [dot, member, rest @ ..] = after else { return self.escapes = true };
        let arguments = rest.first().and_then(Tree::parentheses);
        let is_call = arguments.is_some() || starts_with(rest, "::");
        if dot.is_punct('.') && (!is_call || member.is("state")) {
            return;
        }
        let function = member.ident().and_then(|name| model.function(name));
        match function.filter(|&it| dot.is_punct('.') && model.shape.functions[it].role != Role::Hook) {
            Some(function) => self.call(model, function),
            None => self.escapes = true,
        }
        self.pops |= model.shape.stack > 0 && member.is("pop_state");
        let Some(arguments) = arguments.filter(|_| member.ident().is_some_and(|it| model.takes_target(it))) else {
            return;
        };
        let ways = [("push_state", Way::Push), ("replace_state", Way::Replace)];
        let way = ways.into_iter().find(|(name, _)| member.is(name)).map_or(Way::Goto, |(_, way)| way);
        let named = first_argument(arguments.stream()).and_then(|target| named_state(model, &target));
        match named.map(|named| Goto { way, target: named.key }) {
            Some(goto) if !self.gotos.contains(&goto) => self.gotos.push(goto),
            goto => self.computes_target |= goto.is_none(),
        }
    }
}

/// Whether the word is used as a variable, other than before a `.`.
fn is_variable(tokens: &[TokenTree], at: usize) -> bool {
    let before = &tokens[..at];
    let after = &tokens[at + 1..];
    let is_binding = before.last().is_some_and(|last| last.is_any(&["let", "mut"]) || last.is_punct('|'));
    let is_field_name = is_lone_colon(tokens, at + 1) && !is_binding;
    let is_item =
        ["::", "!"].iter().any(|next| starts_with(after, next)) || after.first().and_then(Tree::parentheses).is_some();
    !is_member(before) && !is_field_name && !is_item && !starts_with(after, ".")
}

fn first_argument(arguments: TokenStream) -> Option<Expr> {
    let first = |input: ParseStream| {
        let first = input.parse()?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        input.parse::<TokenStream>().map(|_| first)
    };
    first.parse2(arguments).ok()
}

pub struct NamedState {
    pub key: StateKey,
    pub span: Span,
    /// It is under `stay`, so there may be no transition.
    pub may_stay: bool,
}

/// The state that an expression for a target names, if it plainly does.
pub fn named_state(model: &Model, target: &Expr) -> Option<NamedState> {
    let in_path = |path: &syn::Path| {
        let mut names = path.segments.iter().map(|segment| &segment.ident);
        names.find_map(|name| Some(NamedState { key: model.state(name)?, span: name.span(), may_stay: false }))
    };
    match target {
        Expr::Path(path) => in_path(&path.path),
        Expr::Struct(data) => in_path(&data.path),
        Expr::Tuple(tuple) => named_state(model, tuple.elems.last()?),
        Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => named_state(model, expr),
        Expr::MethodCall(call) => named_state(model, &call.receiver),
        Expr::Macro(call) if call.mac.path.is_ident("at") => {
            named_state(model, &first_argument(call.mac.tokens.clone())?)
        }
        Expr::Call(call) => named_state(model, &call.func).or_else(|| {
            let Expr::Path(function) = &*call.func else { return None };
            let name = &function.path.segments.last().filter(|it| it.ident == "stay" || it.ident == "reenter")?.ident;
            let named = named_state(model, call.args.first()?)?;
            Some(NamedState { may_stay: named.may_stay || name == "stay", ..named })
        }),
        _ => None,
    }
}
