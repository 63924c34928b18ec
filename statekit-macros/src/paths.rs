//! The names of generated items, and the paths and generics that reach them from a class's module.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{TokenStreamExt, format_ident};

use crate::lists::Listed;
use crate::model::Class;
use crate::parse::named_lifetimes;
use crate::shape::{BlockId, FunctionId, Hook, StateKey};
use crate::syntax::{GenericParam, Tokens};
use crate::template::Part;
use crate::tokens::{Token, ident, reread, stream};

/// A variable that users' code can neither see nor shadow.
pub fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// The label of the loop that a script runs in.
pub fn script_loop() -> syn::Lifetime {
    syn::Lifetime::new("'label", Span::mixed_site())
}

/// A generated path that errors show as starting at `span`. An editor goes from there to the path's first name, so
/// that should be a keyword.
pub fn starting_at(span: Span, path: TokenStream) -> TokenStream {
    let mut out = TokenStream::new();
    for mut token in path {
        if out.is_empty() {
            token.set_span(token.span().located_at(span));
        }
        out.append(token);
    }
    out
}

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// The method of the runtime's `Hooks` that serves `super` and `global` calls of a hook.
pub fn inherited_hook(hook: Hook) -> &'static str {
    match hook {
        Hook::Enter => "inherited_enter",
        Hook::Exit => "inherited_exit",
        Hook::Update => "inherited_update",
        Hook::EnterFamily | Hook::ExitFamily => "inherited_family",
        Hook::Changed => "inherited_changed",
    }
}

/// Behind `&mut`, `dyn Trait` may borrow. As a generic argument it would mean `dyn Trait + 'static`.
pub fn context_as_argument(ty: &[Token]) -> Tokens {
    let is_bare_object = ty.first().is_some_and(|first| first.is("dyn"));
    let has_lifetime = ty.windows(2).any(|pair| pair[0].is_punct('+') && pair[1].is_punct('\''));
    let (tokens, lifetime) = (stream(ty), (!has_lifetime).then(|| code!(+ '_)));
    if is_bare_object { reread(code!((#tokens #lifetime))) } else { ty.to_vec() }
}

/// `<'a, T, const N: usize>`, with the lifetimes first.
pub fn declare<'a>(params: impl IntoIterator<Item = &'a GenericParam>) -> TokenStream {
    angle(params.into_iter().list(), |param| &param.declaration, None)
}

/// `<'a, T, N, last>`, with the lifetimes first.
pub fn apply<'a>(params: impl IntoIterator<Item = &'a GenericParam>, last: Option<TokenStream>) -> TokenStream {
    angle(params.into_iter().list(), |param| &param.argument, last)
}

fn angle(params: Vec<&GenericParam>, part: fn(&GenericParam) -> &Tokens, last: Option<TokenStream>) -> TokenStream {
    let (mut parts, mut others) = (Vec::new(), Vec::new());
    for param in params {
        if param.is_lifetime() { &mut parts } else { &mut others }.push(stream(part(param)));
    }
    parts.append(&mut others);
    parts.extend(last);
    if parts.is_empty() { TokenStream::new() } else { code!(<#(#parts),*>) }
}

impl Class {
    pub fn public(&self) -> TokenStream {
        stream(&self.runtime)
    }

    pub fn private(&self) -> TokenStream {
        let public = self.public();
        code!(#public::__private)
    }

    /// The hidden module of this class or of a parent.
    pub fn level(&self, class: usize) -> TokenStream {
        if class == self.shape.depth() {
            return code!(__statekit);
        }
        let level = format_ident!("__level{class}");
        code!(__statekit::#level)
    }

    /// A public type named after the class, such as `DoorState`. Editors go from it to the class's name.
    pub fn named(&self, suffix: &str) -> Ident {
        Ident::new(&format!("{}{suffix}", self.header.name.text), Span::call_site().located_at(self.header.name.span()))
    }

    pub fn ids(&self) -> Ident {
        self.named("State")
    }

    pub fn variant(&self, state: StateKey) -> Ident {
        ident(&self.shape.states[state].name, Span::call_site())
    }

    pub fn id(&self, state: StateKey) -> TokenStream {
        let (ids, variant) = (self.ids(), self.variant(state));
        code!(#ids::#variant)
    }

    /// What stands before a variant in a pattern: `| DoorState::`.
    pub fn id_prefix(&self) -> Tokens {
        let ids = self.ids();
        reread(code!(| #ids::))
    }

    /// A pattern for any of these states.
    pub fn write_any_of(&self, prefix: &[Token], states: &[StateKey], out: &mut TokenStream) {
        for (place, &state) in states.iter().enumerate() {
            prefix[usize::from(place == 0)..].write(out);
            out.append(self.variant(state));
        }
    }

    /// The state's type, with the generic arguments of its data.
    pub fn state_type(&self, key: StateKey) -> TokenStream {
        let state = &self.shape.states[key];
        let params =
            state.data.as_ref().map_or(&[][..], |data| &data.params).iter().map(|&param| &self.header.params[param]);
        let (arguments, own) = (apply(params, None), self.own.states.binary_search_by_key(&key, |own| own.key));
        match own.map(|place| &self.own.states[place]) {
            Ok(own) => {
                let name = own.data.as_ref().map_or(&own.name, |data| &data.name);
                code!(#name #arguments)
            }
            Err(_) => {
                let (level, name) = (self.level(state.class), self.variant(key));
                code!(#level::__states::#name #arguments)
            }
        }
    }

    /// The method that holds a version's body. With no block, the version that does nothing.
    pub fn version_name(&self, block: Option<BlockId>, function: FunctionId, span: Span) -> Ident {
        let name = &self.shape.functions[function].name;
        let Some(block) = block else { return Ident::new(&format!("__{name}_ignored"), span) };
        let state = self.shape.blocks[block].state.map_or("global", |state| &self.shape.states[state].name);
        Ident::new(&format!("__{state}_{name}_{block}"), span)
    }

    pub fn version_path(&self, block: Option<BlockId>, function: FunctionId, span: Span) -> TokenStream {
        let level = self.level(block.map_or(self.shape.depth(), |block| self.shape.blocks[block].class));
        let name = self.version_name(block, function, span);
        code!(#level::__Versions::#name)
    }

    /// The method through which calls enter a table. If the function's signature has types, it is not the one that
    /// subclasses override: that one would have to call its parent's, and a wrong type would be reported twice.
    pub fn table_entry(&self, function: FunctionId, span: Span) -> Ident {
        let declared = &self.shape.functions[function];
        if declared.signature.types == ["()"] {
            ident(&declared.name, span)
        } else {
            Ident::new(&format!("__route_{}", declared.name), span)
        }
    }

    /// The method that gives the seconds of a block's `after`.
    pub fn timer_name(&self, block: BlockId) -> Ident {
        format_ident!("__after_{block}")
    }

    pub fn object(&self) -> TokenStream {
        stream(&self.header.levels[0])
    }

    /// Every generic parameter, the one for the subclass last.
    pub fn all_params(&self) -> impl Iterator<Item = &GenericParam> {
        self.header.params.iter().chain(&self.header.kind)
    }

    /// `where` with these predicates and, in an open class, the bound on its subclass.
    pub fn where_clause(&self, predicates: &[Tokens]) -> TokenStream {
        let kind = self.header.kind.iter().map(|kind| (stream(&kind.argument), self.named("Kind")));
        let kind = kind.map(|(param, bound)| code_at!(bound.span()=> #param: #bound));
        let all = predicates.iter().map(|predicate| stream(predicate)).chain(kind).list();
        if all.is_empty() { TokenStream::new() } else { code!(where #(#all,)*) }
    }

    /// The context with its lifetimes elided, or `()`.
    pub fn context_type(&self) -> TokenStream {
        let Some(context) = &self.shape.context else { return code!(()) };
        if let Some(written) = &self.context {
            return stream(&context_as_argument(written));
        }
        let elided = GenericParam { name: "'_".to_owned(), argument: reread(code!('_)), declaration: Vec::new() };
        let params = context.params.iter().map(|&param| &self.header.params[param]);
        let (root, arguments) =
            (self.level(0), apply(std::iter::repeat_n(&elided, context.lifetimes).chain(params), None));
        code!(#root::__Context #arguments)
    }

    /// A root class's context with its lifetimes named, and those lifetimes.
    pub fn named_context(&self) -> (TokenStream, Vec<GenericParam>) {
        let (ty, lifetimes) = named_lifetimes(&reread(self.context_type()), "cx");
        (stream(&ty), lifetimes)
    }
}
