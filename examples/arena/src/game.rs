//! The rules. A porch on the left, a hall on the right, and a wall with a door between them.

use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use statekit_examples::classes::doors::Door;
use statekit_examples::classes::enemies::{Chaser, Enemy, Event, Fleer, Scene};
use statekit_examples::point::Point;
use statekit_inspect::Inspector;

use crate::actor::{Actor, AnyEnemy};

/// The hall reaches from the origin to here.
pub const HALL: Point = Point::new(22.0, 19.0);
pub const PORCH_LEFT: f32 = -6.0;
/// The middle of the door, which is also the middle of the wall.
pub const DOOR: Point = Point::new(-0.8, 9.5);
pub const DOOR_WIDTH: f32 = 3.0;
pub const CROWBAR: Point = Point::new(-5.5, 9.5);

/// How near the player's centre comes to the middle of the wall.
const WALL_CLEARANCE: f32 = 0.8;
const PLAYER_SPEED: f32 = 5.0;
const OUT_OF_SIGHT: Point = Point::new(-1000.0, 0.0);

/// Everything that a save holds.
#[derive(Serialize, Deserialize)]
pub struct Game {
    pub time: f32,
    pub player: Point,
    pub has_crowbar: bool,
    pub door: Door,
    pub actors: Vec<Actor>,
    selected: usize,
    hits: u32,
    pub last_hit: Option<f32>,
    #[serde(skip)]
    pub message: String,
}

impl Game {
    pub fn new() -> Self {
        let chaser = |x, y, seed| AnyEnemy::Chaser(Enemy::new(Chaser, Point::new(x, y), seed));
        let fleer = |x, y, seed| AnyEnemy::Fleer(Enemy::new(Fleer, Point::new(x, y), seed));
        let enemies =
            [chaser(8.0, 9.0, 1), fleer(7.0, 14.0, 2000), chaser(18.0, 4.0, 77_777), fleer(16.0, 13.0, 424_242)];
        let mut actors = Vec::from(enemies.map(Actor::new));
        for actor in &mut actors {
            actor.get_mut().start(&mut Scene { player: OUT_OF_SIGHT, room: HALL, events: &mut Vec::new() });
        }
        let mut game = Self {
            time: 0.0,
            player: Point::new(-3.5, DOOR.y),
            has_crowbar: false,
            door: Door::default(),
            actors,
            selected: 0,
            hits: 0,
            last_hit: None,
            message: String::new(),
        };
        game.tell("Something moves behind that door.");
        game
    }

    /// Runs no hook, so every enemy goes on from the middle of whatever it was doing.
    pub fn load(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(serde_json::from_slice(&fs::read(path)?)?)
    }

    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        // By way of another file, so that a failed write leaves the last save whole.
        let unfinished = path.as_ref().with_extension("tmp");
        fs::write(&unfinished, serde_json::to_vec_pretty(self)?)?;
        fs::rename(unfinished, path)
    }

    pub fn tell(&mut self, message: impl Into<String>) {
        self.message = message.into();
        println!("{}", self.message);
    }

    pub fn selected(&self) -> Option<&Actor> {
        self.actors.get(self.selected)
    }

    pub fn select_next(&mut self) {
        self.selected = if self.selected < self.actors.len().saturating_sub(1) { self.selected + 1 } else { 0 };
    }

    pub fn use_door(&mut self) {
        let outcome = if !self.is_at_door() {
            "You are too far from the door."
        } else if is_in_wall(self.player) {
            "Step out of the doorway first."
        } else {
            self.door.interact(self.has_crowbar)
        };
        self.tell(outcome);
    }

    pub fn tick(&mut self, steering: Point, dt: f32) {
        self.time += dt;
        self.move_player(steering.unit() * (PLAYER_SPEED * dt));
        self.update_enemies(dt);
    }

    fn move_player(&mut self, step: Point) {
        let was_at_door = self.is_at_door();
        // One axis at a time, so that the player slides along walls.
        for step in [Point::new(step.x, 0.0), Point::new(0.0, step.y)] {
            if self.is_free(self.player + step) {
                self.player = self.player + step;
            }
        }
        if self.is_at_door() && !was_at_door {
            self.tell("You are at the door. E uses it.");
        }
        if !self.has_crowbar && (self.player - CROWBAR).length() < 1.0 {
            self.has_crowbar = true;
            self.tell("You pick up a crowbar.");
        }
    }

    /// Neither class has an `#[id]`, so the game supplies keys.
    pub fn show_to(&mut self, inspector: &mut Inspector) {
        let mut scene = Scene { player: self.seen_player(), room: HALL, events: &mut Vec::new() };
        inspector.watch_by(self.actors.iter_mut().map(Actor::get_mut).enumerate(), &mut scene);
        inspector.watch_by([("door", &mut self.door)], &mut ());
    }

    fn seen_player(&self) -> Point {
        if self.player.x > DOOR.x { self.player } else { OUT_OF_SIGHT }
    }

    fn update_enemies(&mut self, dt: f32) {
        let player = self.seen_player();
        let (mut events, mut news) = (Vec::new(), Vec::new());
        for actor in &mut self.actors {
            actor.get_mut().update(dt, &mut Scene { player, room: HALL, events: &mut events });
            for event in events.drain(..) {
                match event {
                    Event::Changed { from, to } => {
                        actor.remember(format!("{:5.1} s  {from} > {to}", self.time));
                        if from == "Wander" {
                            news.push(format!("A {} has seen you.", actor.class().name()));
                        }
                    }
                    Event::Struck => {
                        self.hits = self.hits.saturating_add(1);
                        self.last_hit = Some(self.time);
                        news.push(format!("Ouch! Hits taken: {}.", self.hits));
                    }
                }
            }
        }
        news.into_iter().for_each(|message| self.tell(message));
    }

    fn is_at_door(&self) -> bool {
        (self.player - DOOR).length() < 2.0
    }

    fn is_free(&self, place: Point) -> bool {
        let indoors = (PORCH_LEFT..=HALL.x).contains(&place.x) && (0.0..=HALL.y).contains(&place.y);
        let fits_through = self.door.lets_through() && (place.y - DOOR.y).abs() < DOOR_WIDTH / 2.0 - 0.3;
        indoors && (!is_in_wall(place) || fits_through)
    }
}

fn is_in_wall(place: Point) -> bool {
    (place.x - DOOR.x).abs() < WALL_CLEARANCE
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walk(game: &mut Game, direction: f32, ticks: u32) {
        (0..ticks).for_each(|_| game.tick(Point::new(direction, 0.0), crate::TICK));
    }

    fn game_in_the_hall() -> Game {
        let mut game = Game::new();
        walk(&mut game, -1.0, 30);
        walk(&mut game, 1.0, 60);
        game.use_door();
        walk(&mut game, 1.0, 100);
        game
    }

    #[test]
    fn only_a_forced_door_lets_the_player_in() {
        let mut game = Game::new();
        walk(&mut game, 1.0, 60);
        game.use_door();
        walk(&mut game, 1.0, 100);
        assert!(game.player.x < DOOR.x);
        assert!(game_in_the_hall().player.x > 0.0);
    }

    #[test]
    fn a_loaded_game_goes_on_as_the_saved_one_does() -> serde_json::Result<()> {
        let mut game = game_in_the_hall();
        let mut loaded: Game = serde_json::from_str(&serde_json::to_string(&game)?)?;
        walk(&mut game, 0.0, 600);
        walk(&mut loaded, 0.0, 600);
        assert!(game.hits > 0);
        assert_eq!(serde_json::to_string(&loaded)?, serde_json::to_string(&game)?);
        Ok(())
    }
}
