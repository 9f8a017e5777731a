use crate::BotError;
use reqwest::Url;
use serde::{Serialize, de::DeserializeOwned};
use shaddock_protocol::{
    Dialect, WireError,
    accounts::{Credentials, Logout, Ticket},
    msg::Status,
};
use std::time::Duration;

/// A server's game port.
#[derive(Clone)]
pub struct Site {
    /// Host and port.
    address: String,
    http: reqwest::Client,
}

impl Site {
    /// Takes `http://host:port`, `ws://host:port` or `host:port`. Bots do not speak TLS.
    pub fn new(url: &str) -> Result<Self, BotError> {
        let parsed = Url::parse(&if url.contains("://") { url.to_owned() } else { format!("http://{url}") }).ok();
        let parsed = parsed.filter(|url| matches!(url.scheme(), "http" | "ws")).ok_or(BotError::Url(url.to_owned()))?;
        // An idle connection would count against the address's limit.
        let http = reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).timeout(Duration::from_secs(30));
        Ok(Site { address: parsed.authority().to_owned(), http: http.build()? })
    }

    pub fn url(&self, scheme: &str, path: &str) -> String {
        format!("{scheme}://{}{path}", self.address)
    }

    pub async fn guest(&self) -> Result<Ticket, BotError> {
        self.post("/guest", &serde_json::json!({})).await
    }

    pub async fn register(&self, name: &str, password: &str) -> Result<Ticket, BotError> {
        self.post("/register", &Credentials { name: name.into(), password: password.into() }).await
    }

    pub async fn login(&self, name: &str, password: &str) -> Result<Ticket, BotError> {
        self.post("/login", &Credentials { name: name.into(), password: password.into() }).await
    }

    pub async fn logout(&self, token: &str, everywhere: bool) -> Result<(), BotError> {
        self.post::<Status>("/logout", &Logout { token: token.into(), everywhere }).await.map(drop)
    }

    /// Reads a JSON resource, such as a table under `/content/`.
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, BotError> {
        let response = self.http.get(self.url("http", path)).send().await?;
        let failed = response.error_for_status_ref().err();
        let body = response.bytes().await?;
        if let Some(error) = failed {
            Dialect::Stock.read_body::<Status>(&body).map_err(|_| error)?.into_result()?;
        }
        Ok(serde_json::from_slice(&body).map_err(WireError::from)?)
    }

    async fn post<T: DeserializeOwned>(&self, path: &str, fields: &impl Serialize) -> Result<T, BotError> {
        let body = self.http.post(self.url("http", path)).json(fields).send().await?.bytes().await?;
        Dialect::Stock.read_body::<Status>(&body)?.into_result()?;
        Ok(serde_json::from_slice(&body).map_err(WireError::from)?)
    }
}
