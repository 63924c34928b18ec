//! Tests that run the macro in this process, without the compiler.

mod checked;
mod docs;
mod fuzz;
mod headers;
mod limits;
mod lookup;
mod mending;
mod mistakes;
mod slips;

use std::collections::HashMap;

use proc_macro2::{Span, TokenStream};
use quote::quote;

use crate::expand;
use crate::shape::{Shape, decode};
use crate::tokens::{Token, find, reread, starts_with, stream, text};

/// Stands in for the compiler: expands each class in a file, taking subclasses through their parent's macro, and
/// classes with `cfg`s through the derive as if every predicate held.
#[derive(Default)]
struct Compiler {
    /// By module.
    shapes: HashMap<String, String>,
    output: Vec<Token>,
}

impl Compiler {
    fn run(source: TokenStream) -> Self {
        let (mut compiler, tokens) = (Self::default(), reread(source));
        for (at, token) in tokens.iter().enumerate() {
            let rest = &tokens[at + 1..];
            let item = &rest[..rest.iter().position(|token| token.braces().is_some()).map_or(0, |end| end + 1)];
            match token.children() {
                [_, _, _, name, options @ ..] if name.is("states") => {
                    compiler.class(stream(options.first().map_or(&[], Token::children)), item);
                }
                [name, traits] if name.is("derive") && text(traits.children()).contains("Stateful") => {
                    compiler.output.extend(reread(crate::derive::stateful(stream(item))));
                }
                _ => {}
            }
        }
        compiler
    }

    fn class(&mut self, options: TokenStream, module: &[Token]) {
        let mut output = reread(expand::states(options, stream(module)));
        if output.iter().any(|token| token.is("enum")) && output.iter().all(|token| !token.is("mod")) {
            output = reread(expand::configure(stream(&output)));
        }
        if let [.., parent, _, _, name, _, _, _, _, _, payload] = output.as_slice()
            && name.is("statekit_class")
            && let Some(shape) = self.shapes.get(parent.word().unwrap_or_default())
        {
            let payload = stream(&payload.children()[1..]);
            output = reread(expand::subclass(quote!(#shape #payload)));
        }
        let is_shape = |token: &Token| token.string().is_some_and(|text| text.starts_with("statekit "));
        if let [.., name, _] = module {
            let shape = find(&output, &is_shape).and_then(Token::string).unwrap_or("closed".to_owned());
            self.shapes.insert(text(std::slice::from_ref(name)), shape);
        }
        self.output.extend(output);
    }

    fn of(source: &str) -> Self {
        Self::run(source.parse().unwrap())
    }

    fn errors(&self) -> Vec<(Span, String)> {
        fn gather(tokens: &[Token], errors: &mut Vec<(Span, String)>) {
            for (at, token) in tokens.iter().enumerate() {
                // What `if_serde!` holds is for a build without that feature.
                if at > 0 && tokens[at - 1].is("else") && text(token.children()).contains("`serde` feature") {
                    continue;
                }
                if token.is("compile_error") && starts_with(&tokens[at + 1..], "!") {
                    errors.push((token.span(), tokens[at + 2].children()[0].string().unwrap()));
                }
                gather(token.children(), errors);
            }
        }
        let mut errors = Vec::new();
        gather(&self.output, &mut errors);
        errors
    }

    fn messages(&self) -> Vec<String> {
        self.errors().into_iter().map(|(_, message)| message).collect()
    }

    /// The shape of an open class that has no mistakes.
    fn shape(&self, module: &str) -> Shape {
        assert_eq!(self.messages(), [""; 0]);
        decode(&self.shapes[module]).unwrap()
    }
}

/// The checked class in `mod m { #body }`. `extends = base` names an open class `Base<K>` with the state `Idle`.
fn checked(options: &str, body: &str) -> crate::model::Class {
    let base = "#[statekit::states(open)] mod base { use super::*; #[state(initial)] impl<K> Idle for Base<K> {} }";
    let tokens = |text: &str| reread(text.parse().unwrap());
    let (source, errors) =
        (tokens(&format!("mod m {{ use super::*; {body} }}")), &mut crate::errors::Errors::default());
    let options = crate::parse::class_options(&tokens(options), errors);
    let module = crate::parse::module(&source, &mut Default::default(), errors).unwrap();
    let parent = options.extends.as_ref().map(|_| Compiler::of(base).shape("base"));
    crate::check::class(options, Vec::new(), module.items, parent, (&module.name, &source), errors).ok().unwrap()
}

/// The same cases in every run.
fn seeded(cases: u32) -> proptest::test_runner::TestRunner {
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 64, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}
