//! Enums whose values are written as words in packs, scenarios and output.

/// An enum with one word for each value.
pub trait Named: Copy + PartialEq + 'static {
    /// Every value with its word, in declaration order.
    const ALL: &'static [(&'static str, Self)];

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }
}

/// Declares a [`Named`] enum: `named! { pub enum Side { Above = "above", Below = "below" } }`.
#[macro_export]
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$doc:meta])* $value:ident = $word:literal),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($(#[$doc])* $value),* }

        impl $crate::Named for $name {
            const ALL: &'static [(&'static str, Self)] = &[$(($word, Self::$value)),*];
        }
    };
}
