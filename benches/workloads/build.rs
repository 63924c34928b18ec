//! Writes Deep's classes, and each random tree beside its flattened twin.

use std::path::PathBuf;
use std::{env, fs, io};

use trees::classes::{Hooks, one_class, subclass};
use trees::flat::flattened;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let write = |name: &str, form: &str, source: String| fs::write(out.join(format!("{name}_{form}.rs")), source);

    let deep = trees::deep();
    write("deep", "direct", one_class(&deep, Hooks::Direct))?;
    write("deep", "outside_helpers", one_class(&deep, Hooks::OutsideHelpers))?;
    write("deep", "subclass", subclass(&deep))?;
    for size in [10, 14, 20, 25, 30] {
        let (name, tree) = (format!("tree_{size}"), trees::random(size));
        write(&name, "direct", one_class(&tree, Hooks::Direct))?;
        write(&name, "outside_helpers", one_class(&tree, Hooks::OutsideHelpers))?;
        write(&name, "flattened", flattened(&tree))?;
    }
    Ok(())
}
