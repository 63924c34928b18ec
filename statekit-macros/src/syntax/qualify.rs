//! Spells the names in a signature or a type so that they mean the same in another module.

use std::collections::HashMap;
use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Path, PathSegment, QSelf};

use super::generics::Param;
use crate::tokens::{name_of, shown_at};

/// A glob may bring one of these too. The two spellings of the signature then differ, and the compiler objects.
#[rustfmt::skip]
const PRELUDE: &[&str] = &[
    "AsMut", "AsRef", "AsyncFn", "AsyncFnMut", "AsyncFnOnce", "Box", "Clone", "Copy", "Default", "DoubleEndedIterator",
    "Drop", "Eq", "ExactSizeIterator", "Extend", "Fn", "FnMut", "FnOnce", "From", "FromIterator", "Future", "Into",
    "IntoFuture", "IntoIterator", "Iterator", "Option", "Ord", "PartialEq", "PartialOrd", "Result", "Self", "Send",
    "Sized", "String", "Sync", "ToOwned", "ToString", "TryFrom", "TryInto", "Unpin", "Vec",
];

#[derive(Clone, Default)]
pub struct Qualifier {
    /// The path of each name whose origin is known.
    named: Rc<HashMap<String, TokenStream>>,
    /// The module that has the other types and traits, if they may come from a glob.
    others: Option<TokenStream>,
    /// By the number of `super`s: the module that those lead to.
    relative: Rc<[TokenStream]>,
    /// Generic parameters.
    kept: Vec<String>,
}

impl Qualifier {
    pub fn new(
        named: impl IntoIterator<Item = (String, TokenStream)>,
        others: Option<TokenStream>,
        relative: Vec<TokenStream>,
    ) -> Self {
        Self { named: Rc::new(named.into_iter().collect()), others, relative: relative.into(), kept: Vec::new() }
    }

    /// For code in which these are generic parameters.
    pub fn keeping(&self, params: impl IntoIterator<Item = Param>) -> Self {
        let mut keeping = self.clone();
        keeping.kept.extend(params.into_iter().map(|param| param.name()));
        keeping
    }

    /// What takes the place of the path's first segments, and how many those are.
    fn start_of(&self, path: &Path) -> Option<(TokenStream, usize)> {
        let first = &path.segments.first().filter(|_| path.leading_colon.is_none())?.ident;
        let name = name_of(first);
        let supers = path.segments.iter().take_while(|segment| segment.ident == "super").count();
        if supers > 0 || name == "self" && path.segments.len() > 1 {
            return Some((self.relative.get(supers)?.clone(), supers.max(1)));
        }
        if self.kept.contains(&name) {
            return None;
        }
        let may_be_globbed = name.starts_with(char::is_uppercase) && PRELUDE.binary_search(&name.as_str()).is_err();
        let other = || self.others.as_ref().filter(|_| may_be_globbed).map(|module| quote!(#module::#first));
        Some((self.named.get(&name).cloned().or_else(other)?, 1))
    }

    /// Tells by how many segments the path has grown.
    fn qualify(&self, path: &mut Path) -> isize {
        let Some((start, replaced)) = self.start_of(path) else { return 0 };
        let PathSegment { ident, arguments } = path.segments[replaced - 1].clone();
        let Ok(mut start) = syn::parse2::<Path>(shown_at(ident.span(), &start)) else { return 0 };
        let growth = start.segments.len().cast_signed() - replaced.cast_signed();
        if let Some(last) = start.segments.last_mut() {
            last.arguments = arguments;
        }
        path.segments = start.segments.into_iter().chain(path.segments.iter().skip(replaced).cloned()).collect();
        growth
    }

    /// In `<T as Trait>::Item` the path is the trait's, and in `<T>::Item` it is no module's business.
    fn qualify_after(&self, qself: &mut Option<QSelf>, path: &mut Path) {
        match qself {
            Some(QSelf { position: 0, .. }) => {}
            Some(QSelf { position, .. }) => *position = position.saturating_add_signed(self.qualify(path)),
            None => _ = self.qualify(path),
        }
    }
}

impl VisitMut for &Qualifier {
    fn visit_pat_mut(&mut self, _: &mut syn::Pat) {}

    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        visit_mut::visit_type_path_mut(self, ty);
        self.qualify_after(&mut ty.qself, &mut ty.path);
    }

    fn visit_expr_path_mut(&mut self, constant: &mut syn::ExprPath) {
        visit_mut::visit_expr_path_mut(self, constant);
        self.qualify_after(&mut constant.qself, &mut constant.path);
    }

    fn visit_trait_bound_mut(&mut self, bound: &mut syn::TraitBound) {
        visit_mut::visit_trait_bound_mut(self, bound);
        self.qualify(&mut bound.path);
    }
}
