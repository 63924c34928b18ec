//! Adds and removes lines, whichever way each one ends.

use std::ops::Range;

const BLANKS: [char; 2] = [' ', '\t'];

/// The line that `at` is in, without its line end.
pub fn line_at(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    start..start + line.len()
}

pub fn line_above(text: &str, at: usize) -> Option<Range<usize>> {
    Some(line_at(text, text[..at].rfind('\n')?))
}

pub fn line_below(text: &str, at: usize) -> Option<Range<usize>> {
    let start = at + text[at..].find('\n')? + 1;
    (start < text.len()).then(|| line_at(text, start))
}

pub fn is_blank(text: &str) -> bool {
    text.trim_matches(BLANKS).is_empty()
}

pub fn starts_its_line(text: &str, at: usize) -> bool {
    is_blank(&text[line_at(text, at).start..at])
}

pub fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_at(text, at)];
    &line[..line.len() - line.trim_start_matches(BLANKS).len()]
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

/// That of the line that `at` is in, or else of the one before.
pub fn line_end_at(text: &str, at: usize) -> &'static str {
    let nearest = text[at..].find('\n').map(|after| at + after).or_else(|| text.rfind('\n'));
    if nearest.is_some_and(|at| text[..at].ends_with('\r')) { "\r\n" } else { "\n" }
}

/// Adds `lines` below the line that `at` is in, with that line's kind of end.
pub fn add_below(text: &mut String, at: usize, lines: &[String]) {
    let end = line_at(text, at).end;
    let line_end = line_end_at(text, at);
    text.insert_str(end, &lines.iter().flat_map(|line| [line_end, line]).collect::<String>());
}

/// Removes `span` and the blanks after it, and its line if nothing else is on that.
pub fn cut(text: &mut String, span: Range<usize>) {
    let end = text.len() - text[span.end..].trim_start_matches(BLANKS).len();
    text.replace_range(span.start..end, "");
    let line = line_at(text, span.start);
    if is_blank(&text[line.clone()]) {
        remove_line(text, line);
    } else if line.end == span.start {
        text.replace_range(text[..line.end].trim_end_matches(BLANKS).len()..line.end, "");
    }
}

/// A file that had no line end after its last line still has none.
pub fn remove_line(text: &mut String, line: Range<usize>) {
    let span = match text[line.end..].find('\n') {
        Some(after) => line.start..line.end + after + 1,
        None => line_above(text, line.start).map_or(0, |above| above.end)..line.end,
    };
    text.replace_range(span, "");
}

/// Replaces each of these spans, of which none overlaps another.
pub fn splice(text: &mut String, mut edits: Vec<(Range<usize>, String)>) {
    edits.sort_by_key(|(span, _)| span.start);
    edits.into_iter().rev().for_each(|(span, replacement)| text.replace_range(span, &replacement));
}
