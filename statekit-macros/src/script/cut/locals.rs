//! Declares the variables of a pattern, and decides which of them can last.

use quote::ToTokens;
use syn::visit::Visit;
use syn::{Expr, Pat, Type};

use crate::analyze::lending_of;
use crate::script::builder::Builder;
use crate::script::graph::{Brief, LocalId, LocalKind, is_plain_data};
use crate::script::uses::{Manner, Use, Uses, bindings, let_bindings};
use crate::shape::Lending;
use crate::syntax::{Mentions, bare};

impl Builder<'_, '_> {
    pub(super) fn declare_let(&mut self, pattern: &Pat, has_value: bool) -> Vec<LocalId> {
        match pattern {
            Pat::Type(typed) => {
                let locals = self.declare_typed(&typed.pat, &typed.ty, has_value);
                locals.iter().for_each(|&local| self.graph.locals[local].anchor = typed.colon_token.span);
                locals
            }
            Pat::Ident(_) => let_bindings(pattern)
                .iter()
                .map(|it| self.declare(&it.ident, it.mutability.is_some(), LocalKind::Brief(Brief::Untyped), has_value))
                .collect(),
            _ => self.declare_pattern(pattern),
        }
    }

    /// Whether it is a literal, or a closure or an `async` block that takes no variable over.
    pub(super) fn has_nothing_to_drop(&self, value: &Expr) -> bool {
        let is_taken = |used: &Use| used.manner != Manner::Borrowed && self.local_named(&used.name).is_some();
        match value {
            Expr::Closure(_) | Expr::Async(_) => !Uses::of(|uses| uses.visit_expr(value)).names.iter().any(is_taken),
            _ => matches!(value, Expr::Lit(_)),
        }
    }

    /// That of a local with this written type.
    pub(super) fn kind_of(&self, ty: &Type) -> LocalKind {
        let class_params: Vec<_> = self
            .script
            .model
            .header
            .all_params()
            .map(|it| self.script.model.namings[self.script.handler.naming].reversed().param(it).name())
            .collect();
        let lending =
            lending_of(ty, &|lifetime| lifetime.ident != "static" && !class_params.contains(&lifetime.to_string()));
        if lending == Lending::Borrow {
            LocalKind::Brief(Brief::Borrow)
        } else if crate::tokens::mentions(ty.to_token_stream(), "_") {
            LocalKind::Brief(Brief::Untyped)
        } else if self.own_items.iter().any(|name| ty.mentions(name)) {
            LocalKind::Brief(Brief::LocalType)
        } else {
            LocalKind::Typed(Box::new(ty.clone()))
        }
    }

    fn declare_typed(&mut self, pattern: &Pat, ty: &Type, has_value: bool) -> Vec<LocalId> {
        match (pattern, bare(ty)) {
            (Pat::Ident(binding), _) if binding.subpat.is_none() => {
                let kind = if binding.by_ref.is_some() { LocalKind::Brief(Brief::Borrow) } else { self.kind_of(ty) };
                let local = self.declare(&binding.ident, binding.mutability.is_some(), kind, has_value);
                self.graph.locals[local].is_guard &= !is_plain_data(ty);
                vec![local]
            }
            (Pat::Tuple(parts), Type::Tuple(types)) if parts.elems.len() == types.elems.len() => parts
                .elems
                .iter()
                .zip(&types.elems)
                .flat_map(|(part, ty)| self.declare_typed(part, ty, has_value))
                .collect(),
            _ => self.declare_pattern(pattern),
        }
    }

    pub(super) fn declare_pattern(&mut self, pattern: &Pat) -> Vec<LocalId> {
        let declare = |it: &syn::PatIdent| {
            self.declare(&it.ident, it.mutability.is_some(), LocalKind::Brief(Brief::InPattern), true)
        };
        bindings(pattern).into_iter().map(declare).collect()
    }
}
