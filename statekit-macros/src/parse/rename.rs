//! Blocks for one type may name its generic parameters differently, but their functions end up in one `impl`.

use super::Parser;
use super::items::ELIDED;
use crate::errors::Errors;
use crate::lists::Listed;
use crate::syntax::{Impl, Item};
use crate::tokens::renamed;

impl Parser<'_> {
    /// Renames each block's parameters after the first block for the same type that names them.
    pub(super) fn agree_on_generics(&mut self, items: &mut [Item]) {
        let mut agreed: Vec<(String, Vec<String>)> = Vec::new();
        for item in items {
            let Item::Impl(block) = item else { continue };
            let (pattern, names) = (block.type_pattern(), param_names(block));
            let Some((_, first_names)) = agreed.iter_mut().find(|(other, _)| *other == pattern) else {
                agreed.push((pattern, names));
                continue;
            };
            let mut changes = Vec::new();
            for (name, first) in names.into_iter().zip(first_names) {
                if first.contains(ELIDED) {
                    *first = name;
                } else if name != *first && !name.contains(ELIDED) {
                    changes.push((name, first.clone()));
                }
            }
            if !changes.is_empty() {
                let written = renamed(&block.written, &changes);
                let mut again = Parser { config: self.config, errors: &mut Errors::default() };
                if let Some(renamed) = again.items(&written).pop() {
                    *item = renamed;
                }
            }
        }
    }
}

fn param_names(block: &Impl) -> Vec<String> {
    block.generics.in_order_of(&block.self_type).into_iter().map_list(|param| param.name)
}
