//! A player walks past 100,000 enemies. The level is saved, and a second app goes on from the file.

mod enemies;
mod level;
mod plugin;

use std::collections::BTreeMap;
use std::{env, fs, process};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use statekit::save::SaveGame;

use enemies::{Archer, Enemy, Missile, Player, Snoring, StateChanged};

/// What has happened in one stretch of play.
#[derive(Resource, Default, Debug, PartialEq)]
struct Tally {
    transitions: BTreeMap<(&'static str, &'static str), usize>,
    archers_woken: usize,
    rocks: usize,
    arrows: usize,
}

fn main() -> Result {
    let mut app = new_app(&SaveGame::new(), Player::default())?;
    println!("Spawned {} enemies. Their entry hooks left {} snoring.", level::ENEMIES, snoring(&mut app));
    report("You walk for three seconds.", &play(&mut app, 30));

    let path = env::temp_dir().join(format!("statekit-bevy-{}.json", process::id()));
    let mut save = SaveGame::new();
    level::capture(app.world_mut(), &mut save)?;
    save.write(&path)?;
    let mut loaded = new_app(&SaveGame::read(&path)?, *app.world().resource())?;
    fs::remove_file(path)?;
    println!("\nThe level is saved in mid-fight and loaded into a new app, with {} snoring.", snoring(&mut loaded));

    let tally = play(&mut loaded, 30);
    report("There you walk for three more.", &tally);
    assert_eq!((tally, snoring(&mut loaded)), (play(&mut app, 30), snoring(&mut app)));
    println!("\nThe app that was never saved did exactly the same.");
    Ok(())
}

fn new_app(save: &SaveGame, player: Player) -> Result<App> {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), plugin::enemies)).insert_resource(player).init_resource::<Tally>();
    app.add_systems(PreUpdate, walk).add_systems(PostUpdate, (count_transitions, catch_missiles));
    level::enter(app.world_mut(), save)?;
    Ok(app)
}

fn walk(mut player: ResMut<Player>) {
    player.x += 10.0 * plugin::TICK;
}

fn count_transitions(
    mut messages: MessageReader<StateChanged>,
    archers: Query<(), With<Enemy<Archer>>>,
    mut tally: ResMut<Tally>,
) {
    for &StateChanged { entity, from, to } in messages.read() {
        *tally.transitions.entry((from, to)).or_default() += 1;
        tally.archers_woken += usize::from(from == "Asleep" && archers.contains(entity));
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

fn snoring(app: &mut App) -> usize {
    app.world_mut().query::<&Snoring>().iter(app.world()).count()
}

fn report(caption: &str, tally: &Tally) {
    println!("\n{caption}");
    for ((from, to), count) in &tally.transitions {
        println!("  {count:5} went from {from} to {to}");
    }
    println!("  {:5} of those who woke were archers", tally.archers_woken);
    println!("  {:5} rocks and {} arrows came your way", tally.rocks, tally.arrows);
}
