//! The method for each function: one `match` that picks the version.

use proc_macro2::TokenStream;

use super::call::Call;
use super::signature::{arguments, method, relaxed, turbofish};
use super::versions::{FOR_CALLERS, as_written, body};
use super::{Output, arms, docs, no_clippy};
use crate::lists::Listed;
use crate::model::{Class, Handler};
use crate::paths::{declare, local, number};
use crate::shape::FunctionId;
use crate::syntax::Function;
use crate::tokens::{Token, span_of, stream};

/// The handlers of this class that are versions.
pub struct Versions<'a>(Vec<Vec<&'a Handler>>);

impl<'a> Versions<'a> {
    pub fn of(class: &'a Class) -> Self {
        let mut versions = vec![Vec::new(); class.shape.functions.len()];
        for handler in &class.own.handlers {
            if let Some(function) = handler.function {
                versions[function].push(handler);
            }
        }
        Self(versions)
    }

    pub fn get(&self, function: FunctionId) -> &[&'a Handler] {
        &self.0[function]
    }

    pub fn by_block(&self, class: &Class, function: FunctionId) -> Vec<Option<&'a Handler>> {
        let mut by_block = vec![None; class.shape.blocks.len()];
        for &version in self.get(function) {
            by_block[version.block] = Some(version);
        }
        by_block
    }

    /// What every layer between the caller and the version needs, if a version wants to know its caller.
    pub fn track_caller(&self, function: FunctionId) -> Option<TokenStream> {
        self.get(function)
            .iter()
            .any(|it| it.syntax.attribute("track_caller").is_some())
            .then(|| code!(#[track_caller]))
    }
}

/// One function that the class introduces.
pub struct Method<'a> {
    pub first: &'a Handler,
    /// For the item that callers see.
    pub interface: TokenStream,
    /// For the item that has the body.
    pub attributes: TokenStream,
    /// `None` if the handler's own body is the method's.
    pub body: Option<TokenStream>,
}

impl Method<'_> {
    pub fn definition(&self, visibility: &[Token]) -> TokenStream {
        let (attributes, signature) = (&self.attributes, method(self.first, &stream));
        let function = match &self.body {
            Some(body) => code!(#visibility #signature { #body }),
            None => {
                let syntax = &self.first.syntax;
                as_written(syntax, visibility, &syntax.parentheses, &body(self.first, &TokenStream::new()))
            }
        };
        code!(#attributes #function)
    }
}

pub fn methods(class: &Class) -> Vec<Method<'_>> {
    let versions = Versions::of(class);
    let method = |&(function, place): &(FunctionId, usize)| {
        let first = &class.own.handlers[place];
        let (for_callers, rest) = first.syntax.attributes.iter().parted(|it| FOR_CALLERS.contains(&it.name.as_str()));
        let for_callers = for_callers.into_iter().map_list(|attribute| stream(&attribute.written));
        let lints = rest.iter().filter(|it| it.is_lint()).map_list(|it| relaxed(it));
        // A condition or a function that may be overridden is used even if no method call names it.
        let is_condition = versions.get(function).iter().any(|version| version.syntax.transition.is_some());
        let is_reached = class.shape.sites.iter().any(|site| site.function == function);
        let is_refused = first.syntax.visibility.is_empty() && class.shape.blocks[first.block].state.is_some();
        let used = (is_condition || is_reached || is_refused).then(|| code!(#[allow(dead_code)]));
        let overrides = docs::overrides(class, function, first);
        let interface = code!(#for_callers #overrides #used #lints);
        if class.is_direct(function) {
            let attributes = rest.into_iter().filter(|it| !it.is_lint()).map(relaxed).joined();
            return Method { first, interface, attributes, body: None };
        }
        let inline = first.syntax.attribute("inline").map_or(code!(#[inline]), |inline| stream(&inline.written));
        let (track_caller, clippy) = (versions.track_caller(function), no_clippy());
        let attributes = code!(#inline #track_caller #clippy #[allow(unused_variables)]);
        let body = if class.is_virtual(function) {
            through_table(class, function, first, track_caller.is_some())
        } else if let Some(holder) = arms::holder(class, function) {
            let arguments = arguments(&first.syntax);
            code!(#holder(self, #(#arguments),*))
        } else {
            Call::new(class, function, first, code!(self)).choice(&versions)
        };
        Method { first, interface, attributes, body: Some(body) }
    };
    class.own.declarations.iter().filter(|(function, _)| class.is_method(*function)).map_list(method)
}

/// A root class's methods are inherent. A subclass's are in its traits.
pub fn generate(class: &Class, out: &mut Output) {
    if class.parent.is_some() {
        return;
    }
    let methods = methods(class).into_iter().map_list(|method| {
        let (interface, definition) = (&method.interface, method.definition(&method.first.syntax.visibility));
        code!(#interface #definition)
    });
    let (generics, object, bounds) =
        (declare(class.all_params()), class.object(), class.where_clause(&class.header.predicates));
    let (public, private, name) = (class.public(), class.private(), &class.header.name.text);
    let (cx, pass) = context_parameter(class);
    let goto_docs = format!("Moves this `{name}` to another state at once: a state, a state's data, or an id.");
    let quiet = super::no_lints();
    out.module.extend(code! {
        impl #generics #object #bounds {
            #methods

            #[doc = #goto_docs]
            ///
            /// # Panics
            ///
            /// If the state needs data that is not live, not supplied and has no `Default`; inside `enter_family`,
            /// `exit_family` and `changed`; and when more than 64 transitions nest.
            #[inline(always)]
            #[track_caller]
            #quiet
            pub fn goto(&mut self, target: impl #public::Target<Self>, #cx) {
                #private::goto(self, target, #private::Cause::Goto, #pass)
            }

            /// Runs the entry hooks of the current state. Call it once, when a new object joins the game.
            #[inline]
            #quiet
            pub fn start(&mut self, #cx) {
                #private::start(self, #pass)
            }

            /// Takes at most one automatic transition, then runs the `update` hook, then state code.
            #[inline]
            #quiet
            pub fn update(&mut self, dt: ::core::primitive::f32, #cx) {
                #private::Hooks::update(self, dt, #pass)
            }
        }
    });
}

/// The last parameter of `goto`, `start` and `update`, if there is one, and what they pass on for it.
pub fn context_parameter(class: &Class) -> (Option<TokenStream>, TokenStream) {
    let ty = class.context_type();
    if class.shape.context.is_some() { (Some(code!(cx: &mut #ty)), code!(cx)) } else { (None, code!(&mut ())) }
}

fn through_table(class: &Class, function: FunctionId, first: &Handler, tracks_caller: bool) -> TokenStream {
    let name = class.table_entry(function, proc_macro2::Span::call_site());
    let (private, function) = (class.private(), number(function));
    let (turbofish, arguments) = (turbofish(&first.syntax), arguments(&first.syntax));
    let (public, block) = (class.public(), local("block"));
    let call =
        code!(__statekit::__Functions::#name #turbofish (__statekit::__table(self), self, #block, #(#arguments),*));
    let id = code!(#public::Stateful::state(self).id());
    if tracks_caller {
        // A closure would hide the caller.
        code!(let #block = #private::block::<Self, #function, _>(#id, |#block| #block); #call)
    } else {
        code!(#private::block::<Self, #function, _>(#id, #[inline(always)] move |#block| #call))
    }
}

/// The result of the version that does nothing.
pub fn empty(class: &Class, function: &Function) -> TokenStream {
    let (ty, private) = (function.return_type(), class.private());
    if ty.is_empty() {
        return code!(());
    }
    let (span, ty) = (span_of(ty), super::signature::outside_impl(class, ty));
    code_at!(span=> <#ty as #private::Empty>::empty())
}
