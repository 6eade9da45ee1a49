//! A kind's traits.

use mattock_sim::kind::{Harm, Impact, Liquid, Stomp, Swing, Threshold};
use mattock_sim::{Fx, Kind, KindId, PIXEL, TILE};

use super::{Context, behaviours, reactions};
use crate::{Names, Table, Value};

pub(super) fn read(table: &Table<'_>, context: &Context<'_>) -> Kind {
    let (names, default) = (context.names, Kind::default());
    let half = |side: Value<'_>| ((side.number(0.125..=16.0) * f64::from(TILE / 2)).round() as Fx).max(PIXEL);
    let power = |value: Value<'_>| value.whole(0..=255) as u8;
    let damage_types = |key| table.get(key).map(|value| names.read_damage_types(value));
    let tags = |key| table.get(key).map_or(0, |value| names.read_tags(value));
    table.allow(&["is", "tags"]);
    Kind {
        tags: 0,
        half: table.get("size").map_or(default.half, |size| size.vector(half)),
        weight: table.get("weight").map_or(default.weight, |weight| weight.word("weight")),
        gravity: table.get("gravity").map_or(0, Value::acceleration),
        top_fall: table.get("top-fall").map_or(default.top_fall, Value::speed),
        level_above: table.get("level-above").map(Value::speed),
        bounce: table.get("bounce").map_or(0, Value::share),
        ceiling_bounce: table.get("ceiling-bounce").map_or(0, Value::share),
        slide: table.get("slide").map_or(0, Value::share),
        solid: table.flag("solid", false),
        bars: tags("bars"),
        one_way: table.get("one-way").map(|way| way.word("direction")),
        pushable: table.flag("pushable", false),
        pushed_by: tags("pushed-by"),
        raft: table.flag("raft", false),
        intangible: table.flag("intangible", false),
        sticky: table.flag("sticky", false),
        on_grid: table.flag("on-grid", false),
        holdable: table.get("holdable").map_or(default.holdable, |when| when.word("choice")),
        support: table.get("support").map(|side| side.word("side")),
        platform: table.flag("platform", false),
        climbable: table.flag("climbable", false),
        liquid: table.get("liquid").map(Value::table).map(|liquid| Liquid {
            current: liquid.get("current").map(|way| way.word("direction")),
            one_at_a_time: liquid.get("one-at-a-time").map(|switch| names.read_counter(switch)),
        }),
        slows: tags("slows"),
        laid_over: tile_pairs(table, "laid-over", names),

        hp: table.get("hp").map_or(0, |hp| hp.whole(0..=30_000) as i16),
        immune: damage_types("immune").unwrap_or(0) | !damage_types("only-hurt-by").unwrap_or(!0),
        stun: table.get("stun").map(Value::seconds),
        break_speed: table.get("break-speed").map(Value::speed),
        hardness: table.get("hardness").map(|hardness| power(hardness).max(1)),
        leaves_corpse: table.flag("leaves-corpse", false),
        falls: table.list("falls").map(|fall| threshold(&fall.table(), names)).collect(),

        touch: table.get("touch").map(|touch| threshold(&touch.table(), names)),
        impact: table.list("impact").map(|value| impact(&value.table(), names)).collect(),
        crush: table.get("crush").map_or(default.crush, |crush| harm(&crush.table(), names)),
        stomp: table.get("stomp").map(|value| stomp(&value.table(), names)),
        swing: table.get("swing").map(|value| swing(&value.table(), names)),
        dig_power: table.get("dig-power").map_or(0, power),
        snares: damage_types("snares").unwrap_or(0),

        calm: table.get("calm").map_or(default.calm, |calm| behaviours::read(calm, context)),
        alert: table.get("alert").map(|alert| behaviours::read(alert, context)),
        sense: table.get("sense").map(|sense| behaviours::sense(sense, names)),
        wind_up: table.get("wind-up").map_or(0, Value::seconds),
        lifetime: table.get("lifetime").map(|time| time.span(Value::seconds)),
        timer: table.get("timer").map(|time| time.span(Value::seconds)),
        reactions: table
            .entries("on")
            .flat_map(|(trigger, list)| reactions::read(trigger, list, context))
            .collect(),
        gives: (table.entries("gives"))
            .map(|(counter, amount)| {
                (names.find_counter(amount, counter), amount.whole(-1_000_000..=1_000_000))
            })
            .collect(),
    }
}

pub(super) fn tile_pairs(table: &Table<'_>, key: &'static str, names: &Names) -> Vec<(KindId, KindId)> {
    table.list(key).map(|pair| pair.pair().map(|tile| names.read_tile(tile)).into()).collect()
}

/// The keys of a harm stand among those of whatever deals it.
pub(super) fn harm(table: &Table<'_>, names: &Names) -> Harm {
    Harm {
        damage: table.need("damage").whole(0..=30_000) as i16,
        damage_type: names.read_damage_types(table.need("type")),
        against: table.get("against").map_or(0, |tags| names.read_tags(tags)),
        stun: table.get("stun").map_or(0, Value::seconds),
        knock: table.get("knock").map(Value::velocity).unwrap_or_default(),
        grace: table.get("grace").map_or(0, Value::seconds),
    }
}

fn threshold(table: &Table<'_>, names: &Names) -> Threshold {
    Threshold { from: table.get("fall").map_or(0, Value::tiles), harm: harm(table, names) }
}

fn impact(table: &Table<'_>, names: &Names) -> Impact {
    Impact {
        above: table.need("above").speed(),
        sideways: table.flag("sideways", false),
        harm: harm(table, names),
    }
}

fn stomp(table: &Table<'_>, names: &Names) -> Stomp {
    Stomp {
        harm: harm(table, names),
        bounce: table.need("bounce").speed(),
        rebound: table.get("rebound").map_or(0, Value::share),
        harder_every: table.get("harder-every").map_or(u16::MAX, Value::seconds),
    }
}

fn swing(table: &Table<'_>, names: &Names) -> Swing {
    Swing {
        ticks: table.need("lasts").seconds(),
        behind: table.get("behind").map_or(0, Value::tiles),
        behind_until: table.get("behind-until").map_or(0, Value::seconds),
        ahead: table.need("ahead").tiles(),
        ahead_from: table.get("ahead-from").map_or(0, Value::seconds),
        harm: harm(table, names),
    }
}
