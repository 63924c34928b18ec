//! The program that `.ci/steps/install` builds outside the repository, with only statekit and its inspector.

use std::io::{Read, Write};
use std::net::TcpStream;

use statekit::{State, Stateful};
use statekit_inspect::Inspector;

#[derive(Stateful, Default)]
struct Alarm {
    #[state]
    state: State<Self>,
}

#[statekit::states]
mod alarm {
    use super::*;

    #[state(initial)]
    impl Ringing for Alarm {
        #[label]
        async fn begin(&mut self, _: f32) {
            sleep(2.0).await;
            self.goto(Snoozing);
        }
    }

    #[state(after(1.0, Ringing))]
    impl Snoozing for Alarm {}
}

fn check_that_the_page_is_inside() -> std::io::Result<()> {
    let inspector = Inspector::serve(0)?;
    let host = inspector.url().split('/').nth(2).unwrap();
    let (mut stream, mut response) = (TcpStream::connect(host)?, String::new());
    stream.write_all(format!("GET /page.js HTTP/1.1\r\nHost: {host}\r\n\r\n").as_bytes())?;
    stream.read_to_string(&mut response)?;
    assert!(response.starts_with("HTTP/1.1 200") && response.contains("/api/"));
    Ok(())
}

fn main() {
    check_that_the_page_is_inside().unwrap();
    let mut alarm = Alarm::default();
    alarm.start();
    let states = [1.0; 4].map(|dt| {
        alarm.update(dt);
        alarm.state.name()
    });
    println!("{}", states.join(", "));
}
