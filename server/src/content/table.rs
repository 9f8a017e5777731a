//! Reads a TOML file of `[[rows]]` one row at a time, and remembers the line of every key.

use super::{Reader, faults::Place};
use serde::de::DeserializeOwned;
use std::{
    collections::BTreeMap,
    fmt::Display,
    ops::{Deref, RangeInclusive},
};
use toml::de::{DeTable, DeValue, ValueDeserializer};

pub struct Table<T> {
    pub place: Place,
    pub rows: Vec<Row<T>>,
    /// Whether every row could be read. If not, what seems to be missing may be in one that could not.
    pub is_whole: bool,
}

pub struct Row<T> {
    value: T,
    place: Place,
    key_lines: Vec<(String, usize)>,
}

impl<T> Row<T> {
    pub fn place_of(&self, key: &str) -> Place {
        let line = self.key_lines.iter().find(|(name, _)| name == key).map(|(_, line)| *line);
        Place { line: line.or(self.place.line), ..self.place.clone() }
    }

    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T> Deref for Row<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl Reader {
    /// The `[[name]]` rows of `file`. No two may have the same `id`.
    pub(super) fn table<T: DeserializeOwned, K: Ord + Display>(
        &mut self,
        file: &str,
        name: &str,
        id: impl Fn(&T) -> K,
    ) -> Table<T> {
        let mut table = Table { place: self.folder.place(file), rows: Vec::new(), is_whole: false };
        let text = match self.folder.read(file).and_then(|bytes| std::io::read_to_string(&bytes[..])) {
            Ok(text) => text,
            Err(error) => {
                self.faults.add(table.place.clone(), format!("cannot be read: {error}"));
                return table;
            }
        };
        let line_ends: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let line = |offset: usize| 1 + line_ends.partition_point(|&end| end < offset);
        let at = |offset| Place { line: Some(line(offset)), ..table.place.clone() };
        let faults_before = self.faults.iter().len();

        let (document, errors) = DeTable::parse_recoverable(&text);
        for error in &errors {
            self.faults.add(at(error.span().map_or(0, |span| span.start)), error.message());
        }
        let mut first_lines = BTreeMap::new();
        for (key, value) in document.into_inner().into_iter().filter(|_| errors.is_empty()) {
            let (DeValue::Array(rows), true) = (value.into_inner(), key.get_ref() == name) else {
                self.faults.add(at(key.span().start), format!("unexpected `{key}`: this file holds [[{name}]] rows"));
                continue;
            };
            for row in rows {
                let start = row.span().start;
                let keys = row.get_ref().as_table().into_iter().flat_map(|fields| fields.keys());
                let key_lines = keys.map(|key| (key.to_string(), line(key.span().start))).collect();
                match T::deserialize(ValueDeserializer::from(row)) {
                    Ok(value) => {
                        let row = Row { value, place: at(start), key_lines };
                        match first_lines.insert(id(&row), line(start)) {
                            Some(first) => self
                                .faults
                                .add(row.place_of("id"), format!("{name} {} is also on line {first}", id(&row))),
                            None => table.rows.push(row),
                        }
                    }
                    Err(error) => self.faults.add(at(error.span().map_or(start, |span| span.start)), error.message()),
                }
            }
        }
        table.is_whole = self.faults.iter().len() == faults_before;
        table
    }

    pub(super) fn check_range<T, N: PartialOrd + Display>(
        &mut self,
        row: &Row<T>,
        key: &str,
        value: N,
        range: RangeInclusive<N>,
    ) {
        if !range.contains(&value) {
            self.faults.add(
                row.place_of(key),
                format!("{key} is {value}, but must be from {} to {}", range.start(), range.end()),
            );
        }
    }
}
