use statekit::{State, Stateful};

use super::{Body, NAP, Scripted, World};

#[derive(Stateful)]
pub struct Actor {
    #[state]
    state: State<Self>,
    body: Body,
}

#[statekit::states(context = World)]
mod actor {
    use super::*;

    #[state(initial)]
    impl Acting for Actor {
        #[label]
        async fn begin(&mut self, _: f32, world: &mut World) {
            loop {
                sleep(NAP as f32).await;
                self.body.act(1, world);
                until(self.body.is_near(world)).await;
                self.body.act(2, world);
            }
        }
    }
}

impl Scripted for Actor {
    fn spawn(body: Body) -> Self {
        Self { state: State::default(), body }
    }

    #[inline]
    fn tick_all(actors: &mut [Self], dt: u32, mut world: World) {
        for actor in actors {
            actor.update(dt as f32, &mut world);
        }
    }

    fn body(&self) -> Body {
        self.body
    }
}
