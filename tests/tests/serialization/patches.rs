//! One class in several releases, each loading what another saved.

use serde::{Deserialize, Serialize};
use statekit::{State, Stateful};

use crate::formats::{ALL, Format, SKIPPING, assert_loads_as, assert_refused};

/// Declares one release of the class, with a helper that plays it for two updates.
macro_rules! release {
    ($release:ident { $($item:item)* }) => {
        mod $release {
            use super::*;

            #[derive(Stateful)]
            pub struct Door {
                #[state]
                state: State<Self>,
            }

            #[statekit::states]
            pub mod door {
                use super::*;

                $($item)*
            }

            #[allow(dead_code)]
            pub fn played(target: impl statekit::Target<Door>, dt: Option<f32>) -> State<Door> {
                let mut door = Door { state: State::new(target) };
                dt.into_iter().cycle().take(2).for_each(|dt| door.update(dt));
                door.state
            }
        }
    };
}

release!(bare {
    #[state(initial)] impl Closed for Door {}
    #[state] impl Opened for Door {}
});

release!(shuffled {
    #[state] impl Locked for Door {}
    #[state(alias = "Opened")] impl Ajar for Door {}
    #[state(initial)] impl Closed for Door {}
});

release!(with_data {
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Opened { pub angle: u8 }
    #[state(initial)] impl Closed for Door {}
    #[state] impl Opened for Door {}
});

release!(with_required_data {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    pub struct Opened { pub angle: u8 }
    #[state(initial)] impl Closed for Door {}
    #[state] impl Opened for Door {}
});

release!(with_family {
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Passable { pub visitors: u8 }
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Ajar { pub angle: u8 }
    #[state(initial)] impl Closed for Door {}
    #[state(abstract)] impl Passable for Door {}
    #[state(extends = Passable, alias = "Opened")] impl Ajar for Door {}
});

release!(out_of_the_family {
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Passable { pub width: String }
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Ajar { pub angle: u8 }
    #[state(initial)] impl Passable for Door {}
    #[state] impl Ajar for Door {}
});

release!(family_renamed {
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Open { pub visitors: u8 }
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Ajar { pub angle: u8 }
    #[state(abstract)] impl Open for Door {}
    #[state(initial, extends = Open)] impl Ajar for Door {}
});

release!(family_removed {
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    pub struct Ajar { pub angle: u8 }
    #[state(initial)] impl Ajar for Door {}
});

release!(with_timer {
    #[state(initial)] impl Closed for Door {}
    #[state(after(5.0, Closed))] impl Opened for Door {}
});

release!(with_code {
    #[state(initial)] impl Closed for Door {}
    #[state] impl Opened for Door {
        #[label] async fn begin(&mut self, _: f32) { sleep(2.0).await; }
    }
});

fn bare_opened() -> State<bare::Door> {
    bare::played(bare::door::Opened, Some(1.0))
}

#[test]
fn states_are_added_reordered_and_renamed() {
    assert_loads_as(&ALL, &bare_opened(), &shuffled::played(shuffled::door::Ajar, None));
    assert_loads_as(&ALL, &bare::played(bare::door::Closed, None), &shuffled::played(shuffled::door::Closed, None));
}

#[test]
fn a_removed_state_is_an_error() {
    assert_refused::<State<bare::Door>>(
        &shuffled::played(shuffled::door::Locked, None),
        "`Door` has no state `Locked`",
    );
}

#[test]
fn a_part_that_is_added_starts_as_new() {
    assert_loads_as(&ALL, &bare_opened(), &with_data::played(with_data::door::Opened { angle: 0 }, None));
    assert_loads_as(&ALL, &bare_opened(), &with_timer::played(with_timer::door::Opened, None));
    assert_loads_as(&ALL, &bare_opened(), &with_code::played(with_code::door::Opened, None));
}

#[test]
fn added_data_needs_a_default() {
    assert_refused::<State<with_required_data::Door>>(&bare_opened(), "the data of `Opened` is missing");
    let saved = with_data::played(with_data::door::Opened { angle: 9 }, None);
    assert_loads_as(&ALL, &saved, &with_required_data::played(with_required_data::door::Opened { angle: 9 }, None));
}

#[test]
fn data_follows_its_state_under_a_new_name_and_base() {
    let saved = with_data::played(with_data::door::Opened { angle: 9 }, None);
    assert_loads_as(&ALL, &saved, &with_family::played(with_family::door::Ajar { angle: 9 }, None));
}

#[test]
fn timers_and_code_that_are_gone_are_dropped() {
    assert_loads_as(&ALL, &with_timer::played(with_timer::door::Opened, Some(1.0)), &bare_opened());
    assert_loads_as(&ALL, &with_code::played(with_code::door::Opened, Some(1.0)), &bare_opened());
    assert_loads_as(&ALL, &with_code::played(with_code::door::Opened, Some(9.0)), &bare_opened());
}

#[test]
fn data_that_is_gone_is_dropped_by_a_format_that_can_skip_it() {
    let saved = with_data::played(with_data::door::Opened { angle: 9 }, None);
    assert_loads_as(&SKIPPING, &saved, &bare_opened());
    assert!(Format::Postcard.carry::<State<bare::Door>>(&saved).is_err());
}

#[test]
fn the_data_of_a_family_that_was_left_is_dropped() {
    let saved = with_family::played(with_family::door::Ajar { angle: 9 }, None);
    let expected = out_of_the_family::played(out_of_the_family::door::Ajar { angle: 9 }, None);
    assert_loads_as(&[Format::Json, Format::Ron, Format::Cbor], &saved, &expected);
    assert!(Format::Postcard.carry::<State<out_of_the_family::Door>>(&saved).is_err());
}

#[test]
fn a_family_with_data_needs_an_alias_to_be_renamed_and_none_to_be_removed() {
    let saved = with_family::played(with_family::door::Ajar { angle: 9 }, None);
    assert_refused::<State<family_renamed::Door>>(&saved, "`Passable`, and none for `Open`; give that `alias = ");
    assert_loads_as(&SKIPPING, &saved, &family_removed::played(family_removed::door::Ajar { angle: 9 }, None));

    let first_form = r#"{"name":"Ajar","data":{"Passable":{"visitors":1},"Ajar":{"angle":9}}}"#;
    assert!(serde_json::from_str::<State<family_renamed::Door>>(first_form).is_err());
}
