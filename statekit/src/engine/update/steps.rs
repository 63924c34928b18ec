//! The steps of an `update`.

use super::automatic::take_transitions;
use super::due::Frame;
use super::turns::Lines;
use crate::engine::hint::rarely;
use crate::engine::hooks::Hooks;
use crate::state::class::Flat;
use crate::storage::clock::Countdown;
use crate::storage::layout::{CandidateLayout, Layout, TimerLayout};
use crate::storage::part::Row;
use crate::storage::tree::Tree;
use crate::time::{Length, counted};

#[inline(always)]
pub fn update<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, dt: f32, cx: &mut Cx) {
    let mut frame = Frame::new(dt);
    if const { !Flat::<C>::TIMER_FUNCTIONS.is_empty() } {
        C::__state_mut(object).count_alarms(dt);
    }
    if const { <Flat<C> as TimerLayout>::Timers::LEN > 0 } {
        count_afters(object, 0, dt, cx);
        for (line, _) in Flat::<C>::under(0) {
            if const { Lines::with_afters::<Flat<C>>() }.has(line) {
                count_afters(object, line, dt, cx);
            }
        }
    }
    // It is read again only if need be, so that an update in which nothing moves matches on it once.
    let mut id = object.state().id();
    if const { !Flat::<C>::CONDITIONS.is_empty() || !Flat::<C>::AFTERS.is_empty() }
        && take_transitions(object, &mut frame, cx)
    {
        id = object.state().id();
    }
    C::dispatch_update(object, id, dt, cx);
    if const { !Flat::<C>::SCRIPTED_LINES.is_empty() } {
        for &line in Flat::<C>::SCRIPTED_LINES {
            frame.run_code(object, line.into(), cx);
        }
    }
    if const { !Flat::<C>::TIMER_FUNCTIONS.is_empty() } {
        frame.run_timer_functions(object, cx);
    }
}

/// The first update that counts an `after` also evaluates its length.
#[inline(always)]
fn count_afters<C: Hooks<Cx>, Cx: ?Sized>(object: &mut C, line: usize, dt: f32, cx: &mut Cx) {
    let Some(id) = object.state().updated_id(line) else { return };
    for slot in 0..<Flat<C> as TimerLayout>::Timers::LEN {
        let Some(timed) = object.state().line(line).filter(|_| Flat::<C>::timer_at(id, slot).is_some()) else { return };
        let Countdown { elapsed, mut length } = timed.timer(slot);
        if slot < <Flat<C> as TimerLayout>::Lengths::LEN
            && length.known().is_none()
            && let Some(after) = Flat::<C>::after_at(id, slot).filter(|&it| Flat::<C>::constant_after(it).is_none())
        {
            rarely();
            length = Length::new(C::compute_after(object, after, cx));
        }
        if let Some(timed) = C::__state_mut(object).line_mut(line) {
            timed.set_timer(slot, Countdown { elapsed: elapsed + counted(dt), length });
        }
    }
}
