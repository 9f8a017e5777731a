//! Messages carry bare integers; everything behind them uses these.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($inner:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $inner);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

ids! {
    /// An account; `uid` on the wire.
    AccountId(u32);
    /// A saved character.
    PlayerId(u32);
    /// Something in an area, for as long as it stays there.
    EntityId(u32);
    /// An item, unique for good. A string in JSON messages.
    ItemId(u64);
    /// A row of a content table.
    KindId(u32);
    /// An area of the content.
    AreaId(u32);
}
