//! The tables through which an open class's functions reach the versions of its subclasses.
//!
//! Each open class has a trait `__Functions`, with a method for each function that it introduces. The method runs the
//! version in a given block. A subclass overrides only those that it has versions of, and the rest fall to its parent.

use proc_macro2::TokenStream;
use quote::format_ident;

use super::call::Call;
use super::data::Flat;
use super::dispatch::{Versions, empty};
use super::signature::{arguments, names, outside_impl, turbofish};
use super::{Output, group_states, kind, or_none};
use crate::lists::Listed;
use crate::model::{Class, Handler};
use crate::paths::{declare, local, number};
use crate::shape::FunctionId;
use crate::syntax::Function;
use crate::tokens::{Token, ident, stream};

pub fn generate(class: &Class, out: &mut Output) {
    if !class.is_in_chain() {
        return;
    }
    let (private, versions, first_block) = (class.private(), Versions::of(class), number(class.lookup.globals[0]));
    let (ids, public) = (class.ids(), class.public());
    out.impls.extend(code! {
        impl #private::Table for #ids {
            const IT: &'static Self = &<Self as #public::StateId>::ALL[0];
            const FIRST_BLOCK: ::core::primitive::u16 = #first_block;
        }
    });
    if class.is_open() {
        functions_trait(class, &versions, out);
    }
    for level in kind::open_levels(class) {
        overrides(class, level, &versions, out);
    }
    blocks(class, out);
    demand_defaults(class, out);
}

fn virtual_functions(class: &Class) -> impl Iterator<Item = FunctionId> {
    (0..class.shape.functions.len()).filter(|&function| class.is_virtual(function))
}

/// The table's method, with the signature of `first`. Only the introducing class has an `otherwise`, for no block.
fn method(
    class: &Class,
    function: FunctionId,
    first: &Handler,
    versions: &Versions,
    otherwise: Option<TokenStream>,
) -> TokenStream {
    let (syntax, spell) = (&first.syntax, |tokens: &[Token]| outside_impl(class, tokens));
    let (this, block, private, object) = (local("this"), local("block"), class.private(), class.object());
    let inner_generics =
        spell(syntax.written_generics.get(1..syntax.written_generics.len().saturating_sub(1)).unwrap_or_default());
    let (lifetime, generics) = match first.receiver.lifetime.as_slice() {
        [_, name] if !name.is("_") => (stream(&first.receiver.lifetime), inner_generics),
        _ => {
            let lifetime = unused_lifetime(class, syntax);
            (code!(#lifetime), code!(#lifetime, #inner_generics))
        }
    };
    let (names, types) = (arguments(syntax), syntax.params.iter().map_list(|param| spell(&param.ty)));
    let (mutable, output, bounds) =
        (first.receiver.mutable.then(|| code!(mut)), spell(&syntax.output), spell(&syntax.where_clause));

    let (name, turbofish) = (ident(&syntax.name.text, syntax.name.span()), turbofish(syntax));
    let level = class.shape.functions[function].class;
    let (path, level_arguments) = (class.level(level), kind::arguments(class, level));
    let entry = class.table_entry(function, name.span());
    let passed = code!(#turbofish (#private::Table::IT, #this, #block, #(#names),*));
    let inherited = code!(<Self::__Parent as #path::__Functions #level_arguments>::#entry #passed);
    let span = proc_macro2::Span::call_site().located_at(syntax.keyword.span());
    let track_caller = versions.track_caller(function);
    let (attributes, signature) = (
        code!(#[inline] #track_caller),
        code_at! {span=>
            <#generics>(&#lifetime self, #this: &#lifetime #mutable #object, #block: ::core::primitive::u16,
                #(#names: #types),*) #output #bounds
        },
    );

    let call = Call::new(class, function, first, code!(#this));
    let mut arms = versions.get(function).iter().map_list(|it| (number(it.block), call.to(it)));
    let is_routed = entry != name;
    let last = match otherwise {
        Some(otherwise) => otherwise,
        None if is_routed => arms.pop().map(|(_, call)| call).unwrap_or_default(),
        None => inherited.clone(),
    };
    let arms = arms.into_iter().map(|(block, call)| code!(#block => #call,)).joined();
    let own = code!(match #block { #arms _ => #last });
    match (level == class.shape.depth(), is_routed) {
        (false, _) => code_at!(span=> #attributes fn #name #signature { #own }),
        (true, false) => code!(#attributes fn #name #signature { if Self::__IS_BASE { #own } else { #inherited } }),
        (true, true) => code! {
            #attributes fn #name #signature { #own }
            #attributes fn #entry #signature { if Self::__owns(#block) { Self::#name #passed } else { #inherited } }
        },
    }
}

/// A name for the object's lifetime, which the compiler shows when an override's type differs.
fn unused_lifetime(class: &Class, function: &Function) -> syn::Lifetime {
    let mut name = "'object".to_owned();
    while names(function, &name) || class.all_params().any(|param| param.name == name) {
        name.push('_');
    }
    syn::Lifetime::new(&name, proc_macro2::Span::call_site())
}

/// Whether objects of exactly this class can end up in the version that does nothing.
pub fn is_ever_empty(class: &Class, function: FunctionId) -> bool {
    let mut sites = class.shape.sites.iter().filter(|site| site.function == function);
    class.shape.concrete().into_iter().any(|state| class.running(state, function).is_none())
        || sites.any(|site| class.with_body(class.lookup.reached(&class.shape, site), function).is_none())
}

/// Notes which functions' results have to be asked about, should a subclass ignore them.
pub fn mark_probed(class: &mut Class) {
    for place in 0..class.own.declarations.len() {
        let (function, first) = class.own.declarations[place];
        let syntax = &class.own.handlers[first].syntax;
        let ty = syntax.return_type();
        let mut generics = class.all_params().chain(&syntax.generics).map(|param| param.name.as_str()).chain(["Self"]);
        let is_concrete = !generics.any(|name| crate::tokens::mentions(ty, name));
        drop(generics);
        class.shape.functions[function].probed =
            !ty.is_empty() && is_concrete && class.is_virtual(function) && !is_ever_empty(class, function);
    }
}

fn functions_trait(class: &Class, versions: &Versions, out: &mut Output) {
    let private = class.private();
    let mut methods = TokenStream::new();
    for &(function, place) in class.own.declarations.iter().filter(|(function, _)| class.is_virtual(*function)) {
        let first = &class.own.handlers[place];
        let (ty, name) = (first.syntax.return_type(), &first.syntax.name.text);
        let is_never = matches!(ty, [only] if only.is_punct('!'));
        let probe = if is_never { code!(#private::Never) } else { outside_impl(class, ty) };
        let otherwise = if ty.is_empty() || is_ever_empty(class, function) {
            empty(class, &first.syntax)
        } else if is_never {
            code!(#private::no_empty_version(#name))
        } else {
            code! {
                ::core::option::Option::unwrap_or_else(#private::Probe::<#probe>::make(), ||
                    #private::no_empty_version(#name))
            }
        };
        methods.extend(method(class, function, first, versions, Some(otherwise)));
        if class.shape.functions[function].probed {
            let constant = default_constant(function);
            out.hidden
                .extend(code!(pub const #constant: ::core::primitive::bool = #private::Probe::<#probe>::HAS_DEFAULT;));
        }
    }
    let (generics, arguments, bounds) =
        (declare(class.all_params()), kind::arguments(class, class.shape.depth()), kind::bounds(class));
    out.hidden.extend(code! {
        use #private::NoDefault as _;

        unlisted! { pub trait __Functions #generics: #private::Table #bounds {
            type __Parent: __Functions #arguments;
            const __IS_BASE: ::core::primitive::bool = false;

            #[inline(always)]
            fn __owns(block: ::core::primitive::u16) -> ::core::primitive::bool {
                Self::__IS_BASE || block >= <Self as #private::Table>::FIRST_BLOCK && block != #private::NONE
            }
            #methods
        } }
    });
}

fn default_constant(function: FunctionId) -> proc_macro2::Ident {
    format_ident!("__HAS_DEFAULT_{function}")
}

fn overrides(class: &Class, level: usize, versions: &Versions, out: &mut Output) {
    let items = if level == class.shape.depth() {
        code!(
            type __Parent = Self;
            const __IS_BASE: ::core::primitive::bool = true;
        )
    } else {
        let parent = class.level(class.shape.depth() - 1);
        let functions = virtual_functions(class).filter(|&function| class.shape.functions[function].class == level);
        let methods =
            functions.filter_map(|it| Some(method(class, it, versions.get(it).first()?, versions, None))).list();
        code!(type __Parent = #parent::__Ids; #methods)
    };
    let (generics, path, arguments, bounds) =
        (declare(class.all_params()), class.level(level), kind::arguments(class, level), kind::bounds(class));
    let ids = class.ids();
    out.impls.extend(code!(impl #generics #path::__Functions #arguments for #ids #bounds { #items }));
}

/// The runtime's `Virtual`: which block each call reaches in this class.
fn blocks(class: &Class, out: &mut Output) {
    let (shape, private, Flat { ty, generics, bounds }) = (&class.shape, class.private(), Flat::of(class));
    let mut is_stateful = vec![false; shape.functions.len()];
    for block in &shape.blocks {
        for version in &block.versions {
            is_stateful[version.function] |= block.state.is_some();
        }
    }
    let concrete = shape.concrete();
    let by_state = virtual_functions(class).filter(|&function| is_stateful[function]).map_list(|function| {
        let mut groups = group_states(class, &|state| class.running(state, function));
        let otherwise = groups.pop().and_then(|(block, _)| block);
        let arms = groups.into_iter().map_list(|(block, states)| {
            let (indices, block) =
                (states.into_iter().filter_map(|it| concrete.binary_search(&it).ok()).map_list(number), or_none(block));
            code!(#(#indices)|* => then(#block),)
        });
        let (function, otherwise) = (number(function), or_none(otherwise));
        code!(#function => match index { #arms _ => then(#otherwise) },)
    });
    let globals = (0..shape.functions.len()).map_list(|function| or_none(class.lookup.global(shape, function)));
    let sites =
        shape.sites.iter().map_list(|site| or_none(class.with_body(class.lookup.reached(shape, site), site.function)));
    out.impls.extend(code! {
        impl #generics #private::Virtual for #ty #bounds {
            const SITES: &'static [::core::primitive::u16] = &[#(#sites),*];

            #[inline(always)]
            fn block<const __F: ::core::primitive::usize, __R>(
                id: <Self as #private::Layout>::Id,
                then: impl ::core::ops::FnOnce(::core::primitive::u16) -> __R,
            ) -> __R {
                const GLOBALS: &[::core::primitive::u16] = &[#(#globals),*];
                let index = id as ::core::primitive::u16;
                match __F { #by_state _ => then(GLOBALS[__F]) }
            }
        }
    });
}

/// A subclass may bring an inherited function to do nothing, without being able to name its result.
fn demand_defaults(class: &Class, out: &mut Output) {
    for (function, declared) in class.shape.functions.iter().enumerate() {
        if !declared.probed || declared.class == class.shape.depth() || !is_ever_empty(class, function) {
            continue;
        }
        let ignored = class.own.ignored.iter().find(|(ignored, _)| *ignored == function).map(|(_, span)| *span);
        let lacking = || {
            class.own.states.iter().find(|it| {
                !class.shape.states[it.key].is_abstract && class.lookup.first(&class.shape, it.key, function).is_none()
            })
        };
        let Some(span) = ignored.or_else(|| lacking().map(|state| state.name.span())) else { continue };
        let result = declared.signature.types.last().map_or("", String::as_str).replace('{', "{{").replace('}', "}}");
        let message =
            format!("`{}` returns `{result}`, which has no `Default`; give this state a version of it", declared.name);
        let (level, constant) = (class.level(declared.class), default_constant(function));
        out.impls.extend(code_at!(span=> const _: () = ::core::assert!(#level::#constant, #message);));
    }
}
