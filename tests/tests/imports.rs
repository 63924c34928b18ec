//! No modules of the runtime or of the macro import each other in a ring.
//!
//! A file imports another if a `use` or a path in it leads to something that the other defines, through any number of
//! re-exports. A `mod x;` alone, the tokens of a macro call and `#[cfg(test)]` code import nothing.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;

use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, UseTree};

/// The segments of a path. Those of a module start at the crate's root, and leave out `crate`.
type Names = Vec<String>;

/// Gives the text of a file under `src`, if there is one.
type Source<'a> = &'a dyn Fn(&str) -> Option<String>;

fn joined(names: &[String], last: impl ToString) -> Names {
    names.iter().cloned().chain([last.to_string()]).collect()
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.filter_map(|attribute| attribute.parse_args::<syn::Ident>().ok()).any(|condition| condition == "test")
}

/// An item's attributes, and the name that it defines.
fn header(item: &Item) -> (&[Attribute], Option<&syn::Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
        Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
        Item::Static(item) => (&item.attrs, Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.ident)),
        Item::Trait(item) => (&item.attrs, Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.ident)),
        Item::Union(item) => (&item.attrs, Some(&item.ident)),
        Item::Impl(item) => (&item.attrs, None),
        Item::Mod(item) => (&item.attrs, None),
        Item::Use(item) => (&item.attrs, None),
        _ => (&[], None),
    }
}

#[derive(Default)]
struct Module {
    file: String,
    defined: BTreeSet<String>,
    /// Each name that a `use` brings in, with its path.
    imported: Vec<(String, Names)>,
    globs: Vec<Names>,
    /// The paths of its `use` items and of its code.
    mentioned: Vec<Names>,
}

impl Module {
    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.add_use(&joined(prefix, &path.ident), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_use(prefix, tree)),
            UseTree::Name(name) => self.add_import(prefix, &name.ident, None),
            UseTree::Rename(name) => self.add_import(prefix, &name.ident, Some(&name.rename)),
            UseTree::Glob(_) => {
                self.globs.push(prefix.to_vec());
                self.mentioned.push(prefix.to_vec());
            }
        }
    }

    fn add_import(&mut self, prefix: &[String], last: &syn::Ident, rename: Option<&syn::Ident>) {
        let path = if last == "self" { prefix.to_vec() } else { joined(prefix, last) };
        let name = rename.map_or_else(|| path[path.len() - 1].clone(), ToString::to_string);
        self.imported.push((name, path.clone()));
        self.mentioned.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        if !is_for_tests(header(item).0) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        if !matches!(item, ImplItem::Fn(function) if is_for_tests(&function.attrs)) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if item.leading_colon.is_none() {
            self.add_use(&[], &item.tree);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone name is a local, or else its `use` has been counted.
        if path.leading_colon.is_none() && path.segments.len() > 1 {
            self.mentioned.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    // `pub(in crate::x)` takes nothing from `x`.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// What a path leads to.
enum Meaning {
    Module(Names),
    ItemOf(Names),
}

/// The names that are being looked up, which ends the search where re-exports lead to each other.
type Trail = Vec<(Names, String)>;

#[derive(Default)]
struct Crate {
    modules: BTreeMap<Names, Module>,
}

impl Crate {
    fn read(source: Source) -> Self {
        let mut read = Self::default();
        read.add_file(&[], &["lib.rs".into()], source);
        read
    }

    fn add_file(&mut self, name: &[String], candidates: &[String], source: Source) {
        let found = candidates.iter().find_map(|file| Some((file, source(file)?)));
        let (file, text) = found.unwrap_or_else(|| panic!("none of {candidates:?} can be read"));
        let syntax = syn::parse_file(&text).unwrap_or_else(|error| panic!("{file}: {error}"));
        self.add_module(name, file, &syntax.items, source);
    }

    fn add_module(&mut self, name: &[String], file: &str, items: &[Item], source: Source) {
        let mut module = Module { file: file.into(), ..Module::default() };
        for item in items.iter().filter(|item| !is_for_tests(header(item).0)) {
            let Item::Mod(child) = item else {
                module.defined.extend(header(item).1.map(ToString::to_string));
                module.visit_item(item);
                continue;
            };
            let name = joined(name, &child.ident);
            match &child.content {
                Some((_, items)) => self.add_module(&name, file, items, source),
                None => self.add_file(&name, &[".rs", "/mod.rs"].map(|end| name.join("/") + end), source),
            }
        }
        self.modules.insert(name.to_vec(), module);
    }

    /// Empty for a path into another crate. A name can have two meanings, as a module and its function may share one.
    fn resolve(&self, from: &[String], path: &[String], trail: &mut Trail) -> Vec<Meaning> {
        let mut meanings = vec![Meaning::Module(from.to_vec())];
        for segment in path {
            let module = meanings.iter().find_map(|meaning| match meaning {
                Meaning::Module(module) => Some(module),
                Meaning::ItemOf(_) => None,
            });
            // What follows an item is one of its variants or associated items.
            let Some(module) = module else { break };
            meanings = match segment.as_str() {
                "crate" => vec![Meaning::Module(Names::new())],
                "self" => vec![Meaning::Module(module.clone())],
                "super" => vec![Meaning::Module(module[..module.len() - 1].to_vec())],
                name => self.look_up(module, name, trail),
            };
        }
        meanings
    }

    fn look_up(&self, within: &[String], name: &str, trail: &mut Trail) -> Vec<Meaning> {
        let (module, child) = (&self.modules[within], joined(within, name));
        let mut meanings = Vec::new();
        if self.modules.contains_key(&child) {
            meanings.push(Meaning::Module(child));
        }
        if module.defined.contains(name) {
            meanings.push(Meaning::ItemOf(within.to_vec()));
        }
        let question = (within.to_vec(), name.to_string());
        if trail.contains(&question) {
            return meanings;
        }
        trail.push(question);
        let imports: Vec<_> = module.imported.iter().filter(|(imported, _)| imported == name).collect();
        meanings.extend(imports.iter().flat_map(|(_, path)| self.resolve(within, path, trail)));
        if meanings.is_empty() && imports.is_empty() {
            meanings.extend(module.globs.iter().flat_map(|glob| self.through_glob(within, glob, name, trail)));
        }
        trail.pop();
        meanings
    }

    fn through_glob(&self, within: &[String], glob: &[String], name: &str, trail: &mut Trail) -> Vec<Meaning> {
        let members = |meaning| match meaning {
            Meaning::Module(module) => self.look_up(&module, name, &mut trail.clone()),
            Meaning::ItemOf(_) => Vec::new(),
        };
        self.resolve(within, glob, &mut trail.clone()).into_iter().flat_map(members).collect()
    }

    /// Each pair is a module and one that it imports.
    fn imports(&self) -> impl Iterator<Item = (&Names, Names)> {
        self.modules.iter().flat_map(move |(name, module)| {
            let meanings = module.mentioned.iter().flat_map(|path| self.resolve(name, path, &mut Trail::new()));
            meanings.map(move |(Meaning::Module(other) | Meaning::ItemOf(other))| (name, other))
        })
    }

    /// The two folders, side by side, that hold one module each.
    fn sibling_folders(&self, one: &[String], other: &[String]) -> Option<(String, String)> {
        let depth = one.iter().zip(other).position(|(one, other)| one != other)?;
        let folder = |module: &[String]| {
            let folder = module[..=depth].join("/") + "/";
            self.modules.values().any(|module| module.file.starts_with(&folder)).then_some(folder)
        };
        folder(one).zip(folder(other))
    }

    fn rings(&self) -> Vec<String> {
        let mut graph = Graph::default();
        for (from, to) in self.imports() {
            graph.add((self.modules[from].file.clone(), self.modules[&to].file.clone()));
            if let Some(folders) = self.sibling_folders(from, &to) {
                graph.add(folders);
            }
        }
        graph.rings()
    }
}

#[derive(Default)]
struct Graph(BTreeMap<String, BTreeSet<String>>);

impl Graph {
    fn add(&mut self, (from, to): (String, String)) {
        if from != to {
            self.0.entry(from).or_default().insert(to);
        }
    }

    /// Enough short rings to show every node that is in one.
    fn rings(&self) -> Vec<String> {
        let mut rings: Vec<Names> = Vec::new();
        for node in self.0.keys() {
            if !rings.iter().any(|ring| ring.contains(node)) {
                rings.extend(self.shortest_ring(node));
            }
        }
        rings.iter().map(|ring| ring.join(" -> ")).collect()
    }

    fn shortest_ring(&self, start: &str) -> Option<Names> {
        let mut routes = VecDeque::from([vec![start.to_string()]]);
        let mut seen = BTreeSet::new();
        while let Some(route) = routes.pop_front() {
            for next in self.0.get(route.last()?).into_iter().flatten().filter(|&next| seen.insert(next)) {
                if next == start {
                    return Some(joined(&route, next));
                }
                routes.push_back(joined(&route, next));
            }
        }
        None
    }
}

#[track_caller]
fn assert_has_no_rings(package: &str) {
    let source =
        |file: &str| fs::read_to_string(format!("{}/../{package}/src/{file}", env!("CARGO_MANIFEST_DIR"))).ok();
    let read = Crate::read(&source);
    assert!(read.imports().next().is_some(), "no imports were found in {package}");
    let rings = read.rings();
    assert!(rings.is_empty(), "modules of {package} import each other:\n{}", rings.join("\n"));
}

#[test]
fn the_runtime_has_no_rings() {
    assert_has_no_rings("statekit");
}

#[test]
fn the_macro_has_no_rings() {
    assert_has_no_rings("statekit-macros");
}

mod checker {
    use super::Crate;

    const NONE: [&str; 0] = [];

    fn rings(files: &[(&str, &str)]) -> Vec<String> {
        Crate::read(&|wanted| files.iter().find(|(file, _)| *file == wanted).map(|(_, text)| text.to_string())).rings()
    }

    /// `a` imports `b`, so any import of `a` in `b` makes a ring.
    fn rings_if_b_has(code: &str) -> Vec<String> {
        rings(&[
            ("lib.rs", "mod a; mod b; pub use a::A as Renamed; pub mod all { pub use crate::a::*; }"),
            ("a.rs", "use crate::b::B; pub struct A;"),
            ("b.rs", &format!("pub struct B; {code}")),
        ])
    }

    #[test]
    fn every_way_of_naming_an_item_is_an_import() {
        for code in [
            "use crate::a::A;",
            "use super::{a::{self as other}};",
            "use crate::a::*;",
            "use crate::Renamed;",
            "use crate::all::A;",
            "fn f() { use crate::a::A; }",
            "fn f() { crate::a::A::new(); }",
            "fn f(_: Vec<super::a::A>) {}",
            "mod inner { use super::super::a::A; }",
            "#[cfg(not(test))] use crate::a::A;",
        ] {
            assert_eq!(rings_if_b_has(code), ["a.rs -> b.rs -> a.rs"], "{code}");
        }
    }

    #[test]
    fn macro_bodies_tests_and_other_crates_are_no_imports() {
        for code in [
            "fn f() { quote!(crate::a::A); }",
            "macro_rules! m { () => { crate::a::A } }",
            "#[cfg(test)] use crate::a::A;",
            "#[cfg(test)] mod tests;",
            "impl B { #[cfg(test)] fn f(_: crate::a::A) {} }",
            "use other::a::A; fn f(a: ::a::A) { a }",
            "use self::B as Again; use other::other;",
        ] {
            assert_eq!(rings_if_b_has(code), NONE, "{code}");
        }
    }

    #[test]
    fn a_long_ring_is_shown_whole() {
        let found = rings(&[
            ("lib.rs", "mod a; mod b; mod c;"),
            ("a.rs", "use crate::b::B; pub struct A;"),
            ("b.rs", "use crate::c::C; pub struct B;"),
            ("c.rs", "use crate::a::A; pub struct C;"),
        ]);
        assert_eq!(found, ["a.rs -> b.rs -> c.rs -> a.rs"]);
    }

    #[test]
    fn a_parent_is_in_a_ring_only_if_it_uses_its_child() {
        let with_parent = |text| rings(&[("lib.rs", text), ("child.rs", "pub fn f(_: super::Shared) {}")]);
        assert_eq!(with_parent("mod child; struct Shared;"), NONE);
        assert_eq!(with_parent("mod child; struct Shared; fn g() { child::f() }"), ["child.rs -> lib.rs -> child.rs"]);
    }

    #[test]
    fn globs_that_lead_to_each_other_end_the_search() {
        let found = rings(&[
            ("lib.rs", "mod a; mod b;"),
            ("a.rs", "pub use crate::b::*; fn f() { Vec::new() }"),
            ("b.rs", "pub use crate::a::*;"),
        ]);
        assert_eq!(found, ["a.rs -> b.rs -> a.rs"]);
    }

    #[test]
    fn folders_can_be_in_a_ring_when_no_files_are() {
        let found = rings(&[
            ("lib.rs", "mod a; mod b;"),
            ("a/mod.rs", "pub mod low; use crate::b::low::B;"),
            ("a/low.rs", "pub struct A;"),
            ("b.rs", "pub mod low; use crate::a::low::A;"),
            ("b/low.rs", "pub struct B;"),
        ]);
        assert_eq!(found, ["a/ -> b/ -> a/"]);
    }
}
