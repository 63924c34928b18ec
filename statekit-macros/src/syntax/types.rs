//! Questions about types, and copies of them that are fit for comparing.

use proc_macro2::{Ident, Span};
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{FnArg, GenericArgument, Lifetime, Macro, Path, PathArguments, PathSegment, ReturnType, Signature, Type};

use crate::tokens::{Tree, find};

/// Starts the names given to the elided lifetimes of a block's type.
pub const ELIDED: &str = "elided_";

/// Syntax that can name generic parameters and `Self`.
pub trait Mentions {
    fn visit(&self, names: &mut Names);

    /// Each lifetime, the first name of each path, and `impl` and `!` where they are types. In source order.
    fn names(&self) -> Vec<String> {
        let mut names = Names(Vec::new());
        self.visit(&mut names);
        names.0
    }

    fn mentions(&self, name: &str) -> bool {
        self.names().iter().any(|found| found == name)
    }
}

pub struct Names(Vec<String>);

impl Visit<'_> for Names {
    fn visit_lifetime(&mut self, lifetime: &Lifetime) {
        self.0.push(lifetime.to_string());
    }

    fn visit_path(&mut self, path: &Path) {
        self.0.extend(path.segments.first().filter(|_| path.leading_colon.is_none()).map(|it| it.ident.to_string()));
        visit::visit_path(self, path);
    }

    fn visit_type_impl_trait(&mut self, ty: &syn::TypeImplTrait) {
        self.0.push("impl".to_owned());
        visit::visit_type_impl_trait(self, ty);
    }

    fn visit_type_never(&mut self, _: &syn::TypeNever) {
        self.0.push("!".to_owned());
    }

    fn visit_macro(&mut self, call: &Macro) {
        find(call.tokens.clone(), &mut |tokens, at| {
            let quote = if at > 0 && tokens[at - 1].is_punct('\'') { "'" } else { "" };
            self.0.extend(tokens[at].ident().map(|word| format!("{quote}{word}")));
            false
        });
    }
}

macro_rules! mentions {
    ($($Syntax:ident: $visit:ident,)*) => {$(
        impl Mentions for syn::$Syntax {
            fn visit(&self, names: &mut Names) {
                names.$visit(self);
            }
        }
    )*};
}

mentions! {
    Type: visit_type,
    WherePredicate: visit_where_predicate,
    GenericArgument: visit_generic_argument,
    Generics: visit_generics,
}

impl<T: Mentions> Mentions for [T] {
    fn visit(&self, names: &mut Names) {
        self.iter().for_each(|item| item.visit(names));
    }
}

/// Apart from its receiver.
impl Mentions for Signature {
    fn visit(&self, names: &mut Names) {
        names.visit_generics(&self.generics);
        for input in &self.inputs {
            if let FnArg::Typed(param) = input {
                names.visit_type(&param.ty);
            }
        }
        names.visit_return_type(&self.output);
    }
}

/// The type without parentheses around it.
pub fn bare(ty: &Type) -> &Type {
    match ty {
        Type::Paren(inner) => bare(&inner.elem),
        Type::Group(inner) => bare(&inner.elem),
        _ => ty,
    }
}

/// `None` for `()`.
pub fn result_of(signature: &Signature) -> Option<&Type> {
    let ReturnType::Type(_, ty) = &signature.output else { return None };
    (!matches!(bare(ty), Type::Tuple(tuple) if tuple.elems.is_empty())).then_some(ty)
}

/// A path type's last name, and its generic arguments.
pub fn last_segment(ty: &Type) -> Option<(&Ident, Vec<&GenericArgument>)> {
    let Type::Path(syn::TypePath { qself: None, path, .. }) = bare(ty) else { return None };
    let PathSegment { ident, arguments } = path.segments.last()?;
    match arguments {
        PathArguments::None => Some((ident, Vec::new())),
        PathArguments::AngleBracketed(arguments) => Some((ident, arguments.args.iter().collect())),
        PathArguments::Parenthesized(_) => None,
    }
}

/// `a::b::C<d::E>` as `C<E>`.
pub fn without_paths(ty: &Type) -> Type {
    Simplify { drops_paths: true, drops_lifetimes: false }.copy(ty)
}

/// `&'a C<'b, T>` as `&C<T>`.
pub fn without_lifetimes(ty: &Type) -> Type {
    Simplify { drops_paths: false, drops_lifetimes: true }.copy(ty)
}

/// Also drops what never changes a type: parentheses, a turbofish and trailing commas.
struct Simplify {
    drops_paths: bool,
    drops_lifetimes: bool,
}

impl Simplify {
    fn copy(mut self, ty: &Type) -> Type {
        let mut copy = ty.clone();
        self.visit_type_mut(&mut copy);
        copy
    }
}

impl VisitMut for Simplify {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let has_bounds = |ty: &Type| matches!(ty, Type::TraitObject(it) if it.bounds.len() > 1);
        visit_mut::visit_type_mut(self, ty);
        match ty {
            Type::Paren(inner) if !has_bounds(&inner.elem) => *ty = (*inner.elem).clone(),
            Type::Reference(reference) if self.drops_lifetimes => reference.lifetime = None,
            Type::Tuple(tuple) if tuple.elems.len() > 1 => tuple.elems = tuple.elems.iter().cloned().collect(),
            Type::TraitObject(object) if self.drops_lifetimes => {
                let traits = object.bounds.iter().filter(|bound| !matches!(bound, syn::TypeParamBound::Lifetime(_)));
                object.bounds = traits.cloned().collect();
            }
            Type::Path(path) if self.drops_paths && path.qself.is_none() => {
                path.path.leading_colon = None;
                path.path.segments = path.path.segments.last().cloned().into_iter().collect();
            }
            _ => {}
        }
    }

    fn visit_path_arguments_mut(&mut self, arguments: &mut PathArguments) {
        visit_mut::visit_path_arguments_mut(self, arguments);
        if let PathArguments::AngleBracketed(list) = arguments {
            let is_kept = |it: &&GenericArgument| !self.drops_lifetimes || !matches!(it, GenericArgument::Lifetime(_));
            (list.colon2_token, list.args) = (None, list.args.iter().filter(is_kept).cloned().collect());
            if list.args.is_empty() {
                *arguments = PathArguments::None;
            }
        }
    }
}

/// Gives each elided lifetime of a type a name that starts with `prefix`. Returns the type and those lifetimes.
pub fn named_lifetimes(ty: &Type, prefix: &str) -> (Type, Vec<Lifetime>) {
    struct Namer<'a>(&'a str, Vec<Lifetime>);

    impl VisitMut for Namer<'_> {
        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            if lifetime.ident == "_" {
                *lifetime = Lifetime::new(&format!("'{}{}", self.0, self.1.len()), Span::call_site());
                self.1.push(lifetime.clone());
            }
        }

        fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
            reference.lifetime.get_or_insert_with(|| Lifetime::new("'_", Span::call_site()));
            visit_mut::visit_type_reference_mut(self, reference);
        }

        // In `fn(&T)` and `Fn(&T)` an elided lifetime belongs to that signature.
        fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}
        fn visit_parenthesized_generic_arguments_mut(&mut self, _: &mut syn::ParenthesizedGenericArguments) {}
    }

    let mut ty = ty.clone();
    let mut namer = Namer(prefix, Vec::new());
    namer.visit_type_mut(&mut ty);
    (ty, namer.1)
}
