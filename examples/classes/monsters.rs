//! A monster, and a bug-eyed subclass that adds to one of its states, adds a state and extends a third.

use statekit::{State, Stateful};

/// An open class takes its subclass as its last type parameter.
#[derive(Stateful, Default)]
pub struct Monster<K: monster::MonsterKind = ()> {
    #[state]
    pub state: State<Self>,
    pub kind: K,
}

#[statekit::states(open)]
pub mod monster {
    use super::*;

    impl<K> Monster<K> {
        /// Pokes the monster. Each version tells where it is written and what it did.
        pub fn trigger(&mut self) -> String {
            "[Monster] takes no notice".into()
        }

        pub fn roar(&self) -> &'static str {
            "GRRR"
        }
    }

    /// Minds its own business.
    #[state(initial)]
    impl<K> Idle for Monster<K> {
        fn trigger(&mut self) -> String {
            self.goto(Attacking);
            // A virtual call: a subclass's `roar` is heard here.
            format!("[Monster.Idle] roars {}", self.roar())
        }
    }

    /// Bites whatever pokes it.
    #[state(after(3.0, Idle))]
    impl<K> Attacking for Monster<K> {
        fn trigger(&mut self) -> String {
            "[Monster.Attacking] bites".into()
        }
    }
}

#[derive(Default)]
pub struct BugEyed {
    itch: f32,
}

#[statekit::states(extends = monster)]
pub mod bug_eyed {
    use super::*;

    impl Monster<BugEyed> {
        fn roar(&self) -> &'static str {
            "EEEK"
        }
    }

    #[state]
    impl Idle for Monster<BugEyed> {
        #[transition(to = Scratching)]
        fn itches(&self) -> bool {
            self.kind.itch >= 2.0
        }

        fn update(&mut self, dt: f32) {
            self.kind.itch += dt;
        }
    }

    #[state]
    impl Attacking for Monster<BugEyed> {
        pub fn roll_eyes(&mut self) -> &'static str {
            "rolls its eyes"
        }

        fn trigger(&mut self) -> String {
            let story = format!("[BugEyed.Attacking] {}, {}", self.roll_eyes(), super.trigger());
            self.goto(RunningAway);
            story
        }
    }

    /// Has had enough.
    #[state(after(2.0, Idle))]
    impl RunningAway for Monster<BugEyed> {}

    /// Idle in every other way.
    #[state(extends = Idle)]
    impl Scratching for Monster<BugEyed> {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(1.0).await;
            println!("       (scratch)");
            sleep(1.0).await;
            println!("       (scratch, scratch)");
            sleep(1.0).await;
            println!("       (aah)");
            self.kind.itch = 0.0;
            self.goto(Idle);
        }
    }
}
