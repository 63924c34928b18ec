//! A module on its way through the detours, as tokens that other macros hand on.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::parse::ParseStream;
use syn::{LitStr, Path, Token};

use crate::syntax::Config;

#[derive(Clone, Default)]
pub struct Request {
    pub options: TokenStream,
    pub module: TokenStream,
    /// Each part that a class lists, with its options, once they are known.
    pub parts: Vec<Request>,
    /// The `cfg` predicates that hold, once they are known.
    pub holding: Option<Vec<String>>,
    /// The parent's shape, once it is known.
    pub parent: Option<String>,
}

impl ToTokens for Request {
    fn to_tokens(&self, out: &mut TokenStream) {
        let Self { options, module, parts, holding, parent } = self;
        let holding = holding.as_ref().map(|holding| quote!([#(#holding)*]));
        out.extend(quote!(#parent #({ #parts })* (#options) #holding #module));
    }
}

impl Request {
    pub fn new(options: TokenStream, module: TokenStream) -> Self {
        Self { options, module, ..Self::default() }
    }

    pub fn parse(input: ParseStream) -> syn::Result<Self> {
        let parent = input.parse::<Option<LitStr>>()?.map(|shape| shape.value());
        let mut parts = Vec::new();
        while input.peek(syn::token::Brace) {
            let part;
            syn::braced!(part in input);
            parts.push(Self::parse(&part)?);
        }
        let options = input.parse::<Group>()?.stream();
        let holding = input.peek(syn::token::Bracket).then(|| input.parse::<Group>()).transpose()?;
        let text = |text: TokenTree| syn::parse2::<LitStr>(text.into()).map(|text| text.value());
        let holding = holding.map(|all| all.stream().into_iter().map(text).collect()).transpose()?;
        Ok(Self { options, module: input.parse()?, parts, holding, parent })
    }

    pub fn config(&self) -> Config {
        self.holding.clone().map(Config::answered).unwrap_or_default()
    }

    /// `Some` if `config` has met predicates that have no answer yet. `attribute` is the one that the module has.
    pub fn ask_compiler(
        &self,
        config: &Config,
        detours: &TokenStream,
        attribute: &str,
        module: &Ident,
    ) -> Option<TokenStream> {
        let questions = Some(config.questions()).filter(|questions| !questions.is_empty())?;
        let variants = questions.into_iter().enumerate().map(|(place, (text, predicate))| {
            let variant = format_ident!("P{place}");
            quote!(#[cfg(#predicate)] #[statekit = #text] #variant)
        });
        let name = format_ident!("__cfg_of_{}", module, span = Span::call_site());
        let attribute = format_ident!("{attribute}");
        Some(quote! {
            #[derive(#detours::Configure)]
            #[statekit(#attribute #self)]
            #[allow(dead_code, non_camel_case_types)]
            enum #name { #(#variants,)* }
        })
    }
}

/// Passes over what a route of carriers puts before their cargo.
pub fn end_of_route(input: ParseStream) -> syn::Result<()> {
    input.parse::<Token![$]>()?;
    input.parse::<Group>().map(drop)
}

/// The runtime's module of the macros that detours go through.
pub fn detours(runtime: Option<&Path>) -> TokenStream {
    let runtime = runtime.map_or_else(|| quote!(::statekit), ToTokens::to_token_stream);
    quote!(#runtime::__private::expand)
}

/// Imports the macro `name` of a module, and gives what to invoke it by. The compiler suggests a similar name if the
/// path is misspelt. If it is of some other module, the macro's name is all that the error can say.
pub fn import_macro(module: &Path, name: &str, alias: &str) -> (TokenStream, Ident) {
    let span = module.segments.last().map_or_else(Span::call_site, |last| last.ident.span());
    let [name, imported] = [name, alias].map(|name| Ident::new(name, span));
    (quote!(use #module::#name as #imported;), Ident::new(alias, Span::call_site()))
}
