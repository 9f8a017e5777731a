//! A character's stay in an area: entering, looking, being saved and leaving.

use crate::{
    Area, Character, Save, SessionId,
    area::Signal,
    dispatcher::Handle,
    scene::{EntityKey, EntityType, Lens, TOWER_SIZE, TypeSet},
};
use shaddock_protocol::{Code, Push, Refusal, msg};
use std::mem;

const DEFAULT_VIEW_RANGE: u8 = 2;
const CHECKPOINT_FRAMES: u32 = 50;

pub(crate) struct Player {
    /// Its position is that of the last save; the scene has the true one.
    character: Character,
    unsaved: bool,
    checkpoint_timer: Handle,
    pub checkout_timer: Handle,
}

impl Area {
    /// Takes over a character. Its client gets its first picture from `enterScene`.
    pub fn enter(&mut self, session: SessionId, mut character: Character) -> Result<(), Refusal> {
        let msg::Player { id, kind_id, name, level, walk_speed, hp, max_hp, .. } =
            character.describe(&self.setup.content)?;
        // The content may have changed since the save.
        if character.area != self.setup.id || !self.scene.map().is_open(character.position) {
            (character.area, character.position) = (self.setup.id, self.scene.map().birth_point(&mut self.dice));
        }
        let looks = msg::Entity { id, kind_id, name, level, walk_speed, hp: Some(hp), max_hp, ..Default::default() };
        let key = self.scene.spawn(EntityType::Player, character.position, looks);
        let range = DEFAULT_VIEW_RANGE.min(self.setup.max_view_range);
        self.scene.watch(key, session, Lens { range, types: TypeSet::ALL });
        let (checkpoint_timer, checkout_timer) = Default::default();
        self.players.insert(key, Player { character, unsaved: false, checkpoint_timer, checkout_timer });
        self.sessions.insert(session, key);
        Ok(())
    }

    /// Removes the session's character. Its last save is among the next [`Area::poll_saves`].
    pub fn leave(&mut self, session: SessionId) {
        let Some(key) = self.sessions.remove(&session) else { return };
        let save = self.save_of(key);
        let farewell = msg::UserLeave { code: Code::OK, player_id: save.id.0 };
        self.departed.push(save);
        self.scene.broadcast(&[self.scene.spot_of(key)], &[key], Push::OnUserLeave(farewell));
        self.router.cancel(key);
        self.players.remove(key);
        self.scene.despawn(key);
    }

    /// The characters to commit, all in one transaction.
    pub fn poll_saves(&mut self) -> Vec<Save> {
        let mut saves = mem::take(&mut self.departed);
        for key in mem::take(&mut self.unsaved) {
            if self.players.contains_key(key) {
                saves.push(self.save_of(key));
            }
        }
        saves
    }

    pub(crate) fn enter_scene(&mut self, key: EntityKey) -> Result<msg::EnterSceneResponse, Refusal> {
        let entity = &self.scene[key];
        let player = msg::Player {
            entity_id: entity.id().0,
            x: entity.position().x,
            y: entity.position().y,
            path: if entity.is_walking() { entity.remaining_path() } else { Vec::new() },
            ..self.players[key].character.describe(&self.setup.content)?
        };
        Ok(msg::EnterSceneResponse {
            code: Code::OK,
            message: String::new(),
            entities: Some(self.scene.snapshot(key)),
            cur_player: Some(player),
            map: Some(self.setup.content.area_or_first(self.setup.id).map_info.clone()),
            tick: self.scene.tick(),
            tick_zero_at: self.setup.tick_zero_at,
        })
    }

    pub(crate) fn change_view(
        &mut self,
        key: EntityKey,
        msg::ChangeViewRequest { width, height, types }: msg::ChangeViewRequest,
    ) -> Result<msg::ChangeViewResponse, Refusal> {
        if !(width > 0.0 && height > 0.0) {
            return Err(Refusal::new("changeView needs a width and a height above zero"));
        }
        let types = match &types[..] {
            [] => TypeSet::ALL,
            names => {
                names.iter().map(|name| name.parse::<EntityType>()).collect::<Result<_, _>>().map_err(Refusal::new)?
            }
        };
        let towers = (width.max(height) / f64::from(2 * TOWER_SIZE)).ceil();
        let range = (towers as u8).min(self.setup.max_view_range);
        self.scene.set_lens(key, Lens { range, types });
        Ok(msg::ChangeViewResponse { code: Code::OK, message: String::new(), range: range.into() })
    }

    /// Makes sure that the player's position is saved within a few seconds.
    pub(crate) fn plan_checkpoint(&mut self, key: EntityKey) {
        let timer = self.players[key].checkpoint_timer;
        self.players[key].checkpoint_timer = self.remind(timer, CHECKPOINT_FRAMES, key, Signal::Checkpoint);
    }

    pub(crate) fn checkpoint(&mut self, key: EntityKey) {
        if !mem::replace(&mut self.players[key].unsaved, true) {
            self.unsaved.push(key);
        }
        if self.scene[key].is_walking() {
            self.plan_checkpoint(key);
        }
    }

    fn save_of(&mut self, key: EntityKey) -> Save {
        let player = &mut self.players[key];
        player.unsaved = false;
        player.character.position = self.scene[key].position();
        player.character.save()
    }
}
