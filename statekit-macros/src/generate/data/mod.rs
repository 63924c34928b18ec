//! The flat enum that holds state data. A class with no data uses its id enum for it.

mod abilities;
mod traits;

use proc_macro2::{Ident, TokenStream};
use quote::format_ident;

use super::Output;
use crate::lists::Listed;
use crate::model::Class;
use crate::paths::{apply, declare, number};
use crate::shape::StateKey;
use crate::tokens::{mentions, reread, span_of, stream};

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
            return Self { ty: code!(#ids), generics: TokenStream::new(), bounds: code!(where) };
        }
        let (params, kind) = (&class.header.params, class.header.kind.as_ref());
        let predicates = class.header.storage_predicates.iter();
        let predicates =
            predicates.filter(|it| !mentions(it, "Self") && !kind.is_some_and(|kind| mentions(it, &kind.name)));
        let (arguments, predicates) = (apply(params, None), predicates.list());
        Self {
            ty: code!(__statekit::__Flat #arguments),
            generics: declare(params),
            bounds: code!(where #(#predicates,)*),
        }
    }
}

pub fn has_data(class: &Class) -> bool {
    class.shape.states.iter().any(|state| state.data.is_some())
}

fn data_states(class: &Class) -> Vec<StateKey> {
    (0..class.shape.states.len()).filter_list(|&state| class.shape.states[state].data.is_some())
}

/// The states whose data is live in `state`, in the order of their slots.
fn live(class: &Class, state: StateKey) -> Vec<StateKey> {
    class.shape.lineage(state).into_iter().rev().filter_list(|&family| class.shape.states[family].data.is_some())
}

/// The state that a new object is in.
fn first_state(class: &Class) -> StateKey {
    class.shape.entered(class.shape.initial).unwrap_or(class.shape.initial)
}

/// Not the state's name, or the compiler would offer to import this variant where that name is misused.
fn variant_name(state: StateKey) -> Ident {
    format_ident!("State{state}")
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
            let name = variant_name(state);
            Self { state, path: code!(Self::#name), live: live(class, state) }
        };
        class.shape.concrete().into_iter().map_list(variant)
    }

    fn bindings(&self, prefix: &str) -> Vec<Ident> {
        (0..self.live.len()).map_list(|slot| format_ident!("{prefix}{slot}"))
    }

    fn pattern(&self, prefix: &str) -> TokenStream {
        let (path, bindings) = (&self.path, self.bindings(prefix));
        code!(#path(#(#bindings),*))
    }
}

/// What stands in the enum while its data is moved: a state with none, or else a variant made for it.
fn placeholder(class: &Class) -> Option<StateKey> {
    class.shape.concrete().into_iter().find(|&state| live(class, state).is_empty())
}

pub fn generate(class: &Class, out: &mut Output) {
    traits::generate(class, out);
    abilities::generate(class, out);
    initial(class, out);
    if !has_data(class) {
        return;
    }
    let Flat { generics, bounds, .. } = Flat::of(class);
    let variants = Variant::all(class).into_iter().map_list(|variant| {
        let (name, types) = (variant_name(variant.state), variant.live.iter().map_list(|&data| class.state_type(data)));
        code!(#name(#(#types),*))
    });
    let data = data_states(class).into_iter().map_list(|state| {
        let (name, ty) = (variant_name(state), class.state_type(state));
        code!(#name(#ty))
    });
    let vacant = placeholder(class).is_none().then(|| code!(__Vacant(),));
    let markers = class.header.params.iter().filter(|param| param.declaration.len() <= 2).map_list(|param| {
        let argument = stream(&param.argument);
        if param.is_lifetime() { code!(&#argument ()) } else { code!(*const #argument) }
    });
    let unused = (!class.header.params.is_empty())
        .then(|| code!(__Unused(::core::convert::Infallible, ::core::marker::PhantomData<fn(#(#markers),*)>),));
    out.hidden.extend(code! {
        pub enum __Flat #generics #bounds { #(#variants,)* #vacant #unused }
        pub enum __Datum #generics #bounds { #(#data,)* #unused }
    });
    for state in data_states(class) {
        holds(class, state, out);
    }
}

fn holds(class: &Class, state: StateKey, out: &mut Output) {
    let (Flat { ty, generics, bounds }, private, data) = (Flat::of(class), class.private(), class.state_type(state));
    let (slot, name, option) = (live(class, state).len() - 1, variant_name(state), code!(::core::option::Option));
    let members = class.shape.concrete().into_iter().filter(|&member| class.shape.is_within(member, state));
    let (field, members) = (number(slot), members.map_list(variant_name));
    let get = code!(match this { #(Self::#members { #field: data, .. } => #option::Some(data),)* _ => #option::None });
    // An abstract state that nothing extends yet has no slot.
    let supply = (!members.is_empty()).then(|| code!(inbox[#slot] = #option::Some(__statekit::__Datum::#name(data));));
    out.impls.extend(code! {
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
    let state = first_state(class);
    let (id, types) = (class.id(state), live(class, state).into_iter().map_list(|it| class.state_type(it)));
    // Generic code makes objects of any subclass, so in a chain the `Default` is required, not asked about.
    let conditions = types.iter().filter_list(|_| !class.is_in_chain());
    out.impls.extend(code! {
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
    let (private, option) = (class.private(), code!(::core::option::Option));
    if !has_data(class) {
        return code! {
            type Datum = ::core::convert::Infallible;
            type Inbox = [#option<<Self as #private::Layout>::Datum>; 0];

            #[inline(always)]
            fn id(this: &Self) -> Self { *this }

            #[inline(always)]
            fn assemble(id: Self, _: &mut <Self as #private::Layout>::Inbox) -> Self { id }
        };
    }

    let (slots, datum_at) = super::layout::slots(class, &code!(datum_at), &|state| live(class, state));
    let variants = Variant::all(class);
    let (paths, ids) = (variants.iter().map_list(|it| &it.path), variants.iter().map_list(|it| class.id(it.state)));
    let assembled = variants.iter().map_list(|variant| {
        let (slots, names) = ((0..variant.live.len()).list(), variant.live.iter().map_list(|&data| variant_name(data)));
        code!(#(#private::unwrap_datum(match inbox[#slots].take() {
            #option::Some(__statekit::__Datum::#names(data)) => #option::Some(data),
            _ => #option::None,
        })),*)
    });
    let dismantled = variants.iter().filter(|variant| !variant.live.is_empty()).map_list(|variant| {
        let (pattern, bindings) = (variant.pattern("data"), variant.bindings("data"));
        let (names, empty) =
            (variant.live.iter().map_list(|&data| variant_name(data)), vec![&option; slots - variant.live.len()]);
        code!(#pattern => [#(#option::Some(__statekit::__Datum::#names(#bindings)),)* #(#empty::None,)*],)
    });
    let defaults = data_states(class).into_iter().map_list(|state| {
        let (key, name, ty) = (number(state), variant_name(state), class.state_type(state));
        let is_promised = class.shape.states[state].data.as_ref().is_some_and(|data| data.has_default);
        let span = span_of(&reread(ty.clone()));
        let value = if is_promised {
            code_at!(span=> #option::Some(<#ty as ::core::default::Default>::default()))
        } else {
            code!(#private::Probe::<#ty>::make())
        };
        code!(#key => #option::map(#value, __statekit::__Datum::#name),)
    });
    let stand_in = placeholder(class).map_or_else(|| format_ident!("__Vacant"), variant_name);
    let (arguments, any_id) = (apply(&class.header.params, None), ids.last());
    code! {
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
                #dismantled
                _ => [const { #option::None }; #slots],
            }
        }

        #[inline]
        fn default_datum(key: ::core::primitive::u16) -> #option<<Self as #private::Layout>::Datum> {
            match key { #defaults _ => #option::None }
        }

        #datum_at
    }
}
