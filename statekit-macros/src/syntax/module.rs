//! Reads the module that `#[states]` is on.

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, DeriveInput, Type};

use super::attributes::{Attributes, is_named, take};
use super::config::Config;
use super::function::function;
use super::generics::{Generics, Param};
use super::items::{ImplHead, Parsed, items_in, macro_call, other};
use super::options::state_options;
use super::slips;
use super::tree::{Impl, Item, Module, ModuleHead, Other, Surroundings};
use super::types::{ELIDED, bare, named_lifetimes};
use crate::diagnostic::Errors;
use crate::tokens::{Tree, mentions, trees, without_fragments_outside_braces};

const MISPLACED_STATE: &str = "`#[state]` goes on a block of the form `impl StateName for Class`";

/// `attribute` is the name of the one that it has.
pub fn module(tokens: TokenStream, attribute: &str, config: &Config, errors: &mut Errors) -> Option<Module> {
    let Some(mut head) = ModuleHead::parse(tokens.clone()) else {
        let tokens = trees(tokens);
        let keyword = tokens.iter().find(|token| token.is_any(&["mod", "impl", "struct", "enum", "fn"]));
        errors.at(
            keyword.or(tokens.first()).map_or_else(Span::call_site, TokenTree::span),
            format!(
                "`#[{attribute}]` goes on a module that has the class's `impl` blocks between its braces: `mod name {{ … }}`"
            ),
        );
        return None;
    };
    let (inner_attributes, parsed) = items_in(&head.braces);
    head.inner_attributes = inner_attributes;
    let imports = parsed.iter().filter(|(item, _)| matches!(item, Parsed::Item(_)));
    let imported: Vec<_> = imports.flat_map(|(item, _)| other(item, TokenStream::new()).names).collect();

    let mut reader = Reader { config, braces: &head.braces, imported: &imported, errors, unmarked: Vec::new() };
    let mut items = Vec::new();
    for (parsed, tokens) in parsed {
        items.extend(reader.item(parsed, tokens, items.len()));
    }
    reader.unmarked_states(&mut items);
    Some(Module { head, items })
}

impl ModuleHead {
    /// The module with its imports, and the head of its first block as a global one. It parses nothing.
    pub fn emptied(&self) -> TokenStream {
        let Self { attributes, visibility, keyword, name, .. } = self;
        let tokens = trees(self.braces.stream());
        let imports = tokens.split_inclusive(|token| token.is_punct(';')).filter(|item| item[0].is("use")).flatten();
        let mut block: Vec<_> =
            tokens.iter().skip_while(|it| !it.is("impl")).take_while(|it| it.braces().is_none()).collect();
        if let Some(place) = block.iter().position(|token| token.is("for")) {
            block.drain(place - 1..=place);
        }
        quote!(#(#attributes)* #visibility #keyword #name { #(#imports)* #(#block)* {} })
    }

    pub fn parse(tokens: TokenStream) -> Option<Self> {
        let head = |input: ParseStream| {
            let attributes = input.call(Attribute::parse_outer)?;
            let visibility = input.parse()?;
            let keyword = input.parse()?;
            let name = input.parse()?;
            let braces = input.parse::<TokenTree>()?;
            Ok((attributes, visibility, keyword, name, braces))
        };
        // syn would copy all that is between the braces.
        let mut tokens = trees(without_fragments_outside_braces(tokens));
        let braces = tokens.pop()?.braces()?.clone();
        let (attributes, visibility, keyword, name, _) = head.parse2(quote!(#(#tokens)* {})).ok()?;
        Some(Self { attributes, inner_attributes: Vec::new(), visibility, keyword, name, braces })
    }
}

struct Reader<'a> {
    config: &'a Config,
    braces: &'a Group,
    imported: &'a [String],
    errors: &'a mut Errors,
    /// Each `impl X for …` without `#[state]`, with its place among the items.
    unmarked: Vec<(usize, ImplHead)>,
}

impl Reader<'_> {
    /// `None` if a `cfg` removes it.
    fn item(&mut self, parsed: Parsed, tokens: Vec<TokenTree>, place: usize) -> Option<Item> {
        match parsed {
            Parsed::Type(ty) => self.type_item(ty),
            Parsed::Impl(mut head) => {
                let written = tokens.into_iter().collect();
                let may_be_state = |it: &Attribute| is_named(it, "state") || mentions(it.to_token_stream(), "state");
                if head.trait_path.is_none() || head.attributes.iter().any(may_be_state) {
                    self.config.apply(&mut head.attributes).then_some(())?;
                }
                if head.trait_path.is_none() || head.attributes.named("state").is_some() {
                    return self.block(*head, written).map(|block| Item::Impl(Box::new(block)));
                }
                let item = if is_self(&head.self_type) {
                    Item::Impl(Box::new(of_real_trait(&head, written)))
                } else {
                    Item::Other(Other::unnamed(written))
                };
                self.unmarked.push((place, *head));
                Some(item)
            }
            _ => Some(Item::Other(other(&parsed, self.without_state_attribute(&tokens)))),
        }
    }

    fn without_state_attribute(&mut self, mut tokens: &[TokenTree]) -> TokenStream {
        let mut kept = TokenStream::new();
        while let [pound, brackets, rest @ ..] = tokens
            && pound.is_punct('#')
        {
            let name = brackets.group().and_then(|brackets| brackets.stream().into_iter().next());
            if name.is_some_and(|name| name.is("state")) {
                self.errors.over(quote!(#pound #brackets), MISPLACED_STATE);
            } else {
                kept.extend(quote!(#pound #brackets));
            }
            tokens = rest;
        }
        quote!(#kept #(#tokens)*)
    }

    fn type_item(&mut self, mut ty: Box<DeriveInput>) -> Option<Item> {
        // The compiler applies the attributes itself; only whether the item exists matters here.
        let mut conditions: Vec<_> =
            ty.attrs.iter().filter(|it| mentions(it.to_token_stream(), "cfg")).cloned().collect();
        self.config.apply(&mut conditions).then_some(())?;
        self.config.apply_to_generics(&mut ty.generics);
        for attribute in ty.attrs.extract_if(.., |attribute| attribute.path().is_ident("state")) {
            self.errors.over(attribute, MISPLACED_STATE);
        }
        Some(Item::Type(ty))
    }

    fn block(&mut self, head: ImplHead, written: TokenStream) -> Option<Impl> {
        let ImplHead { mut attributes, mut generics, trait_path, self_type, members } = head;
        let state = match (take(&mut attributes, "state", self.errors), trait_path) {
            (Some(attribute), Some(path)) => {
                if path.get_ident().is_none() {
                    self.errors.over(&path, "a state's name is one plain identifier, with no path or generics");
                }
                // `Self`, `self`, `super` and `crate` are paths too.
                let name = syn::parse2(path.segments.last()?.ident.to_token_stream());
                let name =
                    name.map_err(|_| self.errors.over(&path, "a keyword cannot be a state's name; rename it")).ok()?;
                Some((name, state_options(&attribute, self.errors)))
            }
            (Some(attribute), None) => {
                let message = "a `#[state]` block names its state: write `impl StateName for` before the class, \
                               or remove `#[state]` to make it a global block";
                self.errors.over(attribute, message);
                None
            }
            (None, _) => None,
        };
        let (mut inner_attributes, members) = items_in(&members);
        self.config.apply(&mut inner_attributes).then_some(())?;
        attributes.extend(inner_attributes.into_iter().map(|it| Attribute { style: syn::AttrStyle::Outer, ..it }));

        self.config.apply_to_generics(&mut generics);
        let mut generics = Generics::of(&generics);
        let (self_type, elided) = named_lifetimes(bare(&self_type), ELIDED);
        generics.params.extend(elided.into_iter().map(Param::Lifetime));

        let around = Surroundings {
            config: self.config,
            module: self.braces,
            self_type: &self_type,
            in_state: state.is_some(),
            imported: self.imported,
        };
        let mut functions = Vec::new();
        let mut others = TokenStream::new();
        let mut macro_calls = Vec::new();
        for (member, tokens) in members {
            if let Parsed::Function(written) = member {
                functions.extend(function(*written, &around, self.errors));
            } else {
                macro_calls.extend(macro_call(&member));
                others.extend(tokens);
            }
        }
        Some(Impl {
            written,
            attributes,
            generics,
            state,
            is_for_self: is_self(&self_type),
            self_type,
            real_trait: None,
            part: None,
            functions,
            others,
            macro_calls,
        })
    }

    /// Reports each block of the class that lacks its `#[state]`, and takes it for a state all the same.
    fn unmarked_states(mut self, items: &mut [Item]) {
        for (place, mut head) in std::mem::take(&mut self.unmarked) {
            let Some(name) = head.trait_path.as_ref().and_then(syn::Path::get_ident) else { continue };
            let mut errors = Errors::default();
            if !slips::mend_state(&mut head.attributes, name, &head.members, self.braces, &mut errors) {
                continue;
            }
            let mut reader = Reader { errors: &mut errors, unmarked: Vec::new(), ..self };
            let is_on = self.config.apply(&mut head.attributes);
            let Some(block) = reader.block(head, TokenStream::new()).filter(|_| is_on) else { continue };
            let pattern = block.type_pattern();
            if items.iter().filter_map(Item::as_impl).any(|other| other.type_pattern() == pattern) {
                self.errors.append(errors);
                items[place] = Item::Impl(Box::new(block));
            }
        }
    }
}

fn is_self(ty: &Type) -> bool {
    matches!(bare(ty), Type::Path(path) if path.qself.is_none() && path.path.is_ident("Self"))
}

/// `impl Trait for Self`.
fn of_real_trait(head: &ImplHead, written: TokenStream) -> Impl {
    Impl {
        written,
        attributes: head.attributes.clone(),
        generics: Generics::of(&head.generics),
        state: None,
        self_type: head.self_type.clone(),
        is_for_self: true,
        real_trait: head.trait_path.clone(),
        part: None,
        functions: Vec::new(),
        others: head.members.stream(),
        macro_calls: Vec::new(),
    }
}
