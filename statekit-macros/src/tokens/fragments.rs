//! Keeps the grouping of `macro_rules!` fragments.
//!
//! A fragment comes in an invisible group, which the compiler ignores once a macro has rebuilt its neighbours. So it
//! is written out the way a person would have had to write it there.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{AngleBracketedGenericArguments, Expr, Pat, ReturnType, Type};

use super::make::group;
use super::tree::{Tree, starts_with};

/// The tokens of one level, with each fragment written out.
pub fn trees(stream: TokenStream) -> Vec<TokenTree> {
    let tokens: Vec<_> = stream.into_iter().collect();
    if !tokens.iter().any(|token| fragment(token).is_some()) {
        return tokens;
    }
    let mut out = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        match fragment(token) {
            Some(inside) => out.extend(written_out(inside, &out, &tokens[at + 1..])),
            None => out.push(token.clone()),
        }
    }
    out
}

/// For what syn is to parse. The input of another macro stays as it is.
pub fn without_fragments(stream: TokenStream) -> TokenStream {
    at_every_depth(&stream, true).unwrap_or(stream)
}

/// The same, for items whose bodies stay tokens.
pub fn without_fragments_outside_braces(stream: TokenStream) -> TokenStream {
    at_every_depth(&stream, false).unwrap_or(stream)
}

/// `None` if there are none.
fn at_every_depth(stream: &TokenStream, enters_braces: bool) -> Option<TokenStream> {
    let mut tokens: Vec<_> = stream.clone().into_iter().collect();
    let mut is_changed = tokens.iter().any(|token| fragment(token).is_some());
    if is_changed {
        tokens = trees(stream.clone());
    }
    for at in 0..tokens.len() {
        let Some(old) = tokens[at].group().filter(|it| enters_braces || it.delimiter() != Delimiter::Brace) else {
            continue;
        };
        let is_macro_input = matches!(&tokens[..at], [.., name, bang] if bang.is_punct('!') && name.ident().is_some()
            && !name.is_any(&["if", "while", "match", "return", "break", "in"]));
        if let Some(inside) = (!is_macro_input).then(|| at_every_depth(&old.stream(), enters_braces)).flatten() {
            (tokens[at], is_changed) = (group(old.delimiter(), old.span(), inside).into(), true);
        }
    }
    is_changed.then(|| tokens.into_iter().collect())
}

fn fragment(token: &TokenTree) -> Option<&Group> {
    token.group().filter(|group| group.delimiter() == Delimiter::None)
}

fn written_out(fragment: &Group, before: &[TokenTree], after: &[TokenTree]) -> TokenStream {
    let tokens = trees(fragment.stream());
    let inside: TokenStream = tokens.iter().cloned().collect();
    if tokens.len() < 2 && !starts_with(after, "::") {
        return inside;
    }
    if let Ok(mut ty) = syn::parse2::<Type>(inside.clone()) {
        match &mut ty {
            Type::Path(path) => {
                Turbofish.visit_type_path_mut(path);
                return path.to_token_stream();
            }
            _ if starts_with(after, "::") => return quote!(<#inside>),
            Type::TraitObject(ty) if ty.dyn_token.is_some() && ty.bounds.len() == 1 => return inside,
            Type::ImplTrait(ty) if ty.bounds.len() == 1 => return inside,
            _ => {}
        }
    }
    if binds_loosely(&tokens, &inside, before, after) { quote!((#inside)) } else { inside }
}

/// `Vec::<u8>` is right in an expression and a pattern, as well as in a type.
struct Turbofish;

impl VisitMut for Turbofish {
    fn visit_angle_bracketed_generic_arguments_mut(&mut self, arguments: &mut AngleBracketedGenericArguments) {
        arguments.colon2_token.get_or_insert_default();
    }
}

/// Whether the fragment could come apart among these neighbours.
fn binds_loosely(tokens: &[TokenTree], inside: &TokenStream, before: &[TokenTree], after: &[TokenTree]) -> bool {
    let is_separator = |token: &TokenTree| matches!(token.punct(), Some(',' | ';')) || token.braces().is_some();
    let follows_separator = before.last().is_none_or(is_separator);
    let ends_there =
        after.first().is_none_or(|next| matches!(next.punct(), Some(',' | ';'))) || starts_with(after, "=>");
    if follows_separator && ends_there {
        return false;
    }
    let has_suffix = starts_with(after, ".") && !starts_with(after, "..") || starts_with(after, "?");
    match syn::parse2::<Expr>(inside.clone()) {
        Ok(Expr::Let(_)) => false,
        // As statements these need no `;`, which in parentheses they would.
        Ok(Expr::If(_) | Expr::Match(_) | Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) | Expr::Unsafe(_)) => {
            follows_separator
                && after.first().is_some_and(|next| next.is("as") || next.punct().is_some_and(|it| it != '#'))
        }
        // A negative literal may be the end of a range in a pattern.
        Ok(Expr::Unary(_)) if tokens[0].is_punct('-') && matches!(tokens, [_, TokenTree::Literal(_)]) => has_suffix,
        Ok(Expr::Macro(_) | Expr::Path(_) | Expr::Call(_) | Expr::Const(_) | Expr::Block(_)) => false,
        Ok(Expr::Field(_)) if after.first().is_some_and(|next| next.parentheses().is_some()) => true,
        // In the head of an `if`, the braces of a struct would be taken for its block.
        Ok(Expr::Field(_) | Expr::MethodCall(_) | Expr::Index(_) | Expr::Try(_) | Expr::Await(_)) => {
            tokens.iter().any(|token| token.braces().is_some())
        }
        Ok(_) => true,
        Err(_) => match syn::parse2::<Type>(inside.clone()) {
            Ok(Type::FnPtr(function)) => function.output != ReturnType::Default,
            Ok(ty) => matches!(ty, Type::TraitObject(_) | Type::ImplTrait(_)),
            Err(_) => {
                let pattern = syn::parse::Parser::parse2(Pat::parse_multi_with_leading_vert, inside.clone());
                matches!(pattern, Ok(Pat::Or(_) | Pat::Range(_) | Pat::Ident(_)))
            }
        },
    }
}
