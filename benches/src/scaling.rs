//! Whether a call costs more in a deeper or a larger machine.

use std::fs;

use anyhow::Result;

use crate::report::{Report, table};
use crate::tools::{STATEKIT, cargo, instructions, output, scratch_package};

pub fn measure(report: &mut Report) -> Result<()> {
    let pairs = [
        [("1 level of `extends`", chain(1)), ("16 levels", chain(16))],
        [("5 states", flat(5)), ("500 states", flat(500))],
    ];
    let mut rows = Vec::new();
    for [(small, small_blocks), (large, large_blocks)] in pairs {
        let (few, many) = (count(&small_blocks)?, count(&large_blocks)?);
        rows.extend([vec![small.into(), format!("{few:.1}")], vec![large.into(), format!("{many:.1}")]]);
        report.at_most(format!("Scaling: {large} − {small}"), (many - few).abs(), 2.0);
    }
    table("One call, default release profile", &["Instructions"], rows);
    Ok(())
}

/// Versions differ in kind as well as in number, or the optimizer would turn a small `match` into arithmetic.
fn version(number: usize) -> String {
    let operation = ["wrapping_add", "wrapping_sub", "wrapping_mul", "rotate_left"][number % 4];
    format!("fn poke(&mut self) {{ self.acc = self.acc.{operation}({}) }}", 1001 + 2 * number)
}

fn others(states: std::ops::Range<usize>) -> String {
    states.map(|state| format!("#[state] impl S{state} for Machine {{ {} }}\n", version(state))).collect()
}

/// The current state inherits its version from `levels` above.
fn chain(levels: usize) -> String {
    let block = |level: usize| {
        let base = if level == 1 { "S0".into() } else { format!("L{}", level - 1) };
        let initial = if level == levels { ", initial" } else { "" };
        format!("#[state(extends = {base}{initial})] impl L{level} for Machine {{}}\n")
    };
    others(0..5) + &(1..=levels).map(block).collect::<String>()
}

/// Each state has a version of its own, and the last is current.
fn flat(states: usize) -> String {
    format!("{}#[state(initial)] impl Last for Machine {{ {} }}", others(1..states), version(0))
}

fn count(blocks: &str) -> Result<f64> {
    let program = format!(
        r#"
#[derive(statekit::Stateful, Default)]
pub struct Machine {{ #[state] state: statekit::State<Self>, acc: u32 }}

#[statekit::states]
pub mod machine {{
    use super::*;
    impl Machine {{ pub fn poke(&mut self) {{}} }}
    {blocks}
}}

const CALLS: u32 = 100_000;

#[inline(never)]
fn send(machine: &mut Machine) {{ machine.poke() }}

#[inline(never)]
fn counted(machine: &mut Machine) {{ (0..CALLS).for_each(|_| send(std::hint::black_box(&mut *machine))) }}

fn main() {{
    let mut machine = Machine::default();
    counted(&mut machine);
    assert_eq!(machine.acc, 1001 * CALLS);
    println!("{{CALLS}}");
}}
"#
    );
    let package = scratch_package("scaling", STATEKIT)?;
    fs::write(package.join("src/main.rs"), program)?;
    output(&mut cargo(&package, &["build", "--release"]))?;
    instructions(&package.join("target/release/machine"), &[])
}
