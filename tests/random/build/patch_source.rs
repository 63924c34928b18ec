//! Writes two releases of a class, with a state for each random patch.

use crate::lines;
use crate::patch::{Block, PATCHES, Patch, Statement, Wait};

pub fn all() -> String {
    let patches: Vec<_> = (0..PATCHES).map(Patch::random).collect();
    let edits = patches.iter().enumerate().map(|(seed, patch)| format!("// S{seed}: {:?}", patch.edit));
    lines(edits)
        + &release("old", patches.iter().map(|patch| &patch.old))
        + &release("new", patches.iter().map(|patch| &patch.new))
}

fn release<'a>(name: &str, scripts: impl Iterator<Item = &'a Block>) -> String {
    let states = scripts.enumerate().map(|(seed, script)| {
        let body = block(script, &mut Vec::new());
        format!("#[state] impl S{seed} for Npc {{ #[label] async fn begin(&mut self, dt: f32) {{\n{body} }} }}")
    });
    format!(
        "#[statekit::states] pub mod {name} {{
            #[derive(statekit::Stateful, Default)]
            pub struct Npc {{ #[id] id: u8, #[state] pub state: statekit::State<Self>, pub mood: u32, pub said: Vec<String> }}
            impl Npc {{ #[latent] async fn pause(&mut self, _: f32) {{ sleep(1.0).await }} }}
            {}
        }}",
        lines(states)
    )
}

/// `loops` has the number and the variable of each loop around it.
fn block(statements: &Block, loops: &mut Vec<(u32, String)>) -> String {
    lines(statements.iter().map(|statement| match statement {
        Statement::Say(number) => format!("self.said.push(\"{number}\".into());"),
        Statement::Wait(_, Wait::Sleep(halves)) => format!("sleep({:?}).await;", *halves as f32 / 2.0),
        Statement::Wait(_, Wait::NextUpdate) => "next_update().await;".into(),
        Statement::Wait(_, Wait::Call) => "self.pause(dt).await;".into(),
        Statement::If(bit, expected, first, second) => {
            let test = if *expected { "==" } else { "!=" };
            format!(
                "if self.mood >> {bit} & 1 {test} 1 {{ {} }} else {{ {} }}",
                block(first, loops),
                block(second, loops)
            )
        }
        Statement::For { number, variable, rounds, body } => {
            loops.push((*number, format!("{variable}{number}")));
            let body = block(body, loops);
            loops.pop();
            format!("for {variable}{number} in 0..{rounds} {{ {body} }}")
        }
        Statement::SayRound(number) => {
            let (_, variable) = loops.iter().find(|(it, _)| it == number).expect("the loop is around it");
            format!("self.said.push(format!(\"{number}:{{{variable}}}\"));")
        }
        Statement::Let(number) if number % 2 == 1 => format!("let local{number}: String = \"{number}\".into();"),
        Statement::Let(number) => format!("let local{number}: u32 = {number};"),
        Statement::SayLocal(number) => format!("self.said.push(local{number}.to_string());"),
    }))
}
