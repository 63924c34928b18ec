//! Labels are inherited one by one, and can be entered by name.

use statekit::{State, Stateful};

use crate::support::{Log, panic_message};

#[derive(Stateful, Default)]
pub struct Cook<K: cook::CookKind = ()> {
    #[state]
    state: State<Self>,
    log: Log,
    _kind: K,
}

#[statekit::states(open)]
mod cook {
    use super::*;

    pub struct Banquet(pub u32);

    impl<K> Cook<K> {
        pub fn dish(&self) -> String {
            "bread".into()
        }
        pub fn skip_to_serving(&mut self) {
            self.goto(at!(Cooking, serve));
        }
        pub fn serve_banquet(&mut self, guests: u32) {
            self.goto(at!(Banquet(guests), serve));
        }
        pub fn hurry(&mut self) {
            restart!(serve);
        }
    }

    #[state(initial)]
    impl<K> Cooking for Cook<K> {
        fn dish(&self) -> String {
            "soup".into()
        }
        fn enter(&mut self) {
            self.log.say("enter");
        }
        #[label]
        async fn begin(&mut self, _: f32) {
            self.log.say("chop");
            sleep(1.0).await;
            jump!(serve);
        }
        #[label]
        async fn serve(&mut self, _: f32) {
            self.log.say(format!("serve {}", self.dish()));
        }
    }

    #[state(extends = Cooking)]
    impl<K> Banquet for Cook<K> {
        fn dish(&self) -> String {
            "goose".into()
        }
        #[label]
        async fn serve(&mut self, _: f32) {
            self.log.say([self.dish(), super.dish(), global.dish()].join(" "));
            self.log.say(self.state.data::<Banquet>().0);
        }
    }

    #[state]
    impl<K> Dithering for Cook<K> {
        #[label]
        async fn begin(&mut self, _: f32) {
            jump!(hither);
        }
        #[label]
        async fn hither(&mut self, _: f32) {
            jump!(thither);
        }
        #[label]
        async fn thither(&mut self, _: f32) {
            jump!(hither);
        }
    }
}

#[derive(Default)]
pub struct Chef;

#[statekit::states(extends = cook)]
mod chef {
    use super::*;

    #[state]
    impl Cooking for Cook<Chef> {
        #[label]
        async fn serve(&mut self, _: f32) {
            self.log.say(format!("garnish {}", super.dish()));
            sleep(1.0).await;
            jump!(begin);
        }
    }
}

#[test]
fn a_derived_state_overrides_one_label_and_inherits_the_rest() {
    let mut cook = <Cook>::default();
    assert_eq!(ticks!(cook, [0.0, 1.0]), ["chop", "serve soup"]);
    cook.goto(cook::Banquet(8));
    assert_eq!(ticks!(cook, [0.0, 1.0]), ["enter, chop", "goose soup bread, 8"]);
}

#[test]
fn jumps_cross_between_a_parent_and_its_subclass() {
    let mut chef = Cook::<Chef>::default();
    assert_eq!(ticks!(chef, [0.0, 1.0, 1.0]), ["chop", "garnish soup", "chop"]);
}

#[test]
fn a_function_enters_a_state_at_a_label() {
    let (mut cook, mut chef) = (<Cook>::default(), Cook::<Chef>::default());
    cook.skip_to_serving();
    assert_eq!(ticks!(cook, [0.0, 5.0]), ["enter, serve soup", ""]);
    cook.serve_banquet(3);
    assert_eq!(ticks!(cook, [0.0]), ["enter, goose soup bread, 3"]);
    chef.skip_to_serving();
    assert_eq!(ticks!(chef, [0.0]), ["enter, garnish soup"]);
}

#[test]
fn restart_moves_the_code_and_runs_no_hook() {
    let mut cook = <Cook>::default();
    assert_eq!(ticks!(cook, [0.0]), ["chop"]);
    for _ in 0..2 {
        cook.hurry();
        assert_eq!(cook.log.take(), "");
        assert_eq!(ticks!(cook, [0.0, 5.0]), ["serve soup", ""]);
    }
}

#[test]
fn restarting_at_a_label_that_the_state_lacks_stops_the_code() {
    let mut cook = <Cook>::default();
    cook.goto(cook::Dithering);
    cook.hurry();
    assert_eq!(ticks!(cook, [0.0]), [""]);
}

#[test]
fn endless_jumps_panic_and_name_the_labels() {
    let mut cook = <Cook>::default();
    cook.goto(cook::Dithering);
    let message = panic_message(|| cook.update(0.0));
    assert!(
        message.split(|c: char| !c.is_alphabetic()).any(|word| word == "hither") && message.contains("thither"),
        "{message}"
    );
    cook.goto(cook::Cooking);
    assert_eq!(ticks!(cook, [0.0]), ["enter, chop"]);
}
