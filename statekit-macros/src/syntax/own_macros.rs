//! The names of macros that are statekit's inside a class.

use proc_macro2::Ident;

#[derive(Clone, Copy, PartialEq)]
pub enum OwnMacro {
    At,
    Jump,
    Restart,
    Called,
    /// One of those that name a timer function or a switchable one.
    OfFunction,
}

impl OwnMacro {
    pub fn named(name: &Ident) -> Option<Self> {
        Some(match name.to_string().as_str() {
            "at" => Self::At,
            "jump" => Self::Jump,
            "restart" => Self::Restart,
            "called" => Self::Called,
            "start_timer" | "stop_timer" | "time_left" | "enable" | "disable" => Self::OfFunction,
            _ => return None,
        })
    }
}
