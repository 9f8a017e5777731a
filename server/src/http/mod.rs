//! The game port's HTTP routes.

mod accounts;
mod files;

use crate::server::Services;
use axum::{
    Json, Router,
    extract::DefaultBodyLimit,
    http::{HeaderValue, StatusCode, header},
    middleware::map_response,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use shaddock_protocol::{Code, Refusal, msg::Status};
use std::sync::Arc;

const CONTENT_SECURITY_POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; \
    connect-src 'self' data: blob:; worker-src 'self' blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'";

pub fn router(services: Arc<Services>) -> Router {
    Router::new()
        .route("/register", post(accounts::register))
        .route("/login", post(accounts::login))
        .route("/guest", post(accounts::guest))
        .route("/logout", post(accounts::logout))
        .route("/healthz", get("ok"))
        .route("/content/{*path}", get(files::content))
        .route("/", get(files::client))
        .route("/{*path}", get(files::client))
        .layer(DefaultBodyLimit::max(services.settings.max_message_bytes as usize))
        .layer(map_response(add_safety_headers))
        .with_state(services)
}

async fn add_safety_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONTENT_SECURITY_POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// Lord of Pomelo's own refusals come with HTTP status 200, which its clients need. Limits use their real status.
pub fn refusal_response(refusal: Refusal) -> Response {
    let is_limit = [Code::TooLarge, Code::RateLimited, Code::Unavailable].into_iter().any(|code| refusal.is(code));
    let status = StatusCode::from_u16(refusal.code as u16).ok().filter(|_| is_limit).unwrap_or(StatusCode::OK);
    (status, Json(Status::from(refusal))).into_response()
}
