//! Writes a chart as statekit classes.

mod blocks;
mod driver;

use crate::chart::{CHARTS, Chart};
use crate::lines;

pub fn all() -> String {
    let (mut modules, mut makers) = (Vec::new(), Vec::new());
    for seed in 0..CHARTS {
        let chart = Chart::random(seed);
        let classes = (0..chart.classes).map(|class| Class { chart: &chart, class }.source());
        modules.push(format!("pub mod m{seed} {{\nuse super::*;\n{}}}", lines(classes)));
        makers.extend((0..chart.classes).map(|class| format!("({seed}, {class}, m{seed}::make{class}),")));
    }
    format!("{}pub const CLASSES: &[(u64, usize, Maker)] = &[\n{}];", lines(modules), lines(makers))
}

const DERIVES: &str = "Default, Clone, Serialize, Deserialize";

struct Class<'a> {
    chart: &'a Chart,
    class: usize,
}

impl Class<'_> {
    fn is_open(&self) -> bool {
        self.class + 1 < self.chart.classes
    }

    fn with_context<'a>(&self, text: &'a str) -> &'a str {
        if self.chart.has_context { text } else { "" }
    }

    fn source(&self) -> String {
        let Self { chart, class } = *self;
        let fields = "#[id] id: u8, #[state] state: State<Self>";
        let declaration = match (class, self.is_open()) {
            (0, true) => {
                format!("#[derive(Stateful, Default)] pub struct C0<K: c0::C0Kind = ()> {{ {fields}, kind: K }}")
            }
            (0, false) => format!("#[derive(Stateful, Default)] pub struct C0 {{ {fields} }}"),
            _ => "#[derive(Default)] pub struct C1;".into(),
        };
        let options = [
            (class > 0).then(|| "extends = c0".into()),
            self.is_open().then(|| "open, derive(Clone, Serialize, Deserialize)".into()),
            (class == 0 && chart.stack > 0).then(|| format!("stack = {}", chart.stack)),
            (class == 0 && chart.has_context).then(|| "context = World".into()),
        ];
        let data = chart.states.iter().enumerate().filter(|(_, state)| state.class == class && state.has_data);
        let data = lines(data.map(|(state, _)| format!("#[derive({DERIVES})] pub struct S{state}(pub Token);")));
        let blocks = chart.blocks.iter().filter(|(place, _)| place.0 == class);
        let blocks = lines(blocks.map(|(place, block)| self.block(place.1, block)));
        let extras = if class == 0 { self.extras() } else { String::new() };
        format!(
            "{declaration}\n#[statekit::states({})]\npub mod c{class} {{\nuse super::*;\n{data}{extras}{blocks}}}\n{}",
            listed(options),
            self.driver()
        )
    }

    /// The state as a target. Any data holds the `value` that is in scope.
    fn target(&self, state: usize) -> String {
        if self.chart.states[state].has_data { format!("S{state}(value.into())") } else { format!("S{state}") }
    }
}

fn listed(options: impl IntoIterator<Item = Option<String>>) -> String {
    options.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
