//! Writes a shape as one string, which a parent's `macro_rules!` hands to its subclasses.

use std::fmt::Write;

use super::Shape;

/// Generated code calls hidden parts of the runtime and of its parents, so only the very same release fits.
const FORMAT: &str = concat!("statekit ", env!("CARGO_PKG_VERSION"), ", format 2");

pub fn encode(shape: &Shape) -> String {
    let mut out = format!("{FORMAT};");
    shape.write(&mut out);
    out
}

/// Fails with a sentence about the two formats.
pub fn decode(text: &str) -> Result<Shape, String> {
    let (format, mut rest) = text.split_once(';').unwrap_or(("an unknown statekit", ""));
    let shape = (format == FORMAT).then(|| Shape::read(&mut rest)).flatten();
    shape.ok_or_else(|| format!("the parent class was built with {format}, and this class with {FORMAT}"))
}

pub trait Carry: Sized {
    fn write(&self, out: &mut String);
    fn read(text: &mut &str) -> Option<Self>;
}

macro_rules! carried {
    ($($(#[$doc:meta])* pub struct $name:ident { $($(#[$field_doc:meta])* pub $field:ident: $ty:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Default)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $ty,)*
        }

        impl carry::Carry for $name {
            fn write(&self, out: &mut String) {
                $(carry::Carry::write(&self.$field, out);)*
            }

            fn read(text: &mut &str) -> Option<Self> {
                Some(Self { $($field: carry::Carry::read(text)?,)* })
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
        let (length, string) = (usize::read(text)?, *text);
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
        let mut items = Vec::new();
        for _ in 0..usize::read(text)? {
            items.push(T::read(text)?);
        }
        Some(items)
    }
}
