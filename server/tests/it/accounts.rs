use crate::rig::*;
use serde_json::Value;
use shaddock_bots::Bot;
use shaddock_protocol::{Dialect, msg};

const PASSWORD: &str = "correct horse";

async fn entry(rig: &Rig, token: &str) -> Result<Bot, shaddock_bots::BotError> {
    Bot::sign_in(&rig.site, Dialect::Stock, token).await.map(|(bot, _)| bot)
}

#[tokio::test]
async fn an_account_registers_and_logs_in_with_lords_codes() {
    let rig = Rig::start().await;
    let registered = rig.site.register("Zoë", PASSWORD).await.unwrap();
    assert_eq!(rig.site.login(" ZOE\u{308} ", PASSWORD).await.unwrap().uid, registered.uid);
    assert_refused(rig.site.register("ｚｏë", PASSWORD).await, 501, "taken");
    assert_refused(rig.site.login("Zoë", "wrong horse").await, 501, "wrong password");
    assert_refused(rig.site.login("nobody", PASSWORD).await, 500, "no account");
    assert_refused(rig.site.register("short", "1234567").await, 500, "8 to 256");
    assert_refused(rig.site.register("two\nlines", PASSWORD).await, 500, "control");
    assert_refused(rig.site.register("Zoë\u{180b}", PASSWORD).await, 501, "taken");
    for blank in ["", "\u{200d} ", "\u{2800}", "\u{301}"] {
        assert_refused(rig.site.register(blank, PASSWORD).await, 500, "1 to 32");
    }
    assert_refused(rig.site.register(&"a".repeat(33), PASSWORD).await, 500, "1 to 32");
}

#[tokio::test]
async fn the_account_routes_take_forms_and_name_what_is_wrong_with_a_body() {
    let rig = Rig::start().await;
    let post = async |path: &str, kind: &str, body: String| {
        let response = http().post(rig.site.url("http", path)).header("content-type", kind).body(body).send().await;
        response.unwrap().json::<Value>().await.unwrap()
    };
    let (form, json) = ("application/x-www-form-urlencoded; charset=UTF-8", "application/json");
    let registered = post("/register", form, "name=a%26b&password=long+enough".into()).await;
    let logged_in = post("/login", form, "username=a%26b&password=long+enough".into()).await;
    assert_eq!((&logged_in["code"], &logged_in["uid"]), (&200.into(), &registered["uid"]));
    assert_eq!(post("/guest", form, String::new()).await["code"], 200);
    assert!(post("/login", json, r#"{"username":"a"}"#.into()).await["message"].as_str().unwrap().contains("password"));
    assert_eq!(post("/login", json, " ".repeat(20_000)).await["code"], 413);
}

#[tokio::test]
async fn fault_23_tokens_expire_and_neither_they_nor_passwords_are_stored() {
    let rig = Rig::with(|settings| settings.token_lifetime_seconds = n(1000)).await;
    let (member, guest) = (rig.site.register("member", PASSWORD).await.unwrap(), rig.site.guest().await.unwrap());
    let altered = format!("{}{}", if member.token.starts_with('0') { '1' } else { '0' }, &member.token[1..]);
    assert_refused(entry(&rig, &altered).await, 1001, "not valid");
    assert_refused(entry(&rig, "").await, 1001, "not valid");
    assert_refused(entry(&Rig::start().await, &member.token).await, 1001, "not valid");

    rig.sql("UPDATE tokens SET expires_at = expires_at - 900000").await;
    entry(&rig, &member.token).await.unwrap();
    rig.sql("UPDATE tokens SET expires_at = expires_at - 100000").await;
    assert_refused(entry(&rig, &member.token).await, 1002, "expired");
    entry(&rig, &guest.token).await.unwrap();

    let hash = sqlx::query_scalar::<_, String>("SELECT password_hash FROM accounts WHERE name = 'member'");
    assert!(hash.fetch_one(&mut rig.database().await).await.unwrap().starts_with("$argon2id$"));
    let tokens = sqlx::query_scalar::<_, Vec<u8>>("SELECT hash FROM tokens").fetch_all(&mut rig.database().await).await;
    for stored in tokens.unwrap() {
        assert!(stored != guest.token.as_bytes() && hex::encode(stored) != guest.token);
    }

    rig.sql("DELETE FROM accounts").await;
    assert_refused(entry(&rig, &guest.token).await, 1003, "no longer exists");
}

#[tokio::test]
async fn logging_out_revokes_the_token_and_ends_its_session() {
    let rig = Rig::start().await;
    let first = rig.site.register("member", PASSWORD).await.unwrap();
    let login = async || rig.site.login("member", PASSWORD).await.unwrap();
    let (second, third) = (login().await, login().await);
    let mut bot = entry(&rig, &second.token).await.unwrap();

    rig.site.logout(&first.token, false).await.unwrap();
    assert_refused(entry(&rig, &first.token).await, 1001, "not valid");
    bot.request(msg::TimeSyncRequest::default()).await.unwrap();

    rig.site.logout(&third.token, true).await.unwrap();
    assert_kicked(bot.until_closed().await, "signed out");
    assert_refused(entry(&rig, &second.token).await, 1001, "not valid");

    let guest = rig.site.guest().await.unwrap();
    assert_refused(rig.site.logout(&guest.token, true).await, 500, "only key");
}

#[tokio::test]
async fn fault_6_only_playable_kinds_can_be_created_and_only_once() {
    let rig = Rig::start().await;
    let _taken = rig.player("Taken", Dialect::Native).await;
    let ticket = rig.site.guest().await.unwrap();
    let (mut bot, player) = Bot::sign_in(&rig.site, Dialect::Stock, &ticket.token).await.unwrap();
    assert_eq!(player, None);
    let create = |name: &str, role_id| msg::CreatePlayerRequest { name: name.into(), role_id };
    assert_refused(bot.request(create("boss", 203)).await, 500, "not a playable");
    assert_refused(bot.request(create("ghost", 999)).await, 500, "not a playable");
    assert_refused(bot.request(create("TAKEN", 211)).await, 500, "taken");

    let created = bot.request(create("玩家😀", 211)).await.unwrap();
    assert_eq!(created.user.unwrap().id, ticket.uid.0);
    assert_refused(bot.request(create("second", 210)).await, 500, "already");
    let player = Bot::sign_in(&rig.site, Dialect::Native, &ticket.token).await.unwrap().1;
    assert_eq!(player, created.player);
    assert_eq!(player.map(|player| (player.name, player.kind_id)), Some(("玩家😀".into(), 211)));
}
