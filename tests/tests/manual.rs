//! Checks that the manual's links lead somewhere, and that no page's samples go uncompiled.

use std::fs;
use std::path::{Path, PathBuf};

/// Each includes some pages as doctests.
const DOCTEST_LISTS: [&str; 3] = ["tests/src/manual.rs", "examples/inspect/manual.rs", "statekit-bevy/src/lib.rs"];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn pages() -> Vec<PathBuf> {
    let files = ["", "docs", "docs/guide", "docs/reference"].map(|folder| fs::read_dir(root().join(folder)).unwrap());
    files.into_iter().flatten().map(|entry| entry.unwrap().path()).filter(|file| is_page(file)).collect()
}

fn is_page(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "md")
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

fn links(page: &Path) -> Vec<String> {
    prose(page).split("](").skip(1).map(|rest| rest.split(')').next().unwrap().to_owned()).collect()
}

/// As GitHub makes them of headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&it| it.is_alphanumeric() || it == '-' || it == '_').collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

fn resolves(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor))
}

#[test]
fn links_and_anchors_resolve() {
    let all = pages().into_iter().flat_map(|page| links(&page).into_iter().map(move |link| (page.clone(), link)));
    let local: Vec<_> = all.filter(|(_, link)| !link.starts_with("https://")).collect();
    assert!(local.len() > 200);
    let broken: Vec<_> = local.iter().filter(|(page, link)| !resolves(page, link)).collect();
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn each_page_is_in_the_readme_and_has_its_samples_compiled() {
    let linked = links(&root().join("README.md"));
    let lists = DOCTEST_LISTS.map(|list| fs::read_to_string(root().join(list)).unwrap()).concat();
    for page in pages() {
        let Ok(name) = page.strip_prefix(root().join("docs")) else { continue };
        let name = name.to_str().unwrap().replace('\\', "/");
        assert!(linked.contains(&format!("docs/{name}")), "the README has no link to {name}");
        let is_listed = lists.contains(&format!("\"{name}\"")) || lists.contains(&format!("docs/{name}\""));
        assert!(is_listed, "none of {DOCTEST_LISTS:?} includes {name}");
    }
}
