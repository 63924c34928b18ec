//! What can be known of the macro calls in a script.

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Expr, Lit, LitStr, Macro, Pat, Token};

use crate::tokens::{Tree, find, is_lone_colon, is_member, name_of, starts_with, without_fragments};

/// Standard macros that evaluate their arguments in place, and make no `break` or `continue`.
const STANDARD: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "matches",
    "panic",
    "print",
    "println",
    "todo",
    "unimplemented",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

/// Their arguments name no variables.
const OF_NAMES: &[&str] = &["jump", "restart", "stringify", "cfg", "concat", "env", "line", "file", "compile_error"];

/// Their first argument may name a function of the class.
pub const OF_FUNCTIONS: &[&str] = &["start_timer", "stop_timer", "time_left", "enable", "disable"];

pub fn name(call: &Macro) -> String {
    call.path.segments.last().map(|last| name_of(&last.ident)).unwrap_or_default()
}

pub fn is_standard(call: &Macro) -> bool {
    STANDARD.contains(&name(call).as_str())
}

fn is_known(call: &Macro) -> bool {
    let name = name(call);
    [STANDARD, OF_NAMES, OF_FUNCTIONS, &["at", "statekit_warning"]].iter().any(|names| names.contains(&name.as_str()))
}

/// Whether it could expand to a `break` or a `continue`.
pub fn may_leave_loop(call: &Macro) -> bool {
    !is_known(call)
}

/// The names that it could give to a `let` of its own. Hygiene hides any that is not in its input.
pub fn may_declare(call: &Macro) -> Vec<Ident> {
    let (mut names, mut seen) = (Vec::new(), HashSet::new());
    if !is_known(call) {
        find(call.tokens.clone(), &mut |tokens, at| {
            names.extend(
                tokens[at].ident().filter(|name| !is_member(&tokens[..at]) && seen.insert(name_of(name))).cloned(),
            );
            false
        });
    }
    names
}

pub fn diverges(call: &Macro) -> bool {
    ["jump", "panic", "todo", "unimplemented", "unreachable"].contains(&name(call).as_str())
}

pub enum Input {
    /// It names nothing.
    Inert,
    /// Expressions between commas, or the two of `vec![x; n]`.
    Expressions(Vec<Expr>),
    /// That of `matches!`: a value, a pattern and a guard.
    Matching(Box<(Expr, Pat, Option<Expr>)>),
    Unknown,
}

pub fn input(call: &Macro) -> Input {
    let (name, tokens) = (name(call), without_fragments(call.tokens.clone()));
    let matching = |input: ParseStream| {
        let (value, _, pattern): (_, Token![,], _) =
            (input.parse()?, input.parse()?, Pat::parse_multi_with_leading_vert(input)?);
        let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
        input.parse::<Option<Token![,]>>().map(|_| Input::Matching(Box::new((value, pattern, guard))))
    };
    if OF_NAMES.contains(&name.as_str()) {
        return Input::Inert;
    }
    if name.ends_with("matches")
        && let Ok(matching) = matching.parse2(tokens.clone())
    {
        return matching;
    }
    let listed =
        Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens.clone()).map(|it| it.into_iter().collect());
    let repeated =
        |_| Punctuated::<Expr, Token![;]>::parse_terminated.parse2(tokens).map(|it| it.into_iter().collect());
    listed.or_else(repeated).map_or(Input::Unknown, Input::Expressions)
}

/// Lets `change` rewrite each argument of a macro that takes expressions.
pub fn change_arguments(call: &mut Macro, mut change: impl FnMut(&mut Expr)) {
    let (name, tokens) = (name(call), without_fragments(call.tokens.clone()));
    if OF_NAMES.contains(&name.as_str()) {
        return;
    }
    let changed = if name == "matches" {
        let first = |input: ParseStream| Ok((input.parse::<Expr>()?, input.parse::<TokenStream>()?));
        first.parse2(tokens).ok().and_then(|(written, rest)| {
            let mut value = written.clone();
            change(&mut value);
            (value != written).then(|| quote!(#value #rest))
        })
    } else {
        changed_list::<Token![,]>(tokens.clone(), &mut change)
            .or_else(|_| changed_list::<Token![;]>(tokens, &mut change))
            .unwrap_or_default()
    };
    if let Some(tokens) = changed {
        call.tokens = tokens;
    }
}

/// `None` if all the expressions stay as they are.
fn changed_list<Separator: Parse + ToTokens + Clone + PartialEq>(
    tokens: TokenStream,
    change: impl FnMut(&mut Expr),
) -> syn::Result<Option<TokenStream>> {
    let written = Punctuated::<Expr, Separator>::parse_terminated.parse2(tokens)?;
    let mut arguments = written.clone();
    arguments.iter_mut().for_each(change);
    Ok((arguments != written).then(|| arguments.into_token_stream()))
}

/// The names in a format string: `{name}`, `{name:?}` and `{:width$}`.
pub fn captures(string: &LitStr) -> Vec<String> {
    let is_in_name = |it: char| it.is_alphanumeric() || it == '_';
    let text = string.value().replace("{{", "");
    let holes = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let names = holes.flat_map(|hole| {
        let (argument, format) = hole.split_once(':').unwrap_or((hole, ""));
        let counts =
            format.match_indices('$').filter_map(move |(end, _)| format[..end].rsplit(|it| !is_in_name(it)).next());
        counts.map(|count| count.trim_start_matches('0')).chain([argument.trim_end()])
    });
    names
        .filter(|name| name.chars().all(is_in_name) && name.starts_with(|it: char| !it.is_numeric()))
        .map(str::to_owned)
        .collect()
}

/// The words that could be variables in tokens that do not parse, less those that the tokens declare. A macro's name
/// has its `!`.
pub fn words(tokens: TokenStream) -> Vec<(String, Span)> {
    let (mut words, mut declared) = (Vec::new(), HashSet::new());
    find(tokens, &mut |tokens, at| {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        match &tokens[at] {
            TokenTree::Literal(literal) => {
                if let Lit::Str(string) = Lit::new(literal.clone()) {
                    words.extend(captures(&string).into_iter().map(|name| (name, literal.span())));
                }
            }
            TokenTree::Ident(word) if !is_member(before) && !starts_with(after, "::") => {
                let keyword = before.iter().rfind(|token| !token.is("mut"));
                let is_closure = before.last().is_some_and(|it| it.is_punct('|')) && starts_with(after, "|");
                if keyword.is_some_and(|it| it.is_any(&["let", "for"])) || is_closure {
                    declared.insert(name_of(word));
                } else if starts_with(after, "!") && !starts_with(after, "!=") {
                    words.push((format!("{}!", name_of(word)), word.span()));
                } else if !is_lone_colon(tokens, at + 1) && !declared.contains(&name_of(word)) {
                    words.push((name_of(word), word.span()));
                }
            }
            _ => {}
        }
        false
    });
    words
}
