use std::thread;
use std::time::{Duration, Instant};

use crate::rules::{Player, Swarming, checksum_of, player_at, spawn};
use crate::with_statekit::Enemy;

const FRAME: Duration = Duration::from_micros(16_667);
const WARM_UP: u32 = 200;
const TICKS: u32 = 400;

pub struct Swarm {
    pub enemies: Vec<Enemy>,
    pub player: Player,
    ticks: u32,
}

impl Swarm {
    pub fn new() -> Self {
        let mut enemies = spawn::<Enemy>(100_000);
        enemies.iter_mut().zip(0..).for_each(|(enemy, number)| enemy.number = number);
        Self { enemies, player: player_at(0), ticks: 0 }
    }

    #[inline(never)]
    pub fn tick(&mut self) {
        self.player = player_at(self.ticks);
        self.enemies.iter_mut().for_each(|enemy| enemy.tick(self.player));
        self.ticks += 1;
    }
}

/// Prints the mean and the longest time that the game's thread spends in a frame.
pub fn time(name: &str, mut frame: impl FnMut(&mut Swarm)) {
    let mut swarm = Swarm::new();
    let times: Vec<_> = (0..WARM_UP + TICKS)
        .map(|_| {
            let began = Instant::now();
            frame(&mut swarm);
            let spent = began.elapsed();
            thread::sleep(FRAME.saturating_sub(spent));
            spent
        })
        .skip(WARM_UP as usize)
        .collect();
    let (mean, longest) = (times.iter().sum::<Duration>() / TICKS, times.iter().max().unwrap());
    println!("{name:14} mean {mean:>9.3?}  longest {longest:>9.3?}  checksum {:016x}", checksum_of(&swarm.enemies));
}
