//! What only a live view needs: data and locals as `Debug`, and where each wait is written.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use crate::codegen::common::Output;
use crate::lower::{Body, Ir};
use crate::shape::Level;
use crate::tokens::number;

pub fn items(ir: &Ir) -> TokenStream {
    let (private, option) = (ir.private(), quote!(::core::option::Option));
    let (layout, shown) = (quote!(<Self as #private::storage::Layout>), quote!(#option<&'__a dyn ::core::fmt::Debug>));
    let data = ir.data_states().map(|state| {
        let ty = ir.state_type(state);
        quote!(#state => #private::probe::Probe::<#ty>::shown(#private::storage::current_or_held(this, held)?),)
    });
    let levels = (0..=ir.shape.level().0).map(|level| ir.level(Level(level)));
    quote!(#private::expand::if_inspect! {
        const SOURCES: &'static [&'static [#private::meta::Source]] = &[#(#levels::__SOURCES),*];

        fn shown_datum<'__a>(this: &'__a Self, held: #option<&'__a #layout::Datum>, key: ::core::primitive::u16) -> #shown {
            match key { #(#data)* _ => #option::None }
        }

        fn shown_frames<'__a>(frames: &'__a #layout::Frames) -> #shown {
            #private::probe::Probe::<#layout::Frames>::shown(frames)
        }
    })
}

/// Those of this class's own scripts. A subclass has none of its parents' tokens, and so refers to theirs.
pub fn sources(ir: &Ir, out: &mut Output) {
    let scripts = ir.versions.iter().filter_map(|(id, version)| match &version.body {
        Body::Script(script) => Some((ir.handlers[id].syntax.signature.fn_token.span, script)),
        _ => None,
    });
    let sources = scripts.flat_map(|(start, script)| {
        let spans = [start].into_iter().chain(script.graph.waits.values().map(|wait| wait.span));
        (script.start..).map(number).zip(spans)
    });
    let sources =
        sources.map(|(position, span)| quote_spanned!(span=> (#position, __source::file!(), __source::line!())));
    let private = ir.private();
    out.hidden.extend(quote!(#private::expand::if_inspect! {
        pub const __SOURCES: &[#private::meta::Source] = {
            // A path that starts with `::` would be read in the edition of the user's token.
            use ::core as __source;
            &[#(#sources),*]
        };
    }));
}
