use std::fmt;

/// A file, and a line in it if one is known.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: String,
    pub line: Option<usize>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub place: Place,
    pub cause: String,
}

/// All that is wrong with a content folder. It displays one fault a line, by file and line.
#[derive(Debug, Default)]
pub struct Faults(std::collections::BTreeSet<Fault>);

impl Faults {
    pub(super) fn add(&mut self, place: Place, cause: impl ToString) {
        self.0.insert(Fault { place, cause: cause.to_string() });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Fault> {
        self.0.iter()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.place {
            Place { file, line: Some(line) } => write!(f, "{file}:{line}: {}", self.cause),
            Place { file, line: None } => write!(f, "{file}: {}", self.cause),
        }
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Faults {}
