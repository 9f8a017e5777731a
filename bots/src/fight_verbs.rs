//! Fighting, learning and talking, and a hunter that needs no script.

use crate::{Bot, BotError};
use shaddock_protocol::{EntityId, KindId, Point, Push, msg};

type Outcome<T = ()> = Result<T, BotError>;

const KILLED: u32 = 2;

impl Bot {
    /// Sets the character on an enemy. It walks into range and strikes by itself.
    pub async fn attack(&mut self, target: EntityId) -> Outcome {
        self.act(msg::AttackRequest { target_id: target.0 }).await
    }

    /// On `target`, or on the current target or the bot itself.
    pub async fn use_skill(&mut self, skill: KindId, target: Option<EntityId>) -> Outcome {
        self.act(msg::UseSkillRequest { skill_id: skill.0, target_id: target.map_or(0, |target| target.0) }).await
    }

    pub async fn learn(&mut self, skill: KindId) -> Outcome {
        self.act(msg::LearnSkillRequest { skill_id: skill.0 }).await
    }

    pub async fn upgrade(&mut self, skill: KindId) -> Outcome {
        self.act(msg::UpgradeSkillRequest { skill_id: skill.0 }).await
    }

    /// Walks to an NPC, and returns what it says.
    pub async fn talk(&mut self, npc: EntityId) -> Outcome<msg::NpcTalk> {
        self.act(msg::NpcTalkRequest { target_id: npc.0 }).await?;
        self.until_push(|push| if let Push::OnNpcTalk(talk) = push { Some(talk.clone()) } else { None }).await
    }

    /// Attacks until the character has lost its target. Returns whether it struck the last blow.
    pub async fn fight(&mut self, target: EntityId) -> Outcome<bool> {
        self.take_pushes();
        self.attack(target).await?;
        let (me, mut killed) = (self.mirror.me.entity_id, false);
        let mut over = |push: &Push| match push {
            Push::OnAttack(blow) if blow.attacker == me => {
                killed |= blow.target == target.0 && blow.result.is_some_and(|outcome| outcome.result == KILLED);
                Some(killed)
            }
            Push::OnVitals(vitals) => (vitals.target_id == 0).then_some(true),
            _ => None,
        };
        // Each blow starts the bot's patience afresh.
        while !self.until_push(&mut over).await? {}
        Ok(killed)
    }

    /// One round of hunting: fights the nearest mob in view that is not above the bot's level, then picks up its loot.
    /// Returns whether it made a kill, or `None` if there is no such mob.
    pub async fn hunt(&mut self) -> Outcome<Option<bool>> {
        self.until(|mirror| mirror.me.hp > 0).await?;
        let (here, tick, me) = (self.position(), self.tick(), self.mirror.me.clone());
        let gap = |Point { x, y }| i64::from(x - here.x).pow(2) + i64::from(y - here.y).pow(2);
        let prey = self.mirror.of_type("mob").filter(|(_, mob)| mob.entity.level <= me.level);
        let Some((prey, _)) = prey.min_by_key(|(_, mob)| gap(mob.position_at(tick))) else { return Ok(None) };
        let killed = match self.fight(prey).await {
            // Someone else was quicker, or it has given up.
            Err(BotError::Refused(_)) => return Ok(None),
            outcome => outcome?,
        };
        if killed {
            // The loot follows the last blow in the same flush.
            self.until(|mirror| !mirror.entities.contains_key(&prey)).await?;
            self.request(msg::TimeSyncRequest::default()).await?;
        }
        let loot: Vec<_> =
            self.mirror.ground().filter(|loot| loot.reserved_for.contains(&me.id)).map(|loot| loot.entity_id).collect();
        for target_id in loot {
            self.take_pushes();
            if self.attempt(msg::PickItemRequest { target_id }).await?.walking {
                self.until_push(|push| matches!(push, Push::OnVitals(vitals) if vitals.target_id == 0).then_some(()))
                    .await?;
            }
        }
        Ok(Some(killed))
    }
}
