//! Which automatic transition is taken, where several could be.

use statekit::describe::Class;
use statekit::{Id, Machine, State, Stateful};

#[derive(Stateful, Default)]
struct Imp {
    #[state]
    state: State<Self>,
    health: i32,
    picked: Option<Id<Self>>,
}

struct Tuning {
    shield: f32,
}

#[statekit::states(context = Tuning, id(derive(Default, Debug), repr(u16)))]
mod imp {
    use super::*;

    impl Imp {
        #[transition(to = Fleeing)]
        fn is_hurt(&self, _: &Tuning) -> bool {
            self.health < 0
        }

        #[transition]
        fn obeys(&self, _: &Tuning) -> Option<Id<Self>> {
            self.picked
        }
    }

    #[state]
    impl Fleeing for Imp {}

    #[state(initial)]
    impl Idle for Imp {}

    #[state(abstract, default = Shown, after(cx.shield, Idle))]
    impl Shielded for Imp {}

    #[state(extends = Shielded, after(0.05, Hidden))]
    impl Shown for Imp {}

    #[state(extends = Shielded, after(0.05, Shown))]
    impl Hidden for Imp {}

    #[state(abstract, uninterruptible, default = Falling)]
    impl Dead for Imp {}

    #[state(extends = Dead, after(1.0, Still))]
    impl Falling for Imp {}

    #[state(extends = Dead)]
    impl Still for Imp {
        #[switchable]
        fn update(&mut self, _: f32, _: &mut Tuning) {
            disable!(update);
        }
    }
}

use imp::{Dead, ImpState, Shielded};

fn names(imp: &mut Imp, dt: f32, ticks: usize) -> Vec<&'static str> {
    let tick = |_| {
        imp.update(dt, &mut Tuning { shield: 0.5 });
        imp.state.name()
    };
    (0..ticks).map(tick).collect()
}

fn imp_in(state: impl statekit::Target<Imp>) -> Imp {
    Imp { state: State::new(state), ..Imp::default() }
}

#[test]
fn an_overdue_timer_goes_before_its_own_children() {
    let mut imp = imp_in(Shielded);
    assert_eq!(names(&mut imp, 0.25, 2), ["Hidden", "Shown"]);
    assert_eq!((imp.state.elapsed::<Shielded>(), imp.state.elapsed::<Dead>()), (Some(0.5), None));
    assert_eq!(names(&mut imp, 0.25, 1), ["Idle"]);
}

#[test]
fn an_overdue_timer_goes_before_a_picked_target_only_inside_its_family() {
    for (picked, expected) in [(ImpState::Hidden, "Idle"), (ImpState::Fleeing, "Fleeing")] {
        let mut imp = imp_in(Shielded);
        names(&mut imp, 0.25, 2);
        imp.picked = Some(picked);
        assert_eq!(names(&mut imp, 0.25, 1), [expected]);
    }
}

#[test]
fn an_uninterruptible_family_takes_only_its_own_transitions() {
    let mut imp = Imp { health: -1, picked: Some(ImpState::Idle), ..imp_in(Dead) };
    assert_eq!(names(&mut imp, 0.5, 3), ["Falling", "Still", "Still"]);
    Machine::goto(&mut imp, imp::Shown, &mut Tuning { shield: 0.5 });
    assert_eq!(names(&mut imp, 0.0, 1), ["Fleeing"]);
}

#[test]
fn the_table_marks_a_condition_that_is_never_tried() {
    let table = Class::of::<Imp>().table().to_string();
    let skipped = table.lines().filter(|line| line.contains("is_hurt") && line.ends_with("(skipped here)"));
    assert_eq!(skipped.count(), 3, "in Fleeing, Falling and Still:\n{table}");
}

#[test]
fn an_update_is_needed_until_it_could_do_nothing() {
    let mut imp: Box<dyn Machine<Tuning>> = Box::new(imp_in(Dead));
    assert!(imp.needs_update());
    imp.update(1.0, &mut Tuning { shield: 0.5 });
    assert!(!imp.needs_update());
    assert!(imp_in(imp::Still).needs_update());
}

#[test]
fn the_id_enum_takes_attributes() {
    assert_eq!((ImpState::default(), size_of::<ImpState>()), (ImpState::Idle, 2));
}

#[derive(Stateful, Default)]
pub struct Beacon {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod beacon {
    use super::*;

    #[state(initial, after(2.0, Spent))]
    impl Burning for Beacon {}

    #[state]
    impl Spent for Beacon {}

    #[state(region, within = Burning, default = Bright)]
    impl Flicker for Beacon {}

    #[state(extends = Flicker, after(0.5, Dim))]
    impl Bright for Beacon {}

    #[state(extends = Flicker)]
    impl Dim for Beacon {
        #[transition]
        fn flares(&self) -> Option<statekit::Id<Self>> {
            Some(BeaconState::Bright)
        }
    }
}

#[test]
fn a_region_that_moves_in_every_update_does_not_starve_its_hosts_timer() {
    for (dt, updates) in [(1.0, 2), (0.75, 3), (0.5, 4)] {
        let mut beacon = Beacon::default();
        (1..updates).for_each(|_| beacon.update(dt));
        assert!(beacon.state.is::<beacon::Burning>());
        beacon.update(dt);
        assert!(beacon.state.is::<beacon::Spent>());
    }
}
