//! How the value of a state is divided into columns.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::control::{Column, Control, Type};
use super::fields::declared_order;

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
        } else {
            columns.push(whole.column(""));
        }
        let others = value.part(value.get("additionalProperties").unwrap_or(&Json::Null)).column("").control;
        Self { has_fields, is_optional: whole.is_optional(), columns, others }
    }

    pub fn lists(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.name == name)
    }

    pub fn column(&self, name: &str) -> Column {
        let other = || Column { name: name.into(), doc: String::new(), control: self.others.clone(), default: None };
        self.columns.iter().find(|column| column.name == name).cloned().unwrap_or_else(other)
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
