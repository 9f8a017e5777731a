//! JSON as Pomelo's clients read and write it.

use crate::WireError;
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use std::io;

/// Browser clients write characters above U+FFFF as CESU-8, and an empty object as nothing.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, WireError> {
    let text = simd_cesu8::decode(bytes).map_err(|_| WireError::Text("body"))?;
    Ok(serde_json::from_str(if text.is_empty() { "{}" } else { &text })?)
}

pub fn write(value: &impl Serialize, out: &mut Vec<u8>) -> Result<(), WireError> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, EscapeAstral))?)
}

/// Writes characters above U+FFFF as surrogate escapes, the one form that every client reads.
struct EscapeAstral;

impl serde_json::ser::Formatter for EscapeAstral {
    fn write_string_fragment<W: ?Sized + io::Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.is_ascii() {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match *c.encode_utf16(&mut [0; 2]) {
            [high, low] => write!(out, "\\u{high:04x}\\u{low:04x}"),
            _ => out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Stock clients send fractional positions. One beyond `i32` saturates, and so lies off every map.
pub fn pixel<'de, D: Deserializer<'de>>(input: D) -> Result<i32, D::Error> {
    Ok(f64::deserialize(input)?.floor() as i32)
}
