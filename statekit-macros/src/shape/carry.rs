//! Writes a shape as one string, which a parent's `macro_rules!` hands to its subclasses.

use std::fmt::Write;

use super::index::{Index, Table};

/// Generated code calls hidden parts of the runtime and of its parents, so only the very same release fits.
const FORMAT: &str = concat!("statekit ", env!("CARGO_PKG_VERSION"), ", format 4");

pub fn encode(shape: &impl Carry) -> String {
    let mut out = format!("{FORMAT};");
    shape.write(&mut out);
    out
}

pub fn decode<T: Carry>(text: &str) -> Result<T, String> {
    let (format, mut rest) = text.split_once(';').unwrap_or(("an unknown statekit", ""));
    let shape = (format == FORMAT).then(|| T::read(&mut rest)).flatten();
    shape.ok_or_else(|| format!("the parent class was built with {format}, and this class with {FORMAT}"))
}

pub trait Carry: Sized {
    fn write(&self, out: &mut String);
    fn read(text: &mut &str) -> Option<Self>;
}

macro_rules! carried {
    ($($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Default)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $ty,)*
        }

        impl Carry for $name {
            fn write(&self, out: &mut String) {
                $(Carry::write(&self.$field, out);)*
            }

            fn read(text: &mut &str) -> Option<Self> {
                Some(Self { $($field: Carry::read(text)?,)* })
            }
        }
    )*};
    ($($(#[$doc:meta])* pub enum $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* })*) => {$(
        $(#[$doc])*
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl Carry for $name {
            fn write(&self, out: &mut String) {
                (*self as usize).write(out);
            }

            fn read(text: &mut &str) -> Option<Self> {
                [$(Self::$variant),*].get(usize::read(text)?).copied()
            }
        }
    )*};
}
pub(super) use carried;

impl Carry for usize {
    fn write(&self, out: &mut String) {
        _ = write!(out, "{self} ");
    }

    fn read(text: &mut &str) -> Option<Self> {
        let (number, rest) = text.split_at(text.bytes().position(|byte| byte == b' ')?);
        *text = &rest[1..];
        number.parse().ok()
    }
}

impl Carry for bool {
    fn write(&self, out: &mut String) {
        out.push(if *self { '+' } else { '-' });
    }

    fn read(text: &mut &str) -> Option<Self> {
        let flag;
        (flag, *text) = text.split_at_checked(1)?;
        Some(flag == "+")
    }
}

impl Carry for String {
    fn write(&self, out: &mut String) {
        self.len().write(out);
        out.push_str(self);
    }

    fn read(text: &mut &str) -> Option<Self> {
        let length = usize::read(text)?;
        let string = *text;
        let (string, rest) = string.split_at_checked(length)?;
        *text = rest;
        Some(string.to_owned())
    }
}

impl<T: Carry> Carry for Option<T> {
    fn write(&self, out: &mut String) {
        self.is_some().write(out);
        if let Some(value) = self {
            value.write(out);
        }
    }

    fn read(text: &mut &str) -> Option<Self> {
        Some(if bool::read(text)? { Some(T::read(text)?) } else { None })
    }
}

impl<T: Carry> Carry for Vec<T> {
    fn write(&self, out: &mut String) {
        self.len().write(out);
        for item in self {
            item.write(out);
        }
    }

    fn read(text: &mut &str) -> Option<Self> {
        (0..usize::read(text)?).map(|_| T::read(text)).collect()
    }
}

impl<I: Index> Carry for I {
    fn write(&self, out: &mut String) {
        self.place().write(out);
    }

    fn read(text: &mut &str) -> Option<Self> {
        usize::read(text).map(I::new)
    }
}

impl<I: Index, T: Carry> Carry for Table<I, T> {
    fn write(&self, out: &mut String) {
        self.len().write(out);
        self.values().for_each(|item| item.write(out));
    }

    fn read(text: &mut &str) -> Option<Self> {
        Vec::read(text).map(Self::from_iter)
    }
}
