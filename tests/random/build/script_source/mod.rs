//! Makes up scripts, and writes each twice: as labels and as real `async` blocks.

mod expressions;
mod helpers;
mod statements;
mod writer;

use crate::dialect::{Dialect, EVENT_FUNCTIONS, LABELS};
use crate::lines;
use writer::Writer;

const SCRIPTS: u64 = 24;

pub fn all() -> String {
    let makers = lines((0..SCRIPTS).map(|seed| format!("(s{seed}::make, s{seed}::future),")));
    format!("{}pub const SCRIPTS: &[(Maker, Futures)] = &[\n{makers}];", lines((0..SCRIPTS).map(script)))
}

fn script(seed: u64) -> String {
    let field = if seed.is_multiple_of(2) { "state" } else { "mode" };
    let bodies = |dialect| {
        let mut writer = Writer::new(dialect, seed, field);
        LABELS.map(|_| writer.body()).into_iter().enumerate()
    };
    let labels = lines(
        bodies(Dialect::Label)
            .map(|(label, body)| format!("#[label] async fn {}(&mut self, dt: f32) {{\n{body}}}", LABELS[label])),
    );
    let futures = lines(
        bodies(Dialect::Future)
            .map(|(label, body)| format!("{label} => Box::pin(async move {{ {{\n{body}}} End::Finished }}),")),
    );
    let helpers = helpers::source();
    format!(
        "pub mod s{seed} {{
use super::*;
#[derive(Stateful)]
pub struct Player {{ #[id] id: &'static str, #[state] {field}: State<Self>, probe: Probe }}
{helpers}
#[statekit::states]
mod player {{
    use super::*;
    impl Player {{
{EVENT_FUNCTIONS}
        pub fn replay(&mut self, entry: usize) {{
            match entry {{
                0 => self.goto(Playing),
                1 => self.goto(at!(Playing, second)),
                2 => self.goto(at!(Playing, third)),
                3 => self.{field} = State::new(Playing),
                4 => restart!(second),
                _ => restart!(third),
            }}
        }}
        pub fn act(&mut self, name: u32) {{ if let Some(entry) = self.probe.upset(name) {{ self.replay(entry) }} }}
        pub fn number(&mut self, name: u32) -> u32 {{ self.act(name); self.probe.roll(4) }}
        pub fn flag(&mut self, name: u32) -> bool {{ self.number(name) > 1 }}
        pub fn option(&mut self, name: u32) -> Option<u32> {{ self.number(name).checked_sub(1) }}
        pub fn word(&mut self, name: u32) -> &'static str {{ if self.flag(name) {{ \"yes\" }} else {{ \"no\" }} }}
        pub fn lend(&mut self, name: u32) -> &mut Probe {{ self.act(name); &mut self.probe }}
        fn offer(&mut self, name: u32) -> Option<&mut Probe> {{ self.flag(name).then_some(&mut self.probe) }}
    }}
    #[state(initial)]
    impl Playing for Player {{
{labels}}}
}}
actor!(Player, {field});
pub fn make(probe: Probe) -> Box<dyn Actor> {{ Box::new(Player {{ id: \"player\", {field}: State::default(), probe }}) }}
pub fn future(entry: usize, stage: Rc<Stage>) -> Label {{ match entry % 3 {{ {futures} _ => unreachable!() }} }}
}}"
    )
}
