//! Skills, buffs and the numbers in the formulas.

use super::{Stat, one, words::words};
use serde::{Deserialize, Serialize};
use shaddock_protocol::KindId;

words! {
    /// Whom a skill is aimed at. A passive one is never used: its bonuses count while it is known.
    Aim { Enemy = "enemy", Caster = "self", Passive = "passive", }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all(serialize = "camelCase"))]
pub struct Skill {
    pub item: KindId,
    #[serde(default = "one")]
    pub level: u32,
    #[serde(default = "one")]
    pub needs_level: u32,
    #[serde(default = "enemy")]
    pub target: Aim,
    #[serde(default)]
    pub range: u32,
    /// Above 0 it strikes every enemy this near to its target.
    #[serde(default)]
    pub radius: u32,
    #[serde(default)]
    pub mana: u32,
    #[serde(default)]
    pub cooldown_ms: u32,
    #[serde(default)]
    pub cast_ms: u32,
    /// The longest that it can be charged, over which its damage grows to `charged_percent`.
    #[serde(default)]
    pub charge_ms: u32,
    #[serde(default)]
    pub damage_percent: u32,
    #[serde(default)]
    pub charged_percent: u32,
    /// A buff for each enemy that it hits.
    pub inflicts: Option<KindId>,
    /// A buff for its user.
    pub grants: Option<KindId>,
    #[serde(default)]
    pub bonuses: Vec<Modifier>,
}

fn enemy() -> Aim {
    Aim::Enemy
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    pub stat: Stat,
    #[serde(default)]
    pub flat: i32,
    #[serde(default)]
    pub percent: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all(serialize = "camelCase"))]
pub struct Buff {
    pub id: KindId,
    pub name: String,
    pub duration_ms: u32,
    #[serde(default)]
    pub bonuses: Vec<Modifier>,
    #[serde(default)]
    pub stuns: bool,
    /// How often it damages or heals; 0 for never.
    #[serde(default)]
    pub pulse_ms: u32,
    #[serde(default)]
    pub damage_percent: u32,
    #[serde(default)]
    pub heal_percent: u32,
}

/// `docs/combat.md` has the formulas.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default, rename_all(serialize = "camelCase"))]
pub struct CombatRules {
    /// Without it nobody gains experience.
    pub experience_item: Option<KindId>,
    pub skill_point_item: Option<KindId>,
    pub max_level: u32,
    pub experience_base: u32,
    pub growth_percent: u32,
    pub experience_percent_per_level: u32,
    pub max_experience_percent: u32,
    pub gap_divisor: f64,
    pub weak_factor: f64,
    pub armour_divisor: f64,
    pub armour_exponent: f64,
    pub spread_percent: u32,
    pub revive_seconds: u32,
    pub revive_percent: u32,
    /// How long after its last blow, given or taken, a player starts to regain health.
    pub calm_seconds: u32,
    pub hp_regeneration_percent: u32,
    pub mp_regeneration_percent: u32,
    pub notice_hate: u32,
    pub hit_hate: u32,
}

impl Default for CombatRules {
    fn default() -> Self {
        CombatRules {
            experience_item: None,
            skill_point_item: None,
            max_level: 100,
            experience_base: 100,
            growth_percent: 30,
            experience_percent_per_level: 20,
            max_experience_percent: 500,
            gap_divisor: 5.0,
            weak_factor: 0.8,
            armour_divisor: 5.0,
            armour_exponent: 0.33,
            spread_percent: 10,
            revive_seconds: 5,
            revive_percent: 50,
            calm_seconds: 5,
            hp_regeneration_percent: 4,
            mp_regeneration_percent: 3,
            notice_hate: 1,
            hit_hate: 6,
        }
    }
}

impl CombatRules {
    /// All the experience that it takes to reach `level`.
    pub fn experience_for(&self, level: u32) -> u64 {
        u64::from(self.experience_base).saturating_mul(u64::from(level.saturating_sub(1)).pow(2))
    }

    /// A value of level 1, grown to `level`.
    pub fn grown(&self, value: u32, level: u32) -> u64 {
        let percent = 100 + u64::from(self.growth_percent) * u64::from(level.saturating_sub(1));
        u64::from(value).saturating_mul(percent) / 100
    }

    /// A plain blow, before its skill and chance have their say.
    pub fn blow(&self, attack: u32, defence: u32) -> f64 {
        let (attack, defence) = (f64::from(attack), f64::from(defence));
        let gap = 1.0 + (attack - defence).abs().sqrt() / self.gap_divisor;
        let edge = if attack > defence { gap } else { self.weak_factor / gap };
        // The standard library's `powf` differs from one system to the next.
        attack * edge / libm::pow(1.0 + defence / self.armour_divisor, self.armour_exponent)
    }

    /// What a mob that is worth `base` at level 1 gives a player.
    pub fn experience_from(&self, base: u32, mob_level: u32, player_level: u32) -> u64 {
        let lead = i64::from(mob_level) - i64::from(player_level);
        let percent =
            (100 + lead * i64::from(self.experience_percent_per_level)).clamp(0, self.max_experience_percent.into());
        self.grown(base, mob_level).saturating_mul(percent as u64) / 100
    }
}
