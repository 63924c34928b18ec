//! The pipeline, and the two detours that a class may take on its way into it.
//!
//! A class with `cfg`s goes through a derive, which the compiler shows only the variants whose predicate holds. A
//! subclass goes through its parent's `macro_rules!`, which adds the parent's shape.

use proc_macro2::{Delimiter, Ident, Span, TokenStream};
use quote::format_ident;

use crate::errors::Errors;
use crate::lists::Listed;
use crate::parse::{self, Config};
use crate::syntax::Module;
use crate::tokens::{Token, read, reread, span_of, stream, text};
use crate::{check, generate, handlers, shape};

struct Request<'a> {
    options: &'a [Token],
    module: &'a [Token],
    /// The `cfg` predicates that hold, once they are known.
    holding: Option<Vec<String>>,
    /// The parent's shape, once it is known.
    parent: Option<String>,
}

/// What a class that is not open hands over in place of a shape.
const CLOSED: &str = "closed";

fn expand(request: Request) -> TokenStream {
    let mut errors = Errors::default();
    let mut config = Config { holding: request.holding, asked: Vec::new() };
    let options = parse::class_options(request.options, &mut errors);
    let Some(mut module) = parse::module(request.module, &mut config, &mut errors) else {
        let item = stream(request.module);
        return code!(#errors #item);
    };
    let runtime = options.runtime.clone().unwrap_or_else(|| reread(code!(::statekit)));
    let payload = |holding: &[String]| {
        let (options, module) = (stream(request.options), stream(request.module));
        code!((#options) [#holding] #module)
    };
    if !config.asked.is_empty() {
        return ask_compiler(&config, &runtime, &module, &payload(&[]));
    }
    let parent = match (&options.extends, request.parent) {
        (None, _) => None,
        (Some(path), None) => {
            return ask_parent(path, &runtime, &module, &payload(config.holding.as_deref().unwrap_or_default()));
        }
        (Some(path), Some(carried)) => match parent_shape(path, &carried) {
            Ok(shape) => Some(shape),
            Err(message) => {
                errors.over(path, message);
                let rest = generate::without_class(&module, &module.items);
                return code!(#errors #rest);
            }
        },
    };

    let items = std::mem::take(&mut module.items);
    let output = match check::class(options, runtime, items, parent, (&module.name, request.module), &mut errors) {
        Ok(mut class) => {
            handlers::rewrite(&mut class, &mut errors);
            if let Some(error) = check::forgotten_parent(&class, &errors) {
                let items = parse::module(request.module, &mut config, &mut errors).map(|again| again.items);
                let rest = generate::without_class(&module, &items.unwrap_or_default());
                return code!(#error #rest);
            }
            generate::plan(&mut class);
            generate::class(&class, &module)
        }
        Err(items) => generate::without_class(&module, &items),
    };
    code!(#errors #output)
}

fn parent_shape(path: &[Token], carried: &str) -> Result<shape::Shape, String> {
    if carried == CLOSED {
        return Err(format!(
            "the class in `{}` is not open, so it cannot be extended; mark it `#[states(open)]` and give its struct \
             a parameter for the subclass",
            text(path)
        ));
    }
    shape::decode(carried).map_err(|versions| format!("{versions}; make both crates depend on the same statekit"))
}

fn ask_compiler(config: &Config, runtime: &[Token], module: &Module, payload: &TokenStream) -> TokenStream {
    let variants = config.asked.iter().enumerate().map_list(|(place, (text, predicate))| {
        let variant = format_ident!("P{place}");
        code!(#[cfg(#predicate)] #[statekit = #text] #variant)
    });
    let name = format_ident!("__cfg_of_{}", module.name.text);
    code! {
        #[derive(#runtime::__private::Configure)]
        #[statekit(#payload)]
        #[allow(dead_code, non_camel_case_types)]
        enum #name { #(#variants,)* }
    }
}

/// Through an import, for which the compiler suggests a similar name if the path is misspelt. If it is of some other
/// module, the macro's name is all that the error can say.
fn ask_parent(path: &[Token], runtime: &[Token], module: &Module, payload: &TokenStream) -> TokenStream {
    let span = path.last().map_or_else(|| span_of(path), Token::span);
    let name = code_at!(span=> statekit_class);
    let alias = format_ident!("__shape_for_{}", module.name.text, span = span);
    let invoked = Ident::new(&alias.to_string(), Span::call_site());
    code! {
        use #path::#name as #alias;
        #invoked! { [#runtime::__private::subclass] #payload }
    }
}

fn with_tokens(input: TokenStream, then: &dyn Fn(&[Token]) -> Option<TokenStream>) -> TokenStream {
    let misuse = || syn::Error::new(Span::call_site(), "only `#[statekit::states]` may invoke this");
    read(input).and_then(|tokens| then(&tokens).ok_or_else(misuse)).unwrap_or_else(syn::Error::into_compile_error)
}

pub fn states(options: TokenStream, module: TokenStream) -> TokenStream {
    with_tokens(code!((#options) #module), &|tokens| {
        let (options, module) = tokens.split_first()?;
        Some(expand(Request { options: options.children(), module, holding: None, parent: None }))
    })
}

pub fn configure(input: TokenStream) -> TokenStream {
    fn own_attributes(tokens: &[Token]) -> impl Iterator<Item = &Token> {
        let attributes = tokens.iter().filter_map(|token| token.inside(Delimiter::Bracket));
        attributes.filter(|inside| inside.first().is_some_and(|name| name.is("statekit"))).filter_map(<[Token]>::last)
    }
    let tokens = reread(input);
    let payload = own_attributes(&tokens).next().map(Token::children).unwrap_or_default();
    let holding = own_attributes(tokens.last().map(Token::children).unwrap_or_default()).filter_map(Token::string);
    let [options, _, module @ ..] = payload else { return TokenStream::new() };
    expand(Request { options: options.children(), module, holding: Some(holding.list()), parent: None })
}

pub fn subclass(input: TokenStream) -> TokenStream {
    with_tokens(input, &|tokens| {
        let [parent, options, holding, module @ ..] = tokens else { return None };
        let holding = Some(holding.children().iter().filter_map(Token::string).list());
        Some(expand(Request { options: options.children(), module, holding, parent: Some(parent.string()?) }))
    })
}

/// `#[state]` where no `#[states]` has taken it.
pub fn stray_state(item: TokenStream) -> TokenStream {
    let keyword = item.into_iter().find(|token| token.to_string() == "impl");
    let message = "a `#[state]` block belongs in its class's `#[statekit::states]` module; move it there";
    syn::Error::new(keyword.map_or_else(Span::call_site, |keyword| keyword.span()), message).into_compile_error()
}
