//! Who gets in, and what a bad request gets.

use std::io::{ErrorKind, Write};

use serde_json::json;
use statekit_inspect::Inspector;

use crate::game::Game;
use crate::http::Client;

fn serve() -> (Inspector, Client) {
    let inspector = Inspector::serve(0).unwrap();
    let client = Client::of(inspector.url());
    (inspector, client)
}

#[test]
fn each_run_has_a_token_of_its_own_unless_the_game_supplies_one() {
    let ((_first, one), (_second, other)) = (serve(), serve());
    assert!(one.token != other.token && one.token.len() == 32);

    let inspector = Inspector::serve_with_token(0, "my-own_token").unwrap();
    let (url, client) = (inspector.url().to_owned(), Client::of(inspector.url()));
    let first_run = client.call("status", &json!({})).unwrap()["run"].take();
    assert!(!format!("{inspector:?}").contains("my-own_token"));
    assert_eq!(Inspector::serve(client.port).unwrap_err().kind(), ErrorKind::AddrInUse);

    drop(inspector);
    let again = Inspector::serve_with_token(client.port, "my-own_token").unwrap();
    assert_eq!(again.url(), url);
    assert_ne!(client.call("status", &json!({})).unwrap()["run"], first_run);

    for weak in ["", "short", "with a space", "with&another=field"] {
        assert_eq!(Inspector::serve_with_token(0, weak).unwrap_err().kind(), ErrorKind::InvalidInput);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_the_loopback_address_alone() {
    let (_inspector, client) = serve();
    let sockets = std::fs::read_to_string("/proc/self/net/tcp").unwrap();
    let addresses = sockets.lines().filter_map(|line| line.split_whitespace().nth(1));
    let ours: Vec<_> = addresses.filter_map(|it| it.strip_suffix(&format!(":{:04X}", client.port))).collect();
    let loopback = format!("{:08X}", u32::from_ne_bytes([127, 0, 0, 1]));
    assert!(!ours.is_empty() && ours.iter().all(|address| *address == loopback), "{ours:?}");
}

#[test]
fn every_call_needs_the_token_in_its_header() {
    let (_inspector, client) = serve();
    let (host, token) = (client.host(), &client.token);
    for call in ["status", "pause", "goto", "history", "table/save", "unknown"] {
        assert_eq!(client.send(&format!("POST /api/{call}"), &[&host], "{}").status, 401);
    }
    let wrong = [format!("Bearer {token}0"), format!("Bearer {}", &token[1..]), "Bearer ".into(), token.clone()];
    for value in wrong {
        assert_eq!(client.send("POST /api/status", &[&host, &format!("Authorization: {value}")], "{}").status, 401);
    }
    assert_eq!(client.send(&format!("POST /api/status?token={token}"), &[&host], "{}").status, 401);
    assert_eq!(client.send("POST /api/status", &[&host, &format!("Cookie: token={token}")], "{}").status, 401);
    assert_eq!(client.call("status", &json!({})).unwrap()["paused"], false);
}

#[test]
fn the_host_must_be_the_loopbacks_own() {
    let (_inspector, client) = serve();
    let (bearer, port) = (client.bearer(), client.port);
    let status = |start, host: &str| client.send(start, &[&format!("Host: {host}"), &bearer], "{}").status;
    for host in [
        format!("game.example:{port}"),
        format!("127.0.0.1.example:{port}"),
        "127.0.0.1".into(),
        format!("127.0.0.1:1{port}"),
    ] {
        assert_eq!((status("POST /api/status", &host), status("GET /", &host)), (403, 403), "{host}");
    }
    assert_eq!(client.send("POST /api/status", &[&bearer], "{}").status, 403);
    assert_eq!(client.send("POST /api/status", &[&client.host(), "Host: game.example", &bearer], "{}").status, 403);
    assert_eq!(status("POST /api/status", &format!("localhost:{port}")), 200);
}

#[test]
fn an_origin_must_be_the_pages_own_and_no_other_is_let_in() {
    let (_inspector, client) = serve();
    let (host, bearer, port) = (client.host(), client.bearer(), client.port);
    let from = |start, origin: &str| client.send(start, &[&host, &bearer, &format!("Origin: {origin}")], "{}");
    for origin in ["http://game.example", "null", "http://127.0.0.1", &format!("https://127.0.0.1:{port}")] {
        for response in [from("POST /api/pause", origin), from("OPTIONS /api/pause", origin)] {
            assert!(response.status == 403 && !response.head.contains("access-control"), "{origin}");
        }
    }
    let own = from("POST /api/status", &format!("http://127.0.0.1:{port}"));
    assert!(own.status == 200 && own.body.contains(r#""paused":false"#) && !own.head.contains("access-control"));
}

#[test]
fn only_the_pages_own_files_are_served_and_they_hold_no_data() {
    let (_inspector, client) = serve();
    for path in ["/", "/page.js", "/page.css", "/LICENSES.txt"] {
        let response = client.send(&format!("GET {path}"), &[&client.host()], "");
        assert!(response.status == 200 && !response.body.contains(&client.token));
        assert!(response.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
        assert!(response.head.contains("frame-ancestors 'none'") && response.head.contains("nosniff"));
    }
    for path in ["/Cargo.toml", "/assets/page.js", "/../Cargo.toml"] {
        assert_eq!(client.send(&format!("GET {path}"), &[&client.host(), &client.bearer()], "").status, 404);
    }
    assert!(client.call("table", &json!({ "table": "Cargo.toml" })).unwrap_err().contains("Cargo.toml"));
}

#[test]
fn a_bad_call_gets_a_message() {
    let (_inspector, client) = serve();
    let (host, bearer) = (client.host(), client.bearer());
    let check = |start, body: &str, status, message: &str| {
        let response = client.send(start, &[&host, &bearer], body);
        assert!(response.status == status && response.body.contains(message), "{} {}", response.status, response.body);
    };
    check("POST /api/status", "{", 400, "malformed call");
    check("POST /api/object", r#"{"class": "Guard"}"#, 400, "missing field `id`");
    check("POST /api/history", &"[".repeat(100_000), 400, "malformed call");
    check("POST /api/status", &" ".repeat(3 << 20), 413, "at most 1 MiB");
    check("POST /api/dance", "{}", 404, "no such page or call");
    check("GET /api/status", "{}", 405, "POST");
    check("POST /api/class", r#"{"class": "Ghost"}"#, 200, "the game watches no class `Ghost`");
    let stops = json!({ "stops": vec![json!({ "class": "Guard" }); 65] });
    check("POST /api/stops", &stops.to_string(), 200, "at most 64 stops");
}

#[test]
fn silent_clients_hold_up_neither_the_game_nor_the_page() {
    let mut game = Game::with_guards(["silent"]);
    let mut silent: Vec<_> = (0..40).map(|_| game.client.connect()).collect();
    let half = format!(
        "POST /api/status HTTP/1.1\r\n{}\r\n{}\r\nContent-Length: 9\r\n\r\n{{",
        game.client.host(),
        game.client.bearer()
    );
    silent[0].write_all(half.as_bytes()).unwrap();
    assert_eq!(game.call("object", json!({ "class": "Guard", "id": "silent" })).unwrap()["id"], "silent");

    silent.extend((0..40).map(|_| game.client.connect()));
    let ticks = game.ticks;
    (0..10).for_each(|_| game.frame());
    assert_eq!(game.ticks, ticks + 10);
    drop(silent);
    assert!(game.call("status", json!({})).is_ok());
}
