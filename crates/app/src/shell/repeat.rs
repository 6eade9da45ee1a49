//! A key that acts again and again while it is held.

use mattock_sim::Input;

const FIRST_AFTER: u32 = 18;
const THEN_EVERY: u32 = 4;

#[derive(Debug, Default)]
pub(super) struct Repeat {
    key: Input,
    age: u32,
}

impl Repeat {
    pub fn of(key: Input) -> Self {
        Self { key, age: 0 }
    }

    /// Call once a tick. Returns the key whenever it is due to act again.
    pub fn due(&mut self, held: Input) -> Option<Input> {
        self.key &= held;
        self.age = self.age.saturating_add(1);
        let is_due = self.age.checked_sub(FIRST_AFTER).is_some_and(|since| since.is_multiple_of(THEN_EVERY));
        Some(self.key).filter(|key| is_due && !key.is_empty())
    }
}
