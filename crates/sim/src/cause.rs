//! Chains of causes: "you threw > rock > arrow trap > arrow".

use crate::KindId;

crate::named! {
    /// What a link of a chain did, where its name alone would not say.
    pub enum Verb { Acted = "", Threw = "threw", Lifted = "lifted", Fell = "fell", Reeled = "reeled" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub kind: KindId,
    pub verb: Verb,
}

const LINKS: usize = 7;

/// What led to something, oldest link first. It is a plain value, so it is saved with the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    kinds: [KindId; LINKS],
    verbs: [Verb; LINKS],
    len: u8,
}

impl Cause {
    pub const NONE: Self = Self { kinds: [KindId::EMPTY; LINKS], verbs: [Verb::Acted; LINKS], len: 0 };

    /// The chain with one more link. A full chain keeps its origin and forgets what came second.
    #[must_use]
    pub fn then(mut self, kind: KindId, verb: Verb) -> Self {
        if usize::from(self.len) == LINKS {
            self.kinds.copy_within(2.., 1);
            self.verbs.copy_within(2.., 1);
            self.len -= 1;
        }
        self.kinds[usize::from(self.len)] = kind;
        self.verbs[usize::from(self.len)] = verb;
        self.len += 1;
        self
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn links(&self) -> impl Iterator<Item = Link> {
        (0..usize::from(self.len)).map(|i| Link { kind: self.kinds[i], verb: self.verbs[i] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_chain_keeps_its_origin_and_its_end() {
        let chain = (1..=10).fold(Cause::NONE, |chain, n| chain.then(KindId(n), Verb::Acted));
        assert_eq!(chain.links().map(|link| link.kind.0).collect::<Vec<_>>(), [1, 5, 6, 7, 8, 9, 10]);
    }
}
