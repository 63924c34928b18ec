//! Cargo, callgrind and scratch packages.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The dependency lines of a scratch package, which is in `target/scratch/<name>`.
pub const STATEKIT: &str = r#"statekit = { path = "../../../../statekit" }"#;
pub const STATIG: &str = r#"statig = "=0.4.1""#;

pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds into the package's own `target`, whatever the user's configuration says.
pub fn cargo(package: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).current_dir(package).env("CARGO_TARGET_DIR", package.join("target"));
    command
}

/// The CPU seconds that a command takes. Other work on the machine disturbs them less than wall time.
pub fn cpu_time(command: &mut Command) -> Result<f64> {
    let spent = || getrusage(UsageWho::RUSAGE_CHILDREN).map(|usage| usage.user_time() + usage.system_time());
    let before = spent()?;
    output(command)?;
    Ok((spent()? - before).num_microseconds() as f64 / 1e6)
}

/// Instructions per operation in the function `counted` of a program that prints its number of operations first.
pub fn instructions(program: &Path, arguments: &[&str]) -> Result<f64> {
    let profile = program.with_extension("callgrind");
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=callgrind", "--toggle-collect=*::counted"]);
    valgrind.arg(format!("--callgrind-out-file={}", profile.display())).arg(program).args(arguments);
    let operations: f64 = output(&mut valgrind)?.split_whitespace().next().context("no output")?.parse()?;
    let profile = fs::read_to_string(profile)?;
    let total: f64 = profile.lines().find_map(|line| line.strip_prefix("totals: ")).context("no totals")?.parse()?;
    ensure!(total > operations, "callgrind did not find `counted` in {}", program.display());
    Ok(total / operations)
}

/// A package for generated code, with the versions that this workspace has locked.
pub fn scratch_package(name: &str, dependency: &str) -> Result<PathBuf> {
    let package = Path::new(ROOT).join("target/scratch").join(name);
    fs::create_dir_all(package.join("src"))?;
    let manifest =
        format!("[workspace]\n[package]\nname = \"machine\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n");
    fs::write(package.join("Cargo.toml"), manifest)?;
    fs::copy(Path::new(ROOT).join("Cargo.lock"), package.join("Cargo.lock"))?;
    Ok(package)
}
