//! The controls: what plays, where and how loud.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use kira::track::{MainTrackBuilder, SendTrackHandle, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};
use mattock_pack::Pack;
use mattock_sim::{Dice, World};

use crate::cave::cave;
use crate::limiter::Limiter;
use crate::output::Handover;
use crate::performance::{Fader, Performance};
use crate::placing::Placing;
use crate::synth::{interval, roll};
use crate::{Bank, Output};

/// For each track. A sound that finds it full is skipped, and nobody could have picked it out.
const MOST_AT_ONCE: usize = 32;
/// How much of each track goes to the cave.
const CLOSE_ECHO: Decibels = Decibels(-26.0);
const FULL_ECHO: Decibels = Decibels(-12.0);
const MUSIC_ECHO: Decibels = Decibels(-15.0);
const DUCKED: Decibels = Decibels(-12.0);
const DUCK_TIME: Duration = Duration::from_millis(250);
const MUTE_TIME: Duration = Duration::from_millis(40);
/// A play this many times louder than the last need not wait out the gap: a far coin must not
/// silence the one in the hand.
const CUTS_IN: f32 = 2.0;

/// The last time that a sound was played.
#[derive(Clone, Copy)]
struct Played {
    frame: u64,
    gain: f32,
}

/// Starts sounds and music. It works just the same when nothing draws on its [`Output`].
pub struct Mixer {
    bank: Bank,
    manager: AudioManager<Handover>,
    /// Dropping this would close the cave.
    _cave: SendTrackHandle,
    close: TrackHandle,
    echoing: TrackHandle,
    music: TrackHandle,
    song: Option<(String, Fader)>,
    played: HashMap<String, Played>,
    frames_given: Arc<AtomicU64>,
    dice: Dice,
    ducked: bool,
    muted: bool,
}

impl Mixer {
    pub fn new(bank: Bank) -> (Self, Output) {
        const HAS_ROOM: &str = "a new manager has room for four tracks";
        let main_track_builder = MainTrackBuilder::new().with_built_effect(Box::new(Limiter::new()));
        let Ok(mut manager) =
            AudioManager::<Handover>::new(AudioManagerSettings { main_track_builder, ..Default::default() });
        let cave = manager.add_send_track(cave()).expect(HAS_ROOM);
        let [close, echoing, music] = [CLOSE_ECHO, FULL_ECHO, MUSIC_ECHO].map(|echo| {
            let track = TrackBuilder::new().sound_capacity(MOST_AT_ONCE).with_send(&cave, echo);
            manager.add_sub_track(track).expect(HAS_ROOM)
        });
        let renderer = manager.backend_mut().0.take().expect("a new manager has started its backend");
        let output = Output { renderer, frames_given: Arc::default() };
        let mixer = Self {
            bank,
            manager,
            _cave: cave,
            close,
            echoing,
            music,
            song: None,
            played: HashMap::new(),
            frames_given: output.frames_given.clone(),
            dice: Dice::new(0),
            ducked: false,
            muted: false,
        };
        (mixer, output)
    }

    /// Plays a sound in the middle, at full volume. An unknown name is nothing.
    pub fn play(&mut self, name: &str) {
        self.play_at(name, Placing::default());
    }

    /// Plays the cues of the last tick's events as the hero hears them. Call it once a tick.
    pub fn hear(&mut self, pack: &Pack, world: &World) {
        let listener = world.hero.map(|hero| world[hero].pos);
        let cued = world.events().iter().filter_map(|event| {
            let placing = Placing::between(listener.unwrap_or(event.at), event.at);
            Some((pack.cue(event)?.sound.as_deref()?, placing))
        });
        // Of many alike only the first gets through the gap, so that must be the nearest.
        let mut cued: Vec<_> = cued.collect();
        cued.sort_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance));
        cued.into_iter().for_each(|(name, placing)| self.play_at(name, placing));
    }

    /// Cross-fades to a song, unless it is the one playing. None or an unknown name is silence.
    pub fn music(&mut self, name: Option<&str>) {
        if name == self.song.as_ref().map(|(playing, _)| playing.as_str()) {
            return;
        }
        self.song = name.and_then(|name| {
            let score = self.bank.songs.get(name)?.clone();
            let (performance, fader) = Performance::faded(score, Dice::new(self.dice.draw()));
            self.music.play(performance).ok()?;
            Some((name.to_owned(), fader))
        });
    }

    /// Lowers the music, or brings it back.
    pub fn duck(&mut self, quiet: bool) {
        if std::mem::replace(&mut self.ducked, quiet) != quiet {
            self.music.set_volume(if quiet { DUCKED } else { Decibels::IDENTITY }, over(DUCK_TIME));
        }
    }

    /// Silences everything. Sounds and music carry on unheard.
    pub fn mute(&mut self, muted: bool) {
        if std::mem::replace(&mut self.muted, muted) != muted {
            let volume = if muted { Decibels::SILENCE } else { Decibels::IDENTITY };
            self.manager.main_track().set_volume(volume, over(MUTE_TIME));
        }
    }

    fn play_at(&mut self, name: &str, placing: Placing) {
        let Some(recipe) = self.bank.recipes.get(name) else { return };
        let (frame, gain) = (self.frames_given.load(Ordering::Relaxed), placing.gain(recipe.reach));
        let is_too_soon =
            |last: &Played| frame < last.frame + u64::from(recipe.gap) && gain < last.gain * CUTS_IN;
        if gain == 0.0 || self.played.get(name).is_some_and(is_too_soon) {
            return;
        }
        let shift = interval(recipe.vary * roll(&mut self.dice));
        let performance =
            Performance::new(recipe.score.clone(), shift, placing.spread(gain), Dice::new(self.dice.draw()));
        let track = if recipe.echo { &mut self.echoing } else { &mut self.close };
        if track.play(performance).is_ok() {
            self.played.insert(name.to_owned(), Played { frame, gain });
        }
    }
}

fn over(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}
