//! A pause changes nothing in the state that is paused.

use crate::support::reloaded;

logged!(Knight, is_hurt: bool);

#[statekit::states(stack = 2)]
mod knight {
    use super::*;

    impl Knight {
        #[transition(to = Fleeing)]
        fn flees(&self) -> bool {
            self.is_hurt
        }
        #[switchable]
        pub fn drink(&mut self) {
            self.log.say("drinks");
            disable!(drink);
        }
    }

    #[state(initial)]
    impl Marching for Knight {}

    #[state]
    impl Fleeing for Knight {}

    #[state]
    impl Frozen for Knight {}

    #[state(abstract, default = Falling)]
    impl KnockedDown for Knight {}

    #[state(extends = KnockedDown, after(1.0, Rising))]
    impl Falling for Knight {}

    #[state(extends = KnockedDown, after(1.0, pop))]
    impl Rising for Knight {}

    #[state(region, default = Loaded)]
    impl Crossbow for Knight {}

    #[state(extends = Crossbow)]
    impl Loaded for Knight {
        #[switchable]
        pub fn aim(&mut self) {
            self.log.say("aims");
            disable!(aim);
        }
    }
}

use knight::*;

impl Knight {
    /// From the bottom, after a save and a load.
    fn stack(&mut self) -> Vec<&'static str> {
        self.state = reloaded(&self.state);
        self.state.paused().chain([self.state.id()]).map(|id| id.name()).collect()
    }

    fn stack_after(&mut self, dt: f32) -> Vec<&'static str> {
        self.update(dt);
        self.stack()
    }
}

#[test]
fn a_condition_stays_skipped_while_its_target_is_paused() {
    let mut knight = Knight { is_hurt: true, ..Knight::default() };
    knight.update(1.0);
    knight.push_state(Frozen);
    assert_eq!(knight.stack_after(1.0), ["Fleeing", "Frozen"]);

    knight.goto(Marching);
    knight.push_state(Frozen);
    assert_eq!(knight.stack_after(1.0), ["Fleeing"]);
}

#[test]
fn a_pushed_family_moves_inside_itself_and_then_pops() {
    let mut knight = Knight::default();
    knight.push_state(KnockedDown);
    assert_eq!(knight.stack(), ["Marching", "Falling"]);
    assert_eq!(knight.stack_after(1.0), ["Marching", "Rising"]);
    assert_eq!(knight.stack_after(1.0), ["Marching"]);
}

#[test]
fn a_transition_out_of_what_was_pushed_clears_the_stack() {
    let mut knight = Knight::default();
    knight.push_state(Falling);
    assert_eq!(knight.stack_after(1.0), ["Rising"]);

    knight.goto(Marching);
    knight.push_state(KnockedDown);
    knight.goto(Frozen);
    assert_eq!(knight.stack(), ["Frozen"]);
}

#[test]
fn a_push_of_a_pushed_family_starts_it_again() {
    let mut knight = Knight::default();
    knight.push_state(KnockedDown);
    knight.update(1.0);
    knight.push_state(Frozen);
    knight.push_state(KnockedDown);
    assert_eq!(knight.stack(), ["Marching", "Falling"]);
}

#[test]
fn a_switch_belongs_to_the_state_that_turned_it_off() {
    let mut knight = Knight::default();
    let mut tries = |change: fn(&mut Knight)| {
        change(&mut knight);
        knight.state = reloaded(&knight.state);
        knight.drink();
        knight.aim();
        knight.log.take()
    };
    assert_eq!(tries(|_| {}), "drinks, aims");
    assert_eq!(tries(|knight| knight.goto(Loaded)), "aims");
    assert_eq!(tries(|knight| knight.push_state(Frozen)), "drinks");
    assert_eq!(tries(|knight| assert!(knight.pop_state())), "");
    assert_eq!(tries(|knight| knight.goto(Fleeing)), "drinks");
}
