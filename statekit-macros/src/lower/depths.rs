//! Follows the latent calls in each state, to find how deep they go and which frames share room.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::class::Class;
use crate::diagnostic::Errors;
use crate::limits;
use crate::shape::{BlockId, FrameId, FunctionId, Role, Script, StateKey, Wait};

#[derive(Default)]
pub struct Calls {
    /// How many latent functions can be waiting at once.
    pub depth: usize,
    /// How many scripts of a chain, from the label on, may have to keep the limit of a call.
    pub limits: usize,
    /// For each room, the frames that can stand in it.
    pub rooms: Vec<BTreeSet<FrameId>>,
    /// Whether there are calls, and few enough for each to get its own copy of the function. An update then resumes a
    /// chain of them with no call at all.
    pub are_inlined: bool,
}

/// The most waits that one script may have, with those of all that it calls. Unoptimized, each copy takes kilobytes of
/// stack.
const MAX_COPIED_WAITS: usize = 48;

pub fn of_scripts(class: &Class, errors: &mut Errors) -> Calls {
    let scripts = &class.shape.scripts;
    let places = scripts.iter().enumerate().map(|(place, script)| ((script.block, script.function), place)).collect();
    let is_label = |script: &usize| class.shape.functions[scripts[*script].function].role == Role::Label;
    let callers: Vec<_> =
        (0..scripts.len()).filter(|&it| scripts[it].waits.iter().any(|wait| wait.calls.is_some())).collect();

    // Each script with a room that it can have.
    let mut placed: HashSet<_> = (0..scripts.len()).filter(is_label).map(|label| (label, 0)).collect();
    let mut calls = Calls { are_inlined: !callers.is_empty(), ..Calls::default() };
    for state in class.shape.concrete() {
        let mut walk = Walk { class, places: &places, state, path: Vec::new(), sizes: HashMap::new() };
        let running =
            callers.iter().copied().filter(|&it| class.running(state, scripts[it].function) == Some(scripts[it].block));
        if let Err(path) = running.clone().try_for_each(|script| walk.size(script).map(drop)) {
            report(class, state, &path, errors);
            break;
        }
        calls.are_inlined &= walk.sizes.values().all(|size| size.copied_waits <= MAX_COPIED_WAITS);
        let mut level: HashSet<_> = running.filter(is_label).map(|label| (label, 0)).collect();
        calls.depth = level.iter().map(|(label, _)| walk.sizes[label].height).fold(calls.depth, usize::max);
        let mut depth = 0;
        while !level.is_empty() {
            depth += 1;
            if level.iter().any(|&(script, _)| scripts[script].waits.iter().any(Wait::is_limited_call)) {
                calls.limits = calls.limits.max(depth);
            }
            let below = |&(script, room): &(usize, usize)| {
                walk.callees(script).map(move |(wait, callee)| (callee, room + usize::from(wait.frame.is_some())))
            };
            level = level.iter().flat_map(below).collect();
            placed.extend(&level);
        }
    }
    for (frame, room) in placed
        .into_iter()
        .flat_map(|(script, room)| scripts[script].waits.iter().filter_map(move |wait| Some((wait.frame?, room))))
    {
        calls.rooms.resize_with(calls.rooms.len().max(room + 1), BTreeSet::new);
        calls.rooms[room].insert(frame);
    }
    calls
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

/// Follows the calls in one state. A script is known by its place in the shape.
struct Walk<'a> {
    class: &'a Class,
    places: &'a HashMap<(BlockId, FunctionId), usize>,
    state: StateKey,
    path: Vec<usize>,
    sizes: HashMap<usize, Size>,
}

#[derive(Clone, Copy)]
struct Size {
    /// How deep the script's calls go.
    height: usize,
    copied_waits: usize,
}

impl<'a> Walk<'a> {
    fn callees(&self, script: usize) -> impl Iterator<Item = (&'a Wait, usize)> + use<'a> {
        let Self { class, places, state, .. } = *self;
        class.shape.scripts[script]
            .waits
            .iter()
            .filter_map(move |wait| Some((wait, *places.get(&class.callee(state, wait)?)?)))
    }

    /// Fails with a chain of calls that ends in a cycle, or is too long.
    fn size(&mut self, script: usize) -> Result<Size, Vec<usize>> {
        let known = self.sizes.get(&script).copied();
        if self.path.contains(&script) || self.path.len() + known.map_or(0, |it| it.height) > limits::CALL_DEPTH {
            return Err([&self.path[..], &[script]].concat());
        }
        if let Some(size) = known {
            return Ok(size);
        }
        self.path.push(script);
        let mut size = Size { height: 0, copied_waits: self.class.shape.scripts[script].waits.len() };
        for (_, callee) in self.callees(script) {
            let inner = self.size(callee)?;
            // A function is called where its wait begins, and again where that goes on.
            size.copied_waits = size.copied_waits.saturating_add(inner.copied_waits.saturating_mul(2));
            size.height = size.height.max(inner.height + 1);
        }
        self.path.pop();
        self.sizes.insert(script, size);
        Ok(size)
    }
}

fn report(class: &Class, state: StateKey, path: &[usize], errors: &mut Errors) {
    let shape = &class.shape;
    let last = path.len() - 1;
    let cycle = path[..last].iter().position(|&script| script == path[last]);
    let scripts: Vec<_> = path[cycle.unwrap_or(0)..].iter().map(|&script| &shape.scripts[script]).collect();
    let names: Vec<_> = scripts.iter().map(|script| shape.functions[script.function].name.as_str()).collect();
    let own = |script: &&Script| {
        class.handlers.values().find(|it| (it.block, it.function) == (script.block, Some(script.function)))
    };
    let span = scripts.iter().find_map(own).map_or(class.head.name.span(), |handler| handler.syntax.span());
    let state = &shape.states[state].name;
    let first = names[0];
    errors.at(span, match cycle {
        Some(_) => format!(
            "in the state `{state}`, `{}`, and a latent function cannot reach itself, since its calls are saved in fixed room; write a loop",
            names.join("` calls `")
        ),
        None => format!("in the state `{state}`, latent calls from `{first}` go more than {} deep; flatten them", limits::CALL_DEPTH),
    });
}
