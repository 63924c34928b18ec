//! An ambush in a corridor: objects of six classes that call each other, in one `World`.
//!
//! | To see | Read |
//! |---|---|
//! | a class in three files | `monster/` |
//! | its subclass, which leads a squad | `captain.rs` |
//! | a stun that monsters and the turret share | `stunnable.rs` |
//! | a blow that is answered within the same call | `hero.rs` |
//! | projectiles that report back | `turret.rs`, `bolt.rs` |
//! | a trigger that fires by tag | `plate.rs` |

mod actor;
mod bolt;
mod captain;
mod hero;
mod level;
mod monster;
mod plate;
mod stunnable;
mod turret;

use std::error::Error;

use statekit::save::{Classes, SaveGame};
use statekit::world::World;

use crate::actor::Actor;
use crate::bolt::Bolt;
use crate::captain::Captain;
use crate::hero::Hero;
use crate::level::Level;
use crate::monster::Monster;
use crate::plate::Plate;
use crate::turret::Turret;

const TICK: f32 = 0.25;
const TICKS: u32 = 100;
const MID_FIGHT: u32 = 34;

fn corridor() -> World<Level> {
    let mut world = World::new(Level::default());
    world.hero = world.spawn(Actor::new("the hero", 0.0, 20, Hero));
    world.spawn(Plate::new(3.0, "ambush"));
    world.spawn(Actor::new("the turret", 14.0, 5, Turret::default()).tagged("ambush"));
    let squad =
        [("Grik", 9.0), ("Snag", 12.0)].map(|(name, at)| world.spawn(Actor::new(name, at, 4, Monster::new(()))));
    world.spawn(Actor::new("the captain", 10.0, 4, Monster::new(Captain { squad: squad.into() })).tagged("ambush"));
    world
}

fn classes() -> Classes<Level> {
    Classes::new()
        .with(Actor::<Hero>::default)
        .with(Actor::<Turret>::default)
        .with(Actor::<Monster>::default)
        .with(Actor::<Monster<Captain>>::default)
        .with(Bolt::default)
        .with(Plate::default)
}

/// Writes the world to a file, and makes a new one of that.
fn reloaded(world: &World<Level>) -> Result<World<Level>, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("dungeon.json");
    let mut save = SaveGame::new();
    save.capture_world("corridor", world, &classes())?;
    save.write(&file)?;

    let mut loaded = World::default();
    SaveGame::read(&file)?.restore_world("corridor", &mut loaded, &classes())?;
    Ok(loaded)
}

/// Gives the story of a whole fight.
fn play(reloads_after: impl Fn(u32) -> bool) -> Result<Vec<String>, Box<dyn Error>> {
    let mut world = corridor();
    for tick in 1..=TICKS {
        world.time += TICK;
        world.update(TICK);
        if reloads_after(tick) {
            world = reloaded(&world)?;
        }
    }
    Ok(std::mem::take(&mut world.story))
}

fn main() -> Result<(), Box<dyn Error>> {
    let story = play(|tick| tick == MID_FIGHT)?;
    story.iter().for_each(|line| println!("{line}"));
    println!("That fight was saved and loaded after {} s.", MID_FIGHT as f32 * TICK);

    assert_eq!(play(|_| false)?, story);
    assert_eq!(play(|_| true)?, story);
    println!("It goes the same with no save, and with one in every tick.");
    Ok(())
}
