//! Reads buffs and the numbers in the formulas, and checks skills against them.

use super::{
    Reader,
    faults::Place,
    items::Catalogue,
    table::{Row, Table},
};
use shaddock_protocol::KindId;
use shaddock_world::content::{Aim, Buff, CombatRules, ItemType, Skill};

const DAY_MS: u32 = 86_400_000;

impl Reader {
    pub(super) fn buffs(&mut self) -> Table<Buff> {
        let buffs = self.table("buffs.toml", "buff", |buff: &Buff| buff.id);
        for buff in &buffs.rows {
            self.check_range(buff, "duration_ms", buff.duration_ms, 1..=DAY_MS);
            if buff.damage_percent > 0 || buff.heal_percent > 0 {
                self.check_range(buff, "pulse_ms", buff.pulse_ms, 1..=buff.duration_ms);
            }
        }
        self.resources.add_table("buffs", buffs.values());
        buffs
    }

    pub(super) fn check_skill(&mut self, skill: &Row<Skill>, buffs: &Table<Buff>) {
        self.check_range(skill, "range", skill.range, u32::from(skill.target == Aim::Enemy)..=3000);
        self.check_range(skill, "radius", skill.radius, 0..=3000);
        for (key, ms) in
            [("cooldown_ms", skill.cooldown_ms), ("cast_ms", skill.cast_ms), ("charge_ms", skill.charge_ms)]
        {
            self.check_range(skill, key, ms, 0..=DAY_MS);
        }
        if skill.charge_ms > 0 {
            self.check_range(skill, "charged_percent", skill.charged_percent, skill.damage_percent..=u32::MAX);
        }
        for (key, buff) in [("inflicts", skill.inflicts), ("grants", skill.grants)] {
            if let Some(id) = buff.filter(|&id| !buffs.may_hide(id.0) && buffs.rows.iter().all(|buff| buff.id != id)) {
                self.faults.add(skill.place_of(key), format!("there is no buff {id} in buffs.toml"));
            }
        }
        if skill.target != Aim::Passive && !skill.bonuses.is_empty() {
            self.faults
                .add(skill.place_of("bonuses"), "only a passive skill has bonuses; others give them through a buff");
        }
    }

    /// Checks a reference to a skill that is used, and not merely known.
    pub(super) fn check_active_skill(&mut self, catalogue: &Catalogue, place: Place, id: KindId) {
        self.check_item_type(catalogue, place.clone(), id, ItemType::Skill);
        if catalogue.tables.skill(id, 1).is_some_and(|skill| skill.target == Aim::Passive) {
            self.faults.add(place, format!("skill {id} is passive, and cannot be used"));
        }
    }

    pub(super) fn combat_rules(&mut self, catalogue: &Catalogue) -> CombatRules {
        let Some(rules) = self.keys::<CombatRules>("combat.toml") else { return CombatRules::default() };
        for (key, value, range) in [
            ("max_level", rules.max_level, 1..=1000),
            ("experience_base", rules.experience_base, 1..=1_000_000_000),
            ("growth_percent", rules.growth_percent, 0..=10_000),
            ("experience_percent_per_level", rules.experience_percent_per_level, 0..=10_000),
            ("spread_percent", rules.spread_percent, 0..=100),
            ("revive_seconds", rules.revive_seconds, 1..=86_400),
            ("revive_percent", rules.revive_percent, 1..=100),
            ("calm_seconds", rules.calm_seconds, 0..=86_400),
            ("notice_hate", rules.notice_hate, 1..=1_000_000),
            ("hit_hate", rules.hit_hate, 1..=1_000_000),
        ] {
            self.check_range(&rules, key, value, range);
        }
        for (key, value, range) in [
            ("gap_divisor", rules.gap_divisor, 0.001..=1e9),
            ("armour_divisor", rules.armour_divisor, 0.001..=1e9),
            ("weak_factor", rules.weak_factor, 0.0..=100.0),
            ("armour_exponent", rules.armour_exponent, 0.0..=10.0),
        ] {
            self.check_range(&rules, key, value, range);
        }
        // Each must fit one stack, or a full bag could stop a character from growing.
        let most = [rules.experience_for(rules.max_level), rules.max_level.into()];
        for ((key, item), most) in
            [("experience_item", rules.experience_item), ("skill_point_item", rules.skill_point_item)]
                .into_iter()
                .zip(most)
        {
            let Some(id) = item else { continue };
            self.check_item_type(catalogue, rules.place_of(key), id, ItemType::Experience);
            if catalogue.is_whole() && catalogue.tables.kinds.get(&id).is_some_and(|kind| u64::from(kind.stack) < most)
            {
                self.faults.add(
                    rules.place_of(key),
                    format!("by the last level a character has {most} of item {id}, more than its stack"),
                );
            }
        }
        self.resources.add_json("tables/combat.json", &*rules);
        rules.clone()
    }
}
