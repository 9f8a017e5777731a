use super::{Reader, faults::Place, folder::normalize};
use axum::body::Bytes;
use serde::Serialize;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// What the game port serves under `/content/`. Nothing else in the content folder is public.
#[derive(Default)]
pub struct Resources {
    files: BTreeMap<String, Resource>,
    art_version: String,
}

pub struct Resource {
    pub bytes: Bytes,
    /// Changes with the bytes.
    pub version: String,
    /// Carries the version.
    pub url: String,
}

impl Resources {
    pub fn get(&self, path: &str) -> Option<&Resource> {
        self.files.get(path)
    }

    /// By name.
    pub fn tables(&self) -> impl Iterator<Item = (&str, &Resource)> {
        self.files.iter().filter_map(|(path, file)| Some((path.strip_prefix("tables/")?.strip_suffix(".json")?, file)))
    }

    /// Changes with any image.
    pub fn art_version(&self) -> &str {
        &self.art_version
    }

    pub(super) fn add_table(&mut self, name: &str, rows: impl Iterator<Item = impl Serialize>) {
        self.add_json(&format!("tables/{name}.json"), &rows.collect::<Vec<_>>());
    }

    pub(super) fn add_json(&mut self, path: &str, value: &impl Serialize) {
        self.add(path, serde_json::to_vec(value).expect("content has only text keys"));
    }

    fn add_image(&mut self, path: &str, bytes: Vec<u8>) {
        self.add(path, bytes);
        self.art_version = stamp(format!("{}{}", self.art_version, self.files[path].url).as_bytes());
    }

    fn add(&mut self, path: &str, bytes: Vec<u8>) {
        let version = stamp(&bytes);
        let url = format!("/content/{path}?v={version}");
        self.files.insert(path.to_owned(), Resource { bytes: bytes.into(), version, url });
    }
}

fn stamp(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..8])
}

impl Reader {
    /// Makes an image that the content names at `place` public. Returns its path under `/content/`.
    pub(super) fn publish_image(&mut self, place: Place, path: &str) -> String {
        let public = normalize(path).unwrap_or_default();
        if mime_guess::from_path(path).first().is_none_or(|mime| mime.type_() != "image") {
            self.faults.add(place, format!("{path:?} is not an image file"));
        } else if self.resources.get(&public).is_none() {
            match self.folder.read(path) {
                Ok(bytes) => self.resources.add_image(&public, bytes),
                Err(error) => self.faults.add(place, format!("cannot read the image {path:?}: {error}")),
            }
        }
        public
    }
}
