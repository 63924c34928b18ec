//! `push_state` and `replace_state` in a class that has no stack.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;

use super::rewriter::{Replacement, Rewriter, arguments};
use crate::analyze::named_state;
use crate::diagnostic::warning;
use crate::lower::class::Class;
use crate::shape::Level;
use crate::tokens::{Tree, find, group, trees};

impl Rewriter<'_> {
    /// Only a warning, since the user may have a method of that name outside the module.
    pub(super) fn call_without_stack(&mut self, tokens: &[TokenTree]) -> Option<Replacement> {
        let [this, dot, TokenTree::Ident(name), inside, ..] = tokens else { return None };
        let class = self.class;
        let inside = inside.parentheses().filter(|_| dot.is_punct('.'))?;
        if self.handler.is_none() || class.shape.stack > 0 || name != "push_state" && name != "replace_state" {
            return None;
        }
        let written = arguments(&inside.stream())?;
        let (target, rest) = written.split_first()?;
        named_state(class, target).filter(|_| !defines(class, name))?;

        let root = &class.shape.classes[Level(0)].name;
        let message = format!(
            "`{name}` needs a stack; add `stack = 2`, or however many states can be paused, to the `#[states]` of `{root}`"
        );
        // A tuple, as a block would drop the argument's temporaries before the call.
        let warning = warning(name.span(), &message);
        let target = self.rewritten(&trees(quote!(#target)));
        let rest = self.rewritten(&trees(quote!(#(, #rest)*)));
        let inside = group(Delimiter::Parenthesis, inside.span(), quote!((#warning, #target).1 #rest));
        Some((4, quote!(#this #dot #name #inside)))
    }
}

fn defines(class: &Class, name: &Ident) -> bool {
    let word = name.to_string();
    let is_in = |code: &TokenStream| {
        find(code.clone(), &mut |tokens, at| at > 0 && tokens[at - 1].is("fn") && tokens[at].is(&word)).is_some()
    };
    let mut blocks = class.model.blocks.iter().map(|block| &block.syntax);
    class.function(name).is_some()
        || class.model.items.iter().any(|item| is_in(&item.written))
        || blocks.any(|block| is_in(&block.others) || block.functions.iter().any(|it| it.signature.ident == *name))
}
