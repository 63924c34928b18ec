//! What the workloads share, and the parent classes of three-class Deep, which must be in another crate than the third.

pub mod classes;

/// Records what a machine did, in a way that depends on the order.
#[derive(Default)]
pub struct Tally {
    pub acc: u32,
    pub enters: u32,
    pub exits: u32,
}

impl Tally {
    #[inline]
    pub fn mix(&mut self, value: u32) {
        self.acc = self.acc.wrapping_mul(31).wrapping_add(value);
    }

    #[inline]
    pub fn enter(&mut self, state: u32) {
        self.enters = self.enters.wrapping_add(1);
        self.mix(100 + state);
    }

    #[inline]
    pub fn exit(&mut self, state: u32) {
        self.exits = self.exits.wrapping_add(1);
        self.mix(200 + state);
    }

    /// The body of one of Deep's numbered versions.
    #[inline]
    pub fn version(&mut self, number: u32, arg: u32) {
        self.mix(256 * number + arg);
    }

    pub fn values(&self) -> [u32; 3] {
        [self.acc, self.enters, self.exits]
    }
}
