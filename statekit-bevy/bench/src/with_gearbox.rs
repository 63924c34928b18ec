//! A bevy_gearbox chart for each guard, with message edges, a delayed edge, and a state component for each state.

use bevy::prelude::*;
use bevy_gearbox::GearboxPlugin;
use bevy_gearbox::prelude::*;

use crate::work::{Body, Entrant, Work, checksum};

#[derive(Component, Clone)]
struct Patrol;

#[derive(Component, Clone)]
struct Chase;

#[derive(Component, Clone)]
struct Recover;

#[derive(Message, Clone, Reflect)]
struct Advance(Entity);

impl GearboxMessage for Advance {
    type Validator = AcceptAll;

    fn target(&self) -> Entity {
        self.0
    }
}

fn decide(
    patrolling: Query<(Entity, &Body), With<Patrol>>,
    chasing: Query<(Entity, &Body), With<Chase>>,
    mut messages: MessageWriter<Advance>,
) {
    let eager = patrolling.iter().filter(|(_, body)| body.is_eager());
    let spent = chasing.iter().filter(|(_, body)| body.is_spent());
    messages.write_batch(eager.chain(spent).map(|(entity, _)| Advance(entity)));
}

fn act<S: Component>(action: impl Fn(&mut Body, f32)) -> impl Fn(Query<&mut Body, With<S>>, Res<Time>) {
    move |mut bodies, time| bodies.iter_mut().for_each(|mut body| action(&mut body, time.delta_secs()))
}

fn spawn(world: &mut World, body: Body) {
    let machine = world.spawn(body).id();
    let patrol = world.spawn((SubstateOf(machine), StateComponent(Patrol))).id();
    let chase = world.spawn((SubstateOf(machine), StateComponent(Chase))).id();
    let recover = world.spawn((SubstateOf(machine), StateComponent(Recover))).id();
    world.spawn((Source(patrol), Target(chase), MessageEdge::<Advance>::default()));
    world.spawn((Source(chase), Target(recover), MessageEdge::<Advance>::default()));
    world.spawn((Source(recover), Target(patrol), AlwaysEdge, Delay::from_secs_f32(body.recovery)));
    world.entity_mut(machine).insert((StateMachine::new(), InitialState(patrol)));
}

/// For work in which no guard rests.
pub fn entrant(work: Work) -> Entrant {
    let build = |app: &mut App| {
        app.add_plugins(GearboxPlugin::default()).register_transition::<Advance>();
        app.register_state_component::<Patrol>().register_state_component::<Chase>();
        app.register_state_component::<Recover>();
        let actions = (act::<Patrol>(Body::patrol), act::<Chase>(Body::chase), act::<Recover>(Body::recover));
        app.add_systems(Update, (decide.before(GearboxSet), actions.after(GearboxSet)));
        work.guards().for_each(|(body, _)| spawn(app.world_mut(), body));
    };
    Entrant::new(build, |world| checksum(world.query::<&Body>().iter(world).map(|body| (body, None))))
}
