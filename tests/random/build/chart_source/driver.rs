//! Writes the code through which a test moves and inspects an object.

use super::Class;
use crate::lines;

impl Class<'_> {
    /// The global function that carries out an `Action`.
    pub(super) fn perform(&self) -> String {
        let (chart, cx) = (self.chart, self.with_context("cx"));
        let mut arms = vec![
            format!("Action::GotoId(state) => self.goto(id(state), {cx}),"),
            format!("Action::Hit(force) => self.hit(force, {cx}),"),
            format!("Action::Poke => self.poke({cx}),"),
        ];
        if chart.stack > 0 {
            arms.push(format!("Action::Move(Move::Pop, _) => log(&self.pop_state({cx}).to_string()),"));
            let has_room = format!("self.state.paused().count() < {}", chart.stack);
            arms.push(format!("Action::PushIfRoom(state) => if {has_room} {{ self.push_state(id(state), {cx}) }},"));
        }
        for number in chart.states_of(self.class) {
            let (state, target) = (&chart.states[number], self.target(number));
            arms.push(format!("Action::Move(Move::Goto({number}), value) => self.goto({target}, {cx}),"));
            if chart.stack > 0 && state.line.is_none() {
                arms.push(format!("Action::Move(Move::Push({number}), value) => self.push_state({target}, {cx}),"));
                arms.push(format!(
                    "Action::Move(Move::Replace({number}), value) => self.replace_state({target}, {cx}),"
                ));
            }
            if !chart.is_concrete(number) && !chart.is_region(number) {
                arms.push(format!("Action::Reenter({number}, value) => self.goto(statekit::reenter({target}), {cx}),"));
            }
            if state.history.is_some() {
                arms.push(format!("Action::Forget({number}) => self.state.forget::<S{number}>(),"));
            }
        }
        format!(
            "pub fn perform(&mut self, action: Action{}) {{
    let id = |state: usize| format!(\"S{{state}}\").parse::<Id<Self>>().ok().unwrap();
    match action {{\n{}_ => unreachable!(\"{{action:?}}\") }}
}}",
            self.with_context(", cx: &mut World"),
            lines(arms)
        )
    }

    pub(super) fn driver(&self) -> String {
        let Self { chart, class } = *self;
        let (type_name, cx) = (["C0", "C0<C1>"][class], self.with_context("&mut World { second: 1.0 }"));
        let states = chart.states_of(class);
        let imports = lines(states.iter().map(|&state| format!("use c{}::S{state};", chart.states[state].class)));
        let mut looks = Vec::new();
        for &state in &states {
            looks.push(format!("if self.state.is::<S{state}>() {{ view.families.push({state}) }}"));
            if chart.stack > 0 && chart.states[state].line.is_none() && chart.is_concrete(state) {
                looks.push(format!("if self.state.is_paused::<S{state}>() {{ view.paused_families.push({state}) }}"));
            }
            if chart.states[state].has_data {
                looks.push(format!(
                    "if let Some(S{state}(token)) = self.state.get() {{ view.data.push(({state}, token.clone().into())) }}"
                ));
            }
            if (0..=class).any(|class| chart.blocks.get(&(class, Some(state))).is_some_and(|it| it.after.is_some())) {
                looks.push(format!(
                    "if self.state.is::<S{state}>() {{ view.timers.push(({state}, self.state.elapsed::<S{state}>())) }}"
                ));
            }
            if chart.is_region(state) {
                looks.push(format!("view.regions.push(self.state.id_in::<S{state}>().map(number));"));
            }
        }
        if chart.stack > 0 {
            looks.push("view.paused = self.state.paused().map(number).collect();".into());
        }
        let interlude = match chart.stack {
            0 => String::new(),
            room => format!(
                "if self.state.paused().count() < {room} {{ self.push_state(c0::S900, {cx}); self.pop_state({cx}); }}"
            ),
        };
        let asked = if chart.has_context { "&World { second: 1.0 }" } else { "&()" };
        format!(
            "pub fn make{class}() -> Box<dyn Object> {{ Box::new(<{type_name}>::default()) }}
const _: () = {{
{imports}
impl Object for {type_name} {{
    fn begin_play(&mut self) {{ self.start({cx}) }}
    fn tick(&mut self, dt: f32) {{ self.update(dt, {cx}) }}
    fn act(&mut self, action: Action) {{ self.perform(action, {cx}) }}
    fn view(&self) -> View {{
        let ids = self.state.ids().filter(|id| !is_extra(id)).map(number).collect();
        let mut view = View {{ ids, value: self.value().into(), ..View::default() }};
        {}
        view
    }}
    fn push_and_pop(&mut self) {{ {interlude} }}
    fn explain(&self, report: &mut dyn FnMut(Candidate)) {{ statekit::live::explain(self, {asked}, report) }}
    fn reload(&mut self, medium: Medium) {{
        let mut fresh = Self::default();
        match medium {{
            Medium::Json => fresh.state = through_json(&self.state),
            Medium::Postcard => fresh.state = through_postcard(&self.state),
            Medium::SaveGame => through_save_game(self, &mut fresh),
            Medium::Clone => fresh.state = self.state.clone(),
        }}
        *self = fresh;
    }}
}}
}};",
            lines(looks)
        )
    }
}
