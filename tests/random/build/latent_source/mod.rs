//! Makes up classes with lasting locals and latent functions, and writes each twice: for statekit and as real futures.

mod class;
mod futures;
mod plan;
mod statements;
mod waits;
mod writer;

use crate::lines;
use plan::Plan;

const SCRIPTS: u64 = 8;

pub fn all() -> String {
    let makers = lines((0..SCRIPTS).map(|seed| format!("(s{seed}::make, s{seed}::future),")));
    format!("{}pub const SCRIPTS: &[(Maker, Futures)] = &[\n{makers}];", lines((0..SCRIPTS).map(script)))
}

fn script(seed: u64) -> String {
    let plan = Plan::random(seed);
    format!("pub mod s{seed} {{\nuse super::*;\n{}\n{}}}", class::source(&plan), futures::source(&plan))
}
