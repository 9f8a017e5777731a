//! One map, in every form that Tiled saves.

use crate::rig::*;
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read};
use shaddock::content::Game;
use shaddock_protocol::AreaId;
use std::{fs, io::Read};
use tempfile::TempDir;

const PLAIN: u32 = 1;
const SOLID: u32 = 2;
const SHAPED: u32 = 3;
const TILESET: &str = r#"name="t" tilewidth="32" tileheight="32" tilecount="3" columns="3">
    <image source="../art/meadow.png" width="96" height="32"/>
    <tile id="1"><properties><property name="Collides" value="True"/></properties></tile>
    <tile id="2"><objectgroup><object id="1" x="4" y="4" width="8" height="8"/></objectgroup></tile></tileset>"#;
const BIRTH_ZONE: &str =
    r#"<objectgroup><object id="9" class="Birth" x="0" y="0" width="32" height="32"/></objectgroup>"#;

/// Loads a map of 4 by 3 tiles. Returns its walls, row by row, and the first layer of its picture.
fn load(attributes: &str, body: &str) -> (String, serde_json::Value) {
    let folder = TempDir::new().unwrap();
    write_game(folder.path());
    fs::write(folder.path().join("maps/t.tsx"), format!("<tileset {TILESET}")).unwrap();
    let tileset = if body.contains("<tileset") { "" } else { r#"<tileset firstgid="1" source="t.tsx"/>"# };
    let head = r#"<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="32" tileheight="32""#;
    fs::write(folder.path().join("maps/test.tmx"), format!("{head} {attributes}>{tileset}{body}{BIRTH_ZONE}</map>"))
        .unwrap();
    let game = Game::load(Some(folder.path())).unwrap_or_else(|faults| panic!("{faults}"));
    let map = &game.content.areas[&AreaId(1)].map;
    let (width, height) = map.extent().size();
    let row =
        |y| (0..width as i32).step_by(32).map(|x| if map.is_open(at(x, y)) { '.' } else { '#' }).collect::<String>();
    let picture: serde_json::Value = serde_json::from_slice(&game.resources.get("maps/1.json").unwrap().bytes).unwrap();
    ((0..height as i32).step_by(32).map(row).collect::<Vec<_>>().join(" "), picture["layers"][0]["tiles"].clone())
}

fn layer(data: &str) -> String {
    format!(r#"<layer name="ground" width="4" height="3">{data}</layer>"#)
}

fn csv(tiles: &[u32]) -> String {
    tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

#[test]
fn every_encoding_gives_the_same_map() {
    let flipped = SOLID | 0xa000_0000;
    let tiles = [PLAIN, PLAIN, SOLID, 0, PLAIN, flipped, PLAIN, PLAIN, PLAIN | 0x4000_0000, PLAIN, PLAIN, SHAPED];
    let bytes: Vec<_> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let base64 = |compression: &str, mut source: Box<dyn Read + '_>| {
        let mut packed = Vec::new();
        source.read_to_end(&mut packed).unwrap();
        layer(&format!("<data encoding=\"base64\" {compression}>\n   {}\n  </data>", STANDARD.encode(packed)))
    };
    let plain = layer(&format!("<data encoding=\"csv\">\n{}\n</data>", csv(&tiles)));
    let chunk =
        format!(r#"<data encoding="csv"><chunk x="0" y="0" width="4" height="3">{}</chunk></data>"#, csv(&tiles));
    for (attributes, body) in [
        ("", plain.clone()),
        ("", base64("", Box::new(&bytes[..]))),
        ("", base64(r#"compression="zlib""#, Box::new(read::ZlibEncoder::new(&bytes[..], Compression::fast())))),
        ("", base64(r#"compression="gzip""#, Box::new(read::GzEncoder::new(&bytes[..], Compression::fast())))),
        ("", base64(r#"compression="zstd""#, Box::new(zstd::stream::read::Encoder::new(&bytes[..], 1).unwrap()))),
        ("", format!(r#"<tileset firstgid="1" {TILESET}{plain}"#)),
        ("", format!(r#"<group offsetx="32"><group offsetx="-32">{plain}</group></group>"#)),
        (r#"infinite="1""#, layer(&chunk)),
    ] {
        assert_eq!(load(attributes, &body), ("..#. .#.. ...#".into(), serde_json::json!(tiles)), "{body}");
    }
}

#[test]
fn an_infinite_map_grows_to_hold_every_tile() {
    let chunk = |x, y| format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">{SOLID}</chunk>"#);
    let tiles = layer(&format!(r#"<data encoding="csv">{}{}</data>"#, chunk(-1, -1), chunk(4, 0)));
    let wall = r#"<objectgroup name="collision"><object id="1" x="0" y="64" width="32" height="32"/></objectgroup>"#;
    assert_eq!(load(r#"infinite="1""#, &(tiles + wall)).0, "#..... .....# ...... .#....");
}

#[test]
fn a_drawn_shape_blocks_the_tiles_that_it_reaches_into() {
    for (object, walls) in [
        (r#"x="32" y="32" width="64" height="32">"#, ".... .##. ...."),
        (r#"x="60" y="40" width="8" height="30">"#, ".... .##. .##."),
        (r#"x="96" y="0" width="64" height="32" rotation="90">"#, "..#. ..#. ...."),
        (r#"x="48" y="16" width="64" height="64"><ellipse/>"#, ".### .### .###"),
        (r#"x="60" y="28" width="40" height="40"><ellipse/>"#, "..#. .### ..#."),
        (r#"x="32" y="0"><polygon points="0,0 96,0 96,96"/>"#, ".### ..## ...#"),
        (r#"x="64" y="0"><polyline points="0,0 0,70 40,70"/>"#, "..#. ..#. ..##"),
        (r#"x="100" y="40"><point/>"#, ".... ...# ...."),
        (r#"gid="1" x="32" y="64" width="32" height="32">"#, ".... .#.. ...."),
    ] {
        let on_layer = format!(r#"<objectgroup name="Collision"><object id="1" {object}</object></objectgroup>"#);
        let by_class = format!(r#"<objectgroup><object id="1" type="collision" {object}</object></objectgroup>"#);
        assert_eq!([load("", &on_layer).0, load("", &by_class).0], [walls; 2], "{object}");
    }
}

#[test]
fn large_tiles_and_tile_objects_block_where_they_are_drawn() {
    let large = r#"<tileset firstgid="1" name="large" tilewidth="64" tileheight="64" tilecount="1" columns="1" objectalignment="topleft">
        <image source="../art/meadow.png" width="64" height="64"/>
        <tile id="0" type="collision"><objectgroup><object id="1" x="32" y="0" width="32" height="32"/></objectgroup></tile></tileset>
        <tileset firstgid="2" name="unused" tilewidth="8" tileheight="8" tilecount="0" columns="0"/>"#;
    let with_tile =
        |gid| layer(&format!(r#"<data encoding="csv">{}</data>"#, csv(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, gid, 0])));
    let object = r#"<objectgroup><object id="1" gid="1" x="32" y="32" width="32" height="32"/></objectgroup>"#;
    let walls = [with_tile(1), with_tile(0x8000_0001), object.into()].map(|body| load("", &format!("{large}{body}")).0);
    assert_eq!(walls, [".... ...# ....", ".... ..#. ....", ".... .#.. ...."]);
}
