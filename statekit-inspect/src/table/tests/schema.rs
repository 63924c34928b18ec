//! The schema for text editors.
#![expect(dead_code, reason = "the types are there for their schemas")]

use schemars::JsonSchema;
use serde_json::json;

use super::fixture::*;
use crate::table::table_schema;

#[test]
fn it_names_states_aliases_and_objects() {
    let schema = table_schema::<Door, Look>();
    assert_eq!(schema["$schema"], "http://json-schema.org/draft-07/schema#");
    for entries in [&schema, &schema["patternProperties"]["^@"]] {
        let names: Vec<_> = entries["properties"].as_object().unwrap().keys().collect();
        assert_eq!(names, ["*", "Closed", "Locked", "Opened", "Shut"]);
        assert_eq!(entries["additionalProperties"], false);
        let closed = json!({ "allOf": [{ "$ref": "#/definitions/LookEntry" }], "description": "Nobody gets through." });
        assert_eq!(entries["properties"]["Shut"], closed);
    }
    assert_eq!(schema["definitions"]["LookEntry"]["properties"]["colour"]["description"], "The paint.");
    assert_eq!(Game::looks().call("table/schema").unwrap(), schema);
}

#[derive(JsonSchema)]
struct Chain {
    length: u8,
    next: Option<Box<Chain>>,
}

#[derive(JsonSchema)]
#[serde(tag = "kind")]
enum Motion {
    Swing { angle: u8 },
    Still,
}

#[test]
fn only_fields_that_inherit_are_not_required() {
    let definitions = &table_schema::<Door, Option<Chain>>()["definitions"];
    assert_eq!(definitions["Chain"]["required"], json!(["length"]));
    let entry = &definitions["Nullable_ChainEntry"]["anyOf"][0];
    assert!(entry["properties"]["length"].is_object() && entry.get("required").is_none(), "{definitions}");

    let entry = &table_schema::<Door, Motion>()["definitions"]["MotionEntry"];
    assert_eq!(each(&entry["anyOf"], "required"), json!([null, null]));
    assert!(entry.get("oneOf").is_none());
}
