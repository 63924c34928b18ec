//! A player walks past 100,000 enemies. The level is saved, and a second app goes on from the file.

mod enemies;

use std::collections::BTreeMap;
use std::time::Duration;
use std::{env, fs, process};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use statekit::StateId;
use statekit::save::SaveGame;
use statekit_bevy::prelude::*;

use enemies::enemy::{Asleep, EnemyKind};
use enemies::{Archer, Enemy, Missile, Player};

type Road = (Enemy, Enemy<Archer>);

/// What has happened in one stretch of play.
#[derive(Resource, Default, Debug, PartialEq)]
struct Tally {
    transitions: BTreeMap<(&'static str, &'static str), usize>,
    rocks: usize,
    arrows: usize,
}

fn main() -> Result {
    let mut save = SaveGame::new();
    let mut app = new_app(&save, Player::default())?;
    println!("Spawned {} sleeping enemies.", asleep(&mut app));
    report("You walk for three seconds.", &play(&mut app, 30));

    let path = env::temp_dir().join(format!("statekit-bevy-{}.json", process::id()));
    app.world_mut().capture_level::<Road>(&mut save, "road")?;
    save.write(&path)?;
    let mut loaded = new_app(&SaveGame::read(&path)?, *app.world().resource())?;
    fs::remove_file(path)?;
    println!("\nThe level is saved in mid-fight and loaded into a new app, with {} asleep.", asleep(&mut loaded));

    let tally = play(&mut loaded, 30);
    report("There you walk for three more.", &tally);
    assert_eq!((tally, asleep(&mut loaded)), (play(&mut app, 30), asleep(&mut app)));
    println!("\nThe app that was never saved did exactly the same.");
    Ok(())
}

fn new_app(save: &SaveGame, player: Player) -> Result<App> {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, ClassPlugin::<Enemy>::new(Update), ClassPlugin::<Enemy<Archer>>::new(Update)))
        .add_state_filter::<Asleep>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
        .insert_resource(player)
        .init_resource::<Tally>()
        .add_systems(PreUpdate, |mut player: ResMut<Player>, time: Res<Time>| player.x += 10.0 * time.delta_secs())
        .add_systems(PostUpdate, (count_transitions::<()>, count_transitions::<Archer>, catch_missiles))
        .update(); // Bevy's first frame takes no time.
    app.world_mut().restore_level::<Road>(save, "road", |world| {
        world.spawn_batch(line_up(Archer { hearing: 35.0 }, 0, 20_000));
        world.spawn_batch(line_up((), 20_000, 80_000));
    })?;
    Ok(app)
}

fn line_up<K: EnemyKind + Copy>(kind: K, first_id: u32, count: u32) -> impl Iterator<Item = Enemy<K>> {
    (0..count).map(move |n| Enemy { id: first_id + n, state: default(), x: 1000.0 * n as f32 / count as f32, kind })
}

fn count_transitions<K: EnemyKind>(mut messages: MessageReader<Transitioned<Enemy<K>>>, mut tally: ResMut<Tally>) {
    for transition in messages.read() {
        *tally.transitions.entry((transition.from.name(), transition.to.name())).or_default() += 1;
    }
}

fn catch_missiles(missiles: Query<(Entity, &Missile)>, mut tally: ResMut<Tally>, mut commands: Commands) {
    for (entity, missile) in &missiles {
        match missile {
            Missile::Rock => tally.rocks += 1,
            Missile::Arrow => tally.arrows += 1,
        }
        commands.entity(entity).despawn();
    }
}

fn play(app: &mut App, ticks: u32) -> Tally {
    (0..ticks).for_each(|_| app.update());
    std::mem::take(&mut app.world_mut().resource_mut::<Tally>())
}

fn asleep(app: &mut App) -> usize {
    app.world_mut().query_filtered::<(), WithState<Asleep>>().iter(app.world()).count()
}

fn report(caption: &str, tally: &Tally) {
    println!("\n{caption}");
    for ((from, to), count) in &tally.transitions {
        println!("  {count:5} went from {from} to {to}");
    }
    println!("  {:5} rocks and {} arrows came your way", tally.rocks, tally.arrows);
}
