use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::{Body, NAP, Scripted, World};

thread_local! {
    // A future cannot be handed arguments when it is polled.
    static WORLD: Cell<World> = const { Cell::new(World { now: 0, player: 0 }) };
}

pub struct Actor {
    script: Pin<Box<dyn Future<Output = ()>>>,
    body: Rc<Cell<Body>>,
}

fn until(holds: impl Fn(&World) -> bool) -> impl Future<Output = ()> {
    poll_fn(move |_| if holds(&WORLD.get()) { Poll::Ready(()) } else { Poll::Pending })
}

async fn script(shared: Rc<Cell<Body>>) {
    let mut body = shared.get();
    loop {
        let alarm = WORLD.get().now + NAP;
        until(move |world| world.now >= alarm).await;
        body.act(1, &WORLD.get());
        shared.set(body);
        until(move |world| body.is_near(world)).await;
        body.act(2, &WORLD.get());
        shared.set(body);
    }
}

impl Scripted for Actor {
    fn spawn(body: Body) -> Self {
        let body = Rc::new(Cell::new(body));
        Self { script: Box::pin(script(body.clone())), body }
    }

    #[inline]
    fn tick_all(actors: &mut [Self], _: u32, world: World) {
        WORLD.set(world);
        let mut context = Context::from_waker(Waker::noop());
        for actor in actors {
            _ = actor.script.as_mut().poll(&mut context);
        }
    }

    fn body(&self) -> Body {
        self.body.get()
    }
}
