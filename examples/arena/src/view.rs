//! Draws the rooms and everyone in them.

use macroquad::prelude::*;
use statekit_examples::point::Point;

use crate::actor::{Actor, AnyEnemy};
use crate::game::{CROWBAR, DOOR, DOOR_WIDTH, Game, HALL, PORCH_LEFT};

pub const TEXT: Color = Color::from_hex(0xe8e8ee);
pub const FAINT: Color = Color::from_hex(0x9094a6);
const FLOOR: Color = Color::from_hex(0x1b1d27);
const WALL: Color = Color::from_hex(0x596078);

const PIXELS_PER_METRE: f32 = 24.0;

pub fn colour_of(actor: &Actor) -> Color {
    match actor.enemy {
        AnyEnemy::Chaser(_) => Color::from_hex(0xff7a66),
        AnyEnemy::Fleer(_) => Color::from_hex(0x66c7ff),
    }
}

pub fn draw(game: &Game) {
    clear_background(FLOOR);
    game.actors.iter().for_each(draw_ranges);
    draw_wall(game);
    if !game.has_crowbar {
        let Vec2 { x, y } = on_screen(CROWBAR);
        draw_line(x - 8.0, y + 10.0, x + 6.0, y - 10.0, 3.0, GOLD);
        draw_line(x + 6.0, y - 10.0, x + 12.0, y - 6.0, 3.0, GOLD);
        caption("crowbar", vec2(x, y - 16.0), FAINT);
    }

    let Vec2 { x, y } = on_screen(game.player);
    let smarts = game.last_hit.is_some_and(|hit| game.time - hit < 0.2);
    draw_circle(x, y, 10.0, if smarts { RED } else { WHITE });
    caption("you", vec2(x, y + 24.0), FAINT);

    for actor in &game.actors {
        let Vec2 { x, y } = on_screen(actor.get().body().position);
        draw_circle(x, y, 10.0, colour_of(actor));
        caption(actor.get().state_name(), vec2(x, y - 18.0), TEXT);
    }
    if let Some(actor) = game.selected() {
        let Vec2 { x, y } = on_screen(actor.get().body().position);
        draw_rectangle_lines(x - 14.0, y - 14.0, 28.0, 28.0, 2.0, TEXT);
    }

    let top = on_screen(HALL).y + 20.0;
    draw_rectangle(0.0, top, screen_width(), screen_height() - top, BLACK);
    draw_text(&game.message, 16.0, top + 22.0, 16.0, TEXT);
    draw_text(
        "Arrows or WASD: move   E: door   Tab: select   F5: save   F9: load   Esc: quit",
        16.0,
        top + 42.0,
        16.0,
        FAINT,
    );
}

fn draw_ranges(actor: &Actor) {
    let (enemy, colour) = (actor.get(), colour_of(actor));
    let Vec2 { x, y } = on_screen(enemy.body().position);
    draw_poly_lines(x, y, 64, enemy.sight() * PIXELS_PER_METRE, 0.0, 1.0, colour.with_alpha(0.45));
    draw_poly(x, y, 48, enemy.reach() * PIXELS_PER_METRE, 0.0, colour.with_alpha(0.15));
}

fn draw_wall(game: &Game) {
    let Vec2 { x, y } = on_screen(DOOR);
    let half = DOOR_WIDTH * PIXELS_PER_METRE / 2.0;
    draw_line(x, 0.0, x, y - half, 14.0, WALL);
    draw_line(x, y + half, x, screen_height(), 14.0, WALL);
    let hinge = vec2(x, y - half);
    let edge = hinge + if game.door.lets_through() { vec2(-2.0 * half, 0.0) } else { vec2(0.0, 2.0 * half) };
    draw_line(hinge.x, hinge.y, edge.x, edge.y, 6.0, ORANGE);
    caption(game.door.state.name(), hinge - vec2(40.0, 10.0), TEXT);
}

fn caption(text: &str, centre: Vec2, colour: Color) {
    let left = centre.x - measure_text(text, None, 16, 1.0).width / 2.0;
    draw_text(text, left.round(), centre.y.round(), 16.0, colour);
}

fn on_screen(point: Point) -> Vec2 {
    vec2(point.x - PORCH_LEFT + 1.0, point.y + 1.25) * PIXELS_PER_METRE
}
