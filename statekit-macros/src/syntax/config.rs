//! Applies `cfg` and `cfg_attr`.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Attribute, GenericParam, Meta, Token};

use crate::tokens::{Tree, find, group, replace, text, trees};

/// Which `cfg` predicates hold. A macro cannot tell, so a first pass gathers them for the compiler to answer.
#[derive(Default)]
pub struct Config {
    /// The text of each predicate that holds, once that is known.
    pub holding: Option<HashSet<String>>,
    asked: RefCell<BTreeMap<String, TokenStream>>,
}

impl Config {
    pub fn answered(holding: impl IntoIterator<Item = String>) -> Self {
        Self { holding: Some(holding.into_iter().collect()), ..Self::default() }
    }

    /// The predicates that have been met and not answered, by their text.
    pub fn questions(&self) -> BTreeMap<String, TokenStream> {
        self.asked.take()
    }

    /// Until the answers are known everything holds, so that nested predicates are found too.
    fn holds(&self, predicate: &TokenStream) -> bool {
        let text = text(predicate);
        match &self.holding {
            Some(holding) => holding.contains(&text),
            None => {
                self.asked.borrow_mut().entry(text).or_insert_with(|| predicate.clone());
                true
            }
        }
    }

    /// Takes the `cfg`s out, and unpacks the `cfg_attr`s. False if what they are on is removed.
    pub fn apply(&self, attributes: &mut Vec<Attribute>) -> bool {
        std::mem::take(attributes).into_iter().all(|attribute| self.unpack(attribute, attributes))
    }

    pub fn apply_to_generics(&self, generics: &mut syn::Generics) {
        let kept = std::mem::take(&mut generics.params).into_pairs().filter_map(|mut pair| {
            let (GenericParam::Lifetime(syn::LifetimeParam { attrs, .. })
            | GenericParam::Type(syn::TypeParam { attrs, .. })
            | GenericParam::Const(syn::ConstParam { attrs, .. })) = pair.value_mut();
            self.apply(attrs).then_some(pair)
        });
        generics.params = kept.collect();
    }

    /// Meets every predicate in a body that is parsed later.
    pub fn ask_about(&self, body: TokenStream) {
        find(body, &mut |tokens, at| {
            if let [pound, brackets, ..] = &tokens[at..]
                && pound.is_punct('#')
                && brackets.group().is_some_and(|group| group.delimiter() == Delimiter::Bracket)
                && find(brackets.clone().into(), &mut |inside, at| inside[at].is_punct('$')).is_none()
                && let Ok(mut attributes) = Attribute::parse_outer.parse2(tokens[at..at + 2].iter().cloned().collect())
            {
                self.apply(&mut attributes);
            }
            false
        });
    }

    /// The code with `true` or `false` for each predicate, so that it means the same in a crate with other features.
    pub fn decided(&self, code: TokenStream) -> TokenStream {
        let changed = replace(code.clone(), &mut |tokens, at| {
            let brackets = tokens[at].group()?;
            let inside = match &tokens[..at] {
                [.., name, bang] if name.is("cfg") && bang.is_punct('!') => self.decided_list(brackets.stream()),
                [.., pound] | [.., pound, _] if pound.is_punct('#') && brackets.delimiter() == Delimiter::Bracket => {
                    self.decided_attributes(&trees(brackets.stream()))
                }
                _ => return None,
            };
            Some(group(brackets.delimiter(), brackets.span(), inside).into_token_stream())
        });
        changed.unwrap_or(code)
    }

    fn decided_attributes(&self, tokens: &[TokenTree]) -> TokenStream {
        let decided = |(at, token): (usize, &TokenTree)| match token.parentheses() {
            Some(list) if at > 0 && tokens[at - 1].is_any(&["cfg", "cfg_attr"]) => {
                group(Delimiter::Parenthesis, list.span(), self.decided_list(list.stream())).into_token_stream()
            }
            _ => token.to_token_stream(),
        };
        tokens.iter().enumerate().map(decided).collect()
    }

    /// A predicate, and in a `cfg_attr` the attributes after it.
    fn decided_list(&self, list: TokenStream) -> TokenStream {
        let tokens = trees(list.clone());
        let (predicate, rest) = tokens.split_at(tokens.iter().take_while(|token| !token.is_punct(',')).count());
        let predicate = quote!(#(#predicate)*);
        if predicate.is_empty() || find(predicate.clone(), &mut |inside, at| inside[at].is_punct('$')).is_some() {
            return list;
        }
        let holds = self.holds(&predicate);
        let rest = self.decided_attributes(rest);
        quote!(#holds #rest)
    }

    fn unpack(&self, attribute: Attribute, kept: &mut Vec<Attribute>) -> bool {
        let list = attribute.meta.require_list().ok();
        if let Some(list) = list.filter(|list| list.path.is_ident("cfg") && !list.tokens.is_empty()) {
            return self.holds(&list.tokens);
        }
        let Some((predicate, conditional)) = list.filter(|it| it.path.is_ident("cfg_attr")).and_then(cfg_attr) else {
            kept.push(attribute);
            return true;
        };
        !self.holds(&predicate)
            || conditional.into_iter().all(|meta| self.unpack(Attribute { meta, ..attribute.clone() }, kept))
    }
}

fn cfg_attr(list: &syn::MetaList) -> Option<(TokenStream, Punctuated<Meta, Token![,]>)> {
    let mut tokens = trees(list.tokens.clone()).into_iter();
    let predicate = tokens.by_ref().take_while(|token: &TokenTree| !token.is_punct(',')).collect();
    Some((predicate, Punctuated::parse_terminated.parse2(tokens.collect()).ok()?))
}
