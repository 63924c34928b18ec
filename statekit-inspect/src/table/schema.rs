//! The JSON Schema of a table, for text editors.

use std::any::type_name;
use std::borrow::Cow;
use std::iter;
use std::marker::PhantomData;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value as Json};
use statekit::describe::Class;
use statekit::{StateId, Stateful};

use super::rules_schema::{EditableRules, keys_of_new_state, with_keys};

/// An untagged enum may hold itself.
const MAX_DEPTH: usize = 8;

/// The JSON Schema (draft-07) of a file that holds a `StateTable<C, P>`.
///
/// With it, a text editor completes the names of states and fields. No field is required, since any may be inherited.
pub fn table_schema<C: Stateful, P: JsonSchema>() -> serde_json::Value {
    table_schema_with_rules::<C, P, ()>()
}

/// The same for a `StateTable<C, P, R>`, where `R` is its `Rules`. It covers `on`, and the states that the table adds.
pub fn table_schema_with_rules<C: Stateful, P: JsonSchema, R: EditableRules>() -> serde_json::Value {
    file_schema(&[(None, schema_of_table::<C, P, R>)])
}

/// Stands in for the id enum `I` in a schema, so that a field of that type is edited as a choice of states.
///
/// ```
/// use statekit::{State, Stateful};
/// use statekit_inspect::StateName;
///
/// #[derive(Stateful)]
/// struct Door {
///     #[state]
///     state: State<Self>,
/// }
///
/// #[statekit::states]
/// mod door {
///     use super::*;
///
///     #[state(initial)]
///     impl Closed for Door {}
/// }
///
/// #[derive(serde::Deserialize, schemars::JsonSchema)]
/// struct Rules {
///     #[schemars(with = "Option<StateName<door::DoorState>>")]
///     next: Option<door::DoorState>,
/// }
/// # fn main() {}
/// ```
pub struct StateName<I>(PhantomData<I>);

impl<I: StateId> JsonSchema for StateName<I> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "StateName".into()
    }

    fn schema_id() -> Cow<'static, str> {
        type_name::<Self>().into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let aliases = I::__CATALOG.aliases.iter().map(|&(alias, _)| alias).filter(|alias| alias.parse::<I>().is_ok());
        let names: Vec<_> = I::ALL.iter().map(|id| id.name()).chain(aliases).collect();
        json_schema!({ "type": "string", "enum": names })
    }
}

pub type SchemaOfTable = fn(&mut SchemaGenerator) -> Schema;

/// Takes each table of the file, with the key that it is under.
pub fn file_schema(tables: &[(Option<&str>, SchemaOfTable)]) -> Json {
    let mut generator = SchemaSettings::draft07().into_generator();
    let mut root = match tables.iter().find(|(under, _)| under.is_none()) {
        Some((_, whole)) => whole(&mut generator),
        None => {
            let parts =
                tables.iter().filter_map(|(under, part)| Some((String::from((*under)?), part(&mut generator).into())));
            json_schema!({ "type": "object", "properties": parts.collect::<Map<_, _>>() })
        }
    };
    root.insert("$schema".into(), generator.settings().meta_schema.as_deref().into());
    root.insert("definitions".into(), generator.take_definitions(false).into());
    generator.transforms_mut().for_each(|transform| transform.transform(&mut root));
    root.into()
}

pub fn schema_of_table<C: Stateful, P: JsonSchema, R: EditableRules>(generator: &mut SchemaGenerator) -> Schema {
    let class = Class::of::<C>();
    let (entry, new_state) = match R::__schema_of_on(class, generator) {
        None => (generator.subschema_for::<Entry<P>>(), false.into()),
        Some(on) => {
            let entry = with_keys(Entry::<P>::json_schema(generator), &Map::from_iter([("on".into(), on.into())]));
            let mut new_state = with_keys(entry.clone(), &keys_of_new_state(class));
            new_state.insert("required".into(), vec!["extends"].into());
            let mut define = |kind: &str, schema: Schema| {
                let name = format!("{}{kind}", class.name());
                generator.definitions_mut().insert(name.clone(), schema.into());
                Schema::new_ref(format!("#/definitions/{name}"))
            };
            (define("Entry", entry), if class.is_authored() { define("NewState", new_state) } else { false.into() })
        }
    };
    let of_objects = if new_state.as_bool() == Some(false) { new_state.clone() } else { entry.clone() };
    let described = |description: &str| {
        let mut entry = entry.clone();
        if !description.is_empty() {
            entry.insert("description".into(), description.into());
        }
        entry.to_value()
    };
    let mut entries = Map::from_iter([("*".into(), described("What every state inherits."))]);
    for state in class.states() {
        let names = iter::once(state.name()).chain(state.aliases());
        entries.extend(names.map(|name| (name.into(), described(state.summary()))));
    }
    let of_object = json_schema!({
        "description": "Entries for the object with this id alone.",
        "type": "object",
        "properties": entries,
        "additionalProperties": of_objects,
    });
    json_schema!({
        "title": format!("A table of {}", class.name()),
        "type": "object",
        "properties": entries,
        "patternProperties": { "^@": of_object, "^\\$schema$": { "type": "string" } },
        "additionalProperties": new_state,
    })
}

/// A `P` that may leave out any of its own fields. `P` itself stays as it is, for where it is nested.
struct Entry<P>(PhantomData<P>);

impl<P: JsonSchema> JsonSchema for Entry<P> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}Entry", P::schema_name()).into()
    }

    fn schema_id() -> Cow<'static, str> {
        type_name::<Self>().into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = P::json_schema(generator);
        if let Some(keywords) = schema.as_object_mut() {
            require_nothing(keywords, generator.definitions(), 0);
        }
        schema
    }
}

fn require_nothing(schema: &mut Map<String, Json>, definitions: &Map<String, Json>, depth: usize) {
    let target = schema.get("$ref").and_then(|path| definitions.get(path.as_str()?.rsplit('/').next()?)?.as_object());
    if let Some(target) = target.filter(|_| depth < MAX_DEPTH) {
        schema.remove("$ref");
        schema.extend(target.clone());
        return require_nothing(schema, definitions, depth + 1);
    }
    schema.remove("required");
    // An entry that inherits its tag fits several variants.
    if !schema.contains_key("anyOf")
        && let Some(variants) = schema.remove("oneOf")
    {
        schema.insert("anyOf".into(), variants);
    }
    for keyword in ["anyOf", "allOf"] {
        let parts = schema.get_mut(keyword).and_then(Json::as_array_mut).into_iter().flatten();
        parts.filter_map(Json::as_object_mut).for_each(|part| require_nothing(part, definitions, depth + 1));
    }
}
