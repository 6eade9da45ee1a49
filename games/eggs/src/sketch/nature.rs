//! What the sketch needs to know of a creature, read from its traits.

use mattock_sim::behaviour::{Behaviour, Course};
use mattock_sim::kind::Harm;
use mattock_sim::reaction::{Effect, Trigger};
use mattock_sim::{Axis, Dir, Entity, Id, Kind, KindId, Rules, Vec2};

use super::board::Pos;

/// What happens to a hero who stands in a creature's line of aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Threat {
    Kills,
    /// He may get away with it: a fireball can be outrun, and a pull only moves him.
    Hinders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Roams {
    Never,
    AfterLastHeart,
    Always,
}

/// An entity that was there when the sketch was made. Its slot may be another's by now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Known {
    pub id: Id,
    born: KindId,
    home: Vec2,
}

impl Known {
    pub fn new(id: Id, entity: &Entity) -> Self {
        Self { id, born: entity.born, home: entity.home }
    }

    pub fn is(&self, entity: &Entity) -> bool {
        !entity.is(mattock_sim::Flags::GONE) && (entity.born, entity.home) == (self.born, self.home)
    }

    pub fn home(&self) -> Pos {
        Pos::of(self.home)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Nature {
    pub known: Known,
    pub roams: Roams,
    /// If it only ever paces one line.
    pub axis: Option<Axis>,
    pub bites: bool,
    pub can_be_shot: bool,
    pub threat: Option<Threat>,
    /// The ways it aims, and whether only after the last heart.
    pub aims: [bool; 4],
    pub aims_late: bool,
}

impl Nature {
    pub fn of(id: Id, entity: &Entity, rules: &Rules, shot: Option<Harm>) -> Self {
        let kind = &rules[entity.born];
        let woken = effects(kind, Trigger::Count).find_map(|effect| match effect {
            Effect::Become { kind, .. } => kind.outcomes().flatten().next().map(|&kind| &rules[kind]),
            _ => None,
        });
        let watcher = woken.unwrap_or(kind);
        let kills = effects(watcher, Trigger::Sense).any(|effect| matches!(effect, Effect::Hurt(_)));
        let threat = if kills { Threat::Kills } else { Threat::Hinders };
        let (roams, axis) = match (&kind.calm, &kind.alert) {
            (Behaviour::Prowler(it), _) => {
                (Roams::Always, (it.course == Course::Pace).then(|| entity.facing.axis()))
            }
            (_, Some(Behaviour::Prowler(_))) => (Roams::AfterLastHeart, None),
            _ => (Roams::Never, None),
        };
        Self {
            known: Known::new(id, entity),
            roams,
            axis,
            bites: kind.touch.is_some(),
            can_be_shot: shot.is_some_and(|harm| kind.is_open_to(&harm)),
            threat: effects(watcher, Trigger::Sense).next().map(|_| threat),
            aims: Dir::EACH
                .map(|dir| watcher.sense.is_some_and(|sense| sense.field.aims(dir, entity.facing))),
            aims_late: woken.is_some(),
        }
    }

    pub fn is_roaming(&self, hearts_left: bool) -> bool {
        self.roams == Roams::Always || (self.roams == Roams::AfterLastHeart && !hearts_left)
    }
}

fn effects(kind: &Kind, trigger: Trigger) -> impl Iterator<Item = &Effect> {
    kind.reactions.iter().filter(move |reaction| reaction.trigger == trigger).map(|reaction| &reaction.effect)
}
