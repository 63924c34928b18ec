//! The tests that are owed at the present place, and what holds them up.

use std::mem;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::visit::Visit;
use syn::{Block, Expr, Lifetime, Member, Pat, Stmt};

use crate::script::debts::{Debt, Holder, Scope};
use crate::script::effects::{Effects, Script, destructured, probe_of};
use crate::script::uses::{Uses, bindings};
use crate::shape::Lending;
use crate::tokens::{local, name_of, shown_at};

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

/// The debts that a value holds up, each by its field.
pub type Loans = Vec<Option<Member>>;

/// What the head of a block gives it.
#[derive(Default)]
pub struct Head {
    /// Each variable, with what it borrows.
    pub bindings: Vec<(String, Loans)>,
    /// What the iterator of a `for` loop borrows, for as long as the loop runs.
    pub iterator: Loans,
}

pub fn join(debts: &mut Vec<Debt>, others: impl IntoIterator<Item = Debt>) {
    for other in others {
        match debts.iter_mut().find(|debt| debt.field == other.field) {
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

    pub(super) fn owe(&mut self, field: Option<&Member>) {
        join(&mut self.debts, [Debt { field: field.cloned(), holders: Vec::new() }]);
    }

    pub(super) fn owe_for(&mut self, effects: &Effects) {
        if effects.on_object {
            self.owe(None);
        }
        effects.on_fields.iter().for_each(|field| self.owe(Some(field)));
    }

    pub(super) fn is_holder(&self, name: &str) -> bool {
        self.debts.iter().flat_map(|debt| &debt.holders).any(|holder| holder.name.as_deref() == Some(name))
    }

    /// What the value of an expression, which has been gone through, holds up if it is a borrow.
    pub(super) fn loans(&self, value: &Expr, lending: Lending) -> Loans {
        if lending != Lending::Borrow {
            return Loans::new();
        }
        let effects = self.script.effects(|search| search.visit_expr(value));
        let uses = Uses::of(|uses| uses.visit_expr(value));
        let is_used = |holder: &Holder| uses.names.iter().any(|used| holder.name.as_ref() == Some(&used.name));
        let is_source = |debt: &&Debt| {
            debt.field.as_ref().map_or(effects.on_object, |field| effects.on_fields.contains(field))
                || debt.holders.iter().any(is_used)
        };
        self.debts.iter().filter(is_source).map(|debt| debt.field.clone()).collect()
    }

    /// The variables of a pattern that is matched against `value`, each with what it borrows.
    pub(super) fn bound_by(pattern: &Pat, value: &Expr, loans: &Loans) -> Vec<(String, Loans)> {
        let with_loans = |pattern, loans: Loans| {
            bindings(pattern).into_iter().map(move |binding| (name_of(&binding.ident), loans.clone()))
        };
        match destructured(pattern, value) {
            Some(fields) => {
                fields.into_iter().flat_map(|(field, part)| with_loans(part, vec![Some(field.clone())])).collect()
            }
            None => with_loans(pattern, loans.clone()).collect(),
        }
    }

    /// The test for one debt. It reads the object, or the field, through `alias` if there is one.
    fn test(&self, field: Option<&Member>, alias: Option<&Ident>) -> TokenStream {
        let run = local("run");
        let this = self.script.this(self.latest);
        match (field, alias) {
            (None, Some(alias)) => quote!(#run.ended(#alias)),
            (None, None) => {
                let private = shown_at(self.latest, &self.script.private);
                quote_spanned! {Span::call_site().located_at(self.latest)=>
                    #run.ended(#private::script::write_the_type_of_the_local_that_borrows_self!(#this))
                }
            }
            (Some(field), _) => {
                let probe = probe_of(field);
                let place = alias.map_or_else(|| quote!(#this.#field), |alias| quote!(*#alias));
                quote!(#probe.is_state() && #probe.has_ended(#probe.proof(), #run, &#place))
            }
        }
    }

    /// The tests that can stand here. `is_statement` tells whether the innermost block's next statement starts here.
    pub(super) fn pay(&mut self, is_statement: bool) -> TokenStream {
        let mut debts = mem::take(&mut self.debts);
        let scope = self.scope();
        let next = scope.statements.get(scope.cursor).filter(|_| is_statement);
        let mut tests = Vec::new();
        debts.retain_mut(|debt| {
            let is_open = |(number, last)| self.scopes.iter().any(|it| it.number == number && it.cursor <= last);
            debt.holders.retain(|holder| is_open(holder.until));
            let is_free = debt.holders.is_empty() || next.is_some_and(|next| next.proves_free(debt));
            if is_free {
                tests.push(self.test(debt.field.as_ref(), None));
            } else if let [Holder { alias: Some(alias), name: Some(name), until }] = &debt.holders[..]
                && next.is_some_and(|it| until.0 == scope.number || it.uses(name))
            {
                tests.push(self.test(debt.field.as_ref(), Some(alias)));
            }
            !is_free
        });
        self.debts = debts;
        let stop = self.script.stop();
        quote!(#(#[allow(unreachable_code)] if #tests { #stop; };)*)
    }

    pub(super) fn pay_before(&mut self, expr: &mut Expr) {
        let tests = self.pay(false);
        if !tests.is_empty() {
            as_block(expr).stmts.insert(0, verbatim(tests));
        }
    }

    pub(super) fn hold(&mut self, holder: &Holder, loans: &Loans) {
        let held = self.debts.iter_mut().filter(|debt| loans.contains(&debt.field));
        held.for_each(|debt| debt.holders.push(holder.clone()));
    }

    /// Has a variable hold its loans up, which the innermost block can use from its statement `first` on.
    pub(super) fn hold_by(&mut self, name: &str, loans: &Loans, first: usize, alias: Option<Ident>) {
        let Some(holder) = self.until_last_use(self.scopes.len() - 1, first, name) else { return };
        let before_last_use = &self.scope().statements[first..holder.until.1];
        // No borrow of the whole object outlives another use of it.
        let is_disproved = before_last_use.iter().any(|it| !it.touches.is_empty() && !it.uses(name));
        let loans = loans.iter().filter(|field| field.is_some() || !is_disproved).cloned().collect();
        self.hold(&Holder { alias, ..holder }, &loans);
    }

    /// Lasts until the last use of a variable of the scope at `depth`, from its statement `first` on.
    pub(super) fn until_last_use(&self, depth: usize, first: usize, name: &str) -> Option<Holder> {
        let scope = &self.scopes[depth];
        let last = *scope.users_from(first, name).last()?;
        Some(Holder { name: Some(name.to_owned()), until: (scope.number, last), alias: None })
    }
}
