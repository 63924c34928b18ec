//! An enum and one system that matches on it.

use bevy::prelude::*;

use crate::work::{Body, Chasers, Entrant, Work, checksum, walk};

#[derive(Clone, Copy)]
enum Mode {
    Dormant,
    Patrol,
    Chase,
    Recover { elapsed: f64 },
}

#[derive(Component)]
struct Guard {
    mode: Mode,
    body: Body,
}

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Chasing;

enum Name {
    Patrol,
    Chase,
    Recover,
}

#[derive(Message)]
#[expect(dead_code, reason = "no entrant reads its messages")]
struct Moved(Entity, Name, Name);

#[inline(always)]
fn step(mut guard: Mut<Guard>, dt: f32, mut moved: impl FnMut(Name, Name), mut walk: impl FnMut(f32)) {
    if matches!(guard.mode, Mode::Dormant) {
        return;
    }
    let Guard { mode, body } = &mut *guard;
    match mode {
        Mode::Patrol if body.is_eager() => {
            *mode = Mode::Chase;
            moved(Name::Patrol, Name::Chase);
        }
        Mode::Chase if body.is_spent() => {
            *mode = Mode::Recover { elapsed: 0.0 };
            moved(Name::Chase, Name::Recover);
        }
        Mode::Recover { elapsed } => {
            *elapsed += f64::from(dt);
            if *elapsed >= body.recovery.into() {
                *mode = Mode::Patrol;
                moved(Name::Recover, Name::Patrol);
            }
        }
        _ => {}
    }
    match mode {
        Mode::Dormant => {}
        Mode::Patrol => {
            body.patrol(dt);
            walk(dt);
        }
        Mode::Chase => {
            body.chase(dt);
            walk(-3.0 * dt);
        }
        Mode::Recover { .. } => body.recover(dt),
    }
}

fn update(mut guards: Query<&mut Guard>, time: Res<Time>) {
    let dt = time.delta_secs();
    guards.iter_mut().for_each(|guard| step(guard, dt, |_, _| {}, drop));
}

fn update_in_parallel(mut guards: Query<&mut Guard>, time: Res<Time>) {
    let dt = time.delta_secs();
    guards.par_iter_mut().for_each(|guard| step(guard, dt, |_, _| {}, drop));
}

fn update_and_walk(mut guards: Query<(&mut Guard, &mut Transform)>, time: Res<Time>) {
    let dt = time.delta_secs();
    guards.iter_mut().for_each(|(guard, mut at)| step(guard, dt, |_, _| {}, |step| walk(&mut at, step)));
}

fn update_and_walk_in_parallel(mut guards: Query<(&mut Guard, &mut Transform)>, time: Res<Time>) {
    let dt = time.delta_secs();
    guards.par_iter_mut().for_each(|(guard, mut at)| step(guard, dt, |_, _| {}, |step| walk(&mut at, step)));
}

fn update_and_report(mut guards: Query<(Entity, &mut Guard)>, time: Res<Time>, mut messages: MessageWriter<Moved>) {
    let dt = time.delta_secs();
    guards
        .iter_mut()
        .for_each(|(entity, guard)| step(guard, dt, |from, to| _ = messages.write(Moved(entity, from, to)), drop));
}

fn update_and_mark(mut guards: Query<(Entity, &mut Guard)>, time: Res<Time>, mut commands: Commands) {
    let dt = time.delta_secs();
    guards.iter_mut().for_each(|(entity, guard)| {
        let mark = |from, to| match (from, to) {
            (_, Name::Chase) => _ = commands.entity(entity).insert(Chasing),
            (Name::Chase, _) => _ = commands.entity(entity).remove::<Chasing>(),
            _ => {}
        };
        step(guard, dt, mark, drop);
    });
}

fn count(chasing: Query<(), With<Chasing>>, mut chasers: ResMut<Chasers>) {
    chasers.0 += chasing.count() as u64;
}

pub fn entrant(work: Work) -> Entrant {
    let build = |app: &mut App| {
        match work {
            Work { walks: true, is_parallel: true, .. } => app.add_systems(Update, update_and_walk_in_parallel),
            Work { walks: true, .. } => app.add_systems(Update, update_and_walk),
            Work { is_filtered: true, .. } => app.add_systems(Update, update_and_mark).add_systems(PostUpdate, count),
            Work { is_reported: true, .. } => app.add_message::<Moved>().add_systems(Update, update_and_report),
            Work { is_parallel: true, .. } => app.add_systems(Update, update_in_parallel),
            _ => app.add_systems(Update, update),
        };
        work.spawn(app.world_mut(), |body, rests| Guard {
            mode: if rests { Mode::Dormant } else { Mode::Patrol },
            body,
        });
    };
    Entrant::new(build, |world| {
        checksum(world.query::<(&Guard, Option<&Transform>)>().iter(world).map(|(guard, at)| (&guard.body, at)))
    })
}
