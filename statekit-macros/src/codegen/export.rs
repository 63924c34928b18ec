//! What an open class hands to its subclasses, and how a subclass takes it in.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Visibility;

use super::common::{Output, other_traits};
use crate::lower::Ir;
use crate::tokens::exported_name;

/// The parent's path is written outside the module, where it may start with a crate's name or a sibling's. An alias
/// out there can be reached from inside in either case.
fn parent_alias(ir: &Ir) -> Ident {
    format_ident!("__parent_of_{}", ir.head.name, span = Span::call_site())
}

pub fn import_parent(ir: &Ir) -> Option<TokenStream> {
    let parent = ir.parent.as_ref()?;
    let alias = parent_alias(ir);
    Some(quote!(#[allow(unused_imports)] use #parent as #alias;))
}

/// The macro `module::statekit_class!`, which a subclass invokes to learn the shape.
pub fn shape_macro(ir: &Ir, out: &mut Output) {
    let private = ir.private();
    let export = quote!(#[doc(hidden)] #[allow(unused_imports, unreachable_pub, clippy::useless_attribute)] pub use);
    if !ir.is_open() {
        return out.module.extend(quote!(#export #private::expand::closed_class as statekit_class;));
    }
    let name = exported_name(&ir.shape.class().name);
    let shape = ir.shape.encode();
    out.module.extend(quote! {
        #[doc(hidden)]
        #[allow(non_local_definitions)]
        #[macro_export]
        macro_rules! #name {
            ([$($resume:tt)*] $($subclass:tt)*) => { $($resume)*! { #shape $($subclass)* } };
        }
        #export #name as statekit_class;
    });
}

/// The hidden module's own paths, which must not be moved a module down.
pub fn hidden_exports(ir: &Ir) -> TokenStream {
    let depth = ir.shape.level().0;
    let alias = parent_alias(ir);
    let class_trait = ir.named("Class");
    let levels = (0..depth).map(|level| format_ident!("__level{level}"));
    let mut exports = quote!(#(pub use super::super::#alias::__statekit::#levels;)*);
    if depth > 0 {
        let inherited = (depth > 1).then(|| quote!(pub use super::super::super::#alias::__statekit::__traits::*;));
        let own = other_traits(ir).into_iter().filter_map(|(name, visibility)| {
            let visibility = two_modules_down(visibility)?;
            Some(quote!(#visibility use super::super::#name as _;))
        });
        exports.extend(quote!(pub mod __traits { #inherited pub use super::super::#class_trait as _; #(#own)* }));
    }
    if ir.is_open() {
        let level = format_ident!("__level{depth}");
        let ids = ir.ids();
        let kind = ir.named("Kind");
        let states = ir.states.keys().map(|&key| ir.variant(key));
        exports.extend(quote! {
            pub mod #level { pub use super::*; }
            pub use super::{#ids as __Ids, #kind as __Kind, #class_trait as __Class};
            pub mod __states { #(pub use super::super::#states;)* }
        });
    }
    exports
}

/// The same visibility, written two modules further in. `None` for a private item.
fn two_modules_down(visibility: &Visibility) -> Option<TokenStream> {
    match visibility {
        Visibility::Inherited => None,
        Visibility::Restricted(syn::VisRestricted { path, .. }) if path.segments[0].ident == "self" => None,
        Visibility::Restricted(syn::VisRestricted { path, .. }) if path.segments[0].ident == "super" => {
            Some(quote!(pub(in super::super::#path)))
        }
        _ => Some(quote!(#visibility)),
    }
}
