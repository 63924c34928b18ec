//! Recognizes the visitors whose types inherit in a way of their own. serde has no way to ask, so this goes by names.

use std::any::type_name;
use std::prelude::rust_2024::*;

use serde::de::{Expected, Visitor};

/// serde's own buffer, which it fills before it knows the type.
#[derive(Clone, Copy, PartialEq)]
pub enum Buffer {
    /// For an untagged enum, a field beside a `flatten`, or anything inside another buffer.
    Bare,
    /// For an internally tagged enum, which pairs it with the tag.
    WithTag,
}

pub fn buffer_of<'de, V: Visitor<'de>>() -> Option<Buffer> {
    let name = type_name::<V::Value>();
    let is_buffer = |name: &str| name.starts_with("serde") && name.contains("::content::Content");
    if name.starts_with('(') {
        name.rsplit(' ').next().is_some_and(is_buffer).then_some(Buffer::WithTag)
    } else {
        is_buffer(name).then_some(Buffer::Bare)
    }
}

/// serde asks for such an enum as a struct of its tag and its content.
pub fn is_adjacently_tagged<'de>(visitor: &impl Visitor<'de>) -> bool {
    (visitor as &dyn Expected).to_string().starts_with("adjacently tagged enum")
}

/// Whether the order of the keys matters only in that the later of two equal ones wins.
pub fn is_unordered_map<'de, V: Visitor<'de>>() -> bool {
    type_name::<V::Value>()
        .split('<')
        .next()
        .is_some_and(|name| name.ends_with("::HashMap") || name.ends_with("::BTreeMap"))
}
