//! The web client, and the content that clients may read.

use crate::server::Services;
use axum::{
    body::Bytes,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use rust_embed::Embed;
use std::{borrow::Cow, sync::Arc};

#[derive(Embed)]
#[folder = "$SHADDOCK_EMBEDDED_CLIENT"]
struct Client;

pub async fn client(path: Option<Path<String>>, headers: HeaderMap) -> Response {
    let path = path.as_ref().map_or("index.html", |Path(path)| path);
    let Some(file) = Client::get(path) else { return not_found() };
    let bytes = match file.data {
        Cow::Borrowed(bytes) => Bytes::from_static(bytes),
        Cow::Owned(bytes) => bytes.into(),
    };
    cached(path, bytes, &hex::encode(&file.metadata.sha256_hash()[..8]), &headers)
}

pub async fn content(State(services): State<Arc<Services>>, Path(path): Path<String>, headers: HeaderMap) -> Response {
    services
        .game
        .resources
        .get(&path)
        .map_or_else(not_found, |file| cached(&path, file.bytes.clone(), &file.version, &headers))
}

/// The browser keeps the file, and asks each time whether it has changed.
fn cached(path: &str, bytes: Bytes, version: &str, request: &HeaderMap) -> Response {
    let unchanged = request
        .get(header::IF_NONE_MATCH)
        .and_then(|tags| tags.to_str().ok())
        .is_some_and(|tags| tags.contains(version));
    let headers = [
        (header::CONTENT_TYPE, mime_guess::from_path(path).first_or_octet_stream().to_string()),
        (header::ETAG, format!("\"{version}\"")),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
    ];
    if unchanged { (StatusCode::NOT_MODIFIED, headers).into_response() } else { (headers, bytes).into_response() }
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "not found").into_response()
}
