//! A point-and-click game in text, whose objects stay as they were left.
//!
//! `cargo run --example adventure [SAVE_FILE [CONTENT_FOLDER]]` reads commands from standard input. If there are
//! none, it plays a walkthrough.

mod content;
mod game;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, iter};

use game::Game;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const CONTENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/adventure");

/// The game is quit and started again between these, while the console boots.
const WALKTHROUGH: [&str; 2] = [
    "look door, use door, use crowbar, use door, use door, use console, look crate, use crate, use console, wait, \
     use hatch, quit",
    "items, use door, wait, wait, look, use console, look, look hatch, look crate, look crate, quit",
];

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run() -> Outcome {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let slot = arguments.next().unwrap_or_else(|| "adventure-save.json".into());
    let content = arguments.next().unwrap_or_else(|| CONTENT.into());

    let typed = io::stdin().is_terminal();
    if typed {
        println!("Press Enter to play, and type `help` when lost. End the input (Ctrl-D) to watch a walkthrough.");
    }
    let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
    let mut commands =
        lines.map(|line| String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned());
    match commands.next() {
        Some(first) => Game::open(&content, &slot, io::stdout())?.play(iter::once(first).chain(commands), !typed),
        None => walk_through(&content, io::stdout()),
    }
}

/// Uses a save of its own, which leaves the player's alone.
fn walk_through(content: &Path, mut out: impl Write) -> Outcome {
    let folder = tempfile::tempdir()?;
    let slot = folder.path().join("walkthrough.json");
    for (sitting, commands) in ["Evening", "The next morning"].into_iter().zip(WALKTHROUGH) {
        writeln!(out, "=== {sitting} ===")?;
        Game::open(content, &slot, &mut out)?.play(commands.split(", ").map(String::from), true)?;
        writeln!(out)?;
    }
    Ok(())
}
