//! The options of `#[states]`, `#[state]`, and the attributes of functions.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, MacroDelimiter, Meta, Path, Token, parenthesized};

use super::tree::{ClassOptions, MarkOptions, Move, PartOptions, StateOptions, Transition};
use crate::diagnostic::{Errors, list, suggest};
use crate::shape::Way;
use crate::tokens::{Tree, name_of, text, without_fragments};

/// An option's name, and an example of how it is written.
type Known = (&'static str, &'static str);

const REPEATABLE: &[&str] = &["alias", "replaces"];

/// Hands each known option to `read`, which parses what follows its name. False after any mistake.
fn each_option(
    tokens: TokenStream,
    known: &[Known],
    errors: &mut Errors,
    mut read: impl FnMut(&str, Span, ParseStream) -> syn::Result<()>,
) -> bool {
    let names: Vec<_> = known.iter().map(|(name, _)| *name).collect();
    let mut seen = Vec::new();
    let mut is_clean = true;
    let options = |input: ParseStream| {
        while !input.is_empty() {
            let attempt = input.fork();
            let word = attempt.call(Ident::parse_any).map(|key| name_of(&key)).unwrap_or_default();
            let option = known.iter().find(|(name, _)| *name == word);
            let is_repeated = seen.contains(&word) && !REPEATABLE.contains(&word.as_str());
            seen.push(word.clone());
            let is_read = option.is_some() && !is_repeated && read(&word, input.span(), &attempt).is_ok();
            if is_read && (attempt.is_empty() || attempt.peek(Token![,])) {
                input.advance_to(&attempt);
            } else if let skipped @ [key, ..] = until_comma(input)?.as_slice() {
                is_clean = false;
                match option {
                    None => {
                        let advice = suggest(&word, names.iter().copied(), &format!("use {}", list(&names)));
                        errors.at(key.span(), format!("unknown option `{}`; {advice}", text(key)));
                    }
                    Some(_) if is_repeated => {
                        errors.at(key.span(), format!("the option `{word}` is given twice; keep one"))
                    }
                    Some((_, example)) => {
                        errors.over(quote::quote!(#(#skipped)*), format!("write this option like `{example}`"))
                    }
                }
            }
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    };
    options.parse2(without_fragments(tokens)).is_ok() && is_clean
}

/// Passes over an option that is wrong, and the generic arguments in it.
fn until_comma(input: ParseStream) -> syn::Result<Vec<TokenTree>> {
    let mut skipped = Vec::new();
    let mut angles = 0_usize;
    while !input.is_empty() && (angles > 0 || !input.peek(Token![,])) {
        let token: TokenTree = input.parse()?;
        angles = (angles + usize::from(token.is_punct('<'))).saturating_sub(token.is_punct('>').into());
        skipped.push(token);
    }
    Ok(skipped)
}

/// A value that must be all that is left of its option.
fn whole<T>(input: ParseStream, value: T) -> syn::Result<T> {
    if input.is_empty() || input.peek(Token![,]) { Ok(value) } else { Err(input.error("more follows")) }
}

fn equals<T>(input: ParseStream, parse: fn(ParseStream) -> syn::Result<T>) -> syn::Result<T> {
    input.parse::<Token![=]>()?;
    whole(input, parse(input)?)
}

/// Reads `=` and one of two words.
fn is_second(input: ParseStream, words: [&str; 2]) -> syn::Result<bool> {
    let word = equals(input, Ident::parse)?;
    words.iter().position(|known| word == known).map(|place| place == 1).ok_or_else(|| input.error("no such value"))
}

fn listed<T>(input: ParseStream, parse: fn(ParseStream) -> syn::Result<T>) -> syn::Result<T> {
    let inside;
    parenthesized!(inside in input);
    whole(input, parse.parse2(inside.parse()?)?)
}

fn separated<T: Parse>(input: ParseStream) -> syn::Result<Vec<T>> {
    Ok(Punctuated::<T, Token![,]>::parse_terminated(input)?.into_iter().collect())
}

/// The options between the attribute's parentheses.
fn arguments(attribute: &Attribute, name: &str, errors: &mut Errors) -> TokenStream {
    match &attribute.meta {
        Meta::Path(_) => TokenStream::new(),
        Meta::List(list) if matches!(list.delimiter, MacroDelimiter::Paren(_)) => list.tokens.clone(),
        _ => {
            errors.over(after_name(attribute), format!("options go in parentheses: `#[{name}(…)]`"));
            TokenStream::new()
        }
    }
}

fn after_name(attribute: &Attribute) -> TokenStream {
    let tokens = quote::ToTokens::to_token_stream(&attribute.meta).into_iter();
    tokens.skip_while(|token| token.ident().is_some() || token.is_punct(':')).collect()
}

pub fn class_options(tokens: TokenStream, errors: &mut Errors) -> ClassOptions {
    const KNOWN: &[Known] = &[
        ("context", "context = World"),
        ("open", "open"),
        ("extends", "extends = path::to::module"),
        ("parts", "parts(combat, path::to::stunnable)"),
        ("derive", "derive(Clone, Debug)"),
        ("lookup", "lookup = unrealscript"),
        ("alias", "alias = \"OldName\""),
        ("stack", "stack = 2"),
        ("authored", "authored"),
        ("id", "id(derive(Reflect), repr(u8))"),
        ("crate", "crate = path::to::statekit"),
    ];
    let mut options = ClassOptions::default();
    each_option(tokens, KNOWN, errors, |key, span, input| {
        match key {
            "context" => options.context = Some(equals(input, Parse::parse)?),
            "open" => options.open = Some(whole(input, span)?),
            "extends" => options.extends = Some(equals(input, Path::parse_mod_style)?),
            "parts" => options.parts = listed(input, module_paths)?,
            "derive" => {
                let traits = listed(input, separated::<Path>)?.into_iter();
                options.derive =
                    Some((span, traits.filter_map(|it| Some(it.segments.last()?.ident.clone())).collect()));
            }
            "lookup" if equals(input, Ident::parse)? == "unrealscript" => options.unrealscript = Some(span),
            "alias" => options.aliases.push(equals(input, Parse::parse)?),
            "stack" => options.stack = Some(equals(input, Parse::parse)?),
            "authored" => options.authored = Some(whole(input, span)?),
            "id" => options.id = listed(input, separated)?,
            "crate" => options.runtime = Some(equals(input, Path::parse_mod_style)?),
            _ => return Err(input.error("no such value")),
        }
        Ok(())
    });
    options
}

fn module_paths(input: ParseStream) -> syn::Result<Vec<Path>> {
    Ok(Punctuated::<Path, Token![,]>::parse_terminated_with(input, Path::parse_mod_style)?.into_iter().collect())
}

pub fn part_options(tokens: TokenStream, errors: &mut Errors) -> PartOptions {
    const KNOWN: &[Known] = &[("of", "of = path::to::module"), ("crate", "crate = path::to::statekit")];
    let mut options = PartOptions::default();
    each_option(tokens, KNOWN, errors, |key, _, input| {
        let option = if key == "of" { &mut options.of } else { &mut options.runtime };
        equals(input, Path::parse_mod_style).map(|path| *option = Some(path))
    });
    options
}

pub const STATE_OPTIONS: &[Known] = &[
    ("extends", "extends = Base"),
    ("initial", "initial"),
    ("abstract", "abstract"),
    ("default", "default = Child"),
    ("default_data", "default_data"),
    ("ignores", "ignores(f, g)"),
    ("alias", "alias = \"OldName\""),
    ("replaces", "replaces = \"RetiredState\""),
    ("after", "after(1.5, Target)"),
    ("history", "history = shallow` or `history = deep"),
    ("uninterruptible", "uninterruptible"),
    ("region", "region"),
    ("within", "within = Host"),
];

pub fn state_options(attribute: &Attribute, errors: &mut Errors) -> StateOptions {
    fn after(input: ParseStream) -> syn::Result<(syn::Expr, Move)> {
        let (seconds, _, word): (_, Token![,], Ident) = (input.parse()?, input.parse()?, input.parse()?);
        let span = word.span();
        let name = name_of(&word);
        let to = match name.as_str() {
            "push" | "replace" if input.peek(Token![=]) => moved(&name, span, input)?,
            // This may be a pop, unless a state has that name.
            _ => Move { span, way: Way::Goto, target: Some(word) },
        };
        input.parse::<Option<Token![,]>>().map(|_| (seconds, to))
    }

    let mut options = StateOptions::default();
    each_option(arguments(attribute, "state", errors), STATE_OPTIONS, errors, |key, span, input| {
        match key {
            "extends" => options.extends = Some(equals(input, Parse::parse)?),
            "initial" => options.initial = Some(whole(input, span)?),
            "abstract" => options.is_abstract = Some(whole(input, span)?),
            "default" => options.default = Some(equals(input, Parse::parse)?),
            "history" => options.history = Some((span, is_second(input, ["shallow", "deep"])?)),
            "region" => options.region = Some(whole(input, span)?),
            "within" => options.within = Some(equals(input, Parse::parse)?),
            "uninterruptible" => options.uninterruptible = Some(whole(input, span)?),
            "default_data" => options.default_data = Some(whole(input, span)?),
            "ignores" => options.ignores = listed(input, separated)?,
            "alias" => options.aliases.push(equals(input, Parse::parse)?),
            "replaces" => options.replaces.push(equals(input, Parse::parse)?),
            _ => options.after = Some(listed(input, after)?),
        }
        Ok(())
    });
    options
}

/// What follows `to`, `push`, `replace` or `pop`.
fn moved(key: &str, span: Span, input: ParseStream) -> syn::Result<Move> {
    let way = match key {
        "pop" => return whole(input, Move { span, way: Way::Pop, target: None }),
        "push" => Way::Push,
        "replace" => Way::Replace,
        _ => Way::Goto,
    };
    Ok(Move { span, way, target: Some(equals(input, Parse::parse)?) })
}

pub fn transition(attribute: &Attribute, errors: &mut Errors) -> Transition {
    const KNOWN: &[Known] =
        &[("to", "to = Target"), ("push", "push = Target"), ("replace", "replace = Target"), ("pop", "pop")];
    let mut moves = Vec::new();
    let is_clean = each_option(arguments(attribute, "transition", errors), KNOWN, errors, |key, span, input| {
        moved(key, span, input).map(|it| moves.push(it))
    });
    if let Some(second) = moves.get(1) {
        errors.at(second.span, "a condition does one thing; keep one of `to`, `push`, `replace` and `pop`");
    }
    Transition { span: attribute.path().span(), to: moves.into_iter().next(), malformed: !is_clean }
}

/// Adds the options of a `#[label]`, a `#[timer]` or the like to those of the function's other marks.
pub fn mark_options(attribute: &Attribute, mark: &str, options: &mut MarkOptions, errors: &mut Errors) {
    const OF_LABELS: &[Known] = &[("alias", "alias = \"old_name\""), ("restarts", "restarts")];
    let known = if mark == "label" { OF_LABELS } else { &OF_LABELS[..1] };
    each_option(arguments(attribute, mark, errors), known, errors, |key, _, input| {
        match key {
            "alias" => options.aliases.push(equals(input, Parse::parse)?),
            _ => options.restarts = whole(input, true)?,
        }
        Ok(())
    });
}
