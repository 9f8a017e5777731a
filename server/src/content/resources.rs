use super::{Reader, faults::Place, folder::normalize};
use axum::body::Bytes;
use serde::Serialize;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// What the game port serves under `/content/`. Nothing else in the content folder is public.
#[derive(Default)]
pub struct Resources(BTreeMap<String, Resource>);

pub struct Resource {
    pub bytes: Bytes,
    /// Changes with the bytes.
    pub version: String,
}

impl Resources {
    pub fn get(&self, path: &str) -> Option<&Resource> {
        self.0.get(path)
    }

    pub(super) fn add_json(&mut self, path: &str, value: &impl Serialize) {
        self.add(path, serde_json::to_vec(value).expect("content has only text keys"));
    }

    fn add(&mut self, path: &str, bytes: Vec<u8>) {
        let version = hex::encode(&Sha256::digest(&bytes)[..8]);
        self.0.insert(path.to_owned(), Resource { bytes: bytes.into(), version });
    }
}

impl Reader {
    /// Makes an image that the content names at `place` public. Returns its path under `/content/`.
    pub(super) fn publish_image(&mut self, place: Place, path: &str) -> String {
        let public = normalize(path).unwrap_or_default();
        if mime_guess::from_path(path).first().is_none_or(|mime| mime.type_() != "image") {
            self.faults.add(place, format!("{path:?} is not an image file"));
        } else if self.resources.get(&public).is_none() {
            match self.folder.read(path) {
                Ok(bytes) => self.resources.add(&public, bytes),
                Err(error) => self.faults.add(place, format!("cannot read the image {path:?}: {error}")),
            }
        }
        public
    }
}
