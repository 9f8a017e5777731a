//! An area on the test game with no server around it, so that minutes of play take milliseconds. Its clients are
//! mirrors, which check every push as a bot's does.

use crate::rig::*;
use rand::SeedableRng;
use shaddock::content::Game;
use shaddock_bots::{Belongings, Mirror};
use shaddock_protocol::{AreaId, AreaRequest, EntityId, KindId, PlayerId, Point, Push, Response, msg};
use shaddock_world::{
    Area, AreaSetup, Character, Confirmation, Dice, Save, SessionId,
    content::Content,
    items::{ItemIds, Mint},
    scene::{Entity, EntityType},
};
use std::{collections::BTreeMap, path::Path, sync::Arc};
use tempfile::TempDir;

#[derive(Default)]
pub struct Client {
    pub mirror: Mirror,
    pub belongings: Belongings,
    pub pushes: Vec<Push>,
}

pub struct Stage {
    pub area: Area,
    pub content: Arc<Content>,
    pub clients: BTreeMap<u64, Client>,
    pub saves: BTreeMap<PlayerId, Save>,
    sessions: u64,
}

impl Stage {
    pub fn new(objects: &[String]) -> Self {
        Stage::with(objects, |_| {})
    }

    pub fn with(objects: &[String], adjust: impl FnOnce(&Path)) -> Self {
        let folder = TempDir::new().unwrap();
        write_game(folder.path());
        place(folder.path(), objects);
        adjust(folder.path());
        let content = Game::load(Some(folder.path())).unwrap_or_else(|faults| panic!("{faults}")).content;
        let setup =
            AreaSetup { content: content.clone(), id: AreaId(1), seed: 7, tick_zero_at: 0.0, max_view_range: 3 };
        let mut area = Area::new(setup);
        area.add_item_ids(1 << 40..1 << 41);
        Stage { area, content, clients: BTreeMap::new(), saves: BTreeMap::new(), sessions: 0 }
    }

    pub fn enter(&mut self, role: KindId, position: Point) -> u64 {
        let (number, mut ids) = (self.sessions + 1, ItemIds::default());
        ids.add(number << 20..(number + 1) << 20);
        let mint = &mut Mint { ids: &mut ids, dice: &mut Dice::seed_from_u64(number) };
        let character = Character::create(&self.content, &format!("p{number}"), role, mint).unwrap();
        self.admit(Character { id: PlayerId(number as u32), position, ..character })
    }

    /// Leaves, and enters again from the save.
    pub fn relog(&mut self, who: u64) -> u64 {
        let id = PlayerId(self.clients.remove(&who).unwrap().mirror.me.id);
        self.area.leave(SessionId(who));
        self.settle();
        self.admit(Character::load(&self.saves[&id]).unwrap())
    }

    fn admit(&mut self, character: Character) -> u64 {
        self.sessions += 1;
        let who = self.sessions;
        self.area.enter(SessionId(who), character).unwrap();
        self.clients.insert(who, Client::default());
        self.ok(who, msg::EnterSceneRequest {});
        self.ok(who, msg::ListRequest {});
        who
    }

    pub fn ask(&mut self, who: u64, request: impl Into<AreaRequest>) -> Response {
        let at_once = self.area.handle(SessionId(who), Some(1.into()), request.into());
        if let Some(Response::EnterSceneResponse(snapshot)) = &at_once {
            self.clients.get_mut(&who).unwrap().mirror = Mirror::new(snapshot.clone()).unwrap();
        }
        let confirmed = self.settle();
        at_once.or(confirmed).unwrap()
    }

    #[track_caller]
    pub fn ok(&mut self, who: u64, request: impl Into<AreaRequest>) {
        let response = self.ask(who, request);
        assert_eq!(response.code(), 200, "{response:?}");
    }

    #[track_caller]
    pub fn refused(&mut self, who: u64, request: impl Into<AreaRequest>, words: &str) {
        let response = self.ask(who, request);
        assert!(response.code() == 500 && format!("{response:?}").contains(words), "{response:?}");
    }

    pub fn ticks(&mut self, count: u32) {
        for _ in 0..count {
            self.area.tick();
            self.settle();
        }
    }

    /// Returns how many ticks it took.
    #[track_caller]
    pub fn until(&mut self, mut wanted: impl FnMut(&Stage) -> bool) -> u32 {
        for ticks in 0..3000 {
            if wanted(self) {
                return ticks;
            }
            self.ticks(1);
        }
        panic!("it did not happen in five minutes");
    }

    pub fn me(&self, who: u64) -> &msg::Player {
        &self.clients[&who].mirror.me
    }

    pub fn entity(&self, id: u32) -> Option<&Entity> {
        self.area.scene().entities().map(|(_, entity)| entity).find(|entity| entity.id() == EntityId(id))
    }

    pub fn position(&self, id: u32) -> Point {
        self.entity(id).unwrap().position()
    }

    pub fn all(&self, entity_type: EntityType) -> Vec<u32> {
        let entities = self.area.scene().entities().map(|(_, entity)| entity);
        entities.filter(|entity| entity.entity_type() == entity_type).map(|entity| entity.id().0).collect()
    }

    pub fn mobs(&self) -> Vec<u32> {
        self.all(EntityType::Mob)
    }

    /// The blows that `who` has been told of.
    pub fn blows(&self, who: u64) -> Vec<msg::Attack> {
        self.clients[&who]
            .pushes
            .iter()
            .filter_map(|push| if let Push::OnAttack(blow) = push { Some(*blow) } else { None })
            .collect()
    }

    /// Flushes and commits. Returns the answer that waited for the commit, if any.
    fn settle(&mut self) -> Option<Response> {
        let (commit, mut answer) = (self.area.poll_commit(), None);
        self.saves.extend(commit.saves.into_iter().map(|save| (save.id, save)));
        self.area.commit_landed();
        let batch = self.area.poll_batch().unwrap_or_default();
        let flushed = batch.deliveries.iter().flat_map(|(session, runs)| {
            let places = runs.clone().flat_map(|run| batch.runs[run as usize].clone());
            places.filter_map(|place| {
                Some((*session, Confirmation::Push(batch.pushes[batch.tape[place as usize] as usize].clone()?)))
            })
        });
        for (SessionId(who), message) in flushed.chain(commit.confirmations) {
            let Some(client) = self.clients.get_mut(&who) else { continue };
            match message {
                Confirmation::Push(push) => {
                    client.mirror.apply(&push).unwrap();
                    client.belongings.apply(&push);
                    client.pushes.push(push);
                }
                Confirmation::Response(_, response) => {
                    if let Response::ListResponse(list) = &*response {
                        client.belongings.replace(list.clone());
                    }
                    answer = Some(*response);
                }
            }
        }
        answer
    }
}

pub fn attack(target_id: u32) -> msg::AttackRequest {
    msg::AttackRequest { target_id }
}

pub fn skill(skill_id: u32, target_id: u32) -> msg::UseSkillRequest {
    msg::UseSkillRequest { skill_id, target_id }
}

pub fn go(to: Point) -> msg::MoveRequest {
    msg::MoveRequest { path: Vec::new(), to: Some(to) }
}
