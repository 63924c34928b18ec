//! Writes the random machines and scripts as Rust source.

#[path = "../src/chart/mod.rs"]
mod chart;
mod chart_source;
mod dialect;
mod latent_source;
#[path = "../src/machine/mod.rs"]
mod machine;
mod machine_source;
#[path = "../src/patch/mod.rs"]
mod patch;
mod patch_source;
mod scope;
mod script_source;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("machines.rs"), machine_source::all(false))?;
    fs::write(out.join("machines_in_parts.rs"), machine_source::all(true))?;
    fs::write(out.join("charts.rs"), chart_source::all())?;
    fs::write(out.join("latent.rs"), latent_source::all())?;
    fs::write(out.join("patches.rs"), patch_source::all())?;
    fs::write(out.join("scripts.rs"), script_source::all())
}

/// One item to a line, which keeps the compiler's messages about generated code readable.
fn lines(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| item + "\n").collect()
}
