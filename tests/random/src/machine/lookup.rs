//! The two lookup orders, as lists of blocks. `class` is always the object's real class.

use super::{Machine, Name, Place};

impl Machine {
    /// The blocks of one state, or the global ones, from `class` up.
    pub fn blocks_of(&self, class: usize, state: Option<usize>) -> Vec<Place> {
        (0..=class).rev().map(|class| Place { class, state }).filter(|place| self.blocks.contains_key(place)).collect()
    }

    pub fn state_order(&self, class: usize, state: Option<usize>) -> Vec<Place> {
        if self.unrealscript {
            let first = state.map(|_| self.blocks_of(class, state)[0]);
            std::iter::successors(first, |&place| self.parent_block(place)).collect()
        } else {
            self.lineage(state).into_iter().flat_map(|state| self.blocks_of(class, Some(state))).collect()
        }
    }

    pub fn order(&self, class: usize, state: Option<usize>) -> Vec<Place> {
        [self.state_order(class, state), self.blocks_of(class, None)].concat()
    }

    /// Where a `super` call written in the block `place` looks.
    pub fn order_after(&self, class: usize, place: Place, name: Name) -> Vec<Place> {
        let after = |order: Vec<Place>| order.into_iter().skip_while(|&other| other != place).skip(1).collect();
        if place.state.is_none() || matches!(name, Name::EnterFamily | Name::ExitFamily) {
            return after(self.blocks_of(class, place.state));
        }
        if !self.unrealscript {
            return after(self.order(class, place.state));
        }
        let viewer = self.parent_block(place).map(|parent| parent.class).or(place.class.checked_sub(1));
        let globals = viewer.map(|class| self.blocks_of(class, None)).unwrap_or_default();
        [after(self.state_order(place.class, place.state)), globals].concat()
    }

    pub fn first_version(&self, order: &[Place], name: Name) -> Option<Place> {
        order.iter().copied().find(|place| self.blocks[place].versions.contains_key(&name))
    }

    fn parent_block(&self, place: Place) -> Option<Place> {
        let blocks = if self.blocks[&place].names_base {
            self.blocks_of(place.class, self.states[place.state?].base)
        } else {
            self.blocks_of(place.class.checked_sub(1)?, place.state)
        };
        blocks.first().copied()
    }
}
