//! A `SaveGame` as a field of a game's own save.

use serde::{Deserialize, Serialize};
use statekit::save::SaveGame;

use crate::classes::{cellar, file_text, read_bytes};
use crate::formats::Format;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Slot {
    gold: u32,
    world: SaveGame,
    player: String,
}

fn slot() -> Slot {
    Slot { gold: 12, world: cellar(), player: "Ada".into() }
}

#[test]
fn it_survives_in_every_format() {
    assert_eq!(serde_json::from_str::<Slot>(&serde_json::to_string(&slot()).unwrap()).unwrap(), slot());
    assert_eq!(serde_json::from_value::<Slot>(serde_json::to_value(slot()).unwrap()).unwrap(), slot());
    assert_eq!(toml::from_str::<Slot>(&toml::to_string(&slot()).unwrap()).unwrap(), slot());
    assert_eq!(postcard::from_bytes::<Slot>(&postcard::to_allocvec(&slot()).unwrap()).unwrap(), slot());
    for names in [false, true] {
        let text = ron::ser::to_string_pretty(&slot(), ron::ser::PrettyConfig::new().struct_names(names)).unwrap();
        assert_eq!(ron::from_str::<Slot>(&text).unwrap(), slot());
    }
}

#[test]
fn it_can_be_flattened() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Flat {
        gold: u32,
        #[serde(flatten)]
        world: SaveGame,
    }
    let flat = Flat { gold: 1, world: cellar() };
    assert_eq!(serde_json::from_str::<Flat>(&serde_json::to_string(&flat).unwrap()).unwrap(), flat);
}

#[test]
fn the_text_of_a_file_deserializes() {
    assert_eq!(serde_json::from_str::<SaveGame>(&file_text(&cellar())).unwrap(), cellar());
}

#[test]
fn a_newer_version_is_refused() {
    let newer = serde_json::to_string(&slot()).unwrap().replace("\"version\":3", "\"version\":4");
    assert!(serde_json::from_str::<Slot>(&newer).unwrap_err().to_string().contains("format version 4"));

    let with_version = |version: u32| postcard::to_allocvec(&("statekit-save", version, [(); 0].as_slice())).unwrap();
    assert_eq!(postcard::from_bytes(&with_version(1)), Ok(SaveGame::new()));
    assert!(postcard::from_bytes::<SaveGame>(&with_version(4)).is_err());
}

#[test]
fn cut_off_bytes_are_an_error() {
    let bytes = postcard::to_allocvec(&cellar()).unwrap();
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<SaveGame>(&bytes[..end]).is_err()));
}

#[test]
fn long_texts_survive_in_every_format() {
    let long = "x".repeat(5000);
    let state = format!(r#"{{"name":"Closed","data":{{"Old":"{long}"}}}}"#);
    let object = format!(r#""{long}": {{"class":"{long}","state":{state},"fields":{{"note":"{long}"}}}}"#);
    let file = file_text(&cellar()).replace("\"version\": 1", "\"version\": 2").replace("cellar", &long);
    let slot =
        Slot { world: read_bytes(file.replace("\"south\"", &format!("{object}, \"south\""))).unwrap(), ..slot() };

    let mut cbor = Vec::new();
    ciborium::into_writer(&slot, &mut cbor).unwrap();
    assert_eq!(ciborium::from_reader::<Slot, _>(&cbor[..]).unwrap(), slot);
    assert_eq!(postcard::from_bytes::<Slot>(&postcard::to_allocvec(&slot).unwrap()).unwrap(), slot);
    assert_eq!(serde_json::from_reader::<_, Slot>(&serde_json::to_vec(&slot).unwrap()[..]).unwrap(), slot);
    for format in Format::FOUR {
        assert_eq!(format.load::<Slot>(&format.write(&slot).unwrap()).unwrap(), slot);
    }
}
