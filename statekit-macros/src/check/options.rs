use super::Checker;
use crate::errors::{list, suggest};
use crate::lists::Listed;
use crate::parse::named_lifetimes;
use crate::shape::{Context, Hook};
use crate::syntax::{ClassOptions, Function, Impl};
use crate::tokens::{Token, mentions, span_of, text, with_unit_for};

const PROMISES: &[&str] = &["Debug", "Clone", "PartialEq", "Eq", "Send", "Sync", "Serialize", "Deserialize"];

impl Checker<'_> {
    pub(super) fn options(&mut self, options: &mut ClassOptions, blocks: &[Impl]) {
        if self.shape.depth() > 0 {
            self.refuse_inherited_options(options);
        } else {
            self.shape.unrealscript = options.unrealscript.is_some();
            self.context(options, blocks);
        }
        self.promises(options);
    }

    fn refuse_inherited_options(&mut self, options: &ClassOptions) {
        let root = &self.shape.classes[0].name;
        for (span, option) in [(options.context.as_deref().map(span_of), "context"), (options.unrealscript, "lookup")] {
            if let Some(span) = span {
                self.errors.at(span, format!("a subclass inherits `{option}`; remove it here, and set it on `{root}`"));
            }
        }
    }

    fn context(&mut self, options: &mut ClassOptions, blocks: &[Impl]) {
        let Some(ty) = &mut options.context else { return };
        if let Some(kind) = self.header.kind.as_ref().filter(|kind| mentions(ty, &kind.name)) {
            self.errors
                .over(ty, "the context is the same for every subclass, so it cannot name the subclass parameter");
            *ty = with_unit_for(ty, &kind.name);
        }
        if let [ampersand, keyword, referent @ ..] = ty.as_slice()
            && keyword.is("mut")
            && blocks.iter().any(|block| block.functions.iter().any(|function| is_hook_that_takes(function, ty)))
        {
            let message = format!("hooks take `&mut` the context; write `context = {}`", text(referent));
            self.errors.at(ampersand.span(), message);
            *ty = referent.to_vec();
        }
        let params = (0..self.header.params.len()).filter(|&param| mentions(ty, &self.header.params[param].name));
        let lifetimes = named_lifetimes(&crate::paths::context_as_argument(ty), "cx").1.len();
        self.shape.context = Some(Context { text: text(ty), lifetimes, params: params.list() });
    }

    fn promises(&mut self, options: &ClassOptions) {
        let Some((span, traits)) = &options.derive else { return };
        if options.open.is_none() {
            let message = "`derive` is a promise that an open class makes for its subclasses; remove it, since this \
                           class's `State` has whichever traits its data has";
            return self.errors.at(*span, message);
        }
        for name in traits {
            if PROMISES.contains(&name.text.as_str()) {
                self.shape.promises.push(name.text.clone());
                self.own.serde_promise =
                    self.own.serde_promise.or(name.text.ends_with("erialize").then(|| name.span()));
            } else {
                let advice = suggest(&name.text, &mut PROMISES.iter().copied(), &format!("use {}", list(PROMISES)));
                self.errors.at(name.span(), format!("a class cannot promise `{}`; {advice}", name.text));
            }
        }
    }
}

fn is_hook_that_takes(function: &Function, ty: &[Token]) -> bool {
    (function.script.is_some() || Hook::ALL.iter().any(|hook| hook.name() == function.name.text))
        && function.params.last().is_some_and(|last| text(&last.ty) == text(ty))
}
