//! Measures statekit and prints the tables of `docs/performance.md`.

mod compile;
mod machines;
mod report;
mod runtime;
mod scaling;
mod tools;

use anyhow::{Result, bail, ensure};

use report::Report;

type Part = fn(&mut Report) -> Result<()>;

const PARTS: [(&str, &str, Part); 9] = [
    ("lto", "instructions with fat LTO", runtime::lto),
    ("release", "instructions in the default release profile", runtime::release),
    ("dev", "instructions in the dev profile", runtime::dev),
    ("wall", "wall time", runtime::wall_time),
    ("size", "object sizes", runtime::sizes),
    ("scaling", "instructions by depth and number of states", scaling::measure),
    ("edit", "`cargo check` after an edit", compile::after_edit),
    ("growth", "a dev build by states and global conditions", compile::growth),
    ("clean", "clean build", compile::clean_build),
];

fn main() -> Result<()> {
    let mut words: Vec<String> = std::env::args().skip(1).collect();
    let strict = words.iter().any(|word| word == "--strict");
    words.retain(|word| word != "--strict");
    if let Some(unknown) = words.iter().find(|word| PARTS.iter().all(|(name, ..)| name != word)) {
        let parts: String = PARTS.iter().map(|(name, what, _)| format!("\n  {name:8} {what}")).collect();
        bail!("`{unknown}` is not a part. Name any of these, or none for all; `--strict` fails on a miss.{parts}");
    }

    let mut report = Report::default();
    for (name, _, measure) in PARTS {
        if words.is_empty() || words.iter().any(|word| word == name) {
            measure(&mut report)?;
        }
    }
    let misses = report.finish();
    ensure!(!strict || misses == 0, "targets missed: {misses}");
    Ok(())
}
