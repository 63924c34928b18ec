// The runtime's feature decides, not one on the macro crate, which Cargo may share between differing builds.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ({ $($on:tt)* } else { $($off:tt)* }) => { $($on)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ({ $($on:tt)* } else { $($off:tt)* }) => { $($off)* };
}

// Stands where an open class has the macro that hands over its shape, so that extending it is a clear error.
#[doc(hidden)]
#[macro_export]
macro_rules! __closed_class {
    ([$($resume:tt)*] $($subclass:tt)*) => { $($resume)*! { "closed" $($subclass)* } };
}

#[cfg(feature = "inspect")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_inspect {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "inspect"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_inspect {
    ($($items:tt)*) => {};
}
