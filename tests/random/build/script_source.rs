//! Makes up scripts, and writes each twice: as labels and as real `async` blocks.

use fastrand::Rng;

use crate::lines;

const SCRIPTS: u64 = 24;
const LABELS: [&str; 3] = ["begin", "second", "third"];

pub fn all() -> String {
    let makers = lines((0..SCRIPTS).map(|seed| format!("(s{seed}::make, s{seed}::future),")));
    format!("{}pub const SCRIPTS: &[(Maker, Futures)] = &[\n{makers}];", lines((0..SCRIPTS).map(script)))
}

fn script(seed: u64) -> String {
    let bodies = |dialect| {
        let mut writer = Writer { dialect, rng: Rng::with_seed(seed), loops: Vec::new(), names: 0 };
        LABELS.map(|_| writer.block(3)).into_iter().enumerate()
    };
    let labels = lines(
        bodies(Dialect::Label)
            .map(|(label, body)| format!("#[label] async fn {}(&mut self, dt: f32) {{\n{body}}}", LABELS[label])),
    );
    let futures = lines(
        bodies(Dialect::Future)
            .map(|(label, body)| format!("{label} => Box::pin(async move {{\n{body}End::Finished }}),")),
    );
    format!(
        "pub mod s{seed} {{
use super::*;
#[derive(Stateful)]
pub struct Player {{ #[state] state: State<Self>, probe: Probe }}
#[statekit::states]
mod player {{
    use super::*;
    impl Player {{
        pub fn replay(&mut self, label: usize) {{
            match label {{
                0 => self.goto(Playing),
                1 => self.goto(at!(Playing, second)),
                _ => self.goto(at!(Playing, third)),
            }}
        }}
    }}
    #[state(initial)]
    impl Playing for Player {{
{labels}}}
}}
actor!(Player);
pub fn make(probe: Probe) -> Box<dyn Actor> {{ Box::new(Player {{ state: State::default(), probe }}) }}
pub fn future(label: usize, stage: Rc<Stage>) -> Label {{ match label {{ {futures} _ => unreachable!() }} }}
}}"
    )
}

#[derive(Clone, Copy)]
enum Dialect {
    Label,
    Future,
}

/// Draws the same numbers in both dialects.
struct Writer {
    dialect: Dialect,
    rng: Rng,
    /// The names of the loops around the statement being written.
    loops: Vec<u32>,
    names: u32,
}

impl Writer {
    fn either(&self, label: impl Into<String>, future: impl Into<String>) -> String {
        match self.dialect {
            Dialect::Label => label.into(),
            Dialect::Future => future.into(),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        let length = self.rng.u32(1..=depth + 2);
        let statements = lines((0..length).map(|_| self.statement(depth)));
        if self.rng.u8(..4) == 0 {
            // The coin keeps a cycle of jumps or `continue`s from spinning.
            format!("{statements}if {}.coin() {{ {} }}\n", self.either("self.probe", "stage.probe"), self.departure())
        } else {
            statements
        }
    }

    fn statement(&mut self, depth: u32) -> String {
        self.names += 1;
        let (name, probe) = (self.names, self.either("self.probe", "stage.probe"));
        let dt = self.either("dt", "stage.dt.get()");
        match self.rng.u8(..if depth == 0 { 7 } else { 15 }) {
            0 | 1 => format!("{probe}.log({name}.0 + {dt} / 10.0);"),
            2 => format!("let local = {probe}.roll(9) + {name}00; {probe}.log(local);"),
            3..6 => {
                let seconds = f32::from(self.rng.u8(..10)) / 8.0;
                format!("{}({seconds:?}).await; {probe}.log({name});", self.either("sleep", "stage.sleep"))
            }
            6 => format!("{}{probe}.ask(\"{name}\")).await;", self.either("until(", "stage.until(|| ")),
            7 => format!("if {probe}.coin() {{\n{}}}", self.block(depth - 1)),
            8 => {
                let [first, second, third] = [(); 3].map(|()| self.block(depth - 1));
                format!("if {probe}.coin() {{\n{first}}} else if {probe}.coin() {{\n{second}}} else {{\n{third}}}")
            }
            9 => {
                let [first, second] = [(); 2].map(|()| self.block(depth - 1));
                let sleep = self.either("sleep", "stage.sleep");
                format!(
                    "match {probe}.roll(5) {{
                        0 => {sleep}(0.25).await,
                        side @ (1 | 2) if {probe}.coin() => {{ {probe}.log(side);\n{first}}}
                        3 => {{}}
                        _ => {{\n{second}}}
                    }}"
                )
            }
            10 => {
                let body = self.block(depth - 1);
                format!("if let side @ 1.. = {probe}.roll(3) {{ {probe}.log(side);\n{body}}}")
            }
            11 => format!("{{\n{}}}", self.block(depth - 1)),
            12 => format!("'l{name}: while {probe}.coin() {{\n{}}}", self.loop_body(name, depth)),
            13 => format!("'l{name}: loop {{ if !{probe}.coin() {{ break }}\n{}}}", self.loop_body(name, depth)),
            _ => {
                let departure = self.departure_from_for();
                format!("for turn in 0..2 {{ {probe}.log(turn); if {probe}.coin() {{ {departure} }} }}")
            }
        }
    }

    fn loop_body(&mut self, name: u32, depth: u32) -> String {
        self.loops.push(name);
        let body = self.block(depth - 1);
        self.loops.pop();
        body
    }

    /// A loop with no wait in it keeps its own `break`, and may still leave the loops around it.
    fn departure_from_for(&mut self) -> String {
        if self.rng.bool() { "break".into() } else { self.departure() }
    }

    fn departure(&mut self) -> String {
        let label = self.rng.usize(..LABELS.len());
        let transition = format!("return End::Transition({label})");
        let word = if self.rng.bool() { "break" } else { "continue" };
        match (self.rng.u8(..12), self.rng.choice(&self.loops)) {
            (0..3, Some(_)) => word.into(),
            (3..7, Some(name)) => format!("{word} 'l{name}"),
            (7, _) => self.either("return", "return End::Finished"),
            (8, _) => self.either(format!("self.replay({label}); self.probe.log(\"too late\");"), transition),
            (9, _) => self.either(format!("self.goto(at!(Playing, {}))", LABELS[label]), transition),
            _ => self.either(format!("jump!({})", LABELS[label]), format!("return End::Jump({label})")),
        }
    }
}
