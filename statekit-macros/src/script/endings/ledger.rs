//! The tests that are owed at the present place, and what holds them up.

use std::mem;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Block, Expr, Lifetime, Member, Pat, Stmt};

use crate::script::debts::{Debt, Holder, Scope};
use crate::script::effects::{Effects, Script};
use crate::script::uses::bindings;
use crate::shape::Lending;
use crate::tokens::{local, name_of};

pub struct Endings<'s, 'a> {
    pub script: &'s Script<'a>,
    pub debts: Vec<Debt>,
    pub scopes: Vec<Scope>,
    pub numbered: usize,
    pub loops: Vec<Loop>,
    /// In the latest call: where an error in the test after it is shown.
    pub latest: Span,
}

/// A loop or a labelled block, with what is owed on the paths that jump out of it or round it.
pub struct Loop {
    pub label: Option<Lifetime>,
    pub is_loop: bool,
    pub at_break: Vec<Debt>,
    pub at_continue: Vec<Debt>,
}

/// What the head of a block gives it.
#[derive(Default)]
pub struct Head {
    /// Each variable, with whether it is `mut`.
    pub bindings: Vec<(String, bool)>,
    pub lending: Lending,
    /// It is an iterator, which lives as long as the loop.
    pub is_iterator: bool,
}

impl Head {
    pub fn of<'p>(patterns: impl IntoIterator<Item = &'p Pat>, lending: Lending) -> Self {
        let bindings = patterns
            .into_iter()
            .flat_map(bindings)
            .map(|it| (name_of(&it.ident), it.mutability.is_some() && it.by_ref.is_none()));
        Self { bindings: bindings.collect(), lending, is_iterator: false }
    }
}

pub fn join(debts: &mut Vec<Debt>, others: impl IntoIterator<Item = Debt>) {
    for other in others {
        match debts.iter_mut().find(|debt| debt.field == other.field && debt.is_loan == other.is_loan) {
            Some(debt) => {
                let new: Vec<_> = other.holders.into_iter().filter(|holder| !debt.holders.contains(holder)).collect();
                debt.holders.extend(new);
            }
            None => debts.push(other),
        }
    }
}

pub fn verbatim(tokens: TokenStream) -> Stmt {
    Stmt::Expr(Expr::Verbatim(tokens), None)
}

/// The expression as a block, which it becomes if it is none.
pub fn as_block(expr: &mut Expr) -> &mut Block {
    if !matches!(expr, Expr::Block(block) if block.label.is_none()) {
        let stmts = vec![Stmt::Expr(mem::replace(expr, Expr::PLACEHOLDER), None)];
        *expr = Expr::Block(syn::ExprBlock {
            attrs: Vec::new(),
            label: None,
            block: Block { brace_token: Default::default(), stmts },
        });
    }
    let Expr::Block(block) = expr else { unreachable!("it was made one above") };
    &mut block.block
}

impl Endings<'_, '_> {
    pub(super) fn scope(&self) -> &Scope {
        &self.scopes[self.scopes.len() - 1]
    }

    /// Holds a test up while the present statement lasts.
    pub(super) fn for_this_statement(&self) -> Holder {
        Holder { name: None, until: (self.scope().number, self.scope().cursor), alias: None }
    }

    pub(super) fn owe(&mut self, field: Option<&Member>) {
        join(&mut self.debts, [Debt { field: field.cloned(), is_loan: false, holders: Vec::new() }]);
    }

    pub(super) fn lend(&mut self, field: &Member) {
        // A field of this name is the `State` by custom, so there it takes evidence to put the test off.
        if matches!(field, Member::Named(name) if name == "state") {
            return self.owe(Some(field));
        }
        let holders = vec![self.for_this_statement()];
        join(&mut self.debts, [Debt { field: Some(field.clone()), is_loan: true, holders }]);
    }

    pub(super) fn owe_for(&mut self, effects: &Effects) {
        if effects.on_object {
            self.owe(None);
        }
        effects.on_fields.iter().for_each(|field| self.lend(field));
    }

    pub(super) fn is_holder(&self, name: &str) -> bool {
        self.debts.iter().flat_map(|debt| &debt.holders).any(|holder| holder.name.as_deref() == Some(name))
    }

    /// The tests that can stand here. `is_statement` tells whether the innermost block's next statement starts here.
    pub(super) fn pay(&mut self, is_statement: bool) -> TokenStream {
        let (run, this, stop) = (local("run"), self.script.this(self.latest), self.script.stop());
        let (scopes, mut tests) = (&self.scopes, Vec::new());
        let scope = &scopes[scopes.len() - 1];
        let next = scope.statements.get(scope.cursor).filter(|_| is_statement);
        self.debts.retain_mut(|debt| {
            debt.holders
                .retain(|holder| scopes.iter().any(|it| it.number == holder.until.0 && it.cursor <= holder.until.1));
            let is_free = debt.holders.is_empty() || next.is_some_and(|next| next.proves_free(debt));
            match (&debt.field, &debt.holders[..]) {
                (None, _) if is_free => tests.push(quote!(#run.ended(#this))),
                (Some(field), _) if is_free => tests.push(quote!(#run.field(&#this.#field).has_ended(#run))),
                (None, [Holder { alias: Some(alias), name: Some(name), until }])
                    if next.is_some_and(|it| until.0 == scope.number || it.uses(name)) =>
                {
                    tests.push(quote!(#run.ended(#alias)));
                }
                _ => {}
            }
            !is_free
        });
        quote!(#(#[allow(unreachable_code)] if #tests { #stop; };)*)
    }

    pub(super) fn pay_before(&mut self, expr: &mut Expr) {
        let tests = self.pay(false);
        if !tests.is_empty() {
            as_block(expr).stmts.insert(0, verbatim(tests));
        }
    }

    /// Whether a variable that the innermost block can use from its statement `first` on holds a borrow.
    pub(super) fn holds(&self, (name, is_mutable): &(String, bool), lending: Lending, first: usize) -> bool {
        let scope = self.scope();
        let Some(&last) = scope.users_from(first, name).last() else { return false };
        let outlives_use_of_self =
            scope.statements[first..last].iter().any(|it| !it.touches.is_empty() && !it.uses(name));
        let has_evidence = match lending {
            Lending::Plain => false,
            Lending::Opaque => !is_mutable && scope.writes_through(first, name),
            Lending::Unseen => !is_mutable && (scope.writes_through(first, name) || scope.changes_through(first, name)),
            Lending::Borrow => true,
        };
        has_evidence && !(outlives_use_of_self && self.debts.iter().any(|debt| debt.field.is_none()))
    }

    pub(super) fn hold(&mut self, holder: &Holder, test: impl Fn(&Debt) -> bool) {
        self.debts.iter_mut().filter(|debt| test(debt)).for_each(|debt| debt.holders.push(holder.clone()));
    }

    /// Lasts until the last use of a variable of the scope at `depth`, from its statement `first` on.
    pub(super) fn until_last_use(&self, depth: usize, first: usize, name: &str) -> Option<Holder> {
        let scope = &self.scopes[depth];
        let last = *scope.users_from(first, name).last()?;
        Some(Holder { name: Some(name.to_owned()), until: (scope.number, last), alias: None })
    }
}
