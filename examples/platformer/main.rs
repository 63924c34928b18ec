//! A platformer's hero, with coyote time, a weapon region, and a stun and a pause menu on the stack.
//! One input arrives late, as over a network, and the game is rolled back and played again with it.

mod hero;
mod stage;

use std::hash::{DefaultHasher, Hash, Hasher};

use hero::Hero;
use stage::Stage;

const TICK: f32 = 0.05;

#[derive(Clone, Copy, PartialEq)]
enum Cue {
    Stick(i32),
    Jump,
    Shoot,
    Hit,
    Start,
    TurnPage,
}

/// What happens to the hero, and in which tick.
const CUES: [(u32, Cue); 12] = [
    (1, Cue::Stick(1)),
    (5, Cue::Shoot),
    (7, Cue::Jump),
    (15, Cue::Stick(0)),
    (16, Cue::Shoot),
    (21, Cue::Hit),
    (23, Cue::Hit),
    (25, Cue::Start),
    (27, Cue::TurnPage),
    (40, Cue::Start),
    (52, Cue::Start),
    (54, Cue::Start),
];

#[derive(Default, Clone)]
struct Game {
    hero: Hero,
    stage: Stage,
}

impl Game {
    fn new() -> Self {
        let mut game = Self::default();
        game.hero.start(&mut game.stage);
        game
    }

    fn perform(&mut self, cue: Cue) {
        let Self { hero, stage } = self;
        match cue {
            Cue::Stick(stick) => hero.stick = stick,
            Cue::Jump => hero.jump(stage),
            Cue::Shoot => hero.shoot(stage),
            Cue::Hit => hero.take_hit(stage),
            Cue::Start => hero.press_start(stage),
            Cue::TurnPage => hero.turn_page(stage),
        }
    }

    /// Plays up to a tick, and gives what happened.
    fn play(&mut self, cues: &[(u32, Cue)], end: u32) -> String {
        while self.stage.tick < end {
            self.stage.tick += 1;
            if let Some(&(_, cue)) = cues.iter().find(|(tick, _)| *tick == self.stage.tick) {
                self.perform(cue);
            }
            self.hero.update(TICK, &mut self.stage);
        }
        std::mem::take(&mut self.stage.story).join("\n")
    }

    /// It covers the paused states, the weapon, the menu's history and every timer.
    fn checksum(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hero.hash(&mut hasher);
        hasher.finish()
    }
}

fn main() {
    let mut host = Game::new();
    println!("The hero runs off a ledge, shooting, and jumps just in time.\n{}", host.play(&CUES, 15));
    println!("\nHe is stunned twice in mid-reload, and the player opens the menu.\n{}", host.play(&CUES, 30));
    println!("  Under {} lie {:?}.", host.hero.state.name(), host.hero.state.paused().collect::<Vec<_>>());

    let mut guest = Game::new();
    guest.play(&CUES, 6);
    let snapshot = guest.clone();
    let without_jump: Vec<_> = CUES.into_iter().filter(|&(_, cue)| cue != Cue::Jump).collect();
    println!("\nA second machine has not heard of the jump.\n{}", guest.play(&without_jump, 15));

    let mut mistaken = std::mem::replace(&mut guest, snapshot);
    mistaken.play(&without_jump, 30);
    guest.play(&CUES, 30);
    assert_ne!(mistaken.checksum(), host.checksum(), "a game without the jump is another game");
    assert_eq!(guest.checksum(), host.checksum(), "the rollback mends it");
    println!("\nThe jump arrives. It rolls back to tick 6 and plays on to tick 30, where the hashes agree.");

    println!("\nThe menu closes, and all goes on from where it stood.\n{}", guest.play(&CUES, 55));
    host.play(&CUES, 55);
    assert_eq!(guest.checksum(), host.checksum(), "the two stay in step");
}
