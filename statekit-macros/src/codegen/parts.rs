//! What joins a class to its parts.
//!
//! The code of a part stands where the part's names are in scope: that of an own part in its own module, and that of a
//! shared part in a module inside the class's, which imports the same.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Path;

use super::common::{Output, View, no_lints, other_traits, quiet_import};
use super::{dispatch, remains, states, versions};
use crate::analyze::Part;
use crate::lower::Ir;
use crate::shape::PartId;
use crate::syntax::{Attributes, Imports, is_import, relaxed};
use crate::tokens::name_of;

/// The module of windows that each part has.
pub fn windows_name() -> Ident {
    format_ident!("__statekit_part")
}

/// As a parent's, a part's path is written outside the module.
fn alias(ir: &Ir, part: PartId) -> Ident {
    format_ident!("__part{}_of_{}", part.0, ir.head.name, span = Span::call_site())
}

pub fn aliases(ir: &Ir) -> TokenStream {
    let paths = ir.parts.values().map(|part| &part.listed);
    let aliases = ir.parts.ids().map(|part| alias(ir, part));
    quote!(#(#[allow(unused_imports)] use #paths as #aliases;)*)
}

/// The paths of the hidden module, which must not be moved a module down.
pub fn hidden_exports(ir: &Ir) -> TokenStream {
    let windows = windows_name();
    let of_part = |(id, part): (PartId, &Part)| {
        let alias = alias(ir, id);
        let name = Part::windows_name(id);
        let scope = Part::scope_name(id);
        let globs = part.imports.globs(&quote!(super::#name));
        quote! {
            pub use super::super::#alias::#windows as #name;
            pub mod #scope { pub use super::super::*; #(pub use #globs::*;)* }
        }
    };
    let class = ir.parts.values().any(|part| part.is_shared).then(|| {
        quote!(
            pub mod __class {
                pub use super::super::*;
                pub mod __outside {
                    pub use super::super::super::super::*;
                }
            }
        )
    });
    ir.parts.iter().map(of_part).chain(class).collect()
}

pub fn generate(ir: &Ir, out: &mut Output) {
    if ir.parts.len() == 0 {
        return;
    }
    let View { generics, object, .. } = View::of(ir);
    out.hidden.extend(quote! {
        pub type __Object #generics = #object;
        pub struct __Constants;
    });
    for (id, part) in ir.parts.iter() {
        let alias = alias(ir, id);
        let mut home = quote!(super::#alias);
        if part.is_shared {
            let name = format_ident!("__{}", part.name());
            out.module.extend(shared_module(ir, id, &name));
            home = quote!(self::#name);
        }
        out.module.extend(states::data_imports(ir, id, &home));
    }
}

fn shared_module(ir: &Ir, id: PartId, name: &Ident) -> TokenStream {
    let Part { head, imports, .. } = &ir.parts[id];
    let windows = Part::windows(id);
    let is_copied =
        |name: &Ident| ir.state(name).and_then(|key| ir.states.get(&key)).is_some_and(|it| it.data_part == Some(id));
    let (names, paths): (Vec<_>, Vec<_>) =
        imports.named(&windows).into_iter().filter(|(name, _)| !is_copied(name)).unzip();
    let globs = imports.globs(&windows).into_iter().chain([Imports::relative(&windows, 0)]);
    let quiet = quiet_import();
    let lints = head.attributes.lints().chain(head.inner_attributes.lints()).map(relaxed);
    let from_class = from_class(ir, id, &quote!(super));
    let code = Imports::rerouted(code(ir, id), &windows);
    quote! {
        #(#lints)*
        #[allow(dead_code, unreachable_pub, non_snake_case)]
        mod #name {
            #from_class
            #(#quiet use #paths as #names;)*
            #(#quiet use self::#globs::*;)*
            #code
        }
    }
}

/// All of an own part but its imports. `class` leads to the class's module.
pub fn own(ir: &Ir, part: PartId, class: &Path) -> TokenStream {
    let from_class = from_class(ir, part, &quote!(#class));
    let code = code(ir, part);
    // These give an editor something to resolve where a state is named in an attribute or a block's head.
    let states =
        ir.blocks.iter().filter(|block| block.syntax.part == Some(part)).filter_map(|it| it.syntax.state.as_ref());
    let mentions = states.map(|(name, _)| name).filter(|name| ir.state(name).is_some()).chain(&ir.mentions);
    let quiet = no_lints();
    quote!(#from_class #code #quiet const _: () = { #(use #class::#mentions as _;)* };)
}

/// Imports the states and the types that the macro has added, unless the part has something of that name.
fn from_class(ir: &Ir, part: PartId, class: &TokenStream) -> TokenStream {
    let public = ir.public();
    let quiet = quiet_import();
    let taken: Vec<_> = ir.parts[part].imports.named(class).iter().map(|(name, _)| name_of(name)).collect();
    let states = ir.shape.states.ids().map(|state| ir.variant(state));
    let class_trait = ir.is_in_chain().then(|| ir.named("Class"));
    let kind = ir.is_open().then(|| ir.named("Kind"));
    let names = states.chain([ir.ids()]).chain(class_trait).chain(kind).filter(|name| !taken.contains(&name_of(name)));
    let traits = other_traits(ir).into_iter().map(|(name, _)| name);
    let inherited = (ir.shape.level().0 > 1).then(|| quote!(__statekit::__traits::*,));
    let ids = ir.is_open().then(|| quote!(#quiet use #public::StateId as _;));
    quote!(#quiet use #class::{__statekit, #inherited #(#names,)* #(#traits as _,)*}; #ids)
}

fn code(ir: &Ir, part: PartId) -> TokenStream {
    let items = ir.parts[part].items.iter().map(|item| &item.written).filter(|item| !is_import(item));
    let written = [states::data, versions::definitions, dispatch::inherent, remains::of].map(|of| of(ir, Some(part)));
    let constants = &ir.constants[part];
    let constants = (!constants.is_empty()).then(|| {
        quote!(#[allow(non_snake_case, trivial_numeric_casts, clippy::all, clippy::pedantic)] impl __statekit::__Constants { #(#constants)* })
    });
    quote!(#(#items)* #(#written)* #constants)
}
