//! What a kill is worth. Experience is shared by damage done, and loot is kept for a while for those who did any.

use super::hate::Grudge;
use crate::{
    Area, Dice,
    content::{Drops, MobZone, Reward},
    items::Mint,
    scene::EntityKey,
};
use rand::RngExt;
use shaddock_protocol::Point;

/// A message must be able to list them.
const MAX_EARNERS: usize = 32;
const SCATTER: i32 = 24;

impl Area {
    pub(super) fn share_spoils(&mut self, zone: &MobZone, at: Point, grudges: &[Grudge], killer: Option<EntityKey>) {
        let mut earners: Vec<_> = grudges.iter().filter(|grudge| grudge.damage > 0).collect();
        earners.sort_by_key(|grudge| std::cmp::Reverse(grudge.damage));
        let total: u64 = grudges.iter().map(|grudge| u64::from(grudge.damage)).sum();
        let killer_level =
            killer.and_then(|killer| self.fighters.get(killer)).map_or(zone.level, |killer| killer.level);
        for &&Grudge { id, damage, .. } in &earners {
            let Some(&player) = self.present.get(&id) else { continue };
            let whole = self.setup.content.combat.experience_from(
                zone.breed.experience,
                zone.level,
                self.fighters[player].level,
            );
            self.gain_experience(player, whole.saturating_mul(damage.into()).div_ceil(total));
        }

        let (content, Some(drops)) = (self.setup.content.clone(), &zone.breed.drops) else { return };
        let mut loot = Vec::new();
        for Reward { item, count } in roll(drops, zone.level.min(killer_level), &mut self.dice) {
            // Only an area that has run out of item ids fails here, and then there is nothing to drop.
            for item in (Mint { ids: &mut self.item_ids, dice: &mut self.dice })
                .stacks(&content.items, item, count)
                .unwrap_or_default()
            {
                let mut offset = || self.dice.random_range(-SCATTER..=SCATTER);
                let place = Point { x: at.x + offset(), y: at.y + offset() };
                loot.push((item, if self.scene.map().is_clear(at, place) { place } else { at }));
            }
        }
        let owners = earners.iter().take(MAX_EARNERS).map(|grudge| grudge.id.0).collect();
        self.lay_on_ground(loot, None, owners);
    }
}

fn roll(drops: &Drops, level: u32, dice: &mut Dice) -> Vec<Reward> {
    let entries: Vec<_> = drops.entries.iter().filter(|entry| entry.min_level <= level).collect();
    let mut rewards = drops.always.clone();
    for _ in 0..weighted(drops.rolls.iter().copied(), dice).unwrap_or(0) {
        if let Some(entry) = weighted(entries.iter().map(|entry| entry.weight), dice).map(|index| entries[index]) {
            rewards.push(Reward { item: entry.item, count: dice.random_range(entry.count[0]..=entry.count[1]) });
        }
    }
    rewards
}

fn weighted(mut weights: impl Iterator<Item = u32> + Clone, dice: &mut Dice) -> Option<usize> {
    let total = Some(weights.clone().map(u64::from).sum::<u64>()).filter(|&total| total > 0)?;
    let mut left = dice.random_range(0..total);
    weights.position(|weight| left.checked_sub(weight.into()).map(|rest| left = rest).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::DropEntry;
    use rand::SeedableRng;
    use shaddock_protocol::KindId;

    #[test]
    fn drops_follow_their_weights_and_levels() {
        let entry = |item, weight, min_level| DropEntry { item: KindId(item), count: [1, 1], weight, min_level };
        let entries = vec![entry(0, 3, 1), entry(1, 1, 1), entry(2, 0, 1), entry(3, 50, 9)];
        let drops = Drops {
            name: String::new(),
            always: vec![Reward { item: KindId(4), count: 1 }],
            rolls: vec![1, 0, 1],
            entries,
        };
        let (mut dice, mut counts) = (Dice::seed_from_u64(1), [0_i32; 5]);
        (0..4000).flat_map(|_| roll(&drops, 8, &mut dice)).for_each(|reward| counts[reward.item.0 as usize] += 1);
        assert!((counts[0] - 3000).abs() < 200 && (counts[1] - 1000).abs() < 100, "{counts:?}");
        assert_eq!(counts[2..], [0, 0, 4000]);
    }
}
