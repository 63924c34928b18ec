//! Finds where the parts of Rust syntax end, without parsing them.

use super::{Token, starts_with};

/// How the token at `at` changes the number of open angle brackets.
fn angle_step(tokens: &[Token], at: usize) -> isize {
    let is_arrow = || at > 0 && (tokens[at - 1].is_joint('-') || tokens[at - 1].is_joint('='));
    match tokens[at].punct() {
        Some('<') => 1,
        Some('>') if !is_arrow() => -1,
        _ => 0,
    }
}

/// The first index outside all `<…>` that passes the test. A closing `>` counts as outside. For types and patterns.
pub fn find_outside_angles(tokens: &[Token], test: &dyn Fn(usize) -> bool) -> Option<usize> {
    let mut depth = 0;
    for at in 0..tokens.len() {
        let step = angle_step(tokens, at);
        if (depth <= 0 || depth + step <= 0) && test(at) {
            return Some(at);
        }
        depth += step;
    }
    None
}

/// Splits a list of types, parameters or bounds. A trailing comma adds no part.
pub fn split_commas(mut tokens: &[Token]) -> Vec<&[Token]> {
    let mut parts = Vec::new();
    while !tokens.is_empty() {
        let end = find_outside_angles(tokens, &|at| tokens[at].is_punct(',')).unwrap_or(tokens.len());
        parts.push(&tokens[..end]);
        tokens = tokens.get(end + 1..).unwrap_or_default();
    }
    parts
}

/// Splits a list of expressions, in which `<` opens a bracket only after `::` and `|` may open a closure.
pub fn split_expressions(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    while at < tokens.len() {
        let rest = &tokens[at..];
        let starts_operand = at == start || tokens[at - 1].is("move") || tokens[at - 1].is_punct('=');
        if starts_with(rest, "<") && (at == start || tokens[at - 1].is_punct(':')) {
            at += find_outside_angles(rest, &|at| rest[at].is_punct('>')).unwrap_or(0);
        } else if starts_with(rest, "|") && starts_operand {
            at += rest[1..].iter().position(|token| token.is_punct('|')).map_or(0, |end| end + 1);
        } else if starts_with(rest, ",") {
            parts.push(&tokens[start..at]);
            start = at + 1;
        }
        at += 1;
    }
    if start < tokens.len() {
        parts.push(&tokens[start..]);
    }
    parts
}

/// The index of the block that belongs to the `if`, `match`, `while`, `for` or `loop` that `tokens` starts with.
pub fn block_after_head(tokens: &[Token]) -> Option<usize> {
    let mut in_pattern = tokens.first()?.is("for");
    let mut inner_blocks = 0_usize;
    for (at, token) in tokens.iter().enumerate().skip(1) {
        let before = &tokens[at - 1];
        if token.is("let") {
            in_pattern = true;
        } else if in_pattern {
            in_pattern = !(token.is("in") || token.is_punct('=') && !before.is_joint('.'));
        } else if token.is_any(&["match", "unsafe", "loop", "const", "async", "else"])
            || token.is("if") && !before.is("else")
        {
            inner_blocks += 1;
        } else if token.braces().is_some() {
            let is_operand = before.is_any(&["if", "while", "match", "in"])
                || before.punct().is_some_and(|punct| !"?.>".contains(punct));
            if !is_operand {
                let Some(left) = inner_blocks.checked_sub(1) else { return Some(at) };
                inner_blocks = left;
            }
        }
    }
    None
}

/// Whether a `macro_rules!` fragment is an expression that could bind differently among its neighbours.
pub fn needs_parentheses(fragment: &[Token]) -> bool {
    const NOT_EXPRESSIONS: &[&str] = &[
        "let", "pub", "fn", "impl", "dyn", "struct", "enum", "const", "static", "use", "type", "mod", "trait", "async",
        "unsafe", "extern", "for",
    ];
    let [first, _, ..] = fragment else { return false };
    if first.is_any(NOT_EXPRESSIONS) || first.is_punct('#') {
        return false;
    }
    let is_operator = |at: usize| {
        let rest = &fragment[at..];
        rest[0].is("as")
            || rest[0].punct().is_some_and(|punct| "+-*/%^&|".contains(punct))
            || ["..", "==", "!="].iter().any(|operator| starts_with(rest, operator))
    };
    first.is_any(&["if", "match"])
        || first.is_punct('!')
        || (0..fragment.len()).map(|at| angle_step(fragment, at)).sum::<isize>() != 0
        || find_outside_angles(fragment, &is_operator).is_some()
}
