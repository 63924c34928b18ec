/// What a `StateWrapper` is told. `I` is the id enum of its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice<I> {
    /// `start` is about to run the entry hooks.
    Starting,
    /// A line has switched, and the `changed` hook is about to run with the same states.
    Switched {
        /// The state that was current.
        from: I,
        /// The one that is now.
        to: I,
    },
    /// A script or a timer function is about to run code that may change the object. Time that passes is no such thing.
    RunningCode,
    /// A saved game has replaced the `State`.
    Restored,
}
