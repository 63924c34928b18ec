//! The rows that come from running the package `workloads`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::report::{Report, table};
use crate::tools::{ROOT, cargo, instructions, output};

const BY_HAND: &str = "by hand";
const STATEKIT: &str = "statekit";
const THREE_CLASSES: &str = "statekit, three classes";
const OUTSIDE_HELPERS: &str = "statekit, outside helpers";
const FORAGE: (&str, &str) = ("Forage", STATEKIT);
const PEERS: [&str; 3] = ["statig", "smlang", "rust-fsm"];

/// The cases that are held to the hand-written `match`.
const MACHINES: [(&str, &str); 4] =
    [("Swarm", STATEKIT), ("Deep", STATEKIT), ("Deep", THREE_CLASSES), ("Ping-pong", STATEKIT)];

/// These have no size target: hand-written code can share a timer between states, or keep a history in place.
const CHARTS: [&str; 3] = ["Stack", "Regions", "Monster"];

/// Each case that misses its target against hand-written code, with that target and the ratio that fails CI.
const KNOWN_MISSES: [((&str, &str), f64, f64); 7] = [
    (("Tree 10", STATEKIT), 1.05, 1.06),
    (("Tree 10", OUTSIDE_HELPERS), 1.05, 1.07),
    (("Tree 20", OUTSIDE_HELPERS), 1.05, 1.07),
    (("Regions", STATEKIT), 1.10, 1.18),
    (("Monster", STATEKIT), 1.15, 2.05),
    (("Calls", "statekit, through dyn"), 1.5, 3.1),
    (("Crowd", STATEKIT), 1.2, 1.7),
];

const WALL_TIME_ROUNDS: usize = 25;

struct Case {
    workload: String,
    implementation: String,
    figure: f64,
}

struct Figures(Vec<Case>);

impl Figures {
    /// Builds the workloads in a profile, and measures each case `rounds` times in turn, keeping its lowest figure.
    fn measure(profile: &str, rounds: usize, measure: impl Fn(&Path, &[&str]) -> Result<f64>) -> Result<Self> {
        let program = build(profile)?;
        let list = output(&mut Command::new(&program))?;
        let cases = list.lines().filter_map(|line| line.split_once('\t'));
        let mut cases: Vec<Case> = cases
            .filter(|&(workload, _)| profile != "dev" || workload == "Deep")
            .map(|(workload, name)| Case { workload: workload.into(), implementation: name.into(), figure: f64::MAX })
            .collect();
        for _ in 0..rounds {
            for case in &mut cases {
                case.figure = case.figure.min(measure(&program, &[&case.workload, &case.implementation])?);
            }
        }
        Ok(Self(cases))
    }

    fn get(&self, workload: &str, implementation: &str) -> Option<f64> {
        let case = self.0.iter().find(|case| case.workload == workload && case.implementation == implementation);
        case.map(|case| case.figure)
    }

    fn of(&self, workload: &str, implementation: &str) -> f64 {
        self.get(workload, implementation).unwrap_or_else(|| panic!("there is no {workload}, {implementation}"))
    }

    fn distinct(&self, name: impl Fn(&Case) -> &str) -> Vec<&str> {
        let mut names = Vec::new();
        for name in self.0.iter().map(name) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// `show` gets a figure and the hand-written one.
    fn print(&self, title: &str, show: impl Fn(f64, f64) -> String) {
        let workloads = self.distinct(|case| &case.workload);
        let mut implementations = self.distinct(|case| &case.implementation);
        implementations.sort_by_key(|name| (*name != BY_HAND, !name.starts_with(STATEKIT)));
        let rows = implementations.into_iter().map(|name| {
            let cell = |workload: &&str| Some(show(self.get(workload, name)?, self.of(workload, BY_HAND)));
            let name = if name.contains('<') { format!("`{name}`") } else { name.into() };
            [name].into_iter().chain(workloads.iter().map(|workload| cell(workload).unwrap_or_default())).collect()
        });
        table(title, &workloads, rows);
    }

    fn hold(&self, report: &mut Report, part: &str, (workload, name): (&str, &str), other: &str, limit: f64) {
        let ratio = self.of(workload, name) / self.of(workload, other);
        report.at_most(format!("{part}: {workload}, {name} ÷ {other}"), ratio, limit);
    }

    /// statig's macro orders its output at random, so its count differs from build to build and can be no target.
    fn note_deep_against_statig(&self, report: &mut Report, part: &str) {
        let ratio = self.of("Deep", STATEKIT) / self.of("Deep", "statig");
        report.note(format!("{part}: Deep, {STATEKIT} ÷ statig"), ratio);
    }
}

fn build(profile: &str) -> Result<PathBuf> {
    let mut build = cargo(ROOT.as_ref(), &["build", "--locked", "--package", "workloads", "--profile", profile]);
    // Cargo's default. Without debug info, unoptimized code keeps fewer values on the stack.
    output(build.env("CARGO_PROFILE_DEV_DEBUG", "true"))?;
    Ok(Path::new(ROOT).join("target").join(if profile == "dev" { "debug" } else { profile }).join("workloads"))
}

fn count(profile: &str, title: &str) -> Result<Figures> {
    let counts = Figures::measure(profile, 1, instructions)?;
    counts.print(title, |count, _| format!("{count:.1}"));
    Ok(counts)
}

/// The operations of a run, their nanoseconds, and the size of one object.
fn printed(program: &Path, case: &[&str]) -> Result<[f64; 3]> {
    let numbers = output(Command::new(program).args(case))?;
    let numbers: Vec<f64> = numbers.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    numbers.try_into().ok().context("a run prints three numbers")
}

pub fn lto(report: &mut Report) -> Result<()> {
    let counts = count("lto", "Instructions per operation, fat LTO")?;
    for case in MACHINES {
        counts.hold(report, "LTO", case, BY_HAND, 1.05);
    }
    counts.hold(report, "LTO", ("Deep", OUTSIDE_HELPERS), BY_HAND, 1.05);
    let trees = counts.distinct(|case| &case.workload).into_iter().filter(|name| name.starts_with("Tree"));
    for case in trees.flat_map(|tree| [(tree, STATEKIT), (tree, OUTSIDE_HELPERS)]) {
        if KNOWN_MISSES.iter().all(|&(miss, ..)| miss != case) {
            counts.hold(report, "LTO", case, BY_HAND, 1.05);
        }
    }
    counts.hold(report, "LTO", ("Stack", STATEKIT), BY_HAND, 1.05);
    counts.hold(report, "LTO", ("Script", STATEKIT), BY_HAND, 1.15);
    counts.hold(report, "LTO", FORAGE, BY_HAND, 1.15);
    counts.hold(report, "LTO", ("Calls", STATEKIT), BY_HAND, 1.5);
    for ((workload, name), target, ceiling) in KNOWN_MISSES {
        let ratio = counts.of(workload, name) / counts.of(workload, BY_HAND);
        report.known_miss(format!("LTO: {workload}, {name} ÷ {BY_HAND}"), ratio, target, ceiling);
    }
    // It must take fewer: a tie is a miss.
    counts.hold(report, "LTO", FORAGE, "boxed future", 1.0_f64.next_down());
    counts.hold(report, "LTO", ("Regions", STATEKIT), "finny", 1.0_f64.next_down());
    counts.note_deep_against_statig(report, "LTO");
    Ok(())
}

pub fn release(report: &mut Report) -> Result<()> {
    let counts = count("release", "Instructions per operation, default release profile")?;
    for case @ (workload, name) in MACHINES {
        counts.hold(report, "Release", case, BY_HAND, 1.10);
        let best = PEERS.iter().map(|peer| counts.of(workload, peer)).fold(f64::MAX, f64::min);
        report.at_most(format!("Release: {workload}, {name} − best peer"), counts.of(workload, name) - best, 1.0);
    }
    counts.note_deep_against_statig(report, "Release");
    Ok(())
}

pub fn dev(report: &mut Report) -> Result<()> {
    let counts = count("dev", "Instructions per operation, dev profile")?;
    for (name, ceiling) in [(STATEKIT, 2.1), (THREE_CLASSES, 2.5), (OUTSIDE_HELPERS, 2.2)] {
        let ratio = counts.of("Deep", name) / counts.of("Deep", BY_HAND);
        report.known_miss(format!("Dev: Deep, {name} ÷ {BY_HAND}"), ratio, 2.0, ceiling);
    }
    counts.note_deep_against_statig(report, "Dev");
    Ok(())
}

pub fn wall_time(_: &mut Report) -> Result<()> {
    let times = Figures::measure("lto", WALL_TIME_ROUNDS, |program, case| {
        let numbers = printed(program, case)?;
        Ok(numbers[1] / numbers[0])
    })?;
    let title = format!("Wall time ÷ hand-written, fat LTO, best of {WALL_TIME_ROUNDS}");
    times.print(&title, |time, by_hand| format!("{:.2}", time / by_hand));
    Ok(())
}

pub fn sizes(report: &mut Report) -> Result<()> {
    let sizes = Figures::measure("lto", 1, |program, case| Ok(printed(program, case)?[2]))?;
    sizes.print("Bytes per object, heap not counted", |size, _| size.to_string());
    let worst = |fits: fn(&Case) -> bool| {
        let ratios =
            sizes.0.iter().filter(|case| fits(case)).map(|case| case.figure / sizes.of(&case.workload, BY_HAND));
        ratios.fold(0.0, f64::max)
    };
    let plain = worst(|case| {
        [STATEKIT, THREE_CLASSES].contains(&case.implementation.as_str())
            && !["Script", FORAGE.0].iter().chain(&CHARTS).any(|&workload| workload == case.workload)
    });
    report.at_most("Size: statekit ÷ by hand, worst workload with no script, stack or regions".into(), plain, 1.0);
    let outside = worst(|case| case.implementation == OUTSIDE_HELPERS);
    report.known_miss(format!("Size: {OUTSIDE_HELPERS} ÷ {BY_HAND}, worst workload"), outside, 1.0, 1.25);
    let script = worst(|case| case.implementation == STATEKIT && case.workload == "Script");
    report.known_miss(format!("Size: Script, {STATEKIT} ÷ {BY_HAND}"), script, 1.0, 1.2);
    sizes.hold(report, "Size", FORAGE, BY_HAND, 1.25);
    Ok(())
}
