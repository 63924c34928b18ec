//! The variables that a piece of code takes from around it, resolved as Rust resolves them.

use proc_macro2::{Ident, Span};
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Item, Lifetime, Lit, Macro, Pat, PatIdent, Stmt, UnOp};

use super::macros::{self, Input};
use crate::tokens::name_of;

pub struct Use {
    /// That of a macro ends in `!`.
    pub name: String,
    pub span: Span,
    pub manner: Manner,
    /// It stands in a block or an arm, which may not run.
    pub is_nested: bool,
}

#[derive(Clone, PartialEq)]
pub enum Manner {
    /// On its own, where a value is taken.
    Moved,
    /// As `x = …`.
    Assigned,
    /// It is the receiver of this method, or a part of it is.
    Receiver(String),
    Borrowed,
}

/// A `break` or a `continue` that leaves the code.
pub struct Jump {
    pub label: Option<Lifetime>,
    pub is_break: bool,
}

#[derive(Default)]
pub struct Uses {
    pub names: Vec<Use>,
    pub jumps: Vec<Jump>,
    /// It calls a macro that could make any such jump.
    pub may_jump_anywhere: bool,
    /// It could leave the script: with `return`, `?` or a macro.
    pub may_return: bool,
    bound: Vec<String>,
    /// The labels of the loops and blocks around the present place, and whether each is a loop.
    enclosing: Vec<(Option<Lifetime>, bool)>,
    closures: usize,
    scopes: usize,
}

/// The variables that a pattern declares. A capital name on its own is a constant or a variant.
pub fn bindings(pattern: &Pat) -> Vec<&PatIdent> {
    struct Search<'a>(Vec<&'a PatIdent>);

    impl<'a> Visit<'a> for Search<'a> {
        fn visit_pat_ident(&mut self, binding: &'a PatIdent) {
            let is_marked = binding.by_ref.is_some() || binding.mutability.is_some() || binding.subpat.is_some();
            let is_new = self.0.iter().all(|earlier| earlier.ident != binding.ident);
            if is_new && (is_marked || !name_of(&binding.ident).starts_with(char::is_uppercase)) {
                self.0.push(binding);
            }
            visit::visit_pat_ident(self, binding);
        }

        fn visit_expr(&mut self, _: &Expr) {}
    }

    let mut search = Search(Vec::new());
    search.visit_pat(pattern);
    search.0
}

/// Those of a `let`, where a name on its own is always a variable.
pub fn let_bindings(pattern: &Pat) -> Vec<&PatIdent> {
    match pattern {
        Pat::Type(typed) => let_bindings(&typed.pat),
        Pat::Ident(binding) if binding.subpat.is_none() && binding.ident != "None" => vec![binding],
        _ => bindings(pattern),
    }
}

/// Whether a variable of this name is there only to be dropped at the end of its scope.
pub fn is_guard(name: &str) -> bool {
    name.starts_with('_')
}

/// The patterns of the `let`s in a condition.
pub fn patterns_in(condition: &Expr) -> Vec<&Pat> {
    match condition {
        Expr::Let(test) => vec![&test.pat],
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            [patterns_in(&both.left), patterns_in(&both.right)].concat()
        }
        _ => Vec::new(),
    }
}

/// The names that an item declares or imports.
pub fn declared_by(item: &Item) -> Vec<&Ident> {
    fn imported(tree: &syn::UseTree) -> Vec<&Ident> {
        match tree {
            syn::UseTree::Path(path) => imported(&path.tree),
            syn::UseTree::Name(name) => vec![&name.ident],
            syn::UseTree::Rename(name) => vec![&name.rename],
            syn::UseTree::Group(group) => group.items.iter().flat_map(imported).collect(),
            syn::UseTree::Glob(_) => Vec::new(),
        }
    }

    match item {
        Item::Use(import) => imported(&import.tree),
        Item::Fn(function) => vec![&function.sig.ident],
        Item::Const(syn::ItemConst { ident, .. })
        | Item::Static(syn::ItemStatic { ident, .. })
        | Item::Struct(syn::ItemStruct { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Union(syn::ItemUnion { ident, .. })
        | Item::Type(syn::ItemType { ident, .. })
        | Item::Trait(syn::ItemTrait { ident, .. })
        | Item::Mod(syn::ItemMod { ident, .. }) => vec![ident],
        _ => Vec::new(),
    }
}

/// Those of them that hide a variable.
pub fn values_declared_by(item: &Item) -> Vec<&Ident> {
    if matches!(item, Item::Fn(_) | Item::Const(_) | Item::Static(_)) { declared_by(item) } else { Vec::new() }
}

pub fn is_assignment(operator: &BinOp) -> bool {
    use BinOp::*;
    matches!(operator, AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_))
        || matches!(operator, BitXorAssign(_) | BitAndAssign(_) | BitOrAssign(_) | ShlAssign(_) | ShrAssign(_))
}

/// The name, if the expression is nothing else.
pub fn variable(expr: &Expr) -> Option<&Ident> {
    match expr {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        Expr::Paren(inner) => variable(&inner.expr),
        Expr::Group(inner) => variable(&inner.expr),
        _ => None,
    }
}

/// The two sides of `name = value`.
fn named_argument(argument: &Expr) -> Option<(String, &Expr)> {
    let Expr::Assign(assign) = argument else { return None };
    Some((name_of(variable(&assign.left)?), &assign.right))
}

impl Uses {
    pub fn of(visit: impl FnOnce(&mut Self)) -> Self {
        let mut uses = Self::default();
        visit(&mut uses);
        uses
    }

    fn note(&mut self, name: String, span: Span, manner: Manner) {
        if !self.bound.contains(&name) {
            self.names.push(Use { name, span, manner, is_nested: self.scopes > 0 });
        }
    }

    fn bind(&mut self, bindings: Vec<&PatIdent>) {
        self.bound.extend(bindings.iter().map(|binding| name_of(&binding.ident)));
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let outside = self.bound.len();
        self.scopes += 1;
        visit(self);
        self.scopes -= 1;
        self.bound.truncate(outside);
    }

    fn enclosed(&mut self, label: &Option<syn::Label>, is_loop: bool, visit: impl FnOnce(&mut Self)) {
        self.enclosing.push((label.as_ref().map(|label| label.name.clone()), is_loop));
        self.scoped(visit);
        self.enclosing.pop();
    }

    fn jump(&mut self, label: &Option<Lifetime>, is_break: bool) {
        let is_target =
            |(own, is_loop): &(Option<Lifetime>, bool)| if label.is_some() { own == label } else { *is_loop };
        if self.closures == 0 && !self.enclosing.iter().any(is_target) {
            self.jumps.push(Jump { label: label.clone(), is_break });
        }
    }

    /// An expression that stands for a place. To assign to a part of a variable is only to borrow that.
    fn place(&mut self, expr: &Expr, manner: Manner) {
        if let Some(name) = variable(expr) {
            return self.note(name_of(name), name.span(), manner);
        }
        let of_part = if manner == Manner::Assigned { Manner::Borrowed } else { manner.clone() };
        match expr {
            Expr::Field(field) => self.place(&field.base, of_part),
            Expr::Paren(inner) => self.place(&inner.expr, manner),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => self.place(&unary.expr, of_part),
            Expr::Index(index) => {
                self.place(&index.expr, of_part);
                self.visit_expr(&index.index);
            }
            Expr::Tuple(tuple) if manner == Manner::Assigned => {
                tuple.elems.iter().for_each(|it| self.place(it, Manner::Assigned))
            }
            _ => self.visit_expr(expr),
        }
    }

    fn look(&mut self, expr: &Expr) {
        self.place(expr, Manner::Borrowed);
    }

    /// A pattern with its guard. What it declares stays in scope.
    pub fn arm_head(&mut self, pattern: &Pat) {
        self.bind(bindings(pattern));
        if let Pat::Guard(guarded) = pattern {
            self.visit_expr(&guarded.guard);
        }
    }

    fn macro_arguments(&mut self, call: &Macro, arguments: &[Expr]) {
        let strings = arguments.iter().filter(|_| macros::name(call) != "vec").filter_map(|argument| match argument {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(string), .. }) => Some(string),
            _ => None,
        });
        let mut captures: Vec<_> =
            strings.flat_map(|it| macros::captures(it).into_iter().map(|name| (name, it.span()))).collect();
        let only_borrows = macros::only_borrows(call);
        let holes: Vec<_> = captures.iter().map(|(name, _)| name.clone()).collect();
        for argument in arguments {
            // `name = value` is an assignment, unless it fills a hole of a format string.
            let named = named_argument(argument).filter(|(name, _)| only_borrows || holes.contains(name));
            captures.retain(|(hole, _)| named.as_ref().is_none_or(|(name, _)| name != hole));
            let value = named.map_or(argument, |(_, value)| value);
            if only_borrows { self.look(value) } else { self.visit_expr(value) }
        }
        captures.into_iter().for_each(|(name, span)| self.note(name, span, Manner::Borrowed));
    }
}

impl Visit<'_> for Uses {
    fn visit_block(&mut self, block: &Block) {
        self.scoped(|this| {
            let items = block.stmts.iter().filter_map(|it| if let Stmt::Item(item) = it { Some(item) } else { None });
            this.bound.extend(items.flat_map(values_declared_by).map(name_of));
            block.stmts.iter().for_each(|statement| this.visit_stmt(statement));
        });
    }

    fn visit_local(&mut self, local: &syn::Local) {
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.bind(let_bindings(&local.pat));
    }

    /// No item sees a variable, but for a `macro_rules!`, which sees those that are in scope where it stands.
    fn visit_item(&mut self, item: &Item) {
        if let Item::Macro(definition) = item {
            macros::words(definition.mac.tokens.clone())
                .into_iter()
                .for_each(|(name, span)| self.note(name, span, Manner::Moved));
            self.bound.extend(definition.ident.as_ref().map(|name| format!("{}!", name_of(name))));
        }
    }

    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_macro(&mut self, call: &Macro) {
        self.note(format!("{}!", macros::name(call)), call.bang_token.span, Manner::Borrowed);
        self.may_return |= self.closures == 0 && (macros::is_opaque(call) || macros::diverges(call));
        self.may_jump_anywhere |= self.closures == 0 && macros::is_opaque(call);
        match macros::input(call) {
            Input::Statements(statements) => {
                // The macro may run them in a closure that takes its variables over.
                let first = self.names.len();
                self.scoped(|this| statements.iter().for_each(|it| this.visit_stmt(it)));
                self.names[first..].iter_mut().for_each(|it| it.manner = Manner::Moved);
            }
            Input::Expressions(arguments) => self.macro_arguments(call, &arguments),
            Input::Matching(matching) => {
                self.visit_expr(&matching.0);
                // A lone name would always match, so this is some other macro, and the name a value.
                if let (Pat::Ident(lone), None) = (&matching.1, &matching.2) {
                    self.note(name_of(&lone.ident), lone.ident.span(), Manner::Borrowed);
                }
                self.scoped(|this| {
                    this.bind(bindings(&matching.1));
                    matching.2.iter().for_each(|guard| this.visit_expr(guard));
                });
            }
            Input::Unknown => macros::words(call.tokens.clone())
                .into_iter()
                .for_each(|(name, span)| self.note(name, span, Manner::Moved)),
        }
    }

    fn visit_expr_if(&mut self, mut choice: &syn::ExprIf) {
        // A loop, since a chain of `else if` may be long.
        loop {
            self.scoped(|this| {
                this.visit_expr(&choice.cond);
                this.visit_block(&choice.then_branch);
            });
            match choice.else_branch.as_ref().map(|(_, branch)| &**branch) {
                Some(Expr::If(next)) => choice = next,
                last => return last.into_iter().for_each(|block| self.visit_expr(block)),
            }
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(|this| {
            this.arm_head(&arm.pat);
            this.visit_expr(&arm.body);
        });
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Path(_) => variable(expr).into_iter().for_each(|it| self.note(name_of(it), it.span(), Manner::Moved)),
            Expr::Field(_) | Expr::Index(_) => self.look(expr),
            Expr::Reference(it) => self.look(&it.expr),
            Expr::Assign(assign) => {
                self.visit_expr(&assign.right);
                self.place(&assign.left, Manner::Assigned);
            }
            Expr::Binary(binary) if is_assignment(&binary.op) => {
                self.visit_expr(&binary.right);
                self.look(&binary.left);
            }
            Expr::Binary(binary)
                if matches!(
                    binary.op,
                    BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Gt(_) | BinOp::Le(_) | BinOp::Ge(_)
                ) =>
            {
                self.look(&binary.left);
                self.look(&binary.right);
            }
            Expr::MethodCall(call) => {
                self.place(&call.receiver, Manner::Receiver(name_of(&call.method)));
                call.args.iter().for_each(|argument| self.visit_expr(argument));
            }
            Expr::Let(test) => {
                self.visit_expr(&test.expr);
                self.bind(bindings(&test.pat));
            }
            Expr::Closure(syn::ExprClosure { capture, .. }) | Expr::Async(syn::ExprAsync { capture, .. }) => {
                let first = self.names.len();
                self.closures += 1;
                self.scoped(|this| {
                    if let Expr::Closure(closure) = expr {
                        closure.inputs.iter().for_each(|input| this.bind(let_bindings(input)));
                    }
                    visit::visit_expr(this, expr);
                });
                self.closures -= 1;
                self.names[first..].iter_mut().filter(|_| capture.is_some()).for_each(|it| it.manner = Manner::Moved);
            }
            Expr::ForLoop(each) => {
                self.visit_expr(&each.expr);
                self.enclosed(&each.label, true, |this| {
                    this.bind(bindings(&each.pat));
                    this.visit_block(&each.body);
                });
            }
            Expr::While(syn::ExprWhile { label, .. }) | Expr::Loop(syn::ExprLoop { label, .. }) => {
                self.enclosed(label, true, |this| visit::visit_expr(this, expr));
            }
            Expr::Block(block) => self.enclosed(&block.label, false, |this| this.visit_block(&block.block)),
            Expr::Break(leave) => {
                leave.expr.iter().for_each(|value| self.visit_expr(value));
                self.jump(&leave.label, true);
            }
            Expr::Return(_) | Expr::Try(_) => {
                self.may_return |= self.closures == 0;
                visit::visit_expr(self, expr);
            }
            Expr::Continue(again) => self.jump(&again.label, false),
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_pat(&mut self, _: &Pat) {}
}
