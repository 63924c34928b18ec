//! How the value of a state is divided into columns.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::control::{Column, Control};
use super::fields::declared_order;
use super::types::Type;

pub struct Layout {
    /// Whether the value is inherited field by field. If not, it has one column with an empty name.
    pub has_fields: bool,
    pub is_optional: bool,
    pub columns: Vec<Column>,
    /// The control of any other key, such as a map has.
    others: Control,
}

impl Layout {
    pub fn of<P: DeserializeOwned + JsonSchema>() -> Self {
        let schema = schemars::schema_for!(P).to_value();
        let whole = Type::new(&schema);
        let value = whole.required();
        let has_fields = value.kind() == Some("object");
        let mut columns = Vec::new();
        if has_fields {
            gather(value, &mut columns);
            let order = declared_order::<P>();
            columns.sort_by_key(|column| order.iter().position(|name| *name == column.name));
        } else if schema["type"] != "null" {
            columns.push(whole.column(""));
        }
        let others = value.part(value.get("additionalProperties").unwrap_or(&Json::Null)).column("").control;
        Self { has_fields, is_optional: whole.is_optional(), columns, others }
    }

    pub fn column(&self, name: &str) -> Column {
        let other = || Column::plain(name, self.others.clone());
        self.columns.iter().find(|column| column.name == name).cloned().unwrap_or_else(other)
    }
}

/// The words of a table's rules.
pub struct RuleLayout {
    /// One for each verb of an enum. There are none if any text may be a verb.
    pub columns: Vec<Column>,
    pub control: Control,
}

impl RuleLayout {
    /// Takes the schemas of the verb, the test and the effect.
    pub fn of([verb, test, effect]: &[Json; 3]) -> Self {
        let control = |schema| Type::new(schema).control().into();
        let control = Control::Rules { test: control(test), effect: control(effect) };
        let verb = Type::new(verb);
        let column = |name: String| {
            let variant = verb.variants().find(|it| it.get("const").is_some_and(|it| *it == name));
            Column {
                doc: variant.map(Type::doc).unwrap_or_default(),
                ..Column::plain(&format!("on.{name}"), control.clone())
            }
        };
        Self { columns: verb.options().into_iter().flatten().map(column).collect(), control }
    }
}

/// Adds the fields of a struct, and those of each variant of an enum that it flattens.
fn gather(value: Type<'_>, columns: &mut Vec<Column>) {
    for field in value.fields() {
        match columns.iter_mut().find(|column| column.name == field.name) {
            Some(column) => column.control = column.control.or(&field.control),
            None => columns.push(field),
        }
    }
    for part in value.variants().chain(value.parts()) {
        gather(part, columns);
    }
}
