use crate::rig::*;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use shaddock_bots::{Bot, BotError, Wire};
use shaddock_protocol::{
    Dialect, Push,
    message::RouteKey,
    msg,
    package::{Package, PackageType},
};
use std::time::Duration;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::tungstenite::Message;

async fn ready_wire(rig: &Rig) -> Wire {
    Bot::connect(&rig.site, Dialect::Stock).await.unwrap().wire
}

#[tokio::test]
async fn a_bad_request_gets_an_error_that_names_the_cause() {
    let rig = Rig::start().await;
    let mut bot = rig.player("clumsy", Dialect::Stock).await;
    let move_route = RouteKey::Name("area.playerHandler.move");
    let nested = format!(r#"{{"path":{}}}"#, "[".repeat(10_000));
    for (route, body, cause) in [
        (RouteKey::Name("area.playerHandler.addItem"), &b"{}"[..], "no route"),
        (RouteKey::Code(999), b"{}", "no route"),
        (move_route, b"{\"path\":", "bad JSON"),
        (move_route, b"{\"path\":\"north\"}", "expected a sequence"),
        (move_route, b"{\"to\":{\"x\":null,\"y\":1}}", "invalid type"),
        (move_route, nested.as_bytes(), "bad JSON"),
        (move_route, b"\xff\xfe", "neither UTF-8"),
        (move_route, b"", "either `path` or `to`"),
    ] {
        bot.wire.send(keyed_request(route, body)).await.unwrap();
        let answer: Value = serde_json::from_slice(&next_answer(&mut bot.wire).await.unwrap()).unwrap();
        assert!(answer["code"] == 500 && answer["message"].as_str().unwrap().contains(cause), "{answer}");
    }
    bot.walk(&[at(1400, 1400)]).await.unwrap();

    let mut native = rig.player("native", Dialect::Native).await;
    native.wire.send(keyed_request(move_route, b"\x0a\xff")).await.unwrap();
    let status: msg::Status = Dialect::Native.read_body(&next_answer(&mut native.wire).await.unwrap()).unwrap();
    assert!(status.code == 500 && status.message.contains("bad protobuf"));
}

#[tokio::test]
async fn broken_framing_closes_only_the_senders_connection() {
    let rig = Rig::start().await;
    let mut honest = rig.player("honest", Dialect::Native).await;
    for (message, cause) in [
        (Message::binary(vec![]), "cut short"),
        (Message::binary(vec![9, 0, 0, 0]), "unknown package type 9"),
        (Message::binary(vec![4, 0, 0, 9, 0]), "cut short"),
        (Message::binary(vec![3, 0, 0, 0, 3, 0, 0, 0]), "one package per"),
        (Message::binary(vec![4, 0, 0, 2, 4, 1]), "only requests"),
        (Message::binary(vec![5, 0, 0, 0]), "only the server"),
        (Message::text("hello"), "binary"),
        (Message::binary(vec![4; 100_000]), "max_message_bytes"),
    ] {
        let mut wire = ready_wire(&rig).await;
        wire.socket.send(message).await.unwrap();
        assert_kicked(next_answer(&mut wire).await.unwrap_err(), cause);
    }
    honest.walk(&[at(1400, 1400)]).await.unwrap();
}

#[tokio::test]
async fn a_bad_handshake_gets_a_bare_code_and_a_close() {
    let rig = Rig::start().await;
    for (hello, code) in [(json!("hello"), 500), (json!({"user": {}}), 500), (json!({"sys": {"codec": "proto9"}}), 501)]
    {
        let mut wire = Wire::open(&rig.site).await.unwrap();
        wire.send(PackageType::Handshake.with_json(&hello).unwrap()).await.unwrap();
        assert_eq!(
            Package::parse(&wire.receive().await.unwrap()).unwrap().json::<Value>().unwrap(),
            json!({"code": code})
        );
        assert!(matches!(wire.receive().await, Err(BotError::Closed)));
    }
}

#[tokio::test]
async fn a_message_may_come_in_fragments_but_not_in_endless_ones() {
    let rig = Rig::start().await;
    let mut wire = ready_wire(&rig).await;
    let fragment =
        |first_byte: u8, payload: &[u8]| [&[first_byte, 0x80 | payload.len() as u8, 0, 0, 0, 0], payload].concat();
    let request = raw_request("gate.gateHandler.queryEntry", b"{}");
    let parts = [fragment(0x02, &request[..3]), fragment(0x00, &[]), fragment(0x80, &request[3..])];
    wire.socket.get_mut().write_all(&parts.concat()).await.unwrap();
    next_answer(&mut wire).await.unwrap();
    let endless = [fragment(0x02, &[]), fragment(0x00, &[]).repeat(20_000)];
    wire.socket.get_mut().write_all(&endless.concat()).await.unwrap();
    assert_kicked(next_answer(&mut wire).await.unwrap_err(), "too many WebSocket fragments");
}

#[tokio::test]
async fn a_ping_gets_its_pong() {
    let rig = Rig::start().await;
    let mut wire = Wire::open(&rig.site).await.unwrap();
    wire.socket.send(Message::Ping("anyone?".into())).await.unwrap();
    assert_eq!(wire.socket.next().await.unwrap().unwrap(), Message::Pong("anyone?".into()));
}

#[tokio::test]
async fn excess_requests_are_refused_and_a_flood_is_closed() {
    let rig = Rig::with(|settings| (settings.requests_per_second, settings.request_burst) = (n(1), n(50))).await;
    let (mut honest, mut wire) = (rig.player("honest", Dialect::Native).await, ready_wire(&rig).await);
    for _ in 0..200 {
        wire.send(keyed_request(RouteKey::Name("connector.timeSyncHandler.timeSync"), b"{}")).await.unwrap();
    }
    let mut codes = Vec::new();
    let ending = loop {
        match next_answer(&mut wire).await {
            Ok(body) => codes.push(serde_json::from_slice::<msg::Status>(&body).unwrap().code),
            Err(ending) => break ending,
        }
    };
    assert_kicked(ending, "requests_per_second");
    assert!(codes[..48] == [200; 48] && codes.iter().filter(|&&code| code == 429).count() >= 50, "{codes:?}");
    honest.walk(&[at(1400, 1400)]).await.unwrap();
}

#[tokio::test]
async fn a_connection_must_log_in_in_time() {
    let rig = Rig::start().await;
    let mut mute = TcpStream::connect(rig.server.address()).await.unwrap();
    mute.write_all(b"GET / HTTP/1.1\r\n").await.unwrap();
    let mut dawdler = Bot::connect(&rig.site, Dialect::Stock).await.unwrap();
    let mut prompt = rig.player("prompt", Dialect::Native).await;
    skip(Duration::from_secs(11)).await;
    assert_kicked(dawdler.until_closed().await, "login_seconds");
    tokio::time::timeout(Duration::from_secs(20), mute.read_to_end(&mut Vec::new())).await.unwrap().unwrap();
    prompt.walk(&[at(1400, 1400)]).await.unwrap();
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped_and_one_that_is_behind_loses_nothing() {
    let rig = Rig::start().await;
    let (_deaf, deaf) = rig.player_and_ticket("deaf", Dialect::Stock).await;
    let (mut slow, behind) = rig.player_and_ticket("slow", Dialect::Stock).await;
    let mut honest = rig.player("honest", Dialect::Native).await;
    let bulk =
        |tick| Push::OnMove(msg::Walk { entity_id: slow.mirror.me.entity_id, path: vec![BIRTH; 4000], speed: 0, tick });
    let bulks: Vec<_> = (0..20).map(bulk).collect();

    // 1.6 MB is more than the kernel takes, and less than the backlog.
    for push in &bulks {
        assert_eq!(rig.server.channels().push_to_users(&[deaf.uid, behind.uid], push), []);
        honest.request(msg::TimeSyncRequest::default()).await.unwrap();
    }
    for push in &bulks {
        assert_eq!(&slow.until_push(|got| matches!(got, Push::OnMove(_)).then(|| got.clone())).await.unwrap(), push);
    }
    assert!((0..200).any(|_| rig.server.channels().push_to_users(&[deaf.uid], &bulks[0]) == [deaf.uid]));
    honest.until(|mirror| mirror.player("deaf").is_none()).await.unwrap();
    assert!(honest.mirror.player("slow").is_some());
    assert_eq!(rig.metric("slow_clients_total").await, 1.0);
}

#[tokio::test]
async fn each_address_has_its_limits_loopback_included() {
    let rig = Rig::with(|s| (s.signups_per_hour, s.password_attempts_per_minute) = (n(2), n(2))).await;
    assert_refused(rig.site.register("member", "short").await, 500, "8 to 256");
    rig.site.register("member", "long enough").await.unwrap();
    rig.site.guest().await.unwrap();
    assert_refused(rig.site.guest().await, 429, "signups_per_hour");
    assert_refused(rig.site.register("another", "long enough").await, 429, "signups_per_hour");
    assert_refused(rig.site.login("member", "first guess").await, 501, "wrong");
    assert_refused(rig.site.login("nobody", "second guess").await, 500, "no account");
    assert_refused(rig.site.login("member", "long enough").await, 429, "password_attempts_per_minute");
    assert_refused(rig.site.logout("a guess", false).await, 429, "password_attempts_per_minute");
    let forged = http().post(rig.site.url("http", "/guest")).header("x-forwarded-for", "203.0.113.9").send().await;
    assert_eq!(forged.unwrap().status(), 429);
}

#[tokio::test]
async fn connections_are_limited_for_each_address_and_in_all() {
    let per_address = Rig::with(|settings| settings.connections_per_address = n(2)).await;
    let in_all = Rig::with(|settings| settings.max_connections = n(2)).await;
    for (rig, code, cause) in [(per_address, 429, "connections_per_address"), (in_all, 503, "max_connections")] {
        let open = (ready_wire(&rig).await, ready_wire(&rig).await);
        assert_refused(Wire::open(&rig.site).await, code, cause);
        assert_refused(rig.site.guest().await, code, cause);
        drop(open);
        let reopen = async { while Wire::open(&rig.site).await.is_err() {} };
        tokio::time::timeout(Duration::from_secs(20), reopen).await.unwrap();
    }
}

#[tokio::test]
async fn behind_a_trusted_proxy_the_limits_follow_the_forwarded_address() {
    let rig =
        Rig::with(|s| (s.signups_per_hour, s.trusted_proxies) = (n(1), vec!["127.0.0.0/8".parse().unwrap()])).await;
    for (forwarded, status) in [
        ("203.0.113.1", 200),
        ("203.0.113.2, 127.0.0.2", 200),
        ("203.0.113.3, 203.0.113.1", 429),
        ("203.0.113.4:4000", 200),
        ("203.0.113.4", 429),
        ("2001:db8::1", 200),
        ("2001:db8::2", 429),
    ] {
        let response = http().post(rig.site.url("http", "/guest")).header("x-forwarded-for", forwarded).send().await;
        assert_eq!(response.unwrap().status(), status, "{forwarded}");
    }
}
