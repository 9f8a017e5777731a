//! The admin port.

use axum::{Router, http::header::CONTENT_TYPE, routing::get};
use prometheus_client::{encoding::text, registry::Registry};
use std::sync::Arc;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn router(registry: Registry) -> Router {
    let registry = Arc::new(registry);
    let metrics = move || async move {
        let mut page = String::new();
        text::encode(&mut page, &registry).map(|()| ([(CONTENT_TYPE, OPEN_METRICS)], page)).map_err(|e| e.to_string())
    };
    Router::new().route("/metrics", get(metrics))
}
