//! The first package in each direction.

use crate::{Code, Dialect, FRAME_ROUTE, Route};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const NATIVE_CODEC: &str = "proto3";

#[derive(Debug, Serialize, Deserialize)]
pub struct Hello {
    pub sys: HelloSys,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct HelloSys {
    #[serde(skip_serializing_if = "Option::is_none")]
    codec: Option<String>,
    /// Set by a client that has kept protobuf schemas from a Pomelo server.
    #[serde(skip_serializing_if = "Option::is_none")]
    proto_version: Option<Value>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub code: u32,
    /// Absent from a refusal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sys: Option<WelcomeSys>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct WelcomeSys {
    /// Seconds between heartbeats.
    pub heartbeat: u32,
    pub dict: BTreeMap<String, u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub codec: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protos: Option<Value>,
}

impl Hello {
    pub fn new(dialect: Dialect) -> Self {
        let codec = (dialect == Dialect::Native).then(|| NATIVE_CODEC.to_owned());
        Hello { sys: HelloSys { codec, ..HelloSys::default() } }
    }

    /// `None` for a codec that this server does not speak.
    pub fn dialect(&self) -> Option<Dialect> {
        match self.sys.codec.as_deref() {
            None => Some(Dialect::Stock),
            Some(NATIVE_CODEC) => Some(Dialect::Native),
            Some(_) => None,
        }
    }

    pub fn welcome(self, heartbeat: u32) -> Welcome {
        let routes = Route::ALL.iter().map(|route| (route.name, route.code)).chain([FRAME_ROUTE]);
        let dict = routes.map(|(name, code)| (name.to_owned(), code)).collect();
        // Such a client would go on using its schemas. Empty ones make it forget them.
        let has_schemas = self.sys.proto_version.is_some_and(|version| version != 0);
        let protos = has_schemas.then(|| json!({"server": {}, "client": {}, "version": 0}));
        Welcome { code: Code::OK, sys: Some(WelcomeSys { heartbeat, dict, codec: self.sys.codec, protos }) }
    }
}

impl Welcome {
    pub const MALFORMED: Welcome = Welcome { code: 500, sys: None };
    pub const UNSUPPORTED: Welcome = Welcome { code: 501, sys: None };
}
