//! Time as statekit counts it, so that the other implementations end each wait in the same tick.

/// The seconds that a wait has lasted.
#[derive(Clone, Copy)]
pub struct Clock(f64);

#[inline]
fn counted(time: f32) -> f64 {
    f64::from(if time > 0.0 { time } else { 0.0 })
}

impl Clock {
    /// The overshoot of the wait before counts toward this one.
    #[inline]
    pub fn start(overshoot: f64, length: f32) -> Self {
        Self(overshoot.min(counted(length)))
    }

    /// Gives the overshoot, if the wait is over.
    #[inline]
    pub fn advance(&mut self, dt: f32, length: f32) -> Option<f64> {
        self.0 += counted(dt);
        (self.0 >= counted(length) * 0.9999 && dt > 0.0).then(|| (self.0 - counted(length)).max(0.0))
    }
}
