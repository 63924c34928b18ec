//! Conditions and `after`.

use super::{Checker, Written};
use crate::shape::{After, Condition, Hook};
use crate::tokens::{Name, Token, split_commas, starts_with, text, without_paths};

impl Checker<'_> {
    pub(super) fn transitions(&mut self, blocks: &[Written]) {
        for place in 0..self.own.handlers.len() {
            if let Some(condition) = self.condition(place) {
                self.shape.blocks[self.own.handlers[place].block].conditions.push(condition);
            }
        }
        for written in blocks {
            if let Some((seconds, target)) = written.options().and_then(|(_, options)| options.after.as_ref())
                && let Some(target) = self.target(target)
            {
                self.shape.blocks[written.block].after = Some(After { seconds: text(seconds), target });
                self.own.timers.push((written.block, seconds.clone()));
            }
        }
    }

    fn condition(&mut self, place: usize) -> Option<Condition> {
        let handler = &self.own.handlers[place];
        let (syntax, function) = (&handler.syntax, handler.function?);
        let transition = syntax.transition.as_ref().filter(|transition| !transition.malformed)?;
        let (declared, name) = (&self.shape.functions[function], &syntax.name.text);
        if Hook::of(function).is_some() || declared.label.is_some() {
            self.errors.at(
                transition.span,
                "a hook or a label cannot be a condition; move `#[transition]` to a function of its own",
            );
            return None;
        }
        if declared.fixed.is_some() {
            return None;
        }

        let context = self.shape.context.as_ref().map(|context| format!(", cx: &{}", context.text));
        let is_shared = |ty: &[Token]| starts_with(ty, "&") && !ty.iter().take(4).any(|token| token.is("mut"));
        let takes_context = matches!(syntax.params.as_slice(), [only] if is_shared(&only.ty));
        let has_params = if context.is_some() { takes_context } else { syntax.params.is_empty() };
        if handler.receiver.mutable || !has_params || declared.signature.generics > 0 {
            let message = format!("a condition only looks; write `fn {name}(&self{})`", context.unwrap_or_default());
            self.errors.over(std::slice::from_ref(&syntax.parentheses), message);
            return None;
        }

        let output = without_paths(syntax.return_type());
        let (target, supplies) = match (&transition.to, supplied_state(&output)) {
            (Some(to), _) if text(&output) == "bool" => (to.clone(), false),
            (None, Some(supplied)) => (supplied, true),
            (to, _) => {
                let message = "a condition either returns `bool` and has `#[transition(to = Target)]`, or returns \
                               `Option<Target>` and has a plain `#[transition]`";
                self.errors.at(to.as_ref().map_or(transition.span, Name::span), message);
                return None;
            }
        };
        Some(Condition { function, target: self.target(&target)?, supplies })
    }
}

/// `Target` in `Option<Target>` and in `Option<(Family, Target)>`.
fn supplied_state(output: &[Token]) -> Option<Name> {
    let [option, _, inside @ .., _] = output else { return None };
    let last = match inside {
        [only] if only.parens().is_some() => *split_commas(only.children()).last()?,
        _ => inside,
    };
    last.first()?.name().filter(|_| option.is("Option"))
}
