//! Draws the selected enemy's state tree and last transitions. It names no state: the class describes itself.

use std::iter;

use macroquad::prelude::*;
use statekit::describe::StateInfo;

use crate::game::Game;
use crate::view::{FAINT, TEXT, colour_of};

const LEFT: f32 = 724.0;
const LINE: f32 = 24.0;
const BACKGROUND: Color = Color::from_hex(0x282b3a);

struct Panel {
    baseline: f32,
    colour: Color,
    /// The current state, and then the states that it extends.
    live: Vec<&'static str>,
}

pub fn draw(game: &Game) {
    draw_rectangle(LEFT, 0.0, screen_width() - LEFT, screen_height(), BACKGROUND);
    let Some(actor) = game.selected() else { return };
    let class = actor.class();
    let lineage = iter::successors(class.state(actor.get().state_name()), |state| state.base());
    let mut panel = Panel { baseline: 40.0, colour: colour_of(actor), live: lineage.map(StateInfo::name).collect() };

    draw_text(class.name(), LEFT + 16.0, panel.baseline, 32.0, panel.colour);
    panel.baseline += LINE;
    class.parents().for_each(|parent| panel.line(0, &format!("extends {parent}"), FAINT));

    panel.heading("STATES");
    class.roots().for_each(|state| panel.family(0, state));

    panel.heading("LAST TRANSITIONS");
    actor.history.iter().for_each(|transition| panel.line(0, transition, TEXT));
}

impl Panel {
    fn family(&mut self, depth: u8, state: StateInfo) {
        let colour = match self.live.iter().position(|&name| name == state.name()) {
            Some(0) => {
                draw_rectangle(LEFT + 8.0, self.baseline - 16.0, screen_width() - LEFT - 16.0, LINE, self.colour);
                BLACK
            }
            Some(_) => self.colour,
            None => TEXT,
        };
        let origin = if state.is_inherited() { format!(" (from {})", state.declared_in()) } else { String::new() };
        self.line(depth, &format!("{}{origin}", state.name()), colour);
        state.children().for_each(|child| self.family(depth + 1, child));
    }

    fn heading(&mut self, text: &str) {
        self.baseline += LINE;
        self.line(0, text, FAINT);
    }

    fn line(&mut self, depth: u8, text: &str, colour: Color) {
        draw_text(text, LEFT + 16.0 + 20.0 * f32::from(depth), self.baseline, 16.0, colour);
        self.baseline += LINE;
    }
}
