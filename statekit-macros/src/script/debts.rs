//! The tests for a transition that a script still owes, and the locals that hold them up.
//!
//! A test reads `self`, so it cannot stand while a local holds `self` mutably borrowed. Types are unknown here. To take
//! a plain value for a borrow would let code run on, while to miss a borrow is only a compile error. So it takes
//! evidence to put a test off, and any proof that the borrow is over calls it in.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Item, Member, Stmt};

use super::effects::{Script, is_self, own_field};
use super::macros::{self, Input};
use super::uses::{Manner, Use, Uses, let_bindings};
use crate::tokens::name_of;

#[derive(Clone, PartialEq)]
pub struct Debt {
    /// `None` if the test is of the whole object.
    pub field: Option<Member>,
    /// The field was lent, and anything that has seen the loan may keep it.
    pub is_loan: bool,
    pub holders: Vec<Holder>,
}

/// Holds a test up until a statement is over.
#[derive(Clone, PartialEq)]
pub struct Holder {
    pub name: Option<String>,
    /// The number of the scope, and the statement's place in it.
    pub until: (usize, usize),
    /// It is `self` under another name, so the test can go through it.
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
        let (mut uses, mut touches) = (Uses::of(|uses| uses.visit_stmt(statement)).names, Touches(Vec::new()));
        let (mut expanded, mut next) = (HashSet::new(), 0);
        while let Some(used) = uses.get(next) {
            let rules = used.name.strip_suffix('!').and_then(|name| script.macros.get(name));
            if let Some(rules) = rules.filter(|_| expanded.insert(used.name.clone())) {
                uses.extend(macros::words(rules.clone()).into_iter().map(|(name, span)| Use {
                    name,
                    span,
                    manner: Manner::Looked,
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

    fn visit_macro(&mut self, call: &syn::Macro) {
        if ["print", "println", "eprint", "eprintln", "format"].contains(&macros::name(call).as_str())
            && let Input::Expressions(arguments) = macros::input(call)
        {
            arguments.iter().for_each(|argument| self.visit_expr(argument));
        }
    }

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

/// Of the standard collections.
const CHANGING_METHODS: &[&str] =
    &["push", "push_back", "push_front", "push_str", "pop", "insert", "remove", "clear", "extend", "retain", "sort"];

/// A block, while its statements are gone through.
pub struct Scope {
    pub number: usize,
    /// The statement that is being looked at, or that comes next.
    pub cursor: usize,
    pub statements: Vec<Summary>,
    /// By name: the statements that use it, and those that declare it.
    users: HashMap<String, Vec<usize>>,
    declarations: HashMap<String, Vec<usize>>,
    /// What the block's head declares.
    pub bound: Vec<String>,
}

impl Scope {
    pub fn of(script: &Script, block: &Block, number: usize) -> Self {
        let statements: Vec<_> = block.stmts.iter().map(|statement| Summary::of(script, statement)).collect();
        let (mut users, mut declarations) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (place, (summary, statement)) in statements.iter().zip(&block.stmts).enumerate() {
            summary.uses.iter().for_each(|used| users.entry(used.name.clone()).or_default().push(place));
            if let Stmt::Local(local) = statement {
                let_bindings(&local.pat)
                    .iter()
                    .for_each(|it| declarations.entry(name_of(&it.ident)).or_default().push(place));
            }
        }
        Self { number, cursor: 0, statements, users, declarations, bound: Vec::new() }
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

    fn is_used_as(&self, first: usize, name: &str, test: impl Fn(&Manner) -> bool) -> bool {
        let mut uses = self.users_from(first, name).iter().flat_map(|&place| &self.statements[place].uses);
        uses.any(|used| used.name == name && test(&used.manner))
    }

    /// Finds `*name = …` and `name.field += …`, which a variable that is not `mut` allows only as a borrow.
    pub fn writes_through(&self, first: usize, name: &str) -> bool {
        self.is_used_as(first, name, |manner| *manner == Manner::WrittenThrough)
    }

    /// Finds `name.push(…)` and the like, which suggest the same.
    pub fn changes_through(&self, first: usize, name: &str) -> bool {
        self.is_used_as(first, name, |manner| {
            matches!(manner, Manner::Receiver(method, _) if method.ends_with("_mut") || CHANGING_METHODS.contains(&method.as_str()))
        })
    }
}
