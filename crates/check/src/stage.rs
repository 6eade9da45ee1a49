//! A scenario's map as a game: one level, won by leaving it.

use mattock_pack::{Made, Pack, Table, Value};
use mattock_sim::{
    Cause, Cell, Dice, Dir, Game, Id, Input, Observation, Odds, Outcome, Rules, Start, StartError, Terrain,
    Ticks, Vec2, World,
};

const SPARE_ENTITIES: usize = 192;

#[derive(Clone, Debug)]
pub struct Stage {
    opening: World,
    world: World,
    seed: u64,
}

/// A legend entry: what it makes, and the state that a thing starts in.
struct Symbol {
    character: char,
    makes: Odds<Made>,
    facing: Dir,
    speed: Vec2,
    stun: Option<Ticks>,
    /// It starts in the hero's hands.
    held: bool,
}

impl Stage {
    pub(crate) fn read(table: &Table<'_>, pack: &Pack) -> Option<Self> {
        let problems = table.value().problems();
        let seed = table.get("seed").map_or(0, |seed| seed.whole(0..=i32::MAX) as u64);
        let legend: Vec<_> =
            table.entries("legend").filter_map(|(key, value)| read_symbol(key, value, pack)).collect();
        let amounts =
            table.get("start").map_or(Vec::new(), |start| pack.names.read_amounts(start, &pack.rules));
        let map = table.need("map");
        let grid = map.grid(None)?;
        if grid.width.max(grid.height()) > Terrain::MAX_SIDE as usize {
            map.complain(format!("a map is at most {} tiles each way", Terrain::MAX_SIDE), None);
            return None;
        }
        let symbol = |character| {
            legend
                .iter()
                .find(|symbol| symbol.character == character)
                .map(Some)
                .or((character == '.').then_some(None))
        };
        let explain =
            |character| (format!("unknown symbol `{character}`"), "add it to `[legend]`".to_owned());
        let cells = grid.decode(problems, symbol, explain);
        if !problems.is_empty() {
            return None;
        }

        let (width, mut dice) = (grid.width as i32, Dice::new(seed));
        let (mut terrain, mut things) = (Terrain::new(width, grid.height() as i32), Vec::new());
        for (cell, symbol) in
            (0..).zip(cells).filter_map(|(at, symbol)| Some((Cell::new(at % width, at / width), symbol?)))
        {
            let made = symbol.makes.roll(&mut dice);
            terrain.set(cell, made.tile.unwrap_or_default());
            things.extend(made.thing.map(|kind| (kind, cell, symbol)));
        }
        // As in a level, the hero has the first turn.
        things.sort_by_key(|&(kind, ..)| !pack.rules[kind].is_steered());
        if things.len() + SPARE_ENTITIES > World::MAX_CAPACITY {
            map.complain(
                format!("a map holds at most {} things", World::MAX_CAPACITY - SPARE_ENTITIES),
                None,
            );
            return None;
        }
        let mut world = World::new(pack.rules.clone(), terrain, things.len() + SPARE_ENTITIES, dice);
        let mut sim = world.edit();
        amounts.iter().for_each(|&(counter, amount)| sim.counters[usize::from(counter.0)] = amount);
        let placed: Vec<(Id, &Symbol)> = things
            .iter()
            .filter_map(|&(kind, cell, symbol)| Some((sim.place(kind, cell, symbol.facing)?, symbol)))
            .collect();
        for (id, symbol) in placed {
            sim[id].vel = symbol.speed;
            symbol.stun.inspect(|&ticks| sim.stun(id, ticks, Cause::NONE));
            if symbol.held && !sim.hero.is_some_and(|hero| sim.lift(id, hero)) {
                let help = "the map needs a hero with empty hands, and a thing that can be held";
                map.complain(format!("`{}` cannot start held", symbol.character), Some(help));
            }
        }
        Some(Self { opening: world.clone(), world, seed })
    }

    pub fn world(&self) -> &World {
        &self.world
    }
}

fn read_symbol(key: &str, value: Value<'_>, pack: &Pack) -> Option<Symbol> {
    let Ok(character) = key.parse() else {
        value.complain_of_key(format!("`{key}` cannot be a symbol"), Some("a symbol is one character"));
        return None;
    };
    let chains = pack.chains(1, value.problems());
    let plain = |chain| Symbol {
        character,
        makes: chains.read(chain),
        facing: Dir::Right,
        speed: Vec2::ZERO,
        stun: None,
        held: false,
    };
    if !value.is_table() {
        return Some(plain(value));
    }
    let table = value.table();
    Some(Symbol {
        facing: table.get("facing").map_or(Dir::Right, |dir| dir.word("direction")),
        speed: table.get("speed").map(Value::velocity).unwrap_or_default(),
        stun: table.get("stun").map(Value::seconds),
        held: table.flag("held", false),
        ..plain(table.need("makes"))
    })
}

impl Game for Stage {
    /// A stage has only its own opening.
    fn start(&mut self, _: &Start) -> Result<(), StartError> {
        self.world.clone_from(&self.opening);
        Ok(())
    }

    fn step(&mut self, input: Input) {
        self.world.step(input);
    }

    fn observe(&self) -> Observation<'_> {
        Observation {
            world: &self.world,
            seed: self.seed,
            level: 1,
            title: None,
            area: "",
            dark: false,
            messages: &[],
        }
    }

    fn outcome(&self) -> Outcome {
        self.world.status.into()
    }

    fn fingerprint(&self) -> u64 {
        Rules::fingerprint(&(self.world.rules(), self.opening.hash()))
    }
}
