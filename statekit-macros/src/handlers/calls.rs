//! `super.f()`, `super::<Base>.f()` and `global.f()`.

use proc_macro2::{Delimiter, Span, TokenStream};
use quote::format_ident;

use super::{Replacement, Rewriter};
use crate::check::{unknown_function, unknown_state};
use crate::errors::in_place;
use crate::limits;
use crate::lists::Listed;
use crate::parse::angle_brackets;
use crate::paths::{local, number, starting_at};
use crate::shape::{FunctionId, Hook, Site, StateKey};
use crate::tokens::{Name, Token, group, ident, split_expressions, starts_with, stream};

struct Call<'a> {
    keyword: &'a Token,
    base: &'a [Token],
    name: Name,
    turbofish: &'a [Token],
    arguments: &'a Token,
}

type Mistake = (Span, String);

impl Rewriter<'_> {
    /// `tokens` starts with `super` or `global`.
    pub(super) fn inherited_call(&mut self, tokens: &[Token]) -> Option<Replacement> {
        let (keyword, rest) = tokens.split_first()?;
        let (base, rest) = split_turbofish(rest);
        let (dot, rest) = rest.split_first().filter(|(dot, rest)| dot.is_punct('.') && !starts_with(rest, "."))?;
        let (member, rest) = rest.split_at(usize::from(rest.first().is_some_and(|next| !next.is_punct(';'))));
        let member = member.first().and_then(Token::name);
        // With the cursor after `super.` the call is never valid, and an editor completes what it finds here.
        let this = self.this(keyword.span());
        let refuse = |(span, message): Mistake| {
            let (error, member) = (in_place(span, message), member.as_ref().map_or(code!(state), |name| code!(#name)));
            code!(({ #[allow(unexpected_cfgs)] { #[cfg(rust_analyzer)] let _ = #this #dot #member; }; #error }))
        };
        let (turbofish, rest) = split_turbofish(rest);
        let length = tokens.len() - rest.len();
        let (Some(name), Some(arguments)) = (member.clone(), rest.first().filter(|next| next.parens().is_some()))
        else {
            let message = format!(
                "`{0}` can only call a function, as in `{0}.f()`; reach fields through `self`",
                keyword.word()?
            );
            return Some((length, refuse((keyword.span(), message))));
        };
        let call = Call { keyword, base, name, turbofish, arguments };
        let expression = self.site(&call).and_then(|site| self.call(&call, site));
        Some((length + 1, expression.unwrap_or_else(refuse)))
    }

    fn site(&self, call: &Call) -> Result<Site, Mistake> {
        let (shape, name) = (&self.class.shape, &call.name.text);
        let mistake = |message: String| Err((call.name.span(), message));
        let Some(&function) = self.class.names.functions.get(name) else {
            return mistake(unknown_function(shape, name));
        };
        if shape.functions[function].label.is_some() {
            return mistake(format!("`{name}` is a label, which cannot be called; go to it with `jump!({name})`"));
        }
        let is_hook = Hook::of(function).is_some();
        if is_hook && self.handler.syntax.name.text != *name {
            return mistake(format!(
                "the hook `{name}` can only be called from another version of `{name}`; move what they share into a \
                 function"
            ));
        }

        let is_global = call.keyword.is("global");
        let site = Site { block: self.handler.block, function, is_global, base: self.base(call)? };
        let reaches_none = !is_hook && self.class.lookup.reached(shape, &site).is_none();
        if is_global && reaches_none {
            return mistake(format!(
                "`{name}` has no global version; declare one in `impl {}`, or remove this call",
                shape.class().name
            ));
        }
        if !is_global && site.base.is_none() && !self.has_lost_base() {
            let has_global = is_hook || self.class.lookup.global(shape, function).is_some();
            if !self.inherits(function) && has_global && shape.blocks[site.block].state.is_some() {
                let message = format!(
                    "this state extends nothing, so it has no `super`; call `global.{name}(…)` for the global version"
                );
                return Err((call.keyword.span(), message));
            }
            if reaches_none || !self.inherits(function) {
                return Err((
                    call.keyword.span(),
                    format!("no version of `{name}` comes after this block in the lookup order; remove this call"),
                ));
            }
        }
        Ok(site)
    }

    /// Whether the block's `extends`, or that of a state above it, was refused. What it would inherit is unknown then.
    fn has_lost_base(&self) -> bool {
        let shape = &self.class.shape;
        let is_below = |lost| {
            shape.blocks[self.handler.block].state.zip(lost).is_some_and(|(own, lost)| shape.is_within(own, lost))
        };
        self.class.own.lost_bases.iter().any(|&block| is_below(shape.blocks[block].state))
    }

    fn inherits(&self, function: FunctionId) -> bool {
        let shape = &self.class.shape;
        let state = shape.blocks[self.handler.block].state.map(|state| &shape.states[state]);
        shape.functions[function].class < shape.depth()
            || state.is_some_and(|state| state.base.is_some() || state.class < shape.depth())
    }

    /// The `Base` of `super::<Base>`.
    fn base(&self, call: &Call) -> Result<Option<StateKey>, Mistake> {
        let name = match call.base {
            [] => return Ok(None),
            [_, _, _, name, _] if call.keyword.is("super") => name.name(),
            _ => None,
        };
        let name = name.ok_or((call.keyword.span(), "to name a state, write `super::<Base>.f()`".to_owned()))?;
        let shape = &self.class.shape;
        let &base =
            self.class.names.states.get(&name.text).ok_or_else(|| (name.span(), unknown_state(shape, &name.text)))?;
        let own = shape.blocks[self.handler.block].state;
        if !own.is_some_and(|own| own != base && shape.is_within(own, base)) && !self.has_lost_base() {
            let message = format!(
                "`super::<{0}>` needs a state that extends `{0}`, and this block is not in one; name one of its \
                 ancestors",
                name.text
            );
            return Err((name.span(), message));
        }
        Ok(Some(base))
    }

    fn call(&mut self, call: &Call, site: Site) -> Result<TokenStream, Mistake> {
        let (function, span, keyword) = (site.function, call.name.span(), call.keyword.span());
        let reached = self.class.with_body(self.class.lookup.reached(&self.class.shape, &site), function);
        let number = number(self.class.shape.sites.len());
        if self.class.shape.sites.len() == limits::NUMBERED {
            return Err((
                span,
                format!("a class and its parents can have {} such calls; split it up", limits::NUMBERED),
            ));
        }
        self.class.shape.sites.push(site);

        let arguments = self.rewritten(call.arguments.children());
        let (class, this, turbofish) = (&*self.class, self.this(call.keyword.span()), stream(call.turbofish));
        let (private, name) = (class.private(), ident(&call.name.text, span));
        let with = |arguments: TokenStream| group(Delimiter::Parenthesis, call.arguments.span(), arguments);
        if let Some(hook) = Hook::of(function) {
            return self.hook_call(call, hook, code!(#this, #number), arguments);
        }
        self.count_arguments(call, function)?;
        let (path, arguments) = if class.is_direct(function) {
            (code!(#this.#name), with(arguments))
        } else if class.is_virtual(function) {
            let level = class.level(class.shape.functions[function].class);
            let arguments = with(code!(#level::__table(#this), #this, #private::site(#this, #number), #arguments));
            let entry = class.table_entry(function, span);
            (starting_at(keyword, code!(#level::__Functions::#entry)), arguments)
        } else {
            (starting_at(keyword, class.version_path(reached, function, span)), with(code!(#this, #arguments)))
        };
        Ok(code!(#path #turbofish #arguments))
    }

    /// The compiler would count the hidden arguments too.
    fn count_arguments(&self, call: &Call, function: FunctionId) -> Result<(), Mistake> {
        let (types, arguments) = (&self.class.shape.functions[function].signature.types, call.arguments.children());
        let types = &types[..types.len() - 1];
        // Between these, a comma need not end an argument.
        let is_unsure = arguments.iter().any(|token| token.is_punct('<') || token.is_punct('|'));
        if is_unsure || split_expressions(arguments).len() == types.len() {
            return Ok(());
        }
        let expected = if types.is_empty() { "no arguments".to_owned() } else { format!("`{}`", types.join(", ")) };
        Err((call.arguments.span(), format!("`{}` takes {expected}; change this call to match", call.name.text)))
    }

    /// Passes on the `from` and `to` that the call leaves out.
    fn hook_call(
        &self,
        call: &Call,
        hook: Hook,
        head: TokenStream,
        arguments: TokenStream,
    ) -> Result<TokenStream, Mistake> {
        let has_context = self.class.shape.context.is_some();
        let expected =
            [(hook == Hook::Update, "dt"), (has_context, "cx")].into_iter().filter(|it| it.0).map_list(|it| it.1);
        if split_expressions(call.arguments.children()).len() != expected.len() {
            let keyword = call.keyword.word().unwrap_or_default();
            let message = format!(
                "write `{keyword}.{}({})`; a hook's `from` and `to` are passed on for you",
                hook.name(),
                expected.join(", ")
            );
            return Err((call.arguments.span(), message));
        }
        if self.handler.hook() != Some(hook) {
            // This version's signature was refused, so it has no `from` or `to` to pass on.
            return Ok(code!(::core::convert::identity(())));
        }
        let passed: &[&str] = match hook {
            Hook::Enter => &["from"],
            Hook::Exit => &["to"],
            Hook::Changed => &["from", "to"],
            Hook::Update | Hook::EnterFamily | Hook::ExitFamily => &[],
        };
        let passed = passed.iter().map_list(|name| local(name));
        let method = format_ident!("{}", crate::paths::inherited_hook(hook));
        let needs_comma = call.arguments.children().last().is_some_and(|last| !last.is_punct(','));
        let (comma, no_context) = (needs_comma.then(|| code!(,)), (!has_context).then(|| code!(&mut ())));
        let private = self.class.private();
        Ok(code!(#private::Hooks::#method(#head, #(#passed,)* #arguments #comma #no_context)))
    }
}

/// The `::<…>` that `tokens` starts with, if it does, and the rest.
fn split_turbofish(tokens: &[Token]) -> (&[Token], &[Token]) {
    tokens.split_at(if starts_with(tokens, "::<") { 2 + angle_brackets(&tokens[2..]).0.len() } else { 0 })
}
