//! Makes a `State` of the parts that have been read, as far as they still fit the class.

use serde::de::Error;

use super::loaded::{Loaded, Member, is_on_line};
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::serial::notes::adjusted;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::state::regions::Opening;
use crate::state::stack::hand_over;
use crate::state::supplies::{Lack, fill};
use crate::storage::alarm::{Alarm, Mode};
use crate::storage::clock::Clock;
use crate::storage::layout::{DataLayout, Layout, Line, Paused, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::Row;
use crate::storage::tree::Tree;

pub fn state<C: Stateful, E: Error>(mut loaded: Loaded<C>) -> Result<State<C>, E> {
    let mut main = loaded.member()?;
    is_on_line::<C, E>(main.paused.id, 0)?;
    if const { Flat::<C>::HAS_STACK } {
        order_stack::<C, E>(&mut main.paused, loaded.stack.all_mut())?;
    }
    let mut state = State::<C>::with_main(current::<C, E>(main)?);
    for (place, member) in state.stack.all_mut().iter_mut().zip(loaded.stack.all_mut()) {
        *place = member.take().map(|member| member.paused);
    }
    state.memories = loaded.memories;
    if const { Flat::<C>::HAS_REGIONS } {
        for line in Flat::<C>::ENTRY_ORDER.iter().map(|&line| usize::from(line)) {
            add_region(&mut state, line, loaded.regions.slot(line - 1).take().map(|(member, _)| member))?;
        }
        state.come_to_rest();
    }
    for (timer, (function, time)) in Flat::<C>::TIMER_FUNCTIONS.iter().zip(loaded.alarms.all()).enumerate() {
        let Some(length) = time.length else { continue };
        if state.has_member_in(function.owner) {
            let mut alarm = Alarm::new(if time.repeats { Mode::Repeating } else { Mode::Once }, length);
            alarm.elapsed = Clock::at(time.elapsed());
            state.alarms.all_mut()[timer] = alarm;
        } else {
            adjusted(format_args!("the running timer `{}` is dropped, since no state is in its family", function.name));
        }
    }
    loaded.released.move_switches(&mut state);
    Ok(state)
}

/// The lines above it must be in place.
fn add_region<C: Stateful, E: Error>(state: &mut State<C>, line: usize, saved: Option<Member<C>>) -> Result<(), E> {
    let region = Flat::<C>::region(line);
    match saved {
        Some(member) if state.has_member_in(region.host) => *state.regions.slot(line - 1) = Some(current(member)?),
        Some(_) => {
            let name = Id::<C>::__CATALOG.name(region.key);
            adjusted(format_args!("the state of the region `{name}` is dropped, since no state is in its host"));
        }
        None => {}
    }
    state.come_to_rest();
    if state.line(line).is_none() && state.is_host_live(line) {
        state.open(line, NONE, &mut Opening::following(NONE)).map_err(no_data)?;
    }
    Ok(())
}

/// A member that is to be a line's current state, and so holds all its data.
fn current<C: Stateful, E: Error>(mut member: Member<C>) -> Result<Line<Flat<C>>, E> {
    complete(&mut member, |_| false)?;
    let Paused { id, mut data, line, .. } = member.paused;
    Ok(Line { flat: DataLayout::assemble(id, &mut data), ..line })
}

/// Gives a `Default` to the data that a patch has added. Beside data under an unknown name, that would be a rename.
fn complete<C: Stateful, E: Error>(member: &mut Member<C>, is_held_above: impl Fn(u16) -> bool) -> Result<(), E> {
    let Member { paused: Paused { id, data, .. }, is_replacement, stray } = member;
    let is_expected = |&key: &u16| !(is_held_above(key) || *is_replacement && key == StateId::__key(*id));
    let empty = data.all().iter().enumerate().filter(|(_, datum)| datum.is_none());
    let mut missing = empty.filter_map(|(slot, _)| Flat::<C>::datum_at(*id, slot)).filter(is_expected);
    if let Some((stray, missing)) = stray.and_then(|stray| Some((stray, Id::<C>::__CATALOG.name(missing.next()?)))) {
        return Err(E::custom(format_args!(
            "`{id}` has data for the unknown `{stray}`, and none for `{missing}`; give that `alias = \"{stray}\"` if it is \
             the same, or have a state say `replaces = \"{stray}\"` to drop the data"
        )));
    }
    fill::<Flat<C>>(*id, data, is_held_above).map_err(no_data)
}

fn no_data<I: StateId, E: Error>(lack: Lack<I>) -> E {
    let Lack::Data { key, to } = lack else { return E::custom(lack) };
    let state = I::__CATALOG.name(key);
    E::custom(format_args!("cannot load `{to}`: the data of `{state}` is missing and has no `Default`"))
}

/// A patch may have made two members one state, or changed the families that they share.
fn order_stack<C: Stateful, E: Error>(main: &mut Paused<Flat<C>>, stack: &mut [Option<Member<C>>]) -> Result<(), E> {
    for place in (0..stack.len()).rev() {
        let (lower, higher) = stack.split_at_mut(place + 1);
        let Some(member) = &mut lower[place] else { continue };
        let above = higher.iter_mut().rev().flatten().map(|above| &mut above.paused);
        [&mut *main].into_iter().chain(above).for_each(|above| hand_over(&mut member.paused, above));
        let mut above = [main.id].into_iter().chain(higher.iter().flatten().map(|above| above.paused.id));
        complete(member, |key| above.clone().any(|id| StateId::__within(id, key)))?;
        if above.any(|id| id == member.paused.id) {
            adjusted(format_args!(
                "a paused state is dropped, since it and one above it are both `{}`",
                member.paused.id
            ));
            lower[place] = None;
            stack[place..].rotate_left(1);
        }
    }
    let height = stack.iter().flatten().count();
    if stack[..height].iter().any(Option::is_none) {
        return Err(E::custom("a paused state is missing below another"));
    }
    let mut above = main.id;
    for Member { paused, .. } in stack.iter_mut().rev().flatten() {
        if paused.pushed == NONE || !StateId::__within(above, paused.pushed) {
            paused.pushed = StateId::__key(above);
        }
        above = paused.id;
    }
    Ok(())
}
