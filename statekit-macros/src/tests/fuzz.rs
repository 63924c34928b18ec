//! No input makes a macro panic.

use proc_macro2::TokenTree;
use proptest::collection::vec;
use proptest::prelude::any;

use super::{Compiler, children, seeded, stream};
use crate::tokens::{replace, text, trees};

const SAMPLE: &str = include_str!("sample.txt");

fn flatten(tokens: &[TokenTree], all: &mut Vec<TokenTree>) {
    for token in tokens {
        all.push(token.clone());
        flatten(&children(token), all);
    }
}

#[test]
fn mutated_classes_expand_without_a_panic() {
    let sample = trees(SAMPLE.parse().unwrap());
    let mut pool =
        trees("Self self super crate _ r#fn 'x 1 \"\" () {} [] ! | # ; = < > await Null enter".parse().unwrap());
    let oddities = pool.len();
    flatten(&sample, &mut pool);
    let cases = std::env::var("STATEKIT_FUZZ_CASES").map_or(60, |cases| cases.parse().unwrap());
    let refused = std::cell::Cell::new(0);
    let result = seeded(cases).run(&vec((0..pool.len() - oddities, 0..5_u8, any::<usize>()), 1..4), |edits| {
        let mut place = 0;
        let mutated = replace(stream(&sample), &mut |tokens, at| {
            place += 1;
            let &(_, edit, choice) = edits.iter().find(|edit| edit.0 + 1 == place)?;
            let (token, other) = (tokens[at].clone(), pool[choice % pool.len()].clone());
            Some(stream(&match edit {
                0 => vec![],
                1 => vec![token.clone(), token],
                2 => vec![other],
                3 => vec![other, token],
                _ => vec![pool[choice % oddities].clone()],
            }))
        });
        refused.set(refused.get() + u32::from(!Compiler::run(mutated.unwrap()).errors().is_empty()));
        Ok(())
    });
    result.unwrap();
    assert!(refused.get() > cases / 5 && refused.get() < cases, "the edits reach both the checks and the generator");
}

#[test]
fn long_runs_of_tokens_do_not_overflow_the_stack() {
    for (piece, end) in [("&", "u8"), ("Vec<", "u8"), ("*const ", "u8"), ("fn() -> ", "u8")] {
        let ty = piece.repeat(5_000) + end;
        let source = format!("#[derive(Stateful)] struct C {{ #[state] state: State<Self>, deep: {ty} }}");
        let messages = Compiler::of(&source).messages();
        assert!(matches!(&messages[..], [only] if only.contains("too long to parse safely")), "{piece}: {messages:?}");
    }
    let waits = "if a { sleep(t).await; } ".repeat(300) + &"if a {} else ".repeat(2_000) + "{}";
    let label = format!("#[label] async fn begin(&mut self, _: f32) {{ {waits} }}");
    let source = format!("#[statekit::states] mod m {{ impl super::C {{ {label} }} }}");
    assert_eq!(Compiler::of(&source).messages(), [""; 0]);
}

#[test]
fn the_same_input_expands_to_the_same_output() {
    let expansion = || text(&Compiler::of(SAMPLE).output);
    assert!(expansion().contains("enum BugState"));
    assert_eq!(expansion(), expansion());
}
