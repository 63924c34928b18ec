//! What several parts of the generated code are made of.

mod call;
mod choice;
pub mod class_trait;
mod conformance;
pub mod docs;
mod flat;
mod generics;
mod lines;
mod methods;
mod output;
pub mod signature;
mod value;

pub use call::{Call, empty};
pub use choice::{any_of, choose_by, choose_in, optional, or_none, way_path};
pub use flat::{
    Flat, Variant, bounds_unless_promised, frame_type, frames_type, input_lifetime, slot_name, variant_name,
    with_references,
};
pub use generics::{View, as_real, level_arguments, open_levels, outside_predicates, real_layout, real_type_name};
pub use lines::through_lines;
pub use methods::{Method, context_parameter, inline_hint, methods, methods_in, other_traits};
pub use output::{Output, no_clippy, no_lints, quiet_import};
pub use value::typed_value;
