//! Holds each version of a function to its first declaration.

use super::Checker;
use crate::lists::Listed;
use crate::model::Handler;
use crate::shape::{FunctionId, Hook, Signature};
use crate::syntax::Function;
use crate::tokens::{Token, contains, text, without_lifetimes};

pub fn outline(handler: &Handler) -> Signature {
    let syntax = &handler.syntax;
    Signature {
        mutable: handler.receiver.mutable,
        generics: syntax.generics.iter().filter(|param| !param.is_lifetime()).count(),
        types: syntax
            .types()
            .into_iter()
            .map_list(|ty| if ty.is_empty() { "()".to_owned() } else { text(&without_lifetimes(ty)) }),
    }
}

pub fn openness(function: &Function) -> usize {
    match function.visibility.as_slice() {
        [] => 0,
        [_] => 2,
        _ => 1,
    }
}

/// Why no `match` can choose among versions of this function, if so.
pub fn fixed_reason(function: &Function) -> Option<String> {
    let qualifier = function.qualifiers.first().and_then(Token::word).map(|word| format!("is `{word}`"));
    qualifier
        .or_else(|| contains(&function.output, &|token| token.is("impl")).then(|| "returns `impl Trait`".to_owned()))
}

pub fn cannot_dispatch(name: &str, reason: &str) -> String {
    let advice = match reason {
        "is `async`" => "mark it `#[label]` if it is state code, or else return a boxed future",
        "returns `impl Trait`" => "return a named type or a `Box<dyn Trait>`",
        _ => "make it an ordinary `fn`",
    };
    format!("`{name}` {reason}, so it can only have one version, a global one; {advice}")
}

/// Whether two spellings cannot be of one type. Where that is unsure, the compiler decides.
fn surely_differ(a: &str, b: &str) -> bool {
    const PLAIN: &[&str] = &[
        "", "mut", "bool", "char", "str", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
        "u64", "u128", "usize", "String", "Vec", "Option", "Box",
    ];
    let is_plain = |ty: &str| ty.split(|it: char| !it.is_alphanumeric() && it != '_').all(|word| PLAIN.contains(&word));
    let letters = |ty: &str| ty.replace(['(', ')', ',', ' '], "");
    a != b && letters(a) != letters(b) && is_plain(a) && is_plain(b)
}

impl Checker<'_> {
    pub(super) fn has_fitting_signature(&mut self, place: usize, function: FunctionId, is_first: bool) -> bool {
        let (handler, declared) = (&self.own.handlers[place], &self.shape.functions[function]);
        let (syntax, name) = (&handler.syntax, &declared.name);
        if syntax.script.is_some() != declared.label.is_some() {
            let message = match (Hook::of(function), declared.label) {
                (Some(_), _) => format!("`{name}` is a hook, so it cannot be a label; rename it"),
                (_, Some(_)) => format!("`{name}` is a label; write this version as `#[label] async fn {name}` too"),
                _ => format!("`{name}` is an ordinary function where it is first declared; rename this label"),
            };
            self.errors.at(syntax.name.span(), message);
            return false;
        }
        if Hook::of(function).is_some() || declared.label.is_some() {
            return self.is_sound_hook(place, Hook::of(function));
        }
        let is_alone = is_first && self.shape.blocks[handler.block].state.is_none() && syntax.transition.is_none();
        if let Some(reason) = declared.fixed.clone().or_else(|| fixed_reason(syntax)).filter(|_| !is_alone) {
            // If the first declaration is a state's, the error is there already.
            let first = self.own.declaration(function);
            let in_state = |first: usize| self.shape.blocks[self.own.handlers[first].block].state.is_some();
            if is_first || declared.fixed.is_none() || !first.is_some_and(in_state) {
                self.errors.at(syntax.name.span(), cannot_dispatch(name, &reason));
            }
            return false;
        }
        is_first || self.is_sound_override(place, function)
    }

    fn is_sound_override(&mut self, place: usize, function: FunctionId) -> bool {
        let (handler, declared) = (&self.own.handlers[place], &self.shape.functions[function]);
        let (syntax, name, first, own) = (&handler.syntax, &declared.name, &declared.signature, outline(handler));
        if openness(syntax) > declared.openness {
            let message = format!(
                "`{name}` has the visibility of its first declaration, which is narrower; widen that one, or remove \
                 this"
            );
            self.errors.over(&syntax.visibility, message);
        }

        let own_name = [Token::from(syntax.name.ident.clone())];
        let differing =
            |(place, ty): (usize, _)| surely_differ(&first.types[place], &own.types[place]).then_some((place, ty));
        let (tokens, expected): (&[Token], _) = if own.mutable != first.mutable {
            (&handler.receiver.written, format!("takes `&{}self`", if first.mutable { "mut " } else { "" }))
        } else if own.types.len() != first.types.len() {
            let types = &first.types[..first.types.len() - 1];
            let expected = if types.is_empty() { "nothing".to_owned() } else { format!("`{}`", types.join(", ")) };
            (std::slice::from_ref(&syntax.parentheses), format!("takes {expected} after `self`"))
        } else if own.generics != first.generics {
            (&syntax.written_generics, format!("has {} generic parameter(s), not counting lifetimes", first.generics))
        } else if let Some((place, ty)) = syntax.types().into_iter().enumerate().find_map(differing) {
            let verb = if place == syntax.params.len() { "returns" } else { "takes" };
            (ty, format!("{verb} `{}` here", first.types[place]))
        } else {
            return true;
        };
        let class = &self.shape.classes[declared.class].name;
        let message = format!(
            "`{name}` has one signature, and its first declaration in `{class}` {expected}; change this version to \
             match"
        );
        self.errors.over(if tokens.is_empty() { &own_name } else { tokens }, message);
        false
    }
}
