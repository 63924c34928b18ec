//! What can be known of the macro calls in a script.

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Block, Expr, Lit, LitStr, Macro, Pat, Stmt, Token};

use crate::syntax::OwnMacro;
use crate::tokens::{Tree, find, is_member, name_of, starts_with, without_fragments};

/// Standard macros that borrow their arguments, which may follow a format string.
const FORMATTING: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "panic",
    "print",
    "println",
    "todo",
    "unimplemented",
    "unreachable",
    "write",
    "writeln",
];

/// The other standard macros that declare no variable and leave no loop.
const INLINE: &[&str] =
    &["cfg", "compile_error", "concat", "dbg", "env", "file", "line", "matches", "stringify", "vec"];

pub fn name(call: &Macro) -> String {
    call.path.segments.last().map(|last| name_of(&last.ident)).unwrap_or_default()
}

/// Which of statekit's macros this is. One of the user's that has such a name is written with its path.
pub fn ours(call: &Macro) -> Option<OwnMacro> {
    OwnMacro::named(call.path.get_ident()?)
}

/// If a user's macro of such a name moves an argument, the compiler objects.
pub fn only_borrows(call: &Macro) -> bool {
    FORMATTING.contains(&name(call).as_str())
}

/// Whether it could expand to a `let`, a `break` or a `continue`.
pub fn is_opaque(call: &Macro) -> bool {
    ours(call).is_none() && !only_borrows(call) && !INLINE.contains(&name(call).as_str())
}

/// The names that it could give to a `let` of its own. Hygiene hides any that is not in its input.
pub fn may_declare(call: &Macro) -> Vec<Ident> {
    let mut names = Vec::new();
    let mut seen = HashSet::new();
    if is_opaque(call) {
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
    ours(call) == Some(OwnMacro::Jump)
        || ["panic", "todo", "unimplemented", "unreachable"].contains(&name(call).as_str())
}

pub enum Input {
    /// Expressions between commas, or the two of `vec![x; n]`.
    Expressions(Vec<Expr>),
    /// That of `matches!`: a value, a pattern and a guard.
    Matching(Box<(Expr, Pat, Option<Expr>)>),
    Statements(Vec<Stmt>),
    /// It is not Rust, so any name in it may be a use.
    Unknown,
}

/// For one of statekit's, only the values: not the name of a label or of a function.
pub fn input(call: &Macro) -> Input {
    let tokens = without_fragments(call.tokens.clone());
    if name(call) == "matches"
        && let Ok(matching) = matching.parse2(tokens.clone())
    {
        return matching;
    }
    let listed = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens.clone()).map(Vec::from_iter);
    let repeated = |_| Punctuated::<Expr, Token![;]>::parse_terminated.parse2(tokens.clone()).map(Vec::from_iter);
    let Ok(arguments) = listed.or_else(repeated) else {
        return Block::parse_within.parse2(tokens).map_or(Input::Unknown, Input::Statements);
    };
    let arguments = arguments.into_iter();
    Input::Expressions(match ours(call) {
        None => arguments.collect(),
        Some(OwnMacro::At) => arguments.take(1).collect(),
        Some(_) => arguments.skip(1).map(|it| if let Expr::Assign(every) = it { *every.right } else { it }).collect(),
    })
}

fn matching(input: ParseStream) -> syn::Result<Input> {
    let value = input.parse()?;
    input.parse::<Token![,]>()?;
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse()).transpose()?;
    input.parse::<Option<Token![,]>>()?;
    Ok(Input::Matching(Box::new((value, pattern, guard))))
}

/// Lets `change` rewrite each argument of a macro that takes expressions.
pub fn change_arguments(call: &mut Macro, mut change: impl FnMut(&mut Expr)) {
    let name = name(call);
    if name == "stringify" {
        return;
    }
    let tokens = without_fragments(call.tokens.clone());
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

/// The words that could be variables in tokens that do not parse. A macro's name has its `!`.
pub fn words(tokens: TokenStream) -> Vec<(String, Span)> {
    let mut words = Vec::new();
    find(tokens, &mut |tokens, at| {
        let after = &tokens[at + 1..];
        match &tokens[at] {
            TokenTree::Literal(literal) => {
                if let Lit::Str(string) = Lit::new(literal.clone()) {
                    words.extend(captures(&string).into_iter().map(|name| (name, literal.span())));
                }
            }
            TokenTree::Ident(word) if !is_member(&tokens[..at]) && !starts_with(after, "::") => {
                let is_macro = starts_with(after, "!") && after.get(1).is_some_and(|input| input.group().is_some());
                words.push((name_of(word) + if is_macro { "!" } else { "" }, word.span()));
            }
            _ => {}
        }
        false
    });
    words
}
