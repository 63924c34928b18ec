//! Gives each script its positions, its frames and its callees.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Type, parse_quote};

use super::bodies::Rewriter;
use super::class::Class;
use super::ir::{Field, FieldKind, Filling, Frame, SavedAs, Script, bits};
use crate::analyze::{Handler, Model};
use crate::diagnostic::Errors;
use crate::limits;
use crate::script::{Graph, Local, LocalId, LocalKind, WaitId, WaitKind, Width, digest_of_type};
use crate::shape::{self, FrameId, Length, Shape, Table};
use crate::syntax::{Mentions, last_segment};

/// The runtime has meanings of its own for the positions before this.
const FIRST_POSITION: usize = 2;

/// A script gets a pool if some wait keeps more locals than this,
const WIDE_FRAME: usize = 12;
/// and if its locals last across more waits than this, on average.
const MANY_WAITS: usize = 4;

/// The scripts and frames of the class and its parents, as far as they are known.
pub struct Numbering {
    scripts: Vec<shape::Script>,
    frames: Table<FrameId, shape::Frame>,
    own_frames: BTreeMap<FrameId, Frame>,
}

impl Numbering {
    pub fn new(inherited: &Shape) -> Self {
        Self { scripts: inherited.scripts.clone(), frames: inherited.frames.clone(), own_frames: BTreeMap::new() }
    }

    fn next_position(&self) -> usize {
        self.scripts.last().map_or(FIRST_POSITION, |last| last.end() + 1)
    }

    pub fn add(&mut self, mut graph: Graph, handler: &Handler, rewriter: &mut Rewriter) -> Script {
        graph.change_code(&mut |code| rewriter.rewrite(code));
        let start = self.next_position();
        let (frames, pool) = self.frames_of(rewriter.class, handler, &graph);
        let mut waits = Vec::new();
        let callees = graph.waits.map(|id, wait| {
            let call = if let WaitKind::Call(call) = &wait.kind { Some(call) } else { None };
            let (callee, site) = call.map(|call| rewriter.latent_call(call)).unzip();
            let calls = call.zip(site).and_then(|(call, site)| site.is_ok().then_some(call.function));
            waits.push(shape::Wait {
                frame: frames[id],
                only_holds: frames[id].is_some() && graph.frame(id) == graph.held(id),
                is_frame_unoutlined: graph.outline_lacks_frame(id),
                length: wait.length,
                needs_saved_length: wait.length == Some(Length::Computed) && !wait.can_repeat_length,
                is_plain: call.map_or(matches!(wait.kind, WaitKind::Sleep), |call| {
                    call.unless.is_empty() && wait.seconds.is_none()
                }),
                event: if let WaitKind::Event(event) = wait.kind { Some(event) } else { None },
                calls,
                site: site.and_then(Result::ok).flatten(),
            });
            callee
        });
        if let Some(function) = handler.function {
            let outline = graph.outline();
            let held = graph.held_hash() as usize;
            let clues = graph.waits.values().map(|wait| wait.clues.as_str()).collect();
            let restarts = handler.syntax.options.restarts;
            self.scripts.push(shape::Script {
                block: handler.block,
                function,
                start,
                waits,
                restarts,
                clues,
                outline,
                held,
            });
        }
        Script { graph, start, frames, pool, callees }
    }

    /// The frame of each wait, and the locals of the pool if that is the only one.
    fn frames_of(
        &mut self,
        class: &Class,
        handler: &Handler,
        graph: &Graph,
    ) -> (Table<WaitId, Option<FrameId>>, Vec<LocalId>) {
        let keeping = || graph.waits.ids().filter(|&wait| !graph.frame(wait).is_empty());
        let field = |(local, name), is_optional| field(class, handler, &graph.locals[local], name, is_optional);
        let mut frames = graph.waits.map(|_, _| None);
        let first_wait = self.next_position() + 1;
        let filling = |wait: WaitId, locals: &[LocalId]| {
            let all = bits(locals, graph.frame(wait));
            Filling { position: first_wait + wait.0, all, needed: all - bits(locals, graph.spare(wait)) }
        };
        if let Some(names) = pooled(graph) {
            let pool: Vec<_> = names.keys().copied().collect();
            let fields = names.into_iter().map(|named| field(named, true)).collect();
            let fillings = keeping().map(|wait| filling(wait, &pool)).collect();
            let id = self.add_frame(class, Frame { fields, fillings, is_pool: true });
            keeping().for_each(|wait| frames[wait] = Some(id));
            return (frames, pool);
        }
        let mut known = HashMap::new();
        for wait in keeping() {
            let held = graph.held(wait);
            let id = *known.entry((graph.frame(wait), held)).or_insert_with(|| {
                let named = graph.outlined_names(wait).into_iter();
                let fields = named.map(|(local, name)| field((local, name), held.contains(&local))).collect();
                self.add_frame(class, Frame { fields, fillings: Vec::new(), is_pool: false })
            });
            self.own_frames.entry(id).and_modify(|frame| frame.fillings.push(filling(wait, graph.frame(wait))));
            frames[wait] = Some(id);
        }
        (frames, Vec::new())
    }

    fn add_frame(&mut self, class: &Class, frame: Frame) -> FrameId {
        let mut generics = class.header.all_params().map(|param| param.name()).chain(["Self".to_owned()]);
        let is_generic = generics.any(|name| frame.fields.iter().any(|field| field.ty.mentions(&name)));
        let id = self.frames.push(shape::Frame { class: class.shape.level(), is_generic });
        self.own_frames.insert(id, frame);
        id
    }

    /// Adds the scripts to the shape, and gives this class's frames. `None` if there are too many positions.
    pub fn finish(self, model: &mut Model, errors: &mut Errors) -> Option<BTreeMap<FrameId, Frame>> {
        let positions = self.next_position() - FIRST_POSITION;
        if positions > limits::POSITIONS {
            errors.at(model.head.name.span(), limits::exceeded(positions, "labels and waits", limits::POSITIONS));
            return None;
        }
        (model.shape.scripts, model.shape.frames) = (self.scripts, self.frames);
        Some(self.own_frames)
    }
}

/// A frame for each wait is the smallest, but each of them moves every local, in code that is slow to build. Such a script
/// gets a pool. This gives its locals with their saved names, each of which has to be the same at every wait.
fn pooled(graph: &Graph) -> Option<BTreeMap<LocalId, String>> {
    let frames = || graph.waits.ids().map(|wait| graph.frame(wait));
    let locals = frames().flatten().collect::<HashSet<_>>().len();
    let is_large = frames().any(|frame| frame.len() > WIDE_FRAME) && frames().flatten().count() > MANY_WAITS * locals;
    if !is_large || locals > u128::BITS as usize {
        return None;
    }
    let mut names = BTreeMap::new();
    let mut named = graph.waits.ids().flat_map(|wait| graph.outlined_names(wait));
    named.all(|(local, name)| *names.entry(local).or_insert_with(|| name.clone()) == name).then_some(names)
}

fn field(class: &Class, handler: &Handler, local: &Local, outlined_name: String, is_optional: bool) -> Field {
    let (ty, kind) = match &local.kind {
        LocalKind::Typed(ty) => {
            let is_float = last_segment(ty).is_some_and(|(name, _)| name == "f32" || name == "f64");
            (class.namings[handler.naming].ty(ty), if is_float { FieldKind::Float } else { FieldKind::Value })
        }
        LocalKind::Counter { width, .. } => (counter_type(&class.private(), width), FieldKind::Counter),
        LocalKind::Counted(_) | LocalKind::Brief(_) => unreachable!("no piece is handed such a local"),
    };
    let saved = match &local.kind {
        LocalKind::Counter { rounds, .. } => SavedAs::Counter { rounds: rounds.clone() },
        // With its `r#`, a local cannot have the name of the loops.
        LocalKind::Typed(written) => SavedAs::Value {
            name: local.name.to_string(),
            // A save must not tell which module the script stands in.
            type_digest: digest_of_type(&class.namings[handler.naming].clone().with(None).ty(written)),
            is_primitive: local.is_primitive(),
        },
        LocalKind::Counted(_) | LocalKind::Brief(_) => unreachable!("no piece is handed such a local"),
    };
    Field { outlined_name, saved, ty, kind, is_optional }
}

fn counter_type(private: &TokenStream, width: &Width) -> Type {
    let integer = match width {
        Width::Between(start, end) => {
            let [start, end] = [start, end].map(|bound| quote!(#bound as ::core::primitive::i128));
            quote!(<#private::storage::Width<{ #private::storage::width(#start, #end) }> as #private::storage::Narrowest>::Integer)
        }
        Width::Bits32 => quote!(::core::primitive::i32),
        Width::Bits64 => quote!(::core::primitive::i64),
    };
    parse_quote!(#private::storage::Counter<#integer>)
}
