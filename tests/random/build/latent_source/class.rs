//! Writes a plan for statekit.

use super::plan::{Block, FUNCTIONS, Handler, Plan, Version};
use super::writer::Writer;
use crate::dialect::{Dialect, EVENT_FUNCTIONS, LABELS};
use crate::lines;

const FUNCTIONS_THAT_DO_NOT_WAIT: &str = "\
pub fn replay(&mut self, entry: usize, cx: &mut f32) {
    match entry {
        0 => self.goto(Base, cx),
        1 => self.goto(at!(Base, second), cx),
        2 => self.goto(at!(Base, third), cx),
        3 => self.goto(Derived, cx),
        4 => self.goto(at!(Derived, second), cx),
        _ => self.goto(at!(Derived, third), cx),
    }
}
pub fn act(&mut self, name: u32, cx: &mut f32) { if let Some(entry) = self.probe.upset(name) { self.replay(entry, cx) } }
pub fn number(&mut self, name: u32, cx: &mut f32) -> u32 { self.act(name, cx); self.probe.roll(4) }
pub fn flag(&mut self, name: u32, cx: &mut f32) -> bool { self.number(name, cx) > 1 }";

pub fn source(plan: &Plan) -> String {
    let (classes, real_class, kind) = match plan.has_subclass {
        true => (open_class(plan) + &subclass(plan), "Player<Understudy>", "kind: Understudy"),
        false => (closed_class(plan), "Player", ""),
    };
    format!(
        "{classes}
actor!({real_class}, state, context_for);
pub fn make(probe: Probe) -> Box<dyn Actor> {{
    Box::new(Player {{ id: \"player\", state: State::default(), probe, total: 0, {kind} }})
}}"
    )
}

fn closed_class(plan: &Plan) -> String {
    format!(
        "#[derive(Stateful)]
pub struct Player {{ #[id] id: &'static str, #[state] state: State<Self>, probe: Probe, total: u32 }}
#[statekit::states(context = f32)]
{}",
        root_module(plan, "")
    )
}

fn open_class(plan: &Plan) -> String {
    format!(
        "#[derive(Stateful)]
pub struct Player<K: player::PlayerKind = ()> {{
    #[id] id: &'static str, #[state] state: State<Self>, probe: Probe, total: u32, kind: K,
}}
#[statekit::states(open, context = f32, derive(Clone, Debug, PartialEq, Serialize, Deserialize))]
{}",
        root_module(plan, "<K>")
    )
}

fn root_module(plan: &Plan, generics: &str) -> String {
    let [global, base, derived] = [Block::Global, Block::Base, Block::Derived].map(|block| handlers(plan, block));
    let base_attribute = attribute(plan, Block::Base, Some("initial"));
    let derived_attribute = attribute(plan, Block::Derived, Some("extends = Base"));
    format!(
        "pub mod player {{
use super::*;
impl{generics} Player{generics} {{\n{FUNCTIONS_THAT_DO_NOT_WAIT}\n{EVENT_FUNCTIONS}\n{global}}}
{base_attribute} impl{generics} Base for Player{generics} {{\n{base}}}
{derived_attribute} impl{generics} Derived for Player{generics} {{\n{derived}}}
}}\n"
    )
}

fn subclass(plan: &Plan) -> String {
    let states = [(Block::SubclassBase, "Base"), (Block::SubclassDerived, "Derived")].map(|(block, state)| {
        format!("{} impl {state} for Player<Understudy> {{\n{}}}", attribute(plan, block, None), handlers(plan, block))
    });
    format!(
        "pub struct Understudy;
#[statekit::states(extends = player)]
pub mod understudy {{\nuse super::*;\nimpl Player<Understudy> {{\n{}}}\n{}}}",
        handlers(plan, Block::SubclassGlobal),
        lines(states)
    )
}

fn attribute(plan: &Plan, block: Block, option: Option<&str>) -> String {
    let ignoring = plan.versions.iter().filter(|version| version.block == block && version.body.is_none());
    let ignored: Vec<_> = ignoring.map(|version| name(version.handler)).collect();
    let ignores = (!ignored.is_empty()).then(|| format!("ignores({})", ignored.join(", ")));
    let options: Vec<_> = option.map(String::from).into_iter().chain(ignores).collect();
    if options.is_empty() { "#[state]".into() } else { format!("#[state({})]", options.join(", ")) }
}

fn name(handler: Handler) -> &'static str {
    match handler {
        Handler::Label(label) => LABELS[label],
        Handler::Latent(function) => FUNCTIONS[function].name,
    }
}

fn handlers(plan: &Plan, block: Block) -> String {
    lines(plan.versions.iter().filter(|version| version.block == block).filter_map(|&version| {
        let body = Writer::new(Dialect::Label, plan, version, version.body?).body();
        Some(format!("{} {body}", signature(plan, version)))
    }))
}

fn signature(plan: &Plan, version: Version) -> String {
    let name = name(version.handler);
    let Handler::Latent(function) = version.handler else {
        return format!("#[label] async fn {name}(&mut self, dt: f32, cx: &mut f32)");
    };
    let (parameters, result) = (FUNCTIONS[function].written_parameters(), FUNCTIONS[function].result.written());
    let visibility = if plan.has_subclass && version.block == Block::Global { "pub " } else { "" };
    format!("#[latent] {visibility}async fn {name}(&mut self, {parameters}dt: f32, cx: &mut f32) -> {result}")
}
