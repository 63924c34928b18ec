use statekit::{State, Stateful};

use super::body::{Body, World};
use super::*;

#[derive(Stateful)]
pub struct Monster<K: monster::MonsterKind = ()> {
    #[state]
    state: State<Self>,
    body: Body,
    kind: K,
}

/// The macro cannot see that these make no transition.
impl<K: monster::MonsterKind> Monster<K> {
    #[inline]
    fn play(&mut self, state: u32) {
        self.body.animate(state);
    }

    #[inline]
    fn fade_out(&mut self, state: u32) {
        self.body.deeds.exit(state);
    }
}

#[statekit::states(open, context = World, stack = 1)]
pub mod monster {
    use super::*;

    impl<K> Monster<K> {
        #[event]
        pub fn hear(&mut self, _: &mut World) {}

        #[timer]
        fn heal(&mut self) {
            self.body.heal();
        }

        pub fn wake(&mut self, _: &mut World) {
            start_timer!(heal, every = HEALING);
        }

        #[latent]
        async fn walk_to(&mut self, goal: f32, dt: f32, _: &mut World) {
            until(self.body.step_toward(goal, dt)).within(LONGEST_WALK).await;
        }

        #[latent]
        async fn attack(&mut self, _: f32, world: &mut World) {
            for _ in 0..BLOWS {
                sleep(WIND_UP).await;
                self.body.strike(world);
            }
        }
    }

    #[state(abstract)]
    impl<K> Awake for Monster<K> {
        pub fn hurt(&mut self, damage: u32, world: &mut World) {
            self.body.wound(damage);
            if damage >= HEAVY {
                self.push_state(Stunned, world);
            }
        }
    }

    #[state(initial, extends = Awake)]
    impl<K> Patrolling for Monster<K> {
        fn enter(&mut self) {
            self.play(PATROLLING);
        }

        fn exit(&mut self) {
            self.fade_out(PATROLLING);
        }

        #[transition(to = Hunting)]
        fn sees(&self, world: &World) -> bool {
            self.body.sees(world)
        }

        #[label]
        async fn begin(&mut self, dt: f32, world: &mut World) {
            loop {
                let post = self.body.choose_post();
                self.walk_to(post, dt, world).await;
                sleep(LOOK_AROUND).await;
            }
        }
    }

    #[state(extends = Awake)]
    impl<K> Hunting for Monster<K> {
        fn enter(&mut self) {
            self.play(HUNTING);
        }

        fn exit(&mut self) {
            self.fade_out(HUNTING);
        }

        #[label]
        async fn begin(&mut self, dt: f32, world: &mut World) {
            loop {
                self.walk_to(world.player, dt, world).await;
                self.attack(dt, world).await;
                if !called!(hear).within(PATIENCE).await {
                    self.goto(Patrolling, world);
                }
            }
        }
    }

    #[state(after(STUN, pop))]
    impl<K> Stunned for Monster<K> {
        fn enter(&mut self) {
            self.play(STUNNED);
        }

        fn exit(&mut self) {
            self.fade_out(STUNNED);
        }

        fn hurt(&mut self, damage: u32, _: &mut World) {
            self.body.wound(damage);
        }
    }
}

pub struct Brutish;

pub type Ogre = Monster<Brutish>;

#[statekit::states(extends = monster)]
pub mod ogre {
    use super::*;

    impl Monster<Brutish> {
        #[latent]
        async fn attack(&mut self, dt: f32, world: &mut World) {
            super.attack(dt, world).await;
            sleep(RECOVERY).await;
        }
    }

    #[state(region, default = Calm)]
    impl Temper for Monster<Brutish> {}

    #[state(extends = Temper)]
    impl Calm for Monster<Brutish> {
        fn hurt(&mut self, damage: u32, world: &mut World) {
            self.body.provoke(damage);
            self.goto(Enraged, world);
        }
    }

    #[state(extends = Temper)]
    impl Enraged for Monster<Brutish> {
        fn enter(&mut self) {
            self.play(ENRAGED);
        }

        fn exit(&mut self) {
            self.fade_out(ENRAGED);
        }

        fn update(&mut self, _: f32, world: &mut World) {
            if self.body.cool() {
                self.goto(Calm, world);
            }
        }
    }
}

impl Haunting for Ogre {
    fn spawn(body: Body, world: &mut World) -> Self {
        let mut ogre = Self { state: State::default(), body, kind: Brutish };
        ogre.start(world);
        ogre.wake(world);
        ogre
    }

    #[inline]
    fn noise(&mut self, world: &mut World) {
        self.hear(world);
    }

    #[inline]
    fn blow(&mut self, damage: u32, world: &mut World) {
        self.hurt(damage, world);
    }

    #[inline]
    fn tick(&mut self, dt: f32, world: &mut World) {
        self.update(dt, world);
    }

    fn body(&self) -> &Body {
        &self.body
    }
}
