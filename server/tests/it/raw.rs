//! Requests as bytes, for what a typed client would not send.

use serde_json::Value;
use shaddock_bots::{Bot, BotError, Wire};
use shaddock_protocol::{
    message::{Head, RouteKey},
    package::Package,
};

pub fn keyed_request(route: RouteKey, body: &[u8]) -> Vec<u8> {
    let mut package = Vec::new();
    let body = |out: &mut Vec<u8>| {
        out.extend(body);
        Ok(())
    };
    Head::Request(9.into(), route).write_package(&mut package, body).unwrap();
    package
}

pub async fn next_answer(wire: &mut Wire) -> Result<Vec<u8>, BotError> {
    loop {
        let bytes = wire.receive().await?;
        if let Ok((Head::Response(_), body)) = Head::parse(Package::parse(&bytes)?.body) {
            return Ok(body.to_vec());
        }
    }
}

pub fn raw_request(route: &str, body: &[u8]) -> Vec<u8> {
    keyed_request(RouteKey::Name(route), body)
}

pub async fn next_json(bot: &mut Bot) -> Value {
    serde_json::from_slice(&next_answer(&mut bot.wire).await.unwrap()).unwrap()
}

pub async fn raw_json(bot: &mut Bot, route: &str, body: &str) -> Value {
    bot.wire.send(raw_request(route, body.as_bytes())).await.unwrap();
    next_json(bot).await
}
