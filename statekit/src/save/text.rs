//! What the readers of saves and of tables need to know about text files.

use std::format;
use std::prelude::rust_2024::*;

/// Some Windows editors put one at the start of a UTF-8 file.
pub fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// The number of the line that `bytes` ends in.
pub fn last_line(bytes: &[u8]) -> usize {
    bytes.split(|&byte| byte == b'\n').count()
}

/// UTF-16 with no byte-order mark passes for UTF-8, as long as it is all ASCII.
pub fn is_utf16(text: &str) -> bool {
    text.trim_start_matches('\0').as_bytes().get(1) == Some(&0)
}

/// `valid` is the file up to its first fault.
pub fn not_utf8(valid: &[u8]) -> String {
    format!("it is not UTF-8 text at line {}; save it as UTF-8", last_line(valid))
}
