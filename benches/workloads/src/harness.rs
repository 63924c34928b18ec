use std::time::{Duration, Instant};

pub struct Outcome {
    pub checksum: u64,
    /// How many operations the counted part made.
    pub operations: usize,
    pub elapsed: Duration,
    pub object_size: usize,
}

pub struct Workload {
    pub name: &'static str,
    pub checksum: u64,
    pub implementations: &'static [(&'static str, Run)],
}

pub type Run = fn() -> Outcome;

/// Callgrind finds this function by name, and counts only inside it.
#[inline(never)]
fn counted(work: &mut dyn FnMut()) {
    std::hint::black_box(work)();
}

pub fn measure(mut work: impl FnMut()) -> Duration {
    let start = Instant::now();
    counted(&mut work);
    start.elapsed()
}

pub fn checksum(values: impl IntoIterator<Item = u32>) -> u64 {
    values
        .into_iter()
        .fold(0xcbf2_9ce4_8422_2325, |hash, value| (hash ^ u64::from(value)).wrapping_mul(0x100_0000_01b3))
}

pub struct Xorshift(pub u32);

impl Xorshift {
    #[inline]
    pub fn draw(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    pub fn coordinate(&mut self) -> i32 {
        (self.draw() & 1023) as i32
    }
}

/// A triangle wave between 0 and 1024.
pub fn triangle(phase: u32) -> i32 {
    ((phase % 2048) as i32 - 1024).abs()
}
