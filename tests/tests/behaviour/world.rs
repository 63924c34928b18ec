//! Objects that live in a `World`, and call each other.

use std::collections::{HashMap, HashSet};

use statekit::world::{Handle, Scope, World};
use statekit::{State, Stateful};

use crate::support::{Log, panic_message};

type Cx<'a> = Scope<'a, Log>;

/// What a hook does, besides logging.
type Errand = Option<fn(&mut Cx)>;

#[derive(Stateful, Default)]
pub struct Pawn<K: pawn::PawnKind = ()> {
    #[state]
    state: State<Self>,
    name: char,
    hits: u32,
    on_start: Errand,
    on_update: Errand,
    on_exit: Errand,
    kind: K,
}

#[statekit::states(open, context = Cx<'_>)]
mod pawn {
    use super::*;

    impl<K: 'static> Pawn<K> {
        /// Calls each in turn, from inside the call before.
        pub fn relay(&mut self, route: &[Handle], cx: &mut Cx) -> Option<u32> {
            self.hits += 1;
            let Some((&next, rest)) = route.split_first() else { return Some(self.hits) };
            cx.call(self, next, |next: &mut dyn PawnClass, cx| next.relay(rest, cx))?
        }
        pub fn hits(&self) -> u32 {
            self.hits
        }
        fn update(&mut self, _: f32, cx: &mut Cx) {
            cx.say(self.name);
            self.on_update.take().inspect(|errand| errand(cx));
        }
    }

    #[state(initial)]
    impl<K> Standing for Pawn<K> {
        fn enter(&mut self, cx: &mut Cx) {
            cx.say(format!("+{}", self.name));
            self.on_start.take().inspect(|errand| errand(cx));
        }
        fn exit(&mut self, cx: &mut Cx) {
            cx.say(format!("-{}", self.name));
            self.on_exit.take().inspect(|errand| errand(cx));
        }
    }

    #[state]
    impl<K> Fallen for Pawn<K> {}
}

#[derive(Default)]
pub struct Brute;

#[statekit::states(extends = pawn)]
mod brute {
    impl super::Pawn<super::Brute> {}
}

#[derive(Stateful, Default)]
pub struct Mine {
    #[state]
    state: State<Self>,
    victim: Handle,
    is_spent: bool,
}

#[statekit::states(context = Cx<'_>)]
mod mine {
    use super::*;

    #[state(initial)]
    impl Armed for Mine {
        #[label]
        async fn begin(&mut self, _: f32, cx: &mut Cx) {
            until(cx.contains(self.victim)).await;
            let me = cx.me();
            cx.call(self, self.victim, |victim: &mut dyn PawnClass, cx| {
                cx.call(victim, me, |mine: &mut Mine, cx| mine.goto(Spent, cx));
            });
            cx.say("runs on");
        }
    }

    #[state]
    impl Spent for Mine {
        fn enter(&mut self) {
            self.is_spent = true;
        }
    }
}

use brute::BruteClass;
use pawn::PawnClass;

fn pawn(name: char) -> Pawn {
    Pawn { name, ..Pawn::default() }
}

fn world_of<const N: usize>(pawns: [Pawn; N]) -> (World<Log>, [Handle; N]) {
    let mut world = World::<Log>::default();
    let handles = pawns.map(|pawn| world.spawn(pawn));
    world.take();
    (world, handles)
}

fn oldest(cx: &Cx, place: usize) -> Handle {
    cx.handles().nth(place).unwrap()
}

fn relay(world: &mut World<Log>, route: &[Handle]) -> Option<u32> {
    world.call(route[0], |first: &mut dyn PawnClass, cx| first.relay(&route[1..], cx))?
}

#[test]
fn an_object_is_found_as_its_class_and_as_each_trait_of_its_chain() {
    let (mut world, [plain]) = world_of([pawn('a')]);
    let brute = world.spawn(Pawn::<Brute>::default());
    let mine = world.spawn(Mine::default());
    let found = [plain, brute, mine, Handle::default()].map(|handle| {
        let seen = [
            world.get::<Pawn>(handle).is_some(),
            world.get::<dyn PawnClass>(handle).is_some(),
            world.get::<dyn BruteClass>(handle).is_some(),
            world.get::<Mine>(handle).is_some(),
        ];
        let called = [
            world.call(handle, |_: &mut Pawn, _| ()),
            world.call(handle, |_: &mut dyn PawnClass, _| ()),
            world.call(handle, |_: &mut dyn BruteClass, _| ()),
            world.call(handle, |_: &mut Mine, _| ()),
        ];
        assert_eq!(seen, called.map(|result| result.is_some()));
        seen.map(u8::from)
    });
    assert_eq!(found, [[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1], [0; 4]]);
}

#[test]
fn a_handle_never_names_another_object() {
    let (mut world, [mut last]) = world_of([pawn('a')]);
    let mut all = HashSet::from([last]);
    for _ in 0..100 {
        assert!(world.despawn(last) && !world.despawn(last));
        last = world.spawn(pawn('b'));
        assert!(all.insert(last));
    }
    assert_eq!(all.into_iter().filter(|&handle| world.get::<Pawn>(handle).is_some()).collect::<Vec<_>>(), [last]);
}

#[test]
fn a_call_reaches_itself_and_those_further_up() {
    let (mut world, [a, b, c]) = world_of(['a', 'b', 'c'].map(pawn));
    assert_eq!(relay(&mut world, &[a, a, b, c, a, b, b, c, a]), Some(4));
    assert_eq!([a, b, c].map(|handle| world.get::<Pawn>(handle).unwrap().hits), [4, 3, 2]);
}

#[test]
fn a_handler_sees_its_callers_but_not_itself() {
    let (mut world, [a, b, c]) = world_of(['a', 'b', 'c'].map(pawn));
    let seen = world.call(a, |first: &mut Pawn, cx| {
        first.hits = 7;
        cx.call(first, b, |_: &mut Pawn, cx| [a, b, c].map(|handle| cx.get(handle).map(<dyn PawnClass>::hits)))
    });
    assert_eq!(seen, Some(Some([Some(7), None, Some(0)])));
}

#[test]
fn a_transition_that_a_callee_makes_ends_the_callers_script() {
    let (mut world, [victim]) = world_of([pawn('a')]);
    let mine = world.spawn(Mine { victim, ..Mine::default() });
    world.update(1.0);
    assert_eq!((world.take().as_str(), world.get::<Mine>(mine).unwrap().is_spent), ("a", true));
}

#[test]
fn calls_allocate_nothing() {
    let (mut world, [a, b, c]) = world_of(['a', 'b', 'c'].map(pawn));
    let counted = allocation_counter::measure(|| assert_eq!(relay(&mut world, &[a, b, c, a, a, b]), Some(2)));
    assert_eq!(counted.count_total, 0);
}

#[test]
fn more_than_64_nested_calls_panic_and_lose_no_object() {
    let (mut world, [a]) = world_of([pawn('a')]);
    let b = world.spawn(Pawn::<Brute>::default());
    let route = [a, b].repeat(33);
    assert_eq!(relay(&mut world, &route[..65]), Some(33));
    let message = panic_message(|| relay(&mut world, &route));
    assert_eq!(message, "more than 64 nested calls between objects, through `Pawn`, `Brute`");
    assert_eq!([a, b].map(|handle| world.get(handle).map(<dyn PawnClass>::hits)), [Some(66), Some(64)]);
}

#[test]
fn lending_something_else_as_self_is_noticed() {
    let (mut world, [a, b]) = world_of(['a', 'b'].map(pawn));
    let message = panic_message(|| {
        world.call(a, |_: &mut Pawn, cx| cx.call(&mut Mine::default(), b, |it: &mut Pawn, cx| it.relay(&[a], cx)))
    });
    assert!(message.contains("was given a `Mine` as `self`"), "{message}");
}

#[test]
fn spawns_and_despawns_wait_for_the_outermost_call() {
    let (mut world, [a, b]) = world_of(['a', 'b'].map(pawn));
    world.call(a, |first: &mut Pawn, cx| {
        cx.call(first, b, |_: &mut Pawn, cx| {
            let c = cx.spawn(pawn('c'));
            assert!(cx.despawn(a) && !cx.despawn(a) && cx.despawn(c));
            assert!(cx.get::<Pawn>(a).is_some() && cx.get::<Pawn>(c).is_some());
        });
        cx.say("end");
    });
    assert_eq!((world.take().as_str(), world.handles().collect()), ("end, +c, -a, -c", vec![b]));
}

#[test]
fn an_object_starts_before_its_first_call() {
    let (mut world, [a]) = world_of([pawn('a')]);
    world.call(a, |first: &mut Pawn, cx| {
        let b = cx.spawn(pawn('b'));
        cx.call(first, b, |_: &mut Mine, _| ());
        cx.say("then");
        cx.call(first, b, |it: &mut Pawn, cx| it.goto(pawn::Fallen, cx));
    });
    assert_eq!(world.take(), "then, +b, -b");
}

#[test]
fn hooks_spawn_and_despawn_in_turn() {
    let on_exit: Errand = Some(|cx| {
        cx.despawn(cx.me());
        cx.spawn(Pawn { on_start: Some(|cx| _ = cx.despawn(oldest(cx, 0))), ..pawn('c') });
    });
    let (mut world, [a, _]) = world_of([Pawn { on_exit, ..pawn('a') }, pawn('b')]);
    world.despawn(a);
    assert_eq!((world.take().as_str(), world.handles().count()), ("-a, +c, -b", 1));
}

#[test]
fn updates_go_from_the_oldest_object_on() {
    let on_update: Errand = Some(|cx| {
        cx.despawn(oldest(cx, 1));
        cx.spawn(pawn('e'));
    });
    let (mut world, [a, ..]) = world_of([pawn('a'), Pawn { on_update, ..pawn('b') }, pawn('c'), pawn('d')]);
    world.despawn(a);
    world.update(1.0);
    assert_eq!(world.take(), "-a, b, -c, +e, d");
    world.update(1.0);
    assert_eq!(world.take(), "b, d, e");
}

#[test]
fn call_each_reaches_all_of_a_class() {
    let (mut world, [a, _]) = world_of(['a', 'b'].map(pawn));
    world.spawn(Mine::default());
    world.call(a, |first: &mut Pawn, cx| cx.call_each(first, |it: &mut Pawn, cx| cx.say(it.name)));
    world.call_each(|it: &mut Pawn, cx| _ = cx.spawn(pawn(it.name.to_ascii_uppercase())));
    assert_eq!(world.take(), "a, b, +A, +B");
}

#[test]
fn a_panic_in_any_hook_leaves_every_object_in_the_world() {
    let fail: Errand = Some(|cx| {
        cx.spawn(pawn('n'));
        panic!("hook");
    });
    let (mut world, [a, b]) = world_of([Pawn { on_update: fail, ..pawn('a') }, Pawn { on_exit: fail, ..pawn('b') }]);
    panic_message(|| world.update(1.0));
    panic_message(|| world.despawn(b));
    panic_message(|| world.spawn(Pawn { on_start: fail, ..pawn('c') }));
    assert_eq!(world.take(), "a, +n, -b, +n, +c");

    world.update(1.0);
    assert_eq!(world.take(), "+n, a, b, n, n, c, n");
    assert!(world.despawn(a) && world.despawn(b));
}

#[test]
fn handles_are_saved_in_any_format_and_as_keys() {
    let (mut world, [a, b]) = world_of(['a', 'b'].map(pawn));
    world.despawn(a);
    let handles = [world.spawn(pawn('c')), b, Handle::default()];
    assert_eq!(serde_json::to_string(&handles).unwrap(), r#"["0v2","1v1","none"]"#);
    let keyed: HashMap<_, _> = handles.into_iter().zip(0_u8..).collect();
    assert_eq!(crate::support::reloaded(&keyed), keyed);
    for text in ["", "3", "3v0", "v1", "-1v1", "3v1v1"] {
        assert!(serde_json::from_value::<Handle>(text.into()).is_err(), "{text}");
    }
}
