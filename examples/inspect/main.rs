//! A small world to look at in the inspector. It prints the page's URL, and runs until it is stopped.
//!
//! Why is enemy 317 stuck in `Chase`? What must a door need, for the porter with his `key` to open it?

mod enemies;
mod tuning;
mod world;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{fs, thread};

use statekit_inspect::{Inspector, TableFile};

use world::World;

const USAGE: &str = "cargo run --example inspect -- [TABLE] [--tuning FILE] [--port N] [--token TEXT] [--enemies N]

TABLE is a file like examples/adventure/states.toml, and FILE one like examples/inspect/enemy.toml. For each that is
left out, a throwaway copy of that one is edited.";
const THROWAWAY: &str = "This is a throwaway copy: the next run starts from a fresh one, whatever is saved here. To keep \
    your work, start the example with a file of your own, as in `cargo run --example inspect -- doors.toml --tuning enemy.toml`.";
const TICK: Duration = Duration::from_micros(16_667);

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = pico_args::Arguments::from_env();
    let port = arguments.opt_value_from_str("--port")?.unwrap_or(0);
    let token: Option<String> = arguments.opt_value_from_str("--token")?;
    let count = arguments.opt_value_from_str("--enemies")?.unwrap_or(400);
    let own_tuning: Option<PathBuf> = arguments.opt_value_from_str("--tuning")?;
    let copies = tempfile::Builder::new().prefix("statekit-inspect-").tempdir()?;
    let copy = |name: &str, text: &str| fs::write(copies.path().join(name), text).map(|()| copies.path().join(name));
    let adventure = match arguments.finish().as_slice() {
        [] => copy("states.toml", include_str!("../adventure/states.toml"))?,
        [path] if !path.as_encoded_bytes().starts_with(b"-") => PathBuf::from(path),
        _ => return Err(USAGE.into()),
    };
    let tuning = own_tuning.map_or_else(|| copy("enemy.toml", include_str!("enemy.toml")), Ok)?;
    let [doors_file, tuning_file] = [&adventure, &tuning].map(|path| match path.starts_with(&copies) {
        true => TableFile::from(path).note(THROWAWAY),
        false => TableFile::from(path),
    });

    let mut world = World::new(count, &adventure, &tuning)?;
    let mut inspector =
        token.map_or_else(|| Inspector::serve(port), |token| Inspector::serve_with_token(port, &token))?;
    println!("Editing {} and {}. Open:\n{}", adventure.display(), tuning.display(), inspector.url());

    loop {
        let began = Instant::now();
        if inspector.running() {
            world.update(TICK.as_secs_f32());
        }
        inspector.watch(&mut world.enemies, &mut world.yard);
        inspector.watch(&mut world.brutes, &mut world.yard);
        inspector.watch(&mut world.doors, &mut ());
        inspector.table("Door", doors_file.under("Door"), &mut world.looks);
        inspector.table("Enemy", tuning_file, &mut world.yard.tuning);
        thread::sleep(TICK.saturating_sub(began.elapsed()));
    }
}
