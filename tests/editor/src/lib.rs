//! Just enough of a language client to ask rust-analyzer what an editor would.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    /// Numbers both requests and versions of files.
    count: u64,
    open: Vec<String>,
}

impl Editor {
    /// Starts the server named by `RUST_ANALYZER`, and waits until it has loaded the project.
    pub fn start(root: &Path) -> Self {
        let program = std::env::var("RUST_ANALYZER").unwrap_or_else(|_| "rust-analyzer".to_owned());
        let mut server = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { server, output, count: 0, open: Vec::new() };
        let settings = json!({
            "rootUri": uri(root),
            "capabilities": { "experimental": { "serverStatusNotification": true } },
            "initializationOptions": { "checkOnSave": false, "cachePriming": { "enable": false } },
        });
        editor.request("initialize", &settings);
        editor.send(json!({ "method": "initialized", "params": {} }));
        while editor.receive()["params"]["quiescent"] != true {}
        editor
    }

    /// Opens the file with this text, or replaces the text that it has.
    pub fn show(&mut self, file: &Path, text: &str) {
        self.count += 1;
        let (uri, version) = (uri(file), self.count);
        if self.open.contains(&uri) {
            let params =
                json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [{ "text": text }] });
            return self.send(json!({ "method": "textDocument/didChange", "params": params }));
        }
        let document = json!({ "uri": uri, "languageId": "rust", "version": version, "text": text });
        self.send(json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }));
        self.open.push(uri);
    }

    /// Asks about the place that follows `before`, which is the start of the file's text.
    pub fn ask(&mut self, question: &str, file: &Path, before: &str) -> Value {
        let column = before.rsplit('\n').next().unwrap_or_default().len();
        let position = json!({ "line": before.matches('\n').count(), "character": column });
        self.request(
            &format!("textDocument/{question}"),
            &json!({ "textDocument": { "uri": uri(file) }, "position": position }),
        )
    }

    fn request(&mut self, method: &str, params: &Value) -> Value {
        const TRY_AGAIN: [i64; 2] = [-32801, -32802];
        self.count += 1;
        self.send(json!({ "id": self.count, "method": method, "params": params }));
        loop {
            let mut message = self.receive();
            if message["id"] != self.count || message["method"].is_string() {
                continue;
            }
            if TRY_AGAIN.iter().any(|&code| message["error"]["code"] == code) {
                return self.request(method, params);
            }
            assert!(message["error"].is_null(), "{message}");
            return message["result"].take();
        }
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let text = message.to_string();
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{text}", text.len()).unwrap();
    }

    fn receive(&mut self) -> Value {
        let mut headers = (&mut self.output).lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let length = headers.find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
        headers.for_each(drop);
        let mut body = vec![0; length.expect("the server has stopped")];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

fn uri(path: &Path) -> String {
    format!("file://{}", path.canonicalize().unwrap().display())
}
