//! Translates signatures between the names that two blocks give to the class's generic parameters, and from a
//! part's module to its class's.
//!
//! Bodies are never renamed: each stands in an `impl` with its own block's names.

use proc_macro2::{Ident, TokenTree};
use syn::visit_mut::{self, VisitMut};
use syn::{Lifetime, Macro, Path, PathSegment, Signature, Type, WherePredicate, parse_quote_spanned};

use super::generics::Param;
use super::qualify::Qualifier;
use super::types::Mentions;
use crate::tokens::{Tree, ident, is_member, replace};

#[derive(Clone, Default)]
pub struct Renaming {
    /// Old names with their new ones. A lifetime's has its `'`.
    changes: Vec<(String, String)>,
    /// `Some` if the old names are those of a part, and the new ones those of its class's module.
    qualifier: Option<Qualifier>,
}

impl Renaming {
    pub fn new(changes: impl IntoIterator<Item = (String, String)>) -> Self {
        Self { changes: changes.into_iter().filter(|(old, new)| old != new).collect(), qualifier: None }
    }

    pub fn with(self, qualifier: Option<Qualifier>) -> Self {
        Self { qualifier, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn has_changes_of(&self, other: &Self) -> bool {
        self.changes == other.changes
    }

    /// Of the generic parameters alone.
    pub fn reversed(&self) -> Self {
        Self::new(self.changes.iter().map(|(old, new)| (new.clone(), old.clone())))
    }

    pub fn ty(&self, ty: &Type) -> Type {
        let mut ty = ty.clone();
        self.qualifier.iter().for_each(|mut qualifier| qualifier.visit_type_mut(&mut ty));
        (&mut &*self).visit_type_mut(&mut ty);
        ty
    }

    pub fn predicate(&self, predicate: &WherePredicate) -> WherePredicate {
        let mut predicate = predicate.clone();
        self.qualifier.iter().for_each(|mut qualifier| qualifier.visit_where_predicate_mut(&mut predicate));
        (&mut &*self).visit_where_predicate_mut(&mut predicate);
        predicate
    }

    /// For the class's module, but with the old names for its generic parameters.
    pub fn qualified(&self, signature: &Signature) -> Signature {
        let mut qualified = signature.clone();
        if let Some(qualifier) = &self.qualifier {
            (&qualifier.keeping(signature.generics.params.iter().map(Param::of))).visit_signature_mut(&mut qualified);
        }
        qualified
    }

    pub fn param(&self, param: &Param) -> Param {
        let mut param = param.clone();
        match &mut param {
            Param::Lifetime(lifetime) => self.rename(&mut lifetime.ident, "'"),
            Param::Type(name) | Param::Const(name, _) => self.rename(name, ""),
        }
        param
    }

    /// The function's own parameters make way for the new names.
    pub fn signature(&self, signature: &Signature) -> Signature {
        let mut signature = self.qualified(signature);
        let mut renaming = Self::new(self.changes.clone());
        for own in signature.generics.params.iter().map(|param| Param::of(param).name()) {
            if self.is_taken(&own) {
                let mut fresh = format!("{own}_");
                while signature.mentions(&fresh) || renaming.is_taken(&fresh) {
                    fresh.push('_');
                }
                renaming.changes.push((own, fresh));
            }
        }
        (&mut &renaming).visit_signature_mut(&mut signature);
        signature
    }

    fn new_name(&self, old: &str) -> Option<&str> {
        self.changes.iter().find(|(name, _)| name == old).map(|(_, new)| new.trim_start_matches('\''))
    }

    fn is_taken(&self, name: &str) -> bool {
        self.changes.iter().any(|(_, new)| new == name) && self.new_name(name).is_none()
    }

    fn rename(&self, name: &mut Ident, quote: &str) {
        if let Some(new) = self.new_name(&format!("{quote}{name}")) {
            *name = ident(new.trim_start_matches("r#"), name.span());
        }
    }
}

impl VisitMut for &Renaming {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        self.rename(&mut lifetime.ident, "'");
    }

    fn visit_type_param_mut(&mut self, param: &mut syn::TypeParam) {
        self.rename(&mut param.ident, "");
        visit_mut::visit_type_param_mut(self, param);
    }

    fn visit_const_param_mut(&mut self, param: &mut syn::ConstParam) {
        self.rename(&mut param.ident, "");
        visit_mut::visit_const_param_mut(self, param);
    }

    fn visit_captured_param_mut(&mut self, param: &mut syn::CapturedParam) {
        match param {
            syn::CapturedParam::Ident(name) => self.rename(name, ""),
            _ => visit_mut::visit_captured_param_mut(self, param),
        }
    }

    fn visit_pat_mut(&mut self, _: &mut syn::Pat) {}

    fn visit_path_mut(&mut self, path: &mut Path) {
        visit_mut::visit_path_mut(self, path);
        let Some(first) = path.segments.first_mut().filter(|_| path.leading_colon.is_none()) else { return };
        if self.is_taken(&first.ident.to_string()) {
            // An item of the module, which a parameter of that name would hide.
            let module = PathSegment::from(Ident::new("self", first.ident.span()));
            path.segments.insert(0, module);
        } else {
            self.rename(&mut first.ident, "");
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        let renamed = replace(call.tokens.clone(), &mut |tokens, at| {
            let is_lifetime = at > 0 && tokens[at - 1].is_punct('\'');
            let mut name = tokens[at].ident().filter(|_| is_lifetime || !is_member(&tokens[..at]))?.clone();
            self.rename(&mut name, if is_lifetime { "'" } else { "" });
            Some(TokenTree::from(name).into())
        });
        call.tokens = renamed.unwrap_or_default();
    }
}

/// The type with `()` in the place of a type parameter.
pub fn with_unit_for(ty: &Type, param: &Param) -> Type {
    struct Unit(String);

    impl VisitMut for Unit {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            match ty {
                Type::Path(path) if path.qself.is_none() && path.path.is_ident(&self.0) => {
                    *ty = parse_quote_spanned!(path.path.segments[0].ident.span()=> ());
                }
                _ => visit_mut::visit_type_mut(self, ty),
            }
        }
    }

    let mut ty = ty.clone();
    Unit(param.name()).visit_type_mut(&mut ty);
    ty
}
