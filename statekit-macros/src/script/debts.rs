//! The tests for a transition that a script still owes, and the locals that hold them up.
//!
//! A test reads `self`, so it cannot stand while a local holds `self` mutably borrowed. Types are unknown here. To take
//! a plain value for a borrow would let code run on, while to miss a borrow is only a compile error. So a test is put
//! off only for what is written down as a borrow, and any proof that the borrow is over calls it in.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Item, Member, Pat, Stmt};

use super::effects::{Script, is_self, own_field};
use super::macros;
use super::uses::{Manner, Use, Uses, let_bindings};
use crate::analyze::lending_of;
use crate::shape::Lending;
use crate::tokens::name_of;

#[derive(Clone, PartialEq)]
pub struct Debt {
    /// `None` if the test is of the whole object.
    pub field: Option<Member>,
    pub holders: Vec<Holder>,
}

/// Holds a test up until a statement is over.
#[derive(Clone, PartialEq)]
pub struct Holder {
    pub name: Option<String>,
    /// The number of the scope, and the statement's place in it.
    pub until: (usize, usize),
    /// It is `self`, or the field, under another name, so the test can go through it.
    pub alias: Option<Ident>,
}

/// What one statement takes from around it.
pub struct Summary {
    pub uses: Vec<Use>,
    /// The fields that it is sure to touch, with `None` for the whole object.
    pub touches: Vec<Option<Member>>,
}

impl Summary {
    pub fn of(script: &Script, statement: &Stmt) -> Self {
        let mut uses = Uses::of(|uses| uses.visit_stmt(statement)).names;
        let mut touches = Touches(Vec::new());
        let mut expanded = HashSet::new();
        let mut next = 0;
        while let Some(used) = uses.get(next) {
            let rules = used.name.strip_suffix('!').and_then(|name| script.macros.get(name));
            if let Some(rules) = rules.filter(|_| expanded.insert(used.name.clone())) {
                uses.extend(macros::words(rules.clone()).into_iter().map(|(name, span)| Use {
                    name,
                    span,
                    manner: Manner::Borrowed,
                    is_nested: true,
                }));
            }
            next += 1;
        }
        touches.visit_stmt(statement);
        Self { uses, touches: touches.0 }
    }

    pub fn uses(&self, name: &str) -> bool {
        self.uses.iter().any(|used| used.name == name)
    }

    /// Whether it could not compile if the debt's borrow were still held.
    pub fn proves_free(&self, debt: &Debt) -> bool {
        let conflicts = |touched: &Option<Member>| debt.field.is_none() || touched.is_none() || *touched == debt.field;
        self.touches.iter().any(conflicts)
            && !debt.holders.iter().filter_map(|it| it.name.as_ref()).any(|name| self.uses(name))
    }
}

/// Finds the uses of `self` that are on every path through a statement.
struct Touches(Vec<Option<Member>>);

impl Visit<'_> for Touches {
    fn visit_block(&mut self, _: &Block) {}
    fn visit_arm(&mut self, _: &syn::Arm) {}
    fn visit_item(&mut self, _: &Item) {}
    fn visit_macro(&mut self, _: &syn::Macro) {}

    fn visit_local(&mut self, local: &syn::Local) {
        if !matches!(local.pat, syn::Pat::Struct(_) | syn::Pat::Wild(_))
            || local.init.as_ref().is_some_and(|it| !is_self(&it.expr) && own_field(&it.expr).is_none())
        {
            visit::visit_local(self, local);
        }
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            _ if own_field(expr).is_some() => self.0.push(own_field(expr).cloned()),
            Expr::MethodCall(call) if is_self(&call.receiver) => self.0.push(None),
            Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) => self.visit_expr(&lazy.left),
            Expr::If(choice) => self.visit_expr(&choice.cond),
            Expr::Closure(_) => {}
            _ => visit::visit_expr(self, expr),
        }
    }
}

/// What the type of a `let` says of its value.
pub fn written_lending(pattern: &Pat) -> Lending {
    let Pat::Type(typed) = pattern else { return Lending::Unseen };
    lending_of(&typed.ty, &|lifetime| lifetime.ident != "static")
}

/// A block, while its statements are gone through.
pub struct Scope {
    pub number: usize,
    /// The statement that is being looked at, or that comes next.
    pub cursor: usize,
    pub statements: Vec<Summary>,
    /// By name: the statements that use it, and those that declare it.
    users: HashMap<String, Vec<usize>>,
    declarations: HashMap<String, Vec<usize>>,
    /// The `let`s whose type is written as a borrow.
    borrowing: HashSet<usize>,
    /// What the block's head declares.
    pub bound: Vec<String>,
}

impl Scope {
    pub fn of(script: &Script, block: &Block, number: usize) -> Self {
        let statements: Vec<_> = block.stmts.iter().map(|statement| Summary::of(script, statement)).collect();
        let (mut users, mut declarations) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        let mut borrowing = HashSet::new();
        for (place, (summary, statement)) in statements.iter().zip(&block.stmts).enumerate() {
            summary.uses.iter().for_each(|used| users.entry(used.name.clone()).or_default().push(place));
            if let Stmt::Local(local) = statement {
                borrowing.extend((written_lending(&local.pat) == Lending::Borrow).then_some(place));
                let_bindings(&local.pat)
                    .iter()
                    .for_each(|it| declarations.entry(name_of(&it.ident)).or_default().push(place));
            }
        }
        Self { number, cursor: 0, statements, users, declarations, borrowing, bound: Vec::new() }
    }

    pub fn has_declared(&self, name: &str) -> bool {
        self.declarations.get(name).is_some_and(|places| places[0] < self.cursor)
            || self.bound.iter().any(|it| it == name)
    }

    /// The statements from `first` on that use the variable which has this name there.
    pub fn users_from(&self, first: usize, name: &str) -> &[usize] {
        let from_first = |places: &[usize]| places.partition_point(|&place| place < first);
        let hidden = self.declarations.get(name).and_then(|places| places.get(from_first(places)).copied());
        let users = self.users.get(name).map_or(&[][..], |places| &places[from_first(places)..]);
        &users[..users.partition_point(|&place| hidden.is_none_or(|hidden| place <= hidden))]
    }

    /// Whether the variable that has this name here has a borrow as its written type.
    pub fn is_borrow(&self, name: &str) -> bool {
        let declared = self.declarations.get(name).and_then(|places| places.iter().rfind(|&&it| it < self.cursor));
        declared.is_some_and(|place| self.borrowing.contains(place))
    }
}
