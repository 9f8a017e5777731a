//! NPCs, and portals, which are NPCs that name another area.

use crate::{
    Area,
    scene::{EntityKey, EntityType},
};
use rand::RngExt;
use shaddock_protocol::{EntityId, KindId, Push, Refusal, msg};

impl Area {
    pub(crate) fn place_npcs(&mut self) {
        for npc in &self.setup.content.area_or_first(self.setup.id).population.npcs {
            let key = self.scene.spawn(
                EntityType::Npc,
                npc.position,
                msg::Entity { kind_id: npc.role.0, ..Default::default() },
            );
            self.portals.extend(npc.leads_to.map(|area| (key, area)));
        }
    }

    pub(crate) fn npc_talk(&mut self, key: EntityKey, request: msg::NpcTalkRequest) -> Result<(), Refusal> {
        let npc = self
            .scene
            .seen_by(key, EntityId(request.target_id))
            .filter(|&npc| self.scene[npc].entity_type() == EntityType::Npc);
        self.pursue(key, npc.ok_or_else(|| Refusal::new("there is no such NPC in view"))?)
    }

    pub(crate) fn talk(&mut self, key: EntityKey, npc: EntityKey) {
        let lines =
            self.setup.content.npcs.get(&KindId(self.scene[npc].looks.kind_id)).map_or(&[][..], |npc| &npc.says);
        let npcword = lines.get(self.dice.random_range(0..lines.len().max(1))).cloned().unwrap_or_default();
        let target = self.portals.get(npc).map_or(0, |area| area.0);
        self.scene.tell(key, Push::OnNpcTalk(msg::NpcTalk { npc: self.scene[npc].id().0, npcword, target }));
    }
}
