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

#[cfg(feature = "save")]
#[doc(hidden)]
#[macro_export]
macro_rules! __unless_save {
    ($($items:tt)*) => {};
}

#[cfg(not(feature = "save"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __unless_save {
    ($($items:tt)*) => { $($items)* };
}

// Stands where an open class has the macro that hands over its shape, so that extending it is a clear error.
#[doc(hidden)]
#[macro_export]
macro_rules! __closed_class {
    ([$($resume:tt)*] $($subclass:tt)*) => { $($resume)*! { "closed" $($subclass)* } };
}

// Stands where a class with parts of its own has the macro that answers them, so that a part which it does not list is
// a clear error.
#[doc(hidden)]
#[macro_export]
macro_rules! __no_parts {
    ($dollar:tt [[$($next:tt)*]] $($part:tt)*) => { $($next)*! { $dollar [] {} $($part)* } };
}

#[cfg(feature = "save")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_save {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "save"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_save {
    ($($items:tt)*) => {};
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

#[cfg(feature = "host")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_host {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "host"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_host {
    ($($items:tt)*) => {};
}

// The derive comes after a user's attributes, which may change the item.
#[cfg(feature = "host")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_references {
    ([$($attributes:tt)*] $($item:tt)*) => {
        $($attributes)* #[derive($crate::__private::expand::HoldsReferences)] #[statekit_runtime($crate)] $($item)*
    };
}

#[cfg(not(feature = "host"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_references {
    ([$($attributes:tt)*] $($item:tt)*) => { $($attributes)* $($item)* };
}

// An error of the borrow checker cannot be reworded, but it names the macro that it comes from. So these two have
// the advice as their names.
#[doc(hidden)]
#[macro_export]
macro_rules! write_the_type_of_the_local_that_borrows_self {
    ($object:expr) => {
        &*$object
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! move_this_local_with_a_let_before_a_method_takes_it {
    ($local:expr) => {
        let _ = &$local;
    };
}
