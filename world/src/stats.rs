//! What a character's role and worn equipment come to.

use crate::{
    content::{BagType, ItemTables, MAX_STAT, MAX_WALK_SPEED, Role, Stat},
    items::Inventory,
};
use shaddock_protocol::msg;

/// Flat bonuses add to the role's value, and the sum of the percentages applies to that.
pub fn of(role: &Role, items: &Inventory, tables: &ItemTables) -> msg::Stats {
    let active = items.bag(items.own_bag(BagType::Equipment)).map_or(0, |bag| bag.active_set);
    let pieces = items.items_in(items.own_bag(BagType::Equipment)).map(|(_, item)| item);
    let worn: Vec<_> = pieces.filter(|item| item.is_in_set(active) && tables.kinds.contains_key(&item.kind)).collect();
    let bonus =
        |name: &str| worn.iter().filter_map(|item| item.numbers.get(name)).map(|&n| i128::from(n)).sum::<i128>();
    let total = |stat: Stat, base: u32, least: u32, most: u32| {
        let (flat, percent) = (i128::from(base) + bonus(stat.word()), 100 + bonus(&stat.percent_word()));
        (flat.max(0).saturating_mul(percent.max(0)) / 100).clamp(least.into(), most.into()) as u32
    };
    msg::Stats {
        max_hp: total(Stat::MaxHp, role.max_hp, 1, MAX_STAT),
        attack_value: total(Stat::Attack, role.attack, 0, MAX_STAT),
        defence_value: total(Stat::Defence, role.defence, 0, MAX_STAT),
        walk_speed: total(Stat::WalkSpeed, role.walk_speed, 1, MAX_WALK_SPEED),
    }
}
