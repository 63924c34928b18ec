/// Why a transition is made.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Goto,
    Condition(&'static &'static str),
    Timeout,
    /// A table's rule for this verb.
    Rule(&'static &'static str),
}

/// A cause, and where in the source it lies. Without tracing and the inspector it has no size.
#[derive(Clone, Copy)]
pub struct Origin {
    #[cfg(any(feature = "tracing", feature = "inspector"))]
    pub(crate) cause: Cause,
    #[cfg(any(feature = "tracing", feature = "inspector"))]
    pub(crate) location: &'static core::panic::Location<'static>,
}

impl Origin {
    #[inline(always)]
    #[track_caller]
    pub(crate) fn of_caller(_cause: Cause) -> Self {
        Self {
            #[cfg(any(feature = "tracing", feature = "inspector"))]
            cause: _cause,
            #[cfg(any(feature = "tracing", feature = "inspector"))]
            location: core::panic::Location::caller(),
        }
    }

    /// With the other cause, if there is one.
    #[inline(always)]
    pub(crate) fn unless(self, _other: Option<Cause>) -> Self {
        #[cfg(any(feature = "tracing", feature = "inspector"))]
        if let Some(cause) = _other {
            return Self { cause, ..self };
        }
        self
    }
}
