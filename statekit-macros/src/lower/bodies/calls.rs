//! `super.f()`, `super::<Base>.f()` and `global.f()`, and the calls of latent functions.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use super::rewriter::{Mistake, Replacement, Rewriter, arguments};
use crate::analyze::{Handler, unknown_function, unknown_state};
use crate::limits;
use crate::lower::class::{Class, Route};
use crate::lower::ir::Callee;
use crate::script;
use crate::shape::{FunctionId, Hook, HookParam, Role, Site, SiteId, StateKey};
use crate::tokens::{Tree, group, local, name_of, number, starting_at, starts_with, trees};

/// What stands before the arguments of a call.
struct Head<'a> {
    handler: &'a Handler,
    keyword: &'a TokenTree,
    /// `::<Base>`, or nothing.
    base: &'a [TokenTree],
    name: &'a Ident,
}

impl Head<'_> {
    fn is_global(&self) -> bool {
        self.keyword.is("global")
    }

    fn this(&self) -> Ident {
        self.handler.receiver.this(self.keyword.span())
    }
}

impl Class {
    /// Tells the code that waits for this function, if it is an event, that it has been called.
    pub fn note_of_event(&self, function: FunctionId, object: &impl ToTokens) -> Option<TokenStream> {
        let event = self.shape.event_number(function).filter(|_| self.shape.functions[function].signature.mutable)?;
        let event = number(event);
        let private = self.private();
        Some(quote!(#private::script::note_event(#object, #event)))
    }
}

impl Rewriter<'_> {
    /// `tokens` starts with `super` or `global`.
    pub(super) fn inherited_call(&mut self, tokens: &[TokenTree]) -> Option<Replacement> {
        let handler = self.handler?;
        let (keyword, rest) = tokens.split_first()?;
        let (base, rest) = split_turbofish(rest);
        let (dot, rest) = rest.split_first().filter(|(dot, rest)| dot.is_punct('.') && !starts_with(rest, "."))?;
        let (member, rest) = rest.split_at(usize::from(rest.first().is_some_and(|next| !next.is_punct(';'))));
        let member = member.first().and_then(Tree::ident);
        let (turbofish, rest) = split_turbofish(rest);
        let mut length = tokens.len() - rest.len();

        let expression = if let (Some(name), Some(inside)) = (member, rest.first().and_then(Tree::parentheses)) {
            length += 1;
            if let Some((more, error)) = self.refuse_latent(name, &rest[1..]) {
                return Some((length + more, error));
            }
            self.call(&Head { handler, keyword, base, name }, turbofish, inside)
        } else {
            let word = if keyword.is("global") { "global" } else { "super" };
            Err((
                keyword.span(),
                format!("`{word}` can only call a function, as in `{word}.f()`; reach fields through `self`"),
            ))
        };
        Some((
            length,
            expression.unwrap_or_else(|(span, message)| {
                // With the cursor after `super.` the call is never valid, and an editor completes what it finds here.
                let this = handler.receiver.this(keyword.span());
                let error = self.refuse(span, message);
                let member = member.map_or_else(|| quote!(state), |name| quote!(#name));
                quote!(({ #[allow(unexpected_cfgs)] { #[cfg(rust_analyzer)] let _ = #this #dot #member; }; #error }))
            }),
        ))
    }

    /// Also gives the call's site, if it is through `super` or `global`, or `Err` if it has been refused.
    pub fn latent_call(&mut self, call: &script::Call) -> (Callee, Result<Option<SiteId>, ()>) {
        let class = self.class;
        let tokens = trees(call.callee.clone());
        let (Some(handler), [keyword, base @ .., _, TokenTree::Ident(name)]) = (self.handler, &tokens[..]) else {
            unreachable!("a script's call has a receiver and a name")
        };
        let head = Head { handler, keyword, base, name };
        if !keyword.is_any(&["super", "global", script::SUPER]) {
            let level = class.level(class.shape.functions[call.function].class);
            let holder = Class::versions_trait(0);
            let entry = class.latent_entry(call.function, Span::call_site().located_at(call.span));
            let this = head.this();
            return (Callee { path: quote!(#level::#holder::#entry), leading: quote!(#this) }, Ok(None));
        }
        match self.site(&head) {
            Ok(site) => (self.callee(&head, site), Ok(Some(site))),
            Err((span, message)) => (Callee { path: self.refuse(span, message), leading: quote!(()) }, Err(())),
        }
    }

    fn call(&mut self, head: &Head, turbofish: &[TokenTree], inside: &Group) -> Result<TokenStream, Mistake> {
        let site = self.site(head)?;
        let function = self.found.sites[site].function;
        let passed = self.rewritten(&trees(inside.stream()));
        let count = arguments(&passed).map(|all| all.len());
        if let Some(hook) = Hook::of(function) {
            return self.hook_call(head, hook, site, (inside.span(), count, passed));
        }
        // The compiler would count the hidden arguments too.
        let types = &self.class.shape.functions[function].signature.params;
        if count.is_some_and(|count| count != types.len()) {
            let expected = if types.is_empty() { "no arguments".to_owned() } else { format!("`{}`", types.join(", ")) };
            return Err((
                inside.span(),
                format!("`{}` takes {expected}; change this call to match", name_of(head.name)),
            ));
        }
        let (path, passed) = if self.class.routes[function] == Route::Direct {
            let this = head.this();
            let name = head.name;
            (quote!(#this.#name), passed)
        } else {
            let Callee { path, leading } = self.callee(head, site);
            (path, quote!(#leading, #passed))
        };
        let passed = group(Delimiter::Parenthesis, inside.span(), passed);
        let call = quote!(#path #(#turbofish)* #passed);
        // Another version of the event only passes on a call that has been noted.
        let note = self.class.note_of_event(function, &head.this()).filter(|_| head.handler.function != Some(function));
        Ok(note.map_or_else(|| call.clone(), |note| quote!((#note, #call).1)))
    }

    fn callee(&self, head: &Head, id: SiteId) -> Callee {
        let class = self.class;
        let site = &self.found.sites[id];
        let this = head.this();
        let span = head.name.span();
        let (path, leading) = if class.routes[site.function] == Route::Table {
            let level = class.level(class.shape.functions[site.function].class);
            let private = class.private();
            let entry = class.table_entry(site.function, span);
            (
                quote!(#level::__Functions::#entry),
                quote!(#level::__table(#this), #this, const { #private::inherit::site::<Self>(#id) }),
            )
        } else {
            (class.version_path(class.reached(site), site.function, span), quote!(#this))
        };
        Callee { path: starting_at(head.keyword.span(), path), leading }
    }

    /// Passes on the `from` and `to` that the call leaves out.
    fn hook_call(
        &self,
        head: &Head,
        hook: &Hook,
        site: SiteId,
        (span, count, passed): (Span, Option<usize>, TokenStream),
    ) -> Result<TokenStream, Mistake> {
        let has_context = self.class.shape.context.is_some();
        let (written, implied): (Vec<HookParam>, Vec<HookParam>) =
            hook.params.iter().partition(|param| **param == HookParam::Dt);
        let (asked, context) = self.class.split_context(head.handler);
        let all: Vec<_> = written.iter().map(|param| param.name()).chain(has_context.then_some("cx")).collect();
        // What the version has left out is passed on too, unless the call gives all.
        let may_shorten = count.is_some_and(|count| count < all.len());
        let lacks_dt = may_shorten && asked.len() < written.len();
        let lacks_context = may_shorten && has_context && context.is_none();
        let expected = &all[usize::from(lacks_dt)..all.len() - usize::from(lacks_context)];
        if count.is_some_and(|count| count != expected.len()) {
            let keyword = if head.is_global() { "global" } else { "super" };
            let expected = expected.join(", ");
            return Err((
                span,
                format!("write `{keyword}.{}({expected})`; a hook's `from` and `to` are passed on for you", hook.name),
            ));
        }
        if head.handler.hook() != Some(hook) {
            // This version's signature was refused, so it has no `from` or `to` to pass on.
            return Ok(quote!(::core::convert::identity(())));
        }
        let private = self.class.private();
        let method = format_ident!("{}", hook.inherited);
        let this = head.this();
        let implied = implied.iter().chain(written.iter().filter(|_| lacks_dt)).map(|param| local(param.name()));
        let comma = passed.clone().into_iter().last().is_some_and(|last| !last.is_punct(',')).then(|| quote!(,));
        let last =
            if has_context { lacks_context.then(|| local("cx").into_token_stream()) } else { Some(quote!(&mut ())) };
        Ok(quote!(#private::engine::Hooks::#method(#this, #site, #(#implied,)* #passed #comma #last)))
    }

    fn site(&mut self, head: &Head) -> Result<SiteId, Mistake> {
        let function = called_function(self.class, head)?;
        let part = named_part(self.class, head);
        let base = if part.is_some() { None } else { base(self.class, head)? };
        let site = Site { block: head.handler.block, function, is_global: head.is_global(), base, part };
        reaches_a_version(self.class, head, &site)?;
        if self.found.sites.len() == limits::NUMBERED {
            return Err((
                head.name.span(),
                format!("a class and its parents can have {} such calls; split it up", limits::NUMBERED),
            ));
        }
        Ok(*self.found.site_ids.entry(site.clone()).or_insert_with(|| self.found.sites.push(site)))
    }
}

fn called_function(class: &Class, head: &Head) -> Result<FunctionId, Mistake> {
    let name = name_of(head.name);
    let message = match class.function(head.name).map(|function| (function, class.shape.functions[function].role)) {
        None => unknown_function(&class.shape, &name),
        Some((_, Role::Label)) => format!("`{name}` is a label, which cannot be called; go to it with `jump!({name})`"),
        Some((_, Role::Hook)) if head.handler.syntax.name() != name => {
            format!(
                "the hook `{name}` can only be called from another version of `{name}`; move what they share into a function"
            )
        }
        Some((function, _)) => return Ok(function),
    };
    Err((head.name.span(), message))
}

fn reaches_a_version(class: &Class, head: &Head, site: &Site) -> Result<(), Mistake> {
    let shape = &class.shape;
    let name = name_of(head.name);
    let is_hook = Hook::of(site.function).is_some();
    let reaches_none = !is_hook && class.lookup.reached(shape, site).is_none();
    if site.is_global && reaches_none {
        let message = format!(
            "`{name}` has no global version; declare one in `impl {}`, or remove this call",
            shape.class().name
        );
        return Err((head.name.span(), message));
    }
    if let Some(part) = site.part.as_ref().filter(|_| reaches_none) {
        let message =
            format!("the part `{part}` has no version of `{name}` that comes after this block; remove this call");
        return Err((head.keyword.span(), message));
    }
    if site.is_global || site.base.is_some() || has_lost_base(class, head.handler) {
        return Ok(());
    }
    let state = class.home(head.handler).map(|state| &shape.states[state]);
    let inherits = shape.functions[site.function].class < shape.level()
        || class.parts.values().any(|part| part.is_shared)
        || state.is_some_and(|state| state.base.is_some() || state.class < shape.level());
    let has_global = is_hook || class.lookup.global(shape, site.function).is_some();
    let message = if !inherits && has_global && state.is_some() {
        format!("this state extends nothing, so it has no `super`; call `global.{name}(…)` for the global version")
    } else if reaches_none || !inherits {
        format!("no version of `{name}` comes after this block in the lookup order; remove this call")
    } else {
        return Ok(());
    };
    Err((head.keyword.span(), message))
}

/// Whether the block's `extends`, or that of a state above it, was refused. What it would inherit is unknown then.
fn has_lost_base(class: &Class, handler: &Handler) -> bool {
    let mut lost = class.lost_bases.iter().filter_map(|&block| class.shape.blocks[block].state);
    class.home(handler).is_some_and(|own| lost.any(|lost| class.shape.is_within(own, lost)))
}

/// The shared part that `super::<part>` names. A state of that name goes first.
fn named_part(class: &Class, head: &Head) -> Option<String> {
    let [_, _, _, TokenTree::Ident(name), _] = head.base else { return None };
    let part = Some(name_of(name)).filter(|_| !head.is_global() && class.state(name).is_none());
    part.clone().filter(|_| class.shape.blocks.values().any(|block| block.part == part))
}

/// The `Base` of `super::<Base>`.
fn base(class: &Class, head: &Head) -> Result<Option<StateKey>, Mistake> {
    let name = match head.base {
        [] => return Ok(None),
        [_, _, _, TokenTree::Ident(name), _] if !head.is_global() => name,
        _ => return Err((head.keyword.span(), "to name a state, write `super::<Base>.f()`".to_owned())),
    };
    let base = class.state(name).ok_or_else(|| (name.span(), unknown_state(&class.shape, &name_of(name))))?;
    let is_ancestor = class.home(head.handler).is_some_and(|own| own != base && class.shape.is_within(own, base));
    if !is_ancestor && !has_lost_base(class, head.handler) {
        let message = format!(
            "`super::<{0}>` needs a state that extends `{0}`, and this block is not in one; name one of its ancestors",
            name_of(name)
        );
        return Err((name.span(), message));
    }
    Ok(Some(base))
}

/// The `::<…>` that `tokens` starts with, if it does, and the rest.
fn split_turbofish(tokens: &[TokenTree]) -> (&[TokenTree], &[TokenTree]) {
    let mut open = 0;
    let end = (2..tokens.len()).take_while(|_| starts_with(tokens, "::<")).find(|&at| {
        open +=
            i32::from(tokens[at].is_punct('<')) - i32::from(tokens[at].is_punct('>') && !tokens[at - 1].is_joint('-'));
        open == 0
    });
    tokens.split_at(end.map_or(0, |end| end + 1))
}
