//! A pack's art, read and matched to its kinds.

mod frame;
mod screen;
mod sprites;
pub(crate) mod tiles;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use frame::Frame;
use mattock_pack::{Pack, Problems, suggestion};
use mattock_sim::{Dir, KindId, Named, Pose};
pub use screen::HudArt;
pub(crate) use screen::{Burst, Origin, Scenery};
pub(crate) use sprites::{Anchor, Animation};
use sprites::{Looks, TURNS, read_palette};
use tiles::{Texture, TileArt};

use crate::{Colour, Font};

#[derive(Debug)]
pub struct Art {
    pub pack: Arc<Pack>,
    pub font: Font,
    pub hud: HudArt,
    pub(crate) palette: BTreeMap<char, Colour>,
    pub(crate) frames: Vec<Frame>,
    /// For each kind, what it shows in each pose, turned each way.
    poses: Vec<Vec<[Option<Animation>; TURNS.len()]>>,
    /// For each tile.
    pub(crate) tiles: Vec<Option<TileArt>>,
    pub(crate) scenery: Vec<Scenery>,
    pub(crate) bursts: BTreeMap<String, Burst>,
}

/// The nearest pose to show when a look lacks this one.
fn stand_in(pose: Pose) -> Option<Pose> {
    Some(match pose {
        Pose::Idle => return None,
        Pose::Run | Pose::Push => Pose::Walk,
        Pose::Fall => Pose::Jump,
        Pose::Crawl => Pose::Crouch,
        Pose::Dead | Pose::Held => Pose::Stunned,
        _ => Pose::Idle,
    })
}

impl Art {
    pub fn read(pack: &Arc<Pack>, problems: &Problems) -> Arc<Self> {
        let (palette, mut frames) = (read_palette(pack.section("palette", problems)), Vec::new());
        let looks = Looks::read(pack.section("sprites", problems), &palette, &mut frames);
        let (mut poses, mut tiles) = (Vec::new(), Vec::new());
        for (kind, _) in pack.rules.kinds() {
            let appearance = pack.appearance(kind);
            let look = appearance.looks.iter().find_map(|name| looks.get(name));
            let complain = |message: &str, help: &str| {
                appearance.place.iter().for_each(|place| problems.add(place, message, Some(help)))
            };
            if let (None, Some(name)) = (look, appearance.looks.last()) {
                complain(
                    &format!("there are no sprites for `{}`", pack.names.of(kind)),
                    &suggestion(name, looks.names()),
                );
            }
            let nearest = |pose, turn: &str| {
                let mut stand_ins = std::iter::successors(Some(pose), |&pose| stand_in(pose));
                let turned = |pose: Pose| look?.get(format!("{}{turn}", pose.name()).as_str());
                stand_ins.find_map(|pose| turned(pose).or(look?.get(pose.name()))).copied()
            };
            let each_way = |pose| TURNS.map(|turn| nearest(pose, turn));
            poses.push(Pose::ALL.iter().map(|&(_, pose)| each_way(pose)).collect());
            if pack.rules.is_tile(kind) {
                let fill = nearest(Pose::Idle, "").and_then(|idle| Texture::cut(frames_of(&frames, idle)));
                if look.is_some() && fill.is_none() {
                    complain(
                        "this tile's look cannot fill it",
                        "it needs `idle` frames of one size, a multiple of 16 each way",
                    );
                }
                tiles.push(fill.zip(look).map(|(fill, look)| TileArt::new(fill, look)));
            }
        }
        let scenery = pack
            .section("scenery", problems)
            .entries()
            .map(|(name, value)| Scenery::read(name, value, &looks, &frames));
        let bursts = pack
            .section("particles", problems)
            .entries()
            .filter_map(|(name, value)| Some((name.to_owned(), Burst::read(value, &looks)?)));
        Arc::new(Self {
            pack: pack.clone(),
            font: Font::built_in(),
            hud: HudArt::read(pack.section("hud", problems), &pack.names, &looks, &frames),
            scenery: scenery.collect(),
            bursts: bursts.collect(),
            palette,
            frames,
            poses,
            tiles,
        })
    }

    pub(crate) fn animation(&self, kind: KindId, pose: Pose, facing: Dir) -> Option<Animation> {
        let [sideways, up, down] = self.poses[kind.index()][pose as usize];
        match facing {
            Dir::Left | Dir::Right => sideways,
            Dir::Up => up,
            Dir::Down => down,
        }
    }

    #[inline]
    pub(crate) fn frame(&self, index: u32) -> &Frame {
        &self.frames[index as usize]
    }

    /// A kind or tile in a pose, this many ticks into it.
    pub fn portrait(&self, kind: KindId, pose: Pose, time: u32) -> Option<&Frame> {
        match self.tiles.get(kind.index()) {
            Some(tile) => Some(tile.as_ref()?.fill.at(0, 0, |_, _| 0)),
            None => Some(self.frame(self.animation(kind, pose, Dir::Right)?.at(time))),
        }
    }

    /// What the player is told an area is called.
    pub fn area_title(&self, area: &str) -> Option<&str> {
        self.scenery.get(self.scenery_of(area)).map(|scenery| scenery.title.as_str())
    }

    /// An area with no scenery of its own, such as a scenario's, has the first.
    pub(crate) fn scenery_of(&self, area: &str) -> usize {
        self.scenery.iter().position(|scenery| scenery.area == area).unwrap_or(0)
    }
}

fn frames_of(frames: &[Frame], animation: Animation) -> &[Frame] {
    &frames[animation.first as usize..][..animation.count as usize]
}
