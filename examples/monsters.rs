//! Which version of `trigger` runs, in each class and state. The classes are in `classes/monsters.rs`.

use statekit_examples::classes::monsters::monster::MonsterClass;
use statekit_examples::classes::monsters::{BugEyed, Monster};

type Cave = [(&'static str, Box<dyn MonsterClass>)];

fn main() {
    let mut cave: Vec<(_, Box<dyn MonsterClass>)> =
        vec![("Monster", Box::new(<Monster>::default())), ("BugEyed", Box::new(Monster::<BugEyed>::default()))];
    cave.iter_mut().for_each(|(_, monster)| monster.start());
    println!("Two monsters share a cave, and one Vec. [Brackets] show which version of `trigger` ran.");

    poke(&mut cave, "You poke them.");
    poke(&mut cave, "You poke them again. BugEyed adds to Attacking, and calls `super`.");
    poke(&mut cave, "Once more. RunningAway has no version, so the global one runs.");
    wait(&mut cave, 11, "You leave them alone. Something itches, and a script runs.");
    poke(&mut cave, "You poke them in mid-scratch. Scratching extends Idle, so it has Idle's version.");
}

fn poke(cave: &mut Cave, caption: &str) {
    println!("\n{caption}");
    for (class, monster) in cave {
        println!("  {class} in {:13}{}", monster.state_name(), monster.trigger());
    }
}

fn wait(cave: &mut Cave, seconds: u32, caption: &str) {
    println!("\n{caption}");
    for second in 1..=seconds {
        for (class, monster) in &mut *cave {
            let before = monster.state_name();
            monster.update(1.0);
            if monster.state_name() != before {
                println!("  {second} s: {class} went from {before} to {}", monster.state_name());
            }
        }
    }
}
