/// Why a transition is made.
#[derive(Clone, Copy)]
pub enum Cause {
    Goto,
    Condition(&'static &'static str),
    Timeout,
}
