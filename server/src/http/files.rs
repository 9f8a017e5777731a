//! The web client, and the content that clients may read.

use crate::server::Services;
use axum::{
    body::Bytes,
    extract::{Path, RawQuery, State},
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
    cached(path, bytes, &hex::encode(&file.metadata.sha256_hash()[..8]), false, &headers)
}

pub async fn content(
    State(services): State<Arc<Services>>,
    Path(path): Path<String>,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Response {
    let resources = &services.game.resources;
    let Some(file) = resources.get(&path) else { return not_found() };
    let asked = query.as_deref().and_then(|query| query.strip_prefix("v="));
    let versioned =
        asked == Some(&file.version) || (asked == Some(resources.art_version()) && !path.ends_with(".json"));
    cached(&path, file.bytes.clone(), &file.version, versioned, &headers)
}

/// The browser keeps the file. Unless its address carries its version, it asks each time whether it has changed.
fn cached(path: &str, bytes: Bytes, version: &str, versioned: bool, request: &HeaderMap) -> Response {
    let unchanged = request
        .get(header::IF_NONE_MATCH)
        .and_then(|tags| tags.to_str().ok())
        .is_some_and(|tags| tags.contains(version));
    let headers = [
        (header::CONTENT_TYPE, mime_guess::from_path(path).first_or_octet_stream().to_string()),
        (header::ETAG, format!("\"{version}\"")),
        (header::CACHE_CONTROL, if versioned { "max-age=31536000, immutable" } else { "no-cache" }.to_owned()),
    ];
    if unchanged { (StatusCode::NOT_MODIFIED, headers).into_response() } else { (headers, bytes).into_response() }
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "not found").into_response()
}
