//! Makes random statements.

use fastrand::Rng;

use super::{Block, Statement, Wait};

pub struct Maker {
    pub rng: Rng,
    numbers: u32,
}

impl Maker {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), numbers: 0 }
    }

    pub fn number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }

    pub fn say(&mut self) -> Statement {
        Statement::Say(self.number())
    }

    pub fn wait(&mut self) -> Statement {
        let waits = [Wait::Sleep(2), Wait::Sleep(2), Wait::Sleep(3), Wait::NextUpdate, Wait::Call];
        Statement::Wait(self.number(), waits[self.rng.usize(..waits.len())])
    }

    /// `in_scope` has a statement that says each local and each round which is in scope.
    pub fn block(&mut self, depth: u32, in_scope: &mut Block) -> Block {
        let outer = in_scope.len();
        let length = if depth == 0 { self.rng.u32(4..9) } else { self.rng.u32(1..4) };
        let block = (0..length).map(|_| self.statement(depth, in_scope)).collect();
        in_scope.truncate(outer);
        block
    }

    fn statement(&mut self, depth: u32, in_scope: &mut Block) -> Statement {
        match self.rng.u32(..if depth < 2 { 12 } else { 9 }) {
            0..4 => self.wait(),
            4 => {
                let local = self.number();
                in_scope.push(Statement::SayLocal(local));
                Statement::Let(local)
            }
            5 | 6 if !in_scope.is_empty() => in_scope[self.rng.usize(..in_scope.len())].clone(),
            9 | 10 => {
                Statement::If(self.rng.u32(..2), true, self.block(depth + 1, in_scope), self.block(depth + 1, in_scope))
            }
            11 => {
                let number = self.number();
                in_scope.push(Statement::SayRound(number));
                let body = self.block(depth + 1, in_scope);
                in_scope.pop();
                Statement::For { number, variable: 'i', rounds: self.rng.u32(2..4), body }
            }
            _ => self.say(),
        }
    }
}
