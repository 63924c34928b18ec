//! The blocks of a random class and its subclass, and which versions each has.

use fastrand::Rng;

use crate::dialect::LABELS;

#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Unit,
    Bool,
    Number,
    MaybeBool,
    MaybeNumber,
}

impl Type {
    pub fn written(self) -> &'static str {
        match self {
            Self::Unit => "()",
            Self::Bool => "bool",
            Self::Number => "u32",
            Self::MaybeBool => "Option<bool>",
            Self::MaybeNumber => "Option<u32>",
        }
    }

    /// What a call that can be given up makes of it.
    pub fn wrapped(self) -> Option<Self> {
        [Self::MaybeBool, Self::MaybeNumber].into_iter().find(|wrapped| wrapped.unwrapped() == Some(self))
    }

    /// What `?` makes of it.
    pub fn unwrapped(self) -> Option<Self> {
        match self {
            Self::MaybeBool => Some(Self::Bool),
            Self::MaybeNumber => Some(Self::Number),
            Self::Unit | Self::Bool | Self::Number => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Parameter {
    Number,
    Pause,
    Token,
}

impl Parameter {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "a",
            Self::Pause => "pause",
            Self::Token => "token",
        }
    }

    fn written_type(self) -> &'static str {
        match self {
            Self::Number => "u32",
            Self::Pause => "f32",
            Self::Token => "Token",
        }
    }
}

pub struct Function {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    pub result: Type,
}

impl Function {
    /// Each parameter is followed by a comma.
    pub fn written_parameters(&self) -> String {
        self.parameters
            .iter()
            .map(|parameter| format!("{}: {}, ", parameter.name(), parameter.written_type()))
            .collect()
    }
}

/// A version calls only later functions, or later versions of its own, so none can reach itself.
pub const FUNCTIONS: [Function; 5] = [
    Function { name: "errand", parameters: &[Parameter::Number, Parameter::Token], result: Type::Unit },
    Function { name: "search", parameters: &[], result: Type::MaybeNumber },
    Function { name: "fetch", parameters: &[Parameter::Token], result: Type::MaybeBool },
    Function { name: "attempt", parameters: &[Parameter::Pause, Parameter::Number], result: Type::Bool },
    Function { name: "count", parameters: &[Parameter::Number], result: Type::Number },
];

/// The blocks, in the lookup order of `Derived`. That of `Base` is the same from `SubclassBase` on.
#[derive(Clone, Copy, PartialEq)]
pub enum Block {
    SubclassDerived,
    Derived,
    SubclassBase,
    Base,
    SubclassGlobal,
    Global,
}

impl Block {
    pub const ALL: [Self; 6] =
        [Self::SubclassDerived, Self::Derived, Self::SubclassBase, Self::Base, Self::SubclassGlobal, Self::Global];

    pub fn place(self) -> usize {
        self as usize
    }

    pub fn is_global(self) -> bool {
        matches!(self, Self::SubclassGlobal | Self::Global)
    }

    fn is_in_subclass(self) -> bool {
        matches!(self, Self::SubclassDerived | Self::SubclassBase | Self::SubclassGlobal)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Handler {
    Label(usize),
    Latent(usize),
}

#[derive(Clone, Copy)]
pub struct Version {
    pub block: Block,
    pub handler: Handler,
    /// The seed of its body, or `None` for `ignores`.
    pub body: Option<u64>,
}

pub struct Plan {
    pub has_subclass: bool,
    /// Its labels start with so many guards that their waits share one frame.
    pub is_crowded: bool,
    /// In lookup order.
    pub versions: Vec<Version>,
}

impl Plan {
    pub fn random(seed: u64) -> Self {
        let (mut rng, has_subclass) = (Rng::with_seed(seed), seed % 2 == 1);
        let handlers = (0..LABELS.len()).map(Handler::Label).chain((0..FUNCTIONS.len()).map(Handler::Latent));
        let mut versions = Vec::new();
        for block in Block::ALL.into_iter().filter(|block| has_subclass || !block.is_in_subclass()) {
            for handler in handlers.clone() {
                let body = Some(rng.u64(..));
                let body = match (handler, block, rng.u8(..12)) {
                    (Handler::Label(_), Block::Base, _) | (Handler::Latent(_), Block::Global, _) => body,
                    (Handler::Label(_), _, 0 | 1) if !block.is_global() => body,
                    (Handler::Latent(_), _, 0..3) => body,
                    (Handler::Latent(_), _, 3) if !block.is_global() => None,
                    _ => continue,
                };
                versions.push(Version { block, handler, body });
            }
        }
        Self { has_subclass, is_crowded: seed % 4 >= 2, versions }
    }

    /// Whether `super` may call the function in this block.
    pub fn allows_super(&self, block: Block, function: usize) -> bool {
        let is_in_base =
            |version: &Version| version.block == Block::Base && version.handler == Handler::Latent(function);
        match block {
            Block::SubclassDerived | Block::Derived | Block::SubclassGlobal => true,
            Block::SubclassBase => self.versions.iter().any(is_in_base),
            Block::Base | Block::Global => false,
        }
    }
}
