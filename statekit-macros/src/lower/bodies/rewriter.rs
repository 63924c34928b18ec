//! What the rewriter knows, and what it finds.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, Token};

use crate::analyze::Handler;
use crate::diagnostic::in_place;
use crate::lower::class::Class;
use crate::shape::{FunctionId, Role, Shape, Site, SiteId, Table};
use crate::tokens::Tree;

pub struct Found {
    /// Those of the parents too.
    pub sites: Table<SiteId, Site>,
    pub(super) site_ids: HashMap<Site, SiteId>,
    /// The labels that are named.
    pub labels: HashSet<FunctionId>,
    /// How many errors stand in the code.
    pub mistakes: usize,
}

impl Found {
    pub fn new(earlier: &Shape) -> Self {
        let site_ids = earlier.sites.iter().map(|(id, site)| (site.clone(), id)).collect();
        Self { sites: earlier.sites.clone(), site_ids, labels: HashSet::new(), mistakes: 0 }
    }
}

pub struct Rewriter<'a> {
    pub class: &'a Class,
    /// `None` for code that is in no handler.
    pub(super) handler: Option<&'a Handler>,
    pub(super) found: &'a mut Found,
    /// Inside a real `async` block or function, where `.await` means what it always does.
    pub(super) in_async: bool,
}

/// How many tokens to replace, and with what.
pub type Replacement = (usize, TokenStream);

pub type Mistake = (Span, String);

impl<'a> Rewriter<'a> {
    pub fn new(class: &'a Class, handler: Option<&'a Handler>, found: &'a mut Found) -> Self {
        let in_async = handler.is_some_and(|it| it.syntax.script.is_none() && it.syntax.signature.asyncness.is_some());
        Self { class, handler, found, in_async }
    }

    pub(super) fn script(&self) -> Option<Role> {
        self.handler?.syntax.script
    }

    /// The error, as an expression.
    pub(super) fn refuse(&mut self, span: Span, message: impl AsRef<str>) -> TokenStream {
        self.found.mistakes += 1;
        let remark = self.handler.and_then(|handler| self.class.remark_on(self.class.part_of(handler)));
        in_place(span, format!("{}{}", message.as_ref(), remark.unwrap_or_default()))
    }
}

/// The brackets of the macro call that `tokens` starts with.
pub fn macro_input(tokens: &[TokenTree]) -> Option<&Group> {
    let [_, bang, input, ..] = tokens else { return None };
    input.group().filter(|_| bang.is_punct('!'))
}

/// `None` if they do not parse, or a `cfg` may remove some.
pub fn arguments(tokens: &TokenStream) -> Option<Vec<Expr>> {
    let has_attribute = tokens.clone().into_iter().any(|token| token.is_punct('#'));
    let parsed =
        Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens.clone()).ok().filter(|_| !has_attribute)?;
    Some(parsed.into_iter().collect())
}

/// The end of a message about one of statekit's macros that may have been meant as another.
pub fn if_users_own(name: &Ident) -> String {
    format!(" (a macro of your own needs its path here, as in `crate::{name}!`)")
}
