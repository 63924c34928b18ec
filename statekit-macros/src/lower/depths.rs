//! Follows the latent calls in each state, to find how deep they go and which frames share room.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::class::Class;
use crate::diagnostic::Errors;
use crate::limits;
use crate::shape::{BlockId, FrameId, FunctionId, Role, Script, StateKey, Wait};

/// For each depth, the frames that can stand there. Labels run at depth 0.
pub fn of_scripts(class: &Class, errors: &mut Errors) -> Vec<BTreeSet<FrameId>> {
    let scripts = &class.shape.scripts;
    let places = scripts.iter().enumerate().map(|(place, script)| ((script.block, script.function), place)).collect();
    let is_label = |script: &Script| class.shape.functions[script.function].role == Role::Label;
    let mut depths = vec![(0..scripts.len()).filter(|&place| is_label(&scripts[place])).collect::<HashSet<_>>()];

    let callers: Vec<_> =
        (0..scripts.len()).filter(|&it| scripts[it].waits.iter().any(|wait| wait.calls.is_some())).collect();
    for state in class.shape.concrete() {
        let mut calls = Calls { class, places: &places, state, path: Vec::new(), heights: HashMap::new() };
        let running =
            callers.iter().copied().filter(|&it| class.running(state, scripts[it].function) == Some(scripts[it].block));
        if let Err(path) = running.clone().try_for_each(|script| calls.height(script).map(drop)) {
            report(class, state, &path, errors);
            break;
        }
        let mut level: HashSet<_> = running.filter(|&it| is_label(&scripts[it])).collect();
        for depth in 1.. {
            level = level.iter().flat_map(|&script| calls.callees(script)).collect();
            if level.is_empty() {
                break;
            }
            depths.resize_with(depths.len().max(depth + 1), HashSet::new);
            depths[depth].extend(&level);
        }
    }
    let frames = |level: HashSet<usize>| {
        level.into_iter().flat_map(|it| &scripts[it].waits).filter_map(|wait| wait.frame).collect()
    };
    depths.into_iter().map(frames).collect()
}

impl Class {
    /// The block and the function of the script that a wait calls in that state.
    pub fn callee(&self, state: StateKey, wait: &Wait) -> Option<(BlockId, FunctionId)> {
        let function = wait.calls?;
        let block =
            wait.site.map_or_else(|| self.running(state, function), |site| self.reached(&self.shape.sites[site]));
        Some((block?, function))
    }
}

/// The calls in one state. A script is known by its place in the shape.
struct Calls<'a> {
    class: &'a Class,
    places: &'a HashMap<(BlockId, FunctionId), usize>,
    state: StateKey,
    path: Vec<usize>,
    heights: HashMap<usize, usize>,
}

impl Calls<'_> {
    fn callees(&self, script: usize) -> BTreeSet<usize> {
        let waits = self.class.shape.scripts[script].waits.iter();
        waits.filter_map(|wait| self.places.get(&self.class.callee(self.state, wait)?).copied()).collect()
    }

    /// How deep the script's calls go. Fails with a chain of calls that ends in a cycle, or is too long.
    fn height(&mut self, script: usize) -> Result<usize, Vec<usize>> {
        let known = self.heights.get(&script).copied();
        if self.path.contains(&script) || self.path.len() + known.unwrap_or(0) > limits::CALL_DEPTH {
            return Err([&self.path[..], &[script]].concat());
        }
        if let Some(height) = known {
            return Ok(height);
        }
        self.path.push(script);
        let height = self
            .callees(script)
            .into_iter()
            .try_fold(0, |most, callee| self.height(callee).map(|it| most.max(it + 1)))?;
        self.path.pop();
        self.heights.insert(script, height);
        Ok(height)
    }
}

fn report(class: &Class, state: StateKey, path: &[usize], errors: &mut Errors) {
    let (shape, last) = (&class.shape, path.len() - 1);
    let cycle = path[..last].iter().position(|&script| script == path[last]);
    let scripts: Vec<_> = path[cycle.unwrap_or(0)..].iter().map(|&script| &shape.scripts[script]).collect();
    let names: Vec<_> = scripts.iter().map(|script| shape.functions[script.function].name.as_str()).collect();
    let own = |script: &&Script| {
        class.handlers.values().find(|it| (it.block, it.function) == (script.block, Some(script.function)))
    };
    let span = scripts.iter().find_map(own).map_or(class.head.name.span(), |handler| handler.syntax.span());
    let (state, first) = (&shape.states[state].name, names[0]);
    errors.at(span, match cycle {
        Some(_) => format!(
            "in the state `{state}`, `{}`, and a latent function cannot reach itself, since its calls are saved in fixed room; write a loop",
            names.join("` calls `")
        ),
        None => format!("in the state `{state}`, latent calls from `{first}` go more than {} deep; flatten them", limits::CALL_DEPTH),
    });
}
