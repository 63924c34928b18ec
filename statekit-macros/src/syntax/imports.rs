//! Where the names in a module come from.
//!
//! Some of a part's code is compiled in its class's module, and must mean there what it means in the part. A name cannot
//! be passed on with `pub use` unless it is known how visible it is, but a glob passes on each as far as it may go. So a
//! part has a *window* on each module that it imports from: a hidden module with nothing but a glob of that one.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, ItemUse, UseTree};

use super::attributes::is_named;
use super::config::Config;
use super::heads::Head;
use super::qualify::Qualifier;
use super::tree::{Item, Module};
use crate::tokens::{Tree, find, ident, is_member, name_of, replace, starts_with};

#[derive(Default)]
pub struct Imports {
    leaves: Vec<Leaf>,
    /// The items that the module declares.
    declared: Vec<Ident>,
    /// The most `super::`s that start a path in it.
    supers: usize,
}

/// One name that a `use` imports, or one glob.
struct Leaf {
    conditions: Vec<Attribute>,
    is_on: bool,
    is_absolute: bool,
    module: Vec<Ident>,
    /// The name in that module and the name in this one. `None` for a glob.
    names: Option<[Ident; 2]>,
}

/// The window on the module itself, or on the one that is so many `super`s away.
fn relative_window(supers: usize) -> Ident {
    format_ident!("__up{supers}")
}

fn window(leaf: usize) -> Ident {
    format_ident!("__from{leaf}")
}

/// How many `super::`s the path that starts here has first, or zero for a `self::`.
fn relative_start(tokens: &[TokenTree], at: usize) -> Option<usize> {
    let is_segment = |keyword, rest: &[TokenTree]| matches!(rest, [word, rest @ ..] if word.is(keyword) && starts_with(rest, "::") && !starts_with(rest, "::<"));
    let supers = (at..tokens.len()).step_by(3).take_while(|&at| is_segment("super", &tokens[at..])).count();
    ((supers > 0 || is_segment("self", &tokens[at..])) && !is_member(&tokens[..at])).then_some(supers)
}

impl Imports {
    pub fn of(module: &Module, config: &Config) -> Self {
        let mut imports = Self::default();
        for item in &module.items {
            match item {
                Item::Other(other) => imports.add_item(&other.written, config),
                Item::Type(ty) => imports.declared.push(ty.ident.clone()),
                Item::Impl(_) => {}
            }
        }
        find(module.head.braces.stream(), &mut |tokens, at| {
            imports.supers = imports.supers.max(relative_start(tokens, at).unwrap_or(0));
            false
        });
        imports
    }

    fn add_item(&mut self, item: &TokenStream, config: &Config) {
        let Some(head) = Head::of(item) else { return };
        if !head.starts_with("use") {
            return self.declared.extend(head.name().filter(|_| head.is_on(config)).cloned());
        }
        let Ok(import) = syn::parse2::<ItemUse>(item.clone()) else { return };
        let is_on = head.is_on(config);
        each_leaf(&import.tree, &[], &mut |module, names| {
            let conditions = import.attrs.iter().filter(|it| is_named(it, "cfg")).cloned().collect();
            let is_absolute = import.leading_colon.is_some();
            self.leaves.push(Leaf { conditions, is_on, is_absolute, module: module.to_vec(), names });
        });
    }

    /// What the part holds beside its own items: `root`, the module of its windows.
    pub fn windows(&self, root: &Ident) -> TokenStream {
        let mut aliases = TokenStream::new();
        let mut windows = TokenStream::new();
        for (place, Leaf { conditions, is_absolute, module, .. }) in self.leaves.iter().enumerate() {
            let Some(first) = module.first() else { continue };
            let name = window(place);
            let path = match first.to_string().as_str() {
                _ if *is_absolute => quote!(#(::#module)*),
                "self" => module[1..].iter().fold(quote!(super::super), |path, next| quote!(#path::#next)),
                "super" => quote!(super::super #(::#module)*),
                "crate" | "$crate" => quote!(#(#module)::*),
                _ => {
                    aliases.extend(quote!(#(#conditions)* #[allow(unused_imports)] use #(#module)::* as #name;));
                    quote!(super::super::#name)
                }
            };
            windows.extend(quote!(#(#conditions)* pub mod #name { pub use #path::*; }));
        }
        for supers in 0..=self.supers {
            let name = relative_window(supers);
            let further = std::iter::repeat_n(quote!(super), supers);
            windows.extend(quote!(pub mod #name { pub use super::super #(::#further)*::*; }));
        }
        quote! {
            #aliases
            #[doc(hidden)]
            #[allow(unused_imports, unreachable_pub, deprecated, clippy::all, clippy::pedantic, clippy::restriction)]
            pub mod #root { #windows }
        }
    }

    fn live_leaves(&self) -> impl Iterator<Item = (Ident, &Leaf)> {
        self.leaves.iter().enumerate().filter(|(_, leaf)| leaf.is_on).map(|(place, leaf)| (window(place), leaf))
    }

    /// Each name that the module declares or imports, with a path to it. `root` is the path of the windows.
    pub fn named(&self, root: &TokenStream) -> Vec<(Ident, TokenStream)> {
        let own = relative_window(0);
        let declared = self.declared.iter().map(|name| (name.clone(), quote!(#root::#own::#name)));
        let imported = self.live_leaves().filter_map(|(window, leaf)| {
            let [name, alias] = leaf.names.as_ref()?;
            let path = if leaf.module.is_empty() { name.to_token_stream() } else { quote!(#root::#window::#name) };
            Some((alias.clone(), path))
        });
        declared.chain(imported).collect()
    }

    /// The paths of the modules that it takes all names from.
    pub fn globs(&self, root: &TokenStream) -> Vec<TokenStream> {
        let globs = self.live_leaves().filter(|(_, leaf)| leaf.names.is_none() && !leaf.module.is_empty());
        globs.map(|(window, _)| quote!(#root::#window)).collect()
    }

    /// Spells the module's names for its class. `scope` is a module with all that its globs bring. `states` are there
    /// already.
    pub fn qualifier<'a>(
        &self,
        root: &TokenStream,
        scope: TokenStream,
        states: impl Iterator<Item = &'a String>,
    ) -> Qualifier {
        let named = self.named(root).into_iter().map(|(name, path)| (name_of(&name), path));
        let states = states.map(|state| (state.clone(), ident(state, Span::call_site()).into_token_stream()));
        let relative = (0..=self.supers).map(|supers| Self::relative(root, supers)).collect();
        Qualifier::new(named.chain(states), (!self.globs(root).is_empty()).then_some(scope), relative)
    }

    /// The path of the module that is so many `super`s away from the part.
    pub fn relative(root: &TokenStream, supers: usize) -> TokenStream {
        let window = relative_window(supers);
        quote!(#root::#window)
    }

    /// The code with each path that starts at `self` or `super` led through a window.
    pub fn rerouted(code: TokenStream, root: &TokenStream) -> TokenStream {
        let changed = replace(code.clone(), &mut |tokens, at| {
            if let Some(supers) = relative_start(tokens, at) {
                return Some(Self::relative(root, supers));
            }
            // The `::super`s that follow the first.
            let mut starts = (0..at).rev().take_while(|&it| tokens[it].is_punct(':') || tokens[it].is("super"));
            let is_taken = |start| relative_start(tokens, start).is_some_and(|supers| at + 2 < start + 3 * supers);
            starts.any(is_taken).then(TokenStream::new)
        });
        changed.unwrap_or(code)
    }
}

fn each_leaf(tree: &UseTree, module: &[Ident], found: &mut impl FnMut(&[Ident], Option<[Ident; 2]>)) {
    let mut named = |name: &Ident, alias: Option<&Ident>| {
        let (name, module) = module.split_last().filter(|_| name == "self").unwrap_or((name, module));
        found(module, Some([name.clone(), alias.unwrap_or(name).clone()]));
    };
    match tree {
        UseTree::Name(leaf) => named(&leaf.ident, None),
        UseTree::Rename(leaf) => named(&leaf.ident, Some(&leaf.rename)),
        UseTree::Glob(_) => found(module, None),
        UseTree::Path(path) => each_leaf(&path.tree, &[module, std::slice::from_ref(&path.ident)].concat(), found),
        UseTree::Group(group) => group.items.iter().for_each(|tree| each_leaf(tree, module, found)),
    }
}
