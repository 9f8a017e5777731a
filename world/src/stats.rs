//! What a character's role, level, equipment, passive skills and buffs come to.

use crate::{
    content::{Aim, BagType, CombatRules, ItemTables, MAX_STAT, MAX_WALK_SPEED, Modifier, Role, Stat},
    items::Inventory,
};
use std::ops::Index;

const COUNT: usize = Stat::ALL.len();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats([u32; COUNT]);

/// For each stat, a flat value and the sum of the percentages that apply to it.
#[derive(Clone, Copy, Debug)]
pub struct Sums([(i64, i64); COUNT]);

impl Index<Stat> for Stats {
    type Output = u32;

    fn index(&self, stat: Stat) -> &u32 {
        &self.0[stat as usize]
    }
}

impl Sums {
    pub fn of_role(role: &Role, level: u32, rules: &CombatRules) -> Self {
        let grown = |value| rules.grown(value, level).min(MAX_STAT.into()) as u32;
        let base = |stat| match stat {
            Stat::MaxHp => grown(role.max_hp),
            Stat::MaxMp => grown(role.max_mp),
            Stat::Attack => grown(role.attack),
            Stat::Defence => grown(role.defence),
            Stat::WalkSpeed => role.walk_speed,
            Stat::AttackSpeed => role.attack_speed,
            Stat::HitRate => role.hit_rate,
            Stat::DodgeRate => role.dodge_rate,
        };
        Sums(std::array::from_fn(|index| (base(Stat::ALL[index]).into(), 0)))
    }

    /// Adds the active wear set and the passive skills.
    pub fn with_items(mut self, items: &Inventory, tables: &ItemTables) -> Self {
        let active = items.bag(items.own_bag(BagType::Equipment)).map_or(0, |bag| bag.active_set);
        let pieces = items.items_in(items.own_bag(BagType::Equipment)).map(|(_, item)| item);
        for piece in pieces.filter(|item| item.is_in_set(active) && tables.kinds.contains_key(&item.kind)) {
            for (name, &value) in &piece.numbers {
                match (Stat::from_word(name), name.strip_suffix('%').and_then(Stat::from_word)) {
                    (Some(stat), _) => self.add(stat, value, 0),
                    (_, Some(stat)) => self.add(stat, 0, value),
                    _ => {}
                }
            }
        }
        let skills =
            items.items_in(items.own_bag(BagType::Skill)).filter_map(|(_, item)| tables.skill(item.kind, item.level()));
        self.with(skills.filter(|skill| skill.target == Aim::Passive).flat_map(|skill| &skill.bonuses))
    }

    pub fn with<'a>(mut self, modifiers: impl Iterator<Item = &'a Modifier>) -> Self {
        modifiers.for_each(|modifier| self.add(modifier.stat, modifier.flat.into(), modifier.percent.into()));
        self
    }

    pub fn total(self) -> Stats {
        Stats(std::array::from_fn(|index| {
            let (least, most) = match Stat::ALL[index] {
                Stat::WalkSpeed => (1, MAX_WALK_SPEED),
                Stat::MaxHp | Stat::AttackSpeed => (1, MAX_STAT),
                _ => (0, MAX_STAT),
            };
            let (flat, percent) = self.0[index];
            (flat.max(0).saturating_mul(percent.saturating_add(100).max(0)) / 100).clamp(least, most.into()) as u32
        }))
    }

    fn add(&mut self, stat: Stat, flat: i64, percent: i64) {
        let sums = &mut self.0[stat as usize];
        *sums = (sums.0.saturating_add(flat), sums.1.saturating_add(percent));
    }
}
