//! Conditions of one block do not take turns.

logged!(Goblin, health: i32, is_raised: bool);

#[statekit::states]
mod goblin {
    use super::*;

    impl Goblin {
        #[transition(to = Dead)]
        fn is_dead(&self) -> bool {
            self.health <= 0
        }
        #[transition(to = Undead)]
        fn rises(&self) -> bool {
            self.is_raised
        }
        #[transition(to = Fleeing)]
        fn is_hurt(&self) -> bool {
            self.health < 5
        }
        fn enter(&mut self) {
            self.log.say(self.state.id());
        }
    }

    #[state(initial)]
    impl Fighting for Goblin {}

    #[state]
    impl Fleeing for Goblin {}

    #[state]
    impl Dead for Goblin {}

    #[state(ignores(is_dead))]
    impl Undead for Goblin {}
}

#[test]
fn a_later_condition_waits_while_an_earlier_one_would_undo_it() {
    let mut goblin = Goblin::default();
    assert_eq!(ticks!(goblin, [1.0; 3]), ["Dead", "", ""]);
    goblin.health = 1;
    assert_eq!(ticks!(goblin, [1.0; 2]), ["Fleeing", ""]);
}

#[test]
fn it_is_taken_if_the_earlier_one_is_not_tried_in_its_target() {
    let mut goblin = Goblin { is_raised: true, ..Goblin::default() };
    assert_eq!(ticks!(goblin, [1.0; 3]), ["Dead", "Undead", ""]);
}

#[test]
fn the_table_says_so() {
    let table = statekit::describe::Class::of::<Goblin>().table().to_string();
    assert!(table.contains("(not while is_dead)"), "{table}");
}
