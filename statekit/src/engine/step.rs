//! How values pass between the pieces of a script, and from a latent function to its caller.

use core::convert::Infallible;
use core::ops::ControlFlow;

use super::run::Run;

/// How far a latent function has got in this update.
pub enum Step<T> {
    Done(T),
    /// It waits, or its code has been ended.
    Stopped,
}

/// The result of a version that does nothing.
impl<T: Default> Default for Step<T> {
    #[inline(always)]
    fn default() -> Self {
        Self::Done(T::default())
    }
}

/// What `?` takes apart. The standard library's traits for it are not stable.
#[diagnostic::on_unimplemented(message = "in a latent function `?` takes an `Option` or a `Result`, not `{Self}`")]
pub trait Fallible {
    type Value;
    type Failure;
    fn branch(self) -> ControlFlow<Self::Failure, Self::Value>;
}

impl<T> Fallible for Option<T> {
    type Value = T;
    type Failure = Option<Infallible>;

    #[inline(always)]
    fn branch(self) -> ControlFlow<Self::Failure, T> {
        self.map_or(ControlFlow::Break(None), ControlFlow::Continue)
    }
}

impl<T, E> Fallible for Result<T, E> {
    type Value = T;
    type Failure = Result<Infallible, E>;

    #[inline(always)]
    fn branch(self) -> ControlFlow<Self::Failure, T> {
        self.map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)
    }
}

#[diagnostic::on_unimplemented(
    message = "this `?` cannot end a latent function that returns `{Self}`",
    note = "`?` on an `Option` needs a function that returns an `Option`, and on a `Result` one that returns a `Result`"
)]
pub trait FromFailure<F> {
    fn from_failure(failure: F) -> Self;
}

impl<T> FromFailure<Option<Infallible>> for Option<T> {
    #[inline(always)]
    fn from_failure(_: Option<Infallible>) -> Self {
        None
    }
}

impl<T, E, Other: Into<E>> FromFailure<Result<Infallible, Other>> for Result<T, E> {
    #[inline(always)]
    fn from_failure(Err(error): Result<Infallible, Other>) -> Self {
        Err(error.into())
    }
}

/// A type whose `+=` evaluates its right side first.
#[diagnostic::on_unimplemented(
    message = "with a `{Self}`, Rust finds the place on the left before the wait, and a place cannot be saved; write `let value = wait.await;` first",
    note = "to choose the place before the wait, keep its index in a `let` with a type"
)]
pub trait Primitive {}

macro_rules! primitives {
    ($($primitive:ty),*) => { $(impl Primitive for $primitive {})* };
}

primitives!(bool, f32, f64, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Run {
    /// The left side of a compound assignment whose order of evaluation matters.
    #[inline(always)]
    pub fn assigned<'a, T: Primitive>(&self, place: &'a mut T) -> &'a mut T {
        place
    }

    #[inline(always)]
    pub fn done<T>(&self, result: T) -> Step<T> {
        Step::Done(result)
    }

    #[inline(always)]
    pub fn stopped<T>(&self) -> Step<T> {
        Step::Stopped
    }

    #[inline(always)]
    pub fn branch<T: Fallible>(&self, value: T) -> ControlFlow<T::Failure, T::Value> {
        value.branch()
    }

    #[inline(always)]
    pub fn failed<T: FromFailure<F>, F>(&self, failure: F) -> Step<T> {
        Step::Done(T::from_failure(failure))
    }

    /// What the piece before has left for this one.
    #[inline(always)]
    pub fn carried<T>(&self, carrier: &mut Option<T>) -> T {
        carrier.take().expect("a piece is handed each value that it needs")
    }
}
