//! A client that sends exactly the bytes that it is given.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::Value;

#[derive(Clone)]
pub struct Client {
    pub port: u16,
    pub token: String,
}

pub struct Response {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: String,
}

impl Client {
    pub fn of(url: &str) -> Self {
        let (port, token) = url.strip_prefix("http://127.0.0.1:").unwrap().split_once("/#token=").unwrap();
        Self { port: port.parse().unwrap(), token: token.into() }
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    pub fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}", self.port)
    }

    pub fn bearer(&self) -> String {
        format!("Authorization: Bearer {}", self.token)
    }

    pub fn send(&self, start: &str, headers: &[&str], body: &str) -> Response {
        let (mut stream, mut text) = (self.connect(), String::new());
        let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
        stream
            .write_all(format!("{start} HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
            .unwrap();
        // A server that refuses a request may reset the connection after its answer.
        _ = stream.read_to_string(&mut text);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body: body.into() }
    }

    pub fn call(&self, name: &str, body: &Value) -> Result<Value, String> {
        let response = self.send(&format!("POST /api/{name}"), &[&self.host(), &self.bearer()], &body.to_string());
        assert_eq!(response.status, 200, "{}", response.body);
        let mut reply: Value = serde_json::from_str(&response.body).unwrap();
        reply["error"].as_str().map(str::to_owned).map_or_else(|| Ok(reply["ok"].take()), Err)
    }
}
