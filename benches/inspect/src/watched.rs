use statekit_inspect::Inspector;

use crate::page::Page;
use crate::swarm::{self, Swarm};

fn frame(inspector: &mut Inspector, swarm: &mut Swarm) {
    if inspector.running() {
        swarm.tick();
    }
    inspector.watch(&mut swarm.enemies, &mut swarm.player);
}

pub fn time() {
    let mut inspector = Inspector::serve(0).unwrap();
    swarm::time("no page", |swarm| frame(&mut inspector, swarm));

    let page = Page::open(inspector.url());
    swarm::time("page open", |swarm| frame(&mut inspector, swarm));
    println!("{:14} slowest call {:.1?}", "", page.close());
}

/// An hour's ticks with a page open, as fast as they go.
pub fn memory() {
    let (mut inspector, mut swarm) = (Inspector::serve(0).unwrap(), Swarm::new());
    let megabytes = || memory_stats::memory_stats().unwrap().physical_mem >> 20;
    println!("at the start: {} MB", megabytes());
    frame(&mut inspector, &mut swarm);
    let page = Page::open(inspector.url());
    for minutes in (10..=60).step_by(10) {
        (0..36_000).for_each(|_| frame(&mut inspector, &mut swarm));
        println!("{minutes} minutes: {} MB", megabytes());
    }
    page.close();
}
