//! A hero walks toward 20,000 enemies, who chase and hit. The level is saved in mid-chase, and a second app goes on from the file.

mod enemies;

use std::collections::BTreeMap;
use std::time::Duration;
use std::{env, fs, process};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use statekit::StateId;
use statekit::save::SaveGame;
use statekit_bevy::prelude::*;

use enemies::enemy::{Chasing, EnemyClass, EnemyKind};
use enemies::{Archer, Enemy, Hero};

type Road = (Hero, OfClass<dyn EnemyClass>, SavedComponent<Transform>);

/// What has happened in one stretch of play.
#[derive(Resource, Default, Debug, PartialEq)]
struct Transitions(BTreeMap<(&'static str, &'static str), usize>);

fn main() -> Result {
    let mut save = SaveGame::new();
    let mut app = new_app(&save)?;
    println!("{}", scene(&mut app));
    report("The hero walks for three seconds.", &play(&mut app, 30));
    println!("{}", scene(&mut app));

    let path = env::temp_dir().join(format!("statekit-bevy-{}.json", process::id()));
    app.world_mut().capture_level::<Road>(&mut save, "road")?;
    save.write(&path)?;
    let mut loaded = new_app(&SaveGame::read(&path)?)?;
    fs::remove_file(path)?;
    println!("\nThe level is saved and loaded into a new app.\n{}", scene(&mut loaded));

    let transitions = play(&mut loaded, 30);
    report("There the hero walks for three more.", &transitions);
    println!("{}", scene(&mut loaded));
    assert_eq!((transitions, scene(&mut loaded)), (play(&mut app, 30), scene(&mut app)));
    println!("\nThe app that was never saved did exactly the same.");
    Ok(())
}

fn new_app(save: &SaveGame) -> Result<App> {
    let mut app = App::new();
    let order = (ClassSystems::of::<Hero>(), ClassSystems::of::<Enemy>(), ClassSystems::of::<Enemy<Archer>>());
    app.add_plugins((MinimalPlugins, ClassPlugin::<Hero>::new(Update)))
        .add_plugins((ClassPlugin::<Enemy>::new(Update), ClassPlugin::<Enemy<Archer>>::new(Update)))
        .configure_sets(Update, order.chain())
        .add_state_filter::<Chasing>()
        .add_class_filter::<dyn EnemyClass>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
        .init_resource::<Transitions>()
        .add_systems(PostUpdate, (count_transitions::<()>, count_transitions::<Archer>))
        .update(); // Bevy's first frame takes no time.
    app.world_mut().restore_level::<Road>(save, "road", |world| {
        world.spawn((Hero { id: "hero", state: default(), wounds: 0 }, Transform::default()));
        world.spawn_batch(line_up(Archer { range: 8.0 }, 0, 4_000));
        world.spawn_batch(line_up((), 4_000, 16_000));
    })?;
    Ok(app)
}

fn line_up<K: EnemyKind + Copy>(kind: K, first_id: u32, count: u32) -> impl Iterator<Item = (Enemy<K>, Transform)> {
    (0..count).map(move |n| {
        let at = Transform::from_xyz(10.0 + 1000.0 * n as f32 / count as f32, 0.0, 0.0);
        (Enemy { id: first_id + n, state: default(), wounds: 0, kind }, at)
    })
}

fn count_transitions<K: EnemyKind>(
    mut messages: MessageReader<Transitioned<Enemy<K>>>,
    mut counts: ResMut<Transitions>,
) {
    for transition in messages.read() {
        *counts.0.entry((transition.from.name(), transition.to.name())).or_default() += 1;
    }
}

fn play(app: &mut App, ticks: u32) -> Transitions {
    (0..ticks).for_each(|_| app.update());
    std::mem::take(&mut app.world_mut().resource_mut::<Transitions>())
}

fn scene(app: &mut App) -> String {
    let describe = |hero: Single<(&Hero, &Transform)>,
                    enemies: Query<(), WithClass<dyn EnemyClass>>,
                    chasing: Query<(), WithState<Chasing>>| {
        let (x, wounds) = (hero.1.translation.x, hero.0.wounds);
        format!(
            "The hero is at {x:.0} with {wounds} wounds. Of {} enemies, {} are chasing.",
            enemies.count(),
            chasing.count()
        )
    };
    app.world_mut().run_system_cached(describe).expect("there is one hero")
}

fn report(caption: &str, transitions: &Transitions) {
    println!("\n{caption}");
    for ((from, to), count) in &transitions.0 {
        println!("  {count:5} went from {from} to {to}");
    }
}
