use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::common::{choose_by, optional};
use crate::lower::Ir;
use crate::shape::StateKey;

/// The number of slots, and a function from an id and a slot to the key of the state that has that slot.
pub fn owners(ir: &Ir, name: &TokenStream, owners: impl Fn(StateKey) -> Vec<StateKey>) -> (usize, TokenStream) {
    let owners = ir.shape.states.map(|state, _| owners(state));
    let private = ir.private();
    let count = ir.shape.concrete().map(|state| owners[state].len()).max().unwrap_or(0);
    let slots = 0..count;
    let arms = (0..count).map(|slot| choose_by(ir, &quote!(id), |state| owners[state].get(slot).copied(), optional));
    let function = quote! {
        #[inline]
        fn #name(id: <Self as #private::storage::StateLayout>::Id, slot: ::core::primitive::usize) -> ::core::option::Option<::core::primitive::u16> {
            match slot { #(#slots => #arms,)* _ => ::core::option::Option::None }
        }
    };
    (count, function)
}

/// The type of a part with this many cells.
pub fn row(cell: &TokenStream, count: usize) -> TokenStream {
    if count == 0 { quote!(()) } else { quote!([#cell; #count]) }
}

/// The narrower of the two types that the runtime has for a number of at most `most`.
pub fn integer_for(most: usize) -> TokenStream {
    if u8::try_from(most).is_ok() { quote!(::core::primitive::u8) } else { quote!(::core::primitive::u16) }
}
