//! Reactions: `on.TRIGGER = [{ do = "EFFECT", ... }]`.

use mattock_sim::reaction::{Blast, Effect, Reaction, Spawn, Trigger};
use mattock_sim::{Chance, Span, TICKS_PER_SECOND, TILE, named};

use super::{Context, behaviours, traits};
use crate::{Table, Value};

named! {
    enum Do {
        Spawn = "spawn",
        Become = "become",
        Revert = "revert",
        Return = "return",
        Explode = "explode",
        Hurt = "hurt",
        Pull = "pull",
        Count = "count",
        Fuse = "fuse",
        Signal = "signal",
        Say = "say",
        Alert = "alert",
        Collect = "collect",
        Break = "break",
        Vanish = "vanish",
        Leave = "leave",
    }
}

pub(super) fn read(trigger: &str, list: Value<'_>, context: &Context<'_>) -> Vec<Reaction> {
    let Some(trigger) = list.find_word(trigger, "trigger") else { return Vec::new() };
    list.list().filter_map(|value| reaction(trigger, value.table(), context)).collect()
}

fn reaction(trigger: Trigger, table: Table<'_>, context: &Context<'_>) -> Option<Reaction> {
    let Some(action) = table.need("do").as_word("effect") else {
        table.abandon();
        return None;
    };
    // A filter is only a key where its trigger has something to filter.
    use Trigger::{Bump, Lift, Sense, Signal, Touch, Use};
    let has_other = matches!(trigger, Touch | Use | Sense | Signal | Lift | Bump);
    if matches!(action, Do::Hurt | Do::Pull) && !has_other {
        let help = "it can follow `touch`, `use`, `sense`, `signal`, `lift` or `bump`";
        table.need("do").complain("this effect needs another party to act on", Some(help));
    }
    let condition = |(counter, range): (&str, Value<'_>)| {
        (context.names.find_counter(range, counter), range.span(|amount| amount.whole(0..=i32::MAX)))
    };
    let filter = |key, applies: bool| applies.then(|| table.get(key)).flatten();
    let tick = |at: Value<'_>| (at.number(0.0..=86_400.0) * f64::from(TICKS_PER_SECOND)).round() as u32;
    Some(Reaction {
        trigger,
        by: filter("by", has_other).map_or(0, |tags| context.names.read_tags(tags)),
        damage_types: filter("from", trigger == Trigger::Hurt)
            .map_or(0, |types| context.names.read_damage_types(types)),
        centred: filter("centred", has_other).is_some_and(Value::flag),
        conditions: table.entries("if").map(condition).collect(),
        mood: table.get("while").map(|mood| mood.word("mood")),
        at: (trigger == Trigger::Clock).then(|| tick(table.need("at")).max(1)),
        chance: table.get("odds").map_or(Chance::ALWAYS, |odds| context.chains.read_chance(odds)),
        effect: effect(action, &table, context),
    })
}

fn effect(action: Do, table: &Table<'_>, context: &Context<'_>) -> Effect {
    match action {
        Do::Spawn => Effect::Spawn(Spawn {
            kind: context.chains.read_kinds(table.need("kind")),
            count: table.get("count").map_or(Span::exactly(1), |count| count.span(|n| n.whole(0..=64))),
            offset: table.get("offset").map(|offset| offset.vector(Value::offset)).unwrap_or_default(),
            off_screen: table.flag("off-screen", false),
            one_at_a_time: table.flag("one-at-a-time", false),
            speed: table.get("speed").map(Value::velocity).unwrap_or_default(),
            scatter: table.get("scatter").map(|scatter| scatter.vector(Value::speed)).unwrap_or_default(),
        }),
        Do::Become => Effect::Become {
            kind: context.chains.read_kinds(table.need("kind")),
            speed: table.get("speed").map(Value::velocity),
            keep_look: table.flag("keep-look", false),
        },
        Do::Explode => Effect::Explode(Blast {
            radius: (table.need("radius").number(0.0..=16.0) * f64::from(TILE)).round() as i32,
            dig_power: table.get("dig-power").map_or(0, |power| power.whole(0..=255) as u8),
            harm: traits::harm(table, context.names),
        }),
        Do::Revert => Effect::Revert,
        Do::Return => {
            let tags = |key| table.get(key).map_or(0, |tags| context.names.read_tags(tags));
            Effect::Return { covered_by: tags("covered-by"), stand_ins: tags("stand-ins") }
        }
        Do::Hurt => Effect::Hurt(traits::harm(table, context.names)),
        Do::Pull => Effect::Pull(behaviours::gait(table)),
        Do::Count => Effect::Count(
            context.names.read_counter(table.need("counter")),
            table.need("amount").whole(-1_000_000..=1_000_000),
        ),
        Do::Fuse => Effect::Fuse(table.need("to").span(Value::seconds)),
        Do::Signal => Effect::Signal(table.need("radius").tiles()),
        Do::Say => Effect::Say(
            context.messages.borrow_mut().insert_full(table.need("text").text().to_owned()).0 as u16,
        ),
        Do::Alert => Effect::Alert,
        Do::Collect => Effect::Collect,
        Do::Break => Effect::Break,
        Do::Vanish => Effect::Vanish,
        Do::Leave => Effect::Leave,
    }
}
