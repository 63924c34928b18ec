//! What the readers of saves and of tables need to know about text files.

use std::format;
use std::prelude::rust_2024::*;
use std::str::Utf8Error;

/// Some Windows editors put one at the start of a UTF-8 file.
pub fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// The number of the line that `bytes` ends in.
pub fn last_line(bytes: &[u8]) -> usize {
    bytes.split(|&byte| byte == b'\n').count()
}

pub fn not_utf8(bytes: &[u8], error: Utf8Error) -> String {
    format!("it is not UTF-8 text at line {}; save it as UTF-8", last_line(&bytes[..error.valid_up_to()]))
}
