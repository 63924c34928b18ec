//! Adds, removes and moves the items of a list in TOML. An item's comments are those above it and beside it.

use std::iter;
use std::ops::Range;

use super::change::{Item, Step};
use super::lines::{indent_at, is_comment, line_above, line_at, line_end_at, splice};
use super::toml_outline::{Container, Form, outline};
use super::toml_values::{dotted_key, pairs, spell};
use crate::table::value::Value;

/// Tells whether it could. A list of `[[sections]]` can only hold maps, and at least one.
pub fn arrange(text: &mut String, path: &[Step], items: &[Item<'_>]) -> Result<bool, String> {
    let containers = outline(text);
    if let Some(list) = containers.iter().find(|it| it.form == Form::Inline && it.path == path) {
        let arranged = in_brackets(text, list, items)?;
        text.replace_range(list.span.start + 1..list.span.end - 1, &arranged);
        return Ok(true);
    }
    let fits = !items.is_empty() && items.iter().all(|item| matches!(item.value, Value::Map(_)));
    if fits {
        splice(text, as_sections(text, &containers, path, items)?);
    }
    Ok(fits)
}

/// What is to stand between the brackets.
fn in_brackets(text: &str, list: &Container, items: &[Item<'_>]) -> Result<String, String> {
    let spelling = |item: &Item<'_>| match item.was.filter(|_| item.is_spelt) {
        Some(was) => Ok(text[list.members[was].value.clone()].to_owned()),
        None => spell(item.value),
    };
    let spelt = items.iter().map(spelling).collect::<Result<Vec<_>, _>>()?;
    let starts = iter::once(list.span.start + 1).chain(list.members.iter().map(|member| member.value.end));
    let ends = list.members.iter().map(|member| member.start).chain([list.span.end - 1]);
    let gaps: Vec<_> = iter::zip(starts, ends).map(|(start, end)| &text[start..end]).collect();
    let has_comments = gaps.iter().any(|gap| gap.contains('#'));
    Ok(if has_comments { line_by_line(text, list, &gaps, items, &spelt) } else { in_old_layout(&gaps, &spelt) })
}

fn in_old_layout(gaps: &[&str], spelt: &[String]) -> String {
    let ([first, between @ .., last], [_, ..]) = (gaps, spelt) else { return spelt.join(", ") };
    let usual = between
        .last()
        .map_or_else(|| if first.contains('\n') { format!(",{first}") } else { ", ".into() }, |gap| (*gap).into());
    let before = iter::once(*first).chain(between.iter().copied()).chain(iter::repeat(usual.as_str()));
    iter::zip(before, spelt).flat_map(|(gap, item)| [gap, item]).chain([*last]).collect()
}

/// What lies between two items, without the comma.
#[derive(Default)]
struct Gap {
    /// The rest of the line of the item before it, with its end. It is empty if the next item is on that line too.
    beside: String,
    /// The whole lines that follow.
    above: String,
    indent: String,
}

impl Gap {
    fn new(text: &str, comma: Option<usize>) -> Self {
        let text = comma.map_or_else(|| text.into(), |at| format!("{}{}", &text[..at], &text[at + 1..]));
        let (Some(first), Some(last)) = (text.find('\n'), text.rfind('\n')) else { return Self::default() };
        Self { beside: text[..=first].into(), above: text[first + 1..=last].into(), indent: text[last + 1..].into() }
    }
}

fn line_by_line(text: &str, list: &Container, gaps: &[&str], items: &[Item<'_>], spelt: &[String]) -> String {
    let commas = iter::once(None).chain(list.members.iter().map(|it| it.comma.map(|comma| comma - it.value.end)));
    let gaps: Vec<_> = iter::zip(gaps, commas).map(|(gap, comma)| Gap::new(gap, comma)).collect();
    let line_end = line_end_at(text, list.span.start);
    let beside = |gap: Option<usize>| gap.map(|gap| &*gaps[gap].beside).filter(|it| !it.is_empty()).unwrap_or(line_end);
    let (closing, before_items) = (&gaps[list.members.len()], &gaps[..list.members.len()]);
    let deeper = format!("{}    ", indent_at(text, list.span.start));
    let indent = before_items.iter().find(|gap| !gap.beside.is_empty()).map_or(&deeper, |gap| &gap.indent);
    let ends_in_comma = list.members.last().is_none_or(|last| last.comma.is_some());

    let mut arranged = beside(Some(0)).to_owned();
    for (index, (item, spelt)) in iter::zip(items, spelt).enumerate() {
        let above = item.was.map_or("", |was| &gaps[was].above);
        let comma = if ends_in_comma || index + 1 < items.len() { "," } else { "" };
        arranged.extend([above, indent, spelt, comma, beside(item.was.map(|was| was + 1))]);
    }
    arranged + &closing.above + &closing.indent
}

/// The sections of other tables may lie between those of the list, so each item takes the place of an old one.
fn as_sections(
    text: &str,
    containers: &[Container],
    path: &[Step],
    items: &[Item<'_>],
) -> Result<Vec<(Range<usize>, String)>, String> {
    let index_of = |section: &Container| match section.path.strip_prefix(path)?.first()? {
        Step::Index(index) => Some(*index),
        Step::Key(_) => None,
    };
    let sections: Vec<_> = containers.iter().filter(|container| container.form == Form::Section).collect();
    let mut old: Vec<Vec<Range<usize>>> = Vec::new();
    for run in sections.chunk_by(|one, next| index_of(one) == index_of(next)) {
        let Some(index) = index_of(run[0]) else { continue };
        let lines = iter::successors(Some(line_at(text, run[0].span.start)), |line| {
            line_above(text, line.start).filter(|above| is_comment(&text[above.clone()]))
        });
        old.resize(index + 1, Vec::new());
        old[index].extend(lines.last().map(|top| top.start..run[run.len() - 1].end(text)));
    }

    let line_end = line_end_at(text, old[0][0].start);
    let gap = line_end.repeat(2);
    let block = |item: &Item<'_>| match item.was.filter(|_| item.is_spelt) {
        Some(was) => Ok(old[was].iter().map(|span| &text[span.clone()]).collect::<Vec<_>>().join(&gap)),
        None => Ok([vec![format!("[[{}]]", dotted_key(path))], pairs(item.value)?].concat().join(line_end)),
    };
    let mut blocks = items.iter().map(block).collect::<Result<Vec<_>, String>>()?;
    if blocks.len() > old.len() {
        let last = blocks.split_off(old.len() - 1).join(&gap);
        blocks.push(last);
    }
    let mut blocks = blocks.into_iter();
    let places = old.iter().flat_map(|spans| spans.iter().enumerate());
    let edits = places.map(|(part, span)| match (part == 0).then(|| blocks.next()).flatten() {
        Some(block) => (span.clone(), block),
        None => (line_at(text, text[..span.start].trim_end().len()).end..span.end, String::new()),
    });
    Ok(edits.collect())
}
