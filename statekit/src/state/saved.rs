//! How `#[derive(Stateful)]` shows a save the `#[saved]` fields of a class.

use super::field::Identified;

/// The type of a `#[saved]` field.
#[cfg(feature = "save")]
#[diagnostic::on_unimplemented(
    message = "a `#[saved]` field cannot have the type `{Self}`",
    label = "lacks `Serialize` or `Deserialize`",
    note = "derive both for it and let it own its data, or remove `#[saved]`"
)]
pub trait SavedValue: serde::Serialize + serde::de::DeserializeOwned {}

#[cfg(feature = "save")]
#[diagnostic::do_not_recommend]
impl<T: serde::Serialize + serde::de::DeserializeOwned> SavedValue for T {}

/// With no saves the mark asks for nothing, so a library can leave the feature to its users.
#[cfg(not(feature = "save"))]
pub trait SavedValue {}

#[cfg(not(feature = "save"))]
impl<T> SavedValue for T {}

/// Every class with an `#[id]` or a `#[saved]` field has this, if those fields can be saved.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not say which of its fields are saved",
    note = "mark them `#[saved]`; if there is none but the `#[state]` field, mark that one"
)]
pub trait SavedFields: Sized {
    fn visit_fields<'a>(visitor: &mut impl FieldVisitor<'a, Self>)
    where
        Self: 'a;

    #[cfg(feature = "host")]
    fn map_references(this: &mut Self, references: &mut crate::storage::references::References<'_>);
}

/// Both in one bound, so that a class that has neither gets one error.
pub trait SavedById: SavedFields + Identified {}

/// It is given accessors and not references, so that it can read all values before it changes any object.
pub trait FieldVisitor<'a, C> {
    fn field<T: SavedValue + 'a>(
        &mut self,
        name: &'static str,
        aliases: &'static [&'static str],
        get: fn(&C) -> &T,
        get_mut: fn(&mut C) -> &mut T,
    );
}
