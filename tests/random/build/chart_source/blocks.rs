//! Writes the blocks of a class.

use super::{Class, listed};
use crate::chart::{Block, Condition, Form, History, Move, SLEEP};
use crate::lines;

impl Class<'_> {
    pub(super) fn block(&self, state: Option<usize>, block: &Block) -> String {
        let (generics, type_name) = match (self.class, self.is_open()) {
            (0, true) => ("<K>", "C0<K>"),
            (0, false) => ("", "C0"),
            _ => ("", "C0<C1>"),
        };
        let place = format!("C{}{}", self.class, state.map_or(String::new(), |state| format!(".S{state}")));
        let body = lines(block.conditions.iter().map(|condition| self.condition(condition)))
            + &lines(block.versions.iter().map(|name| self.version(&place, name)));
        match state {
            Some(state) => {
                format!(
                    "#[state({})]\nimpl{generics} S{state} for {type_name} {{\n{body}}}",
                    self.options(state, block)
                )
            }
            None => format!("impl{generics} {type_name} {{\n{body}{}\n}}", self.perform()),
        }
    }

    /// An empty state to push, and a region that only moves itself. A chart gets no feature by them that it lacked.
    pub(super) fn extras(&self) -> String {
        let (chart, head) = (self.chart, if self.is_open() { "<K>" } else { "" });
        let block =
            |state, options: &str, body| format!("#[state({options})] impl{head} S{state} for C0{head} {{ {body} }}");
        let mut blocks = Vec::new();
        if chart.stack > 0 {
            blocks.push(block(900, "", ""));
        }
        if chart.states.iter().any(|state| state.line.is_some()) {
            let host = chart.lineage(chart.initial).pop().unwrap_or(chart.initial);
            blocks.push(block(901, &format!("region, within = S{host}, default = S902"), ""));
            blocks.push(block(902, "extends = S901, after(rest(), S903)", ""));
            blocks.push(block(903, "extends = S901", "#[transition(to = S902)] fn is_done(&self@) -> bool { true }"));
        }
        lines(blocks).replace('@', self.with_context(", _: &World"))
    }

    fn options(&self, number: usize, block: &Block) -> String {
        let (chart, state) = (self.chart, &self.chart.states[number]);
        let kind = if chart.is_region(number) { "region" } else { "abstract" };
        let declared = [
            state.base.map(|base| format!("extends = S{base}")),
            (chart.initial == number).then(|| "initial".into()),
            state.default.map(|default| format!("{kind}, default = S{default}")),
            state.host.map(|host| format!("within = S{host}")),
            state.history.map(|kind| format!("history = {}", if kind == History::Deep { "deep" } else { "shallow" })),
            state.is_uninterruptible.then(|| "uninterruptible".into()),
        ];
        let after = block.after.map(|(seconds, step)| {
            format!("after({seconds:?}{}, {})", self.with_context(" * cx.second"), written(step, ""))
        });
        let ignores = (!block.ignores.is_empty()).then(|| format!("ignores({})", block.ignores.join(", ")));
        listed(declared.into_iter().filter(|_| state.class == self.class).chain([after, ignores]))
    }

    fn condition(&self, &Condition { number, form }: &Condition) -> String {
        let head = format!("fn c{number}(&self{})", self.with_context(", _: &World"));
        match form {
            Form::Written(step) => {
                format!("#[transition({})] {head} -> bool {{ ask({number}).is_some() }}", written(step, "to = "))
            }
            Form::Supplies(state) => format!(
                "#[transition] {head} -> Option<S{state}> {{ let value = ask({number})?; Some({}) }}",
                self.target(state)
            ),
            Form::Picks(states) => {
                let [even, odd] = states.map(|state| format!("C{}State::S{state}", self.class));
                let picked = format!("[{even}, {odd}][ask({number})? as usize % 2]");
                format!("#[transition] {head} -> Option<Id<Self>> {{ Some({picked}.into()) }}")
            }
        }
    }

    fn version(&self, place: &str, name: &str) -> String {
        let cx = self.with_context(", cx: &mut World");
        let (parameters, shown) = match name {
            "value" => return format!("pub fn value(&self) -> &'static str {{ \"{place}\" }}"),
            "begin" => {
                let (starts, ends) = (format!("log(\"{place} begin\")"), format!("log(\"{place} wakes\")"));
                return format!(
                    "#[label] async fn begin(&mut self, _: f32{cx}) {{ {starts}; sleep({SLEEP:?}).await; {ends}; }}"
                );
            }
            "enter" => (", from: Option<Id<Self>>", " {from:?}"),
            "exit" | "pause" | "resume" => (", other: Id<Self>", " {other}"),
            "changed" => (", from: Id<Self>, to: Id<Self>", " {from} {to}"),
            "update" => (", dt: f32", " {dt}"),
            "hit" => (", force: u8", " {force}"),
            _ => ("", ""),
        };
        let is_function = matches!(name, "hit" | "poke");
        let acts = is_function || name == "update" || self.chart.hooks_act;
        let mut body = format!("log(&format!(\"{place} {name}{shown}\"));");
        if name == "changed" {
            body.insert_str(0, "if is_extra(to) { return }");
        }
        if matches!(name, "enter" | "resume" | "changed") {
            body += " log_ids(&mut self.state.ids().map(|id| id.to_string()));";
        }
        if acts {
            body += &format!(" while let Some(action) = cue() {{ self.perform(action{}) }}", self.with_context(", cx"));
        }
        format!("{}fn {name}(&mut self{parameters}{cx}) {{ {body} }}", if is_function { "pub " } else { "" })
    }
}

fn written(step: Move, goto: &str) -> String {
    match step {
        Move::Goto(state) => format!("{goto}S{state}"),
        Move::Push(state) => format!("push = S{state}"),
        Move::Replace(state) => format!("replace = S{state}"),
        Move::Pop => "pop".into(),
    }
}
