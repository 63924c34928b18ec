//! The flat enum that holds state data. A class with no data uses its id enum for it.

mod traits;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::Output;
use crate::model::Class;
use crate::paths::{apply, declare, number};
use crate::shape::StateKey;
use crate::tokens::{mentions, stream};

/// The flat enum's type, with what an `impl` for it needs.
pub struct Flat {
    pub ty: TokenStream,
    pub generics: TokenStream,
    pub bounds: TokenStream,
}

impl Flat {
    pub fn of(class: &Class) -> Self {
        if !has_data(class) {
            let ids = class.ids();
            return Self { ty: quote!(#ids), generics: TokenStream::new(), bounds: quote!(where) };
        }
        let (params, kind) = (&class.header.params, class.header.kind.as_ref());
        let predicates = class.header.storage_predicates.iter();
        let predicates =
            predicates.filter(|it| !mentions(it, "Self") && !kind.is_some_and(|kind| mentions(it, &kind.name)));
        let (arguments, predicates) = (apply(params, None), predicates.map(|it| stream(it)));
        Self {
            ty: quote!(__statekit::__Flat #arguments),
            generics: declare(params),
            bounds: quote!(where #(#predicates,)*),
        }
    }
}

pub fn has_data(class: &Class) -> bool {
    class.shape.states.iter().any(|state| state.data.is_some())
}

fn data_states(class: &Class) -> Vec<StateKey> {
    (0..class.shape.states.len()).filter(|&state| class.shape.states[state].data.is_some()).collect()
}

/// The states whose data is live in `state`, in the order of their slots.
fn live(class: &Class, state: StateKey) -> Vec<StateKey> {
    class.shape.lineage(state).into_iter().rev().filter(|&family| class.shape.states[family].data.is_some()).collect()
}

/// One variant of the flat enum.
struct Variant {
    state: StateKey,
    path: TokenStream,
    live: Vec<StateKey>,
}

impl Variant {
    fn all(class: &Class) -> Vec<Self> {
        let variant = |state| {
            let name = class.variant(state);
            Self { state, path: quote!(Self::#name), live: live(class, state) }
        };
        class.shape.concrete().into_iter().map(variant).collect()
    }

    fn bindings(&self, prefix: &str) -> Vec<Ident> {
        (0..self.live.len()).map(|slot| format_ident!("{prefix}{slot}")).collect()
    }

    fn pattern(&self, prefix: &str) -> TokenStream {
        let (path, bindings) = (&self.path, self.bindings(prefix));
        quote!(#path(#(#bindings),*))
    }
}

/// What stands in the enum while its data is moved: a state with none, or else a variant made for it.
fn placeholder(class: &Class) -> Option<StateKey> {
    class.shape.concrete().into_iter().find(|&state| live(class, state).is_empty())
}

pub fn generate(class: &Class, out: &mut Output) {
    traits::generate(class, out);
    initial(class, out);
    if !has_data(class) {
        return;
    }
    let Flat { generics, bounds, .. } = Flat::of(class);
    let variants = Variant::all(class).into_iter().map(|variant| {
        let (name, types) = (class.variant(variant.state), variant.live.iter().map(|&data| class.state_type(data)));
        quote!(#name(#(#types),*))
    });
    let data = data_states(class).into_iter().map(|state| {
        let (name, ty) = (class.variant(state), class.state_type(state));
        quote!(#name(#ty))
    });
    let vacant = placeholder(class).is_none().then(|| quote!(__Vacant(),));
    let markers = class.header.params.iter().filter(|param| param.declaration.len() <= 2).map(|param| {
        let argument = stream(&param.argument);
        if param.is_lifetime() { quote!(&#argument ()) } else { quote!(*const #argument) }
    });
    let unused = (!class.header.params.is_empty())
        .then(|| quote!(__Unused(::core::convert::Infallible, ::core::marker::PhantomData<fn(#(#markers),*)>),));
    out.hidden.extend(quote! {
        pub enum __Flat #generics #bounds { #(#variants,)* #vacant #unused }
        pub enum __Datum #generics #bounds { #(#data,)* #unused }
    });
    for state in data_states(class) {
        holds(class, state, out);
    }
}

fn holds(class: &Class, state: StateKey, out: &mut Output) {
    let (Flat { ty, generics, bounds }, private, data) = (Flat::of(class), class.private(), class.state_type(state));
    let (slot, name, option) = (live(class, state).len() - 1, class.variant(state), quote!(::core::option::Option));
    let members = class.shape.concrete().into_iter().filter(|&member| class.shape.is_within(member, state));
    let (field, members): (_, Vec<_>) = (number(slot), members.map(|member| class.variant(member)).collect());
    let get = quote!(match this { #(Self::#members { #field: data, .. } => #option::Some(data),)* _ => #option::None });
    // An abstract state that nothing extends yet has no slot.
    let supply = (!members.is_empty()).then(|| quote!(inbox[#slot] = #option::Some(__statekit::__Datum::#name(data));));
    out.impls.extend(quote! {
        impl #generics #private::Holds<#data> for #ty #bounds {
            #[inline]
            fn get(this: &Self) -> #option<&#data> { #get }

            #[inline]
            fn get_mut(this: &mut Self) -> #option<&mut #data> { #get }

            #[inline(always)]
            fn supply(data: #data, inbox: &mut <Self as #private::Layout>::Inbox) { #supply }
        }
    });
}

fn initial(class: &Class, out: &mut Output) {
    let (Flat { ty, generics, bounds }, private) = (Flat::of(class), class.private());
    let state = class.shape.entered(class.shape.initial).unwrap_or(class.shape.initial);
    let (id, types): (_, Vec<_>) =
        (class.id(state), live(class, state).into_iter().map(|it| class.state_type(it)).collect());
    // Generic code makes objects of any subclass, so in a chain the `Default` is required, not asked about.
    let conditions = types.iter().filter(|_| !class.is_in_chain());
    out.impls.extend(quote! {
        impl #generics #private::Initial for #ty #bounds #(for<'__any> #conditions: ::core::default::Default,)* {
            #[inline]
            fn initial(inbox: &mut <Self as #private::Layout>::Inbox) -> <Self as #private::Layout>::Id {
                #(<Self as #private::Holds<#types>>::supply(<#types as ::core::default::Default>::default(), inbox);)*
                #id
            }
        }
    });
}

/// The items of `Layout` that have to do with data.
pub fn layout_items(class: &Class) -> TokenStream {
    let (private, option) = (class.private(), quote!(::core::option::Option));
    if !has_data(class) {
        return quote! {
            type Datum = ::core::convert::Infallible;
            type Inbox = [#option<<Self as #private::Layout>::Datum>; 0];

            #[inline(always)]
            fn id(this: &Self) -> Self { *this }

            #[inline(always)]
            fn assemble(id: Self, _: &mut <Self as #private::Layout>::Inbox) -> Self { id }
        };
    }

    let (slots, datum_at) = super::layout::slots(class, &quote!(datum_at), &|state| live(class, state));
    let variants = Variant::all(class);
    let (paths, ids): (Vec<_>, Vec<_>) = variants.iter().map(|it| (&it.path, class.id(it.state))).unzip();
    let assembled = variants.iter().map(|variant| {
        let (slots, names) = (0..variant.live.len(), variant.live.iter().map(|&data| class.variant(data)));
        quote!(#(#private::unwrap_datum(match inbox[#slots].take() {
            #option::Some(__statekit::__Datum::#names(data)) => #option::Some(data),
            _ => #option::None,
        })),*)
    });
    let dismantled = variants.iter().filter(|variant| !variant.live.is_empty()).map(|variant| {
        let (pattern, bindings) = (variant.pattern("data"), variant.bindings("data"));
        let (names, empty) =
            (variant.live.iter().map(|&data| class.variant(data)), vec![&option; slots - variant.live.len()]);
        quote!(#pattern => [#(#option::Some(__statekit::__Datum::#names(#bindings)),)* #(#empty::None,)*],)
    });
    let defaults = data_states(class).into_iter().map(|state| {
        let (key, name, ty) = (number(state), class.variant(state), class.state_type(state));
        let is_promised = class.shape.states[state].data.as_ref().is_some_and(|data| data.has_default);
        let span = syn::spanned::Spanned::span(&ty);
        let value = if is_promised {
            quote_spanned!(span=> #option::Some(<#ty as ::core::default::Default>::default()))
        } else {
            quote!(#private::Probe::<#ty>::make())
        };
        quote!(#key => #option::map(#value, __statekit::__Datum::#name),)
    });
    let stand_in = placeholder(class).map_or_else(|| format_ident!("__Vacant"), |state| class.variant(state));
    let (arguments, any_id) = (apply(&class.header.params, None), ids.last());
    quote! {
        type Datum = __statekit::__Datum #arguments;
        type Inbox = [#option<<Self as #private::Layout>::Datum>; #slots];

        #[inline(always)]
        fn id(this: &Self) -> <Self as #private::Layout>::Id {
            match this { #(#paths(..) => #ids,)* _ => #any_id }
        }

        #[inline]
        fn assemble(id: <Self as #private::Layout>::Id, inbox: &mut <Self as #private::Layout>::Inbox) -> Self {
            match id { #(#ids => #paths(#assembled),)* }
        }

        #[inline]
        fn dismantle(this: &mut Self) -> <Self as #private::Layout>::Inbox {
            match ::core::mem::replace(this, Self::#stand_in()) {
                #(#dismantled)*
                _ => [const { #option::None }; #slots],
            }
        }

        #[inline]
        fn default_datum(key: ::core::primitive::u16) -> #option<<Self as #private::Layout>::Datum> {
            match key { #(#defaults)* _ => #option::None }
        }

        #datum_at
    }
}
