//! Writes a `State`.

mod lists;
mod member;
mod script;
mod values;

use serde::ser::{Error, Serialize, SerializeMap, SerializeTuple, Serializer};

use self::member::Member;
use super::form::{NO_NAME, Part, VERSION};
use super::record::{Field, Record};
use crate::id::StateId;
use crate::state::abilities::DataIsSerialize;
use crate::state::class::{Flat, State, Stateful};
use crate::storage::layout::CodeLayout;
use crate::storage::many::Many;
use crate::storage::marks::Phase;
use crate::storage::tree::Tree;

impl<C: DataIsSerialize> Serialize for State<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self, true, serializer)
    }
}

/// Writes a `State` along with whether its object has been started, which only an engine knows.
pub fn serialize<C: DataIsSerialize, S: Serializer>(
    state: &State<C>,
    has_started: bool,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if let Some(reason) = why_busy(state) {
        return Err(Error::custom(format_args!(
            "`{}` cannot be saved while {reason}; save between updates",
            state.id()
        )));
    }
    let is_text = serializer.is_human_readable();
    let record = Record::new(Member::whole(state, has_started, is_text));
    if !is_text {
        // It has as many elements as the first form, since a reader must say how many it expects.
        let mut tuple = serializer.serialize_tuple(4)?;
        tuple.serialize_element(NO_NAME)?;
        tuple.serialize_element(&VERSION)?;
        return record.end_tuple(tuple);
    }
    if record.len() == 1 {
        return serializer.serialize_str(state.id().name());
    }
    let mut map = serializer.serialize_map(Some(1 + record.len()))?;
    map.serialize_entry(Part::NAMES[Part::Version.place()], &VERSION)?;
    record.end_map(map)
}

/// What is under way and would be lost or done twice after a load.
fn why_busy<C: Stateful>(state: &State<C>) -> Option<&'static str> {
    let is_any_running = || {
        let paused = state.stack.all().iter().flatten().map(|paused| &paused.line);
        paused.chain(state.regions.all().iter().flatten()).any(|line| line.is_code_running())
    };
    let is_settled = |(line, _)| match (state.line(line), state.is_host_live(line)) {
        (Some(_), is_live) => state.mark(line).phase == if is_live { Phase::Live } else { Phase::Paused },
        (None, is_live) => !is_live,
    };
    if const { !Flat::<C>::SCRIPTS.is_empty() }
        && (state.__main.is_code_running() || const { Flat::<C>::IS_CHART } && is_any_running())
    {
        Some("its code is running")
    } else if const { Flat::<C>::HAS_REGIONS } && !Flat::<C>::under(0).all(is_settled) {
        Some("it owes hooks to its regions")
    } else {
        state.deferred.all().iter().any(Option::is_some).then_some("a transition waits for its hooks to end")
    }
}
