//! An enemy and its subclass, with a stack, a history, a region, scripts and timers.

use statekit::save::StateTable;
use statekit::{State, Stateful};
use statekit_examples::point::Point;

use crate::tuning::Tuning;

/// In metres.
const REACH: f32 = 3.0;

/// What enemies know of the world.
pub struct Yard {
    pub player: Point,
    /// How often an enemy has seen the player.
    pub alarms: u64,
    pub tuning: StateTable<Enemy, Tuning>,
}

#[derive(Stateful, Debug)]
pub struct Enemy<K: enemy::EnemyKind = ()> {
    #[id]
    pub id: u32,
    #[state]
    pub state: State<Self>,
    /// The `speed` and `sight` of its state, which the world looks up for it.
    pub speed: f32,
    pub sight: f32,
    home: Point,
    position: Point,
    health: u32,
    kind: K,
}

impl<K: enemy::EnemyKind> Enemy<K> {
    pub fn new(id: u32, home: Point, kind: K) -> Self {
        Self { id, state: State::default(), speed: 0.0, sight: 0.0, home, position: home, health: 3, kind }
    }

    pub fn distance(&self, place: Point) -> f32 {
        (place - self.position).length()
    }

    fn step_toward(&mut self, goal: Point, dt: f32) {
        self.position = self.position + (goal - self.position).unit() * (self.speed * dt).min(self.distance(goal));
    }
}

#[statekit::states(open, context = Yard, stack = 2, derive(Debug))]
pub mod enemy {
    use super::*;

    #[derive(Debug, Default)]
    pub struct Combat {
        pub blows: u32,
    }

    /// It has no `Default`, so the inspector cannot force an enemy into this state.
    #[derive(Debug)]
    pub struct Search {
        pub last_seen: Point,
    }

    impl<K> Enemy<K> {
        #[transition(to = Dead)]
        fn is_dead(&self, _: &Yard) -> bool {
            self.health == 0
        }

        pub fn take_hit(&mut self, yard: &mut Yard) {
            self.health = self.health.saturating_sub(1);
            start_timer!(mend, 20.0);
            self.push_state(Stunned, yard);
        }

        /// The world calls this when the player whistles.
        #[event]
        pub fn hear_whistle(&mut self) {}

        #[timer]
        fn mend(&mut self, _: &mut Yard) {
            self.health += 1;
        }

        #[latent]
        async fn walk_to(&mut self, goal: Point, dt: f32, _: &mut Yard) {
            while self.distance(goal) > 0.1 {
                self.step_toward(goal, dt);
                next_update().await;
            }
        }
    }

    #[state(abstract, default = Calm)]
    impl<K> Alive for Enemy<K> {}

    /// Knows nothing of the player. After a fight it goes back to what it was doing.
    #[state(abstract, extends = Alive, default = Idle, history = shallow)]
    impl<K> Calm for Enemy<K> {
        #[transition(to = Startled)]
        fn sees_player(&self, yard: &Yard) -> bool {
            self.distance(yard.player) < self.sight
        }
    }

    /// Stands at its post for a while.
    #[state(initial, extends = Calm, after(2.0 + (self.id % 7) as f32, Patrol))]
    impl<K> Idle for Enemy<K> {
        #[label]
        async fn begin(&mut self, _: f32, yard: &mut Yard) {
            called!(hear_whistle).await;
            self.goto(Patrol, yard);
        }
    }

    /// Walks a square around its post.
    #[state(extends = Calm)]
    impl<K> Patrol for Enemy<K> {
        #[label]
        async fn begin(&mut self, dt: f32, yard: &mut Yard) {
            for corner in 0..4 {
                let offset = [(4.0, 0.0), (4.0, 4.0), (0.0, 4.0), (0.0, 0.0)].map(|(x, y)| Point::new(x, y))[corner];
                self.walk_to(self.home + offset, dt, yard).await;
                sleep(1.0).await;
            }
            self.goto(Idle, yard);
        }
    }

    #[state(abstract, extends = Alive, default = Chase)]
    impl<K> Combat for Enemy<K> {
        #[transition]
        fn loses_player(&self, yard: &Yard) -> Option<Search> {
            (self.distance(yard.player) > self.sight).then_some(Search { last_seen: yard.player })
        }
    }

    /// A one-shot state: it does its work in `enter` and goes on at once, so only the history shows it.
    #[state(extends = Combat)]
    impl<K> Startled for Enemy<K> {
        fn enter(&mut self, yard: &mut Yard) {
            yard.alarms += 1;
            self.goto(Chase, yard);
        }
    }

    /// Runs at the player while `distance <= sight`, and until it is <i>in reach</i>.
    #[state(extends = Combat)]
    impl<K> Chase for Enemy<K> {
        #[transition(to = Attack)]
        fn is_in_reach(&self, yard: &Yard) -> bool {
            self.distance(yard.player) < REACH
        }

        fn update(&mut self, dt: f32, yard: &mut Yard) {
            self.step_toward(yard.player, dt);
        }
    }

    /// One blow, which nothing from outside cuts short.
    #[state(extends = Combat, uninterruptible, after(0.8, Chase))]
    impl<K> Attack for Enemy<K> {
        fn enter(&mut self, _: &mut Yard) {
            self.state.data_mut::<Combat>().blows += 1;
        }
    }

    /// Goes to where it last saw the player.
    #[state(extends = Alive, after(4.0, Calm))]
    impl<K> Search for Enemy<K> {
        fn update(&mut self, dt: f32, _: &mut Yard) {
            self.step_toward(self.state.data::<Search>().last_seen, dt);
        }
    }

    /// Pauses whatever it was doing.
    #[state(after(2.5, pop), ignores(take_hit))]
    impl<K> Stunned for Enemy<K> {}

    #[state(ignores(take_hit), after(6.0, Idle))]
    impl<K> Dead for Enemy<K> {
        fn exit(&mut self, _: &mut Yard) {
            (self.health, self.position) = (3, self.home);
        }
    }

    /// Moves on its own, beside the legs.
    #[state(region, within = Alive, default = Sheathed)]
    impl<K> Weapon for Enemy<K> {}

    #[state(extends = Weapon)]
    impl<K> Sheathed for Enemy<K> {
        #[transition(to = Drawn)]
        fn is_hostile(&self, yard: &Yard) -> bool {
            yard.tuning.get(self.state.id()).is_some_and(|tuning| tuning.hostile)
        }
    }

    #[state(extends = Weapon)]
    impl<K> Drawn for Enemy<K> {
        #[transition(to = Sheathed)]
        fn is_calm(&self, _: &Yard) -> bool {
            self.state.is::<Calm>()
        }
    }
}

#[derive(Debug, Default)]
pub struct Brute {
    rages: u32,
}

#[statekit::states(extends = enemy)]
pub mod brute {
    use super::*;

    #[state]
    impl Combat for Enemy<Brute> {
        fn take_hit(&mut self, yard: &mut Yard) {
            self.goto(Raging, yard);
        }
    }

    /// A hit in a fight only makes it angry.
    #[state(extends = Chase)]
    impl Raging for Enemy<Brute> {
        fn take_hit(&mut self, yard: &mut Yard) {
            global.take_hit(yard);
        }

        #[label]
        async fn begin(&mut self, _: f32, yard: &mut Yard) {
            self.kind.rages += 1;
            until(self.distance(yard.player) > 8.0).within(5.0).await;
            self.goto(Chase, yard);
        }
    }
}
