//! Times `SaveGame` beside plain serde_json on the same ids and states, or with `--features memory` weighs it.

mod world;

use std::collections::HashMap;
use std::error::Error;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::BufWriter;
use std::path::Path;
use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use peak_alloc::PeakAlloc;
use serde::Serializer;
use statekit::State;
use statekit::save::SaveGame;
use world::{Guard, States};

#[cfg_attr(feature = "memory", global_allocator)]
static HEAP: PeakAlloc = PeakAlloc;

const ROUNDS: usize = 21;

type Outcome = Result<(), Box<dyn Error>>;
type Job = fn(&mut Scene) -> Outcome;

/// What the jobs work on.
struct Scene<'a> {
    guards: Vec<Guard>,
    folder: &'a Path,
    /// The guards, as `read` gives them.
    save: SaveGame,
}

const PLAIN_READ: &str = "serde_json, reading";
const READ_AND_RESTORE: &str = "read and restore";
const RESTORE: &str = "restore";
const RESTORE_EACH: &str = "restore_one for each";

/// Each job that reads a file comes after the one that writes it.
const JOBS: [(&str, Job); 7] = [
    ("serde_json, indented", |scene| plain(&scene.guards, scene.folder, serde_json::Serializer::pretty)),
    ("serde_json, compact", |scene| plain(&scene.guards, scene.folder, serde_json::Serializer::new)),
    ("capture and write", |scene| capture_and_write(&scene.guards, scene.folder)),
    (PLAIN_READ, plain_read),
    (READ_AND_RESTORE, |scene| read_and_restore(&mut scene.guards, scene.folder)),
    (RESTORE, |scene| Ok(scene.save.restore("castle", &mut scene.guards).map(drop)?)),
    (RESTORE_EACH, restore_each),
];

/// Each job with the one that it is measured against.
const RATIOS: [[&str; 2]; 2] = [[READ_AND_RESTORE, PLAIN_READ], [RESTORE_EACH, RESTORE]];

/// One map from id to state, streamed in the order given, and synced as a save is.
fn plain<F: serde_json::ser::Formatter>(
    guards: &[Guard],
    folder: &Path,
    serializer: fn(BufWriter<File>) -> serde_json::Serializer<BufWriter<File>, F>,
) -> Outcome {
    let mut json = serializer(BufWriter::with_capacity(1 << 16, File::create(folder.join("plain.json"))?));
    json.collect_map(guards.iter().map(|guard| (&guard.id, &guard.state)))?;
    Ok(json.into_inner().into_inner()?.sync_all()?)
}

/// Reads the compact file into a map from id to state.
fn plain_read(scene: &mut Scene) -> Outcome {
    let json = fs::read_to_string(scene.folder.join("plain.json"))?;
    let states: HashMap<String, State<Guard>> = serde_json::from_str(&json)?;
    assert_eq!(black_box(states).len(), scene.guards.len());
    Ok(())
}

fn restore_each(scene: &mut Scene) -> Outcome {
    for guard in &mut scene.guards {
        assert!(scene.save.restore_one("castle", guard)?);
    }
    Ok(())
}

fn capture_and_write(guards: &[Guard], folder: &Path) -> Outcome {
    let mut save = SaveGame::new();
    save.capture("castle", guards)?;
    Ok(save.write(folder.join("save.json"))?)
}

fn read_and_restore(guards: &mut [Guard], folder: &Path) -> Outcome {
    SaveGame::read(folder.join("save.json"))?.restore("castle", guards)?;
    Ok(())
}

fn check_round_trip(count: u32, states: States, folder: &Path) -> Outcome {
    let (saved, mut loaded) = (world::guards(count, states), world::guards(count, states));
    loaded.iter_mut().for_each(|guard| guard.state = State::default());
    capture_and_write(&saved, folder)?;
    read_and_restore(&mut loaded, folder)?;
    assert!(saved.iter().zip(&loaded).all(|(saved, loaded)| saved.state == loaded.state));
    Ok(())
}

fn median_ms(times: impl Iterator<Item = Duration>) -> f64 {
    let mut times: Vec<_> = times.collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

/// The jobs take turns, so that other work on the machine falls on all alike.
fn time(scene: &mut Scene) -> Outcome {
    let mut samples = JOBS.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((_, job), samples) in JOBS.iter().zip(&mut samples) {
            // Untimed, so that no job pays for tidying the heap or the file that another left.
            job(scene)?;
            let (wall, cpu) = (Instant::now(), ProcessTime::now());
            job(scene)?;
            samples.push((wall.elapsed(), cpu.elapsed()));
        }
    }
    let mut cpu_times = HashMap::new();
    for ((name, _), samples) in JOBS.into_iter().zip(samples) {
        let (wall, cpu) = (median_ms(samples.iter().map(|time| time.0)), median_ms(samples.iter().map(|time| time.1)));
        println!("  {name:22}{wall:8.2} ms elapsed{cpu:8.2} ms CPU");
        cpu_times.insert(name, cpu);
    }
    for [job, baseline] in RATIOS {
        println!("  {job} takes {:.2} times the CPU time of {baseline}", cpu_times[job] / cpu_times[baseline]);
    }
    Ok(())
}

fn weigh(scene: &mut Scene) -> Outcome {
    for (name, job) in JOBS {
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        job(scene)?;
        println!("  {name:22}{:8.2} MB of heap at the peak", (HEAP.peak_usage() - before) as f64 / 1e6);
    }
    Ok(())
}

fn main() -> Outcome {
    let folder = tempfile::tempdir()?;
    for states in [States::Mixed, States::Names] {
        for count in [10_000, 100_000] {
            check_round_trip(count, states, folder.path())?;
            let size = fs::metadata(folder.path().join("save.json"))?.len();
            println!("{count} objects, {states:?}: a save of {:.2} MB", size as f64 / 1e6);
            let measure = if cfg!(feature = "memory") { weigh } else { time };
            let save = SaveGame::read(folder.path().join("save.json"))?;
            measure(&mut Scene { guards: world::guards(count, states), folder: folder.path(), save })?;
        }
    }
    Ok(())
}
