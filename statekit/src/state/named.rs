//! Labels, timer functions and switches by name, for code outside the class's module, such as a test.

use super::class::{Flat, Id, State, Stateful};
use super::destination::Destination;
use super::target::{Supplies, Target};
use crate::id::{Includes, StateId, StateType, UnknownState};
use crate::meta::catalog::Names;
use crate::storage::alarm::Mode;
use crate::storage::layout::{Layout, TimerLayout};
use crate::storage::manner::Manner;
use crate::storage::tree::Tree;

impl<C: Stateful> State<C> {
    /// The label that the main line's code is in, or is about to start at. `None` once that code has finished, and in a
    /// state that has none.
    pub fn label(&self) -> Option<&'static str> {
        self.label_of_line(0)
    }

    /// The same for the code of the region `R`. `None` also while the region is not live.
    pub fn label_in<R: StateType>(&self) -> Option<&'static str>
    where
        Id<C>: Includes<R::Ids>,
    {
        self.label_of_line(Flat::<C>::line_of(R::__KEY))
    }

    fn label_of_line(&self, line: usize) -> Option<&'static str> {
        self.live_id(line)?;
        self.line(line)?.chain().next().map(|(label, _)| label.name)
    }

    /// `time_left!` for the timer function with this name.
    ///
    /// # Panics
    ///
    /// This and the methods below panic if the class has no such function, and name those that it has.
    #[track_caller]
    pub fn time_left(&self, timer: &str) -> Option<f32> {
        self.alarm_left(timer_number::<C>(timer))
    }

    /// `start_timer!` for the timer function with this name.
    #[track_caller]
    pub fn start_timer(&mut self, timer: &str, seconds: f32) {
        self.set_alarm(timer_number::<C>(timer), Mode::Once, seconds);
    }

    /// `start_timer!` with `every`, for the timer function with this name.
    #[track_caller]
    pub fn start_timer_every(&mut self, timer: &str, seconds: f32) {
        self.set_alarm(timer_number::<C>(timer), Mode::Repeating, seconds);
    }

    /// `stop_timer!` for the timer function with this name.
    #[track_caller]
    pub fn stop_timer(&mut self, timer: &str) {
        self.stop_alarm(timer_number::<C>(timer));
    }

    /// Whether the switchable function with this name is on.
    #[track_caller]
    pub fn is_enabled(&self, function: &str) -> bool {
        !self.is_off(switch_number::<C>(function))
    }

    /// `enable!` for the switchable function with this name.
    #[track_caller]
    pub fn enable(&mut self, function: &str) {
        self.turn_on(switch_number::<C>(function));
    }

    /// `disable!` for the switchable function with this name, as if it stood in the block that first declares that.
    #[track_caller]
    pub fn disable(&mut self, function: &str) {
        let switch = switch_number::<C>(function);
        self.turn_off(Flat::<C>::SWITCH_LINES.get(switch).map_or(0, |&line| line.into()), switch);
    }
}

#[track_caller]
fn timer_number<C: Stateful>(name: &str) -> usize {
    number_among::<C>(Flat::<C>::TIMER_FUNCTIONS.iter().map(|timer| timer.name), "timer", name)
}

#[track_caller]
fn switch_number<C: Stateful>(name: &str) -> usize {
    number_among::<C>(Flat::<C>::SWITCHABLE.iter().copied(), "switchable", name)
}

#[track_caller]
fn number_among<C: Stateful>(names: impl Iterator<Item = &'static str> + Clone, mark: &str, name: &str) -> usize {
    let class = Id::<C>::__CATALOG.class;
    match names.clone().position(|known| known == name) {
        Some(number) => number,
        None if names.clone().next().is_none() => {
            panic!("`{class}` has no `#[{mark}]` function `{name}`, nor any other")
        }
        None => panic!("`{class}` has no `#[{mark}]` function `{name}`; expected one of {}", Names(names)),
    }
}

/// A target at the label with this name: `at!` for code outside the class's module.
///
/// Entering it panics if the state has no such label.
pub const fn at_label<T>(target: T, label: &str) -> AtLabel<'_, T> {
    AtLabel(target, label)
}

/// What [`at_label`] gives.
#[derive(Clone, Copy, Debug)]
#[must_use = "pass it to `goto` or `State::new`"]
pub struct AtLabel<'a, T>(T, &'a str);

#[diagnostic::do_not_recommend]
impl<C: Stateful, T: Target<C>> Target<C> for AtLabel<'_, T> {
    const __KEY: u16 = T::__KEY;
    const __MANNER: Manner = T::__MANNER;

    fn __named(Self(target, _): &Self) -> u16 {
        T::__named(target)
    }

    #[track_caller]
    fn __aim(Self(target, label): Self, supplies: &mut Supplies<C>) -> (Id<C>, u16) {
        let (to, _) = T::__aim(target, supplies);
        match Destination::<C>::from(to).at(label) {
            Some(destination) => Target::<C>::__aim(destination, supplies),
            None => panic!("{}", UnknownState::label(label, to)),
        }
    }
}
