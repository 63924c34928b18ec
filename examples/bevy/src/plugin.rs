//! What a class needs from Bevy: to be started when it is spawned, and updated in every tick.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;

use crate::enemies::enemy::EnemyKind;
use crate::enemies::{Archer, Cx, Enemy, Player, StateChanged};

/// With the whole engine this is `Time::delta_secs`.
pub const TICK: f32 = 0.1;

/// Marks an enemy whose state came from a save, so that its entry hooks do not run a second time.
#[derive(Component)]
pub struct Restored;

pub fn enemies(app: &mut App) {
    app.init_resource::<Player>().add_message::<StateChanged>();
    app.add_plugins((class::<()>, class::<Archer>));
}

fn class<K: EnemyKind>(app: &mut App) {
    app.add_observer(start::<K>).add_systems(Update, update::<K>);
}

fn start<K: EnemyKind>(
    spawned: On<Add, Enemy<K>>,
    mut enemies: Query<&mut Enemy<K>, Without<Restored>>,
    player: Res<Player>,
    mut commands: Commands,
) {
    if let Ok(mut enemy) = enemies.get_mut(spawned.entity) {
        enemy.start(&mut Cx { entity: spawned.entity, commands: commands.reborrow(), player: &player });
    }
}

fn update<K: EnemyKind>(mut enemies: Query<(Entity, &mut Enemy<K>)>, player: Res<Player>, commands: ParallelCommands) {
    enemies.par_iter_mut().for_each(|(entity, mut enemy)| {
        commands.command_scope(|commands| enemy.update(TICK, &mut Cx { entity, commands, player: &player }));
    });
}
