//! The game that the tests play: the bundled one, with a map and a few kinds of their own.

use shaddock_protocol::{KindId, Point};
use std::{fs, path::Path};

pub const HERO: KindId = KindId(210);
/// Where every character of the test game is born.
pub const BIRTH: Point = Point { x: 1490, y: 1490 };

/// A role that starts with one of everything, and with a full equipment bag.
pub const COLLECTOR: KindId = KindId(220);
/// Knows every active skill, and takes long to kill.
pub const CHAMPION: KindId = KindId(221);
/// Falls to one blow.
pub const FRAIL: KindId = KindId(222);
/// Dodges half of all blows, and has no mana.
pub const NIMBLE: KindId = KindId(223);
pub const HARE: KindId = KindId(501);
pub const BOAR: KindId = KindId(502);
pub const HORNET: KindId = KindId(503);
pub const JACKAL: KindId = KindId(504);
pub const BOSS: KindId = KindId(505);
/// A mob that stands still, falls to one blow, and is always worth a herb, a tunic and 10 experience.
pub const DUMMY: KindId = KindId(590);
pub const EXPERIENCE: KindId = KindId(2);
pub const COIN: KindId = KindId(1);
pub const POTION: KindId = KindId(101);
pub const POMELO: KindId = KindId(103);
pub const HERB: KindId = KindId(201);
pub const SWORD: KindId = KindId(301);
pub const IRON_SWORD: KindId = KindId(302);
pub const BOW: KindId = KindId(303);
pub const TUNIC: KindId = KindId(311);
pub const SHOES: KindId = KindId(361);
pub const STRIKE: KindId = KindId(401);
pub const SQUIRE: KindId = KindId(901);
pub const SATCHEL: KindId = KindId(902);

const ROLES: &str = r#"
[[role]]
id = 203
name = "Boss"
max_hp = 15000
walk_speed = 300

[[role]]
id = 220
name = "Collector"
playable = true
max_hp = 100
attack = 10
walk_speed = 240
learns = [402]
starts_with = [
  { item = 1, count = 1000 }, { item = 103 }, { item = 901 }, { item = 902 },
  { item = 301, count = 22 }, { item = 302 }, { item = 303 },
]

[[role]]
id = 221
name = "Champion"
playable = true
max_hp = 5000
max_mp = 200
attack = 20
defence = 4
walk_speed = 240
basic_skill = 401
starts_with = [{ item = 402 }, { item = 403 }, { item = 404 }, { item = 405 }, { item = 406 }, { item = 407 }, { item = 408 }]

[[role]]
id = 222
name = "Frail"
playable = true
max_hp = 10
max_mp = 200
walk_speed = 240
basic_skill = 401
starts_with = [{ item = 406 }, { item = 408 }]

[[role]]
id = 223
name = "Nimble"
playable = true
max_hp = 100000
max_mp = 0
dodge_rate = 44
walk_speed = 240
basic_skill = 401
starts_with = [{ item = 402 }, { item = 409 }]

[[role]]
id = 590
name = "Dummy"
max_hp = 1
walk_speed = 1
"#;

const ITEMS: &str = r#"
[[item]]
id = 901
name = "Squire 🛡"
bag = "hero"
type = "hero"

[[item]]
id = 902
name = "Satchel"
bag = "default"
type = "consumable"
"#;

/// The map is 3,000 pixels square, with a wall from x 1540 to 1560 and
/// y 1400 to 1600, another from x 1400 to 1560 and y 1540 to 1560, and a sealed cell at 110, 110.
pub fn write_game(folder: &Path) {
    copy(Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../config/game")), folder);
    let blocks = |x: i32, y: i32| {
        (x == 77 && (70..80).contains(&y))
            || (y == 77 && (70..78).contains(&x))
            || (x - 5).abs().max((y - 5).abs()) == 1
    };
    let tiles: Vec<_> = (0..150 * 150).map(|i| if blocks(i % 150, i / 150) { "1" } else { "0" }).collect();
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="150" height="150" tilewidth="20" tileheight="20">
             <tileset firstgid="1" source="meadow.tsx"/>
             <layer name="Collision" width="150" height="150"><data encoding="csv">{}</data></layer>
             <objectgroup name="places"><object id="1" type="birth" x="1490" y="1490" width="1" height="1"/></objectgroup>
           </map>"#,
        tiles.join(",")
    );
    fs::write(folder.join("maps/test.tmx"), map).unwrap();
    fs::write(folder.join("areas.toml"), "[[area]]\nid = 1\nname = \"Test\"\nmap = \"maps/test.tmx\"\n").unwrap();
    edit(&folder.join("roles.toml"), |roles| roles + ROLES);
    edit(&folder.join("items.toml"), |items| items + ITEMS);
    edit(&folder.join("consumables.toml"), |rows| rows + "[[consumable]]\nitem = 902\nadds_slots = { default = 6 }\n");
    edit(&folder.join("brains.toml"), |rows| rows + "[[brain]]\nname = 'none'\ntree.do = 'forget'\n");
    edit(&folder.join("drops.toml"), |rows| {
        rows + "[[drops]]\nname = 'sure'\nalways = [{ item = 201 }, { item = 311 }]\n"
    });
    edit(&folder.join("mobs.toml"), |rows| {
        rows + "[[mob]]\nrole = 590\nbrain = 'none'\nexperience = 10\ndrops = 'sure'\n"
    });
    fs::write(folder.join("carriers.toml"), "[[carrier]]\nitem = 901\nbags = { skill = 3, equipment = 2 }\n").unwrap();
}

/// An object for [`place`].
pub fn object(class: &str, Point { x, y }: Point, properties: &[(&str, &str)], shape: &str) -> String {
    let properties: String =
        properties.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#)).collect();
    format!(r#"type="{class}" x="{x}" y="{y}"><properties>{properties}</properties>{shape}</object>"#)
}

pub fn zone(mob: KindId, at: Point, properties: &[(&str, &str)]) -> String {
    object("mobs", at, &[&[("mob", &*mob.to_string())], properties].concat(), "<point/>")
}

/// Adds objects to the test map, a line each, with ids from 2.
pub fn place(game: &Path, objects: &[String]) {
    let objects: String = (2..).zip(objects).map(|(id, object)| format!("\n<object id=\"{id}\" {object}")).collect();
    edit(&game.join("maps/test.tmx"), |map| map.replace("</objectgroup>", &(objects + "</objectgroup>")));
}

pub fn edit(file: &Path, change: impl FnOnce(String) -> String) {
    fs::write(file, change(fs::read_to_string(file).unwrap())).unwrap();
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}
