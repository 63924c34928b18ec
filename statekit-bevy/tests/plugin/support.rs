use std::time::Duration;

use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use statekit_bevy::Class;
use statekit_bevy::prelude::*;

use crate::classes::enemy::EnemyState;
use crate::classes::{Alarm, Archer, Cx, Door, Enemy, Log};

/// An app with two threads for objects, in which each frame takes a quarter of a second.
pub fn bare_app() -> App {
    let mut app = App::new();
    let mut task_pool_options = TaskPoolOptions::default();
    task_pool_options.compute.min_threads = 2;
    app.add_plugins((TaskPoolPlugin { task_pool_options }, TimePlugin)).init_resource::<Log>().init_resource::<Alarm>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)));
    // The first frame takes no time.
    app.update();
    app
}

pub fn app() -> App {
    let mut app = bare_app();
    app.add_plugins((
        ClassPlugin::<Enemy>::new(Update),
        ClassPlugin::<Enemy<Archer>>::new(Update),
        ClassPlugin::<Door>::new(Update),
    ));
    app
}

pub trait Helpers {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn get<C: Component>(&self, entity: Entity) -> &C;
    fn door(&mut self, entity: Entity) -> Mut<'_, Door>;
    /// From a system of its own.
    fn send(&mut self, enemy: Entity, to: EnemyState);
    fn ticks(&mut self, count: usize);
    /// All that hooks have said since the last call.
    fn log(&mut self) -> String;
    fn matching<F: QueryFilter>(&mut self) -> Vec<Entity>;
    /// The messages since the last call, as `From>To`.
    fn transitions<C: Class>(&mut self) -> String;
}

impl Helpers for App {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    fn door(&mut self, entity: Entity) -> Mut<'_, Door> {
        self.world_mut().get_mut(entity).unwrap()
    }

    fn send(&mut self, enemy: Entity, to: EnemyState) {
        let system = move |mut enemies: Query<&mut Enemy>, mut contexts: Contexts<Cx>| {
            enemies.get_mut(enemy).unwrap().goto(to, &mut contexts.of(enemy));
        };
        self.world_mut().run_system_once(system).unwrap();
    }

    fn ticks(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    fn log(&mut self) -> String {
        std::mem::take(&mut self.world_mut().resource_mut::<Log>().0).join(", ")
    }

    fn matching<F: QueryFilter>(&mut self) -> Vec<Entity> {
        sorted(self.world_mut().query_filtered::<Entity, F>().iter(self.world()))
    }

    fn transitions<C: Class>(&mut self) -> String {
        let mut messages = self.world_mut().resource_mut::<Messages<Transitioned<C>>>();
        messages.drain().map(|it| format!("{}>{}", it.from, it.to)).collect::<Vec<_>>().join(" ")
    }
}

/// In the order of spawning.
pub fn sorted(entities: impl Iterator<Item = Entity>) -> Vec<Entity> {
    let mut entities: Vec<_> = entities.collect();
    entities.sort_by_key(|entity| entity.index());
    entities
}
