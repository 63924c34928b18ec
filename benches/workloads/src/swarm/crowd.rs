//! 100,000 of Swarm's enemies, each in a box: in a `Vec`, and in a `World`. Counted per enemy update.

use std::time::Duration;

use statekit::Machine;
use statekit::world::{Scope, World};

use super::rules::{Body, Player, bodies, checksum_of_bodies, player_at};
use crate::harness::{Outcome, Workload, measure};

pub const WORKLOAD: Workload = Workload {
    name: "Crowd",
    checksum: 0x301c_bad4_b4ff_e363,
    implementations: &[("by hand", in_boxes), ("statekit", in_a_world)],
};

const ENEMIES: usize = 100_000;
const TICKS: u32 = 40;

/// The same class for each context.
macro_rules! enemy {
    ($name:ident, $Context:ty) => {
        mod $name {
            use statekit::{State, Stateful};

            use super::super::rules::{REACH, SIGHT};
            use super::*;

            #[derive(Stateful)]
            pub struct Enemy {
                #[state]
                pub state: State<Self>,
                pub body: Body,
            }

            #[statekit::states(context = $Context)]
            mod enemy {
                use super::*;

                #[state(initial)]
                impl Wander for Enemy {
                    fn update(&mut self, _: f32, cx: &mut $Context) {
                        if self.body.distance(Player::clone(cx)) < SIGHT {
                            self.goto(Chase, cx);
                        } else {
                            self.body.wander();
                        }
                    }
                }

                #[state]
                impl Chase for Enemy {
                    fn update(&mut self, _: f32, cx: &mut $Context) {
                        let player = Player::clone(cx);
                        match self.body.distance(player) {
                            SIGHT.. => self.goto(Wander, cx),
                            REACH.. => self.body.chase(player),
                            _ => self.body.attack(player),
                        }
                    }
                }
            }
        }
    };
}

enemy!(boxed, Player);
enemy!(resident, Scope<'_, Player>);

trait Boxed: Machine<Player> {
    fn body(&self) -> &Body;
}

impl Boxed for boxed::Enemy {
    fn body(&self) -> &Body {
        &self.body
    }
}

fn outcome<'a>(elapsed: Duration, bodies: impl Iterator<Item = &'a Body>, object_size: usize) -> Outcome {
    Outcome { checksum: checksum_of_bodies(bodies), operations: ENEMIES * TICKS as usize, elapsed, object_size }
}

fn in_boxes() -> Outcome {
    let boxed = |body| Box::new(boxed::Enemy { state: Default::default(), body }) as Box<dyn Boxed>;
    let mut enemies: Vec<_> = bodies().take(ENEMIES).map(boxed).collect();
    let elapsed = measure(|| {
        for mut player in (0..TICKS).map(player_at) {
            enemies.iter_mut().for_each(|enemy| enemy.update(1.0, &mut player));
        }
    });
    outcome(elapsed, enemies.iter().map(|enemy| enemy.body()), size_of::<boxed::Enemy>())
}

fn in_a_world() -> Outcome {
    let mut world = World::new(player_at(0));
    for body in bodies().take(ENEMIES) {
        world.spawn(resident::Enemy { state: Default::default(), body });
    }
    let elapsed = measure(|| {
        for player in (0..TICKS).map(player_at) {
            *world = player;
            world.update(1.0);
        }
    });
    let enemies = world.handles().filter_map(|handle| world.get::<resident::Enemy>(handle));
    outcome(elapsed, enemies.map(|enemy| &enemy.body), size_of::<resident::Enemy>())
}
