//! How a kind looks, sounds and is spoken of. None of it reaches the simulation.

use mattock_sim::kind::CounterId;
use mattock_sim::{Cause, Event, Fx, Happened, KindId, Named, State, Ticks, Verb, named};

use super::Context;
use super::inherit::Heir;
use crate::{Pack, Place, Table, Value};

named! {
    /// The order in which things are drawn.
    #[derive(Default, PartialOrd, Ord)]
    pub enum Layer {
        /// On the backdrop, behind the tiles; never mirrored.
        Back = "back",
        Fixtures = "fixtures",
        #[default]
        Bodies = "bodies",
        Items = "items",
        Front = "front",
    }
}

/// The feedback for one sort of event.
#[derive(Clone, Debug, Default)]
pub struct Cue {
    /// Only for a fall of at least this far.
    pub fall: Fx,
    pub sound: Option<String>,
    pub particles: Vec<String>,
    /// In pixels.
    pub shake: i32,
    /// Hit-stop: how long the window holds the frame.
    pub freeze: Ticks,
    /// The event's amount floats up, after this text.
    pub shows_amount: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Appearance {
    /// What it is called in a sentence.
    pub title: String,
    /// It is drawn with the first of these that has sprites: its own name, then its ancestors'.
    pub looks: Vec<String>,
    /// Where its look was chosen; none for the empty tile.
    pub place: Option<Place>,
    pub layer: Layer,
    /// The radius that it lights.
    pub light: Fx,
    /// Shakes the view by this many pixels for as long as it exists, or if solid, moves.
    pub rumble: i32,
    /// While the counter is above zero, a tile is drawn as this other.
    pub disguise: Option<(CounterId, KindId)>,
    /// Ground runs on, with no edge, into other tiles that name the same sort.
    pub ground: Option<String>,
    /// The palette's colour in which its lines of aim are drawn.
    pub aim_colour: Option<char>,
    pub cues: Vec<(Happened, Cue)>,
}

pub(super) fn read(name: &str, heir: &Heir<'_>, table: &Table<'_>, context: &Context<'_>) -> Appearance {
    table.allow(&["title", "look"]);
    let declaration = heir.lineage.first().map(|(_, value)| *value);
    let mut looks = Vec::new();
    let mut place = declaration.and_then(|value| Some(value.node()?.key_place.clone()));
    for &(name, value) in &heir.lineage {
        let chosen = value.peek("look");
        looks.push(chosen.map_or(name, Value::text).to_owned());
        if let Some(look) = chosen {
            place = look.place().cloned();
            break;
        }
    }
    let cues = table
        .entries("cues")
        .filter_map(|(event, value)| Some((value.find_word(event, "event")?, cue(value, context))));
    Appearance {
        title: declaration
            .and_then(|value| value.peek("title"))
            .map_or(name.replace('-', " "), |title| title.text().into()),
        looks,
        place,
        layer: table.get("layer").map_or(Layer::Bodies, |layer| layer.word("layer")),
        light: table.get("light").map_or(0, |light| light.tiles().min(16 * mattock_sim::TILE)),
        rumble: table.get("rumble").map_or(0, |pixels| pixels.whole(0..=16)),
        disguise: table.get("disguise").map(Value::table).map(|disguise| {
            (context.names.read_counter(disguise.need("while")), context.names.read_tile(disguise.need("as")))
        }),
        ground: table.get("ground").map(|sort| sort.text().to_owned()),
        aim_colour: table
            .get("aim-colour")
            .and_then(|name| one_of(name, "colour", &context.colours)?.parse().ok()),
        cues: cues.collect(),
    }
}

fn one_of(value: Value<'_>, what: &str, names: &[&str]) -> Option<String> {
    value.choice(what, names.iter().copied()).map(|i| names[i].to_owned())
}

fn cue(value: Value<'_>, context: &Context<'_>) -> Cue {
    let table = value.table();

    Cue {
        fall: table.get("fall").map_or(0, Value::tiles),
        sound: table.get("sound").and_then(|sound| one_of(sound, "sound", &context.sounds)),
        particles: table
            .list("particles")
            .filter_map(|name| one_of(name, "particles", &context.particles))
            .collect(),
        shake: table.get("shake").map_or(0, |pixels| pixels.whole(0..=16)),
        freeze: table.get("freeze").map_or(0, |time| time.seconds().min(60)),
        shows_amount: table.get("shows-amount").map(|prefix| prefix.text().to_owned()),
    }
}

impl Pack {
    /// The tile that a player sees in place of this one.
    pub fn shown_tile(&self, tile: KindId, state: &State) -> KindId {
        let disguise = self.appearance(tile).disguise.filter(|&(switch, _)| state.amount(switch) > 0);
        disguise.map_or(tile, |(_, other)| other)
    }

    /// The feedback that an event should get.
    pub fn cue(&self, event: &Event) -> Option<&Cue> {
        let applies = |(what, cue): &&(Happened, Cue)| {
            *what == event.what && (cue.fall == 0 || event.amount >= cue.fall)
        };
        self.appearance(event.kind).cues.iter().find(applies).map(|(_, cue)| cue)
    }

    /// A chain of causes in words, a step at a time, ending with its victim:
    /// "arrow trap", "arrow", "you".
    pub fn tell(&self, cause: &Cause, victim: KindId) -> Vec<(KindId, String)> {
        let mut links: Vec<_> = cause.links().collect();
        // Merely walking into a trap is not worth a step, and a fall needs no second mention of who fell.
        if links.len() > 1
            && links[0].kind == victim
            && links[0].verb == Verb::Acted
            && self.rules[links[1].kind].sense.is_some()
        {
            links.remove(0);
        }
        if links.last().is_none_or(|last| last.kind != victim || last.verb != Verb::Fell) {
            links.push(mattock_sim::Link { kind: victim, verb: Verb::Acted });
        }
        let words = |kind, verb: Verb| {
            format!("{} {}", self.appearance(kind).title, verb.name()).trim_end().to_owned()
        };
        links.iter().map(|link| (link.kind, words(link.kind, link.verb))).collect()
    }
}
