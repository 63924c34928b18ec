//! The last of three classes. Its parents are in the crate `common`.

use common::classes::{Pawn, Soldier};

#[derive(Default)]
pub struct Veteran;

pub type Bot = Pawn<Soldier<Veteran>>;

include!(concat!(env!("OUT_DIR"), "/deep_subclass.rs"));

crate::events::react_by_methods!(Bot);
