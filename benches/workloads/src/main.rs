//! With no arguments, lists each workload and implementation. With one of those pairs, runs it, checks its checksum,
//! and prints the operations counted, their time in nanoseconds and the size of one object.

mod calls;
mod charge;
mod deep;
mod events;
mod forage;
mod harness;
mod monster;
mod ping_pong;
mod random_trees;
mod regions;
mod script;
mod stack;
mod swarm;
mod time;

use harness::Workload;

const WORKLOADS: [Workload; 11] = [
    swarm::WORKLOAD,
    deep::WORKLOAD,
    ping_pong::WORKLOAD,
    script::WORKLOAD,
    forage::WORKLOAD,
    charge::WORKLOAD,
    stack::WORKLOAD,
    regions::WORKLOAD,
    monster::WORKLOAD,
    calls::WORKLOAD,
    swarm::crowd::WORKLOAD,
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for workload in WORKLOADS.iter().chain(random_trees::WORKLOADS) {
        for &(implementation, run) in workload.implementations {
            if wanted.is_empty() {
                println!("{}\t{implementation}", workload.name);
            } else if wanted == [workload.name, implementation] {
                let outcome = run();
                assert!(outcome.checksum == workload.checksum, "{wanted:?} gave {:#018x}", outcome.checksum);
                return println!("{} {} {}", outcome.operations, outcome.elapsed.as_nanos(), outcome.object_size);
            }
        }
    }
    assert!(wanted.is_empty(), "there is no {wanted:?}; run with no arguments for the list");
}
