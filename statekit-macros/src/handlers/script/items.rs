//! Keeps the items of a label's inner blocks in scope there, and only there, although a wait cuts the block apart.

use proc_macro2::TokenStream;

use crate::syntax::{Block, StatementKind};
use crate::tokens::mentions;

/// Whether no inner block that waits has an item with an identity, such as a type or a static.
pub fn inner_ones_can_repeat(block: &Block) -> bool {
    block.statements.iter().all(|statement| {
        statement
            .kind
            .blocks()
            .into_iter()
            .all(|inner| !inner.has_wait() || can_repeat(inner) && inner_ones_can_repeat(inner))
    })
}

fn can_repeat(block: &Block) -> bool {
    const WITH_IDENTITY: &[&str] = &["struct", "enum", "union", "trait", "impl", "static", "mod", "extern"];
    block.statements.iter().all(|statement| {
        !matches!(statement.kind, StatementKind::Item)
            || !WITH_IDENTITY.iter().any(|keyword| mentions(&statement.written, keyword))
    })
}

/// The block's items, for a piece that may not use them all.
pub fn copy(block: &Block) -> TokenStream {
    let mut items = TokenStream::new();
    for statement in &block.statements {
        if matches!(statement.kind, StatementKind::Item) {
            let item = &statement.written;
            items.extend(code!(#[allow(unused)] #item));
        }
    }
    items
}
