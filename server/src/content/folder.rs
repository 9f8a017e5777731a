use super::faults::{Faults, Place};
use rust_embed::Embed;
use std::{
    fs, io,
    path::{Path, PathBuf},
};

#[derive(Embed)]
#[folder = "../config/game"]
struct Bundled;

/// A content folder on disk, or the bundled one.
pub struct Folder(Option<PathBuf>);

impl Folder {
    pub fn open(root: Option<&Path>) -> Result<Self, Faults> {
        if let Some(root) = root
            && let Err(error) = fs::read_dir(root)
        {
            let mut faults = Faults::default();
            faults.add(
                Place { file: root.display().to_string(), line: None },
                format!("cannot read the content folder: {error}"),
            );
            return Err(faults);
        }
        Ok(Folder(root.map(Path::to_owned)))
    }

    pub fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = normalize(path)?;
        match &self.0 {
            Some(root) => fs::read(root.join(path)),
            None => Bundled::get(&path).map(|file| file.data.into_owned()).ok_or(io::ErrorKind::NotFound.into()),
        }
    }

    /// The names of the files at the top of the folder.
    pub fn names(&self) -> Vec<String> {
        let entries = self.0.iter().flat_map(fs::read_dir).flatten().flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }

    /// The file, as the user would name it.
    pub fn place(&self, path: &str) -> Place {
        let root = self.0.as_deref().unwrap_or(Path::new("config/game"));
        Place { file: root.join(path).display().to_string(), line: None }
    }
}

/// The path without `.` and `..`. It must stay inside the folder, because clients are served what it names.
pub fn normalize(path: &str) -> io::Result<String> {
    let outside = || io::Error::other("it lies outside the content folder");
    if path.starts_with(['/', '\\']) || path.contains(':') {
        return Err(outside());
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            name => parts.push(name),
        }
    }
    Ok(parts.join("/"))
}
