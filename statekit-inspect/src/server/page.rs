//! The page's files, which `page/` is built into, and a trace that holds them.

use serde_json::Value;

const SCRIPT: &str = include_str!("../../assets/page.js");
const STYLE: &str = include_str!("../../assets/page.css");
const LICENSES: &str = include_str!("../../assets/LICENSES.txt");

/// The content type and the text.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    Some(match path {
        "/" => ("text/html; charset=utf-8", include_str!("../../assets/index.html")),
        "/page.js" => ("text/javascript; charset=utf-8", SCRIPT),
        "/page.css" => ("text/css; charset=utf-8", STYLE),
        "/LICENSES.txt" => ("text/plain; charset=utf-8", LICENSES),
        _ => return None,
    })
}

/// One HTML file that shows this history with no game. Only what bears the random `nonce` may run in it.
pub fn with_trace(trace: &Value, nonce: &str) -> String {
    // Inside a script element, only `<` can start anything but text.
    let [trace, licenses] = [trace, &LICENSES.into()].map(|json| json.to_string().replace('<', "\\u003c"));
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; img-src data:; base-uri 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>statekit trace</title>
<link rel="icon" href="data:,">
<style nonce="{nonce}">{STYLE}</style>
</head>
<body>
<div id="app"></div>
<script type="application/json" id="trace">{trace}</script>
<script type="application/json" id="licenses">{licenses}</script>
<script nonce="{nonce}">{SCRIPT}</script>
</body>
</html>
"#
    )
}
