//! The options of `#[states]`, `#[state]` and `#[transition]`.

use proc_macro2::Span;

use crate::errors::{Errors, list, suggest};
use crate::syntax::{Attribute, ClassOptions, StateOptions, Transition};
use crate::tokens::{Name, Token, split_commas, split_expressions};

/// An option's name, and an example of how it is written.
type Known = (&'static str, &'static str);

enum Value<'a> {
    Flag,
    Equals(&'a [Token]),
    List(&'a [Token]),
}

/// Hands each known option to `read`, which gives `None` if its value has the wrong form. False after any mistake.
fn each_option<'a>(
    tokens: &'a [Token],
    known: &[Known],
    errors: &mut Errors,
    read: &mut dyn FnMut(&str, Span, Value<'a>) -> Option<()>,
) -> bool {
    let names: Vec<_> = known.iter().map(|(name, _)| *name).collect();
    let (mut seen, mut clean) = (Vec::new(), true);
    for option in split_commas(tokens) {
        let [key, value @ ..] = option else { continue };
        let word = crate::tokens::unraw(key.word().unwrap_or_default());
        let value = match value {
            [] => Some(Value::Flag),
            [equals, value @ ..] if equals.is_punct('=') && !value.is_empty() => Some(Value::Equals(value)),
            [only] => only.parens().map(Value::List),
            _ => None,
        };
        match known.iter().find(|(name, _)| *name == word) {
            None => {
                let advice = suggest(word, &mut names.iter().copied(), &format!("use {}", list(&names)));
                errors.at(key.span(), format!("unknown option `{}`; {advice}", crate::tokens::text(&option[..1])));
            }
            Some(_) if seen.contains(&word) && word != "alias" => {
                errors.at(key.span(), format!("the option `{word}` is given twice; keep one"));
            }
            Some((_, example)) => {
                seen.push(word);
                if value.and_then(|value| read(word, key.span(), value)).is_some() {
                    continue;
                }
                errors.over(option, format!("write this option like `{example}`"));
            }
        }
        clean = false;
    }
    clean
}

fn name(tokens: &[Token]) -> Option<Name> {
    if let [only] = tokens { only.name() } else { None }
}

fn path(tokens: &[Token]) -> Option<Vec<Token>> {
    let is_plain = tokens.iter().all(|token| token.word().is_some() || token.is_punct(':'));
    (is_plain && syn::parse2::<syn::Path>(crate::tokens::stream(tokens)).is_ok()).then(|| tokens.to_vec())
}

/// The options between the attribute's parentheses.
fn arguments<'a>(attribute: &'a Attribute, errors: &mut Errors) -> &'a [Token] {
    let path = attribute.inside.iter().take_while(|token| token.word().is_some() || token.is_punct(':')).count();
    match &attribute.inside[path..] {
        [] => &[],
        [only] if only.parens().is_some() => only.children(),
        other => {
            errors.over(other, format!("options go in parentheses: `#[{}(…)]`", attribute.name));
            &[]
        }
    }
}

pub fn class_options(tokens: &[Token], errors: &mut Errors) -> ClassOptions {
    const KNOWN: &[Known] = &[
        ("context", "context = World"),
        ("open", "open"),
        ("extends", "extends = path::to::module"),
        ("derive", "derive(Clone, Debug)"),
        ("lookup", "lookup = unrealscript"),
        ("crate", "crate = path::to::statekit"),
    ];
    let mut options = ClassOptions::default();
    each_option(tokens, KNOWN, errors, &mut |key, span, value| {
        match (key, value) {
            ("context", Value::Equals(ty)) => options.context = Some(ty.to_vec()),
            ("open", Value::Flag) => options.open = Some(span),
            ("extends", Value::Equals(module)) => options.extends = Some(path(module)?),
            ("derive", Value::List(traits)) => {
                let names = split_commas(traits).into_iter().map(|path| path.last()?.name());
                options.derive = Some((span, names.collect::<Option<_>>()?));
            }
            ("lookup", Value::Equals([order])) if order.is("unrealscript") => options.unrealscript = Some(span),
            ("crate", Value::Equals(runtime)) => options.runtime = Some(path(runtime)?),
            _ => return None,
        }
        Some(())
    });
    options
}

pub fn state_options(attribute: &Attribute, errors: &mut Errors) -> StateOptions {
    const KNOWN: &[Known] = &[
        ("extends", "extends = Base"),
        ("initial", "initial"),
        ("abstract", "abstract"),
        ("default", "default = Child"),
        ("default_data", "default_data"),
        ("ignores", "ignores(f, g)"),
        ("alias", "alias = \"OldName\""),
        ("after", "after(1.5, Target)"),
    ];
    let mut options = StateOptions::default();
    each_option(arguments(attribute, errors), KNOWN, errors, &mut |key, span, value| {
        match (key, value) {
            ("extends", Value::Equals(base)) => options.extends = Some(name(base)?),
            ("initial", Value::Flag) => options.initial = Some(span),
            ("abstract", Value::Flag) => options.is_abstract = Some(span),
            ("default", Value::Equals(child)) => options.default = Some(name(child)?),
            ("default_data", Value::Flag) => options.default_data = Some(span),
            ("ignores", Value::List(names)) => {
                options.ignores = split_commas(names).into_iter().map(name).collect::<Option<_>>()?;
            }
            ("alias", Value::Equals([alias])) => options.aliases.push((alias.string()?, alias.span())),
            ("after", Value::List(arguments)) => match split_expressions(arguments).as_slice() {
                [seconds @ [_, ..], target] => options.after = Some((seconds.to_vec(), name(target)?)),
                _ => return None,
            },
            _ => return None,
        }
        Some(())
    });
    options
}

pub fn transition(attribute: &Attribute, errors: &mut Errors) -> Transition {
    let mut to = None;
    let clean = each_option(arguments(attribute, errors), &[("to", "to = Target")], errors, &mut |_, _, value| {
        let Value::Equals(target) = value else { return None };
        to = Some(name(target)?);
        Some(())
    });
    Transition { span: crate::tokens::span_of(&attribute.inside), to, malformed: !clean }
}
