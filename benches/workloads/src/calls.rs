//! One fighter hits each of 1,000 others in turn, from inside a handler. Counted per call.

use std::hint::black_box;

use statekit::world::{Handle, Scope, World};

use crate::harness::{Outcome, Workload, checksum, measure};

pub const WORKLOAD: Workload = Workload {
    name: "Calls",
    checksum: 0x8cf2_8931_487f_9d7d,
    implementations: &[("by hand", by_hand), ("statekit", as_class), ("statekit, through dyn", through_dyn)],
};

const FIGHTERS: usize = 1_000;
const ROUNDS: u32 = 1_000;

/// The same classes for each context.
macro_rules! fighters {
    ($name:ident, $Context:ty) => {
        mod $name {
            use statekit::{State, Stateful};

            use super::*;

            #[derive(Stateful, Default)]
            pub struct Fighter<K: fighter::FighterKind = ()> {
                #[state]
                state: State<Self>,
                wounds: u32,
                kind: K,
            }

            #[statekit::states(open, context = $Context)]
            pub mod fighter {
                use super::*;

                impl<K: 'static> Fighter<K> {
                    pub fn wounds(&self) -> u32 {
                        self.wounds
                    }
                }

                #[state(initial)]
                impl<K> Standing for Fighter<K> {
                    pub fn hit(&mut self, damage: u32, cx: &mut $Context) {
                        self.wounds += damage;
                        if self.wounds % 16 == 0 {
                            self.goto(Down, cx);
                        }
                    }
                }

                #[state]
                impl<K> Down for Fighter<K> {}
            }

            #[derive(Default)]
            pub struct Brute;

            #[statekit::states(extends = fighter)]
            mod brute {
                use super::*;

                #[state]
                impl Down for Fighter<Brute> {
                    fn hit(&mut self, _: u32, cx: &mut $Context) {
                        self.goto(Standing, cx);
                    }
                }
            }
        }
    };
}

fighters!(boxed, Ring);
fighters!(in_world, Scope<'_, ()>);

/// A fighter is taken out while it runs, so that it can be given the others.
pub struct Ring(Vec<Option<Box<dyn boxed::fighter::FighterClass>>>);

fn outcome(elapsed: std::time::Duration, wounds: impl Iterator<Item = u32>, object_size: usize) -> Outcome {
    Outcome { checksum: checksum(wounds), operations: FIGHTERS * ROUNDS as usize, elapsed, object_size }
}

fn by_hand() -> Outcome {
    type Brute = boxed::Fighter<boxed::Brute>;
    let mut ring = Ring((0..FIGHTERS).map(|_| Some(Box::<Brute>::default() as _)).collect());
    let foes: Vec<usize> = (0..FIGHTERS).collect();
    let elapsed = measure(|| {
        let ring = black_box(&mut ring);
        for damage in 0..ROUNDS {
            for &foe in &foes {
                if let Some(mut fighter) = ring.0[foe].take() {
                    fighter.hit(damage, ring);
                    ring.0[foe] = Some(fighter);
                }
            }
        }
    });
    outcome(elapsed, ring.0.iter().flatten().map(|fighter| fighter.wounds()), size_of::<Brute>())
}

type Brute = in_world::Fighter<in_world::Brute>;

fn in_a_world(hit: impl Fn(&mut Brute, Handle, u32, &mut Scope<()>)) -> Outcome {
    let mut world = World::new(());
    let attacker = world.spawn(Brute::default());
    let foes: Vec<_> = (0..FIGHTERS).map(|_| world.spawn(Brute::default())).collect();
    let elapsed = measure(|| {
        world.call(attacker, |attacker: &mut Brute, cx| {
            let cx = black_box(cx);
            for damage in 0..ROUNDS {
                for &foe in &foes {
                    hit(attacker, foe, damage, cx);
                }
            }
        });
    });
    outcome(elapsed, foes.iter().filter_map(|&foe| world.get(foe).map(Brute::wounds)), size_of::<Brute>())
}

fn as_class() -> Outcome {
    in_a_world(|this, foe, damage, cx| _ = cx.call(this, foe, move |foe: &mut Brute, cx| foe.hit(damage, cx)))
}

fn through_dyn() -> Outcome {
    use in_world::fighter::FighterClass;
    in_a_world(|this, foe, damage, cx| {
        _ = cx.call(this, foe, move |foe: &mut dyn FighterClass, cx| foe.hit(damage, cx))
    })
}
