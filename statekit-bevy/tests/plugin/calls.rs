use bevy::prelude::*;
use statekit_bevy::prelude::*;

use crate::classes::enemy::EnemyClass;
use crate::classes::*;
use crate::support::{Helpers, app};

#[derive(Component)]
struct Referee;

#[statekit_bevy::context]
struct Ring {
    entity: Entity,
    commands: Commands,
    _referee: Single<&Referee>,
}

#[statekit_bevy::context]
struct Corner {
    entity: Entity,
    commands: Commands,
}

#[derive(Component, Stateful, Default)]
struct Boxer {
    #[state]
    state: EntityState<Self>,
    blows: u32,
}

#[statekit::states(context = Ring<'_>)]
mod boxer {
    use super::*;

    #[state(initial)]
    impl Standing for Boxer {
        pub fn hit(&mut self, by: Entity, cx: &mut Ring) {
            self.blows += 1;
            let me = cx.entity;
            cx.commands.entity(by).call(move |bag: &mut Bag, cx| bag.hit(me, cx));
        }

        fn exit(&mut self, _: &mut Ring) {}
    }
}

#[derive(Component, Stateful, Default)]
struct Bag {
    #[state]
    state: EntityState<Self>,
    blows: u32,
}

#[statekit::states(context = Corner<'_>)]
mod bag {
    use super::*;

    #[state(initial)]
    impl Hanging for Bag {
        pub fn hit(&mut self, by: Entity, cx: &mut Corner) {
            self.blows += 1;
            let me = cx.entity;
            match self.blows {
                3 => self.goto(Torn, cx),
                _ => _ = cx.commands.entity(by).call(move |boxer: &mut Boxer, cx| boxer.hit(me, cx)),
            }
        }
    }

    #[state]
    impl Torn for Bag {}
}

/// With the referee, the boxer and the bag.
fn gym() -> (App, [Entity; 3]) {
    let mut app = app();
    app.add_plugins((ClassPlugin::<Boxer>::new(Update), ClassPlugin::<Bag>::new(Update)));
    let entities = [app.spawn(Referee), app.spawn(Boxer::default()), app.spawn(Bag::default())];
    (app, entities)
}

fn apply(app: &mut App, queue: impl FnOnce(&mut Commands)) {
    queue(&mut app.world_mut().commands());
    app.world_mut().flush();
}

#[test]
fn two_classes_call_each_other_each_with_its_own_context() {
    let (mut app, [_, boxer, bag]) = gym();
    apply(&mut app, |commands| _ = commands.entity(bag).call(move |it: &mut Bag, cx| it.hit(boxer, cx)));
    assert_eq!((app.get::<Boxer>(boxer).blows, app.get::<Bag>(bag).blows), (2, 3));
    assert_eq!(app.transitions::<Bag>(), "Hanging>Torn");
}

#[test]
fn a_class_trait_reaches_every_subclass_and_one_filter_finds_them_all() {
    let mut app = app();
    let plain = app.spawn(<Enemy>::default());
    app.add_class_filter::<dyn EnemyClass>().add_class_filter::<dyn archer::ArcherClass>();
    let [archer, door] = [app.spawn(Enemy::<Archer>::default()), app.spawn(Door::default())];
    assert_eq!(app.matching::<WithClass<dyn EnemyClass>>(), [plain, archer]);
    assert_eq!(app.matching::<WithClass<dyn archer::ArcherClass>>(), [archer]);
    for entity in [plain, archer, door] {
        apply(&mut app, |commands| {
            _ = commands.entity(entity).try_call(|it: &mut dyn EnemyClass, cx| it.goto(enemy::Sprint, cx))
        });
    }
    assert_eq!([app.transitions::<Enemy>(), app.transitions::<Enemy<Archer>>()], ["Idle>Sprint"; 2]);
}

#[test]
#[should_panic(expected = "has no `plugin::calls::Bag` to call")]
fn a_call_to_another_class_is_an_error() {
    let (mut app, [_, boxer, _]) = gym();
    apply(&mut app, |commands| _ = commands.entity(boxer).call(|_: &mut Bag, _| {}));
}

#[test]
#[should_panic(expected = "its field `_referee` cannot be supplied")]
fn a_call_whose_context_lacks_something_names_the_field() {
    let (mut app, [referee, boxer, _]) = gym();
    app.world_mut().despawn(referee);
    apply(&mut app, |commands| _ = commands.entity(boxer).try_call(|_: &mut Boxer, _| {}));
}

#[test]
#[should_panic(expected = "its field `_referee` cannot be supplied")]
fn so_does_an_exit_hook() {
    let (mut app, [referee, boxer, _]) = gym();
    app.world_mut().despawn(referee);
    apply(&mut app, |commands| commands.entity(boxer).exit_and_despawn());
}

#[test]
#[should_panic(expected = "its field `_referee` cannot be supplied")]
fn so_does_one_that_runs_on_any_despawn() {
    let mut app = app();
    app.add_plugins(ClassPlugin::<Boxer>::new(Update).exit_on_despawn());
    for entity in [app.spawn(Referee), app.spawn(Boxer::default())] {
        app.world_mut().despawn(entity);
    }
}
