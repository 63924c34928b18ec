//! Chooses the control that fits a type, from its JSON Schema.

use serde_json::Value as Json;

use super::control::{Column, Control, Variant};

/// A type that holds itself has no end, so what lies deeper than this is typed as JSON.
const MAX_DEPTH: usize = 8;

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
    pub fn options(self) -> Option<Vec<String>> {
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
            doc: self.doc(),
            control: self.control(),
            default: self.get("default").cloned().or(self.is_optional().then_some(Json::Null)),
        }
    }

    pub fn doc(self) -> String {
        self.get("description").and_then(Json::as_str).unwrap_or_default().into()
    }

    /// The variants that one alternative of an enum stands for. `None` if nothing names them, as in an untagged enum.
    fn named_variants(self) -> Option<Vec<Variant>> {
        let variant = |name, tag, data| Variant { name, doc: self.doc(), tag, data };
        if let Some(names) = self.options() {
            return Some(names.into_iter().map(|name| variant(name, None, None)).collect());
        }
        let Control::Nested { mut fields } = self.required_control() else { return None };
        let tag = fields
            .iter()
            .enumerate()
            .find_map(|(place, field)| Some((place, self.get("properties")?[&field.name]["const"].as_str()?)));
        let is_closed = self.get("additionalProperties").is_some_and(|others| others == false);
        Some(vec![match (tag, fields.len()) {
            (Some((place, name)), _) => {
                let tag = fields.remove(place).name;
                variant(name.into(), Some(tag), Some(Control::Nested { fields }))
            }
            (None, 1) if is_closed => fields.pop().map(|only| variant(only.name, None, Some(only.control)))?,
            (None, _) => return None,
        }])
    }

    pub fn control(self) -> Control {
        match self.required().required_control() {
            inner if self.is_optional() && inner != Control::Json => Control::Optional { inner: inner.into() },
            control => control,
        }
    }

    fn required_control(self) -> Control {
        if let Some(options) = self.options() {
            return Control::Choice { options };
        }
        // An untagged enum has `anyOf`.
        let alternatives = self.list("oneOf").map(|schema| self.part(schema).named_variants());
        if let Some(variants) =
            alternatives.collect::<Option<Vec<_>>>().filter(|it| !it.is_empty() && self.get("properties").is_none())
        {
            return Control::Variants { variants: variants.concat() };
        }
        let bound = |keyword| self.get(keyword).and_then(Json::as_f64);
        let is_plain_struct = self.get("properties").is_some()
            && self.variants().chain(self.parts()).next().is_none()
            && self.get("additionalProperties").is_none_or(|others| others == false);
        match (self.kind(), self.get("items")) {
            (Some("boolean"), _) => Control::Switch,
            (Some(kind @ ("integer" | "number")), _) => Control::Number {
                integer: kind == "integer",
                min: bound("minimum"),
                max: bound("maximum"),
                exclusive: ["exclusiveMinimum", "exclusiveMaximum"].map(bound),
            },
            (Some("string"), _) if self.get("format").is_some_and(|format| format == "color") => Control::Colour,
            (Some("string"), _) => Control::Text,
            (Some("array"), None) if self.get("prefixItems").is_some() => {
                Control::Tuple { items: self.list("prefixItems").map(|item| self.part(item).control()).collect() }
            }
            (Some("array"), Some(item)) => Control::List { item: self.part(item).control().into() },
            (Some("object"), _) if is_plain_struct => Control::Nested { fields: self.fields() },
            _ => Control::Json,
        }
    }
}
