//! A context with borrowed lifetimes reaches every hook, condition and label, in subclasses too.

use statekit::{Id, State, Stateful};

pub struct Cx<'w, 's> {
    log: &'w mut Vec<String>,
    weather: &'s str,
}

impl Cx<'_, '_> {
    fn say(&mut self, line: impl ToString) {
        self.log.push(line.to_string());
    }
}

#[derive(Stateful, Default)]
pub struct Plant<K: plant::PlantKind = ()> {
    #[state]
    state: State<Self>,
    _kind: K,
}

#[statekit::states(open, context = Cx<'_, '_>)]
mod plant {
    use super::*;

    impl<K> Plant<K> {
        fn changed(&mut self, from: Id<Self>, to: Id<Self>, cx: &mut Cx<'_, '_>) {
            cx.say(format!("{from}>{to}"));
        }
        pub fn forecast<'s>(&self, cx: &Cx<'_, 's>) -> &'s str {
            cx.weather
        }
    }

    #[state(initial)]
    impl<K> Seed for Plant<K> {
        #[transition(to = Sprout)]
        fn is_watered(&self, cx: &Cx<'_, '_>) -> bool {
            cx.weather == "rain"
        }
        fn enter(&mut self, from: Option<Id<Self>>, cx: &mut Cx<'_, '_>) {
            cx.say(format!("sown {from:?}"));
        }
        fn exit(&mut self, cx: &mut Cx) {
            cx.say("crack");
        }
        fn exit_family(&mut self, cx: &mut Cx<'_, '_>) {
            cx.say("-Seed");
        }
    }

    #[state]
    impl<K> Sprout for Plant<K> {
        fn enter_family(&mut self, cx: &mut Cx<'_, '_>) {
            cx.say("+Sprout");
        }
        fn update(&mut self, dt: f32, world: &mut Cx<'_, '_>) {
            world.say(format!("grow {dt}"));
        }
        #[label]
        async fn begin(&mut self, _: f32, cx: &mut Cx<'_, '_>) {
            until(cx.weather == "sun").await;
            cx.say("bloom");
            self.goto(Seed, cx);
        }
    }
}

#[derive(Default)]
pub struct Weed;

#[statekit::states(extends = plant)]
mod weed {
    use super::*;

    #[state]
    impl Sprout for Plant<Weed> {
        fn update(&mut self, dt: f32, cx: &mut Cx<'_, '_>) {
            super.update(dt * 3.0, cx);
        }
    }
}

#[derive(Default)]
pub struct Moss;

// Imports nothing, so the context's type is not in scope.
#[statekit::states(extends = crate::contexts::plant)]
mod moss {
    #[state(initial, extends = Seed, ignores(exit))]
    impl Spore for super::Plant<super::Moss> {}
}

fn season(plant: &mut dyn plant::PlantClass) -> String {
    let mut log = Vec::new();
    plant.start(&mut Cx { log: &mut log, weather: "" });
    for weather in ["fog", "rain", "sun"].map(String::from) {
        plant.update(1.0, &mut Cx { log: &mut log, weather: &weather });
    }
    log.join(", ")
}

#[test]
fn every_kind_of_handler_gets_the_context() {
    assert_eq!(
        season(&mut <Plant>::default()),
        "sown None, crack, -Seed, Seed>Sprout, +Sprout, grow 1, grow 1, bloom, Sprout>Seed, sown Some(Sprout)"
    );
}

#[test]
fn a_subclass_inherits_the_context() {
    assert!(season(&mut Plant::<Weed>::default()).contains("+Sprout, grow 3, grow 3, bloom"));
    assert!(season(&mut Plant::<Moss>::default()).starts_with("sown None, -Seed, Spore>Sprout"));
}

#[test]
fn a_result_may_borrow_from_the_context() {
    let forecast = <Plant>::default().forecast(&Cx { log: &mut Vec::new(), weather: "hail" });
    assert_eq!(forecast, "hail");
}

#[derive(Stateful, Default)]
pub struct Printer {
    #[state]
    state: State<Self>,
}

#[statekit::states(context = dyn std::fmt::Write + '_)]
mod printer {
    use super::*;

    #[state(initial)]
    impl Ready for Printer {
        fn enter(&mut self, out: &mut (dyn std::fmt::Write + '_)) {
            out.write_str("ready").unwrap();
        }
    }
}

#[test]
fn a_context_may_be_a_trait_object() {
    let mut text = String::new();
    Printer::default().goto(printer::Ready, &mut text);
    assert_eq!(text, "ready");
}
