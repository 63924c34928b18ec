//! The controls that the page has, and which one can hold the values that a table has.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value as Json;

use super::value::Value;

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
    Number {
        integer: bool,
        min: Option<f64>,
        max: Option<f64>,
        /// Bounds that it may not reach.
        #[serde(skip)]
        exclusive: [Option<f64>; 2],
    },
    Switch,
    Choice {
        options: Vec<String>,
    },
    Colour,
    Text,
    List {
        item: Box<Control>,
    },
    Nested {
        fields: Vec<Column>,
    },
    Tuple {
        items: Vec<Control>,
    },
    Variants {
        variants: Vec<Variant>,
    },
    /// The list of one verb.
    Rules {
        test: Box<Control>,
        effect: Box<Control>,
    },
    Optional {
        inner: Box<Control>,
    },
    Json,
}

/// One variant of an enum of which some have data.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Variant {
    pub name: String,
    pub doc: String,
    /// The field that holds its name, beside those of `data`. With none, it is its name, or `{ name = data }`.
    pub tag: Option<String>,
    pub data: Option<Control>,
}

impl Column {
    pub fn plain(name: &str, control: Control) -> Self {
        Self { name: name.into(), doc: String::new(), control, default: None }
    }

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
            Self::Tuple { items } if all(&|value| value.items().len() == items.len()) => {
                let at = |place: usize| values.iter().map(|value| &value.items()[place]).collect::<Vec<_>>();
                Self::Tuple { items: items.iter().enumerate().map(|(place, item)| item.fitted(&at(place))).collect() }
            }
            // The page shows JSON for each single value that is written in another way.
            Self::Variants { .. } | Self::Rules { .. } => self.clone(),
            _ => Self::Json,
        }
    }

    /// What this is for one value, in terms of lists and fields alone.
    pub fn around(&self, value: &Json) -> Cow<'_, Self> {
        let list = |item: &Self| Self::List { item: item.clone().into() };
        match self {
            Self::Optional { inner } => inner.around(value),
            Self::Rules { test, effect } => {
                let fields = [("if", list(test)), ("do", list(effect)), ("to", Self::Text)];
                Cow::Owned(list(&Self::Nested { fields: fields.map(|(name, it)| Column::plain(name, it)).into() }))
            }
            Self::Variants { variants } => {
                let fields = variants.iter().find_map(|Variant { name, tag, data, .. }| match (tag, data.as_ref()?) {
                    (Some(tag), Self::Nested { fields }) if value[tag] == *name => {
                        Some([&[Column::plain(tag, Self::Text)], &fields[..]].concat())
                    }
                    (None, data) if value.get(name).is_some() => Some(vec![Column::plain(name, data.clone())]),
                    _ => None,
                });
                Cow::Owned(fields.map_or(Self::Json, |fields| Self::Nested { fields }))
            }
            _ => Cow::Borrowed(self),
        }
    }

    /// That of an item of a list or a tuple.
    pub fn item(&self, index: usize) -> &Self {
        match self {
            Self::List { item } => item,
            Self::Tuple { items } => items.get(index).unwrap_or(&Self::Json),
            _ => &Self::Json,
        }
    }

    pub fn fields(&self) -> &[Column] {
        if let Self::Nested { fields } = self { fields } else { &[] }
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
