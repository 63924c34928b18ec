//! Families that `goto` enters where they were left.

use statekit::{Destination, State, Stateful, reenter};

#[derive(Stateful, Default)]
struct Hero {
    #[state]
    state: State<Self>,
    entries: u32,
    is_healed: bool,
}

#[statekit::states]
mod hero {
    use super::*;

    #[state(abstract, default = Standing, history = shallow)]
    impl Moving for Hero {
        fn enter_family(&mut self) {
            self.entries += 1;
        }

        #[label]
        async fn wave(&mut self, _: f32) {
            self.entries += 100;
        }
    }

    #[state(initial, extends = Moving)]
    impl Standing for Hero {}

    #[state(abstract, extends = Moving, default = Jogging)]
    impl Running for Hero {}

    #[derive(Default, Debug)]
    pub struct Jogging(pub u8);

    #[state(extends = Running, after(1.0, Standing))]
    impl Jogging for Hero {}

    #[state(extends = Running)]
    impl Sprinting for Hero {}

    #[derive(Debug)]
    pub struct Riding(pub u8);

    #[state(extends = Moving)]
    impl Riding for Hero {}

    #[state(abstract, default = Root, history = deep)]
    impl Menu for Hero {}

    #[state(extends = Menu)]
    impl Root for Hero {}

    #[state(abstract, extends = Menu, default = Audio)]
    impl Options for Hero {}

    #[state(extends = Options)]
    impl Audio for Hero {}

    #[state(extends = Options)]
    impl Video for Hero {}

    #[state]
    impl Hurt for Hero {
        #[transition(to = Moving)]
        fn is_healed(&self) -> bool {
            self.is_healed
        }

        pub fn greet(&mut self) {
            self.goto(at!(Moving, wave));
        }
    }
}

use hero::{Hurt, Jogging, Menu, Moving, Riding, Sprinting, Video};

fn hurt_while(state: impl statekit::Target<Hero>) -> Hero {
    let mut hero = Hero::default();
    hero.goto(state);
    hero.goto(Hurt);
    hero
}

fn entered(mut hero: Hero, family: impl statekit::Target<Hero>) -> &'static str {
    hero.goto(family);
    hero.state.name()
}

#[test]
fn a_family_that_has_not_been_left_enters_its_default() {
    assert_eq!(entered(Hero::default(), Menu), "Root");
    assert_eq!(State::<Hero>::new(Moving).name(), "Standing");
}

#[test]
fn shallow_history_enters_the_child_and_deep_history_the_very_state() {
    assert_eq!(entered(hurt_while(Sprinting), Moving), "Jogging");
    assert_eq!(entered(hurt_while(Video), Menu), "Video");
}

#[test]
fn data_and_timers_start_afresh() {
    let mut hero = Hero::default();
    hero.goto(Jogging(7));
    hero.update(0.5);
    hero.goto(Hurt);
    hero.goto(Moving);
    assert_eq!((hero.state.data::<Jogging>().0, hero.state.elapsed::<Jogging>()), (0, Some(0.0)));
}

#[test]
fn a_state_whose_data_has_no_default_gives_way_to_the_default() {
    let mut hero = Hero::default();
    hero.goto(Riding(3));
    assert_eq!(hero.state.data::<Riding>().0, 3);
    hero.goto(Hurt);
    assert_eq!(entered(hero, Moving), "Standing");
}

#[test]
fn from_inside_it_enters_the_current_child_again() {
    let mut hero = Hero::default();
    hero.goto(Sprinting);
    hero.goto(Moving);
    assert_eq!((hero.state.name(), hero.entries), ("Jogging", 0));
    hero.goto(reenter(Moving));
    assert_eq!((hero.state.name(), hero.entries), ("Jogging", 1));
}

#[test]
fn forgetting_one_family_leaves_the_others() {
    let mut hero = hurt_while(Sprinting);
    hero.goto(Video);
    hero.goto(Hurt);
    assert_eq!(format!("{:?}", hero.state), r#"Hurt { history: {"Moving": "Running", "Menu": "Video"} }"#);
    hero.state.forget::<Moving>();
    hero.goto(Moving);
    assert_eq!(hero.state.name(), "Standing");
    assert_eq!(entered(hero, Menu), "Video");
}

#[test]
fn conditions_and_labels_go_through_the_history() {
    let mut hero = Hero { is_healed: true, ..hurt_while(Sprinting) };
    hero.update(0.1);
    assert_eq!(hero.state.name(), "Jogging");

    let mut hero = hurt_while(Sprinting);
    hero.greet();
    hero.update(0.1);
    assert_eq!((hero.state.name(), hero.entries), ("Jogging", 101));
}

#[test]
fn a_destination_asks_the_history_when_it_is_used() {
    let later: Destination<Hero> = Menu.into();
    assert_eq!((later.to_string(), "Menu".parse()), ("Menu".to_owned(), Ok(later)));
    assert_eq!(entered(hurt_while(Video), later), "Video");
}

#[test]
fn a_history_takes_one_byte() {
    assert_eq!(size_of::<State<radio::Radio>>(), 2);
}

#[statekit::states]
mod radio {
    #[derive(statekit::Stateful)]
    pub struct Radio {
        #[state]
        state: statekit::State<Self>,
    }

    #[state(initial)]
    impl Off for Radio {}

    #[state(abstract, default = News, history = shallow)]
    impl On for Radio {}

    #[state(extends = On)]
    impl News for Radio {}
}
