//! Reads brains, drop tables, mobs and NPCs, and checks what they refer to.

use super::{
    Reader,
    items::Catalogue,
    table::{Row, Table},
};
use serde::Deserialize;
use shaddock_protocol::KindId;
use shaddock_world::{
    ai::{Action, Spec, Tree},
    content::{Breed, Drops, MAX_STAT, Npc, Role},
    scene::TOWER_SIZE,
};
use std::{collections::BTreeMap, sync::Arc};

/// So that one kill cannot cover the ground.
const MAX_STACKS: u64 = 100;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct BrainRow {
    name: String,
    tree: Spec,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct MobRow {
    role: KindId,
    brain: String,
    sight: Option<u32>,
    leash: Option<u32>,
    #[serde(default)]
    experience: u32,
    drops: Option<String>,
}

/// Who a map can place.
pub struct Cast {
    pub breeds: BTreeMap<KindId, Arc<Breed>>,
    pub npcs: BTreeMap<KindId, Npc>,
    mob_rows: Table<MobRow>,
    npc_rows: Table<Npc>,
}

impl Cast {
    /// The error is `None` if the cause lies in `mobs.toml`, and has been reported there.
    pub fn breed(&self, id: KindId) -> Result<Arc<Breed>, Option<String>> {
        let has_row = self.mob_rows.may_hide(id.0) || self.mob_rows.rows.iter().any(|row| row.role == id);
        self.breeds.get(&id).cloned().ok_or_else(|| (!has_row).then(|| format!("there is no mob {id} in mobs.toml")))
    }

    pub fn npc(&self, id: KindId) -> Result<KindId, Option<String>> {
        let missing = || (!self.npc_rows.may_hide(id.0)).then(|| format!("there is no NPC {id} in npcs.toml"));
        self.npcs.get(&id).map(|npc| npc.role).ok_or_else(missing)
    }
}

impl Reader {
    pub(super) fn cast(&mut self, catalogue: &Catalogue, roles: &Table<Role>) -> Cast {
        let brains = self.table("brains.toml", "brain", |brain: &BrainRow| brain.name.clone());
        let drops = self.table("drops.toml", "drops", |drops: &Drops| drops.name.clone());
        let mob_rows = self.table("mobs.toml", "mob", |mob: &MobRow| mob.role);
        let npc_rows = self.table("npcs.toml", "npc", |npc: &Npc| npc.role);
        let trees: BTreeMap<_, _> =
            brains.rows.iter().map(|brain| (&brain.name, Arc::new(self.compile(catalogue, brain)))).collect();
        drops.rows.iter().for_each(|row| self.check_drops(catalogue, row));

        let mut breeds = BTreeMap::new();
        for mob in &mob_rows.rows {
            let (role, brain) = (self.find_role(roles, mob, mob.role), trees.get(&mob.brain));
            let table = drops.rows.iter().find(|row| Some(&row.name) == mob.drops.as_ref());
            if brain.is_none() && brains.is_whole {
                self.faults.add(mob.place_of("brain"), format!("there is no brain {:?} in brains.toml", mob.brain));
            }
            if let Some(name) = mob.drops.as_ref().filter(|_| table.is_none() && drops.is_whole) {
                self.faults.add(mob.place_of("drops"), format!("there is no table {name:?} in drops.toml"));
            }
            let (sight, leash) = (mob.sight.unwrap_or(220), mob.leash.unwrap_or(500));
            // A mob is sure to be awake only for players in the towers next to its own.
            self.check_range(mob, "sight", sight, 0..=TOWER_SIZE);
            self.check_range(mob, "leash", leash, 1..=100_000);
            self.check_range(mob, "experience", mob.experience, 0..=MAX_STAT);
            let (Some(role), Some(brain)) = (role, brain) else { continue };
            if role.basic_skill.is_none() && brain.actions().any(|action| action == Action::Attack) && roles.is_whole {
                self.faults
                    .add(mob.place_of("brain"), format!("this brain attacks, but role {} has no basic_skill", role.id));
            }
            let drops = table.map(|row| Drops::clone(row));
            breeds.insert(
                role.id,
                Arc::new(Breed {
                    role: role.clone(),
                    brain: brain.clone(),
                    sight,
                    leash,
                    experience: mob.experience,
                    drops,
                }),
            );
        }
        for npc in &npc_rows.rows {
            self.find_role(roles, npc, npc.role);
            for (index, line) in npc.says.iter().enumerate().filter(|(_, line)| line.len() > 10_000) {
                self.faults
                    .add(npc.place_of(&format!("says.{index}")), format!("a line of {} bytes is too long", line.len()));
            }
        }
        Cast { breeds, npcs: npc_rows.values().map(|npc| (npc.role, npc)).collect(), mob_rows, npc_rows }
    }

    fn compile(&mut self, catalogue: &Catalogue, brain: &Row<BrainRow>) -> Tree {
        let tree = Tree::compile(&brain.tree);
        for action in tree.actions() {
            match action {
                Action::Cast(skill) => self.check_active_skill(catalogue, brain.place_of("name"), skill),
                Action::Flee(pixels) | Action::CallForHelp(pixels) if pixels > 3000 => {
                    self.faults
                        .add(brain.place_of("name"), format!("a distance in a brain is at most 3000, not {pixels}"));
                }
                _ => {}
            }
        }
        tree
    }

    fn check_drops(&mut self, catalogue: &Catalogue, row: &Row<Drops>) {
        let stacks = |reader: &mut Reader, path: String, item, count: u32| {
            let kind = reader.find_item(catalogue, row.place_of(&path), item);
            if kind.is_some_and(|kind| !kind.item_type.can_change_hands()) {
                reader.faults.add(row.place_of(&path), format!("item {item} cannot lie on the ground"));
            } else if count == 0 {
                reader.faults.add(row.place_of(&path), "a count is at least 1, and a range has its lower bound first");
            }
            u64::from(kind.map_or(0, |kind| count.div_ceil(kind.stack.max(1))))
        };
        let always =
            row.always.iter().enumerate().map(|(index, reward)| (format!("always.{index}"), reward.item, reward.count));
        let always: u64 = always.map(|(path, item, count)| stacks(self, path, item, count)).sum();
        let entries = row.entries.iter().enumerate().map(|(index, entry)| {
            let [low, high] = entry.count;
            stacks(self, format!("entries.{index}"), entry.item, if (1..=high).contains(&low) { high } else { 0 })
        });
        let most = always + entries.max().unwrap_or(0) * row.rolls.len().saturating_sub(1) as u64;
        if most > MAX_STACKS && catalogue.is_whole() {
            self.faults
                .add(row.place_of("name"), format!("one kill could drop {most} stacks; the limit is {MAX_STACKS}"));
        } else if row.rolls.len() < 2 && !row.entries.is_empty() {
            self.faults.add(row.place_of("entries"), "`entries` need `rolls`, such as [50, 50]");
        }
    }

    fn find_role<'a, T>(&mut self, roles: &'a Table<Role>, row: &Row<T>, id: KindId) -> Option<&'a Role> {
        let role = roles.rows.iter().find(|role| role.id == id);
        if role.is_none() && !roles.may_hide(id.0) {
            self.faults.add(row.place_of("role"), format!("there is no role {id} in roles.toml"));
        }
        role.map(|role| &**role)
    }
}
