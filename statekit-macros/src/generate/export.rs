//! What an open class hands to its subclasses, and how a subclass takes it in.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::format_ident;

use super::{Output, traits};
use crate::lists::Listed;
use crate::model::Class;
use crate::shape::encode;
use crate::syntax::{Item, Module, TypeItem};
use crate::tokens::{Token, group, mentions, stream};

/// The parent's path is written outside the module, where it may start with a crate's name or a sibling's. An alias
/// out there can be reached from inside in either case.
fn parent_alias(module: &Module) -> Ident {
    format_ident!("__parent_of_{}", module.name.text)
}

pub fn import_parent(class: &Class, module: &Module) -> Option<TokenStream> {
    let (parent, alias) = (stream(class.parent.as_ref()?), parent_alias(module));
    Some(code!(#[allow(unused_imports)] use #parent as #alias;))
}

/// The macro `module::statekit_class!`, which a subclass invokes to learn the shape.
pub fn shape_macro(class: &Class) -> TokenStream {
    let private = class.private();
    let export = code!(#[doc(hidden)] #[allow(unused_imports, unreachable_pub, clippy::useless_attribute)] pub use);
    if !class.is_open() {
        return code!(#export #private::closed_class as statekit_class;);
    }
    // Exported macros share their crate's root. The span tells apart even two expansions of one `macro_rules!`.
    let mut place = DefaultHasher::new();
    format!("{:?}", Span::call_site()).hash(&mut place);
    let (name, shape) =
        (format_ident!("__statekit_{}_{:016x}", class.header.name.text, place.finish()), encode(&class.shape));
    code! {
        #[doc(hidden)]
        #[allow(non_local_definitions)]
        #[macro_export]
        macro_rules! #name {
            ([$($resume:tt)*] $($subclass:tt)*) => { $($resume)*! { #shape $($subclass)* } };
        }
        #export #name as statekit_class;
    }
}

/// The hidden module's own paths, which must not be moved a module down.
pub fn hidden_exports(class: &Class, module: &Module) -> TokenStream {
    let (depth, alias) = (class.shape.depth(), parent_alias(module));
    let levels = (0..depth).map_list(|level| format_ident!("__level{level}"));
    let mut exports = code!(#(pub use super::super::#alias::__statekit::#levels;)*);
    if depth > 0 {
        let inherited = (depth > 1).then(|| code!(pub use super::super::super::#alias::__statekit::__traits::*;));
        let own = traits::other_traits(class)
            .into_iter()
            .filter_map(|(name, visibility)| {
                let visibility = two_modules_down(&visibility)?;
                Some(code!(#visibility use super::super::#name as _;))
            })
            .list();
        let class_trait = class.named("Class");
        exports.extend(code!(pub mod __traits { #inherited pub use super::super::#class_trait as _; #own }));
    }
    if class.is_open() {
        let (level, ids, kind, class_trait) =
            (format_ident!("__level{depth}"), class.ids(), class.named("Kind"), class.named("Class"));
        let states = class.own.states.iter().map_list(|state| class.variant(state.key));
        exports.extend(code! {
            pub mod #level { pub use super::*; }
            pub use super::{#ids as __Ids, #kind as __Kind, #class_trait as __Class};
            pub mod __states { #(pub use super::super::#states;)* }
        });
    }
    exports
}

/// The same visibility, written two modules further in. `None` for a private item.
fn two_modules_down(visibility: &[Token]) -> Option<TokenStream> {
    let path = visibility.get(1).map(|scope| scope.children()).unwrap_or_default();
    let path = if path.first().is_some_and(|keyword| keyword.is("in")) { &path[1..] } else { path };
    match path.first() {
        Some(first) if first.is("self") => None,
        Some(first) if first.is("super") => Some(code!(pub(in super::super::#path))),
        _ => (!visibility.is_empty()).then(|| stream(visibility)),
    }
}

/// Brings into scope what handlers may use without an import.
pub fn imports(class: &Class, out: &mut Output) {
    let (public, quiet) = (
        class.public(),
        code! {
            #[allow(unused_imports, unreachable_pub, deprecated, clippy::useless_attribute, clippy::wildcard_imports)]
        },
    );
    if class.is_open() {
        out.module.extend(code!(#quiet use #public::StateId as _;));
    }
    if class.shape.depth() > 1 {
        out.module.extend(code!(#quiet use self::__statekit::__traits::*;));
    }
    let is_taken = |name: &str| {
        let is_declared =
            |item: &[Token]| item.windows(2).any(|pair| pair[0].is_any(&["struct", "enum"]) && pair[1].is(name));
        class
            .own
            .items
            .iter()
            .any(|item| is_declared(item) || item.iter().any(|it| it.is("use")) && imports_name(item, name))
    };
    for (key, state) in class.shape.states.iter().enumerate() {
        if state.class < class.shape.depth() && !is_taken(&state.name) {
            let (level, name) = (class.level(state.class), class.variant(key));
            out.module.extend(code!(#quiet #[doc(inline)] pub use self::#level::__states::#name;));
        }
    }
    // These give an editor something to resolve where a state is named in an attribute or a block's head.
    let mentions = &class.own.mentions;
    out.impls.extend(code!(#(use self::#mentions as _;)*));
    let ignored = class.own.ignored.iter().filter(|(function, _)| is_nameable(class, *function));
    let ignored = ignored.map(|&(function, span)| crate::tokens::ident(&class.shape.functions[function].name, span));
    let (generics, object, bounds) =
        (crate::paths::declare(class.all_params()), class.object(), class.where_clause(&class.header.predicates));
    let ignored = ignored.list();
    if !ignored.is_empty() {
        out.impls.extend(code!(fn ignored #generics (_: &#object) #bounds { #(let _ = <#object>::#ignored;)* }));
    }
}

/// Whether the function's method can be named here with no generic arguments.
fn is_nameable(class: &Class, function: usize) -> bool {
    let declared = &class.shape.functions[function];
    let is_generic = declared.signature.generics > 0 || declared.signature.types.iter().any(|ty| ty.contains("impl"));
    class.is_method(function) && !is_generic && (declared.class == class.shape.depth() || declared.openness == 2)
}

fn imports_name(item: &[Token], name: &str) -> bool {
    item.iter().enumerate().any(|(at, token)| {
        let is_last = item.get(at + 1).is_none_or(|next| next.is_punct(',') || next.is_punct(';'));
        token.is(name) && is_last || mentions(token.children(), name) && imports_name(token.children(), name)
    })
}

/// What is left to emit of a module that no class can be made of: its other items, and a type for each state.
pub fn without_class(module: &Module, items: &[Item]) -> TokenStream {
    let mut declared =
        items.iter().filter_map(|it| if let Item::Type(ty) = it { Some(&ty.name.text) } else { None }).list();
    let mut body = stream(&module.inner_attributes);
    for item in items {
        match item {
            Item::Other(tokens) => body.extend(stream(tokens)),
            Item::Type(TypeItem { attributes, visibility, rest, .. }) => {
                body.extend(code!(#attributes #visibility #rest))
            }
            Item::Impl(block) => {
                if let Some((name, _)) = block.state.as_ref().filter(|(name, _)| !declared.contains(&&name.text)) {
                    declared.push(&name.text);
                    body.extend(code!(pub struct #name;));
                }
            }
        }
    }
    let (head, name, body) = (stream(&module.head), &module.name, group(Delimiter::Brace, module.braces, body));
    code!(#[allow(unused, missing_docs)] #head #name #body)
}
