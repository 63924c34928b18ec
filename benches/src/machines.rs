//! Source code of large flat machines, for the compile-time rows. Every state has both hooks.

pub const EVENTS: usize = 20;

/// Stands in one hook, for an edit to replace.
pub const EDIT: &str = "EDIT";

#[derive(Clone, Copy)]
pub struct Shape {
    pub states: usize,
    /// How many of the events each state handles.
    pub handled: usize,
}

impl Shape {
    fn each_state(self, code: impl Fn(usize) -> String) -> String {
        (0..self.states).map(|state| code(state) + "\n").collect()
    }

    /// `code` gets each event that the state handles, and its target.
    fn each_transition(self, state: usize, code: impl Fn(usize, usize) -> String) -> String {
        let target = |event| (state + 1 + (7 * state + 13 * event) % (self.states - 1)) % self.states;
        let handled = (0..EVENTS).filter(|event| (state + event).is_multiple_of(EVENTS / self.handled));
        handled.map(|event| code(event, target(event)) + "\n").collect()
    }

    /// The last arm of a `match` on the event.
    fn otherwise(self, code: &str) -> String {
        if self.handled < EVENTS { format!("_ => {code},") } else { String::new() }
    }
}

fn each_event(code: impl Fn(usize) -> String) -> String {
    (0..EVENTS).map(|event| code(event) + "\n").collect()
}

fn event_enum() -> String {
    format!("#[derive(Clone, Copy)] pub enum Event {{ {} }}", each_event(|event| format!("E{event},")))
}

fn enter(state: usize) -> String {
    let value = if state == 1 { EDIT.into() } else { (100 + state).to_string() };
    format!("self.acc = self.acc.wrapping_mul(31).wrapping_add({value});")
}

fn exit(state: usize) -> String {
    format!("self.acc = self.acc.wrapping_mul(31).wrapping_add({});", 200 + state)
}

pub fn by_hand(shape: Shape) -> String {
    let arm = |state| {
        let arms = shape.each_transition(state, |event, to| format!("Event::E{event} => State::S{to},"));
        format!("State::S{state} => match event {{ {arms} {} }},", shape.otherwise("return"))
    };
    let hooks =
        |hook: fn(usize) -> String| shape.each_state(|state| format!("State::S{state} => {{ {} }}", hook(state)));
    format!(
        "{}
        #[derive(Clone, Copy)] pub enum State {{ {} }}
        pub struct Machine {{ pub state: State, pub acc: u32 }}
        impl Machine {{
            pub fn handle(&mut self, event: Event) {{
                let to = match self.state {{ {} }};
                self.exit();
                self.state = to;
                self.enter();
            }}
            fn enter(&mut self) {{ match self.state {{ {} }} }}
            fn exit(&mut self) {{ match self.state {{ {} }} }}
        }}",
        event_enum(),
        shape.each_state(|state| format!("S{state},")),
        shape.each_state(arm),
        hooks(enter),
        hooks(exit),
    )
}

pub fn statig(shape: Shape) -> String {
    let state = |state| {
        let arms = shape.each_transition(state, |event, to| format!("Event::E{event} => Transition(State::s{to}()),"));
        format!(
            r#"#[state(entry_action = "enter_{state}", exit_action = "exit_{state}")]
            fn s{state}(event: &Event) -> Outcome<State> {{ match event {{ {arms} {} }} }}
            #[action] fn enter_{state}(&mut self) {{ {} }}
            #[action] fn exit_{state}(&mut self) {{ {} }}"#,
            shape.otherwise("Handled"),
            enter(state),
            exit(state),
        )
    };
    format!(
        r#"use statig::prelude::*;
        {}
        pub struct Machine {{ pub acc: u32 }}
        #[state_machine(initial = "State::s0()")]
        impl Machine {{ {} }}"#,
        event_enum(),
        shape.each_state(state),
    )
}

/// One function that matches on an event enum.
pub fn statekit_by_enum(shape: Shape) -> String {
    let handler = |state| {
        let arms = shape.each_transition(state, |event, to| format!("Event::E{event} => self.goto(S{to}),"));
        format!("fn handle(&mut self, event: Event) {{ match event {{ {arms} {} }} }}", shape.otherwise("()"))
    };
    event_enum() + &statekit(shape, "pub fn handle(&mut self, _: Event) {}", handler)
}

/// One function for each event.
pub fn statekit_by_functions(shape: Shape) -> String {
    let handler = |event, to| format!("fn e{event}(&mut self) {{ self.goto(S{to}) }}");
    let globals = each_event(|event| format!("pub fn e{event}(&mut self) {{}}"));
    statekit(shape, &globals, |state| shape.each_transition(state, handler))
}

fn statekit(shape: Shape, globals: &str, handlers: impl Fn(usize) -> String) -> String {
    let block = |state| {
        format!(
            "#[state{}] impl S{state} for Machine {{
                fn enter(&mut self) {{ {} }}
                fn exit(&mut self) {{ {} }}
                {}
            }}",
            if state == 0 { "(initial)" } else { "" },
            enter(state),
            exit(state),
            handlers(state),
        )
    };
    format!(
        "#[derive(statekit::Stateful)]
        pub struct Machine {{ #[state] pub state: statekit::State<Self>, pub acc: u32 }}
        #[statekit::states]
        pub mod machine {{ use super::*; impl Machine {{ {globals} }} {} }}",
        shape.each_state(block),
    )
}

/// A flat machine in which each state is the target of one global condition.
pub fn statekit_with_global_conditions(states: usize) -> String {
    let shape = Shape { states, handled: 0 };
    let conditions = shape.each_state(|state| {
        format!("#[transition(to = S{state})] fn is_{state}(&self) -> bool {{ self.acc == {state} }}")
    });
    let blocks = shape.each_state(|state| {
        let initial = if state == 0 { "(initial)" } else { "" };
        format!("#[state{initial}] impl S{state} for Machine {{ fn enter(&mut self) {{ {} }} }}", enter(state))
    });
    format!(
        "#[derive(statekit::Stateful, Default)]
        pub struct Machine {{ #[state] state: statekit::State<Self>, acc: u32 }}
        #[statekit::states]
        pub mod machine {{ use super::*; impl Machine {{ {conditions} }} {blocks} }}
        pub fn tick(machine: &mut Machine) {{ machine.update(1.0) }}"
    )
}
