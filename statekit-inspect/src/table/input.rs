//! Turns what the page sends into the value to write.
//!
//! JavaScript has one kind of number, and no dates or `nan` in its JSON. The field's control and a value that it had
//! before tell what was meant.

use serde_json::{Map, Number, Value as Json};

use super::control::Control;
use super::text::{Syntax, match_items};
use super::value::{MAX_EXACT_INTEGER, Value};

pub fn value_of(sent: &Json, control: &Control, before: Option<&Value>, syntax: Syntax) -> Result<Value, String> {
    if let Some(before) = before.filter(|before| is_shown_as(before, sent)) {
        return Ok(before.clone());
    }
    let control = &*control.around(sent);
    match sent {
        Json::Null => Ok(Value::Null),
        Json::Bool(switch) => Ok(Value::Bool(*switch)),
        Json::Number(number) => number_of(number, control, before),
        Json::String(text) => Ok(text_of(text, control, before)),
        Json::Array(items) => {
            let before = before.map_or(&[][..], Value::items);
            let as_sent = |value: &Json| Value::Text(with_one_kind_of_number(value).to_string());
            let old: Vec<_> = before.iter().map(|item| as_sent(&item.shown())).collect();
            let matches = match_items(&old, &items.iter().map(as_sent).collect::<Vec<_>>());
            let items = items.iter().enumerate().map(|(index, item)| {
                let like = matches[index].map(|was| &before[was]).or(before.last());
                value_of(item, control.item(index), like, syntax)
            });
            items.collect::<Result<_, _>>().map(Value::List)
        }
        Json::Object(fields) => map_of(fields, control, before, syntax),
    }
}

/// The page gives `2.0` back as `2`.
fn is_shown_as(value: &Value, sent: &Json) -> bool {
    with_one_kind_of_number(&value.shown()) == with_one_kind_of_number(sent)
}

fn with_one_kind_of_number(value: &Json) -> Json {
    match value {
        Json::Number(number) => number.as_f64().into(),
        Json::Array(items) => items.iter().map(with_one_kind_of_number).collect(),
        Json::Object(fields) => fields.iter().map(|(key, value)| (key, with_one_kind_of_number(value))).collect(),
        _ => value.clone(),
    }
}

fn number_of(number: &Number, control: &Control, before: Option<&Value>) -> Result<Value, String> {
    let float = number.as_f64().unwrap_or(f64::NAN);
    let is_float = match control {
        Control::Number { integer, .. } => !integer,
        _ => number.is_f64() || matches!(before, Some(Value::Float(_))),
    };
    if is_float || float.fract() != 0.0 {
        Ok(Value::float(float))
    } else if float.abs() <= MAX_EXACT_INTEGER as f64 {
        Ok(Value::Integer((float as i64).to_string()))
    } else {
        Err(format!("a browser rounds integers beyond {MAX_EXACT_INTEGER}; write this one in a text editor"))
    }
}

/// Text that is not what the field takes stays text, and the loader says what is wrong with it.
fn text_of(text: &str, control: &Control, before: Option<&Value>) -> Value {
    let word = text.trim();
    let integer = || {
        let digits = word.parse::<i128>().map(|it| it.to_string()).or(word.parse::<u128>().map(|it| it.to_string()));
        digits.ok().map(Value::Integer)
    };
    let float = || word.parse().ok().map(Value::float);
    let meant = match (control, before) {
        (Control::Number { integer: true, .. }, _) => integer(),
        (Control::Number { .. }, _) => float(),
        (_, Some(Value::Date(_))) => word.parse().ok().map(|date: toml::value::Datetime| Value::Date(date.to_string())),
        (Control::Json, Some(Value::Integer(_) | Value::Float(_))) => {
            integer().or_else(float).filter(|number| number.shown() == text)
        }
        // A browser's text field gives each line end as `\n`.
        (_, Some(Value::Text(old))) if old.contains("\r\n") && !text.contains('\r') => {
            Some(Value::Text(text.replace('\n', "\r\n")))
        }
        _ => None,
    };
    meant.unwrap_or_else(|| Value::Text(text.into()))
}

fn map_of(
    sent: &Map<String, Json>,
    control: &Control,
    before: Option<&Value>,
    syntax: Syntax,
) -> Result<Value, String> {
    let columns = control.fields();
    let mut fields = Vec::new();
    for (key, value) in sent {
        let column = columns.iter().find(|column| column.name == *key);
        let before = before.and_then(|before| before.field(key));
        // Nothing is inherited inside a field, so there a `None` can be left out.
        let is_none = value.is_null() && column.is_some_and(|column| column.default == Some(Json::Null));
        if !is_none || (syntax == Syntax::Json && before.is_some()) {
            let control = column.map_or(&Control::Json, |column| &column.control);
            fields.push((key.clone(), value_of(value, control, before, syntax)?));
        }
    }
    let old_fields = before.map_or(&[][..], Value::fields);
    fields.sort_by_cached_key(|(key, _)| {
        let old_place = old_fields.iter().position(|(old, _)| old == key).unwrap_or(usize::MAX);
        (columns.iter().position(|column| column.name == *key), old_place)
    });
    Ok(Value::Map(fields))
}
