//! Writes a plan as real futures.
//!
//! Each function takes `state`, which is 0 for `Base` and 1 for `Derived`, and `from`, the place in the lookup order at
//! which the search for a version starts.

use super::plan::{Block, FUNCTIONS, Handler, Plan};
use super::writer::Writer;
use crate::dialect::{Dialect, LABELS};
use crate::lines;

pub fn source(plan: &Plan) -> String {
    let functions = lines(FUNCTIONS.iter().enumerate().map(|(number, function)| {
        let (name, parameters, result) = (function.name, function.written_parameters(), function.result.written());
        format!(
            "fn {name}(stage: &Stage, state: usize, from: usize, {parameters}) \
            -> Pin<Box<dyn Future<Output = {result}> + '_>> {{\n{}}}",
            first_version(plan, Handler::Latent(number))
        )
    }));
    let labels =
        lines((0..LABELS.len()).map(|label| format!("{label} => {}", first_version(plan, Handler::Label(label)))));
    format!(
        "const FIRST_BLOCKS: [usize; 2] = [{}, {}];
{functions}pub fn future(entry: usize, stage: Rc<Stage>) -> Label {{
let state = entry / 3;
let from = FIRST_BLOCKS[state];
match entry % 3 {{\n{labels}_ => unreachable!() }}
}}\n",
        Block::SubclassBase.place(),
        Block::SubclassDerived.place()
    )
}

fn first_version(plan: &Plan, handler: Handler) -> String {
    let arms = lines(plan.versions.iter().filter(|version| version.handler == handler).map(|&version| {
        let body = version.body.map(|seed| Writer::new(Dialect::Future, plan, version, seed).body());
        let body = match (body, handler) {
            (None, _) => "{ Default::default() }".into(),
            (Some(body), Handler::Label(_)) => format!("{{ let stage = &*stage; {body}; End::Finished }}"),
            (Some(body), Handler::Latent(_)) => body,
        };
        format!("..={} => Box::pin(async move {body}),", version.block.place())
    }));
    format!("match from {{\n{arms}_ => unreachable!() }}")
}
