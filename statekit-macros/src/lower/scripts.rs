//! Gives each script its positions, its frames and its callees.

use std::collections::{BTreeMap, HashMap};

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Type, parse_quote};

use super::bodies::Rewriter;
use super::class::Class;
use super::ir::{Field, FieldKind, Frame, Script};
use crate::analyze::{Handler, Model};
use crate::diagnostic::Errors;
use crate::limits;
use crate::script::{Graph, LocalId, LocalKind, WaitKind, Width};
use crate::shape::{self, FrameId, Shape, Table};
use crate::syntax::{Mentions, last_segment};
use crate::tokens::{name_of, text};

/// The runtime has meanings of its own for the positions before this.
const FIRST_POSITION: usize = 2;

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
        let mut known = HashMap::new();
        let frames = graph.waits.map(|wait, _| {
            let locals = Some(graph.frame(wait)).filter(|locals| !locals.is_empty())?;
            Some(*known.entry(locals).or_insert_with(|| self.frame(rewriter.class, handler, &graph, locals)))
        });
        let mut waits = Vec::new();
        let callees = graph.waits.map(|id, wait| {
            let call = if let WaitKind::Call(call) = &wait.kind { Some(call) } else { None };
            let (callee, site) = call.map(|call| rewriter.latent_call(call)).unzip();
            let calls = call.zip(site).and_then(|(call, site)| site.is_ok().then_some(call.function));
            waits.push(shape::Wait {
                frame: frames[id],
                length: wait.length,
                calls,
                site: site.and_then(Result::ok).flatten(),
            });
            callee
        });
        let start = self.next_position();
        if let Some(function) = handler.function {
            self.scripts.push(shape::Script { block: handler.block, function, start, waits, outline: outline(&graph) });
        }
        Script { graph, start, frames, callees }
    }

    fn frame(&mut self, class: &Class, handler: &Handler, graph: &Graph, locals: &[LocalId]) -> FrameId {
        let (private, mut counts) = (class.private(), HashMap::new());
        let field = |&local: &LocalId| {
            let (ty, kind) = match &graph.locals[local].kind {
                LocalKind::Typed(ty) => {
                    let is_float = last_segment(ty).is_some_and(|(name, _)| name == "f32" || name == "f64");
                    (class.namings[handler.naming].ty(ty), if is_float { FieldKind::Float } else { FieldKind::Value })
                }
                LocalKind::Counter { width, .. } => (counter_type(&private, width), FieldKind::Counter),
                LocalKind::Counted(_) | LocalKind::Brief(_) => unreachable!("no piece is handed such a local"),
            };
            let name = saved_name(graph, local);
            let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            Field { name: if count == 1 { name } else { format!("{name}#{count}") }, ty, kind }
        };
        let fields: Vec<_> = locals.iter().map(field).collect();
        let mut generics = class.header.all_params().map(|param| param.name()).chain(["Self".to_owned()]);
        let is_generic = generics.any(|name| fields.iter().any(|field| field.ty.mentions(&name)));
        let id = self.frames.push(shape::Frame { class: class.shape.level(), is_generic });
        self.own_frames.insert(id, Frame { fields });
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

fn saved_name(graph: &Graph, local: LocalId) -> String {
    match &graph.locals[local].kind {
        LocalKind::Counter { variable, .. } => variable.clone(),
        _ => name_of(&graph.locals[local].name),
    }
}

/// A letter for each wait, then a hash of the locals that each keeps. Saves hold this, so it must never change.
fn outline(graph: &Graph) -> String {
    let letters: String = graph.waits.values().map(|wait| wait.kind.letter()).collect();
    if graph.waits.ids().all(|wait| graph.frame(wait).is_empty()) {
        return letters;
    }
    let written = graph.locals.map(|id, local| match &local.kind {
        LocalKind::Typed(ty) => format!("{}:{},", saved_name(graph, id), text(ty)),
        _ => format!("for {},", saved_name(graph, id)),
    });
    let of_wait = |wait| graph.frame(wait).iter().flat_map(|&local| written[local].bytes()).chain([b';']);
    // FNV-1a.
    let hash = graph
        .waits
        .ids()
        .flat_map(of_wait)
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{letters}/{hash:08x}")
}
