//! Marks a root class with each trait that its `State` has.

use proc_macro2::{Ident, Span, TokenStream};

use super::{data_states, first_state, live};
use crate::generate::Output;
use crate::model::Class;
use crate::paths::declare;
use crate::shape::StateKey;
use crate::syntax::GenericParam;
use crate::tokens::reread;

/// The lifetime of what is deserialized.
pub fn input_lifetime() -> GenericParam {
    let lifetime = reread(code!('__de));
    GenericParam { name: "'__de".to_owned(), argument: lifetime.clone(), declaration: lifetime }
}

pub fn generate(class: &Class, out: &mut Output) {
    if class.parent.is_some() {
        return;
    }
    let (private, all) = (class.private(), data_states(class));
    let initial = live(class, first_state(class));
    let of_all = |name: &str, bound: TokenStream| {
        ability(class, &format!("DataIs{name}"), Some(&format!("Promises{name}")), &all, &bound)
    };
    let plain = vec![
        ability(class, "InitialDataHasDefault", None, &initial, &code!(::core::default::Default)),
        of_all("Clone", code!(::core::clone::Clone)),
        of_all("Debug", code!(::core::fmt::Debug)),
        of_all("PartialEq", code!(::core::cmp::PartialEq)),
        of_all("Eq", code!(::core::cmp::Eq)),
    ];
    let save = of_all("Serialize", code!(#private::serde::Serialize));
    let load = of_all("Deserialize", code!(#private::serde::Deserialize<'__de>));
    out.impls.extend(code!(#plain #private::if_serde! {{ #save #load } else {}}));
}

/// A closed class has the trait `name` if the data of `states` meets `bound`, and an open one if it has `promise`.
fn ability(class: &Class, name: &str, promise: Option<&str>, states: &[StateKey], bound: &TokenStream) -> TokenStream {
    let input = name.ends_with("Deserialize").then(input_lifetime);
    let (generics, arguments) = (declare(input.iter().chain(class.all_params())), declare(&input));
    let (private, object, mut predicates) = (class.private(), class.object(), class.header.storage_predicates.clone());
    if !class.is_open() {
        for &state in states {
            let ty = class.state_type(state);
            predicates.push(reread(code!(for<'__any> #ty: #bound)));
        }
    } else if let Some(promise) = promise.map(|promise| Ident::new(promise, Span::call_site())) {
        predicates.push(reread(code!(Self: #private::#promise #arguments)));
    }
    let (name, bounds) = (Ident::new(name, Span::call_site()), class.where_clause(&predicates));
    code!(impl #generics #private::#name #arguments for #object #bounds {})
}
