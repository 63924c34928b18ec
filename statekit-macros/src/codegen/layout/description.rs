//! The constant data from which the runtime draws diagrams and tables.

use proc_macro2::TokenStream;
use quote::quote;

use crate::codegen::common::{optional, or_none, way_path};
use crate::lower::Ir;
use crate::shape::{Block, BlockId, Role, StateKey, Version, Way};

pub fn of(ir: &Ir) -> TokenStream {
    let shape = &ir.shape;
    let public = ir.public();
    let private = ir.private();
    let ids = ir.ids();
    let states = shape.states.iter().map(|(key, state)| {
        let class = state.class;
        let summary = &state.summary;
        let has_data = state.data.is_some();
        let order = ir.lookup.order(key);
        let history = optional(shape.histories.iter().find(|it| it.is_own && it.family == key).map(|it| it.is_deep));
        let region = shape.regions.iter().find(|region| region.key == key);
        let is_region = region.is_some();
        let host = or_none(region.and_then(|region| region.host));
        let is_uninterruptible = state.is_uninterruptible;
        quote!(#private::meta::RawState {
            class: #class,
            summary: #summary,
            has_data: #has_data,
            is_uninterruptible: #is_uninterruptible,
            history: #history,
            is_region: #is_region,
            host: #host,
            order: &[#(#order),*],
        })
    });
    let classes = shape.classes.values().map(|class| &class.name);
    let blocks = shape.blocks.ids().map(|id| block(ir, id));
    let initial = ir.first_state();
    let globals = &ir.lookup.globals;
    let computes = |block: &Block| {
        block.versions.iter().any(|it| it.computes_target)
            || block.conditions.iter().any(|it| it.supplies && it.target.is_none())
    };
    let has_stack = shape.stack > 0;
    let computes_targets = shape.blocks.values().any(computes);
    let timers = joined(shape.timers.iter().map(|timer| shape.functions[timer.function].name.clone()));
    let switchable = joined(shape.switches.iter().map(|&function| shape.functions[function].name.clone()));
    quote! {
        #private::meta::RawClass {
            catalog: <#ids as #public::StateId>::__CATALOG,
            classes: &[#(#classes),*],
            initial: #initial,
            states: &[#(#states),*],
            blocks: &[#(#blocks),*],
            globals: &[#(#globals),*],
            has_stack: #has_stack,
            computes_targets: #computes_targets,
            timers: #timers,
            switchable: #switchable,
        }
    }
}

fn joined(names: impl Iterator<Item = String>) -> String {
    names.collect::<Vec<_>>().join(" ")
}

fn block(ir: &Ir, id: BlockId) -> TokenStream {
    let shape = &ir.shape;
    let private = ir.private();
    let block = &ir.shape.blocks[id];
    let names = |test: &dyn Fn(&Version, Role) -> bool| {
        let versions = block.versions.iter().map(|version| (version, &shape.functions[version.function]));
        joined(
            versions
                .filter(|(version, function)| test(version, function.role))
                .map(|(_, function)| function.name.clone()),
        )
    };
    let functions = names(&|it, role| !it.ignored && !role.is_script());
    let ignores = names(&|it, _| it.ignored);
    let [labels, latents] = [Role::Label, Role::Latent].map(|wanted| names(&|it, role| !it.ignored && role == wanted));
    let edge = |text: &str, way: Way, target: Option<StateKey>| {
        let way = way_path(ir, way);
        let target = or_none(target);
        quote!((#text, #way, #target))
    };
    let gotos = block.versions.iter().flat_map(|version| {
        let name = &shape.functions[version.function].name;
        let named = version.gotos.iter().map(move |goto| edge(name, goto.way, Some(goto.target)));
        named.chain(version.pops.then(|| edge(name, Way::Pop, None)))
    });
    let conditions = block.conditions.iter().map(|it| edge(&shape.functions[it.function].name, it.way, it.target));
    let after = optional(block.after.as_ref().map(|after| edge(&after.seconds, after.way, after.target)));
    let class = block.class;
    let state = or_none(block.state);
    let above = ir.lookup.above(shape, id);
    let part = optional(block.part.as_ref().map(|part| quote!(#part)));
    quote! {
        #private::meta::RawBlock {
            class: #class,
            part: #part,
            state: #state,
            functions: #functions,
            labels: #labels,
            latents: #latents,
            ignores: #ignores,
            gotos: &[#(#gotos),*],
            conditions: &[#(#conditions),*],
            after: #after,
            above: &[#(#above),*],
        }
    }
}
