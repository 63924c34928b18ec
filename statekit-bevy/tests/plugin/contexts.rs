use std::collections::HashSet;
use std::sync::{Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use statekit_bevy::__private::{Fields, UsesFields};
use statekit_bevy::Context;
use statekit_bevy::prelude::*;

use crate::classes::Alarm;
use crate::support::{Helpers, bare_app};

#[derive(Component)]
struct Prey(f32);

#[derive(Component)]
struct Place(f32);

#[derive(Resource, Default)]
struct Howls(u32);

#[derive(Message)]
struct Howled(Entity);

#[derive(SystemParam)]
struct Ears<'w> {
    alarm: Res<'w, Alarm>,
}

#[statekit_bevy::context]
struct WolfCx {
    me: Entity,
    commands: Commands,
    prey: Query<(Entity, &Prey), Without<Wolf>>,
    places: Query<&mut Place>,
    howls: ResMut<Howls>,
    howled: MessageWriter<Howled>,
    ears: Ears<'_>,
    meeting: Option<Res<Meeting>>,
}

#[derive(Component, Stateful, Default)]
#[require(Place(0.0))]
struct Wolf {
    #[state]
    state: EntityState<Self>,
}

#[statekit::states(context = WolfCx<'_>)]
mod wolf {
    use super::*;

    #[state(initial)]
    impl Hunting for Wolf {
        fn update(&mut self, _: f32, cx: &mut WolfCx) {
            assert!(!cx.ears.alarm.0 && cx.meeting.is_none());
            for (entity, prey) in &cx.prey {
                cx.places.get_mut(cx.me).unwrap().0 = prey.0;
                cx.commands.entity(entity).despawn();
                cx.howls.0 += 1;
                cx.howled.write(Howled(cx.me));
            }
        }
    }
}

#[test]
fn a_context_holds_the_entity_commands_resources_and_queries() {
    let mut app = bare_app();
    app.add_plugins(ClassPlugin::<Wolf>::new(Update)).init_resource::<Howls>().add_message::<Howled>();
    let (wolf, prey) = (app.spawn(Wolf::default()), app.spawn(Prey(7.0)));
    app.ticks(2);
    assert_eq!((app.get::<Place>(wolf).0, app.world().resource::<Howls>().0), (7.0, 1));
    assert!(app.world().get_entity(prey).is_err());
    let howled: Vec<_> = app.world_mut().resource_mut::<Messages<Howled>>().drain().map(|it| it.0).collect();
    assert_eq!(howled, [wolf]);
}

/// Holds each thread that comes until a second has, so that one cannot take both batches.
#[derive(Resource, Default)]
struct Meeting {
    threads: Mutex<HashSet<ThreadId>>,
    arrival: Condvar,
}

#[derive(Resource, Default)]
struct Order(Vec<Entity>);

#[statekit_bevy::context]
struct AntCx {
    entity: Entity,
    commands: Commands,
    meeting: Res<Meeting>,
    food: Single<&Prey>,
}

#[derive(Component, Stateful, Default)]
struct Ant {
    #[state]
    state: EntityState<Self>,
}

#[statekit::states(context = AntCx<'_>)]
mod ant {
    use super::*;

    #[state(initial)]
    impl Working for Ant {
        fn update(&mut self, _: f32, cx: &mut AntCx) {
            let mut threads = cx.meeting.threads.lock().unwrap();
            threads.insert(thread::current().id());
            cx.meeting.arrival.notify_all();
            let waited = cx.meeting.arrival.wait_timeout_while(threads, Duration::from_secs(60), |it| it.len() < 2);
            assert!(!waited.unwrap().1.timed_out() && cx.food.0 == 1.0);

            let entity = cx.entity;
            cx.commands.queue(move |world: &mut World| world.resource_mut::<Order>().0.push(entity));
            self.goto(Done, cx);
        }
    }

    #[state]
    impl Done for Ant {}
}

#[test]
fn a_context_that_only_reads_runs_on_several_threads_and_keeps_the_order() {
    let mut app = bare_app();
    app.add_plugins(ClassPlugin::<Ant>::new(Update).with_min_batch_size(10));
    app.init_resource::<Meeting>().init_resource::<Order>().spawn(Prey(1.0));
    let ants: Vec<_> = (0..101).map(|_| app.spawn(Ant::default())).collect();
    app.update();
    assert!(app.world().resource::<Meeting>().threads.lock().unwrap().len() > 1);
    assert_eq!(app.world().resource::<Order>().0, ants);
    let mut messages = app.world_mut().resource_mut::<Messages<Transitioned<Ant>>>();
    assert_eq!(messages.drain().map(|it| it.entity).collect::<Vec<_>>(), ants);
}

#[statekit_bevy::context]
struct CountingCx {
    _count: Local<u32>,
}

#[statekit_bevy::context]
struct EmptyCx {}

fn is_parallel<X: Context>() -> bool {
    struct Answer<'a>(&'a mut bool);

    impl<X> UsesFields<X> for Answer<'_> {
        fn take<F: Fields<Context = X>>(self) {
            *self.0 = F::is_parallel();
        }
    }

    let mut answer = false;
    X::__with_fields(Answer(&mut answer));
    answer
}

#[test]
fn a_context_that_writes_or_remembers_keeps_to_one_thread() {
    assert!(!is_parallel::<WolfCx>() && !is_parallel::<CountingCx>());
    assert!(is_parallel::<AntCx>() && is_parallel::<EmptyCx>());
}
