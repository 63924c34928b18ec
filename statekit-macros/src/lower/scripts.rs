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
use crate::script::{Graph, LocalId, LocalKind, WaitId, WaitKind, Width};
use crate::shape::{self, FrameId, Shape, Table};
use crate::syntax::{Mentions, last_segment};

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
            let frame = || self.frame(rewriter.class, handler, &graph, wait);
            Some(*known.entry((locals, graph.held(wait))).or_insert_with(frame))
        });
        let mut waits = Vec::new();
        let callees = graph.waits.map(|id, wait| {
            let call = if let WaitKind::Call(call) = &wait.kind { Some(call) } else { None };
            let (callee, site) = call.map(|call| rewriter.latent_call(call)).unzip();
            let calls = call.zip(site).and_then(|(call, site)| site.is_ok().then_some(call.function));
            waits.push(shape::Wait {
                frame: frames[id],
                only_holds: frames[id].is_some() && graph.frame(id) == graph.held(id),
                length: wait.length,
                event: if let WaitKind::Event(event) = wait.kind { Some(event) } else { None },
                calls,
                site: site.and_then(Result::ok).flatten(),
            });
            callee
        });
        let start = self.next_position();
        if let Some(function) = handler.function {
            let outline = graph.outline();
            let held = graph.held_hash() as usize;
            self.scripts.push(shape::Script { block: handler.block, function, start, waits, outline, held });
        }
        Script { graph, start, frames, callees }
    }

    fn frame(&mut self, class: &Class, handler: &Handler, graph: &Graph, wait: WaitId) -> FrameId {
        let (private, mut counts) = (class.private(), HashMap::new());
        let field = |&local: &LocalId| {
            let is_held = graph.held(wait).contains(&local);
            let (ty, kind) = match &graph.locals[local].kind {
                LocalKind::Typed(ty) => {
                    let is_float = last_segment(ty).is_some_and(|(name, _)| name == "f32" || name == "f64");
                    let kind = if is_float { FieldKind::Float } else { FieldKind::Value };
                    (class.namings[handler.naming].ty(ty), if is_held { FieldKind::Held } else { kind })
                }
                LocalKind::Counter { width, .. } => (counter_type(&private, width), FieldKind::Counter),
                LocalKind::Counted(_) | LocalKind::Brief(_) => unreachable!("no piece is handed such a local"),
            };
            // The other locals have the names that they would have without those that are held.
            let name = graph.saved_name(local) + if is_held { "(held)" } else { "" };
            let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            Field { name: if count == 1 { name } else { format!("{name}#{count}") }, ty, kind }
        };
        let fields: Vec<_> = graph.frame(wait).iter().map(field).collect();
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
