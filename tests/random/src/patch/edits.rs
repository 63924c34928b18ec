//! The edits that a patch makes.

use super::maker::Maker;
use super::{Block, Statement, Wait};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    AddWait,
    RemoveWait,
    MoveWait,
    SwapBranches,
    ChangeLength,
    /// Adds or changes one statement, and also adds a wait.
    ChangeCode,
    RenameVariable,
    /// Adds a local that is used after the next wait of its block.
    AddLocal,
    /// Changes every statement that says something.
    RewriteCode,
    ChangeRounds,
    ChangeKind,
    WrapInLoop,
    /// Changes every such statement, and adds a wait.
    RewriteAll,
}

/// The place of each statement around one, each with its arm, and then its own.
type Way = Vec<usize>;

fn inner(statement: &mut Statement) -> Vec<&mut Block> {
    match statement {
        Statement::If(_, _, first, second) => vec![first, second],
        Statement::For { body, .. } => vec![body],
        _ => Vec::new(),
    }
}

/// The way to each statement that passes the test, and to the end of each block if `None` does.
fn ways(block: &mut Block, test: &dyn Fn(Option<&Statement>) -> bool) -> Vec<Way> {
    let mut all = Vec::from_iter(test(None).then(|| vec![block.len()]));
    for (place, statement) in block.iter_mut().enumerate() {
        all.extend(test(Some(statement)).then(|| vec![place]));
        for (arm, block) in inner(statement).into_iter().enumerate() {
            all.extend(ways(block, test).into_iter().map(|way| [vec![place, arm], way].concat()));
        }
    }
    all
}

fn follow<'a>(block: &'a mut Block, way: &[usize]) -> (&'a mut Block, usize) {
    match *way {
        [place, arm, ref rest @ ..] => follow(inner(&mut block[place]).swap_remove(arm), rest),
        _ => (block, way[0]),
    }
}

fn pick<'a>(
    script: &'a mut Block,
    maker: &mut Maker,
    test: fn(Option<&Statement>) -> bool,
) -> Option<(&'a mut Block, usize)> {
    let way = maker.rng.choice(ways(script, &test))?;
    Some(follow(script, &way))
}

fn insert(script: &mut Block, statement: Statement, maker: &mut Maker) -> Option<()> {
    pick(script, maker, |_| true).map(|(block, place)| block.insert(place, statement))
}

impl Edit {
    pub const ALL: [Self; 13] = [
        Self::AddWait,
        Self::RemoveWait,
        Self::MoveWait,
        Self::SwapBranches,
        Self::ChangeLength,
        Self::ChangeCode,
        Self::RenameVariable,
        Self::AddLocal,
        Self::RewriteCode,
        Self::ChangeRounds,
        Self::ChangeKind,
        Self::WrapInLoop,
        Self::RewriteAll,
    ];

    /// `None` if the script has nothing to edit so.
    pub(super) fn apply(self, script: &mut Block, maker: &mut Maker) -> Option<()> {
        let test: fn(Option<&Statement>) -> bool = match self {
            Self::AddWait => return insert(script, maker.wait(), maker),
            Self::RewriteCode | Self::RewriteAll => {
                for way in ways(script, &|it| matches!(it, Some(Statement::Say(_)))) {
                    let (block, place) = follow(script, &way);
                    block[place] = maker.say();
                }
                return if self == Self::RewriteAll { Self::AddWait.apply(script, maker) } else { Some(()) };
            }
            Self::SwapBranches => |it| matches!(it, Some(Statement::If(..))),
            Self::ChangeLength => |it| matches!(it, Some(Statement::Wait(_, Wait::Sleep(_)))),
            Self::ChangeCode => |it| matches!(it, Some(Statement::Say(_))),
            Self::RenameVariable | Self::ChangeRounds => |it| matches!(it, Some(Statement::For { .. })),
            _ => |it| matches!(it, Some(Statement::Wait(..))),
        };
        let (block, place) = pick(script, maker, test)?;
        match (self, &mut block[place]) {
            (Self::RemoveWait, _) => _ = block.remove(place),
            (Self::MoveWait, _) => {
                let wait = block.remove(place);
                insert(script, wait, maker)?;
            }
            (Self::SwapBranches, Statement::If(_, expected, first, second)) => {
                std::mem::swap(first, second);
                *expected = maker.rng.bool();
            }
            (Self::ChangeLength, Statement::Wait(_, Wait::Sleep(halves))) => *halves += 1,
            (Self::ChangeKind, Statement::Wait(_, wait)) => {
                *wait = if *wait == Wait::Call { Wait::NextUpdate } else { Wait::Call }
            }
            (Self::RenameVariable, Statement::For { variable, .. }) => *variable = 'j',
            (Self::ChangeRounds, Statement::For { rounds, .. }) => *rounds = maker.rng.u32(1..6),
            (Self::WrapInLoop, wait) => {
                *wait = Statement::For { number: maker.number(), variable: 'i', rounds: 2, body: vec![wait.clone()] };
            }
            (Self::AddLocal, _) => {
                let local = maker.number();
                block.insert(place + 1, Statement::SayLocal(local));
                block.insert(place, Statement::Let(local));
            }
            _ => {
                block.splice(place..place + maker.rng.usize(..2), [maker.say()]);
                Self::AddWait.apply(script, maker)?;
            }
        }
        Some(())
    }
}
