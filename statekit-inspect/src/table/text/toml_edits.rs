//! Makes changes in TOML, in the style of what stands around them.

use std::iter;
use std::ops::Range;

use super::change::{Change, Step};
use super::lines::{
    add_below, cut, indent_at, is_blank, line_above, line_at, line_below, remove_line, starts_its_line,
};
use super::toml_outline::{Container, Form, Member, outline};
use super::toml_values::{dotted_key, pair, pairs, spell};
use crate::table::value::Value;

pub fn apply(text: &str, changes: &[Change<'_>]) -> Result<String, String> {
    let mut text = text.to_owned();
    for change in changes {
        match change {
            Change::Replace(path, value) => replace(&mut text, path, value)?,
            Change::Add(path, value) => add(&mut text, path, value)?,
            Change::Remove(path) => remove(&mut text, path),
            Change::Prune(path) => prune(&mut text, path),
        }
    }
    Ok(text)
}

fn replace(text: &mut String, path: &[Step], value: &Value) -> Result<(), String> {
    let containers = outline(text);
    if let Some(member) = containers.iter().flat_map(|container| &container.members).find(|it| it.path == path) {
        text.replace_range(member.value.clone(), &spell(value)?);
        return Ok(());
    }
    // It is spread over sections or dotted keys.
    remove(text, path);
    add(text, path, value)
}

fn add(text: &mut String, path: &[Step], value: &Value) -> Result<(), String> {
    let containers = outline(text);
    let Some((last, parent)) = path.split_last() else { return Ok(()) };
    let around = containers.iter().filter(|container| parent.starts_with(&container.path));
    let Some(home) = around.max_by_key(|container| container.path.len()) else { return Ok(()) };
    let keys = &path[home.path.len()..];
    let has_dotted_kin = home.members.iter().any(|member| shared(&member.path, path) > home.path.len());
    let has_inline_siblings = || {
        home.members.iter().any(|member| text[member.value.clone()].starts_with('{'))
            && !containers.iter().any(|container| shared(&container.path, path) > home.path.len())
    };

    match (home.form, last) {
        (Form::Inline, Step::Index(_)) => add_inline(text, home, &spell(value)?),
        (_, Step::Index(_)) => add_section(text, &containers, path, format!("[[{}]]", dotted_key(path)), pairs(value)?),
        (Form::Inline, _) if has_dotted_kin => add_inline(text, home, &pair(keys, value)?),
        (Form::Inline, _) => add_inline(text, home, &nested_pair(keys, value)?),
        _ if keys.len() == 1 || has_dotted_kin => add_line(text, home, path, &pair(keys, value)?),
        _ if has_inline_siblings() => add_line(text, home, path, &nested_pair(keys, value)?),
        _ => {
            let lines = vec![pair(&path[parent.len()..], value)?];
            add_section(text, &containers, path, format!("[{}]", dotted_key(parent)), lines);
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
fn add_section(text: &mut String, containers: &[Container], path: &[Step], header: String, body: Vec<String>) {
    let sections = containers.iter().filter(|container| container.form != Form::Inline);
    let kinship = |section: &&Container| {
        let members = section.members.iter().map(|member| shared(&member.path, path));
        members.fold(shared(&section.path, path), usize::max)
    };
    let Some(kin) = sections.clone().max_by_key(kinship) else { return };
    // A section's own lines must not come to stand under the new header, and neither should its closing comments.
    let last = kin.members.last().map_or(kin.span.clone(), Member::span);
    let below = iter::successors(line_below(text, last.end), |line| line_below(text, line.end));
    let comments_end = below.take_while(|line| is_comment(&text[line.clone()])).last().map(|line| line.end);
    let closes = |&end: &usize| line_below(text, end).is_none_or(|line| is_blank(&text[line]));
    let at = comments_end.filter(closes).unwrap_or(last.end);

    let (outer, inner) = (indent_at(text, kin.span.start), indent_at(text, last.start));
    let body = body.iter().map(|line| format!("{inner}{line}"));
    let lines: Vec<_> = [String::new(), format!("{outer}{header}")].into_iter().chain(body).collect();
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

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}
