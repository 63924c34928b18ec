//! `history` and `uninterruptible`.

use super::checker::Checker;
use super::model::Block;
use crate::shape::History;

pub fn gather(checker: &mut Checker, blocks: &[Block]) {
    for block in blocks {
        let (Some(key), Some((name, options))) = (checker.model.shape.blocks[block.id].state, block.options()) else {
            continue;
        };
        checker.model.shape.states[key].is_uninterruptible |= options.uninterruptible.is_some();
        let Some((span, is_deep)) = options.history else { continue };
        let message = if checker.is_inherited(key) {
            format!(
                "a subclass cannot give the inherited state `{name}` a history; set it in the class that declares the state"
            )
        } else if options.is_abstract.is_none() {
            format!(
                "`goto({name})` enters that very state, so it has no use for a history; mark it `abstract`, with `default = Child`"
            )
        } else if options.default.is_none() {
            format!("`{name}` needs a state to enter before it has ever been left; give it `default = Child`")
        } else {
            // A `default` that was refused has made the state concrete.
            let shape = &mut checker.model.shape;
            shape.histories.extend(shape.states[key].default.map(|_| History { family: key, is_deep }));
            continue;
        };
        checker.errors.at(span, message);
    }
}
