//! The fixed signatures of hooks and labels.

use super::Checker;
use crate::lists::Listed;
use crate::shape::Hook;
use crate::syntax::Function;
use crate::tokens::{Token, starts_with};

impl Checker<'_> {
    /// `hook` is `None` for a label. The types of the parameters are left to the compiler.
    pub(super) fn is_sound_hook(&mut self, place: usize, hook: Option<Hook>) -> bool {
        let handler = &self.own.handlers[place];
        let (syntax, name) = (&handler.syntax, &handler.syntax.name.text);
        let is_global = self.shape.blocks[handler.block].state.is_none();
        let (required, optional): (&[&str], _) = match hook {
            Some(Hook::Enter) => (&[], Some("from: Option<Id<Self>>")),
            Some(Hook::Exit) => (&[], Some("to: Id<Self>")),
            Some(Hook::Update) | None => (&["dt: f32"], None),
            Some(Hook::EnterFamily | Hook::ExitFamily) => (&[], None),
            Some(Hook::Changed) => (&["from: Id<Self>", "to: Id<Self>"], None),
        };
        let context = self.shape.context.as_ref().map(|context| format!("cx: &mut {}", context.text));
        let spelt = |extra: Option<&str>| {
            let params =
                ["&mut self"].into_iter().chain(required.iter().copied()).chain(extra).chain(context.as_deref());
            let keyword = if hook.is_none() { "async fn" } else { "fn" };
            format!("`{keyword} {name}({})`", params.list().join(", "))
        };
        let expected = optional.map_or(spelt(None), |extra| format!("{} or {}", spelt(None), spelt(Some(extra))));

        let (own_name, parentheses) = ([Token::from(syntax.name.ident.clone())], [syntax.parentheses.clone()]);
        let count = syntax.params.len().checked_sub(required.len() + usize::from(context.is_some()));
        let is_reference = |ty: &[Token]| {
            starts_with(ty, "&") || ty.first().and_then(Token::parens).is_some_and(|it| starts_with(it, "&"))
        };
        let ends_in_reference = syntax.params.last().is_some_and(|last| is_reference(&last.ty));
        let is_async = matches!(syntax.qualifiers.as_slice(), [only] if only.is("async"));
        let (tokens, mistake): (&[Token], _) = if hook == Some(Hook::Changed) && !is_global {
            (&own_name, "`changed` runs after every switch; move it to the class's global block".to_owned())
        } else if hook.is_some_and(Hook::is_for_family) && is_global {
            (&own_name, format!("`{name}` belongs to a family; move it to a `#[state]` block"))
        } else if context.is_some() && !ends_in_reference {
            (&parentheses, format!("this class has a context, which `{name}` must take last; write {expected}"))
        } else if context.is_none() && ends_in_reference {
            (
                &parentheses,
                format!("this class has no context; add `context = Type` to `#[states]`, or write {expected}"),
            )
        } else if let Some(own_ids) = self.own_ids(syntax) {
            let message = "in an open class the ids are those of the real class; write `Id<Self>` for this type";
            (std::slice::from_ref(own_ids), message.to_owned())
        } else {
            let tokens: &[Token] = if !handler.receiver.mutable {
                &handler.receiver.written
            } else if count.is_none_or(|extra| extra > usize::from(optional.is_some())) {
                &parentheses
            } else if !syntax.return_type().is_empty() {
                syntax.return_type()
            } else if syntax.generics.iter().any(|param| !param.is_lifetime()) {
                &syntax.written_generics
            } else if if hook.is_none() { !is_async } else { !syntax.qualifiers.is_empty() } {
                &own_name
            } else {
                return true;
            };
            (
                tokens,
                format!("a {}'s signature is fixed; write {expected}", if hook.is_none() { "label" } else { "hook" }),
            )
        };
        self.errors.over(tokens, mistake);
        false
    }

    /// Where a hook of an open class asks for the class's own id enum.
    fn own_ids<'a>(&self, hook: &'a Function) -> Option<&'a Token> {
        let ids = self.header.kind.as_ref().map(|_| format!("{}State", self.header.name.text))?;
        let asked = &hook.params[..hook.params.len() - usize::from(self.shape.context.is_some())];
        asked.iter().find_map(|param| param.ty.iter().find(|token| token.is(&ids)))
    }
}
