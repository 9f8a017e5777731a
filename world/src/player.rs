//! A character's stay in an area: entering, looking, being saved and leaving.

use crate::{
    Area, Character, Save, SessionId,
    ai::Mind,
    area::Signal,
    combat::Fighter,
    dispatcher::Handle,
    scene::{EntityKey, EntityType, Lens, TOWER_SIZE, TypeSet},
};
use shaddock_protocol::{Code, PlayerId, Push, Refusal, msg};
use std::mem;

const DEFAULT_VIEW_RANGE: u8 = 2;
/// Once a client's snapshots have held this many, its next must wait for the next tick.
const SNAPSHOT_ENTITIES_PER_TICK: usize = 100;
const CHECKPOINT_FRAMES: u32 = 50;

#[derive(Debug)]
pub(crate) struct Player {
    pub session: SessionId,
    /// Its position, health and condition are those of the last save; the scene and the fighter have the true ones.
    pub character: Character,
    /// The last that went into the value lane, and the last that came out of it.
    pub told_stats: msg::Stats,
    pub confirmed_stats: msg::Stats,
    /// Kept from the last save until the items change, so that a checkpoint costs no more for a rich character.
    pub encoded_items: Option<Vec<u8>>,
    unsaved: bool,
    /// The tick of its last snapshot, and how many entities its snapshots held in that tick.
    shown: (u32, usize),
    checkpoint_timer: Handle,
    pub checkout_timer: Handle,
}

impl Area {
    /// Takes over a character. Its client gets its first picture from `enterScene`.
    pub fn enter(&mut self, session: SessionId, mut character: Character) -> Result<(), Refusal> {
        let content = self.setup.content.clone();
        // The content may have changed since the save.
        let mut items = character.items.begin(&content.items);
        items.provide_bags()?;
        crate::equipment::keep_one_piece_a_slot(&mut items)?;
        items.commit();
        let root = character.items.root();
        let fighter =
            Fighter::new(character.role(&content)?, root.level(), character.sums(&content)?, Mind::of_player());
        let (id, kind_id, name) = (character.id.0, root.kind.0, character.name().to_owned());
        let mut looks = msg::Entity { id, kind_id, name, ..Default::default() };
        fighter.dress(&mut looks);
        looks.hp = Some(character.hp.min(fighter.hp));

        if character.area != self.setup.id || !self.scene.map().is_open(character.position) {
            (character.area, character.position) = (self.setup.id, self.scene.map().birth_point(&mut self.dice));
        }

        let key = self.scene.spawn(EntityType::Player, character.position, looks);
        let (told_stats, hp, condition) =
            (character.report(&content, fighter.stats), character.hp, character.condition.clone());
        let (encoded_items, unsaved, shown, checkpoint_timer, checkout_timer) = Default::default();
        self.players.insert(
            key,
            Player {
                session,
                character,
                told_stats,
                confirmed_stats: told_stats,
                encoded_items,
                unsaved,
                shown,
                checkpoint_timer,
                checkout_timer,
            },
        );
        self.fighters.insert(key, fighter);
        self.resume_condition(key, hp, condition);
        self.sessions.insert(session, key);
        self.present.insert(PlayerId(id), key);
        Ok(())
    }

    /// Removes the session's character. Its last save is in the next [`Area::poll_commit`].
    pub fn leave(&mut self, session: SessionId) {
        let Some(key) = self.sessions.remove(&session) else { return };
        self.abandon_trade(key, "has left");
        let save = self.save_of(key);
        let farewell = msg::UserLeave { code: Code::OK, player_id: save.id.0 };
        self.present.remove(&save.id);
        self.next_commit.saves.push(save);
        self.scene.broadcast(&[self.scene.spot_of(key)], &[key], Push::OnUserLeave(farewell));
        self.remove_fighter(key);
        self.players.remove(key);
    }

    pub(crate) fn enter_scene(&mut self, key: EntityKey) -> Result<msg::EnterSceneResponse, Refusal> {
        let (tick, Player { session, shown: (shown_at, shown), .. }) = (self.scene.tick(), &self.players[key]);
        let shown = if *shown_at == tick { *shown } else { 0 };
        if shown >= SNAPSHOT_ENTITIES_PER_TICK {
            return Err(Code::RateLimited.because("in a crowd, enterScene is answered once a tick"));
        }
        // Only now, or a flush could bring pushes before the first picture.
        if !self.scene.is_watching(key) {
            let range = DEFAULT_VIEW_RANGE.min(self.setup.max_view_range);
            self.scene.watch(key, *session, Lens { range, types: TypeSet::ALL });
        }
        let entities = self.scene.snapshot(key);
        let msg::Entities { player, mob, npc, item, equipment } = &entities;
        self.players[key].shown =
            (tick, shown + [player, mob, npc, item, equipment].map(Vec::len).iter().sum::<usize>());

        let (entity, fighter, Player { character, confirmed_stats, .. }) =
            (&self.scene[key], &self.fighters[key], &self.players[key]);
        let player = msg::Player {
            entity_id: entity.id().0,
            x: entity.position().x,
            y: entity.position().y,
            path: if entity.is_walking() { entity.remaining_path() } else { Vec::new() },
            hp: fighter.hp,
            mp: fighter.mp,
            buffs: entity.looks.buffs.clone(),
            max_hp: entity.looks.max_hp,
            walk_speed: entity.looks.walk_speed,
            ..character.describe_with(*confirmed_stats)
        };
        Ok(msg::EnterSceneResponse {
            code: Code::OK,
            message: String::new(),
            entities: Some(entities),
            cur_player: Some(player),
            map: Some(self.content().map_info.clone()),
            vitals: Some(self.vitals_of(key)),
            pvp: self.content().pvp,
            tick,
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

    /// Makes sure that a player's position and condition are saved within a few seconds.
    pub(crate) fn plan_checkpoint(&mut self, key: EntityKey) {
        let Some(timer) = self.players.get(key).map(|player| player.checkpoint_timer) else { return };
        self.players[key].checkpoint_timer = self.remind(timer, CHECKPOINT_FRAMES, key, Signal::Checkpoint);
    }

    pub(crate) fn checkpoint(&mut self, key: EntityKey) {
        self.mark_unsaved(key);
        if self.scene[key].is_walking() {
            self.plan_checkpoint(key);
        }
    }

    pub(crate) fn mark_unsaved(&mut self, key: EntityKey) {
        if !mem::replace(&mut self.players[key].unsaved, true) {
            self.unsaved.push(key);
        }
    }

    pub(crate) fn save_of(&mut self, key: EntityKey) -> Save {
        let condition = self.condition_of(key);
        let Player { character, encoded_items, unsaved, .. } = &mut self.players[key];
        (*unsaved, character.position) = (false, self.scene[key].position());
        (character.hp, character.condition) = (self.fighters[key].hp, condition);
        character.save_with(encoded_items.get_or_insert_with(|| character.encode_items()).clone())
    }
}
