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

/// The same `State`, after a trip through JSON, postcard and a clone, none of which may change it.
pub fn reloaded<T>(state: &T) -> T
where
    T: serde::Serialize + serde::de::DeserializeOwned + Clone + PartialEq + std::fmt::Debug,
{
    let from_text: T = serde_json::from_str(&serde_json::to_string(state).unwrap()).unwrap();
    let from_bytes: T = postcard::from_bytes(&postcard::to_allocvec(&from_text).unwrap()).unwrap();
    assert_eq!(&from_bytes, state);
    from_bytes.clone()
}

thread_local!(static DROPPED: Log = Log::default());

/// Says its number when it is dropped.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Noisy(pub u8);

impl Drop for Noisy {
    fn drop(&mut self) {
        DROPPED.with(|log| log.say(self.0));
    }
}

/// Each [`Noisy`] that has been dropped since the last call.
pub fn dropped() -> String {
    DROPPED.with(Log::take)
}
