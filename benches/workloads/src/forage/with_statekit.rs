use statekit::{State, Stateful};

use super::body::{Body, Point, World};
use super::{BUSHES, Foraging, LONGEST_WALK};

#[derive(Stateful)]
pub struct Forager {
    #[state]
    state: State<Self>,
    body: Body,
}

#[statekit::states(context = World)]
mod forager {
    use super::*;

    #[state(initial)]
    impl Gathering for Forager {
        #[label]
        async fn begin(&mut self, dt: f32, world: &mut World) {
            loop {
                let mut berries: u32 = 0;
                for _ in 0..BUSHES {
                    let bush = self.body.choose_bush();
                    let picked = self.visit(bush, dt, world).await;
                    berries += picked;
                }
                self.body.eat(berries, world);
            }
        }

        #[latent]
        async fn visit(&mut self, bush: Point, dt: f32, world: &mut World) -> u32 {
            if !self.walk_to(bush, dt, world).await {
                return 0;
            }
            let pause: f32 = self.body.choose_pause();
            sleep(pause).await;
            self.body.pick(pause, world)
        }

        #[latent]
        async fn walk_to(&mut self, goal: Point, dt: f32, world: &mut World) -> bool {
            until(self.body.steer(goal, dt, world)).within(LONGEST_WALK).await
        }
    }
}

impl Foraging for Forager {
    fn spawn(body: Body) -> Self {
        Self { state: State::default(), body }
    }

    #[inline]
    fn tick_all(foragers: &mut [Self], dt: f32, mut world: World) {
        for forager in foragers {
            forager.update(dt, &mut world);
        }
    }

    fn body(&self) -> Body {
        self.body
    }
}
