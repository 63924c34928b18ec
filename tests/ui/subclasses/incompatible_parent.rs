// What an open class exports when another release of statekit has built it.
pub mod monster {
    macro_rules! shape {
        ([$($resume:tt)*] $($subclass:tt)*) => { $($resume)*! { "statekit 99.0.0, format 7;" $($subclass)* } };
    }
    pub(crate) use shape as statekit_class;
}

#[statekit::states(extends = monster)] //~
pub mod bug {
    use super::*;

    #[state]
    impl Fleeing for Monster<Bug> {}
}

fn main() {}
