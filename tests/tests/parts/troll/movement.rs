const SECONDS: f32 = 3.0;

#[statekit::part(of = crate::troll::troll)]
#[allow(clippy::module_inception)]
pub mod movement {
    use crate::troll::{Cave, Troll};

    impl Troll {
        #[latent]
        async fn step(&mut self, _: f32, _: &mut Cave) {
            let foot: String = "left".into();
            next_update().await;
            self.say(foot);
        }
    }

    #[state(after(super::SECONDS, Idle))]
    impl Walking for Troll {
        #[label]
        async fn limp(&mut self) {
            self.say("limps");
        }
        #[cfg(any())]
        fn gait(&self) -> Missing {}
        #[cfg(test)]
        fn gait(&self) -> String {
            "walks".into()
        }
    }

    #[state(extends = Melee)]
    impl Lunging for Self {
        fn gait(&self) -> String {
            format!("{} {} times", super.gait(), self.state.data::<Melee>().blows)
        }
    }

    impl std::fmt::Display for Self {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "a troll that {}", self.gait())
        }
    }
}
