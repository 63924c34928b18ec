//! Makes changes in JSON.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode};

use super::change::{Change, Item, Step};
use crate::table::value::Value;

pub fn apply(text: &str, changes: &[Change<'_>]) -> Result<String, String> {
    let root = CstRootNode::parse(text, &ParseOptions::default()).map_err(|error| error.to_string())?;
    for change in changes {
        let made = match change {
            Change::Replace(path, value) => replace(&root, path, spell(value)?),
            Change::Add(path, value) | Change::AddDotted(path, value) => add(&root, path, spell(value)?),
            Change::Remove(path) => find(&root, path).map(remove),
            Change::Rename(path, key) => rename(&root, path, key),
            Change::Arrange(path, items) => arrange(&root, path, items)?,
            Change::Prune(path) => {
                let is_empty = |node: &CstNode| node.as_object().is_some_and(|map| map.properties().is_empty());
                find(&root, path).filter(is_empty).into_iter().for_each(remove);
                Some(())
            }
        };
        made.ok_or("this value cannot be changed here; change it in a text editor")?;
    }
    Ok(root.to_string())
}

fn property(map: &CstObject, key: &str) -> Option<CstObjectProp> {
    map.properties().into_iter().rfind(|property| property.decoded_name().as_deref() == Some(key))
}

fn find(root: &CstRootNode, path: &[Step]) -> Option<CstNode> {
    path.iter().try_fold(root.value()?, |node, step| match step {
        Step::Key(key) => property(&node.as_object()?, key)?.value(),
        Step::Index(index) => node.as_array()?.elements().into_iter().nth(*index),
    })
}

fn replace(root: &CstRootNode, path: &[Step], value: CstInputValue) -> Option<()> {
    let Some((last, above)) = path.split_last() else {
        root.set_value(value);
        return Some(());
    };
    let parent = find(root, above)?;
    match last {
        Step::Key(key) => property(&parent.as_object()?, key)?.set_value(value),
        Step::Index(index) => replace_item(parent.as_array()?.elements().get(*index)?, value)?,
    }
    Some(())
}

/// The library has `replace_with` on each kind of node, and not on a node of any kind.
fn replace_item(item: &CstNode, value: CstInputValue) -> Option<()> {
    macro_rules! replace_as {
        ($($kind:ident),*) => {$(
            if let Some(item) = item.$kind() {
                return item.replace_with(value).map(drop);
            }
        )*};
    }
    replace_as!(as_object, as_array, as_string_lit, as_number_lit, as_boolean_lit, as_null_keyword);
    None
}

fn add(root: &CstRootNode, path: &[Step], value: CstInputValue) -> Option<()> {
    let (Step::Key(key), above) = path.split_last()? else { return None };
    match find(root, above).map(|parent| parent.as_object()) {
        Some(Some(map)) => _ = map.append(key, value),
        // An entry may be `null`.
        Some(None) => replace(root, above, CstInputValue::Object(vec![(key.clone(), value)]))?,
        None => add(root, above, CstInputValue::Object(vec![(key.clone(), value)]))?,
    }
    Some(())
}

fn rename(root: &CstRootNode, path: &[Step], key: &str) -> Option<()> {
    let name = find(root, path)?.parent()?.as_object_prop()?.name()?.as_string_lit()?;
    name.set_raw_value(serde_json::Value::from(key).to_string());
    Some(())
}

/// JSON has no comments, so an item that moves is written anew.
fn arrange(root: &CstRootNode, path: &[Step], items: &[Item<'_>]) -> Result<Option<()>, String> {
    let Some(list) = find(root, path).and_then(|node| node.as_array()) else { return Ok(None) };
    let mut old = list.elements().into_iter().enumerate().peekable();
    for (index, item) in items.iter().enumerate() {
        match item.was.filter(|&was| item.is_spelt && old.peek().is_some_and(|(next, _)| *next <= was)) {
            Some(was) => old.by_ref().take_while(|(next, _)| *next < was).for_each(|(_, node)| node.remove()),
            None => _ = list.insert(index, spell(item.value)?),
        }
    }
    old.for_each(|(_, node)| node.remove());
    Ok(Some(()))
}

fn remove(node: CstNode) {
    match node.parent().and_then(|parent| parent.as_object_prop()) {
        Some(property) => property.remove(),
        None => node.remove(),
    }
}

fn spell(value: &Value) -> Result<CstInputValue, String> {
    Ok(match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(switch) => CstInputValue::Bool(*switch),
        Value::Float(word) if !value.shown().is_number() => return Err(format!("JSON has no way to write `{word}`")),
        Value::Integer(digits) | Value::Float(digits) => CstInputValue::Number(digits.clone()),
        Value::Text(text) | Value::Date(text) => CstInputValue::String(text.clone()),
        Value::List(items) => CstInputValue::Array(items.iter().map(spell).collect::<Result<_, _>>()?),
        Value::Map(fields) => {
            let fields = fields.iter().map(|(key, value)| Ok((key.clone(), spell(value)?)));
            CstInputValue::Object(fields.collect::<Result<_, String>>()?)
        }
    })
}
