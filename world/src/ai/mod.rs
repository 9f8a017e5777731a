//! Brains. A character thinks when its timer fires, and one with nothing to think about has no timer.

mod leaves;
mod tree;

pub use tree::{Action, Blackboard, Condition, Spec, Status, Tree};

use crate::{Area, area::Signal, dispatcher::Handle, mobs::Mob, scene::EntityKey};
use leaves::Thinker;
use std::{
    mem,
    sync::{Arc, LazyLock},
};

/// Frames between a mob's thoughts. A player's character thinks in every frame while it has a target.
const FIGHTING_PACE: u32 = 3;
pub(crate) const IDLE_PACE: u32 = 5;

/// Does to the target whatever suits it, and walks into range first.
static PLAYER_BRAIN: LazyLock<Arc<Tree>> = LazyLock::new(|| {
    let actions = [Action::Attack, Action::Interact, Action::Chase, Action::Forget];
    Tree::compile(&Spec::Selector(actions.map(Spec::Do).into())).into()
});

#[derive(Debug)]
pub(crate) struct Mind {
    tree: Arc<Tree>,
    board: Blackboard,
    pub timer: Handle,
}

impl Mind {
    pub fn new(tree: Arc<Tree>) -> Self {
        Mind { board: tree.blackboard(), tree, timer: Handle::default() }
    }

    pub fn of_player() -> Self {
        Mind::new(PLAYER_BRAIN.clone())
    }
}

impl Area {
    /// Has the character think after `frames`, unless it is about to anyway.
    pub(crate) fn rouse(&mut self, key: EntityKey, frames: u32) {
        self.fighters[key].mind.timer = self.remind(self.fighters[key].mind.timer, frames, key, Signal::Think);
    }

    pub(crate) fn think(&mut self, key: EntityKey) {
        let is_mob = self.mobs.contains_key(key);
        if is_mob {
            self.choose_target(key);
            // A mob that nobody is near sleeps, until someone's view comes to cover its tower.
            if self.mobs[key].is_calm() && !self.scene.is_near_viewer(key) {
                // Walking on, it could come into view with nothing to wake it.
                return self.halt(key);
            }
        }
        if self.mobs.get(key).is_some_and(Mob::is_returning) {
            // Whatever its tree says, or it could stay out of reach of attacks for ever.
            self.go_home(key);
        } else if self.fighters[key].can_act() {
            let mind = &mut self.fighters[key].mind;
            let (tree, mut board) = (mind.tree.clone(), mem::take(&mut mind.board));
            tree.think(&mut board, &mut Thinker { area: self, key });
            self.fighters[key].mind.board = board;
        }
        match (is_mob, self.fighters[key].target) {
            (true, Some(_)) => self.rouse(key, FIGHTING_PACE),
            (true, None) => self.rouse(key, IDLE_PACE),
            (false, Some(_)) => self.rouse(key, 1),
            (false, None) => {}
        }
    }
}
