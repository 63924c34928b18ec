//! The name, versions and limits of the save format.

use std::format;
use std::prelude::rust_2024::*;

pub const FORMAT: &str = "statekit-save";

pub const FIRST_VERSION: u32 = 1;
/// An object may have `fields`.
pub const VERSION_WITH_FIELDS: u32 = 2;
/// An object may be `gone`, and a state may have the form with a version.
pub const NEWEST_VERSION: u32 = 3;

pub const MAX_FILE_SIZE: u64 = 256 << 20;
/// The brackets that one state may nest. serde_json reads 128, which leaves room for the save around it.
pub const MAX_DEPTH: usize = 100;

pub fn newer_version(version: u64) -> String {
    format!(
        "the save has format version {version}, which is newer than the version {NEWEST_VERSION} that this game reads"
    )
}
