//! Makes the calls of all the page's live views at once, five times a second.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const CALLS: [(&str, &str); 4] = [
    ("status", "{}"),
    ("objects", r#"{"class": "Enemy", "state": "Chase", "order": "longest", "offset": 0, "limit": 100}"#),
    ("object", r#"{"class": "Enemy", "id": "99317"}"#),
    ("history", r#"{"class": "Enemy", "id": "99317", "limit": 500}"#),
];

pub struct Page {
    is_open: Sender<()>,
    thread: JoinHandle<Duration>,
}

impl Page {
    pub fn open(url: &str) -> Self {
        let (host, token) = url.strip_prefix("http://").and_then(|url| url.split_once("/#token=")).unwrap();
        let (host, token, (is_open, closed)) = (host.to_owned(), token.to_owned(), channel());
        let thread = thread::spawn(move || {
            let mut slowest = Duration::ZERO;
            while closed.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                // The last call may find the game over, and waits for it in vain.
                slowest =
                    CALLS.iter().filter_map(|(name, body)| call(&host, &token, name, body)).fold(slowest, Ord::max);
            }
            slowest
        });
        Self { is_open, thread }
    }

    /// Gives the time of the slowest call.
    pub fn close(self) -> Duration {
        drop(self.is_open);
        self.thread.join().unwrap()
    }
}

fn call(host: &str, token: &str, name: &str, body: &str) -> Option<Duration> {
    let (began, mut stream, mut response) = (Instant::now(), TcpStream::connect(host).unwrap(), String::new());
    let head = format!("POST /api/{name} HTTP/1.1\r\nHost: {host}\r\nAuthorization: Bearer {token}");
    stream.write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
    stream.read_to_string(&mut response).unwrap();
    assert!(response.contains(r#"{"ok":"#) || response.contains("does not answer"), "{response}");
    response.contains(r#"{"ok":"#).then(|| began.elapsed())
}
