//! The types that hold the lasting locals of scripts.

mod saving;
mod slots;
mod structs;

use super::common::Output;
use crate::lower::Ir;

pub fn generate(ir: &Ir, out: &mut Output) {
    ir.frames.iter().for_each(|(&id, frame)| structs::generate(ir, id, frame, out));
    (0..ir.calls.rooms.len()).for_each(|room| slots::generate(ir, room, out));
    ir.shape.frames.ids().for_each(|id| slots::keeps(ir, id, out));
}
