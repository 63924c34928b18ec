//! Cuts a script into pieces at its waits.

mod blocks;
mod branches;
mod flow;
mod locals;
mod loops;
mod statements;
mod waits;

use proc_macro2::TokenStream;
use quote::quote;
use syn::Block;

use super::builder::{Builder, Sink};
use super::effects::Script;
use super::graph::{Graph, Step};

pub fn into_pieces(script: &Script, mut body: Block, hoisted: TokenStream) -> Graph {
    let mut builder = Builder::new(script);
    let items = builder.take_items(&mut body);
    builder.graph.items = quote!(#hoisted #(#items)*);
    let first = builder.new_piece();
    let end = builder.new_join();
    let sink = if script.is_latent() { Sink::Return } else { Sink::Discard };
    builder.write(first, |builder| {
        let mut steps = builder.block(body, sink, end).steps;
        steps.push(Step::Finish);
        steps
    });
    if let Some(end) = builder.reached(end) {
        builder.write(end, |_| vec![Step::Finish]);
    }
    builder.graph
}
