//! Puts a test for a transition wherever a statement, a block, an arm or a round could start after one.

mod branches;
mod calls;
mod expressions;
mod ledger;
mod statements;

use proc_macro2::Span;
use syn::Block;

use self::ledger::{Endings, Head};
use super::effects::Script;

pub fn insert_tests(script: &Script, body: &mut Block) {
    let mut endings = Endings {
        script,
        debts: Vec::new(),
        scopes: Vec::new(),
        numbered: 0,
        loops: Vec::new(),
        latest: Span::call_site(),
    };
    endings.block(body, Head::default());
}
