//! A player meets a chaser and a fleer. Their classes are in `classes/enemies.rs`.

use statekit_examples::classes::enemies::enemy::EnemyClass;
use statekit_examples::classes::enemies::{Chaser, Enemy, Event, Fleer, Scene};
use statekit_examples::point::Point;

const ROOM: Point = Point::new(32.0, 4.0);
const TICK: f32 = 0.1;

/// A caption, the player's speed to the right, and the ticks for which it lasts.
const FRAMES: [(&str, f32, u32); 6] = [
    ("You (@) look into a hall with a chaser (C) and a fleer (F).", 0.0, 5),
    ("You step inside.", 4.0, 10),
    ("You stand still, which is a mistake.", 0.0, 15),
    ("You run past the chaser,", 7.0, 17),
    ("and after the fleer, which leaps out of reach.", 7.0, 6),
    ("You run all the way back.", -10.0, 21),
];

struct Actor {
    name: &'static str,
    enemy: Box<dyn EnemyClass>,
    events: Vec<Event>,
}

fn main() {
    let mut player = Point::new(0.0, 2.0);
    let mut actors = [
        Actor { name: "Chaser", enemy: Box::new(Enemy::new(Chaser, Point::new(9.0, 1.0), 1)), events: Vec::new() },
        Actor { name: "Fleer", enemy: Box::new(Enemy::new(Fleer, Point::new(19.0, 2.0), 7)), events: Vec::new() },
    ];
    for Actor { enemy, events, .. } in &mut actors {
        enemy.start(&mut Scene { player, room: ROOM, events });
    }

    for (caption, speed, ticks) in FRAMES {
        for _ in 0..ticks {
            player = (player + Point::new(speed * TICK, 0.0)).inside(ROOM);
            for Actor { enemy, events, .. } in &mut actors {
                enemy.update(TICK, &mut Scene { player, room: ROOM, events });
            }
        }
        println!("{caption}");
        draw(player, &actors);
        actors.iter_mut().for_each(report);
        println!();
    }
}

fn draw(player: Point, actors: &[Actor]) {
    // A character is about twice as tall as it is wide.
    let cell = |point: Point| (point.y.round() as usize, (point.x * 2.0).round() as usize);
    let (last_row, last_column) = cell(ROOM);
    let mut rows = vec![vec![" "; last_column + 1]; last_row + 1];
    let marks = actors.iter().map(|actor| (actor.enemy.body().position, &actor.name[..1]));
    for (point, mark) in marks.chain([(player, "@")]) {
        let (row, column) = cell(point);
        rows[row][column] = mark;
    }

    let wall = "-".repeat(last_column + 1);
    println!("+{wall}+");
    rows.iter().for_each(|row| println!("|{}|", row.concat()));
    println!("+{wall}+");
}

/// Prints the states that the enemy went through since the last frame.
fn report(actor: &mut Actor) {
    let mut story = String::new();
    for event in actor.events.drain(..) {
        match event {
            Event::Changed { from, to } if story.is_empty() => story = format!("{from} > {to}"),
            Event::Changed { to, .. } => story += &format!(" > {to}"),
            Event::Struck => story += " (ouch!)",
        }
    }
    println!("  {:8}{}", actor.name, if story.is_empty() { actor.enemy.state_name() } else { &story });
}
