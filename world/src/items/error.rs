use super::WEAR_SETS;
use crate::content::{BagType, MAX_CAPACITY};
use shaddock_protocol::{Code, KindId, Refusal};

#[derive(Clone, Copy, Debug, thiserror::Error, PartialEq, Eq)]
pub enum ItemError {
    #[error("you have no such item")]
    NoSuchItem,
    #[error("there is no {0} bag there")]
    NoSuchBag(BagType),
    #[error("the bag has no slot {0}")]
    NoSuchSlot(u32),
    #[error("wear sets are numbered from 0 to {}", WEAR_SETS - 1)]
    NoSuchSet,
    #[error("item kind {0} is no longer in this game; the item is kept as it is")]
    UnknownKind(KindId),
    #[error("the {0} bag is full")]
    BagFull(BagType),
    #[error("that needs level {0}")]
    Level(u32),
    #[error("that slot is taken")]
    SlotTaken,
    #[error("the count must be from 1 to {0}")]
    Count(u64),
    #[error("one item cannot be split")]
    Single,
    #[error("only two stacks of the same thing can be merged")]
    Unlike,
    #[error("that stack is full")]
    StackFull,
    #[error("a bag has at most {MAX_CAPACITY} slots")]
    Capacity,
    #[error("a bag cannot lose slots that are in use")]
    SlotsInUse,
    #[error("an item with bags of its own stays with the character")]
    Nesting,
    #[error("that cannot be dropped or traded, nor split or handed over")]
    Bound,
    #[error("the server is waiting for the database; try again shortly")]
    OutOfIds,
}

impl From<ItemError> for Refusal {
    fn from(error: ItemError) -> Self {
        if error == ItemError::OutOfIds { Code::Unavailable } else { Code::Refused }.because(error)
    }
}
