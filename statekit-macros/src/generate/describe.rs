//! The constant data from which the runtime draws diagrams and tables.

use proc_macro2::TokenStream;

use super::or_none;
use crate::lists::Listed;
use crate::model::Class;
use crate::paths::number;
use crate::shape::{BlockId, Version};

pub fn description(class: &Class) -> TokenStream {
    let (shape, public, private, ids) = (&class.shape, class.public(), class.private(), class.ids());
    let states = shape.states.iter().enumerate().map_list(|(key, state)| {
        let (class_number, summary, has_data) = (number(state.class), &state.summary, state.data.is_some());
        let order = class.lookup.order(key).iter().copied().map_list(number);
        code! {
            #private::RawState { class: #class_number, summary: #summary, has_data: #has_data, order: &[#(#order),*] }
        }
    });
    let blocks = (0..shape.blocks.len()).map_list(|block| describe_block(class, block));
    let (classes, initial) =
        (shape.classes.iter().map_list(|class| &class.name), number(shape.entered(shape.initial).unwrap_or(0)));
    let globals = class.lookup.globals.iter().copied().map_list(number);
    code! {
        #private::RawClass {
            catalog: <#ids as #public::StateId>::__CATALOG,
            classes: &[#(#classes),*],
            initial: #initial,
            states: &[#(#states),*],
            blocks: &[#(#blocks),*],
            globals: &[#(#globals),*],
        }
    }
}

fn describe_block(class: &Class, id: BlockId) -> TokenStream {
    let (shape, private, block) = (&class.shape, class.private(), &class.shape.blocks[id]);
    let names = |test: &dyn Fn(&Version) -> bool| {
        let versions = block.versions.iter().filter(|version| test(version));
        versions.map_list(|version| shape.functions[version.function].name.as_str()).join(" ")
    };
    let (functions, labels) = (names(&|it| !it.ignored && it.script.is_none()), names(&|it| it.script.is_some()));
    let ignores = names(&|version| version.ignored);
    let edge =
        |function: usize, target: usize| format!("{}:{}", shape.functions[function].name, shape.states[target].name);
    let mut gotos = Vec::new();
    for version in &block.versions {
        for &target in &version.gotos {
            gotos.push(edge(version.function, target));
        }
    }
    let gotos = gotos.join(" ");
    let conditions = block.conditions.iter().map_list(|it| edge(it.function, it.target)).join(" ");
    let after = block.after.as_ref().map_or(code!(None), |after| {
        let (seconds, target) = (&after.seconds, number(after.target));
        code!(Some((#seconds, #target)))
    });
    let (class_number, state) = (number(block.class), or_none(block.state));
    let above = class.lookup.above(shape, id).into_iter().map_list(number);
    code! {
        #private::RawBlock {
            class: #class_number,
            state: #state,
            functions: #functions,
            labels: #labels,
            ignores: #ignores,
            gotos: #gotos,
            conditions: #conditions,
            after: ::core::option::Option::#after,
            above: &[#(#above),*],
        }
    }
}
