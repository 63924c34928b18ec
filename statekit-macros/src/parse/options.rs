//! The options of `#[states]`, `#[state]` and `#[transition]`.

use proc_macro2::Span;

use crate::errors::{Errors, list, suggest};
use crate::lists::Listed;
use crate::syntax::{Attribute, ClassOptions, StateOptions, Transition};
use crate::tokens::{Name, Token, split_commas, split_expressions, starts_with};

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
    let names = known.iter().map_list(|(name, _)| *name);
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

/// Whether it is a path with no generic arguments.
pub fn is_path(tokens: &[Token]) -> bool {
    let is_segment = |token: &Token| token.name().is_some() || token.is_any(&["crate", "self", "super"]);
    let segments = &tokens[if starts_with(tokens, "::") { 2 } else { 0 }..];
    segments.len() % 3 == 1
        && segments.chunks(3).all(|part| is_segment(&part[0]) && (part.len() == 1 || starts_with(&part[1..], "::")))
}

/// The name that `read` finds in each part of a list, if it finds one in all.
fn names(tokens: &[Token], read: fn(&[Token]) -> Option<Name>) -> Option<Vec<Name>> {
    let mut names = Vec::new();
    for part in split_commas(tokens) {
        names.push(read(part)?);
    }
    Some(names)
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
            ("extends", Value::Equals(module)) if is_path(module) => options.extends = Some(module.to_vec()),
            ("derive", Value::List(traits)) => {
                options.derive = Some((span, names(traits, |path| path.last()?.name())?));
            }
            ("lookup", Value::Equals([order])) if order.is("unrealscript") => options.unrealscript = Some(span),
            ("crate", Value::Equals(runtime)) if is_path(runtime) => options.runtime = Some(runtime.to_vec()),
            _ => return None,
        }
        Some(())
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
    ("after", "after(1.5, Target)"),
];

pub fn state_options(attribute: &Attribute, errors: &mut Errors) -> StateOptions {
    let mut options = StateOptions::default();
    each_option(arguments(attribute, errors), STATE_OPTIONS, errors, &mut |key, span, value| {
        match (key, value) {
            ("extends", Value::Equals(base)) => options.extends = Some(name(base)?),
            ("initial", Value::Flag) => options.initial = Some(span),
            ("abstract", Value::Flag) => options.is_abstract = Some(span),
            ("default", Value::Equals(child)) => options.default = Some(name(child)?),
            ("default_data", Value::Flag) => options.default_data = Some(span),
            ("ignores", Value::List(functions)) => options.ignores = names(functions, name)?,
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
