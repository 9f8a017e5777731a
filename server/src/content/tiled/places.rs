//! The objects of a map that put something into the world: mob zones, patrol routes, NPCs and portals.

use super::{layers::property, shapes::Outline};
use crate::content::mobs::Cast;
use shaddock_protocol::{AreaId, KindId, Point};
use shaddock_world::{
    content::{MobZone, Patrol, PlacedNpc, Population},
    map::{Map, Rect},
};
use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc};
use tiled::{ObjectData, ObjectShape};

const MAX_MOBS: u64 = 1_000_000;
const PLACES: [&str; 5] = ["birth", "mobs", "patrol", "npc", "portal"];

pub struct Object {
    pub data: ObjectData,
    /// In lower case. An object with no class goes by its name.
    pub class: String,
    pub outline: Outline,
}

/// A fault, and the id of the object that has it.
pub type Complaint = (u32, String);
/// `None` where the cause lies in a table, and has been reported there.
type Outcome<T> = Result<T, Option<String>>;

impl Object {
    /// A tile object takes on its tile's class and properties, unless it has its own.
    pub fn new(object: &tiled::Object, outline: Outline) -> Self {
        let (mut data, tile) = (ObjectData::clone(object), object.get_tile().and_then(|tile| tile.get_tile()));
        for (name, value) in tile.iter().flat_map(|tile| &tile.properties) {
            data.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
        let classes = [&data.user_type].into_iter().chain(tile.as_ref().map(|tile| &tile.user_type));
        let class = classes.into_iter().find(|class| !class.is_empty()).unwrap_or(&data.name).trim().to_lowercase();
        Object { class, data, outline }
    }

    /// A place never blocks, even on a collision layer.
    pub fn is_place(&self) -> bool {
        PLACES.contains(&self.class.as_str())
    }

    pub fn rect(&self) -> Outcome<Rect> {
        match self.data.shape {
            ObjectShape::Rect { .. } | ObjectShape::Point(..) if self.data.rotation % 90.0 == 0.0 => {
                Ok(self.outline.bounds())
            }
            _ => Err(Some(format!("a {} zone must be an upright rectangle or a point", self.class))),
        }
    }

    fn number(&self, name: &str, default: Option<u32>, range: RangeInclusive<u32>) -> Outcome<u32> {
        let Some(text) = property(&self.data.properties, name) else {
            return default
                .ok_or_else(|| Some(format!("an object of class {} needs the property `{name}`", self.class)));
        };
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            Some(format!("`{name}` is {text:?}, but must be a whole number from {} to {}", range.start(), range.end()))
        })
    }

    fn id(&self, name: &str) -> Outcome<u32> {
        self.number(name, None, 0..=u32::MAX)
    }
}

/// One patrol object: its stops, and whether it goes round for ever.
type Route = (Vec<(Option<Point>, u32)>, bool);

pub fn populate(
    objects: &[Object],
    map: &Map,
    cast: &Cast,
    areas: &[AreaId],
    complaints: &mut Vec<Complaint>,
) -> Population {
    let mut note =
        |object: &Object, cause: Option<String>| complaints.extend(cause.map(|cause| (object.data.id(), cause)));
    let mut routes = BTreeMap::new();
    for object in objects.iter().filter(|object| object.class == "patrol") {
        if routes
            .insert(object.data.name.trim(), route(object, map).map_err(|cause| note(object, cause)).ok())
            .is_some()
        {
            note(object, Some(format!("another patrol is named {:?} too", object.data.name)));
        }
    }
    let (mut population, mut mobs) = (Population::default(), 0);
    for object in objects {
        let outcome = match object.class.as_str() {
            "mobs" => mob_zone(object, map, cast, &routes).and_then(|zone| {
                mobs += u64::from(zone.cap);
                population.zones.push(zone.into());
                (mobs <= MAX_MOBS).then_some(()).ok_or(Some(format!("a map holds at most {MAX_MOBS} mobs")))
            }),
            "npc" | "portal" => npc(object, map, cast, areas).map(|npc| population.npcs.push(npc)),
            // Other classes are the designer's own business, unless they look like one of these.
            class
                if !object.is_place()
                    && ["mob", "npc"].iter().any(|key| property(&object.data.properties, key).is_some()) =>
            {
                Err(Some(format!("its class {class:?} is none of {}", PLACES.join(", "))))
            }
            _ => Ok(()),
        };
        outcome.unwrap_or_else(|cause| note(object, cause));
    }
    population
}

fn route(object: &Object, map: &Map) -> Outcome<Route> {
    let rest_ms = object.number("rest_ms", Some(0), 0..=86_400_000)?;
    let mode = property(&object.data.properties, "mode").unwrap_or_else(|| "loop".into()).to_lowercase();
    let rounds = match mode.as_str() {
        "wait" => return Ok((vec![(None, rest_ms)], false)),
        "single" => 1,
        "loop" => object.number("rounds", Some(0), 0..=100)?,
        _ => return Err(Some(format!("`mode` is {mode:?}, but must be single, loop or wait"))),
    };
    if let Some(Point { x, y }) = object.outline.points().find(|&point| !map.is_open(point)) {
        return Err(Some(format!("the patrol's point at {x}, {y} is inside a wall or off the map")));
    }
    let stops: Vec<_> = object.outline.points().map(|point| (Some(point), rest_ms)).collect();
    Ok((stops.repeat(rounds.max(1) as usize), rounds == 0))
}

fn mob_zone(object: &Object, map: &Map, cast: &Cast, routes: &BTreeMap<&str, Option<Route>>) -> Outcome<MobZone> {
    let zone = map.zone(object.rect()?).ok_or(Some("the mob zone is inside a wall or off the map".to_owned()))?;
    let names = property(&object.data.properties, "patrol").unwrap_or_default();
    let names: Vec<_> = names.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    // Several routes make a composite, which starts over unless one of them never ends.
    let mut patrol = Patrol { stops: Vec::new(), again_from: (names.len() > 1).then_some(0) };
    for name in &names {
        let route = routes.get(name).ok_or_else(|| Some(format!("there is no patrol named {name:?}")))?;
        let (stops, endless) = route.as_ref().ok_or(None)?;
        if stops.iter().filter_map(|&(place, _)| place).any(|place| !map.connects(zone.open_point(), place)) {
            return Err(Some(format!("no way leads from the mob zone to all of the patrol {name:?}")));
        }
        let start = patrol.stops.len();
        patrol.stops.extend(stops);
        if *endless {
            patrol.again_from = Some(start);
            break;
        }
    }
    Ok(MobZone {
        zone,
        breed: cast.breed(KindId(object.id("mob")?))?,
        level: object.number("level", Some(1), 1..=1000)?,
        cap: object.number("cap", Some(1), 1..=MAX_MOBS as u32)?,
        refill_seconds: object.number("refill_seconds", Some(5), 1..=86_400)?,
        refill_count: object.number("refill_count", Some(3), 1..=1000)?,
        patrol: (!names.is_empty()).then(|| Arc::new(patrol)),
    })
}

fn npc(object: &Object, map: &Map, cast: &Cast, areas: &[AreaId]) -> Outcome<PlacedNpc> {
    let Rect { x, y, width, height } = object.outline.bounds();
    let position = Point { x: x.saturating_add(width / 2), y: y.saturating_add(height / 2) };
    let leads_to = (object.class == "portal").then(|| object.id("target").map(AreaId)).transpose()?;
    if !map.is_open(position) {
        Err(Some(format!("the {} stands inside a wall or off the map", object.class)))
    } else if !map.is_reachable(position) {
        Err(Some(format!("nobody can reach the {} from a birth zone", object.class)))
    } else if let Some(area) = leads_to.filter(|area| !areas.contains(area)) {
        Err(Some(format!("there is no area {area} in areas.toml")))
    } else {
        Ok(PlacedNpc { role: cast.npc(KindId(object.id("npc")?))?, position, leads_to })
    }
}
