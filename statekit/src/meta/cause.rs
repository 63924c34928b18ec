/// Why a transition is made.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Goto,
    Condition(&'static &'static str),
    Timeout,
    /// A table's rule for this verb.
    Rule(&'static &'static str),
}

/// A cause, and where in the source it lies. Only tracing needs it, so without that feature it has no size.
#[derive(Clone, Copy)]
pub struct Origin {
    #[cfg(feature = "tracing")]
    pub(crate) cause: Cause,
    #[cfg(feature = "tracing")]
    pub(crate) location: &'static core::panic::Location<'static>,
}

impl Origin {
    #[inline(always)]
    #[track_caller]
    pub(crate) fn of_caller(_cause: Cause) -> Self {
        Self {
            #[cfg(feature = "tracing")]
            cause: _cause,
            #[cfg(feature = "tracing")]
            location: core::panic::Location::caller(),
        }
    }

    /// With the other cause, if there is one.
    #[inline(always)]
    pub(crate) fn unless(self, _other: Option<Cause>) -> Self {
        #[cfg(feature = "tracing")]
        if let Some(cause) = _other {
            return Self { cause, ..self };
        }
        self
    }
}
