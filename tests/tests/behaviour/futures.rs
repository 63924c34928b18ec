//! Versions of a real `async fn`.

use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use statekit::{State, Stateful};

/// Is pending once.
async fn pause() {
    let mut is_ready = false;
    poll_fn(|_| if std::mem::replace(&mut is_ready, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// Gives the output, and how often the future was pending.
fn run<T>(future: impl Future<Output = T>) -> (T, usize) {
    let mut future = pin!(future);
    let mut polls = (0..).map(|pending| (future.as_mut().poll(&mut Context::from_waker(Waker::noop())), pending));
    polls.find_map(|(poll, pending)| if let Poll::Ready(it) = poll { Some((it, pending)) } else { None }).unwrap()
}

fn sendable<F: Send>(future: F) -> F {
    future
}

#[derive(Stateful, Default)]
pub struct Client {
    #[state]
    state: State<Self>,
    heard: Vec<String>,
}

#[statekit::states]
mod client {
    use super::*;

    impl Client {
        pub async fn fetch(&mut self, path: &str) -> String {
            pause().await;
            format!("global {path}")
        }
        pub async fn show<T: ToString>(&self, value: T) -> String {
            value.to_string()
        }
        #[event]
        #[switchable]
        pub async fn ping(&mut self, round: u8) {
            self.heard.push(format!("global {round}"));
        }
    }

    #[state(initial)]
    impl Offline for Client {
        async fn fetch(&mut self, path: &str) -> String {
            pause().await;
            self.goto(Online);
            Box::pin(self.fetch(path)).await
        }
        pub async fn count(&self) -> usize {
            let shared = Rc::new(1);
            pause().await;
            *shared
        }
    }

    #[state]
    impl Online for Client {
        async fn fetch(&mut self, path: &str) -> String {
            format!("online {}", global.fetch(path).await)
        }
        pub async fn status(&self) -> u16 {
            pause().await;
            200
        }
        async fn ping(&mut self, round: u8) {
            pause().await;
            self.heard.push(format!("online {round}"));
        }
        #[label]
        async fn begin(&mut self) {
            called!(ping).await;
            self.heard.push("pinged".into());
        }
    }

    #[state(extends = Online)]
    impl Cached for Client {
        async fn status(&self) -> u16 {
            super.status().await + 104
        }
        async fn show<U: ToString>(&self, value: U) -> String {
            format!("cached {}", super.show(value).await)
        }
    }

    #[state(extends = Online, ignores(status))]
    impl Broken for Client {}

    #[state(extends = Broken)]
    impl Mending for Client {
        async fn status(&self) -> u16 {
            super.status().await + 1
        }
    }

    #[state(region, within = Cached, default = Syncing)]
    impl Cache for Client {}

    #[state(extends = Cache)]
    impl Syncing for Client {
        async fn ping(&mut self, round: u8) {
            pause().await;
            self.heard.push(format!("syncing {round}"));
        }
    }
}

fn client_in(target: impl statekit::Target<Client>) -> Client {
    Client { state: State::new(target), heard: Vec::new() }
}

#[test]
fn the_current_states_version_runs_and_awaits() {
    let mut client = Client::default();
    assert_eq!(run(client.fetch("/")), ("online global /".into(), 2));
    assert_eq!(client.state.name(), "Online");
    assert_eq!((run(Client::default().count()), run(client.count())), ((1, 1), (0, 0)));
}

#[test]
fn super_and_ignores_work_as_in_any_function() {
    use client::ClientState::*;
    let statuses = [Offline, Online, Cached, Broken, Mending].map(|id| run(sendable(client_in(id).status())));
    assert_eq!(statuses, [(0, 0), (200, 1), (304, 1), (0, 0), (1, 0)]);
    assert_eq!(run(sendable(client_in(Cached).show(7))).0, "cached 7");
}

#[test]
fn it_goes_through_regions_and_can_be_an_event_and_a_switch() {
    let mut client = client_in(client::Cached);
    client.update(1.0);
    assert_eq!(run(sendable(client.ping(1))), ((), 2));
    client.update(1.0);
    client.state.disable("ping");
    run(client.ping(2));
    assert_eq!(client.heard, ["syncing 1", "online 1", "pinged"]);
}

#[derive(Stateful, Default)]
pub struct Node<K: node::NodeKind = ()> {
    #[state]
    state: State<Self>,
    kind: K,
}

#[statekit::states(open)]
mod node {
    #[state(initial)]
    impl<K> Down for super::Node<K> {}

    #[state]
    impl<K> Up for super::Node<K> {}
}

#[derive(Default)]
pub struct Relay;

#[statekit::states(extends = node)]
mod relay {
    use super::*;

    impl Node<Relay> {
        pub async fn hops(&self) -> u8 {
            1
        }
    }

    #[state]
    impl Up for Node<Relay> {
        async fn hops(&self) -> u8 {
            pause().await;
            global.hops().await + 1
        }
    }
}

#[test]
fn a_subclass_that_is_not_open_has_them_too() {
    use relay::RelayClass;
    let mut relay = Node::<Relay>::default();
    assert_eq!(run(sendable(relay.hops())), (1, 0));
    relay.goto(node::Up);
    assert_eq!(run(sendable(relay.hops())), (2, 1));
}
