use crate::rig::*;
use serde_json::Value;
use shaddock::content::Game;
use shaddock_protocol::{AreaId, Dialect};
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
        (r#"x="1490""#, r#"x="1550""#, "holds no open ground"),
        (r#"tilewidth="20""#, r#"tilewidth="2000""#, "sides of at most"),
        ("meadow.tsx", "../../meadow.tsx", "outside the content folder"),
    ] {
        let found = faults(|game| edit(&game.join("maps/test.tmx"), |map| map.replace(from, to)));
        assert!(
            matches!(&found[..], [only] if only.starts_with("maps/test.tmx: ") && only.contains(cause)),
            "{found:?}"
        );
    }
}

#[test]
fn every_fault_is_reported_with_its_file_and_line() {
    let found = faults(|game| {
        let role = |id, rest| format!("[[role]]\nid = {id}\nname = 'x'\nmax_hp = 1\n{rest}\n");
        let roles = [role(1, "walk_sped = 1"), role(2, "walk_speed = 0"), role(2, "walk_speed = 1")];
        std::fs::write(game.join("roles.toml"), roles.concat()).unwrap();
        edit(&game.join("areas.toml"), |areas| areas.replace("test.tmx", "lost.tmx"));
    });
    let expected = [
        "areas.toml:4: cannot read the map \"maps/lost.tmx\"",
        "roles.toml:5: unknown field `walk_sped`",
        "roles.toml:10: walk_speed is 0, but must be from 1 to 3000",
        "roles.toml:12: role 2 is also on line 6",
    ];
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| a.starts_with(b)), "{found:#?}");
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files = ["roles.toml", "areas.toml", "maps/test.tmx", "maps/meadow.tsx"];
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
