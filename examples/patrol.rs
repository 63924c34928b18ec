//! Scripts that wait: a guard's round is interrupted, overridden in part, and saved in the middle of a sleep.

use serde::{Deserialize, Serialize};
use statekit::{State, Stateful};

const TICK: f32 = 0.25;
const GATE: f32 = 0.0;
const WELL: f32 = 2.0;
const TOWER: f32 = 6.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Clock(f32);

impl Clock {
    fn say(&self, line: &str) {
        println!("  {:5.2} s  {line}", self.0);
    }
}

#[derive(Stateful, Default, Serialize, Deserialize)]
pub struct Guard<K: guard::GuardKind = ()> {
    #[state]
    state: State<Self>,
    position: f32,
    kind: K,
}

#[statekit::states(open, context = Clock, derive(Serialize, Deserialize))]
pub mod guard {
    use super::*;

    impl<K> Guard<K> {
        /// Takes one tick's step, and tells whether the guard has arrived.
        fn walk_to(&mut self, place: f32, dt: f32) -> bool {
            let stride = 2.0 * dt;
            self.position = place.clamp(self.position - stride, self.position + stride);
            self.position == place
        }
    }

    #[state(initial)]
    impl<K> Patrol for Guard<K> {
        pub fn hear_noise(&mut self, place: f32, clock: &mut Clock) {
            self.goto(Investigate { place }, clock);
        }

        #[label]
        async fn begin(&mut self, dt: f32, clock: &mut Clock) {
            clock.say("\"Off to the tower.\"");
            until(self.walk_to(TOWER, dt)).await;
            jump!(watch);
        }

        #[label]
        async fn watch(&mut self, _: f32, clock: &mut Clock) {
            clock.say("He looks north,");
            sleep(1.0).await;
            clock.say("and south.");
            sleep(1.0).await;
            jump!(go_back);
        }

        #[label]
        async fn go_back(&mut self, dt: f32, clock: &mut Clock) {
            clock.say("\"Back to the gate.\"");
            until(self.walk_to(GATE, dt)).await;
            clock.say("\"All's well!\"");
            sleep(2.0).await;
            jump!(begin);
        }
    }

    /// A script keeps no locals across a wait, so what it must remember is state data, and is saved with it.
    #[derive(Serialize, Deserialize)]
    pub struct Investigate {
        place: f32,
    }

    #[state]
    impl<K> Investigate for Guard<K> {
        #[label]
        async fn begin(&mut self, dt: f32, clock: &mut Clock) {
            clock.say("\"Who's there?\"");
            until(self.walk_to(self.state.data::<Investigate>().place, dt)).await;
            sleep(1.0).await;
            clock.say("\"Only a rat.\"");
            self.goto(at!(Patrol, go_back), clock);
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Lazy;

#[statekit::states(extends = guard)]
pub mod lazy {
    use super::*;

    // The inherited `begin` jumps here, and this jumps to the inherited `go_back`.
    #[state]
    impl Patrol for Guard<Lazy> {
        #[label]
        async fn watch(&mut self, _: f32, clock: &mut Clock) {
            clock.say("He sits down for a five-second nap.");
            sleep(5.0).await;
            clock.say("He wakes with a start.");
            jump!(go_back);
        }
    }
}

fn play<K: guard::GuardKind>(guard: &mut Guard<K>, clock: &mut Clock, seconds: f32) {
    for _ in 0..(seconds / TICK) as u32 {
        clock.0 += TICK;
        guard.update(TICK, clock);
    }
}

fn main() -> serde_json::Result<()> {
    println!("A guard walks his round.");
    let (mut guard, mut clock) = (<Guard>::default(), Clock::default());
    guard.start(&mut clock);
    play(&mut guard, &mut clock, 13.0);

    println!("\nSomething clatters by the well. He leaves the tower, and later takes up the round at `go_back`.");
    guard.hear_noise(WELL, &mut clock);
    play(&mut guard, &mut clock, 5.0);

    println!("\nA lazy guard walks the same round, but overrides the label `watch`.");
    let (mut guard, mut clock) = (Guard::<Lazy>::default(), Clock::default());
    guard.start(&mut clock);
    play(&mut guard, &mut clock, 5.0);

    let save = serde_json::to_string(&(guard, clock))?;
    println!("\nThe game is saved two seconds into the nap:\n  {save}");

    println!("\nIt is loaded, and three seconds of the nap are left.");
    let (mut guard, mut clock): (Guard<Lazy>, Clock) = serde_json::from_str(&save)?;
    play(&mut guard, &mut clock, 7.0);
    Ok(())
}
