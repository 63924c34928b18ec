use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::body::{Body, Point, World};
use super::{BUSHES, Foraging, LONGEST_WALK};
use crate::time::Clock;

thread_local! {
    // A future cannot be handed arguments when it is polled.
    static DT: Cell<f32> = const { Cell::new(0.0) };
    static WORLD: Cell<World> = const { Cell::new(World { tick: 0, wind: Point { x: 0.0, y: 0.0 } }) };
}

pub struct Forager {
    script: Pin<Box<dyn Future<Output = ()>>>,
    body: Rc<RefCell<Body>>,
}

/// Tries `outcome` in each later tick, until it gives a value.
fn from_next_tick<T>(mut outcome: impl FnMut() -> Option<T>) -> impl Future<Output = T> {
    let mut is_later = false;
    poll_fn(move |_| {
        if std::mem::replace(&mut is_later, true) {
            outcome().map_or(Poll::Pending, Poll::Ready)
        } else {
            Poll::Pending
        }
    })
}

struct Script {
    body: Rc<RefCell<Body>>,
    overshoot: f64,
}

impl Script {
    async fn begin(mut self) {
        loop {
            let mut berries = 0;
            for _ in 0..BUSHES {
                let bush = self.body.borrow_mut().choose_bush();
                berries += self.visit(bush).await;
            }
            self.body.borrow_mut().eat(berries, &WORLD.get());
        }
    }

    async fn visit(&mut self, bush: Point) -> u32 {
        if !self.walk_to(bush).await {
            return 0;
        }
        let pause = self.body.borrow_mut().choose_pause();
        let mut clock = Clock::start(self.overshoot, pause);
        self.overshoot = from_next_tick(move || clock.advance(DT.get(), pause)).await;
        self.body.borrow_mut().pick(pause, &WORLD.get())
    }

    async fn walk_to(&mut self, goal: Point) -> bool {
        let mut clock = Clock::start(std::mem::take(&mut self.overshoot), LONGEST_WALK);
        let body = &*self.body;
        let arrives = move || body.borrow_mut().steer(goal, DT.get(), &WORLD.get());
        if arrives() {
            return true;
        }
        let outcome = move || {
            if arrives() { Some((true, 0.0)) } else { Some((false, clock.advance(DT.get(), LONGEST_WALK)?)) }
        };
        let (has_arrived, overshoot) = from_next_tick(outcome).await;
        self.overshoot = overshoot;
        has_arrived
    }
}

impl Foraging for Forager {
    fn spawn(body: Body) -> Self {
        let body = Rc::new(RefCell::new(body));
        Self { script: Box::pin(Script { body: body.clone(), overshoot: 0.0 }.begin()), body }
    }

    #[inline]
    fn tick_all(foragers: &mut [Self], dt: f32, world: World) {
        DT.set(dt);
        WORLD.set(world);
        let mut context = Context::from_waker(Waker::noop());
        for forager in foragers {
            _ = forager.script.as_mut().poll(&mut context);
        }
    }

    fn body(&self) -> Body {
        *self.body.borrow()
    }
}
