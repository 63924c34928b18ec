//! Makes a `State` of the parts that have been read, as far as they still fit the class.

use serde::de::Error;

use super::loaded::Loaded;
use crate::id::StateId;
use crate::meta::catalog::NONE;
use crate::state::class::{Flat, Id, State, Stateful};
use crate::state::regions::Opening;
use crate::state::stack::hand_over;
use crate::state::supplies::{Lack, fill};
use crate::storage::alarm::Mode;
use crate::storage::bits::is_set;
use crate::storage::clock::Clock;
use crate::storage::layout::{DataLayout, Layout, Line, Paused, TimerLayout};
use crate::storage::many::Many;
use crate::storage::part::Row;
use crate::storage::tree::Tree;

pub fn state<C: Stateful, E: Error>(mut main: Paused<Flat<C>>, mut loaded: Loaded<C>) -> Result<State<C>, E> {
    is_on_line::<C, E>(main.id, 0)?;
    if const { Flat::<C>::HAS_STACK } {
        order_stack::<C, E>(&mut main, loaded.stack.all_mut())?;
    }
    let mut state = State::<C>::with_main(current::<C, E>(main)?);
    state.stack = loaded.stack;
    state.memories = loaded.memories;
    if const { Flat::<C>::HAS_REGIONS } {
        state.regions = loaded.regions;
        for line in Flat::<C>::ENTRY_ORDER.iter().map(|&line| usize::from(line)) {
            let has_host = state.has_member_in(Flat::<C>::region(line).host);
            state.regions.all_mut()[line - 1].take_if(|_| !has_host);
            state.come_to_rest();
            if state.line(line).is_none() && state.is_host_live(line) {
                state.open(line, NONE, &mut Opening::following(NONE)).map_err(no_data)?;
            }
        }
        state.come_to_rest();
    }
    for (timer, function) in Flat::<C>::TIMER_FUNCTIONS.iter().enumerate() {
        let mut alarm = loaded.alarms.all()[timer];
        if alarm.mode != Mode::Stopped && state.has_member_in(function.owner) {
            alarm.elapsed = Clock::at(loaded.alarm_times.all()[timer].elapsed());
            state.alarms.all_mut()[timer] = alarm;
        }
    }
    for (switch, &line) in Flat::<C>::SWITCH_LINES.iter().enumerate().filter(|(_, line)| **line > 0) {
        if state.__main.is_off(switch) && !is_set(loaded.own_switches.all(), switch) {
            state.__main.set_off(switch, false);
            state.line_mut(line.into()).into_iter().for_each(|region| region.set_off(switch, true));
        }
    }
    Ok(state)
}

pub fn is_on_line<C: Stateful, E: Error>(id: Id<C>, line: usize) -> Result<(), E> {
    let name = |line: usize| {
        line.checked_sub(1).map_or("the main line", |it| Id::<C>::__CATALOG.name(Flat::<C>::REGIONS[it].key))
    };
    match Flat::<C>::line_of(StateId::__key(id)) {
        own if own == line => Ok(()),
        own => Err(E::custom(format_args!(
            "`{id}` was saved as a state of {}, and it is one of {}",
            name(line),
            name(own)
        ))),
    }
}

/// A member that is to be a line's current state, and so holds all its data.
pub fn current<C: Stateful, E: Error>(Paused { id, mut data, line, .. }: Paused<Flat<C>>) -> Result<Line<Flat<C>>, E> {
    fill::<Flat<C>>(id, &mut data, |_| false).map_err(no_data)?;
    Ok(Line { flat: DataLayout::assemble(id, &mut data), ..line })
}

fn no_data<I: StateId, E: Error>(lack: Lack<I>) -> E {
    let Lack::Data { key, to } = lack else { return E::custom(lack) };
    let state = I::__CATALOG.name(key);
    E::custom(format_args!("cannot load `{to}`: the data of `{state}` is missing and has no `Default`"))
}

/// A patch may have made two members one state, or changed the families that they share.
fn order_stack<C: Stateful, E: Error>(
    main: &mut Paused<Flat<C>>,
    stack: &mut [Option<Paused<Flat<C>>>],
) -> Result<(), E> {
    for place in (0..stack.len()).rev() {
        let (lower, higher) = stack.split_at_mut(place + 1);
        let Some(member) = &mut lower[place] else { continue };
        [&mut *main].into_iter().chain(higher.iter_mut().rev().flatten()).for_each(|above| hand_over(member, above));
        let mut above = [main.id].into_iter().chain(higher.iter().flatten().map(|above| above.id));
        let is_held_above = |key| above.clone().any(|id| StateId::__within(id, key));
        fill::<Flat<C>>(member.id, &mut member.data, is_held_above).map_err(no_data)?;
        if above.any(|id| id == member.id) {
            lower[place] = None;
            stack[place..].rotate_left(1);
        }
    }
    let height = stack.iter().flatten().count();
    if stack[..height].iter().any(Option::is_none) {
        return Err(E::custom("a paused state is missing below another"));
    }
    let mut above = main.id;
    for member in stack.iter_mut().rev().flatten() {
        if member.pushed == NONE || !StateId::__within(above, member.pushed) {
            member.pushed = StateId::__key(above);
        }
        above = member.id;
    }
    Ok(())
}
