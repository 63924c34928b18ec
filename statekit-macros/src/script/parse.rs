//! Parses a script's body, and applies the `cfg`s on its statements and arms.

use proc_macro2::{Ident, Span, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Expr, ExprMatch, Item, Stmt, parse_quote, parse_quote_spanned};

use super::unfinished::finished;
use crate::analyze::{Handler, Model};
use crate::shape::Role;
use crate::syntax::Config;
use crate::tokens::{Tree, local, replace, starts_with, without_fragments};

/// Stands for the `super` of `super::<Base>`, which syn takes for no path.
pub const SUPER: &str = "__super";

pub fn body(model: &Model, handler: &Handler, config: &Config) -> syn::Result<Block> {
    let written = without_fragments(handler.syntax.body.stream());
    let rewritten = replace(written.clone(), &mut |tokens, at| {
        let has_base = tokens[at].is("super") && starts_with(&tokens[at + 1..], "::<");
        has_base.then(|| TokenTree::from(Ident::new(SUPER, tokens[at].span())).into())
    });
    let statements = |input: ParseStream| input.call(Attribute::parse_inner).and_then(|_| Block::parse_within(input));
    let code = rewritten.unwrap_or(written);
    let stmts = statements
        .parse2(code.clone())
        .or_else(|error| statements.parse2(finished(code, &error.to_compile_error())).map_err(|_| error))?;
    let mut body = Block { brace_token: syn::token::Brace(handler.syntax.body.span()), stmts };
    Configure(config).visit_block_mut(&mut body);
    Shorthands(model).visit_block_mut(&mut body);
    body.stmts.splice(0..0, arguments(model, handler));
    Ok(body)
}

/// A `let` for each argument that is evaluated once, so that it lasts as a local does.
pub fn arguments(model: &Model, handler: &Handler) -> Vec<Stmt> {
    if handler.syntax.script != Some(Role::Latent) || handler.function.is_none() {
        return Vec::new();
    }
    let params = handler.syntax.params();
    let params = &params[..params.len() - 1 - usize::from(model.shape.context.is_some())];
    let names: Vec<_> = (0..params.len()).map(|place| local(&format!("argument_{place}"))).collect();
    let run = local("run");
    let arguments = local("arguments");
    let unpack = Stmt::Expr(Expr::Verbatim(quote!(let (#(#names,)*) = #run.carried(&mut #arguments);)), None);
    let bind = |(syn::PatType { attrs, pat, colon_token, ty }, name): (&syn::PatType, &Ident)| parse_quote!(#[allow(clippy::no_effect_underscore_binding)] #(#attrs)* let #pat #colon_token #ty = #name;);
    [unpack].into_iter().chain(params.iter().copied().zip(&names).map(bind)).collect()
}

/// The attributes of a statement. syn puts those of an expression on its leftmost operand.
pub fn attributes_of(statement: &mut Stmt) -> Option<&mut Vec<Attribute>> {
    macro_rules! of_variants {
        ($value:expr, $Enum:ident: $($Variant:ident)*) => {
            match $value {
                $($Enum::$Variant(inner) => Some(&mut inner.attrs),)*
                _ => None,
            }
        };
    }

    let mut expr = match statement {
        Stmt::Local(local) => return Some(&mut local.attrs),
        Stmt::Macro(call) => return Some(&mut call.attrs),
        Stmt::Item(item) => {
            return of_variants!(item, Item: Const Enum Fn Impl Macro Mod Static Struct Trait Type Union Use);
        }
        Stmt::Expr(expr, _) => expr,
    };
    while let Expr::Assign(syn::ExprAssign { left, .. })
    | Expr::Binary(syn::ExprBinary { left, .. })
    | Expr::Cast(syn::ExprCast { expr: left, .. }) = expr
    {
        expr = left;
    }
    of_variants!(expr, Expr: Await Block Break Call Continue Field ForLoop If Index Loop Macro Match MethodCall Paren Path Return Try Unary Unsafe While)
}

/// Writes out the awaits that stand for a block.
struct Shorthands<'a>(&'a Model);

impl Shorthands<'_> {
    fn written_out(&self, wait: &syn::ExprAwait) -> Option<Expr> {
        let syn::ExprAwait { base, dot_token, await_token, .. } = wait;
        let Expr::MethodCall(call) = &**base else { return None };
        let Expr::Path(receiver) = &*call.receiver else { return None };
        let span = Span::call_site().located_at(await_token.span);
        if self.0.shape.stack > 0 && call.method == "push_state" && receiver.path.is_ident("self") {
            // A paused state's code freezes at its next wait.
            return Some(parse_quote_spanned!(span=> { #call; next_update() #dot_token #await_token; }));
        }
        let function = &self.0.shape.functions[self.0.function_as(&call.method, Role::Latent)?];
        let never_ends = function.signature.result.as_deref() == Some("!");
        never_ends.then(|| parse_quote_spanned!(span=> { #wait; ::core::unreachable!() }))
    }
}

impl VisitMut for Shorthands<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Await(wait) = expr
            && let Some(block) = self.written_out(wait)
        {
            *expr = block;
        } else if !matches!(expr, Expr::Async(_) | Expr::Closure(_)) {
            visit_mut::visit_expr_mut(self, expr);
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}

struct Configure<'a>(&'a Config);

impl VisitMut for Configure<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.retain_mut(|statement| attributes_of(statement).is_none_or(|attributes| self.0.apply(attributes)));
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_match_mut(&mut self, choice: &mut ExprMatch) {
        choice.arms.retain_mut(|arm| self.0.apply(&mut arm.attrs));
        visit_mut::visit_expr_match_mut(self, choice);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}
}
