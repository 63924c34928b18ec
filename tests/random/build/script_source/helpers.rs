//! Functions outside the module, whose names suggest things that are not so. Each does what one inside it does.

use crate::lines;

struct Twins {
    inside: &'static str,
    result: &'static str,
    outside: &'static [&'static str],
}

const TWINS: [Twins; 5] = [
    Twins { inside: "act", result: "()", outside: &["push", "clear", "is_idle"] },
    Twins { inside: "number", result: "u32", outside: &["roll_mut", "len", "iter", "into_count", "unwrap"] },
    Twins { inside: "flag", result: "bool", outside: &["contains", "as_mut"] },
    Twins { inside: "option", result: "Option<u32>", outside: &["get_mut", "map", "take"] },
    Twins { inside: "word", result: "&'static str", outside: &["last_mut", "to_word"] },
];

pub fn outside_names(function: &str) -> &'static [&'static str] {
    TWINS.iter().find(|twins| twins.inside == function).map_or(&[], |twins| twins.outside)
}

/// Each as a method, and as a function that is handed the object.
pub fn source() -> String {
    let helpers = TWINS.iter().flat_map(|Twins { inside, result, outside }| {
        outside.iter().map(move |name| {
            format!(
                "impl Player {{ fn {name}(&mut self, name: u32) -> {result} {{ self.{inside}(name) }} }}
fn {name}(player: &mut Player, name: u32) -> {result} {{ player.{inside}(name) }}"
            )
        })
    });
    lines(helpers)
        + "impl Player { fn count(&mut self, name: u32) -> &mut Probe { self.lend(name) } }
trait Rewind { fn peek(&mut self); }
impl Rewind for State<Player> { fn peek(&mut self) { *self = State::default() } }"
}
