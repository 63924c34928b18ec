//! The part of a table's JSON Schema that is about rules and authored states.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema, schema_for};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json, json};
use statekit::describe::{Class, StateInfo};
use statekit::save::{Rules, TableRules};

/// The third type of a table that the inspector can take: `()`, or `Rules` whose three types derive `JsonSchema`.
#[diagnostic::on_unimplemented(
    message = "the inspector cannot take a table whose rules are `{Self}`",
    note = "derive `JsonSchema` for the verb, the test and the effect"
)]
pub trait EditableRules: TableRules + Send + 'static {
    #[doc(hidden)]
    const __HAS_RULES: bool = true;

    /// Those of the verb, the test and the effect.
    #[doc(hidden)]
    fn __schemas() -> Option<[Json; 3]>;

    #[doc(hidden)]
    fn __schema_of_on(class: Class, generator: &mut SchemaGenerator) -> Option<Schema>;
}

impl EditableRules for () {
    const __HAS_RULES: bool = false;

    fn __schemas() -> Option<[Json; 3]> {
        None
    }

    fn __schema_of_on(_: Class, _: &mut SchemaGenerator) -> Option<Schema> {
        None
    }
}

impl<V, T, E> EditableRules for Rules<V, T, E>
where
    V: DeserializeOwned + JsonSchema + PartialEq + Send + 'static,
    T: DeserializeOwned + JsonSchema + Send + 'static,
    E: DeserializeOwned + JsonSchema + Send + 'static,
{
    fn __schemas() -> Option<[Json; 3]> {
        Some([schema_for!(V), schema_for!(T), schema_for!(E)].map(Schema::to_value))
    }

    fn __schema_of_on(class: Class, generator: &mut SchemaGenerator) -> Option<Schema> {
        let list = |description: &str, item| json!({ "description": description, "type": "array", "items": item });
        let rule = json_schema!({
            "type": "object",
            "properties": {
                "if": list("Tests that must all hold.", generator.subschema_for::<T>()),
                "do": list("What happens.", generator.subschema_for::<E>()),
                "to": state_name(class, "The state to go to, perhaps with a label after a dot.", |_| true),
            },
            "additionalProperties": false,
        });
        let rules = list("The first rule that holds is taken. An empty list ignores the verb.", rule);
        // An editor completes the keys that are listed, and only checks the others.
        let mut on = generator.subschema_for::<BTreeMap<V, bool>>();
        let verbs = on.remove("properties").and_then(|verbs| verbs.as_object().cloned()).unwrap_or_default();
        let listed: Map<_, _> = verbs.into_iter().map(|(verb, _)| (verb, rules.clone())).collect();
        let others = if listed.is_empty() { rules } else { false.into() };
        Some(json_schema!({
            "description": "The rules for each verb.",
            "type": "object",
            "properties": listed,
            "additionalProperties": others,
        }))
    }
}

/// Any text, since the file may add the state. The compiled ones are there for completion.
fn state_name(class: Class, description: &str, fits: fn(StateInfo) -> bool) -> Json {
    let entered = class.states().filter(|state| !state.is_abstract() || state.default_child().is_some());
    let names: Vec<_> = entered.filter(|state| fits(*state)).map(StateInfo::name).collect();
    json!({ "description": description, "anyOf": [{ "enum": names }, { "type": "string" }] })
}

pub fn keys_of_new_state(class: Class) -> Map<String, Json> {
    let extends =
        state_name(class, "Makes this a new state, which inherits from that one.", |it| it.region().is_none());
    let names = [json!({ "type": "string" }), json!({ "type": "array", "items": { "type": "string" } })];
    let alias = json!({ "description": "The names under which it may have been saved.", "anyOf": names });
    Map::from_iter([("extends".into(), extends), ("alias".into(), alias)])
}

/// An entry that may also have these keys, or have only those.
pub fn with_keys(entry: Schema, keys: &Map<String, Json>) -> Schema {
    let mut entry = entry.to_value();
    if !add_keys(&mut entry, keys) {
        entry = json!({ "anyOf": [entry, { "type": "object", "properties": keys, "additionalProperties": false }] });
    }
    Schema::try_from(entry).unwrap_or_default()
}

/// Adds them to each form of the entry that is an object, since any of those may refuse other keys. Tells whether
/// there was one.
fn add_keys(schema: &mut Json, keys: &Map<String, Json>) -> bool {
    let is_object =
        schema["type"] == "object" || schema["type"].as_array().is_some_and(|it| it.contains(&"object".into()));
    if is_object {
        keys.iter().for_each(|(key, value)| schema["properties"][key] = value.clone());
    }
    let mut has_object = is_object;
    for keyword in ["anyOf", "allOf"] {
        for part in schema.get_mut(keyword).and_then(Json::as_array_mut).into_iter().flatten() {
            has_object |= add_keys(part, keys);
        }
    }
    has_object
}
