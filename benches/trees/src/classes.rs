//! Writes a tree as statekit classes.

use crate::tree::{Body, OWN_HOOKS, Tree, Version};

/// How the hooks reach the tally.
#[derive(Clone, Copy)]
pub enum Hooks {
    Direct,
    /// Through methods that the macro cannot see. Those might call `goto`, so the class gets the guard.
    OutsideHelpers,
}

/// The closed class `Bot`.
pub fn one_class(tree: &Tree, hooks: Hooks) -> String {
    let helpers = match hooks {
        Hooks::Direct => "",
        Hooks::OutsideHelpers => {
            "impl Bot {
    fn entered(&mut self, state: u32) { self.tally.enter(state); }
    fn left(&mut self, state: u32) { self.tally.exit(state); }
}"
        }
    };
    let blocks = Writer { tree, hooks, class: None, generics: "", object: "Bot" }.blocks();
    format!(
        "#[derive(statekit::Stateful, Default)]
pub struct Bot {{ #[state] state: statekit::State<Self>, tally: common::Tally }}
{helpers}
#[statekit::states]
mod bot {{\nuse super::*;\n{blocks}}}\n"
    )
}

/// The modules of `Pawn` and `Soldier`, the first two of three classes.
pub fn parents(tree: &Tree) -> String {
    let pawn = Writer { tree, hooks: Hooks::Direct, class: Some(0), generics: "<K>", object: "Pawn<K>" };
    let soldier = Writer { class: Some(1), object: "Pawn<Soldier<K>>", ..pawn };
    pawn.module("open", "pawn") + &soldier.module("extends = pawn, open", "soldier")
}

/// The module of `Veteran`, the third.
pub fn subclass(tree: &Tree) -> String {
    Writer { tree, hooks: Hooks::Direct, class: Some(2), generics: "", object: "Pawn<Soldier<Veteran>>" }
        .module("extends = common::classes::soldier", "veteran")
}

struct Writer<'a> {
    tree: &'a Tree,
    hooks: Hooks,
    /// `None` for a class that has the whole tree.
    class: Option<usize>,
    generics: &'a str,
    object: &'a str,
}

impl Writer<'_> {
    fn has(&self, class: usize) -> bool {
        self.class.is_none_or(|own| own == class)
    }

    fn module(&self, options: &str, name: &str) -> String {
        format!("#[statekit::states({options})]\npub mod {name} {{\nuse super::*;\n{}}}\n", self.blocks())
    }

    fn blocks(&self) -> String {
        let Self { generics, object, tree, .. } = self;
        let globals = self.versions(&tree.globals, "pub ", "");
        let globals = (!globals.is_empty()).then(|| format!("impl{generics} {object} {{\n{globals}}}\n"));
        globals.into_iter().chain((0..tree.states.len()).filter_map(|state| self.block(state))).collect()
    }

    fn block(&self, number: usize) -> Option<String> {
        let (Self { generics, object, .. }, state) = (self, &self.tree.states[number]);
        let versions = self.versions(&state.versions, "", if state.base.is_some() { "super" } else { "global" });
        let (options, hooks) = match self.has(state.class) {
            true => (self.options(number), self.hooks(number)),
            false if versions.is_empty() => return None,
            false => Default::default(),
        };
        let name = &state.name;
        Some(format!("#[state({options})]\nimpl{generics} {name} for {object} {{\n{hooks}{versions}}}\n"))
    }

    fn options(&self, number: usize) -> String {
        let (tree, state) = (self.tree, &self.tree.states[number]);
        let options = [
            state.is_abstract.then(|| "abstract".into()),
            state.base.map(|base| format!("extends = {}", tree.states[base].name)),
            (tree.initial == number).then(|| "initial".into()),
        ];
        options.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn hooks(&self, number: usize) -> String {
        let (enter, exit) = match self.hooks {
            Hooks::Direct => ("tally.enter", "tally.exit"),
            Hooks::OutsideHelpers => ("entered", "left"),
        };
        let pair = |suffix: &str, number: usize| {
            format!(
                "    fn enter{suffix}(&mut self) {{ self.{enter}({number}); }}
    fn exit{suffix}(&mut self) {{ self.{exit}({number}); }}\n"
            )
        };
        let state = &self.tree.states[number];
        let of_family = state.has_family_hooks.then(|| pair("_family", number));
        of_family.into_iter().chain(state.has_own_hooks.then(|| pair("", number + OWN_HOOKS))).collect()
    }

    /// `above` is the keyword that reaches the next version.
    fn versions(&self, versions: &[Version], visibility: &str, above: &str) -> String {
        let version = |&Version { function, body, .. }: &Version| {
            let (name, parameter) = (function.name(), if function.moves() { "" } else { ", arg: u32" });
            let body = match body {
                Body::Tally(number) => format!("self.tally.version({number}, arg);"),
                Body::TallyThenSuper(number) => format!("self.tally.version({number}, arg); {above}.{name}(arg);"),
                Body::Goto(target) => format!("self.goto({});", self.tree.states[target].name),
            };
            format!("    {visibility}fn {name}(&mut self{parameter}) {{ {body} }}\n")
        };
        versions.iter().filter(|it| self.has(it.class)).map(version).collect()
    }
}
