//! A road lined with enemies, which is left and entered again.

use std::collections::HashSet;

use bevy_ecs::prelude::*;
use statekit::State;
use statekit::save::{SaveGame, Saved};

use crate::enemies::enemy::{Asleep, EnemyKind};
use crate::enemies::{Archer, Enemy, Snoring};
use crate::plugin::Restored;

const NAME: &str = "road";
pub const ENEMIES: u32 = 100_000;
const ARCHERS: u32 = 20_000;
const LENGTH: f32 = 1000.0;

/// Makes the level's enemies, gives them the states that the save has for them, and spawns them.
pub fn enter(world: &mut World, save: &SaveGame) -> Result {
    let mut archers = line_up(Archer { hearing: 35.0 }, 0, ARCHERS);
    let mut others = line_up((), ARCHERS, ENEMIES - ARCHERS);
    let all = archers.iter_mut().map(|enemy| enemy as &mut dyn Saved);
    let report = save.restore(NAME, all.chain(others.iter_mut().map(|enemy| enemy as &mut dyn Saved)))?;

    let new = HashSet::from_iter(report.new);
    spawn(world, archers, &new);
    spawn(world, others, &new);
    Ok(())
}

pub fn capture(world: &mut World, save: &mut SaveGame) -> Result {
    let (mut archers, mut others) = (world.query::<&Enemy<Archer>>(), world.query::<&Enemy>());
    let all = archers.iter(world).map(|enemy| enemy as &dyn Saved);
    Ok(save.capture(NAME, all.chain(others.iter(world).map(|enemy| enemy as &dyn Saved)))?)
}

fn line_up<K: EnemyKind + Copy>(kind: K, first_id: u32, count: u32) -> Vec<Enemy<K>> {
    let place = |n| LENGTH * n as f32 / count as f32;
    (0..count).map(|n| Enemy { id: first_id + n, state: State::default(), x: place(n), kind }).collect()
}

fn spawn<K: EnemyKind>(world: &mut World, enemies: Vec<Enemy<K>>, new: &HashSet<String>) {
    for enemy in enemies {
        if new.contains(&enemy.id.to_string()) {
            world.spawn(enemy);
        } else if enemy.state.is::<Asleep>() {
            // A save holds states, not what their hooks did to the world.
            world.spawn((enemy, Restored, Snoring));
        } else {
            world.spawn((enemy, Restored));
        }
    }
}
