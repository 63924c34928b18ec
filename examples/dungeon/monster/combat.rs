use serde::{Deserialize, Serialize};

use crate::actor::{ActorClass, REACH};
use crate::level::Cx;

const WIND_UP: f32 = 1.5;

#[statekit::part(of = super::class)]
pub mod fights {
    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    pub struct Melee {
        blows: u32,
    }

    #[state]
    impl Melee for Self {
        #[transition(to = Chasing)]
        fn is_out_of_reach(&self, cx: &Cx) -> bool {
            self.gap(cx).is_none_or(|gap| gap.abs() > REACH)
        }

        /// The foe may strike back within the call. If that is the monster's end, this code ends with it.
        #[label]
        async fn begin(&mut self, cx: &mut Cx) {
            loop {
                sleep(WIND_UP).await;
                self.state.data_mut::<Melee>().blows += 1;
                let damage = self.state.data::<Melee>().blows;
                let me = cx.me();
                self.say(&format!("swings for {damage}"), cx);
                cx.call(self, self.kind.foe, |foe: &mut dyn ActorClass, cx| foe.hit(me, damage, cx));
                self.say("draws back", cx);
            }
        }
    }
}
