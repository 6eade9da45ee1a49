//! Reading `[scenery]`, `[particles]` and `[hud]`.

use mattock_pack::{Names, Value};
use mattock_sim::kind::CounterId;
use mattock_sim::{Fx, Span, Vec2, named};

use super::sprites::{Animation, Looks};
use super::tiles::Texture;
use super::{Frame, frames_of};

#[derive(Debug)]
pub(crate) struct Scenery {
    pub area: String,
    pub title: String,
    pub wall: Option<Texture>,
    /// Scattered over the wall.
    pub details: Option<Animation>,
    /// What leads away from a gap in the level's edge.
    pub path: Option<Texture>,
}

impl Scenery {
    pub(super) fn read(area: &str, value: Value<'_>, looks: &Looks<'_>, frames: &[Frame]) -> Self {
        let table = value.table();
        let backdrop = table.need("backdrop");
        let texture = |look: Value<'_>| {
            let texture = Texture::cut(frames_of(frames, looks.idle(look)?)).filter(|texture| texture.opaque);
            if texture.is_none() {
                look.complain(
                    "a backdrop's `idle` frames must be opaque, of one size, and a multiple of 16 each way",
                    None,
                );
            }
            texture
        };
        Self {
            area: area.to_owned(),
            wall: texture(backdrop),
            details: looks.named(backdrop).and_then(|look| look.get("detail").copied()),
            path: table.get("path").and_then(texture),
            title: table.need("title").text().to_owned(),
        }
    }
}

named! {
    /// Where on a body a burst starts.
    pub(crate) enum Origin { Centre = "centre", Feet = "feet", Head = "head" }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Burst {
    pub animation: Animation,
    pub count: i32,
    pub origin: Origin,
    pub spread: Fx,
    pub speed: Vec2,
    pub scatter: Vec2,
    pub gravity: Fx,
    pub lasts: Span,
}

impl Burst {
    pub(super) fn read(value: Value<'_>, looks: &Looks<'_>) -> Option<Self> {
        let table = value.table();
        let Some(animation) = looks.idle(table.need("look")) else {
            table.abandon();
            return None;
        };
        let played_out = Span::exactly((animation.count * animation.ticks) as i32);
        Some(Self {
            animation,
            count: table.get("count").map_or(1, |count| count.whole(1..=64)),
            origin: table.get("at").map_or(Origin::Centre, |origin| origin.word("place")),
            spread: table.get("spread").map_or(0, Value::tiles),
            speed: table.get("speed").map(Value::velocity).unwrap_or_default(),
            scatter: table.get("scatter").map(|scatter| scatter.vector(Value::speed)).unwrap_or_default(),
            gravity: table.get("gravity").map_or(0, Value::acceleration),
            lasts: table.get("lasts").map_or(played_out, |time| time.span(Value::seconds)),
        })
    }
}

/// A counter as the HUD shows it.
#[derive(Debug)]
pub struct Gauge {
    pub counter: CounterId,
    pub icon: Option<Frame>,
    /// Shown without a number, and only above zero.
    pub badge: bool,
    /// Shown only above zero.
    pub optional: bool,
    /// While this other counter is above zero, it is shown dim, with how many are still needed.
    pub locked_by: Option<CounterId>,
}

/// The pictures and words round the edge of play.
#[derive(Debug)]
pub struct HudArt {
    pub hp: Option<Frame>,
    pub clock: Option<Frame>,
    pub gauges: Vec<Gauge>,
    pub(crate) use_prompt: Option<Animation>,
    pub title: Option<Frame>,
    pub died: Option<Frame>,
    pub won: Option<Frame>,
    pub victory: String,
    /// What each control does, and its keys, in which `{jump}` and the like stand for the device's own.
    pub controls: Vec<(String, String)>,
    /// How many of the controls are shown as play begins.
    pub hints: usize,
    /// The counters that sum up a run.
    pub score: Vec<CounterId>,
}

impl HudArt {
    pub(super) fn read(value: Value<'_>, names: &Names, looks: &Looks<'_>, frames: &[Frame]) -> Self {
        let table = value.table();
        let still = |look: Value<'_>| looks.idle(look).map(|idle| frames[idle.first as usize].clone());
        let picture = |key| table.get(key).and_then(still);
        let gauge = |(name, value): (&str, Value<'_>)| {
            let table = value.table();
            Gauge {
                counter: names.find_counter(value, name),
                icon: still(table.need("icon")),
                badge: table.flag("badge", false),
                optional: table.flag("optional", false),
                locked_by: table.get("locked-by").map(|lock| names.read_counter(lock)),
            }
        };
        Self {
            hp: picture("hp"),
            clock: picture("clock"),
            gauges: table.entries("counters").map(gauge).collect(),
            use_prompt: table.get("use-prompt").and_then(|look| looks.idle(look)),
            title: picture("title"),
            died: picture("died"),
            won: picture("won"),
            victory: table.get("victory").map_or("You won!", Value::text).to_owned(),
            controls: table
                .entries("controls")
                .map(|(does, keys)| (does.to_owned(), keys.text().to_owned()))
                .collect(),
            hints: table.get("hints").map_or(0, |count| count.whole(0..=16) as usize),
            score: table.list("score").map(|counter| names.read_counter(counter)).collect(),
        }
    }
}
