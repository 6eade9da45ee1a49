//! Packs speak in tiles and seconds; the simulation in fixed point and ticks.
//!
//! One multiplication and one rounding of a double give the same result on every platform.

use mattock_sim::{Fx, Span, TICKS_PER_SECOND, TILE, Ticks, Vec2};

use crate::Value;

const SECOND: f64 = TICKS_PER_SECOND as f64;

fn fixed(tiles: f64) -> Fx {
    (tiles * f64::from(TILE)).round() as Fx
}

impl Value<'_> {
    /// A length in tiles.
    pub fn tiles(self) -> Fx {
        fixed(self.number(0.0..=256.0))
    }

    /// A length in tiles that may be negative.
    pub fn offset(self) -> Fx {
        fixed(self.number(-256.0..=256.0))
    }

    /// Tiles a second.
    pub fn speed(self) -> Fx {
        fixed(self.number(0.0..=120.0) / SECOND)
    }

    /// `[x, y]` in tiles a second; up is negative.
    pub fn velocity(self) -> Vec2 {
        self.vector(|part| fixed(part.number(-120.0..=120.0) / SECOND))
    }

    /// Tiles a second, each second.
    pub fn acceleration(self) -> Fx {
        fixed(self.number(0.0..=2000.0) / (SECOND * SECOND))
    }

    /// From 0 to 1.
    pub fn share(self) -> Fx {
        fixed(self.number(0.0..=1.0))
    }

    /// A share each second.
    pub fn share_a_second(self) -> Fx {
        fixed(self.number(0.0..=SECOND) / SECOND)
    }

    pub fn seconds(self) -> Ticks {
        (self.number(0.0..=1000.0) * SECOND).round() as Ticks
    }

    pub fn vector(self, part: impl Fn(Self) -> Fx) -> Vec2 {
        let [x, y] = self.pair().map(part);
        Vec2::new(x, y)
    }

    /// One value, or `[least, most]`.
    pub fn span<T: Into<i32>>(self, part: impl Fn(Self) -> T) -> Span {
        if !self.is_list() {
            return Span::exactly(part(self).into());
        }
        let [least, most] = self.pair().map(|value| part(value).into());
        if least > most {
            self.complain("this range runs backwards", Some("write the smaller number first"));
        }
        Span { least, most: most.max(least) }
    }
}
