//! The framing against byte examples made by the `pomelo-protocol` package, and the rules for bodies.
#![allow(clippy::unwrap_used)]

use serde_json::{Value, json};
use shaddock_protocol::{
    Push,
    handshake::Hello,
    message::{Head, RequestId, RouteKey},
    msg::*,
    package::{Package, PackageType},
    *,
};

fn vectors() -> Value {
    serde_json::from_str(include_str!("pomelo-vectors.json")).unwrap()
}

fn bytes(hex: &Value) -> Vec<u8> {
    hex::decode(hex.as_str().unwrap()).unwrap()
}

fn vector(name: &str) -> Vec<u8> {
    bytes(&vectors()["vectors"].as_array().unwrap().iter().find(|v| v["name"] == name).unwrap()["hex"])
}

fn expected_head(message: &Value) -> Head<'_> {
    let id = || RequestId::from(message["id"].as_u64().unwrap() as u32);
    let route = || match &message["route"] {
        Value::String(name) => RouteKey::Name(name),
        code => RouteKey::Code(code.as_u64().unwrap() as u16),
    };
    match message["type_name"].as_str().unwrap() {
        "request" => Head::Request(id(), route()),
        "notify" => Head::Notify(route()),
        "response" => Head::Response(id()),
        _ => Head::Push(route()),
    }
}

#[test]
fn every_example_reads_as_described_and_is_written_back_the_same() {
    let file = vectors();
    let examples = file["vectors"].as_array().unwrap();
    assert_eq!(examples.len(), 57);
    for example in examples.iter().filter(|example| example["name"] != "request_gzip_flag") {
        let (name, whole) = (&example["name"], bytes(&example["hex"]));
        let (mut rest, mut written) = (&whole[..], Vec::new());
        for expected in example["packages"].as_array().unwrap() {
            let package;
            (package, rest) = Package::split_first(rest).unwrap();
            assert_eq!(json!([package.kind as u8, package.body.len()]), json!([expected["type"], expected["length"]]));
            let (head, body, expected) = match expected.get("message") {
                Some(message) => {
                    let (head, body) = Head::parse(package.body).unwrap();
                    assert_eq!(head, expected_head(message), "{name}");
                    (Some(head), body, message)
                }
                None => (None, package.body, expected),
            };
            assert_eq!(body, bytes(&expected["body_hex"]), "{name}");
            if let Some(value) = expected.get("body_json") {
                assert_eq!(&Package { body, ..package }.json::<Value>().unwrap(), value, "{name}");
            }
            let write = |out: &mut Vec<u8>| {
                head.map_or(Ok(()), |head| head.write(out))?;
                out.extend(body);
                Ok(())
            };
            package.kind.write(&mut written, write).unwrap();
        }
        assert_eq!(written, whole, "{name}");
    }
}

#[test]
fn gzip_and_batches_are_refused() {
    let gzip = vector("request_gzip_flag");
    assert!(matches!(Head::parse(Package::parse(&gzip).unwrap().body), Err(WireError::Gzip)));
    assert!(matches!(Package::parse(&vector("multi_ack_then_request")), Err(WireError::Batched)));
}

#[test]
fn an_id_is_repeated_in_the_byte_order_it_came_in() {
    for case in vectors()["legacy_ids"]["cases"].as_array().unwrap() {
        let id = bytes(&case["id_hex"]);
        let request = [&[0][..], &id, b"\x01a{}"].concat();
        let (Head::Request(read, _), _) = Head::parse(&request).unwrap() else { panic!("not a request") };
        let mut response = Vec::new();
        Dialect::Stock.write_response(read, &Status::ok().into(), &mut response).unwrap();
        assert_eq!(response[4..], [&[4][..], &id, br#"{"code":200}"#].concat());
    }
}

#[test]
fn a_message_cut_anywhere_in_its_head_is_an_error() {
    let whole = vector("request_id_2097152");
    for end in 0..whole.len() {
        assert!(Package::parse(&whole[..end]).is_err());
    }
    for end in 4..whole.len() - 2 {
        assert!(matches!(Head::parse(&whole[4..end]), Err(WireError::Truncated(_))));
    }
    assert!(matches!(Head::parse(&[0, 0x80, 0x80, 0x80, 0x80, 0x80, 1]), Err(WireError::LongId)));
}

#[test]
fn emoji_are_written_as_escapes_and_chinese_as_it_is() {
    let text = PackageType::Kick.with_json(&json!({"content": "hi😀"})).unwrap();
    assert!(vector("push_emoji_escaped").ends_with(&text[4..]));
    assert_eq!(PackageType::Kick.with_json(&json!({"reason": "重复登录"})).unwrap(), vector("kick_chinese"));
}

#[test]
fn a_stock_body_stays_under_the_limit() {
    let huge = Push::OnRemoveEntities(RemovedEntities { entities: vec![1_000_000; 13_000] });
    let mut out = Vec::new();
    assert!(matches!(Dialect::Stock.write_push(&huge, &mut out), Err(WireError::TooLarge { .. })));
    assert!(out.is_empty());
}

#[test]
fn stock_points_may_be_fractional_but_not_partial() {
    let read = |body: &str| Dialect::Stock.read_body::<MoveRequest>(body.as_bytes());
    assert_eq!(read(r#"{"to":{"x":-0.5,"y":4.5},"extra":1}"#).unwrap().to, Some(Point { x: -1, y: 4 }));
    assert!(read(r#"{"to":{"x":1}}"#).unwrap_err().to_string().contains("missing field `y`"));
}

#[test]
fn native_pushes_laid_end_to_end_make_a_frame() {
    let pushes = [7, 300].map(|player_id| Push::OnUserLeave(UserLeave { code: 200, player_id }));
    let (mut tail, mut frame) = (Vec::new(), Vec::new());
    pushes.iter().for_each(|push| Dialect::Native.write_push(push, &mut tail).unwrap());
    Dialect::write_frame_head(1234, tail.len(), &mut frame).unwrap();
    frame.extend(tail);
    let (Head::Push(route), body) = Head::parse(Package::parse(&frame).unwrap().body).unwrap() else { panic!() };
    assert_eq!(Dialect::Native.read_pushes(route, body).unwrap(), pushes);
    assert_eq!(<Frame as prost::Message>::decode(body).unwrap().tick, 1234);
}

#[test]
fn schemas_are_never_advertised_and_cached_ones_are_cleared() {
    let protos =
        |sys: Value| serde_json::from_value::<Hello>(json!({"sys": sys})).unwrap().welcome(30).sys.unwrap().protos;
    assert_eq!(protos(json!({})), None);
    assert_eq!(protos(json!({"protoVersion": 0})), None);
    assert_eq!(protos(json!({"protoVersion": "abc"})), Some(json!({"server": {}, "client": {}, "version": 0})));
}

#[test]
fn the_route_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/routes.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, REFERENCE).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(REFERENCE.lines()), "run UPDATE_DOCS=1 cargo test -p shaddock-protocol");
}
