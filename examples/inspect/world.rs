//! A player who walks in circles among enemies, and a porter who tries the adventure's doors.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

use serde::Deserialize;
use statekit::save::StateTable;
use statekit_examples::adventure::classes::Door;
use statekit_examples::adventure::properties::{Table, Verb};
use statekit_examples::point::Point;

use crate::enemies::enemy::EnemyKind;
use crate::enemies::{Brute, Enemy, Yard};

const SIDE: u32 = 120;
const WHISTLE_SECONDS: u32 = 45;
const DOORS: [&str; 4] = ["front", "cellar", "hatch", "<img src=x onerror=alert(1)>"];
/// What the porter carries. He uses each door whose rules then lead somewhere.
const PORTERS_ITEM: &str = "key";

pub struct World {
    pub yard: Yard,
    pub enemies: Vec<Enemy>,
    pub brutes: Vec<Enemy<Brute>>,
    pub doors: Vec<Door>,
    pub looks: Table<Door>,
    colours: HashMap<String, String>,
    time: f32,
}

#[derive(Deserialize)]
struct Adventure {
    #[serde(rename = "Door")]
    door: Table<Door>,
}

impl World {
    pub fn new(count: u32, adventure: &Path, tuning: &Path) -> Result<Self, Box<dyn Error>> {
        let looks = StateTable::read(adventure, |text| toml::from_str(text).map(|all: Adventure| all.door))?;
        let mut yard = Yard {
            player: Point::default(),
            alarms: 0,
            tuning: StateTable::read(tuning, |text| toml::from_str(text))?,
        };
        let home = |id: u32| Point::new((id % SIDE * 37 % SIDE) as f32, (id / 3 % SIDE * 53 % SIDE) as f32);
        let (mut enemies, mut brutes) = (Vec::new(), Vec::new());
        for id in 0..count {
            if id % 10 == 0 {
                brutes.push(Enemy::new(id, home(id), Brute::default()));
            } else {
                enemies.push(Enemy::new(id, home(id), ()));
            }
        }
        enemies.iter_mut().for_each(|enemy| enemy.start(&mut yard));
        brutes.iter_mut().for_each(|brute| brute.start(&mut yard));
        if let Some(stuck) = enemies.iter_mut().find(|enemy| enemy.id == 317) {
            stuck.goto(crate::enemies::enemy::Chase, &mut yard);
        }
        let door = |id| toml::from_str(&format!("id = '{id}'\nstate = 'Stuck'\nleads_to = 'hall'"));
        let doors = DOORS.into_iter().map(door).collect::<Result<_, _>>()?;
        Ok(Self { yard, enemies, brutes, doors, looks, colours: HashMap::new(), time: 0.0 })
    }

    pub fn update(&mut self, dt: f32) {
        let swings = (self.time + dt) as u32 != self.time as u32;
        self.time += dt;
        if swings && (self.time as u32).is_multiple_of(WHISTLE_SECONDS) {
            self.enemies.iter_mut().for_each(|enemy| enemy.hear_whistle());
            self.brutes.iter_mut().for_each(|brute| brute.hear_whistle());
        }
        let (angle, radius, middle) = (self.time / 12.0, 30.0 + 18.0 * (self.time / 29.0).sin(), SIDE as f32 / 2.0);
        self.yard.player = Point::new(middle + radius * angle.cos(), middle + radius * angle.sin());

        for enemy in &mut self.enemies {
            let tuning = self.yard.tuning.of(enemy);
            (enemy.speed, enemy.sight) = (tuning.speed, tuning.sight);
            fight(enemy, swings && enemy.id != 317, dt, &mut self.yard);
        }
        for brute in &mut self.brutes {
            if let Some(tuning) = self.yard.tuning.get_of(brute) {
                (brute.speed, brute.sight) = (tuning.speed, tuning.sight);
            }
            fight(brute, swings, dt, &mut self.yard);
        }
        self.do_the_rounds();
    }

    fn do_the_rounds(&mut self) {
        for door in &mut self.doors {
            let look = self.looks.of(door);
            if self.colours.get(&door.id) != Some(&look.colour) {
                println!("door {} is now {}", door.id, look.colour);
                self.colours.insert(door.id.clone(), look.colour.clone());
            }
            let rule = self.looks.rule(door, &Verb::Use, |test| test.holds(&[PORTERS_ITEM.into()]));
            if let Some(target) = rule.and_then(|rule| rule.target()) {
                door.goto(target);
                println!("door {} is {}", door.id, self.looks.state_of(door));
            }
        }
    }
}

fn fight<K: EnemyKind>(enemy: &mut Enemy<K>, player_swings: bool, dt: f32, yard: &mut Yard) {
    if player_swings && enemy.distance(yard.player) < 4.0 {
        enemy.take_hit(yard);
    }
    enemy.update(dt, yard);
}
