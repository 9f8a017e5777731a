//! Behaviour trees. A tree is compiled once and shared; all that differs between characters is on their blackboards.

use crate::{Dice, frames};
use rand::RngExt;
use serde::Deserialize;
use shaddock_protocol::KindId;

/// A tree as content writes it.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Spec {
    /// Runs its children in turn until one fails. It resumes a running child, after checking the conditions that open
    /// it again.
    Sequence(Vec<Spec>),
    /// Tries its children in order, from the first on every thought, until one does not fail.
    Selector(Vec<Spec>),
    /// Runs all its children on every thought. Fails when one does, and succeeds when all have.
    Parallel(Vec<Spec>),
    /// Runs one child, chosen by chance, to its end.
    Random(Vec<Spec>),
    Invert(Box<Spec>),
    /// Runs its child once a thought, until that fails or has succeeded `times` times.
    Loop {
        times: Option<u32>,
        then: Box<Spec>,
    },
    /// Fails for `ms` after its child has succeeded.
    Cooldown {
        ms: u32,
        then: Box<Spec>,
    },
    If(Condition),
    Do(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    HasTarget,
    TargetWithin(u32),
    /// In percent.
    HpBelow(u32),
    BeyondLeash,
    Phase(u32),
    /// In percent.
    Chance(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Notice,
    Attack,
    Cast(KindId),
    Chase,
    Flee(u32),
    CallForHelp(u32),
    GoHome,
    Patrol,
    Wait(u32),
    SetPhase(u32),
    Forget,
    /// Picks up or talks to the target. Only a player can.
    #[serde(skip_deserializing)]
    Interact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success,
    Failure,
    Running,
}

impl From<bool> for Status {
    fn from(succeeded: bool) -> Self {
        if succeeded { Status::Success } else { Status::Failure }
    }
}

/// The character that a tree is thinking for.
pub trait Agent {
    fn tick(&self) -> u32;
    fn dice(&mut self) -> &mut Dice;
    fn check(&mut self, condition: Condition) -> bool;
    /// `memo` is 0 when the action starts, and is kept for it while it runs.
    fn act(&mut self, action: Action, memo: &mut u32) -> Status;
}

/// The nodes in depth-first order, so that a subtree is one stretch.
#[derive(Debug)]
pub struct Tree(Vec<Node>);

#[derive(Debug)]
struct Node {
    kind: Kind,
    /// The index after its last descendant.
    end: usize,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Sequence,
    Selector,
    Parallel,
    Random,
    Invert,
    Loop(Option<u32>),
    Cooldown(u32),
    If(Condition),
    Do(Action),
}

/// One number for each node of a tree.
#[derive(Debug, Default)]
pub struct Blackboard(Box<[u32]>);

impl Tree {
    pub fn compile(spec: &Spec) -> Self {
        let mut tree = Tree(Vec::new());
        tree.append(spec);
        tree
    }

    pub fn blackboard(&self) -> Blackboard {
        Blackboard(vec![0; self.0.len()].into())
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.0.iter().filter_map(|node| if let Kind::Do(action) = node.kind { Some(action) } else { None })
    }

    pub fn think(&self, board: &mut Blackboard, agent: &mut impl Agent) -> Status {
        self.run(0, &mut board.0, agent)
    }

    fn append(&mut self, spec: &Spec) {
        let only = |child| std::slice::from_ref::<Spec>(child);
        let (kind, children) = match spec {
            Spec::Sequence(children) => (Kind::Sequence, &children[..]),
            Spec::Selector(children) => (Kind::Selector, &children[..]),
            Spec::Parallel(children) => (Kind::Parallel, &children[..]),
            Spec::Random(children) => (Kind::Random, &children[..]),
            Spec::Invert(child) => (Kind::Invert, only(child)),
            Spec::Loop { times, then } => (Kind::Loop(*times), only(then)),
            Spec::Cooldown { ms, then } => (Kind::Cooldown(frames(*ms)), only(then)),
            Spec::If(condition) => (Kind::If(*condition), &[][..]),
            Spec::Do(action) => (Kind::Do(*action), &[][..]),
        };
        let at = self.0.len();
        self.0.push(Node { kind, end: 0 });
        children.iter().for_each(|child| self.append(child));
        self.0[at].end = self.0.len();
    }

    fn children(&self, at: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| Some(child).filter(|&child| child < self.0[at].end);
        std::iter::successors(within(at + 1), move |&child| within(self.0[child].end))
    }

    /// A node that has ended leaves nothing on the board, but for cooldowns.
    fn run(&self, at: usize, board: &mut [u32], agent: &mut impl Agent) -> Status {
        let status = match self.0[at].kind {
            Kind::If(condition) => return agent.check(condition).into(),
            Kind::Cooldown(_) if agent.tick() < board[at] => return Status::Failure,
            Kind::Cooldown(frames) => {
                let status = self.run(at + 1, board, agent);
                board[at] = if status == Status::Success { agent.tick().saturating_add(frames) } else { 0 };
                return status;
            }
            Kind::Do(action) => agent.act(action, &mut board[at]),
            Kind::Sequence => self.sequence(at, board, agent),
            Kind::Selector => self.selector(at, board, agent),
            Kind::Parallel => self.parallel(at, board, agent),
            Kind::Random => {
                if board[at] == 0 {
                    let pick = agent.dice().random_range(0..self.children(at).count().max(1));
                    board[at] = self.children(at).nth(pick).unwrap_or(0) as u32;
                }
                if board[at] == 0 { Status::Failure } else { self.run(board[at] as usize, board, agent) }
            }
            Kind::Invert => match self.run(at + 1, board, agent) {
                Status::Running => Status::Running,
                ended => (ended == Status::Failure).into(),
            },
            Kind::Loop(times) => match self.run(at + 1, board, agent) {
                Status::Success => {
                    board[at] = board[at].saturating_add(1);
                    if times.is_some_and(|times| board[at] >= times) { Status::Success } else { Status::Running }
                }
                other => other,
            },
        };
        if status != Status::Running {
            board[at] = 0;
        }
        status
    }

    fn sequence(&self, at: usize, board: &mut [u32], agent: &mut impl Agent) -> Status {
        let (running, mut opening) = (board[at] as usize, true);
        for child in self.children(at) {
            opening &= self.is_condition(child);
            if child < running && !opening {
                continue;
            }
            let status = self.run(child, board, agent);
            if status != Status::Success {
                self.hand_over(at, child, board);
                return status;
            }
        }
        Status::Success
    }

    fn selector(&self, at: usize, board: &mut [u32], agent: &mut impl Agent) -> Status {
        for child in self.children(at) {
            let status = self.run(child, board, agent);
            if status != Status::Failure {
                self.hand_over(at, child, board);
                return status;
            }
        }
        Status::Failure
    }

    fn parallel(&self, at: usize, board: &mut [u32], agent: &mut impl Agent) -> Status {
        // A bit for each child that has succeeded. Conditions, and children beyond the bits, are run every time.
        let mut outcome = Status::Success;
        for (index, child) in (0..).zip(self.children(at)) {
            let bit = 1_u32.checked_shl(index).filter(|_| !self.is_condition(child)).unwrap_or(0);
            match if board[at] & bit != 0 { Status::Success } else { self.run(child, board, agent) } {
                Status::Success => board[at] |= bit,
                Status::Running => outcome = Status::Running,
                Status::Failure => {
                    self.abort(at, board);
                    return Status::Failure;
                }
            }
        }
        outcome
    }

    fn is_condition(&self, at: usize) -> bool {
        match self.0[at].kind {
            Kind::Invert => self.is_condition(at + 1),
            kind => matches!(kind, Kind::If(_)),
        }
    }

    /// Notes which child has the word, and aborts a later one that had it.
    fn hand_over(&self, at: usize, child: usize, board: &mut [u32]) {
        let earlier = std::mem::replace(&mut board[at], child as u32) as usize;
        if earlier > child {
            self.abort(earlier, board);
        }
    }

    fn abort(&self, at: usize, board: &mut [u32]) {
        for node in (at..self.0[at].end).filter(|&node| !matches!(self.0[node].kind, Kind::Cooldown(_))) {
            board[node] = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Status::*, *};
    use rand::SeedableRng;

    /// `Wait(n)` runs for n thoughts and then succeeds, `Forget` fails, and `SetPhase(n)` succeeds and is noted.
    struct Puppet {
        tick: u32,
        dice: Dice,
        has_target: bool,
        noted: Vec<u32>,
    }

    impl Agent for Puppet {
        fn tick(&self) -> u32 {
            self.tick
        }
        fn dice(&mut self) -> &mut Dice {
            &mut self.dice
        }
        fn check(&mut self, _: Condition) -> bool {
            self.has_target
        }
        fn act(&mut self, action: Action, memo: &mut u32) -> Status {
            match action {
                Action::Wait(thoughts) if *memo < thoughts => *memo += 1,
                Action::Wait(_) => return Success,
                Action::SetPhase(mark) => self.noted.push(mark),
                _ => return Failure,
            }
            if *memo > 0 { Running } else { Success }
        }
    }

    fn wait(thoughts: u32) -> Spec {
        Spec::Do(Action::Wait(thoughts))
    }

    fn note(mark: u32) -> Spec {
        Spec::Do(Action::SetPhase(mark))
    }

    const FAIL: Spec = Spec::Do(Action::Forget);
    const GUARD: Spec = Spec::If(Condition::HasTarget);

    /// One thought for each character of `script`, with a target where it is `T`.
    fn play(spec: Spec, script: &str) -> (Vec<Status>, Vec<u32>) {
        let (tree, dice) = (Tree::compile(&spec), Dice::seed_from_u64(1));
        let (mut board, mut puppet) =
            (tree.blackboard(), Puppet { tick: 0, dice, has_target: false, noted: Vec::new() });
        let think = |(tick, cue)| {
            (puppet.tick, puppet.has_target) = (tick, cue == 'T');
            tree.think(&mut board, &mut puppet)
        };
        ((0..).zip(script.chars()).map(think).collect(), puppet.noted)
    }

    #[test]
    fn a_sequence_resumes_where_it_was_while_its_guard_holds() {
        let spec = || Spec::Sequence(vec![GUARD, note(1), wait(2), note(2)]);
        assert_eq!(play(spec(), "TTT"), (vec![Running, Running, Success], vec![1, 2]));
        assert_eq!(play(spec(), "TT-TTT"), (vec![Running, Running, Failure, Running, Running, Success], vec![1, 1, 2]));
    }

    #[test]
    fn an_earlier_branch_of_a_selector_aborts_a_later_one() {
        let spec =
            Spec::Selector(vec![FAIL, Spec::Sequence(vec![GUARD, note(1)]), Spec::Sequence(vec![wait(2), note(2)])]);
        assert_eq!(play(spec, "--T---"), (vec![Running, Running, Success, Running, Running, Success], vec![1, 2]));
    }

    #[test]
    fn a_parallel_waits_for_all_and_fails_with_any() {
        let spec = || Spec::Parallel(vec![note(1), wait(1), wait(2), GUARD]);
        assert_eq!(play(spec(), "TTT"), (vec![Running, Running, Success], vec![1]));
        assert_eq!(play(spec(), "T-TTT"), (vec![Running, Failure, Running, Running, Success], vec![1, 1]));
    }

    #[test]
    fn loops_count_and_inverts_pass_running_through() {
        let looped = |times| Spec::Loop { times, then: Spec::Sequence(vec![GUARD, note(1)]).into() };
        assert_eq!(play(looped(Some(2)), "TTTT").0, [Running, Success, Running, Success]);
        assert_eq!(play(looped(None), "TTT-").0, [Running, Running, Running, Failure]);
        assert_eq!(play(Spec::Invert(wait(1).into()), "--").0, [Running, Failure]);
        assert_eq!(play(Spec::Invert(FAIL.into()), "-").0, [Success]);
    }

    #[test]
    fn a_cooldown_starts_on_success_and_outlasts_an_abort() {
        let cooling = Spec::Cooldown { ms: 400, then: note(1).into() };
        let spec = Spec::Selector(vec![GUARD, Spec::Sequence(vec![cooling, wait(9)])]);
        assert_eq!(play(spec, "-T---"), (vec![Running, Success, Failure, Failure, Running], vec![1, 1]));
    }

    #[test]
    fn a_random_choice_is_kept_until_it_ends() {
        let branch = |mark| Spec::Sequence(vec![note(mark), wait(1), note(mark)]);
        let (_, noted) = play(Spec::Random(vec![branch(1), branch(2), branch(3)]), &"-".repeat(60));
        assert!(noted.chunks(2).all(|pair| pair[0] == pair[1]) && (1..=3).all(|mark| noted.contains(&mark)));
    }
}
