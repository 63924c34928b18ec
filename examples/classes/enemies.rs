//! Two kinds of enemy on one base class. `Enemy` wanders and loses interest; its subclasses say what to do about a
//! player who comes near.

use serde::{Deserialize, Serialize};
use statekit::{Id, State, StateId, Stateful};

use crate::point::Point;

/// What an enemy knows of the world in one tick, and where it reports.
pub struct Scene<'a> {
    pub player: Point,
    /// The corner of the room that is opposite the origin.
    pub room: Point,
    pub events: &'a mut Vec<Event>,
}

pub enum Event {
    Changed { from: &'static str, to: &'static str },
    Struck,
}

#[derive(Stateful, Serialize, Deserialize)]
pub struct Enemy<K: enemy::EnemyKind = ()> {
    #[state]
    pub state: State<Self>,
    pub body: Body,
    pub kind: K,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Body {
    pub position: Point,
    heading: Point,
    seed: u32,
}

impl<K: enemy::EnemyKind> Enemy<K> {
    pub fn new(kind: K, position: Point, seed: u32) -> Self {
        Self { state: State::default(), body: Body { position, heading: Point::default(), seed }, kind }
    }
}

impl Body {
    fn way_to_player(&self, scene: &Scene<'_>) -> Point {
        scene.player - self.position
    }

    fn walk(&mut self, step: Point, scene: &Scene<'_>) {
        self.position = (self.position + step).inside(scene.room);
    }

    fn turn_at_random(&mut self) {
        let mut roll = || {
            self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (self.seed >> 24) as f32 - 127.5
        };
        self.heading = Point::new(roll(), roll()).unit();
    }
}

#[statekit::states(open, context = Scene<'_>, derive(Serialize, Deserialize))]
pub mod enemy {
    use super::*;

    impl<K> Enemy<K> {
        pub fn body(&self) -> &Body {
            &self.body
        }

        /// How near the player must be to be noticed.
        pub fn sight(&self) -> f32 {
            6.0
        }

        /// How near the player must be to provoke an attack or a dash.
        pub fn reach(&self) -> f32 {
            1.5
        }

        pub fn is_in_sight(&self, scene: &Scene<'_>) -> bool {
            self.body.way_to_player(scene).length() < self.sight()
        }

        pub fn is_provoked(&self, scene: &Scene<'_>) -> bool {
            let rested = self.state.get::<Alert>().is_some_and(|alert| alert.cooldown <= 0.0);
            rested && self.body.way_to_player(scene).length() < self.reach()
        }

        fn changed(&mut self, from: Id<Self>, to: Id<Self>, scene: &mut Scene<'_>) {
            scene.events.push(Event::Changed { from: from.name(), to: to.name() });
        }
    }

    /// Strolls, and turns now and then.
    #[state(initial)]
    impl<K> Wander for Enemy<K> {
        fn update(&mut self, dt: f32, scene: &mut Scene<'_>) {
            self.body.walk(self.body.heading * (0.8 * dt), scene);
        }

        #[label]
        async fn begin(&mut self, _: f32, _: &mut Scene<'_>) {
            loop {
                self.body.turn_at_random();
                sleep(1.5).await;
            }
        }
    }

    /// Lasts while the enemy moves among the states that extend `Alert`.
    #[derive(Default, Serialize, Deserialize)]
    pub struct Alert {
        pub cooldown: f32,
    }

    /// Knows where the player is.
    #[state(abstract)]
    impl<K> Alert for Enemy<K> {
        // The extra metre keeps an enemy at the edge of its sight from changing its mind in every tick.
        #[transition(to = Wander)]
        fn lost_player(&self, scene: &Scene<'_>) -> bool {
            self.body.way_to_player(scene).length() > self.sight() + 1.0
        }

        fn update(&mut self, dt: f32, _: &mut Scene<'_>) {
            self.state.data_mut::<Alert>().cooldown -= dt;
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Chaser;

#[statekit::states(extends = enemy)]
pub mod chaser {
    use super::*;

    #[state]
    impl Wander for Enemy<Chaser> {
        #[transition(to = Chase)]
        fn sees_player(&self, scene: &Scene<'_>) -> bool {
            self.is_in_sight(scene)
        }
    }

    #[state(extends = Alert)]
    impl Chase for Enemy<Chaser> {
        #[transition(to = Attack)]
        fn can_strike(&self, scene: &Scene<'_>) -> bool {
            self.is_provoked(scene)
        }

        fn update(&mut self, dt: f32, scene: &mut Scene<'_>) {
            super.update(dt, scene);
            let way = self.body.way_to_player(scene);
            if way.length() > 1.0 {
                self.body.walk(way.unit() * (2.5 * dt), scene);
            }
        }
    }

    /// Strikes as it is entered, and returns at once.
    #[state(extends = Alert)]
    impl Attack for Enemy<Chaser> {
        fn enter(&mut self, scene: &mut Scene<'_>) {
            scene.events.push(Event::Struck);
            self.state.data_mut::<Alert>().cooldown = 1.5;
            self.goto(Chase, scene);
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Fleer;

#[statekit::states(extends = enemy)]
pub mod fleer {
    use super::*;

    impl Enemy<Fleer> {
        fn sight(&self) -> f32 {
            super.sight() - 1.0
        }

        fn reach(&self) -> f32 {
            2.5
        }
    }

    #[state]
    impl Wander for Enemy<Fleer> {
        #[transition(to = Flee)]
        fn sees_player(&self, scene: &Scene<'_>) -> bool {
            self.is_in_sight(scene)
        }
    }

    #[state(extends = Alert)]
    impl Flee for Enemy<Fleer> {
        #[transition(to = Dash)]
        fn is_cornered(&self, scene: &Scene<'_>) -> bool {
            self.is_provoked(scene)
        }

        fn update(&mut self, dt: f32, scene: &mut Scene<'_>) {
            super.update(dt, scene);
            self.body.walk(self.body.way_to_player(scene).unit() * (-2.0 * dt), scene);
        }
    }

    /// Leaps away as it is entered, and returns at once.
    #[state(extends = Alert)]
    impl Dash for Enemy<Fleer> {
        fn enter(&mut self, scene: &mut Scene<'_>) {
            self.body.walk(self.body.way_to_player(scene).unit() * -3.0, scene);
            self.state.data_mut::<Alert>().cooldown = 2.0;
            self.goto(Flee, scene);
        }
    }
}
