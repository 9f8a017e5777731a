use crate::rig::*;
use serde_json::Value;
use shaddock::content::Game;
use shaddock_bots::Bot;
use shaddock_protocol::{AreaId, Dialect, KindId, msg};
use std::path::Path;
use tempfile::TempDir;

/// The faults of the test game after `spoil`, with paths relative to its folder.
fn faults(spoil: impl FnOnce(&Path)) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    write_game(folder.path());
    spoil(folder.path());
    let report = Game::load(Some(folder.path())).err().map(|faults| faults.to_string()).unwrap_or_default();
    report.replace(&format!("{}/", folder.path().display()), "").lines().map(str::to_owned).collect()
}

#[test]
fn the_bundled_map_has_walls() {
    let game = Game::load(None).unwrap();
    let map = &game.content.areas[&AreaId(1)].map;
    assert!(map.is_open(at(1616, 1424)) && !map.is_open(at(2000, 1520)));
}

#[test]
fn a_map_that_cannot_be_played_is_refused_by_name() {
    for (from, to, cause) in [
        ("orthogonal", "isometric", "the map is isometric"),
        (r#"type="birth""#, r#"type="berth""#, "no birth zone"),
        (r#"x="1490""#, r#"x="1550""#, "object 1: the birth zone is inside a wall"),
        (r#"tilewidth="20""#, r#"tilewidth="2000""#, "sides of at most"),
        (",0</data>", "</data>", "fewer tiles"),
        (",0</data>", ",99999</data>", "in no tileset"),
        (r#"height="150" tilewidth"#, r#"height="151" tilewidth"#, "not the size of the map"),
        ("meadow.tsx", "../../meadow.tsx", "outside the content folder"),
    ] {
        let found = faults(|game| edit(&game.join("maps/test.tmx"), |map| map.replace(from, to)));
        assert!(
            matches!(&found[..], [only] if only.starts_with("maps/test.tmx:") && only.contains(cause)),
            "{found:?}"
        );
    }
}

#[test]
fn every_fault_is_reported_with_its_file_and_line() {
    let found = faults(|game| {
        let role = |id, rest| format!("[[role]]\nid = {id}\nname = 'x'\nmax_hp = 1\n{rest}\n");
        let roles = [role(1, "walk_sped = 1"), role(2, "walk_speed = 0"), role(2, "walk_speed = 1")];
        edit(&game.join("roles.toml"), |others| roles.concat() + &others);
        edit(&game.join("areas.toml"), |areas| areas.replace("test.tmx", "lost.tmx"));
    });
    let expected = [
        "areas.toml:4: cannot read the map \"maps/lost.tmx\"",
        "roles.toml:1: missing field `walk_speed`",
        "roles.toml:5: unknown field `walk_sped`",
        "roles.toml:10: walk_speed is 0, but must be from 1 to 3000",
        "roles.toml:12: role 2 is also on line 6",
    ];
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| a.starts_with(b)), "{found:#?}");
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files = ["roles.toml", "areas.toml", "items.toml", "rules.toml", "maps/test.tmx", "maps/meadow.tsx"];
    assert_eq!(faults(|game| files.iter().for_each(|file| edit(&game.join(file), windows))), [""; 0]);
}

#[tokio::test]
async fn clients_get_the_map_and_its_art_and_nothing_else_from_the_folder() {
    let rig = Rig::start().await;
    let info = rig.player("reader", Dialect::Stock).await.mirror.map;
    assert_eq!((info.width, info.tile_w, info.weight_map[77].collisions[0].length), (3000, 20, 10));
    let map: Value = rig.site.get(&info.url).await.unwrap();
    assert_eq!(map["weightMap"], serde_json::to_value(info.weight_map).unwrap());

    let get = |path: &str| http().get(rig.site.url("http", path));
    let image = format!("/content/{}", map["tilesets"][0]["image"].as_str().unwrap());
    let first = get(&image).send().await.unwrap();
    assert_eq!(first.headers()["content-type"], "image/png");
    assert_eq!(get(&image).header("if-none-match", &first.headers()["etag"]).send().await.unwrap().status(), 304);
    for private in ["/content/roles.toml", "/content/..%2ftest.db", "/..%2fpackage.json", "/metrics"] {
        assert_eq!(get(private).send().await.unwrap().status(), 404, "{private}");
    }
}

#[test]
fn faults_in_the_item_tables_name_their_cause_and_cause_no_others() {
    for (file, from, to, causes) in [
        (
            "items.toml",
            "id = 101\n",
            "id = 101\nstak = 3\nquality = 'shiny'\n",
            &["unknown field `stak`", "unknown variant `shiny`"][..],
        ),
        ("items.toml", "name = \"Small potion\"", "", &["missing field `name`"]),
        ("items.toml", "id = 101\n", "id = 101\n[[item]\n", &["unclosed array table"]),
        ("items.toml", "stack = 99", "stack = -1", &["invalid value", "invalid value"]),
        ("items.toml", "sword-wood.png", "sword-would.png", &["cannot read the image"]),
        ("items.toml", "id = 302\n", "id = 302\nstack = 2\n", &["cannot stack"]),
        ("roles.toml", "{ item = 902 }", "{ item = 999 }", &["there is no item 999"]),
        ("roles.toml", "count = 22", "count = 23", &["needs 25 slots of the equipment bag, which has 24"]),
        (
            "consumables.toml",
            "item = 102",
            "item = 201",
            &["item 201 is of type material, not consumable", "item 102 is of type consumable, but has no row"],
        ),
        ("equipment.toml", "flat = [10, 16]", "flat = [16, 10]", &["lower bound first"]),
        ("equipment.toml", "slot = \"helmet\"", "slot = \"hat\"", &["unknown variant `hat`"]),
        ("bags.toml", "type = \"pet\"", "type = \"role\"", &["bag role is also on line"]),
        (
            "items.toml",
            "stack = 2_000_000_000\nbag = \"currency\"",
            "stak = 9\nbag = \"currency\"",
            &["unknown field `stak`"],
        ),
        ("items.toml", "id = 101\n", "idd = 101\n", &["missing field `id`", "unknown field `idd`"]),
        (
            "roles.toml",
            "{ item = 902 }",
            "{ item = 902, cont = 1 }, { item = 999, cnt = 2 }",
            &["no item 999", "`cnt`", "`cont`"],
        ),
        ("consumables.toml", "heals = 200", "", &["a consumable needs"]),
        ("skills.toml", "grants = 4", "grants = 44", &["there is no buff 44"]),
        ("brains.toml", "cast = 453", "cast = 405", &["skill 405 is passive"]),
        ("brains.toml", "call_for_help", "call_for_kelp", &["unknown variant `call_for_kelp`"]),
        ("mobs.toml", "\"grazer\"", "\"hunter\"", &["role 501 has no basic_skill"]),
        ("roles.toml", "basic_skill = 451", "basic_skill = 402", &["aimed at an enemy"]),
        ("mobs.toml", "\"kiter\"", "\"kite\"", &["there is no brain \"kite\""]),
        ("drops.toml", "count = [2, 8]", "count = [8, 2]", &["lower bound first"]),
        ("combat.toml", "experience_item = 2", "experience_item = 1", &["of type currency, not experience"]),
        ("carriers.toml", "skill = 3", "hero = 3", &["only a character can have one"]),
    ] {
        let found = faults(|game| edit(&game.join(file), |text| text.replace(from, to)));
        let has_line = |fault: &String| fault.split(':').nth(1).unwrap().parse::<u32>().is_ok();
        let matches =
            found.len() == causes.len() && found.iter().zip(causes).all(|(fault, cause)| fault.contains(cause));
        assert!(matches && found.iter().all(has_line), "{to}: {found:#?}");
    }
    let misnamed = faults(|game| std::fs::rename(game.join("rules.toml"), game.join("rule.toml")).unwrap());
    assert!(misnamed[0].starts_with("rule.toml: not a content file"));
}

#[tokio::test]
async fn tables_are_sent_only_while_the_clients_copy_is_stale() {
    let rig = Rig::start().await;
    let load = async |rig: &Rig, dialect, version| {
        Bot::connect(&rig.site, dialect).await.unwrap().request(msg::LoadResourceRequest { version }).await.unwrap()
    };
    let (first, native) = (load(&rig, Dialect::Stock, [].into()).await, load(&rig, Dialect::Native, [].into()).await);
    let items = |answer: &msg::LoadResourceResponse| serde_json::from_str::<Value>(&answer.data["items"]).unwrap();
    assert_eq!((items(&first), first.data.len()), (items(&native), first.version.len()));
    assert!(first.data["items"].is_ascii() && native.data["items"].contains("Squire 🛡"));
    let rig = rig.restart().await;
    let again = load(&rig, Dialect::Stock, first.version.clone()).await;
    assert!(again.data.is_empty() && again.urls.is_empty() && again.art_version == first.art_version);

    let row = |id| format!("[[item]]\nid = {id}\nname = 'filler'\nbag = 'default'\ntype = 'material'\n");
    edit(&rig.folder.path().join("game/items.toml"), |items| items + &(2000..4000).map(row).collect::<String>());
    std::fs::write(rig.folder.path().join("game/art/items/coin.png"), "repainted").unwrap();
    let rig = rig.restart().await;
    let grown = load(&rig, Dialect::Stock, first.version).await;
    assert!(grown.data.is_empty() && grown.urls.len() == 1 && grown.art_version != first.art_version);
    assert!(rig.site.get::<Vec<Value>>(&grown.urls["items"]).await.unwrap().len() > 2000);
    for (version, policy) in [(grown.art_version, "max-age=31536000, immutable"), (first.art_version, "no-cache")] {
        let coin = http().get(rig.site.url("http", &format!("/content/art/items/coin.png?v={version}"))).send().await;
        assert_eq!(coin.unwrap().headers()["cache-control"], policy);
    }

    let mut bot = rig.player("painter", Dialect::Stock).await;
    let area = bot.request(msg::LoadAreaResourceRequest {}).await.unwrap();
    assert_eq!((area.map_url, area.players), (bot.mirror.map.url, vec![210, 211, 220, 221, 222, 223]));
    assert!(area.items.contains(&POTION.0) && area.equipments.contains(&SWORD.0) && !area.items.contains(&STRIKE.0));
}

#[test]
fn faults_in_a_maps_objects_are_all_reported_with_their_lines() {
    let (wall, cell, point) = (at(1550, 1490), at(110, 110), "<point/>");
    let cases = [
        (zone(HARE, wall, &[]), "the mob zone is inside a wall"),
        (zone(KindId(777), BIRTH, &[]), "there is no mob 777"),
        (zone(HARE, BIRTH, &[("cap", "many")]), "`cap` is \"many\""),
        (zone(HARE, BIRTH, &[("patrol", "lost")]), "there is no patrol named \"lost\""),
        (object("patrol", wall, &[], point), "point at 1550, 1490 is inside a wall"),
        (object("npc", wall, &[("npc", "601")], point), "the npc stands inside a wall"),
        (object("npc", cell, &[("npc", "601")], point), "nobody can reach the npc"),
        (object("portal", cell, &[("npc", "601"), ("target", "1")], point), "nobody can reach the portal"),
        (object("portal", BIRTH, &[("npc", "601"), ("target", "9")], point), "there is no area 9"),
        (object("mob", BIRTH, &[("mob", "501")], point), "its class \"mob\" is none of"),
    ];
    let found = faults(|game| place(game, &cases.clone().map(|(object, _)| object)));
    assert_eq!(found.len(), cases.len(), "{found:#?}");
    for ((line, fault), (_, cause)) in (5..).zip(&found).zip(cases) {
        assert!(fault.starts_with(&format!("maps/test.tmx:{line}: object ")) && fault.contains(cause), "{fault}");
    }
}
