//! `history` and `uninterruptible`.

use super::checker::Checker;
use super::model::Block;
use crate::shape::{History, Shape};

pub fn gather(checker: &mut Checker, blocks: &[Block]) {
    for block in blocks {
        let (Some(key), Some((name, options))) = (checker.model.shape.blocks[block.id].state, block.options()) else {
            continue;
        };
        checker.model.shape.states[key].is_uninterruptible |= options.uninterruptible.is_some();
        let Some((span, is_deep)) = options.history else { continue };
        let shape = &checker.model.shape;
        let is_abstract = options.is_abstract.or(options.region).is_some();
        let holds_others = shape.states.ids().any(|state| state != key && shape.is_inside(state, key));
        let can_go_back = is_deep && (holds_others || checker.model.is_open());
        let message = if checker.is_inherited(key) {
            format!(
                "a subclass cannot give the inherited state `{name}` a history; set it in the class that declares the state"
            )
        } else if !is_abstract && !can_go_back {
            format!(
                "`goto({name})` enters that very state, so it has no use for a history; mark it `abstract`, with `default = Child`"
            )
        } else if is_abstract && options.default.is_none() {
            if options.region.is_some() {
                continue;
            }
            format!("`{name}` needs a state to enter before it has ever been left; give it `default = Child`")
        } else {
            checker.model.shape.histories.push(History { family: key, is_own: true, is_deep, keeps_deep: is_deep });
            continue;
        };
        checker.errors.at(span, message);
    }
    remember_regions(&mut checker.model.shape);
}

/// A region inside a deep family keeps its very state for that family.
fn remember_regions(shape: &mut Shape) {
    for family in shape.regions.iter().map(|region| region.key).collect::<Vec<_>>() {
        if shape.histories.iter().any(|history| history.is_deep && shape.is_inside(family, history.family)) {
            match shape.histories.iter_mut().find(|history| history.family == family) {
                Some(own) => own.keeps_deep = true,
                None => shape.histories.push(History { family, is_own: false, is_deep: false, keeps_deep: true }),
            }
        }
    }
}
