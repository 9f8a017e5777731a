//! Reads a TOML file one row at a time, and remembers the line of every key.

use super::{Reader, faults::Place};
use serde::de::DeserializeOwned;
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    io,
    ops::{Deref, Range, RangeInclusive},
};
use toml::{
    Spanned,
    de::{DeTable, DeValue, ValueDeserializer},
};

pub struct Table<T> {
    pub place: Place,
    pub rows: Vec<Row<T>>,
    /// Whether every row could be read. If not, what seems to be missing may be in one that could not.
    pub is_whole: bool,
    /// The id of each row that could not be read; `None` if not even that could.
    broken: Option<BTreeSet<u32>>,
}

pub struct Row<T> {
    value: T,
    place: Place,
    /// By path, such as `bonuses.1.flat`.
    lines: BTreeMap<String, usize>,
    /// Whether nothing in it had to be set aside.
    pub is_whole: bool,
}

impl<T> Table<T> {
    /// Whether a row for `id` may be among those that could not be read, so that its absence is no further fault.
    pub fn may_hide(&self, id: u32) -> bool {
        self.broken.as_ref().is_none_or(|ids| ids.contains(&id))
    }
}

impl<T: Clone> Table<T> {
    pub fn values(&self) -> impl Iterator<Item = T> {
        self.rows.iter().map(|row| row.value.clone())
    }
}

impl<T> Row<T> {
    pub fn place_of(&self, path: &str) -> Place {
        Place { line: self.lines.get(path).copied().or(self.place.line), ..self.place.clone() }
    }
}

impl<T> Deref for Row<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

struct Source {
    place: Place,
    text: String,
    line_ends: Vec<usize>,
}

impl Source {
    fn line(&self, span: Range<usize>) -> usize {
        1 + self.line_ends.partition_point(|&end| end < span.start)
    }

    fn at(&self, span: Range<usize>) -> Place {
        Place { line: Some(self.line(span)), ..self.place.clone() }
    }

    fn note_lines(&self, path: &str, value: &Spanned<DeValue>, lines: &mut BTreeMap<String, usize>) {
        let mut note = |step: &dyn Display, inner: &Spanned<DeValue>| {
            let path = if path.is_empty() { step.to_string() } else { format!("{path}.{step}") };
            self.note_lines(&path, inner, lines);
            lines.insert(path, self.line(inner.span()));
        };
        match value.get_ref() {
            DeValue::Table(fields) => fields.iter().for_each(|(key, inner)| note(key, inner)),
            DeValue::Array(items) => items.iter().enumerate().for_each(|(index, inner)| note(&index, inner)),
            _ => {}
        }
    }
}

impl Reader {
    /// The `[[name]]` rows of `file`; none if there is no such file. No two may have the same `id`.
    pub(super) fn table<T: DeserializeOwned, K: Ord + Display>(
        &mut self,
        file: &'static str,
        name: &str,
        id: impl Fn(&T) -> K,
    ) -> Table<T> {
        let mut table = Table { place: self.folder.place(file), rows: Vec::new(), is_whole: false, broken: None };
        let Some(source) = self.source(file) else { return table };
        let Some(document) = self.parse(&source) else { return table };
        let (mut broken, mut first_lines) = (Some(BTreeSet::new()), BTreeMap::new());
        table.is_whole = true;
        for (key, value) in document {
            let (DeValue::Array(rows), true) = (value.into_inner(), key.get_ref() == name) else {
                self.faults.add(source.at(key.span()), format!("unexpected `{key}`: this file holds [[{name}]] rows"));
                (table.is_whole, broken) = (false, None);
                continue;
            };
            for raw in rows {
                let raw_id = ["id", "item", "role"]
                    .into_iter()
                    .find_map(|key| raw.get_ref().get(key))
                    .and_then(|id| id.get_ref().as_integer());
                let raw_id = raw_id.and_then(|id| id.as_str().parse::<u32>().ok());
                let line = source.line(raw.span());
                let Some(row) = self.row::<T>(&source, raw) else {
                    table.is_whole = false;
                    broken = broken.zip(raw_id).map(|(ids, id)| ids.into_iter().chain([id]).collect());
                    continue;
                };
                table.is_whole &= row.is_whole;
                match first_lines.insert(id(&row), line) {
                    Some(first) => {
                        self.faults.add(row.place_of("id"), format!("{name} {} is also on line {first}", id(&row)))
                    }
                    None => table.rows.push(row),
                }
            }
        }
        Table { broken, ..table }
    }

    /// A file of plain keys, as one row.
    pub(super) fn keys<T: DeserializeOwned>(&mut self, file: &'static str) -> Option<Row<T>> {
        let source = self.source(file)?;
        let document = self.parse(&source)?;
        self.row(&source, Spanned::new(0..0, DeValue::Table(document)))
    }

    pub(super) fn check_range<T, N: PartialOrd + Display>(
        &mut self,
        row: &Row<T>,
        path: &str,
        value: N,
        range: RangeInclusive<N>,
    ) {
        if !range.contains(&value) {
            let key = path.rsplit('.').next().unwrap_or(path);
            self.faults.add(
                row.place_of(path),
                format!("{key} is {value}, but must be from {} to {}", range.start(), range.end()),
            );
        }
    }

    fn source(&mut self, file: &'static str) -> Option<Source> {
        self.known_files.push(file);
        let place = self.folder.place(file);
        let text = match self.folder.read(file).and_then(|bytes| io::read_to_string(&bytes[..])) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            outcome => {
                outcome.map_err(|error| self.faults.add(place.clone(), format!("cannot be read: {error}"))).ok()?
            }
        };
        Some(Source { place, line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect(), text })
    }

    fn parse<'a>(&mut self, source: &'a Source) -> Option<DeTable<'a>> {
        let (document, errors) = DeTable::parse_recoverable(&source.text);
        errors.iter().for_each(|error| self.faults.add(source.at(error.span().unwrap_or(0..0)), error.message()));
        errors.is_empty().then(|| document.into_inner())
    }

    /// Serde stops at the first fault, so each faulty part is set aside in turn and the rest is read again.
    fn row<T: DeserializeOwned>(&mut self, source: &Source, mut raw: Spanned<DeValue>) -> Option<Row<T>> {
        let (mut removed, mut spans) = (Vec::<String>::new(), Vec::<Range<usize>>::new());
        loop {
            let error = match T::deserialize(ValueDeserializer::from(raw.clone())) {
                Ok(value) => {
                    let mut lines = BTreeMap::new();
                    source.note_lines("", &raw, &mut lines);
                    return Some(Row { value, place: source.at(raw.span()), lines, is_whole: spans.is_empty() });
                }
                Err(error) => error,
            };
            let (span, message) = (error.span().unwrap_or(raw.span()), error.message());
            // What is wrong only because something was set aside is no news.
            let is_echo = match message.strip_prefix("missing field `") {
                Some(rest) => removed.iter().any(|key| rest.strip_suffix('`') == Some(key)),
                None => spans.iter().any(|earlier| span.contains(&earlier.start)),
            };
            if !is_echo {
                self.faults.add(source.at(span.clone()), message);
            }
            removed.push(set_aside(raw.get_mut(), &span)?);
            spans.push(span);
        }
    }
}

/// Removes the innermost key or list element that holds `span`, and returns the key.
fn set_aside(value: &mut DeValue, span: &Range<usize>) -> Option<String> {
    let holds = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    match value {
        DeValue::Table(fields) => {
            let inner = fields.iter_mut().find_map(|(_, inner)| set_aside(inner.get_mut(), span));
            inner.or_else(|| {
                let key = fields.iter().find(|(key, inner)| holds(key.span()) || holds(inner.span()))?.0.clone();
                fields.remove(&key).map(|_| key.to_string())
            })
        }
        DeValue::Array(items) => items.iter_mut().find_map(|item| set_aside(item.get_mut(), span)).or_else(|| {
            let index = items.iter().position(|item| holds(item.span()))?;
            *items =
                items.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, item)| item.clone()).collect();
            Some(String::new())
        }),
        _ => None,
    }
}
