use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Records what ran, through `&self`.
#[derive(Default, Clone, Debug, PartialEq)]
pub struct Log(RefCell<Vec<String>>);

impl Log {
    pub fn say(&self, line: impl ToString) {
        self.0.borrow_mut().push(line.to_string());
    }

    /// All that was said since the last call.
    pub fn take(&self) -> String {
        self.0.take().join(", ")
    }
}

#[track_caller]
pub fn panic_message<T>(action: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(action)).err().expect("a panic");
    payload.downcast_ref::<&str>().map(ToString::to_string).or(payload.downcast_ref::<String>().cloned()).unwrap()
}

/// Declares a struct with a state, a log and any further fields.
macro_rules! logged {
    ($Class:ident $(, $field:ident: $Type:ty)*) => {
        #[derive(statekit::Stateful, Default)]
        pub struct $Class {
            #[state]
            state: statekit::State<Self>,
            log: $crate::support::Log,
            $($field: $Type,)*
        }
    };
}

/// Runs one `update` for each `dt`, and gives what each one logged.
macro_rules! ticks {
    ($object:expr, $dts:expr) => {
        $dts.map(|dt| {
            $object.update(dt);
            $object.log.take()
        })
    };
}

/// One test for each body, which runs as the `begin` of a class of its own and must log these lines in updates of 1 s.
macro_rules! scripts {
    ($this:ident, $dt:ident; $($name:ident $expected:tt $body:block)*) => {$(
        mod $name {
            #[allow(unused_imports)]
            use super::*;

            logged!(Actor);

            #[statekit::states]
            mod actor {
                use super::*;

                #[state(initial)]
                impl Acting for Actor {
                    #[label]
                    async fn begin(&mut $this, $dt: f32) $body
                }
            }

            #[test]
            fn logs_as_expected() {
                let mut actor = Actor::default();
                assert_eq!(ticks!(actor, $expected.map(|_: &str| 1.0)), $expected);
            }
        }
    )*};
}
