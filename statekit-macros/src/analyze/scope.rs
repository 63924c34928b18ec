//! A module that lacks its link to the outside: the import of its struct, or its parent.

use quote::quote;
use syn::{GenericArgument, Type};

use super::model::Model;
use crate::diagnostic::Errors;
use crate::syntax::{Item, Other, last_segment};
use crate::tokens::name_of;

/// Reports a struct that nothing in the module can have brought into scope, and gives the import that would.
pub fn missing_import(object: &Type, items: &[Item], errors: &mut Errors) -> Option<Other> {
    let Type::Path(ty) = object else { return None };
    let name =
        &ty.path.segments.first().filter(|_| ty.path.leading_colon.is_none() && ty.path.segments.len() == 1)?.ident;
    let may_bring_it = |item: &Item| match item {
        Item::Impl(_) => false,
        Item::Type(ty) => name_of(&ty.ident) == name_of(name),
        Item::Other(other) => other.may_bring_any || other.names.contains(&name_of(name)),
    };
    if items.iter().any(may_bring_it) {
        return None;
    }
    errors
        .at(name.span(), format!("`{}` is not in scope in this module; start it with `use super::*;`", name_of(name)));
    Some(Other::unnamed(quote! { use super::*; }))
}

/// For a class with mistakes: the one error for a subclass that lacks `extends`, from which they would all follow.
/// Without any, it may be a class for one instance of a generic struct.
pub fn forgotten_parent(model: &Model) -> Option<Errors> {
    let object = model.header.object();
    let (root, arguments) = last_segment(object).filter(|_| !model.is_in_chain() && model.shape.has_null)?;
    let GenericArgument::Type(last) = arguments.last()? else { return None };
    let root = name_of(root);
    let subclass = name_of(last_segment(last)?.0);
    if !subclass.starts_with(char::is_uppercase) || model.header.params.iter().any(|param| param.name() == subclass) {
        return None;
    }
    let mut error = Errors::default();
    let message = format!(
        "these blocks make `{subclass}` a subclass of `{root}`; add `extends = …` to `#[states]`, with the path of \
         `{root}`'s module"
    );
    error.over(object, message);
    Some(error)
}
