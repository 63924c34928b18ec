//! A random script, and the same after one random edit.

mod edits;
mod maker;

pub use edits::Edit;

pub const PATCHES: u64 = 390;

pub struct Patch {
    pub old: Block,
    pub edit: Edit,
    pub new: Block,
}

pub type Block = Vec<Statement>;

/// Each number tells the statement from all others, before and after the edit.
#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Say(u32),
    Wait(u32, Wait),
    /// Its first block runs if that bit of the object's `mood` is as given.
    If(u32, bool, Block, Block),
    For {
        number: u32,
        variable: char,
        rounds: u32,
        body: Block,
    },
    /// Says the round of the loop with this number.
    SayRound(u32),
    /// Declares a local, which is a `String` if its number is odd.
    Let(u32),
    SayLocal(u32),
}

/// There are few, so that many waits of a script are alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    /// For so many halves of a second.
    Sleep(u32),
    NextUpdate,
    /// A latent function with one wait.
    Call,
}

/// The waits in source order.
pub fn waits(block: &Block) -> Vec<(u32, Wait)> {
    let of_statement = |statement: &Statement| match statement {
        Statement::Wait(number, wait) => vec![(*number, *wait)],
        Statement::If(_, _, first, second) => [waits(first), waits(second)].concat(),
        Statement::For { body, .. } => waits(body),
        _ => Vec::new(),
    };
    block.iter().flat_map(of_statement).collect()
}

impl Patch {
    pub fn random(seed: u64) -> Self {
        let edit = Edit::ALL[seed as usize % Edit::ALL.len()];
        let mut maker = maker::Maker::new(seed);
        loop {
            let old = maker.block(0, &mut Vec::new());
            let mut new = old.clone();
            if waits(&old).len() > 1 && edit.apply(&mut new, &mut maker).is_some() && new != old {
                return Self { old, edit, new };
            }
        }
    }
}
