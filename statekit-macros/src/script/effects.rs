//! What code in a script could do to the `State`, and so to the script itself.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::visit::{self, Visit};
use syn::{Block, Expr, ExprMethodCall, Item, Macro, Member, Pat, UnOp};

use super::macros::{self, Input};
use super::parse::SUPER;
use super::uses::{bindings, is_assignment, variable};
use crate::analyze::{Handler, Model};
use crate::shape::{self, Role};
use crate::syntax::OwnMacro;
use crate::tokens::{Tree, find, is_member, local, mentions, name_of, starts_with};

/// The script that is being compiled.
pub struct Script<'a> {
    pub model: &'a Model,
    pub handler: &'a Handler,
    /// The path of the runtime's hidden module.
    pub private: TokenStream,
    /// It has a `use`, which may give any name another meaning than it has in the module.
    pub may_import: bool,
    /// The rules of each macro that it defines. Unlike any other, those can name `self`.
    pub macros: HashMap<String, TokenStream>,
}

#[derive(Default, Clone)]
pub struct Effects {
    /// It could make a transition, or restart the code.
    pub on_object: bool,
    /// The fields that it may hand out mutably, any of which could be the `State`.
    pub on_fields: Vec<Member>,
}

impl Effects {
    pub fn any(&self) -> bool {
        self.on_object || !self.on_fields.is_empty()
    }

    pub fn add(&mut self, other: Self) {
        self.on_object |= other.on_object;
        other.on_fields.into_iter().for_each(|field| self.add_field(field));
    }

    fn add_field(&mut self, field: Member) {
        if !self.on_fields.contains(&field) {
            self.on_fields.push(field);
        }
    }
}

/// What a method call on the object runs.
pub enum Callee<'a> {
    Function(&'a shape::Function),
    /// `goto`, `state` and the like, whose results borrow nothing mutably.
    Framework {
        is_mutable: bool,
    },
    /// A method from outside the module.
    Unseen,
}

pub fn is_self(expr: &Expr) -> bool {
    match expr {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => is_self(&unary.expr),
        Expr::Reference(reference) => is_self(&reference.expr),
        Expr::Paren(inner) => is_self(&inner.expr),
        _ => variable(expr).is_some_and(|name| name == "self"),
    }
}

/// `field` in `self.field`.
pub fn own_field(expr: &Expr) -> Option<&Member> {
    match expr {
        Expr::Field(field) if is_self(&field.base) => Some(&field.member),
        Expr::Paren(inner) => own_field(&inner.expr),
        _ => None,
    }
}

/// The methods of `State` that give access to its data. They make no transition, and the result may borrow it.
const DATA_ACCESS: &[&str] = &["data", "data_mut", "get", "get_mut"];

/// The fields that the expression itself, and not one inside it, may hand out mutably.
pub fn lent_by(expr: &Expr) -> Vec<&Member> {
    match expr {
        Expr::Assign(assign) => assigned_fields(&assign.left),
        Expr::Binary(binary) if is_assignment(&binary.op) => assigned_fields(&binary.left),
        Expr::Reference(reference) if reference.mutability.is_some() => Vec::from_iter(own_field(&reference.expr)),
        Expr::MethodCall(call) if !DATA_ACCESS.iter().any(|name| call.method == name) => {
            Vec::from_iter(own_field(&call.receiver))
        }
        _ => Vec::new(),
    }
}

fn assigned_fields(place: &Expr) -> Vec<&Member> {
    match place {
        Expr::Tuple(syn::ExprTuple { elems, .. })
        | Expr::Array(syn::ExprArray { elems, .. })
        | Expr::Call(syn::ExprCall { args: elems, .. }) => elems.iter().flat_map(assigned_fields).collect(),
        Expr::Struct(parts) => parts.fields.iter().flat_map(|field| assigned_fields(&field.expr)).collect(),
        _ => Vec::from_iter(own_field(place)),
    }
}

/// The fields that a pattern borrows, each with its own pattern, if it takes `self` apart or has `ref mut` on a field.
pub fn destructured<'a>(pattern: &'a Pat, value: &'a Expr) -> Option<Vec<(&'a Member, &'a Pat)>> {
    match pattern {
        Pat::Guard(syn::PatGuard { pat, .. }) | Pat::Type(syn::PatType { pat, .. }) => destructured(pat, value),
        Pat::Struct(parts) if is_self(value) => Some(parts.fields.iter().map(|it| (&it.member, &*it.pat)).collect()),
        _ => {
            let borrows = || bindings(pattern).iter().any(|it| it.by_ref.is_some() && it.mutability.is_some());
            own_field(value).filter(|_| borrows()).map(|field| vec![(field, pattern)])
        }
    }
}

/// The fields that patterns borrow from a value, and whether that is `self` and they borrow no more of it.
pub fn lent_by_patterns<'p>(patterns: impl IntoIterator<Item = &'p Pat>, value: &Expr) -> (Vec<Member>, bool) {
    let binding = patterns.into_iter().filter(|pattern| !matches!(pattern, Pat::Wild(_)));
    let parts: Vec<_> = binding.map(|pattern| destructured(pattern, value)).collect();
    let is_taken_apart = is_self(value) && parts.iter().all(Option::is_some);
    (parts.into_iter().flatten().flatten().map(|(field, _)| field.clone()).collect(), is_taken_apart)
}

/// The variable that knows by its type whether a field is the `State`.
pub fn probe_of(field: &Member) -> Ident {
    local(&match field {
        Member::Named(name) => format!("field_{}", name_of(name)),
        Member::Unnamed(place) => format!("field_{}", place.index),
    })
}

impl<'a> Script<'a> {
    pub fn new(model: &'a Model, handler: &'a Handler, private: TokenStream, body: &Block) -> Self {
        struct Definitions(HashMap<String, TokenStream>);

        impl Visit<'_> for Definitions {
            fn visit_item(&mut self, item: &Item) {
                if let Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) = item {
                    self.0.entry(name_of(name)).or_default().extend(mac.tokens.clone());
                }
            }
        }

        let mut definitions = Definitions(HashMap::new());
        definitions.visit_block(body);
        let may_import = mentions(handler.syntax.body.stream(), "use");
        Self { model, handler, private, may_import, macros: definitions.0 }
    }

    pub fn is_latent(&self) -> bool {
        self.handler.syntax.script == Some(Role::Latent)
    }

    /// Its own parameters for `dt` and the context, which a label may have left out.
    pub fn passed_on(&self) -> [Option<&'a syn::PatType>; 2] {
        let (params, context) = self.model.split_context(self.handler);
        [params.last().copied(), context]
    }

    /// Leaves the script with no result.
    pub fn stop(&self) -> TokenStream {
        let run = local("run");
        if self.is_latent() { quote!(return #run.stopped()) } else { quote!(return) }
    }

    pub fn this(&self, place: Span) -> Ident {
        self.handler.receiver.this(place)
    }

    /// `None` unless the receiver is `self`, `super` or `global`.
    pub fn callee(&self, call: &ExprMethodCall) -> Option<Callee<'a>> {
        let is_keyword =
            |name: &Ident| name == "super" || name == SUPER || name == "global" && !self.handler.global_is_variable;
        let is_inherited = matches!(&*call.receiver, Expr::Path(it) if it.path.segments.len() == 1 && is_keyword(&it.path.segments[0].ident));
        (is_inherited || is_self(&call.receiver)).then(|| self.callee_named(&call.method))
    }

    fn callee_named(&self, name: &Ident) -> Callee<'a> {
        let function = self.model.function(name).map(|function| &self.model.shape.functions[function]);
        match function.filter(|function| function.role != Role::Hook) {
            Some(function) => Callee::Function(function),
            None if name == "state" => Callee::Framework { is_mutable: false },
            None if name == "goto" || name == "start" || name == "update" => Callee::Framework { is_mutable: true },
            None => Callee::Unseen,
        }
    }

    pub fn effects(&self, visit: impl FnOnce(&mut Search)) -> Effects {
        self.search(visit).effects
    }

    /// What the code borrows without changing it, through which it could serialize the `State`.
    pub fn looks(&self, body: &Block) -> Effects {
        self.search(|search| search.visit_block(body)).looks
    }

    fn search(&self, visit: impl FnOnce(&mut Search)) -> Search<'_, 'a> {
        let mut search =
            Search { script: self, effects: Effects::default(), looks: Effects::default(), expanding: Vec::new() };
        visit(&mut search);
        search
    }
}

impl Callee<'_> {
    pub fn may_end_code(&self) -> bool {
        match self {
            Self::Function(function) => function.signature.mutable,
            Self::Framework { is_mutable } => *is_mutable,
            Self::Unseen => true,
        }
    }
}

pub struct Search<'s, 'a> {
    script: &'s Script<'a>,
    effects: Effects,
    looks: Effects,
    /// The script's own macros that have been looked into.
    expanding: Vec<String>,
}

impl Search<'_, '_> {
    fn macro_named(&mut self, name: &Ident) {
        self.effects.on_object |= OwnMacro::named(name) == Some(OwnMacro::Restart);
        let name = name_of(name);
        if let Some(rules) = self.script.macros.get(&name).filter(|_| !self.expanding.contains(&name)) {
            self.expanding.push(name);
            self.tokens(rules.clone());
        }
    }

    /// A value that patterns are matched against.
    fn matched<'p>(&mut self, patterns: impl IntoIterator<Item = &'p Pat> + Clone, value: &Expr) {
        let (fields, is_taken_apart) = lent_by_patterns(patterns.clone(), value);
        fields.into_iter().for_each(|field| self.effects.add_field(field));
        if patterns.into_iter().flat_map(bindings).any(|binding| binding.by_ref.is_some()) {
            own_field(value).into_iter().for_each(|field| self.looks.add_field(field.clone()));
        }
        if !is_taken_apart {
            self.visit_expr(value);
        }
    }

    /// For code that does not parse.
    fn tokens(&mut self, tokens: TokenStream) {
        find(tokens, &mut |tokens, at| {
            let before = &tokens[..at];
            let after = &tokens[at + 1..];
            match tokens[at].ident().filter(|_| !is_member(before)) {
                Some(name) if starts_with(after, "!") && !starts_with(after, "!=") => self.macro_named(name),
                Some(name) if name == "self" && !starts_with(after, "::") => self.use_of_self(after),
                Some(name) if name == "super" || name == "global" => self.effects.on_object |= starts_with(after, "."),
                Some(name) => self.effects.on_object |= name == SUPER,
                None => {}
            }
            false
        });
    }

    fn call(&mut self, callee: &Callee) {
        let found = if callee.may_end_code() { &mut self.effects } else { &mut self.looks };
        found.on_object = true;
    }

    fn use_of_self(&mut self, after: &[TokenTree]) {
        let [dot, member, rest @ ..] = after else { return self.effects.on_object = true };
        let is_call = rest.first().is_some_and(|next| next.parentheses().is_some()) || starts_with(rest, "::");
        match syn::parse2(member.clone().into()).ok().filter(|_| dot.is_punct('.')) {
            Some(Member::Named(name)) if is_call => self.call(&self.script.callee_named(&name)),
            Some(field) => self.effects.add_field(field),
            None => self.effects.on_object = true,
        }
    }
}

impl Visit<'_> for Search<'_, '_> {
    fn visit_item(&mut self, _: &Item) {}

    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(init) = &local.init {
            self.matched([&local.pat], &init.expr);
            init.diverge.iter().for_each(|(_, otherwise)| self.visit_expr(otherwise));
        }
    }

    fn visit_expr_let(&mut self, test: &syn::ExprLet) {
        self.matched([&*test.pat], &test.expr);
    }

    fn visit_expr_match(&mut self, choice: &syn::ExprMatch) {
        self.matched(choice.arms.iter().map(|arm| &arm.pat), &choice.expr);
        choice.arms.iter().for_each(|arm| self.visit_arm(arm));
    }

    /// A macro may do anything with a field that it is given.
    fn visit_macro(&mut self, call: &Macro) {
        call.path.get_ident().into_iter().for_each(|name| self.macro_named(name));
        match macros::input(call) {
            Input::Expressions(arguments) => {
                for argument in &arguments {
                    own_field(argument).into_iter().for_each(|field| self.effects.add_field(field.clone()));
                    self.visit_expr(argument);
                }
            }
            _ => self.tokens(call.tokens.clone()),
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        lent_by(expr).into_iter().for_each(|field| self.effects.add_field(field.clone()));
        match expr {
            Expr::Path(_) => self.effects.on_object |= is_self(expr),
            Expr::Reference(it) => {
                own_field(&it.expr).into_iter().for_each(|field| self.looks.add_field(field.clone()))
            }
            Expr::Field(_) if own_field(expr).is_some() => return,
            Expr::MethodCall(call) => {
                if let Some(callee) = self.script.callee(call) {
                    self.call(&callee);
                    return call.args.iter().for_each(|argument| self.visit_expr(argument));
                }
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }
}
