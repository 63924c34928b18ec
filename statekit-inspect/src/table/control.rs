//! Chooses the control that fits a type, from its JSON Schema and from the values that it has in the table.

use serde::Serialize;
use serde_json::Value as Json;

use super::value::Value;

/// A type that holds itself has no end, so what lies deeper than this is typed as JSON.
const MAX_DEPTH: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Column {
    pub name: String,
    pub doc: String,
    pub control: Control,
    /// What the field is where nothing gives it, if the schema tells.
    #[serde(skip)]
    pub default: Option<Json>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Control {
    Number { integer: bool, min: Option<f64>, max: Option<f64> },
    Switch,
    Choice { options: Vec<String> },
    Colour,
    Text,
    List { item: Box<Control> },
    Nested { fields: Vec<Column> },
    Optional { inner: Box<Control> },
    Json,
}

/// One part of a type's schema.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    root: &'a Json,
    schema: &'a Json,
    depth: usize,
}

impl<'a> Type<'a> {
    pub fn new(root: &'a Json) -> Self {
        Self { root, schema: root, depth: 0 }
    }

    pub fn part(self, schema: &'a Json) -> Self {
        Self { schema: if self.depth < MAX_DEPTH { schema } else { &Json::Null }, depth: self.depth + 1, ..self }
    }

    /// A keyword of the schema, or of the one that it refers to.
    pub fn get(self, keyword: &str) -> Option<&'a Json> {
        self.schema.get(keyword).or_else(|| {
            let pointer = self.schema["$ref"].as_str()?.strip_prefix('#')?;
            self.part(self.root.pointer(pointer)?).get(keyword)
        })
    }

    fn list(self, keyword: &str) -> impl Iterator<Item = &'a Json> + Clone + use<'a> {
        self.get(keyword).and_then(Json::as_array).into_iter().flatten()
    }

    pub fn variants(self) -> impl Iterator<Item = Self> {
        self.list("oneOf").chain(self.list("anyOf")).map(move |schema| self.part(schema))
    }

    /// The parts of a struct that flattens several enums.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.list("allOf").map(move |schema| self.part(schema))
    }

    fn kinds(self) -> Vec<&'a str> {
        self.get("type").into_iter().chain(self.list("type")).filter_map(Json::as_str).collect()
    }

    fn is_null(self) -> bool {
        self.kinds() == ["null"]
    }

    pub fn is_optional(self) -> bool {
        self.kinds().contains(&"null") || self.variants().any(Self::is_null)
    }

    /// What an `Option` holds.
    pub fn required(self) -> Self {
        match self.variants().filter(|variant| !variant.is_null()).collect::<Vec<_>>()[..] {
            [only] if self.is_optional() => only,
            _ => self,
        }
    }

    /// The one kind of value that it is, other than `null`.
    pub fn kind(self) -> Option<&'a str> {
        let mut kinds = self.kinds().into_iter().filter(|&kind| kind != "null");
        kinds.next().filter(|_| kinds.next().is_none())
    }

    /// The names of an enum whose variants hold nothing.
    fn options(self) -> Option<Vec<String>> {
        let names = self.list("enum").chain(self.get("const")).filter(|name| !name.is_null());
        let mut options: Vec<_> = names.map(|name| name.as_str().map(String::from)).collect::<Option<_>>()?;
        for variant in self.variants().filter(|variant| !variant.is_null()) {
            options.extend(variant.options()?);
        }
        (!options.is_empty()).then_some(options)
    }

    /// The schema has its fields sorted by name. Only its list of required ones is in the order of the source.
    pub fn fields(self) -> Vec<Column> {
        let fields = self.get("properties").and_then(Json::as_object).into_iter().flatten();
        let mut columns: Vec<_> = fields.map(|(name, schema)| self.part(schema).column(name)).collect();
        columns.sort_by_key(|column| self.list("required").position(|name| *name == column.name).unwrap_or(usize::MAX));
        columns
    }

    pub fn column(self, name: &str) -> Column {
        Column {
            name: name.into(),
            doc: self.get("description").and_then(Json::as_str).unwrap_or_default().into(),
            control: self.control(),
            default: self.get("default").cloned().or(self.is_optional().then_some(Json::Null)),
        }
    }

    fn control(self) -> Control {
        match self.required().required_control() {
            inner if self.is_optional() && inner != Control::Json => Control::Optional { inner: inner.into() },
            control => control,
        }
    }

    fn required_control(self) -> Control {
        if let Some(options) = self.options() {
            return Control::Choice { options };
        }
        let bound = |keyword| self.get(keyword).and_then(Json::as_f64);
        let is_plain_struct = self.get("properties").is_some()
            && self.variants().chain(self.parts()).next().is_none()
            && self.get("additionalProperties").is_none_or(|others| others == false);
        match (self.kind(), self.get("items")) {
            (Some("boolean"), _) => Control::Switch,
            (Some(kind @ ("integer" | "number")), _) => {
                Control::Number { integer: kind == "integer", min: bound("minimum"), max: bound("maximum") }
            }
            (Some("string"), _) if self.get("format").is_some_and(|format| format == "color") => Control::Colour,
            (Some("string"), _) => Control::Text,
            (Some("array"), Some(item)) => Control::List { item: self.part(item).control().into() },
            (Some("object"), _) if is_plain_struct => Control::Nested { fields: self.fields() },
            _ => Control::Json,
        }
    }
}

impl Column {
    /// See [`Control::fitted`].
    pub fn fitted(&self, values: &[&Value]) -> Self {
        Self { control: self.control.fitted(values), ..self.clone() }
    }
}

impl Control {
    /// The control to show for these values, which can hold each of them without changing it.
    fn fitted(&self, values: &[&Value]) -> Self {
        let all = |fits: &dyn Fn(&Value) -> bool| values.iter().all(|value| fits(value));
        match self {
            Self::Optional { inner } => {
                let given: Vec<_> = values.iter().copied().filter(|value| **value != Value::Null).collect();
                Self::Optional { inner: inner.fitted(&given).into() }
            }
            Self::Number { .. } if all(&|value| value.shown().is_number()) => self.clone(),
            Self::Number { .. } => Self::Text,
            Self::Switch if all(&|value| matches!(value, Value::Bool(_))) => Self::Switch,
            // A value may be an alias, which no schema lists.
            Self::Choice { options } if all(&|value| value.as_text().is_some()) => {
                Self::Choice { options: joined(options, values.iter().filter_map(|value| value.as_text())) }
            }
            Self::Text if !values.is_empty() && all(&is_colour) => Self::Colour,
            Self::Text | Self::Colour if all(&|value| value.shown().is_string()) => self.clone(),
            Self::List { item } if all(&|value| matches!(value, Value::List(_))) => {
                let items: Vec<_> = values.iter().flat_map(|value| value.items()).collect();
                Self::List { item: item.fitted(&items).into() }
            }
            Self::Nested { fields } if all(&|value| has_only(value, fields)) => {
                let of = |name| values.iter().filter_map(|value| value.field(name)).collect::<Vec<_>>();
                Self::Nested { fields: fields.iter().map(|field| field.fitted(&of(&field.name))).collect() }
            }
            _ => Self::Json,
        }
    }

    /// The control of a field that two variants have.
    pub fn or(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Choice { options }, Self::Choice { options: more }) => {
                Self::Choice { options: joined(options, more.iter().map(String::as_str)) }
            }
            _ if self == other => self.clone(),
            _ => Self::Json,
        }
    }
}

fn joined<'a>(options: &[String], more: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut options = options.to_vec();
    for option in more {
        if !options.iter().any(|known| known == option) {
            options.push(option.into());
        }
    }
    options
}

fn is_colour(value: &Value) -> bool {
    let digits = value.as_text().and_then(|text| text.strip_prefix('#'));
    digits.is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
}

fn has_only(value: &Value, fields: &[Column]) -> bool {
    matches!(value, Value::Map(given) if given.iter().all(|(key, _)| fields.iter().any(|field| field.name == *key)))
}
