//! What a script says from one of its waits on, told without statekit.

use statekit_random_tests::patch::{Block, Statement};

pub struct Story<'a> {
    mood: u32,
    /// The wait, until it has been reached, with the round of each loop around it.
    sought: Option<(u32, &'a [u32])>,
    rounds: Vec<(u32, u32)>,
    said: Vec<String>,
}

pub fn from_wait(script: &Block, mood: u32, wait: u32, rounds: &[u32]) -> Vec<String> {
    let mut story = Story { mood, sought: Some((wait, rounds)), rounds: Vec::new(), said: Vec::new() };
    story.block(script);
    story.said
}

/// The statements from the script down to the wait, each with the block that it stands in.
pub fn way_to(block: &Block, wait: u32) -> Option<Vec<(&Block, usize)>> {
    block.iter().enumerate().find_map(|(place, statement)| {
        let rest = match statement {
            Statement::Wait(number, _) if *number == wait => Vec::new(),
            Statement::If(_, _, first, second) => way_to(first, wait).or_else(|| way_to(second, wait))?,
            Statement::For { body, .. } => way_to(body, wait)?,
            _ => return None,
        };
        Some([vec![(block, place)], rest].concat())
    })
}

impl Story<'_> {
    fn block(&mut self, block: &Block) {
        let first = self.sought.and_then(|(wait, _)| way_to(block, wait)).map_or(0, |way| way[0].1);
        block[first..].iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Say(number) | Statement::SayLocal(number) => self.said.push(number.to_string()),
            Statement::SayRound(number) => {
                let (_, round) = self.rounds.iter().find(|(it, _)| it == number).unwrap();
                self.said.push(format!("{number}:{round}"));
            }
            Statement::Let(_) => {}
            Statement::Wait(..) => self.sought = None,
            Statement::If(bit, expected, first, second) => {
                let by_mood = (self.mood >> bit & 1 == 1) == *expected;
                self.block(if self.sought.map_or(by_mood, |(wait, _)| way_to(first, wait).is_some()) {
                    first
                } else {
                    second
                });
            }
            Statement::For { number, rounds, body, .. } => {
                let first = self.sought.map_or(0, |(_, saved)| saved[self.rounds.len()]);
                for round in first..(first + 1).max(*rounds) {
                    self.rounds.push((*number, round));
                    self.block(body);
                    self.rounds.pop();
                }
            }
        }
    }
}
