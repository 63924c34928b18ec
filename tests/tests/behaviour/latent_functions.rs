//! Latent functions: arguments, results, versions, and how their code ends.

use std::fmt::Display;

use statekit::{Id, State, Stateful};

use crate::support::Log;

logged!(Cook, orders: u8);

macro_rules! doubled {
    ($value:expr) => {
        $value * 2
    };
}

#[statekit::states]
mod cook {
    use super::*;

    impl Cook {
        fn order(&mut self) -> u8 {
            self.orders += 1;
            self.orders
        }
        pub fn again(&mut self) {
            restart!(begin);
        }
        #[latent]
        async fn fry(&mut self, order: u8, dt: f32) -> u8 {
            next_update().await;
            self.log.say(format!("fry {order} at {dt}"));
            order
        }
        #[latent]
        async fn serve(&mut self, dt: f32) -> u8 {
            let order = self.order();
            return self.fry(order, dt).await;
        }
        #[latent]
        async fn check(&mut self, (low, high): (u8, u8), _: f32) -> Result<u8, String> {
            if low < high { Ok(low) } else { Err("spoilt".into()) }
        }
        #[latent]
        async fn check_all(&mut self, dt: f32) -> Result<u8, String> {
            let first: u8 = self.check((1, 2), dt).await?;
            self.log.say(doubled!(first.checked_mul(1).ok_or("large")?) / 2);
            self.check((2, first), dt).await?;
            Ok(first)
        }
    }

    #[state(initial)]
    impl Working for Cook {
        #[label]
        async fn begin(&mut self, dt: f32) {
            let served = self.serve(dt).await;
            self.log.say(format!("served {served}"));
        }
    }

    #[state(extends = Working)]
    impl Careful for Cook {
        #[latent]
        async fn fry(&mut self, order: u8, dt: f32) -> u8 {
            self.log.say("wash");
            let fried = super.fry(order + 10, dt).await;
            fried + order
        }
    }

    #[state(extends = Careful)]
    impl Fussy for Cook {
        #[latent]
        async fn fry(&mut self, order: u8, dt: f32) -> u8 {
            global.fry(order + 20, dt).await;
            super::<Careful>.fry(order, dt).await
        }
    }

    #[state(extends = Working, ignores(fry))]
    impl Striking for Cook {}

    #[state(extends = Working)]
    impl Quitting for Cook {
        #[latent]
        async fn fry(&mut self, order: u8, _: f32) -> u8 {
            next_update().await;
            if order > 0 {
                self.goto(Home);
            }
            self.log.say("still here");
            order
        }
    }

    #[state(extends = Working)]
    impl Dithering for Cook {
        #[latent]
        async fn fry(&mut self, order: u8, _: f32) -> u8 {
            next_update().await;
            if order == 1 {
                self.again();
            }
            order
        }
    }

    #[state]
    impl Checking for Cook {
        #[label]
        async fn begin(&mut self, dt: f32) {
            let result = self.check_all(dt).await;
            self.log.say(format!("{result:?}"));
        }
    }

    #[state]
    impl Home for Cook {}
}

fn story(state: Id<Cook>) -> [String; 3] {
    let mut cook = Cook::default();
    cook.goto(state);
    ticks!(cook, [1.0, 2.0, 3.0])
}

#[test]
fn arguments_last_and_dt_is_that_of_the_present_update() {
    assert_eq!(story(cook::CookState::Working), ["", "fry 1 at 2, served 1", ""]);
}

#[test]
fn super_and_global_reach_the_other_versions() {
    assert_eq!(story(cook::CookState::Careful), ["wash", "fry 11 at 2, served 12", ""]);
    assert_eq!(story(cook::CookState::Fussy), ["", "fry 21 at 2, wash", "fry 11 at 3, served 12"]);
}

#[test]
fn an_ignored_call_gives_the_default_at_once() {
    assert_eq!(story(cook::CookState::Striking), ["served 0", "", ""]);
}

#[test]
fn calls_that_do_not_wait_go_straight_on_and_may_fail() {
    assert_eq!(story(cook::CookState::Checking), ["1, Err(\"spoilt\")", "", ""]);
}

#[test]
fn leaving_or_restarting_at_any_depth_ends_all_the_code() {
    assert_eq!(story(cook::CookState::Quitting).concat(), "");
    let mut cook = Cook::default();
    cook.goto(cook::Dithering);
    assert_eq!(ticks!(cook, [1.0; 5]).concat(), "served 2");
}

logged!(Diver);

#[statekit::states]
mod diver {
    use super::*;

    #[state(initial)]
    impl Diving for Diver {
        #[latent]
        async fn in_branches(&mut self, is_deep: bool, _: f32) -> bool {
            if is_deep {
                return until(true).within(1.0).await;
            } else {
                return until(false).within(1.0).await;
            };
        }
        #[latent]
        async fn in_a_loop(&mut self, dt: f32) -> u8 {
            loop {
                let depth: u8 = if dt > 1.0 {
                    return self.sink(dt).await;
                } else {
                    0
                };
                self.log.say(depth);
                next_update().await;
            }
        }
        #[latent]
        async fn sink(&mut self, _: f32) -> u8 {
            next_update().await;
            return 9;
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            let is_deep = self.in_branches(false, dt).await;
            self.log.say(is_deep);
            let depth = self.in_a_loop(dt).await;
            self.log.say(depth);
        }
    }
}

#[test]
fn a_block_that_returns_needs_no_tail() {
    let mut diver = Diver::default();
    assert_eq!(ticks!(diver, [1.0, 1.0, 2.0, 1.0]), ["", "false, 0", "", "9"]);
}

#[test]
fn a_restart_from_outside_ends_the_calls() {
    let mut cook = Cook::default();
    cook.update(1.0);
    cook.again();
    assert_eq!(ticks!(cook, [1.0; 2]), ["", "fry 2 at 1, served 2"]);
}

#[derive(Stateful, Default)]
pub struct Porter<T: Clone + Default + Display, K: porter::PorterKind = ()> {
    #[state]
    state: State<Self>,
    load: T,
    _kind: K,
}

#[statekit::states(open, context = Log, derive(Clone))]
mod porter {
    use super::*;

    impl<T: Clone + Default + Display, K> Porter<T, K> {
        #[latent]
        async fn carry(&mut self, load: T, _: f32, log: &mut Log) -> T {
            next_update().await;
            log.say(format!("carried {load}"));
            load
        }
    }

    #[state(initial)]
    impl<U: Clone + Default + Display, K> Hauling for Porter<U, K> {
        #[label]
        async fn begin(&mut self, dt: f32, log: &mut Log) {
            let first: U = self.carry(self.load.clone(), dt, log).await;
            next_update().await;
            log.say(format!("had {first}"));
        }
    }
}

#[derive(Default)]
pub struct Strong;

#[statekit::states(extends = porter)]
mod strong {
    use super::*;

    #[state]
    impl<V: Clone + Default + Display> Hauling for Porter<V, Strong> {
        #[latent]
        async fn carry(&mut self, load: V, dt: f32, log: &mut Log) -> V {
            let both: [V; 2] = [V::default(), load];
            for place in 0..2 {
                super.carry(both[place].clone(), dt, log).await;
            }
            both[0].clone()
        }
    }
}

#[test]
fn a_subclass_overrides_a_generic_latent_function_and_each_update_brings_its_context() {
    fn story<K: porter::PorterKind + Default>() -> [String; 4] {
        let mut porter = Porter::<u8, K> { load: 7, ..Porter::default() };
        [(); 4].map(|()| {
            let mut log = Log::default();
            porter.update(1.0, &mut log);
            porter.state = porter.state.clone();
            log.take()
        })
    }
    assert_eq!(story::<()>(), ["", "carried 7", "had 7", ""]);
    assert_eq!(story::<Strong>(), ["", "carried 0", "carried 7", "had 0"]);
}

logged!(Scout);

impl Scout {
    /// It would clash with a method made for the latent function.
    fn look(&self) -> u8 {
        3
    }
}

#[statekit::states]
mod scout {
    use super::*;

    #[state(initial)]
    impl Looking for Scout {
        #[latent]
        async fn look(&mut self, from: Id<Self>, _: f32) -> statekit::Destination<Self> {
            next_update().await;
            from.into()
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            let here: Id<Self> = self.state.id();
            let there: statekit::Destination<Self> = self.look(here, dt).await;
            next_update().await;
            self.log.say(format!("{here} {there}"));
        }
    }
}

#[test]
fn a_local_may_name_self_in_its_type_and_a_latent_function_is_no_method() {
    let mut scout = Scout::default();
    assert_eq!(ticks!(scout, [1.0; 3]), ["", "", "Looking Looking"]);
    assert_eq!((scout.look(), scout.state.clone() == scout.state), (3, true));
}

logged!(Wrapper);

#[statekit::states]
mod wrapper {
    use super::*;

    #[state(initial)]
    impl Wrapping for Wrapper {
        #[latent]
        async fn boxed(&mut self, _: f32) -> Box<i32> {
            next_update().await;
            Box::new(1)
        }
        #[latent]
        async fn shown(&mut self, dt: f32) -> Box<dyn Display> {
            self.boxed(dt).await
        }
        #[label]
        async fn begin(&mut self, dt: f32) {
            let direct: Box<dyn Display> = self.boxed(dt).await;
            self.log.say(direct);
            let chosen: Box<dyn Display> = if dt > 0.0 { self.boxed(dt).await } else { Box::new("none") };
            self.log.say(chosen);
            let returned = self.shown(dt).await;
            self.log.say(returned);
        }
    }
}

#[test]
fn a_result_is_coerced_like_any_value() {
    let mut wrapper = Wrapper::default();
    assert_eq!(ticks!(wrapper, [1.0; 4]), ["", "1", "1", "1"]);
}
