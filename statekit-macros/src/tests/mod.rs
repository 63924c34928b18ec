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

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;

use crate::analyze::{self, Model};
use crate::diagnostic::Errors;
use crate::shape::Shape;
use crate::syntax::{self, Config};
use crate::tokens::{Tree, find, starts_with, text, trees};
use crate::{derive, expand};

fn children(token: &TokenTree) -> Vec<TokenTree> {
    token.group().map(|group| trees(group.stream())).unwrap_or_default()
}

fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

fn string(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) { Some(text.value()) } else { None }
}

/// Stands in for the compiler: expands each class in a file, taking subclasses through their parent's macro, and
/// classes with `cfg`s through the derive as if every predicate held.
#[derive(Default)]
struct Compiler {
    /// By module.
    shapes: HashMap<String, String>,
    output: TokenStream,
}

impl Compiler {
    fn run(source: TokenStream) -> Self {
        let (mut compiler, tokens) = (Self::default(), trees(source));
        for (at, token) in tokens.iter().enumerate() {
            let rest = &tokens[at + 1..];
            let item = &rest[..rest.iter().position(|token| token.braces().is_some()).map_or(0, |end| end + 1)];
            match children(token).as_slice() {
                [_, _, _, name, options @ ..] if name.is("states") => {
                    compiler.class(stream(&options.first().map(children).unwrap_or_default()), item);
                }
                [name, traits] if name.is("derive") && text(traits).contains("Stateful") => {
                    compiler.output.extend(derive::stateful(stream(item)));
                }
                _ => {}
            }
        }
        compiler
    }

    fn class(&mut self, options: TokenStream, module: &[TokenTree]) {
        let mut output = trees(expand::states(options, stream(module)));
        if output.iter().any(|token| token.is("enum")) && output.iter().all(|token| !token.is("mod")) {
            output = trees(expand::configure(stream(&output)));
        }
        if let [.., parent, _, _, name, _, _, _, _, _, payload] = output.as_slice()
            && name.is("statekit_class")
            && let Some(shape) = self.shapes.get(&parent.to_string())
        {
            let payload = stream(&children(payload)[1..]);
            output = trees(expand::subclass(quote!(#shape #payload)));
        }
        let is_shape = |text: String| text.starts_with("statekit ") && text.contains(", format ");
        if let [.., name, _] = module {
            let shape = find(stream(&output), &mut |tokens, at| string(&tokens[at]).is_some_and(is_shape));
            self.shapes.insert(text(name), shape.as_ref().and_then(string).unwrap_or("closed".to_owned()));
        }
        self.output.extend(output);
    }

    fn of(source: &str) -> Self {
        Self::run(source.parse().unwrap())
    }

    fn errors(&self) -> Vec<(Span, String)> {
        fn gather(tokens: &[TokenTree], errors: &mut Vec<(Span, String)>) {
            for (at, token) in tokens.iter().enumerate() {
                // What `if_serde!` and `unless_save!` hold is for a build without that feature.
                if at > 0 && tokens[at - 1].is("else") && text(token).contains("`serde` feature")
                    || at > 1 && tokens[at - 2].is("unless_save")
                {
                    continue;
                }
                if token.is("compile_error") && starts_with(&tokens[at + 1..], "!") {
                    errors.push((token.span(), string(&children(&tokens[at + 2])[0]).unwrap()));
                }
                gather(&children(token), errors);
            }
        }
        let mut errors = Vec::new();
        gather(&trees(self.output.clone()), &mut errors);
        errors
    }

    fn messages(&self) -> Vec<String> {
        self.errors().into_iter().map(|(_, message)| message).collect()
    }

    /// The shape of an open class that has no mistakes.
    fn shape(&self, module: &str) -> Shape {
        assert_eq!(self.messages(), [""; 0]);
        Shape::decode(&self.shapes[module]).unwrap()
    }
}

/// The checked class in `mod m { #body }`. `extends = base` names an open class `Base<K>` with the state `Idle`.
fn checked(options: &str, body: &str) -> Model {
    let base = "#[statekit::states(open)] mod base { use super::*; #[state(initial)] impl<K> Idle for Base<K> {} }";
    let (source, errors) = (format!("mod m {{ use super::*; {body} }}"), &mut Errors::default());
    let options = syntax::class_options(options.parse().unwrap(), errors);
    let module = syntax::module(source.parse().unwrap(), "states", &Config::default(), errors).unwrap();
    let parent = options.extends.as_ref().map(|_| Compiler::of(base).shape("base"));
    analyze::class(options, module, Vec::new(), parent, errors).unwrap()
}

/// The same cases in every run.
fn seeded(cases: u32) -> proptest::test_runner::TestRunner {
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 64, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}
