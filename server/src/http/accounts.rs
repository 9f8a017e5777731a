use super::refusal_response;
use crate::{
    accounts::{Name, NewPassword, TokenHash},
    connector::Origin,
    server::Services,
    store::patiently,
};
use axum::{
    Extension, Form, Json,
    extract::{FromRequest, Request, State},
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use serde::de::DeserializeOwned;
use shaddock_protocol::{
    Code, Refusal,
    accounts::{Credentials, Logout, Ticket},
    msg::Status,
};
use std::sync::Arc;
use tokio::time::timeout;

type Shared = State<Arc<Services>>;
type Answer<T> = Result<Json<T>, Refused>;

pub async fn register(
    State(services): Shared,
    Extension(origin): Extension<Origin>,
    Fields(credentials): Fields<Credentials>,
) -> Answer<Ticket> {
    // A slip in the form does not use up a sign-up.
    let (name, password) = (Name::parse(&credentials.name)?, NewPassword::parse(&credentials.password)?);
    services.admission.allow_signup(origin)?;
    Ok(Json(patiently(services.accounts.register(&name, password)).await?))
}

pub async fn guest(State(services): Shared, Extension(origin): Extension<Origin>) -> Answer<Ticket> {
    services.admission.allow_signup(origin)?;
    Ok(Json(patiently(services.accounts.guest()).await?))
}

pub async fn login(
    State(services): Shared,
    Extension(origin): Extension<Origin>,
    Fields(credentials): Fields<Credentials>,
) -> Answer<Ticket> {
    services.admission.allow_password_attempt(origin)?;
    Ok(Json(patiently(services.accounts.login(credentials)).await?))
}

pub async fn logout(
    State(services): Shared,
    Extension(origin): Extension<Origin>,
    Fields(Logout { token, everywhere }): Fields<Logout>,
) -> Answer<Status> {
    services.admission.allow_password_attempt(origin)?;
    let token = TokenHash::of(&token);
    let account = patiently(services.accounts.revoke(&token, everywhere)).await?;
    services.seats.kick(account, (!everywhere).then_some(token), "You have signed out.");
    Ok(Json(Status::ok()))
}

pub struct Refused(Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Refused(refusal)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        refusal_response(self.0)
    }
}

/// A body sent as JSON or as a form.
pub struct Fields<T>(T);

impl<T: DeserializeOwned> FromRequest<Arc<Services>> for Fields<T> {
    type Rejection = Refused;

    async fn from_request(request: Request, services: &Arc<Services>) -> Result<Self, Refused> {
        let form = b"application/x-www-form-urlencoded";
        let is_form = request.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(form));
        let read = async {
            if is_form {
                Form::from_request(request, &())
                    .await
                    .map(|Form(fields)| fields)
                    .map_err(|e| (e.status(), e.body_text()))
            } else {
                Json::from_request(request, &())
                    .await
                    .map(|Json(fields)| fields)
                    .map_err(|e| (e.status(), e.body_text()))
            }
        };
        let too_large = format!("the body is over {} bytes (max_message_bytes)", services.settings.max_message_bytes);
        match timeout(services.settings.login_time(), read).await {
            Ok(Ok(fields)) => Ok(Fields(fields)),
            Ok(Err((StatusCode::PAYLOAD_TOO_LARGE, _))) => Err(Code::TooLarge.because(too_large).into()),
            Ok(Err((_, cause))) => Err(Refusal::new(cause).into()),
            Err(_) => Err(Refusal::new("the body took too long to arrive (login_seconds)").into()),
        }
    }
}
