use super::{Body, NAP, Scripted, World};

enum Step {
    Start,
    Sleeping { elapsed: u32 },
    Watching,
}

pub struct Actor {
    step: Step,
    body: Body,
}

impl Actor {
    #[inline]
    fn tick(&mut self, dt: u32, world: &World) {
        match &mut self.step {
            Step::Start => self.step = Step::Sleeping { elapsed: 0 },
            Step::Sleeping { elapsed } => {
                *elapsed += dt;
                if *elapsed >= NAP {
                    self.body.act(1, world);
                    self.step = Step::Watching;
                    self.watch(world);
                }
            }
            Step::Watching => self.watch(world),
        }
    }

    #[inline]
    fn watch(&mut self, world: &World) {
        if self.body.is_near(world) {
            self.body.act(2, world);
            self.step = Step::Sleeping { elapsed: 0 };
        }
    }
}

impl Scripted for Actor {
    fn spawn(body: Body) -> Self {
        Self { step: Step::Start, body }
    }

    #[inline]
    fn tick_all(actors: &mut [Self], dt: u32, world: World) {
        for actor in actors {
            actor.tick(dt, &world);
        }
    }

    fn body(&self) -> Body {
        self.body
    }
}
