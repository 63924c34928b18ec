//! A game to look at states in: force a door, and walk among chasers and fleers.
//!
//! The classes are those of the `doors` and `enemies` examples, which know nothing of macroquad. With the flag
//! `--inspect`, the game prints the URL of its inspector.

mod actor;
mod game;
mod panel;
mod view;

use macroquad::prelude::*;
use statekit_examples::point::Point;
use statekit_inspect::Inspector;

use game::Game;

const TICK: f32 = 1.0 / 60.0;
const SAVE_FILE: &str = "arena-save.json";

fn window() -> Conf {
    Conf {
        window_title: "statekit arena".into(),
        window_width: 1000,
        window_height: 560,
        window_resizable: false,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let mut game = Game::new();
    let mut inspector = if std::env::args().any(|argument| argument == "--inspect") { inspect() } else { None };
    let mut unplayed = 0.0;
    while !is_key_pressed(KeyCode::Escape) {
        obey_keys(&mut game);
        // After a stall the game skips ahead, rather than stalling again to catch up.
        unplayed += get_frame_time().min(0.25);
        while unplayed >= TICK {
            unplayed -= TICK;
            if inspector.as_mut().is_none_or(Inspector::running) {
                game.tick(steering(), TICK);
            }
            if let Some(inspector) = &mut inspector {
                game.show_to(inspector);
            }
        }
        view::draw(&game);
        panel::draw(&game);
        next_frame().await;
    }
}

fn inspect() -> Option<Inspector> {
    let inspector = Inspector::serve(0).inspect_err(|error| eprintln!("{error}")).ok()?;
    println!("{}", inspector.url());
    Some(inspector)
}

fn obey_keys(game: &mut Game) {
    if is_key_pressed(KeyCode::E) {
        game.use_door();
    }
    if is_key_pressed(KeyCode::Tab) {
        game.select_next();
    }
    if is_key_pressed(KeyCode::F5) {
        match game.save(SAVE_FILE) {
            Ok(()) => game.tell(format!("Saved at {:.1} s.", game.time)),
            Err(error) => game.tell(format!("Cannot write {SAVE_FILE}: {error}")),
        }
    }
    if is_key_pressed(KeyCode::F9) {
        match Game::load(SAVE_FILE) {
            Ok(loaded) => {
                *game = loaded;
                game.tell(format!("Loaded the game as it was at {:.1} s.", game.time));
            }
            Err(error) => game.tell(format!("Cannot load {SAVE_FILE}: {error}")),
        }
    }
}

fn steering() -> Point {
    let held = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(is_key_down));
    Point::new(
        held([KeyCode::Right, KeyCode::D]) - held([KeyCode::Left, KeyCode::A]),
        held([KeyCode::Down, KeyCode::S]) - held([KeyCode::Up, KeyCode::W]),
    )
}
