//! Makes changes in TOML, in the style of what stands around them.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;

use super::change::{Change, Step};
use super::lines::{
    add_below, cut, indent_at, is_blank, is_comment, line_above, line_at, line_below, remove_line, splice,
    starts_its_line,
};
use super::toml_lists::arrange;
use super::toml_outline::{Container, Form, Member, outline};
use super::toml_values::{dotted_key, pair, spell};
use crate::table::value::Value;

pub fn apply(text: &str, changes: &[Change<'_>]) -> Result<String, String> {
    let mut text = text.to_owned();
    // Each turn reads the text anew, so replacements share one.
    for run in changes.chunk_by(|one, next| matches!((one, next), (Change::Replace(..), Change::Replace(..)))) {
        match &run[0] {
            Change::Replace(..) => replace(&mut text, run)?,
            Change::Add(path, value) => add(&mut text, path, value, 1)?,
            Change::AddDotted(path, value) => add(&mut text, path, value, 2)?,
            Change::Remove(path) => remove(&mut text, path),
            Change::Prune(path) => prune(&mut text, path),
            Change::Rename(path, key) => rename(&mut text, path, key),
            Change::Arrange(path, items) => {
                if !arrange(&mut text, path, items)? {
                    let list = Value::List(items.iter().map(|item| item.value.clone()).collect());
                    replace(&mut text, &[Change::Replace(path.clone(), &list)])?;
                }
            }
        }
    }
    Ok(text)
}

fn replace(text: &mut String, replacements: &[Change<'_>]) -> Result<(), String> {
    let members = outline(text).into_iter().flat_map(|container| container.members);
    let spans: HashMap<_, _> = members.map(|member| (member.path, member.value)).collect();
    let (mut edits, mut spread) = (Vec::new(), Vec::new());
    for change in replacements {
        let Change::Replace(path, value) = change else { continue };
        match spans.get(path) {
            Some(span) => edits.push((span.clone(), spell(value)?)),
            None => spread.push((path, value)),
        }
    }
    splice(text, edits);
    // These are spread over sections or dotted keys.
    for (path, value) in spread {
        remove(text, path);
        add(text, path, value, 1)?;
    }
    Ok(())
}

fn rename(text: &mut String, path: &[Step], key: &str) {
    let keys = outline(text).into_iter().flat_map(|container| container.keys);
    let spelt = dotted_key(&[Step::Key(key.into())]);
    splice(text, keys.filter(|(ended, _)| ended == path).map(|(_, span)| (span, spelt.clone())).collect());
}

/// A line in a section may have up to `own_keys` keys before a section is added for it.
fn add(text: &mut String, path: &[Step], value: &Value, own_keys: usize) -> Result<(), String> {
    let containers = outline(text);
    let Some((_, parent)) = path.split_last() else { return Ok(()) };
    let around = containers.iter().filter(|container| parent.starts_with(&container.path));
    let Some(home) = around.max_by_key(|container| container.path.len()) else { return Ok(()) };
    let keys = &path[home.path.len()..];
    let has_dotted_kin = home.members.iter().any(|member| shared(&member.path, path) > home.path.len());
    let has_inline_siblings = || {
        home.members.iter().any(|member| text[member.value.clone()].starts_with('{'))
            && !containers.iter().any(|container| shared(&container.path, path) > home.path.len())
    };

    match home.form {
        Form::Inline if has_dotted_kin => add_inline(text, home, &pair(keys, value)?),
        Form::Inline => add_inline(text, home, &nested_pair(keys, value)?),
        _ if keys.len() <= own_keys || has_dotted_kin => add_line(text, home, path, &pair(keys, value)?),
        _ if has_inline_siblings() => add_line(text, home, path, &nested_pair(keys, value)?),
        _ => {
            let (header, keys) = path.split_at(path.len() - own_keys);
            add_section(text, &containers, path, &format!("[{}]", dotted_key(header)), &pair(keys, value)?);
        }
    }
    Ok(())
}

/// How many steps two paths start with alike.
fn shared(one: &[Step], other: &[Step]) -> usize {
    iter::zip(one, other).take_while(|(one, other)| one == other).count()
}

/// `a = { b = value }`
fn nested_pair(keys: &[Step], value: &Value) -> Result<String, String> {
    match keys {
        [_, rest @ ..] if !rest.is_empty() => {
            Ok(format!("{} = {{ {} }}", dotted_key(&keys[..1]), nested_pair(rest, value)?))
        }
        _ => pair(keys, value),
    }
}

fn add_line(text: &mut String, home: &Container, path: &[Step], line: &str) {
    let nearest = home.members.iter().max_by_key(|member| shared(&member.path, path));
    if nearest.is_none() && home.form == Form::Top {
        return add_at_top(text, &[line.into()]);
    }
    let above = nearest.map_or(home.span.clone(), Member::span);
    let line = format!("{}{line}", indent_at(text, above.start));
    add_below(text, above.end, &[line]);
}

fn add_at_top(text: &mut String, lines: &[String]) {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    text.insert_str(0, &lines.iter().flat_map(|line| [line, line_end]).collect::<String>());
}

/// Puts it after the last of the sections that are nearest in kin.
fn add_section(text: &mut String, containers: &[Container], path: &[Step], header: &str, line: &str) {
    let sections = containers.iter().filter(|container| container.form != Form::Inline);
    let kinship = |section: &&Container| {
        let members = section.members.iter().map(|member| shared(&member.path, path));
        members.fold(shared(&section.path, path), usize::max)
    };
    let Some(kin) = sections.clone().max_by_key(kinship) else { return };
    let at = kin.end(text);
    let outer = indent_at(text, kin.span.start);
    let inner = indent_at(text, kin.last_span().start);
    let lines = [String::new(), format!("{outer}{header}"), format!("{inner}{line}")];
    if text.is_empty() { add_at_top(text, &lines[1..]) } else { add_below(text, at, &lines) }
}

fn add_inline(text: &mut String, home: &Container, member: &str) {
    let inside = home.span.start + 1..home.span.end - 1;
    let Some(last) = home.members.last() else {
        let padding = if text[home.span.clone()].starts_with('{') { " " } else { "" };
        let end = if is_blank(&text[inside.clone()]) { inside.end } else { inside.start };
        return text.replace_range(inside.start..end, &format!("{padding}{member}{padding}"));
    };
    let end = last.comma.unwrap_or(last.value.end);
    if !starts_its_line(text, last.start) || line_at(text, end).end > inside.end {
        return text.insert_str(last.value.end, &format!(", {member}"));
    }
    let line = format!("{}{member}{}", indent_at(text, last.start), if last.comma.is_some() { "," } else { "" });
    add_below(text, end, &[line]);
    if last.comma.is_none() {
        text.insert(last.value.end, ',');
    }
}

/// Comments stay, other than those inside the brackets of a value that goes.
fn remove(text: &mut String, path: &[Step]) {
    let containers = outline(text);
    let is_part = |member: &Member| member.path.starts_with(path);
    let mut around = containers.iter().filter(|it| it.form == Form::Inline && it.path.len() < path.len());
    if let Some((home, place)) = around.find_map(|home| Some((home, home.members.iter().position(is_part)?))) {
        remove_inline(text, home, place);
        if home.members.iter().skip(place + 1).any(is_part) {
            remove(text, path);
        }
        return;
    }
    // From the end, so that the spans before each cut still hold.
    for section in containers.iter().rev().filter(|container| container.form != Form::Inline) {
        for member in section.members.iter().rev().filter(|member| is_part(member)) {
            cut(text, member.span());
        }
        if section.path.starts_with(path) {
            remove_header(text, section.span.clone());
        }
    }
}

fn remove_inline(text: &mut String, home: &Container, place: usize) {
    let member = &home.members[place];
    match (member.comma, home.members[..place].last().and_then(|before| before.comma)) {
        (Some(comma), _) => {
            text.remove(comma);
            cut(text, member.span());
        }
        (None, Some(comma)) if is_blank(&text[comma + 1..member.start]) => {
            text.replace_range(comma..member.value.end, "");
        }
        (None, Some(comma)) => {
            cut(text, member.span());
            text.remove(comma);
        }
        (None, None) => cut(text, member.span()),
    }
}

/// Takes the blank line that set it apart too.
fn remove_header(text: &mut String, header: Range<usize>) {
    let stands_alone = is_blank(&text[header.end..line_at(text, header.end).end])
        && line_below(text, header.end).is_none_or(|line| is_blank(&text[line]));
    let gap = line_above(text, header.start).filter(|line| stands_alone && is_blank(&text[line.clone()]));
    cut(text, header);
    if let Some(gap) = gap {
        remove_line(text, gap);
    }
}

fn prune(text: &mut String, path: &[Step]) {
    let containers = outline(text);
    let within: Vec<_> = containers.iter().filter(|container| container.path.starts_with(path)).collect();
    let [only] = within[..] else { return };
    let (start, end) = (only.span.start, only.span.end);
    let has_comment = match only.form {
        Form::Inline => text[start..end].contains('#'),
        _ => {
            let mut neighbours = [line_above(text, start), line_below(text, end)].into_iter().flatten();
            is_comment(&text[end..line_at(text, end).end]) || neighbours.any(|line| is_comment(&text[line]))
        }
    };
    if only.path == path && only.members.is_empty() && !has_comment {
        remove(text, path);
    }
}
