//! The route table. The build script reads it from `routes.proto` and feeds it to the macros here.

use crate::{Body, Dialect, Push, Refusal, WireError, json, message::RouteKey, msg::*};

/// The name and code of the native dialect's [`Frame`].
pub const FRAME_ROUTE: (&str, u16) = ("onFrame", 1);

/// One row of the table.
#[derive(Debug)]
pub struct Route {
    pub name: &'static str,
    pub code: u16,
    /// How much of the sender's request allowance one call uses.
    pub cost: u32,
    /// Whether its answer states what the player owns, and so waits for the commit.
    pub value: bool,
    read: fn(Dialect, &[u8]) -> Result<Request, WireError>,
}

impl Route {
    pub fn read_request(&self, dialect: Dialect, body: &[u8]) -> Result<Request, WireError> {
        (self.read)(dialect, body)
    }
}

/// A request type, which knows its route and what answers it.
pub trait Call: Body {
    const ROUTE: &'static Route;
    type Response: Body;
}

macro_rules! routes {
    ($($service:ident($group:ident) {
        $($variant:ident($request:ident) -> $response:ident = ($name:literal, $code:literal, $cost:literal, $value:literal),)*
    })*) => {
        /// A decoded request, by who answers it.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Request { $($service($group),)* }

        $(
            #[derive(Clone, Debug, PartialEq)]
            pub enum $group { $($variant($request),)* }

            impl $group {
                pub fn route(&self) -> &'static Route {
                    match self { $($group::$variant(_) => $request::ROUTE,)* }
                }
            }

            $(
                impl From<$request> for $group {
                    fn from(request: $request) -> Self {
                        $group::$variant(request)
                    }
                }

                impl Call for $request {
                    const ROUTE: &'static Route = &Route {
                        name: $name,
                        code: $code,
                        cost: $cost,
                        value: $value,
                        read: |dialect, body| Ok(Request::$service($group::$variant(dialect.read_body(body)?))),
                    };
                    type Response = $response;
                }
            )*
        )*

        impl Route {
            pub const ALL: &[&Route] = &[$($($request::ROUTE,)*)*];

            pub fn find(key: RouteKey) -> Option<&'static Route> {
                match key {
                    $($(RouteKey::Name($name) | RouteKey::Code($code) => Some($request::ROUTE),)*)*
                    _ => None,
                }
            }
        }
    };
}

macro_rules! responses {
    ($($response:ident,)*) => {
        /// The answer to any request.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(clippy::large_enum_variant)]
        pub enum Response { $($response($response),)* }

        $(impl From<$response> for Response {
            fn from(response: $response) -> Self {
                Response::$response(response)
            }
        })*

        impl Response {
            pub fn code(&self) -> u32 {
                match self { $(Response::$response(body) => body.code,)* }
            }

            pub(crate) fn write(&self, dialect: Dialect, out: &mut Vec<u8>) -> Result<(), WireError> {
                match self { $(Response::$response(body) => dialect.write_body(body, out),)* }
            }
        }
    };
}

macro_rules! pushes {
    ($($variant:ident = $route:literal,)*) => {
        impl Push {
            /// The push's name, such as `onMove`.
            pub fn route(&self) -> &'static str {
                match self { $(Push::$variant(_) => $route,)* }
            }

            pub(crate) fn write_json(&self, out: &mut Vec<u8>) -> Result<(), WireError> {
                match self { $(Push::$variant(body) => Dialect::Stock.write_body(body, out),)* }
            }

            pub(crate) fn read_json(route: &str, body: &[u8]) -> Result<Self, WireError> {
                match route {
                    $($route => Ok(Push::$variant(json::read(body)?)),)*
                    _ => Err(WireError::UnknownPush(route.to_owned())),
                }
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/routes.rs"));

impl From<Refusal> for Response {
    fn from(refusal: Refusal) -> Self {
        Response::Status(refusal.into())
    }
}
