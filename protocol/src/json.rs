//! JSON as Pomelo's clients read and write it.

use crate::WireError;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeOwned, Error},
};
use serde_json::value::RawValue;
use std::{collections::BTreeMap, io};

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
    /// In valid JSON such characters stand only inside strings.
    fn write_raw_fragment<W: ?Sized + io::Write>(&mut self, out: &mut W, json: &str) -> io::Result<()> {
        self.write_string_fragment(out, json)
    }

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

/// A 64-bit id. A JSON number would lose its low digits in JavaScript.
struct Id(u64);

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let id = String::deserialize(input)?.parse();
        id.map(Id).map_err(|_| D::Error::custom("an id is a string of decimal digits"))
    }
}

pub mod id {
    use super::*;

    pub fn serialize<S: Serializer>(id: &u64, out: S) -> Result<S::Ok, S::Error> {
        Id(*id).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
        Ok(Id::deserialize(input)?.0)
    }
}

pub mod ids {
    use super::*;

    pub fn serialize<S: Serializer>(ids: &[u64], out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(ids.iter().copied().map(Id))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<u64>, D::Error> {
        Ok(Vec::<Id>::deserialize(input)?.into_iter().map(|Id(id)| id).collect())
    }
}

/// Texts that are JSON themselves, embedded as they are.
pub mod documents {
    use super::*;

    pub fn serialize<S: Serializer>(documents: &BTreeMap<String, String>, out: S) -> Result<S::Ok, S::Error> {
        let raw = documents.iter().map(|(name, text)| Ok((name, serde_json::from_str::<&RawValue>(text)?)));
        raw.collect::<serde_json::Result<BTreeMap<_, _>>>().map_err(serde::ser::Error::custom)?.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<String, String>, D::Error> {
        let raw = BTreeMap::<String, Box<RawValue>>::deserialize(input)?;
        Ok(raw.into_iter().map(|(name, document)| (name, document.get().to_owned())).collect())
    }
}

/// Version stamps. Lord of Pomelo's client sends the number 0 for a table that it lacks.
pub mod stamps {
    use super::*;

    pub fn serialize<S: Serializer>(stamps: &BTreeMap<String, String>, out: S) -> Result<S::Ok, S::Error> {
        stamps.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<String, String>, D::Error> {
        let stamps = BTreeMap::<String, serde_json::Value>::deserialize(input)?;
        Ok(stamps.into_iter().filter_map(|(table, stamp)| Some((table, stamp.as_str()?.to_owned()))).collect())
    }
}
