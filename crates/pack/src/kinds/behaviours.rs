//! Behaviours and senses.

use mattock_sim::behaviour::{
    Behaviour, Hopper, Platformer, Power, Prowler, Roller, Sense, Shot, Stepper, Throws, Tool, Walker,
};
use mattock_sim::{Gait, KindId, Ticks, named};

use super::{Context, traits};
use crate::{Names, Table, Value};

named! {
    enum Does {
        Nothing = "nothing",
        Platformer = "platformer",
        Step = "step",
        Walk = "walk",
        Hop = "hop",
        Lurk = "lurk",
        Seek = "seek",
        Roll = "roll",
        Prowl = "prowl",
        Drift = "drift",
    }
}

pub(super) fn read(value: Value<'_>, context: &Context<'_>) -> Behaviour {
    let table = value.table();
    let Some(does) = table.need("does").as_word("behaviour") else {
        table.abandon();
        return Behaviour::Inert;
    };
    let speed = || table.need("speed").speed();
    let time = |value: Value<'_>| value.span(Value::seconds);
    match does {
        Does::Nothing => Behaviour::Inert,
        Does::Platformer => Behaviour::Platformer(Box::new(platformer(&table, context.names))),
        Does::Step => Behaviour::Stepper(stepper(&table, context.names)),
        Does::Prowl => Behaviour::Prowler(Prowler {
            course: table.need("course").word("course"),
            gait: gait(&table),
            shoves: table.flag("shoves", false),
            halts_within: table.get("halts-within").map(Value::tiles),
        }),
        Does::Drift => Behaviour::Drifter(step_time(&table)),
        Does::Walk => Behaviour::Walker(Walker {
            speed: speed(),
            turns_at_edges: table.flag("turns-at-edges", false),
            pauses: table
                .get("pause")
                .map(Value::table)
                .map(|pause| (time(pause.need("every")), time(pause.need("for")))),
        }),
        Does::Hop => Behaviour::Hopper(Hopper {
            range: table.need("range").tiles(),
            speed: speed(),
            height: table.need("height").span(Value::tiles),
            rest: time(table.need("rest")),
        }),
        Does::Lurk => Behaviour::Lurker(speed()),
        Does::Seek => Behaviour::Seeker(speed()),
        Does::Roll => Behaviour::Roller(Roller {
            speed: speed(),
            drag: table.need("drag").share_a_second(),
            toll: table.need("toll").speed(),
            smashes_above: table.need("smashes-above").speed(),
        }),
    }
}

fn step_time(table: &Table<'_>) -> Ticks {
    table.need("takes").seconds().clamp(2, 600)
}

pub(super) fn gait(table: &Table<'_>) -> Gait {
    Gait { length: table.need("length").share(), ticks: step_time(table) }
}

fn stepper(table: &Table<'_>, names: &Names) -> Stepper {
    let counter = |table: &Table<'_>, key| table.get(key).map(|counter| names.read_counter(counter));
    let power = |power: Table<'_>| Power {
        spends: names.read_counter(power.need("spends")),
        locked_by: counter(&power, "locked-by"),
        dig_power: power.get("dig-power").map_or(0, |strength| strength.whole(0..=255) as u8),
        changes: traits::tile_pairs(&power, "changes", names),
    };
    Stepper {
        gait: gait(table),
        steps: counter(table, "steps"),
        pushes: counter(table, "pushes"),
        shot: table.get("shot").map(Value::table).map(|shot| Shot {
            spends: names.read_counter(shot.need("spends")),
            makes: names.read_kind(shot.need("makes")).unwrap_or(KindId::EMPTY),
            speed: shot.need("speed").velocity(),
        }),
        powers: table.list("powers").map(Value::table).map(power).collect(),
    }
}

pub(super) fn sense(value: Value<'_>, names: &Names) -> Sense {
    let table = value.table();
    Sense {
        field: table.need("field").word("field"),
        range: table.need("range").tiles(),
        motion: table.flag("motion", false),
        sight: table.get("sight").map_or(0, |tags| names.read_tags(tags)),
        gives_up: table.get("gives-up").map(Value::tiles),
    }
}

fn platformer(table: &Table<'_>, names: &Names) -> Platformer {
    let (speed, seconds) = (|key| table.need(key).speed(), |key| table.need(key).seconds());
    Platformer {
        walk: speed("walk"),
        run: speed("run"),
        crawl: speed("crawl"),
        climb: speed("climb"),
        push: speed("push"),
        speed_up: seconds("speed-up").max(1),
        brake: table.need("brake").acceleration(),
        run_brake: table.need("run-brake").acceleration(),
        jump: speed("jump"),
        jump_ramp: seconds("jump-ramp"),
        jump_least: seconds("jump-least"),
        coyote: seconds("coyote"),
        buffer: seconds("buffer"),
        corner: table.need("corner").share(),
        snared: speed("snared"),
        struggle: traits::harm(&table.need("struggle").table(), names),
        weapon: table.get("weapon").and_then(|weapon| names.read_kind(weapon)),
        light_throws: throws(&table.need("light-throws").table()),
        heavy_throws: throws(&table.need("heavy-throws").table()),
        tools: table.list("tools").map(|value| tool(&value.table(), names)).collect(),
    }
}

fn throws(table: &Table<'_>) -> Throws {
    let [level, up, down] = ["level", "up", "down"].map(|aim| table.need(aim).velocity());
    Throws { level, up, down }
}

fn tool(table: &Table<'_>, names: &Names) -> Tool {
    let counter = |key| table.get(key).map(|counter| names.read_counter(counter));
    Tool {
        button: table.need("button").word("button"),
        spends: counter("spends"),
        needs: counter("needs"),
        over_edge: table.flag("over-edge", false),
        makes: names.read_kind(table.need("makes")).unwrap_or(KindId::EMPTY),
        speed: table.get("speed").map(Value::velocity),
    }
}
