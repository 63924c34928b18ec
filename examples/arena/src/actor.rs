//! An enemy of either class, with what the game remembers about it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use statekit::describe::Class;
use statekit_examples::classes::enemies::enemy::EnemyClass;
use statekit_examples::classes::enemies::{Chaser, Enemy, Fleer};

const HISTORY_LENGTH: usize = 8;

/// An enum and not a `Box<dyn EnemyClass>`, so that a save can say which class to load.
#[derive(Serialize, Deserialize)]
pub enum AnyEnemy {
    Chaser(Enemy<Chaser>),
    Fleer(Enemy<Fleer>),
}

#[derive(Serialize, Deserialize)]
pub struct Actor {
    pub enemy: AnyEnemy,
    /// Its last transitions, the newest first.
    pub history: VecDeque<String>,
}

impl Actor {
    pub fn new(enemy: AnyEnemy) -> Self {
        Self { enemy, history: VecDeque::new() }
    }

    pub fn get(&self) -> &dyn EnemyClass {
        match &self.enemy {
            AnyEnemy::Chaser(enemy) => enemy,
            AnyEnemy::Fleer(enemy) => enemy,
        }
    }

    pub fn get_mut(&mut self) -> &mut dyn EnemyClass {
        match &mut self.enemy {
            AnyEnemy::Chaser(enemy) => enemy,
            AnyEnemy::Fleer(enemy) => enemy,
        }
    }

    pub fn class(&self) -> Class {
        match self.enemy {
            AnyEnemy::Chaser(_) => Class::of::<Enemy<Chaser>>(),
            AnyEnemy::Fleer(_) => Class::of::<Enemy<Fleer>>(),
        }
    }

    pub fn remember(&mut self, transition: String) {
        self.history.push_front(transition);
        self.history.truncate(HISTORY_LENGTH);
    }
}
