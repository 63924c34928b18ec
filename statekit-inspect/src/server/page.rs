//! The page's files, which `page/` is built into.

/// The content type and the text.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    Some(match path {
        "/" => ("text/html; charset=utf-8", include_str!("../../assets/index.html")),
        "/page.js" => ("text/javascript; charset=utf-8", include_str!("../../assets/page.js")),
        "/page.css" => ("text/css; charset=utf-8", include_str!("../../assets/page.css")),
        "/LICENSES.txt" => ("text/plain; charset=utf-8", include_str!("../../assets/LICENSES.txt")),
        _ => return None,
    })
}
