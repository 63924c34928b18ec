//! A melee monster and its subclass, written with lasting locals, latent functions, events, timers, switches and
//! destinations. The game is saved in the middle of a move, and the loaded one goes on just as the first does.

mod parent;
mod pit;
mod subclass;

use statekit_examples::point::Point;

use parent::Brawler;
use parent::brawler::BrawlerKind;
use pit::Pit;
use subclass::Skulker;

/// A sum of these is exact, so the hero never misses a cue.
const TICK: f32 = 0.25;

#[derive(Clone, Copy)]
enum Deed {
    Appear,
    Stumble,
    Strike(u32),
    Taunt,
    Retreat(Point),
    Hide,
    Peek,
}

/// What the hero does, and when.
const CUES: [(f32, Deed); 9] = [
    (6.0, Deed::Appear),
    (6.5, Deed::Stumble),
    (12.0, Deed::Strike(3)),
    (15.0, Deed::Taunt),
    (17.0, Deed::Strike(6)),
    (18.0, Deed::Retreat(Point::new(4.0, 6.0))),
    (25.0, Deed::Hide),
    (27.0, Deed::Peek),
    (32.0, Deed::Strike(10)),
];

fn perform<K: BrawlerKind>(deed: Deed, monster: &mut Brawler<K>, pit: &mut Pit) {
    match deed {
        Deed::Appear => {
            pit.say("> The hero walks in.");
            pit.hero_is_hidden = false;
        }
        Deed::Stumble => {
            pit.say("> He kicks a bucket.");
            monster.hear_noise(pit);
        }
        Deed::Strike(damage) => {
            pit.say(&format!("> He strikes for {damage} of its {} health.", monster.health));
            monster.take_hit(damage, pit);
        }
        Deed::Taunt => {
            pit.say("> He insults its mother.");
            monster.hear_taunt(pit);
        }
        Deed::Retreat(place) => {
            pit.say("> He strolls off.");
            pit.hero = place;
        }
        Deed::Hide => {
            pit.say("> He hides.");
            pit.hero_is_hidden = true;
        }
        Deed::Peek => match monster.patience() {
            Some(seconds) => pit.say(&format!("> He peeks: it will search for {seconds} s more.")),
            None => pit.say("> He peeks: it is not looking for him."),
        },
    }
}

/// Plays up to a time, and gives what happened.
fn play<K: BrawlerKind>(monster: &mut Brawler<K>, pit: &mut Pit, end: f32) -> String {
    while pit.time < end {
        pit.time += TICK;
        if let Some(&(_, deed)) = CUES.iter().find(|(time, _)| *time == pit.time) {
            perform(deed, monster, pit);
        }
        if pit.shows_hero() {
            monster.see_hero(pit);
        }
        monster.animate(TICK);
        monster.update(TICK, pit);
    }
    std::mem::take(&mut pit.story).join("\n")
}

fn spawn<K: BrawlerKind>(kind: K) -> (Brawler<K>, Pit) {
    let (mut monster, mut pit) = (Brawler::new(kind), Pit::new());
    monster.start(&mut pit);
    (monster, pit)
}

fn main() -> serde_json::Result<()> {
    let (mut brawler, mut pit) = spawn(());
    println!("A brawler has the pit to itself.\n{}", play(&mut brawler, &mut pit, 14.0));

    let (mut skulker, mut pit) = spawn(Skulker::default());
    println!("\nA skulker meets the same hero.\n{}", play(&mut skulker, &mut pit, 6.5));

    let save = serde_json::to_string(&(&skulker, &pit))?;
    println!("\nThe game is saved in mid-dash, two calls deep:\n  {save}");

    let (mut loaded, mut loaded_pit): (Brawler<Skulker>, Pit) = serde_json::from_str(&save)?;
    let story = play(&mut loaded, &mut loaded_pit, 33.0);
    println!("\nIt is loaded, and the dash goes on.\n{story}");
    assert_eq!(story, play(&mut skulker, &mut pit, 33.0), "the game that was never saved goes the same way");
    Ok(())
}
