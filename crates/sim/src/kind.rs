//! Kinds: rows of traits. Tiles and entities share the row, and no rule knows a kind's name.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::behaviour::{Behaviour, Sense};
use crate::reaction::{Reaction, Trigger};
use crate::{Cell, Dir, Fx, Span, TILE, Ticks, TileFlags, Vec2};

/// A kind's place in declaration order. Tiles come first, so that a cell fits in a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct KindId(pub u16);

impl KindId {
    /// The tile that is nothing.
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of the pack's tags, a bit each.
pub type Tags = u64;
/// A set of the pack's damage types, a bit each.
pub type DamageTypes = u32;

/// One of the pack's counters, such as bombs or gold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct CounterId(pub u8);

crate::named! {
    #[derive(Serialize)]
    pub enum Weight { Light = "light", Heavy = "heavy", /** Never knocked or flung. */ Fixed = "fixed" }
}

crate::named! {
    #[derive(Serialize)]
    pub enum Holdable { Never = "never", WhenLimp = "when-limp", Always = "always" }
}

crate::named! {
    /// Where a thing needs a solid tile.
    #[derive(Serialize)]
    pub enum Support { Below = "below", Above = "above", Within = "within" }
}

/// One way of being hurt.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Harm {
    pub damage: i16,
    pub damage_type: DamageTypes,
    /// It reaches only kinds with one of these tags; with none, every kind.
    pub against: Tags,
    pub stun: Ticks,
    /// The victim's new velocity, for a blow towards the right.
    pub knock: Vec2,
    /// How long the victim is then safe from this type.
    pub grace: Ticks,
}

/// Harm that needs a fall of at least `from`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Threshold {
    pub from: Fx,
    pub harm: Harm,
}

/// Harm that a loose thing deals when it is going faster than `above`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Impact {
    pub above: Fx,
    /// Only speed across counts, not that of a fall.
    pub sideways: bool,
    pub harm: Harm,
}

/// Landing on things from above.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stomp {
    pub harm: Harm,
    pub bounce: Fx,
    /// The share of the falling speed that is added to the bounce.
    pub rebound: Fx,
    /// The harm is dealt once more for each such time spent falling.
    pub harder_every: Ticks,
}

/// Use as a weapon: it reaches behind at first, then ahead.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Swing {
    pub ticks: Ticks,
    pub behind: Fx,
    pub behind_until: Ticks,
    pub ahead: Fx,
    pub ahead_from: Ticks,
    pub harm: Harm,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Liquid {
    pub current: Option<Dir>,
    /// While this counter is above zero and there is a raft anywhere, nothing more is pushed in.
    pub one_at_a_time: Option<CounterId>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Kind {
    pub tags: Tags,

    // The body.
    pub half: Vec2,
    pub weight: Weight,
    pub gravity: Fx,
    pub top_fall: Fx,
    /// Flying dead level and faster than this, it does not drop.
    pub level_above: Option<Fx>,
    /// Shares of speed that a loose thing keeps: off walls and floors, off ceilings, and sideways
    /// at each touch of the floor.
    pub bounce: Fx,
    pub ceiling_bounce: Fx,
    pub slide: Fx,
    /// Blocks, carries and crushes others.
    pub solid: bool,
    /// Though not solid, it stops things with these tags.
    pub bars: Tags,
    /// It bars only those going against this way.
    pub one_way: Option<Dir>,
    pub pushable: bool,
    /// Only by things with one of these tags; with none, by anything.
    pub pushed_by: Tags,
    /// Can be ridden over liquid.
    pub raft: bool,
    /// Passes through solids, and is never shoved.
    pub intangible: bool,
    pub sticky: bool,
    /// Starts in the middle of a cell.
    pub on_grid: bool,
    pub holdable: Holdable,
    pub support: Option<Support>,
    /// For tiles: can be stood on from above, and passed every other way.
    pub platform: bool,
    /// For tiles.
    pub climbable: bool,
    /// For tiles.
    pub liquid: Option<Liquid>,
    /// For tiles: things with these tags take twice as long to step onto it.
    pub slows: Tags,
    /// For tiles: laid where the first tile of a pair already is, it makes the second.
    pub laid_over: Vec<(KindId, KindId)>,

    // Harm taken.
    /// With none, harm can move it and set off its reactions, but not kill it.
    pub hp: i16,
    pub immune: DamageTypes,
    /// The shortest time it stays stunned, if it can be.
    pub stun: Option<Ticks>,
    pub break_speed: Option<Fx>,
    /// The digging power that breaks it; with none, nothing does.
    pub hardness: Option<u8>,
    pub leaves_corpse: bool,
    pub falls: Vec<Threshold>,

    // Harm dealt.
    /// To what it touches; `from` is how far that must have fallen.
    pub touch: Option<Threshold>,
    /// To what it hits while loose. The last entry that applies is dealt.
    pub impact: Vec<Impact>,
    pub crush: Harm,
    pub stomp: Option<Stomp>,
    pub swing: Option<Swing>,
    pub dig_power: u8,
    /// Holds fast whatever is not immune to this type.
    pub snares: DamageTypes,

    // What it does.
    pub calm: Behaviour,
    pub alert: Option<Behaviour>,
    pub sense: Option<Sense>,
    /// The harmless pause between calm and alert.
    pub wind_up: Ticks,
    pub lifetime: Option<Span>,
    pub timer: Option<Span>,
    pub reactions: Vec<Reaction>,
    pub gives: Vec<(CounterId, i32)>,
}

impl Default for Kind {
    fn default() -> Self {
        Self {
            tags: 0,
            half: Vec2::new(TILE / 2, TILE / 2),
            weight: Weight::Light,
            gravity: 0,
            top_fall: TILE / 4,
            level_above: None,
            bounce: 0,
            ceiling_bounce: 0,
            slide: 0,
            solid: false,
            bars: 0,
            one_way: None,
            pushable: false,
            pushed_by: 0,
            raft: false,
            intangible: false,
            sticky: false,
            on_grid: false,
            holdable: Holdable::Never,
            support: None,
            platform: false,
            climbable: false,
            liquid: None,
            slows: 0,
            laid_over: Vec::new(),
            hp: 0,
            immune: 0,
            stun: None,
            break_speed: None,
            hardness: None,
            leaves_corpse: false,
            falls: Vec::new(),
            touch: None,
            impact: Vec::new(),
            crush: Harm::default(),
            stomp: None,
            swing: None,
            dig_power: 0,
            snares: 0,
            calm: Behaviour::Inert,
            alert: None,
            sense: None,
            wind_up: 0,
            lifetime: None,
            timer: None,
            reactions: Vec::new(),
            gives: Vec::new(),
        }
    }
}

impl Kind {
    /// Whether it passes a filter of tags; an empty filter passes everything.
    #[inline]
    pub fn matches(&self, filter: Tags) -> bool {
        filter == 0 || self.tags & filter != 0
    }

    #[inline]
    pub fn is_open_to(&self, harm: &Harm) -> bool {
        self.immune & harm.damage_type == 0 && self.matches(harm.against)
    }

    pub fn is_steered(&self) -> bool {
        matches!(self.calm, Behaviour::Platformer(_) | Behaviour::Stepper(_))
    }

    /// Whether it gets about by itself. Everything else is an item.
    pub fn is_monster(&self) -> bool {
        !self.calm.is_passive() || self.alert.as_ref().is_some_and(|alert| !alert.is_passive())
    }

    /// How many columns and rows it needs.
    #[inline]
    pub fn footprint(&self) -> (i32, i32) {
        ((2 * self.half.x + TILE - 1) / TILE, (2 * self.half.y + TILE - 1) / TILE)
    }

    /// Where it stands when a map puts it in `cell`: the cell is the bottom of its back, and it
    /// rests on the floor of its footprint or hangs from the top.
    #[inline]
    pub fn position_in(&self, cell: Cell, facing: Dir) -> Vec2 {
        let (columns, rows) = self.footprint();
        let ahead = if facing == Dir::Left { 1 - columns } else { columns - 1 };
        let floor = (cell.y + 1) * TILE;
        let y = match self.support {
            Some(Support::Above) => floor - rows * TILE + self.half.y,
            _ => floor - self.half.y,
        };
        Vec2::new(cell.centre().x + ahead * TILE / 2, y)
    }

    /// The counters that decide what it does.
    fn counters_read(&self) -> Vec<CounterId> {
        let conditions = self.reactions.iter().flat_map(|reaction| &reaction.conditions);
        let mut read: Vec<_> = conditions.map(|(counter, _)| *counter).collect();
        read.extend(self.liquid.and_then(|liquid| liquid.one_at_a_time));
        match &self.calm {
            Behaviour::Platformer(hero) => {
                read.extend(hero.tools.iter().flat_map(|tool| [tool.spends, tool.needs]).flatten())
            }
            Behaviour::Stepper(hero) => {
                read.extend(hero.shot.map(|shot| shot.spends));
                read.extend(
                    hero.powers.iter().flat_map(|power| [Some(power.spends), power.locked_by]).flatten(),
                );
            }
            _ => {}
        }
        read
    }

    fn tile_flags(&self) -> TileFlags {
        let mut flags = TileFlags::empty();
        flags.set(TileFlags::SOLID, self.solid);
        flags.set(TileFlags::PLATFORM, self.platform);
        flags.set(TileFlags::CLIMBABLE, self.climbable);
        flags.set(TileFlags::HARMFUL, self.touch.is_some() && self.liquid.is_none());
        flags.set(TileFlags::LIQUID, self.liquid.is_some());
        flags
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Counter {
    pub start: i32,
    pub most: i32,
}

/// The gameplay tables that every world of a game shares. They hold no names and no art.
#[derive(Debug, Serialize)]
pub struct Rules {
    kinds: Vec<Kind>,
    tile_count: usize,
    pub counters: Vec<Counter>,
    #[serde(skip)]
    tile_flags: [TileFlags; Self::MAX_TILES],
    /// For each kind, a bit for each trigger that it reacts to.
    #[serde(skip)]
    triggers: Vec<u32>,
    /// The tags that anything bars.
    #[serde(skip)]
    pub(crate) barred: Tags,
    /// A bit for each counter that some rule asks about. The rest only keep score.
    #[serde(skip)]
    counters_read: u32,
    /// The last tick at which the level's clock sets anything off.
    #[serde(skip)]
    pub(crate) last_alarm: u32,
}

impl Rules {
    pub const MAX_TILES: usize = 256;
    pub const MAX_COUNTERS: usize = 16;

    /// The first `tile_count` kinds are tiles, and the very first is [`KindId::EMPTY`].
    pub fn new(kinds: Vec<Kind>, tile_count: usize, counters: Vec<Counter>) -> Self {
        let flags_of = |id| kinds[..tile_count].get(id).map_or(TileFlags::empty(), Kind::tile_flags);
        let triggers_of = |kind: &Kind| kind.reactions.iter().fold(0, |all, on| all | 1 << on.trigger as u32);
        Self {
            tile_flags: std::array::from_fn(flags_of),
            triggers: kinds.iter().map(triggers_of).collect(),
            barred: kinds.iter().fold(0, |all, kind| all | kind.bars),
            counters_read: kinds
                .iter()
                .flat_map(Kind::counters_read)
                .fold(0, |all, counter| all | 1 << counter.0),
            last_alarm: kinds
                .iter()
                .flat_map(|kind| &kind.reactions)
                .filter_map(|on| on.at)
                .max()
                .unwrap_or(0),
            kinds,
            tile_count,
            counters,
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = (KindId, &Kind)> {
        (0..).map(KindId).zip(&self.kinds)
    }

    /// The first kind with one of these tags: how a game finds its roles.
    pub fn first_tagged(&self, tags: Tags) -> Option<KindId> {
        self.kinds().find(|(_, kind)| kind.tags & tags != 0).map(|(id, _)| id)
    }

    #[inline]
    pub fn is_tile(&self, id: KindId) -> bool {
        id.index() < self.tile_count
    }

    #[inline]
    pub fn tile_flags(&self, tile: KindId) -> TileFlags {
        self.tile_flags[usize::from(tile.0 as u8)]
    }

    #[inline]
    pub fn reacts_to(&self, kind: KindId, trigger: Trigger) -> bool {
        self.triggers[kind.index()] & 1 << trigger as u32 != 0
    }

    #[inline]
    pub(crate) fn reads(&self, counter: CounterId) -> bool {
        self.counters_read >> counter.0 & 1 == 1
    }

    /// A hash of any gameplay table, to tell whether a replay was made under the same one.
    pub fn fingerprint(table: &impl Serialize) -> u64 {
        xxh3_64(&postcard::to_allocvec(table).expect("gameplay tables are plain data"))
    }
}

impl std::ops::Index<KindId> for Rules {
    type Output = Kind;
    #[inline]
    fn index(&self, id: KindId) -> &Kind {
        &self.kinds[id.index()]
    }
}
