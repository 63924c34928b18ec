//! Writes a machine as statekit classes.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::lines;
use crate::machine::{Block, MACHINES, Machine, Name, Place, Step, Target, Version};

/// With `in_parts`, each class is cut into random parts.
pub fn all(in_parts: bool) -> String {
    let mut modules = Vec::new();
    let mut makers = Vec::new();
    for seed in 0..MACHINES {
        let machine = Machine::random(seed);
        let class = |class| Class { machine: &machine, class };
        let mut rng = Rng::with_seed(seed);
        let classes = (0..machine.classes()).map(|it| class(it).source(in_parts.then_some(&mut rng)));
        modules.push(format!("pub mod m{seed} {{\nuse super::*;\n{}}}", lines(classes)));
        makers.extend((0..machine.classes()).map(|class| format!("({seed}, {class}, m{seed}::make{class}),")));
    }
    format!("{}pub const CLASSES: &[(u64, usize, Maker)] = &[\n{}];", lines(modules), lines(makers))
}

/// The class's module is number 0. Its own parts follow, and then its shared ones.
const OWN_PARTS: RangeInclusive<usize> = 1..=2;
const MODULES: usize = 5;

struct Class<'a> {
    machine: &'a Machine,
    class: usize,
}

impl Class<'_> {
    fn is_open(&self) -> bool {
        self.class + 1 < self.machine.classes()
    }

    /// `C0<C1<C2<K>>>`, or without the `K`.
    fn type_name(&self, generic: bool) -> String {
        let innermost = if generic { "<K>" } else { "" };
        (0..=self.class).rev().fold(innermost.into(), |inner, class| match class {
            0 => format!("C0{inner}"),
            _ => format!("<C{class}{inner}>"),
        })
    }

    fn with_context<'a>(&self, text: &'a str) -> &'a str {
        if self.machine.has_context { text } else { "" }
    }

    fn source(&self, cutter: Option<&mut Rng>) -> String {
        let Self { machine, class } = *self;
        let declaration = match (class, self.is_open()) {
            (0, true) => "#[derive(Stateful)]
                pub struct C0<K: c0::C0Kind = ()> { #[state] state: State<Self>, probe: Probe, kind: K }"
                .into(),
            (0, false) => {
                "#[derive(Stateful)] pub struct C0 { #[state] state: State<Self>, probe: Probe, kind: () }".into()
            }
            (_, true) => format!("#[derive(Default)] pub struct C{class}<K = ()> {{ kind: K }}"),
            (_, false) => format!("#[derive(Default)] pub struct C{class};"),
        };
        let in_parts = cutter.is_some();
        let [module, parts @ ..] = self.modules(cutter);
        let names: Vec<_> = (1..MODULES).map(|part| format!("c{class}_part{part}")).collect();
        let parts = (1..).zip(names.iter().zip(parts)).filter(|_| in_parts).map(|(number, (name, items))| {
            let options = if OWN_PARTS.contains(&number) { format!("(of = c{class})") } else { String::new() };
            format!("#[statekit::part{options}]\npub mod {name} {{\nuse super::*;\n{items}}}")
        });
        let options = [
            (in_parts, format!("parts({})", names.join(", "))),
            (class > 0, format!("extends = c{}", class.saturating_sub(1))),
            (self.is_open(), "open".into()),
            (class == 0 && machine.has_context, "context = World<'_>".into()),
            (class == 0 && machine.unrealscript, "lookup = unrealscript".into()),
            (class == 0 && machine.is_saved && self.is_open(), "derive(Serialize, Deserialize)".into()),
        ];
        format!(
            "{declaration}\n#[allow(deprecated, reason = \"nothing may happen to name a label\")]\n#[statekit::states({})]\npub mod c{class} {{\nuse super::*;\n{module}}}\n{}{}",
            chosen(options),
            lines(parts),
            self.driver()
        )
    }

    /// The items of each of the class's modules.
    fn modules(&self, mut cutter: Option<&mut Rng>) -> [String; MODULES] {
        let Self { machine, class } = *self;
        let mut modules = <[Vec<String>; MODULES]>::default();
        let mut blocks: Vec<_> = machine.blocks.iter().filter(|(place, _)| place.class == class).collect();
        // A state may be written before the one it extends.
        Rng::with_seed(machine.blocks.len() as u64).shuffle(&mut blocks);
        if cutter.is_some() {
            modules[0].push(format!("{} {{}}", self.head(None, false)));
        }
        for (&place, block) in blocks {
            // UnrealScript's `super` skips the class's own global block, and would not skip that of a shared part.
            let choices = if machine.unrealscript { OWN_PARTS.end() + 1 } else { MODULES };
            let module = cutter.as_mut().map_or(0, |rng| rng.usize(..choices));
            let mut coin = || cutter.as_mut().is_some_and(|rng| rng.bool());
            let is_for_self = module > *OWN_PARTS.end() || coin();
            let (moved, kept): (Vec<_>, Vec<_>) =
                block.versions.iter().partition(|_| OWN_PARTS.contains(&module) && coin() && coin());
            modules[module].extend(self.data(place));
            modules[module].push(self.block(place, block, &kept, is_for_self));
            if !moved.is_empty() {
                modules[0].push(self.more_of_block(place, &moved));
            }
        }
        modules.map(lines)
    }

    fn data(&self, place: Place) -> Option<String> {
        let state = place
            .state
            .filter(|&it| self.machine.states[it].class == self.class && self.machine.states[it].has_data)?;
        let serde = if self.machine.is_saved { ", Serialize, Deserialize" } else { "" };
        Some(format!("#[derive(Default{serde})] pub struct S{state}(pub u32);"))
    }

    fn head(&self, state: Option<usize>, is_for_self: bool) -> String {
        let generics = if self.is_open() && !is_for_self { "<K>" } else { "" };
        let type_name = if is_for_self { "Self".to_owned() } else { self.type_name(self.is_open()) };
        format!("impl{generics} {}{type_name}", state.map(|state| format!("S{state} for ")).unwrap_or_default())
    }

    /// The bodies among the versions, and the option for the others.
    fn versions(&self, place: Place, versions: &[(&Name, &Version)]) -> (String, (bool, String)) {
        let mut bodies = Vec::new();
        let mut ignored = Vec::new();
        for &(&name, version) in versions {
            match version {
                Version::Steps(steps) => bodies.push(self.version(place, name, steps)),
                Version::Ignores => ignored.push(name.to_string()),
            }
        }
        (lines(bodies), (!ignored.is_empty(), format!("ignores({})", ignored.join(", "))))
    }

    /// Versions of a block whose rest is in one of the class's own parts.
    fn more_of_block(&self, place: Place, versions: &[(&Name, &Version)]) -> String {
        let (bodies, ignores) = self.versions(place, versions);
        let attribute = place.state.map(|_| format!("#[state({})]\n", chosen([ignores]))).unwrap_or_default();
        format!("{attribute}{} {{\n{bodies}}}", self.head(place.state, true))
    }

    fn block(&self, place: Place, block: &Block, versions: &[(&Name, &Version)], is_for_self: bool) -> String {
        let head = self.head(place.state, is_for_self);
        let conditions = lines(block.conditions.iter().map(|condition| {
            let (name, target, cx) = (&condition.name, condition.target, self.with_context(", _: &World<'_>"));
            format!(
                "#[transition(to = S{target})] fn {name}(&self{cx}) -> bool {{ self.probe.ask(\"{place}.{name}\") }}"
            )
        }));
        let (bodies, ignores) = self.versions(place, versions);
        let body = conditions + &bodies;
        let Some(number) = place.state else { return format!("{head} {{\n{body}}}") };
        let state = &self.machine.states[number];
        let (is_new, (seconds, target)) = (state.class == self.class, block.after.unwrap_or_default());
        let options = chosen([
            (block.names_base, format!("extends = S{}", state.base.unwrap_or_default())),
            (self.machine.initials[self.class] == place.state, "initial".into()),
            (is_new && state.is_abstract, "abstract".into()),
            (is_new && state.default.is_some(), format!("default = S{}", state.default.unwrap_or_default())),
            ignores,
            (block.after.is_some(), format!("after({seconds:?}, S{target})")),
        ]);
        format!("#[state({options})]\n{head} {{\n{body}}}")
    }

    fn version(&self, place: Place, name: Name, steps: &[Step]) -> String {
        let (prefix, parameters, shown) = match name {
            Name::Function(_) => ("pub ", "", ""),
            Name::Enter => ("", ", from: Option<Id<Self>>", "{from:?}"),
            Name::Exit => ("", ", to: Id<Self>", "{to}"),
            Name::Update => ("", ", dt: f32", "{dt}"),
            Name::EnterFamily | Name::ExitFamily => ("", "", ""),
            Name::Changed => ("", ", from: Id<Self>, to: Id<Self>", "{from} {to}"),
            Name::Begin | Name::Rest => ("#[label] async ", ", _: f32", ""),
        };
        let (returns, result) = match name {
            Name::Function(_) => (" -> usize", place.code().to_string()),
            _ => ("", String::new()),
        };
        let (cx, data) = (self.with_context(", cx: &mut World<'_>"), self.data_of(place.state));
        let steps = lines(steps.iter().map(|step| format!("    if self.probe.coin() {{ {} }}", self.step(step))));
        format!(
            "{prefix}fn {name}(&mut self{parameters}{cx}){returns} {{
    self.probe.log(format!(\"{place}.{name}({shown}) in {{}} with {{:?}}\", self.state.id(), {data}));
{steps}{result}}}"
        )
    }

    fn data_of(&self, state: Option<usize>) -> String {
        match state.filter(|&state| self.machine.states[state].has_data) {
            Some(state) => format!("self.state.get::<S{state}>().map(|data| data.0)"),
            None => "None::<u32>".into(),
        }
    }

    fn step(&self, step: &Step) -> String {
        let (receiver, name) = match step {
            Step::Call(name) => ("self".into(), name),
            Step::Super(name) => ("super".into(), name),
            Step::SuperOf(base, name) => (format!("super::<S{base}>"), name),
            Step::Global(name) => ("global".into(), name),
            Step::Goto(target) => return format!("self.goto({}{});", self.target(target), self.with_context(", cx")),
            Step::Bump(state) => return format!("if let Some(S{state}(n)) = self.state.get_mut() {{ *n += 1 }}"),
            Step::JumpToRest => return "jump!(rest);".into(),
        };
        let cx = self.with_context("cx");
        match name {
            // One statement, so that a label still logs the result of a call that made a transition.
            Name::Function(_) => format!("({receiver}.{name}({cx}), &self.probe).log();"),
            Name::Update => format!("{receiver}.update(dt, {cx});"),
            _ => format!("{receiver}.{name}({cx});"),
        }
    }

    fn target(&self, Target { state, data }: &Target) -> String {
        let mut parts: Vec<_> = data.iter().map(|(family, value)| format!("S{family}({value})")).collect();
        if !self.machine.states[*state].has_data {
            parts.push(format!("S{state}"));
        } else if data.last().is_none_or(|(family, _)| family != state) {
            parts.push(format!("C{}State::S{state}", self.class));
        }
        if parts.len() == 1 { parts.concat() } else { format!("({})", parts.join(", ")) }
    }

    fn driver(&self) -> String {
        let Self { machine, class } = *self;
        let (type_name, cx) = (self.type_name(false), self.with_context("&mut World(&mut 0)"));
        let traits = lines((1..=class).map(|class| format!("use c{class}::C{class}Class as _;")));
        let states = machine.states_of(class);
        let imports = lines(states.iter().map(|&state| format!("use c{}::S{state};", machine.states[state].class)));
        let calls =
            lines(machine.functions_of(class).iter().map(|number| format!("{number} => self.f{number}({cx}),")));
        let families = lines(states.iter().map(|&state| {
            format!("if self.state.is::<S{state}>() {{ families.push(({state}, {})) }}", self.data_of(Some(state)))
        }));
        let reload = "fn reload(&mut self) { self.state = through_json(&self.state) }";
        let reload = if machine.is_saved { reload } else { "" };
        format!(
            "pub fn make{class}(probe: Probe) -> Box<dyn Object> {{
    let object: {type_name} = C0 {{ state: State::default(), probe, kind: Default::default() }};
    Box::new(object)
}}
const _: () = {{
{traits}{imports}
impl Object for {type_name} {{
    fn probe(&self) -> &Probe {{ &self.probe }}
    fn begin_play(&mut self) {{ self.start({cx}) }}
    fn tick(&mut self, dt: f32) {{ self.update(dt, {cx}) }}
    fn call(&mut self, function: usize) -> usize {{ match function {{ {calls} _ => unreachable!() }} }}
    fn enter_by_id(&mut self, state: usize) {{ self.goto(format!(\"S{{state}}\").parse::<Id<Self>>().unwrap(), {cx}) }}
    fn inspect(&self) -> (String, Vec<(usize, Option<u32>)>) {{
        let mut families = Vec::new();
        {families}
        (self.state.id().to_string(), families)
    }}
    {reload}
}}
}};"
        )
    }
}

fn chosen<const N: usize>(options: [(bool, String); N]) -> String {
    options.into_iter().filter(|(wanted, _)| *wanted).map(|(_, option)| option).collect::<Vec<_>>().join(", ")
}
