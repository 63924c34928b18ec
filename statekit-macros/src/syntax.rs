//! A class's module as it is written. Parts that the macro need not understand stay tokens.

use proc_macro2::Span;

use crate::lists::Listed;
use crate::tokens::{Name, Token, renamed, text, without_paths};

pub type Tokens = Vec<Token>;

pub struct Module {
    /// The attributes, the visibility and `mod`.
    pub head: Tokens,
    pub name: Name,
    pub braces: Span,
    pub inner_attributes: Tokens,
    pub items: Vec<Item>,
}

pub enum Item {
    Impl(Box<Impl>),
    Type(TypeItem),
    Other(Tokens),
}

/// A struct or an enum, which is a state's data if it has that state's name.
pub struct TypeItem {
    pub attributes: Tokens,
    pub visibility: Tokens,
    pub name: Name,
    pub generics: Generics,
    /// From `struct` or `enum` on.
    pub rest: Tokens,
}

/// An inherent `impl`, or one marked `#[state]`.
pub struct Impl {
    /// For when it turns out not to be a block of the class.
    pub written: Tokens,
    pub attributes: Vec<Attribute>,
    pub generics: Generics,
    pub state: Option<(Name, StateOptions)>,
    pub self_type: Tokens,
    pub functions: Vec<Function>,
    /// Constants, macro calls and the like.
    pub others: Tokens,
}

impl Impl {
    /// The same for two blocks that are for the same type, however they spell its path and name its parameters.
    pub fn type_pattern(&self) -> String {
        let params = self.generics.in_order_of(&self.self_type);
        let numbered = params.into_iter().enumerate().map_list(|(n, it)| (it.name, format!("param_{n}")));
        text(&without_paths(&renamed(&self.self_type, &numbered)))
    }
}

#[derive(Clone, Default)]
pub struct Generics {
    pub params: Vec<GenericParam>,
    /// The `where` clause, together with the bounds written on the parameters.
    pub predicates: Vec<Tokens>,
}

impl Generics {
    /// The parameters that `tokens` mentions, in the order in which it first does.
    pub fn in_order_of(&self, tokens: &[Token]) -> Vec<GenericParam> {
        let mut found: Vec<GenericParam> = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            let quote = if at > 0 && tokens[at - 1].is_punct('\'') { "'" } else { "" };
            let here =
                self.params.iter().filter(|it| token.word().is_some() && it.name.strip_prefix(quote) == token.word());
            for param in here.cloned().chain(self.in_order_of(token.children())) {
                if !found.iter().any(|earlier| earlier.name == param.name) {
                    found.push(param);
                }
            }
        }
        found
    }
}

#[derive(Clone)]
pub struct GenericParam {
    /// With its `'` if it is a lifetime.
    pub name: String,
    /// `'a`, `T` or `N`.
    pub argument: Tokens,
    /// `'a`, `T` or `const N: usize`.
    pub declaration: Tokens,
}

impl GenericParam {
    pub fn is_lifetime(&self) -> bool {
        self.name.starts_with('\'')
    }
}

#[derive(Clone)]
pub struct Attribute {
    /// The last segment of its path.
    pub name: String,
    /// What is inside the square brackets.
    pub inside: Tokens,
    /// With the `#` and the brackets.
    pub written: Tokens,
}

impl Attribute {
    pub fn is_lint(&self) -> bool {
        matches!(self.name.as_str(), "allow" | "expect" | "warn" | "deny" | "forbid")
    }
}

pub struct Function {
    pub attributes: Vec<Attribute>,
    pub visibility: Tokens,
    /// `const`, `async`, `unsafe` and `extern`.
    pub qualifiers: Tokens,
    pub keyword: Token,
    pub name: Name,
    /// With the angle brackets.
    pub written_generics: Tokens,
    pub generics: Vec<GenericParam>,
    pub parentheses: Token,
    /// `None` unless it takes `&self` or `&mut self`.
    pub receiver: Option<Receiver>,
    pub params: Vec<Param>,
    /// With the `->`.
    pub output: Tokens,
    pub where_clause: Tokens,
    pub body: Token,
    pub transition: Option<Transition>,
    /// `Some` for a `#[label]`.
    pub script: Option<Block>,
}

impl Function {
    /// Empty for `()`.
    pub fn return_type(&self) -> &[Token] {
        match self.output.get(2..).unwrap_or_default() {
            [only] if only.parens().is_some_and(<[Token]>::is_empty) => &[],
            written => written,
        }
    }

    /// The types of the parameters after `self`, then the return type.
    pub fn types(&self) -> Vec<&[Token]> {
        let mut types = self.params.iter().map_list(|param| param.ty.as_slice());
        types.push(self.return_type());
        types
    }

    /// Whether the signature, apart from its receiver, has a token that passes the test.
    pub fn signature_has(&self, test: &dyn Fn(&[Token]) -> bool) -> bool {
        self.types().into_iter().any(test) || test(&self.written_generics) || test(&self.where_clause)
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }
}

pub struct Receiver {
    pub written: Tokens,
    pub mutable: bool,
    /// Empty when it is elided.
    pub lifetime: Tokens,
    /// Generated uses of `self` need its span, or they would not resolve in a class that `macro_rules!` wrote.
    pub self_span: Span,
}

pub struct Param {
    /// With any attributes.
    pub pattern: Tokens,
    pub ty: Tokens,
}

pub struct Transition {
    pub span: Span,
    pub to: Option<Name>,
    /// The options could not be read, and that has been reported.
    pub malformed: bool,
}

#[derive(Default)]
pub struct ClassOptions {
    pub context: Option<Tokens>,
    pub open: Option<Span>,
    pub extends: Option<Tokens>,
    pub derive: Option<(Span, Vec<Name>)>,
    pub unrealscript: Option<Span>,
    pub runtime: Option<Tokens>,
}

#[derive(Default)]
pub struct StateOptions {
    pub extends: Option<Name>,
    pub initial: Option<Span>,
    pub is_abstract: Option<Span>,
    pub default: Option<Name>,
    pub default_data: Option<Span>,
    pub ignores: Vec<Name>,
    pub aliases: Vec<(String, Span)>,
    pub after: Option<(Tokens, Name)>,
}

/// The statements of a label, or of a block inside one.
pub struct Block {
    pub statements: Vec<Statement>,
}

pub struct Statement {
    /// With no `;` at the end.
    pub written: Tokens,
    /// Whether it is, or holds, a wait.
    pub waits: bool,
    pub kind: StatementKind,
}

pub enum StatementKind {
    Item,
    Let,
    Expression,
    Wait(Wait, Token),
    /// `if` and its `else`s: each head with its block.
    If(Vec<(Tokens, Block)>),
    /// The head, then each arm up to and including its `=>`.
    Match(Tokens, Vec<(Tokens, Block)>),
    /// The label with its `:`, the head, and the body. The head is empty for a plain block.
    Loop(Tokens, Tokens, Block),
}

impl StatementKind {
    /// The blocks that are directly inside it, in source order.
    pub fn blocks(&self) -> Vec<&Block> {
        match self {
            Self::If(arms) | Self::Match(_, arms) => arms.iter().map_list(|(_, block)| block),
            Self::Loop(_, _, body) => vec![body],
            Self::Item | Self::Let | Self::Expression | Self::Wait(..) => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wait {
    Sleep,
    Until,
}

impl Wait {
    pub fn of(token: &Token) -> Option<Self> {
        match token.word()? {
            "sleep" => Some(Self::Sleep),
            "until" => Some(Self::Until),
            _ => None,
        }
    }
}

impl Block {
    /// A letter for each wait in source order, as saves record them.
    pub fn waits(&self) -> String {
        let mut waits = String::new();
        for statement in &self.statements {
            match &statement.kind {
                StatementKind::Wait(Wait::Sleep, _) => waits.push('s'),
                StatementKind::Wait(Wait::Until, _) => waits.push('u'),
                kind => kind.blocks().iter().for_each(|block| waits.push_str(&block.waits())),
            }
        }
        waits
    }

    pub fn has_wait(&self) -> bool {
        self.statements.iter().any(|statement| statement.waits)
    }
}
