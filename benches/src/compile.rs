//! The compile-time rows, in CPU seconds.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::machines::{self, EDIT, Shape};
use crate::report::{Report, table};
use crate::tools::{STATEKIT, STATIG, cargo, cpu_time, output, scratch_package};

const ROUNDS: usize = 7;

const SHAPES: [Shape; 3] =
    [Shape { states: 50, handled: 20 }, Shape { states: 500, handled: 4 }, Shape { states: 500, handled: 20 }];

type Generate = fn(Shape) -> String;

/// Name, dependency and generator.
const SPELLINGS: [(&str, &str, Generate); 4] = [
    ("by hand", "", machines::by_hand),
    ("statig", STATIG, machines::statig),
    ("statekit, event enum", STATEKIT, machines::statekit_by_enum),
    ("statekit, function per event", STATEKIT, machines::statekit_by_functions),
];

/// The lowest time of each of `N` jobs. They take turns, so that a busy spell does not fall on one alone.
fn best_times<const N: usize>(mut job: impl FnMut(usize, usize) -> Result<f64>) -> Result<[f64; N]> {
    let mut best = [f64::MAX; N];
    for round in 1..=ROUNDS {
        for (place, best) in best.iter_mut().enumerate() {
            *best = best.min(job(place, round)?);
        }
    }
    Ok(best)
}

fn check(package: &Path, source: &str, edit: usize) -> Result<f64> {
    fs::write(package.join("src/lib.rs"), source.replace(EDIT, &edit.to_string()))?;
    cpu_time(cargo(package, &["check"]).env("CARGO_INCREMENTAL", "1"))
}

fn times_after_edit(shape: Shape) -> Result<[f64; SPELLINGS.len()]> {
    let mut machines = Vec::new();
    for (place, (_, dependency, generate)) in SPELLINGS.into_iter().enumerate() {
        let (package, source) = (scratch_package(&format!("edit-{place}"), dependency)?, generate(shape));
        check(&package, &source, 0)?;
        machines.push((package, source));
    }
    best_times(|place, round| check(&machines[place].0, &machines[place].1, round))
}

pub fn after_edit(report: &mut Report) -> Result<()> {
    let names = SPELLINGS.map(|(name, ..)| name);
    let times = SHAPES.into_iter().map(times_after_edit).collect::<Result<Vec<_>>>()?;
    let shapes = SHAPES.map(|Shape { states, handled }| format!("{states} × {handled}"));
    let rows = shapes.iter().zip(&times).map(|(shape, times)| row(shape, times));
    table("CPU seconds of `cargo check` after editing one hook, by states × handled events", &names, rows);
    for (place, name) in names.iter().enumerate().skip(2) {
        for (shape, times) in shapes.iter().zip(&times) {
            report.note(format!("Edit: {shape}, {name} ÷ statig"), times[place] / times[1]);
        }
        report.note(format!("Edit: 500 ÷ 50 states, {name}"), times[2][place] / times[0][place]);
    }
    Ok(())
}

pub fn growth(report: &mut Report) -> Result<()> {
    const SIZES: [usize; 2] = [30, 300];

    let package = scratch_package("growth", STATEKIT)?;
    let times @ [small, large] = best_times(|place, round| {
        let source = machines::statekit_with_global_conditions(SIZES[place]);
        fs::write(package.join("src/lib.rs"), source.replace(EDIT, &round.to_string()))?;
        cpu_time(cargo(&package, &["build"]).env("CARGO_INCREMENTAL", "0"))
    })?;
    let title = "CPU seconds of a dev build, by states and as many global conditions";
    table(title, &SIZES.map(|size| size.to_string()).each_ref().map(String::as_str), [row("statekit", &times)]);
    report.at_most("Growth: ten times the states and global conditions".into(), large / small, 15.0);
    Ok(())
}

pub fn clean_build(report: &mut Report) -> Result<()> {
    let packages = [scratch_package("clean-statekit", STATEKIT)?, scratch_package("clean-statig", STATIG)?];
    let times @ [statekit, statig] = best_times(|place, _| {
        let package = &packages[place];
        fs::write(package.join("src/lib.rs"), "")?;
        output(&mut cargo(package, &["clean"]))?;
        // Cargo builds a path dependency incrementally and a published one not, which would skew the comparison.
        cpu_time(cargo(package, &["build"]).env("CARGO_INCREMENTAL", "0"))
    })?;
    table(
        "CPU seconds of a clean build, default features",
        &["statekit", "statig"],
        [row("with dependencies", &times)],
    );
    report.note("Clean build: statekit ÷ statig".into(), statekit / statig);
    Ok(())
}

fn row(name: &str, times: &[f64]) -> Vec<String> {
    [name.into()].into_iter().chain(times.iter().map(|time| format!("{time:.2}"))).collect()
}
