//! Experience, levels, and learning skills. All three are items, and change through the bags' one entry point.

use crate::{
    Area,
    content::{BagType, CombatRules},
    items::{ItemError, LEVEL, Mint, Transaction},
    scene::EntityKey,
};
use shaddock_protocol::{KindId, Push, Refusal, msg};

/// Runs at the end of every transaction, so that experience from any source and the levels it earns land together.
pub(crate) fn settle_level(items: &mut Transaction, rules: &CombatRules, mint: &mut Mint) -> Result<(), ItemError> {
    let (experience, level) = (items.count_of(items.tables, rules.experience_item), items.root().level());
    let gained =
        (level + 1..=rules.max_level).take_while(|&next| experience >= rules.experience_for(next)).count() as u32;
    if gained > 0 {
        items.set_number(items.root_id(), LEVEL, (level + gained).into())?;
        rules.skill_point_item.map_or(Ok(()), |points| items.acquire(points, gained, mint))?;
    }
    Ok(())
}

impl Area {
    /// Experience stops at what the last level takes.
    pub(crate) fn gain_experience(&mut self, key: EntityKey, amount: u64) {
        let rules = &self.setup.content.combat;
        let room = rules.experience_for(rules.max_level).saturating_sub(
            self.players[key].character.items.count_of(&self.setup.content.items, rules.experience_item),
        );
        let (Some(kind), count @ 1..) = (rules.experience_item, amount.min(room).min(u32::MAX.into()) as u32) else {
            return;
        };
        if let Err(refusal) = self.change_items([key], |[items], mint| Ok(items.acquire(kind, count, mint)?)) {
            self.confirm(key, Push::OnFailure(refusal.into()));
        }
    }

    pub(crate) fn learn_skill(&mut self, key: EntityKey, request: msg::LearnSkillRequest) -> Result<(), Refusal> {
        let (id, content) = (KindId(request.skill_id), self.setup.content.clone());
        self.change_items([key], |[items], mint| {
            let teaches = content.roles.get(&items.root().kind).is_some_and(|role| role.learns.contains(&id));
            let skill = content.items.skills.get(&(id, 1)).filter(|_| teaches);
            let skill = skill.ok_or_else(|| Refusal::new("your role cannot learn that skill"))?;
            if items.count_of(items.tables, Some(id)) > 0 {
                return Err(Refusal::new("you know that skill already"));
            }
            items.root().check_level(skill.needs_level)?;
            Ok(items.acquire(id, 1, mint)?)
        })
    }

    pub(crate) fn upgrade_skill(&mut self, key: EntityKey, request: msg::UpgradeSkillRequest) -> Result<(), Refusal> {
        let (id, content) = (KindId(request.skill_id), self.setup.content.clone());
        self.change_items([key], |[items], _| {
            let known = items.items_in(items.own_bag(BagType::Skill)).filter(|(_, item)| item.kind == id);
            let (level, item) = known
                .map(|(item_id, item)| (item.level(), item_id))
                .max()
                .ok_or_else(|| Refusal::new("you have not learnt that skill"))?;
            let next = content
                .items
                .skills
                .get(&(id, level + 1))
                .ok_or_else(|| Refusal::new("that skill is at its last level"))?;
            items.root().check_level(next.needs_level)?;
            let points =
                content.combat.skill_point_item.filter(|&points| items.count_of(items.tables, Some(points)) > 0);
            items.delete_kind(points.ok_or_else(|| Refusal::new("that takes a skill point"))?, 1)?;
            Ok(items.set_number(item, LEVEL, next.level.into())?)
        })
    }

    /// After a change to a player's items.
    pub(crate) fn review_growth(&mut self, key: EntityKey) {
        let (character, fighter) = (&self.players[key].character, &mut self.fighters[key]);
        fighter.sums = character.sums(&self.setup.content).unwrap_or(fighter.sums);
        let level = character.items.root().level();
        let rose = std::mem::replace(&mut fighter.level, level) < level;
        self.refresh(key);
        if rose {
            self.restore(key, u32::MAX, u32::MAX);
            self.confirm(key, Push::OnUpgrade(self.players[key].told_stats));
        }
    }

    pub(super) fn tell_stats(&mut self, key: EntityKey) {
        let Some(player) = self.players.get_mut(key) else { return };
        let stats = player.character.report(&self.setup.content, self.fighters[key].stats);
        if std::mem::replace(&mut player.told_stats, stats) != stats {
            self.unconfirmed_stats.push((key, stats));
            self.confirm(key, Push::OnStats(stats));
        }
    }
}
