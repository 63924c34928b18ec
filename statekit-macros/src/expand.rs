//! The pipeline, and the two detours that a class may take on its way into it.
//!
//! A class with `cfg`s goes through a derive, which the compiler shows only the variants whose predicate holds. A
//! subclass goes through its parent's `macro_rules!`, which adds the parent's shape.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, DeriveInput, LitStr, Path};

use crate::diagnostic::Errors;
use crate::shape::Shape;
use crate::syntax::{self, ClassOptions, Config, Module, ModuleHead};
use crate::tokens::{Counts, Tree, measure, text};
use crate::{analyze, codegen, limits, lower};

/// What a class that is not open hands over in place of a shape.
const CLOSED: &str = "closed";

/// A class on its way through the detours.
struct Request {
    options: TokenStream,
    module: TokenStream,
    /// The `cfg` predicates that hold, once they are known.
    holding: Option<Vec<String>>,
    /// The parent's shape, once it is known.
    parent: Option<String>,
}

impl ToTokens for Request {
    fn to_tokens(&self, out: &mut TokenStream) {
        let (options, holding, module) = (&self.options, self.holding.iter().flatten(), &self.module);
        out.extend(quote!((#options) [#(#holding)*] #module));
    }
}

impl Request {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let inside = || input.parse::<proc_macro2::Group>().map(|group| group.stream());
        let (options, holding) = (inside()?, inside()?);
        let holding = holding.into_iter().map(|text| syn::parse2::<LitStr>(text.into()).map(|text| text.value()));
        Ok(Self { options, holding: Some(holding.collect::<Result<_, _>>()?), module: input.parse()?, parent: None })
    }

    fn expand(&self) -> TokenStream {
        let (config, mut errors) = (self.holding.clone().map(Config::answered).unwrap_or_default(), Errors::default());
        let options = syntax::class_options(self.options.clone(), &mut errors);
        let Some(module) = syntax::module(self.module.clone(), &config, &mut errors) else {
            let item = &self.module;
            return quote!(#errors #item);
        };
        let runtime = options.runtime.as_ref().map_or_else(|| quote!(::statekit), ToTokens::to_token_stream);
        let detours = quote!(#runtime::__private::expand);
        let questions = config.questions();
        if !questions.is_empty() {
            return self.ask_compiler(questions, &detours, &module.head);
        }
        let parent = match (&options.extends, &self.parent) {
            (None, _) => Ok(None),
            (Some(path), None) => return self.ask_parent(path, &detours, &module.head),
            (Some(path), Some(carried)) => parent_shape(path, carried).map(Some).map_err(|it| errors.over(path, it)),
        };
        let output =
            parent.ok().and_then(|parent| class(options, module, parent, &config, &mut errors)).or_else(|| {
                syntax::module(self.module.clone(), &config, &mut Errors::default())
                    .map(|module| codegen::without_class(&module))
            });
        quote!(#errors #output)
    }

    fn ask_compiler(
        &self,
        questions: impl IntoIterator<Item = (String, TokenStream)>,
        detours: &TokenStream,
        module: &ModuleHead,
    ) -> TokenStream {
        let variants = questions.into_iter().enumerate().map(|(place, (text, predicate))| {
            let variant = format_ident!("P{place}");
            quote!(#[cfg(#predicate)] #[statekit = #text] #variant)
        });
        let name = format_ident!("__cfg_of_{}", module.name, span = Span::call_site());
        quote! {
            #[derive(#detours::Configure)]
            #[statekit(#self)]
            #[allow(dead_code, non_camel_case_types)]
            enum #name { #(#variants,)* }
        }
    }

    /// Through an import, for which the compiler suggests a similar name if the path is misspelt. If it is of some
    /// other module, the macro's name is all that the error can say.
    fn ask_parent(&self, path: &Path, detours: &TokenStream, module: &ModuleHead) -> TokenStream {
        let span = path.segments.last().map_or_else(Span::call_site, |last| last.ident.span());
        let (name, alias) =
            (quote_spanned!(span=> statekit_class), format_ident!("__shape_for_{}", module.name, span = span));
        let invoked = Ident::new(&alias.to_string(), Span::call_site());
        quote! {
            use #path::#name as #alias;
            #invoked! { [#detours::subclass] #self }
        }
    }
}

/// The pipeline. `None` if no class can be made of the module.
fn class(
    options: ClassOptions,
    module: Module,
    parent: Option<Shape>,
    config: &Config,
    errors: &mut Errors,
) -> Option<TokenStream> {
    let model = analyze::class(options, module, parent, errors)?;
    let ir = lower::class(model, config, errors)?;
    if let Some(error) = analyze::forgotten_parent(&ir).filter(|_| !errors.is_empty()) {
        *errors = error;
        return None;
    }
    Some(codegen::class(&ir))
}

fn parent_shape(path: &Path, carried: &str) -> Result<Shape, String> {
    if carried == CLOSED {
        return Err(format!(
            "the class in `{}` is not open, so it cannot be extended; mark it `#[states(open)]` and give its struct \
             a parameter for the subclass",
            text(path)
        ));
    }
    Shape::decode(carried).map_err(|versions| format!("{versions}; make both crates depend on the same statekit"))
}

/// Refuses a class so far past a limit that even parsing it would be slow. A `cfg` may remove some of what is counted.
/// Also gives the module with an empty class in it, so that the struct causes no more errors.
fn far_too_large(counts: &Counts, module: &TokenStream) -> Option<(syn::Error, TokenStream)> {
    let sizes = [(counts.states, "states", limits::STATES), (counts.waits, "labels and waits", limits::POSITIONS)];
    let (size, what, limit) = sizes.into_iter().find(|(size, _, limit)| *size > 4 * limit)?;
    let head = ModuleHead::parse(module.clone())?;
    Some((syn::Error::new(head.name.span(), limits::exceeded(size, what, limit)), head.emptied()))
}

pub fn states(options: TokenStream, module: TokenStream) -> TokenStream {
    let (error, module) = match measure(quote!((#options) #module)).map(|counts| far_too_large(&counts, &module)) {
        Ok(None) => (None, module),
        Ok(Some((error, emptied))) => (Some(error.into_compile_error()), emptied),
        Err(error) => return error.into_compile_error(),
    };
    let class = Request { options, module, holding: None, parent: None }.expand();
    quote!(#error #class)
}

fn resume(request: syn::Result<Request>) -> TokenStream {
    let misuse =
        |_| syn::Error::new(Span::call_site(), "only `#[statekit::states]` may invoke this").into_compile_error();
    request.map_or_else(misuse, |request| request.expand())
}

pub fn configure(input: TokenStream) -> TokenStream {
    fn own(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
        attributes.iter().filter(|attribute| attribute.path().is_ident("statekit"))
    }

    resume(syn::parse2(input).and_then(|input: DeriveInput| {
        let (syn::Data::Enum(answers), Some(payload)) = (&input.data, own(&input.attrs).next()) else {
            return Err(syn::Error::new(Span::call_site(), "no class"));
        };
        let text =
            |answer: &Attribute| syn::parse2::<LitStr>(answer.meta.require_name_value()?.value.to_token_stream());
        let holding =
            answers.variants.iter().flat_map(|variant| own(&variant.attrs)).map(|it| text(it).map(|it| it.value()));
        Ok(Request { holding: Some(holding.collect::<Result<_, _>>()?), ..payload.parse_args_with(Request::parse)? })
    }))
}

pub fn subclass(input: TokenStream) -> TokenStream {
    let request =
        |input: ParseStream| Ok(Request { parent: Some(input.parse::<LitStr>()?.value()), ..Request::parse(input)? });
    resume(request.parse2(input))
}

/// `#[state]` where no `#[states]` has taken it.
pub fn stray_state(item: TokenStream) -> TokenStream {
    let keyword = item.into_iter().find(|token| token.is("impl"));
    let message = "a `#[state]` block belongs in its class's `#[statekit::states]` module; move it there";
    syn::Error::new(keyword.as_ref().map_or_else(Span::call_site, TokenTree::span), message).into_compile_error()
}
