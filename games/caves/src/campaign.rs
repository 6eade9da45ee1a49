//! The levels of a run, in order.

use std::sync::Arc;

use mattock_levels::Area;
use mattock_pack::{Pack, Problems, Report};
use mattock_sim::kind::CounterId;
use mattock_sim::{KindId, Rules, StartError};

/// Everything that runs share.
#[derive(Debug)]
pub struct Campaign {
    pub pack: Arc<Pack>,
    /// One for each level.
    pub levels: Vec<Area>,
    pub hero: KindId,
    /// The counter that is turned into hearts between levels.
    pub(crate) heals: Option<CounterId>,
    pub(crate) most_hp: i16,
    pub(crate) fingerprint: u64,
}

impl Campaign {
    /// The game with no mods.
    pub fn shipped() -> Result<Arc<Self>, Report> {
        Problems::during(|problems| Self::read(Pack::read(&[crate::files()], problems)?.into(), problems))
    }

    pub fn read(pack: Arc<Pack>, problems: &Problems) -> Option<Arc<Self>> {
        let table = pack.section("campaign", problems).table();
        let areas: Vec<&str> = pack.section("areas", problems).entries().map(|(name, _)| name).collect();
        let mut levels = Vec::new();
        let listed = table.need("areas").list().filter_map(|name| name.choice("area", areas.iter().copied()));
        let played: Vec<&str> = listed.map(|index| areas[index]).collect();
        for area in &played {
            levels.extend(Area::read(&pack, area, levels.len() as u32 + 1, problems).into_iter().flatten());
        }
        // An area that is left out may be a misspelling of one that is not.
        for area in areas.iter().filter(|area| !played.contains(area)) {
            Area::read(&pack, area, 1, problems);
        }
        Area::check_names(&pack, problems);
        let heals = table.get("heals").map(|counter| pack.names.read_counter(counter));
        let most_hp = table.need("most-hp").whole(1..=30_000) as i16;
        let hero = pack.role("hero", problems);
        drop(table);

        if problems.is_empty() && levels.is_empty() {
            pack.complain(
                "the campaign has no levels",
                Some("list an area under `campaign.areas`"),
                problems,
            );
        }
        let body = &pack.rules[hero];
        if problems.is_empty() && (!body.is_steered() || body.footprint() != (1, 1) || body.hp == 0) {
            let help = "give it `hp`, `calm = { does = \"platformer\", ... }` and a `size` of at most [1, 1]";
            let place = pack.appearance(hero).place.as_ref()?;
            problems.add(
                place,
                format!("`{}` has the tag `hero` but cannot be played", pack.names.of(hero)),
                Some(help),
            );
        }
        let fingerprint = Rules::fingerprint(&(&*pack.rules, &levels, hero, heals, most_hp));
        Some(Arc::new(Self { pack, levels, hero, heals, most_hp, fingerprint }))
    }

    /// The area and tables of a level, counted from 1.
    pub fn level(&self, level: u32) -> Result<&Area, StartError> {
        let missing =
            || StartError(format!("there is no level {level}: the levels are 1 to {}", self.levels.len()));
        self.levels.get((level as usize).wrapping_sub(1)).ok_or_else(missing)
    }
}
