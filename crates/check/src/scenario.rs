//! Reading a scenario file, and running it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mattock_pack::{Node, Pack, Problem, Problems, Report, Source, Value, read_text};
use mattock_sim::replay::Inputs;
use mattock_sim::{Game, Input};

use crate::Stage;
use crate::expect::Expectation;

/// An hour of play.
const MAX_TICKS: u32 = 216_000;
/// Sections that a scenario may lay over the game's pack, as a mod would.
const PACK_SECTIONS: &[&str] = &["tiles", "kinds", "templates", "odds", "counters", "damage-types"];

/// A scenario file, read as far as the name of its game.
pub struct Script {
    pub game: String,
    root: Node,
}

impl Script {
    pub fn parse(source: &Arc<Source>, games: &[&str]) -> Result<Self, Report> {
        Problems::during(|problems| {
            let mut root = Node::parse(source, problems)?;
            let head = root.split_off(&["game"]);
            let game = Value::new(Some(&head), problems)
                .table()
                .need("game")
                .choice("game", games.iter().copied())?;
            Some(Self { game: games[game].to_owned(), root })
        })
    }

    pub fn stage(mut self, pack: &Arc<Pack>) -> Result<Scenario, Report> {
        Problems::during(|problems| {
            let layer = self.root.split_off(PACK_SECTIONS);
            let is_plain = Value::new(Some(&layer), problems).entries().next().is_none();
            let pack = if is_plain { pack.clone() } else { Arc::new(pack.with(layer, problems)) };
            let table = Value::new(Some(&self.root), problems).table();
            table.allow(PACK_SECTIONS);
            let inputs = read_inputs(table.need("inputs"));
            let expected = table.need("expect");
            let expectations: Vec<_> =
                expected.list().filter_map(|value| Expectation::read(value, &pack, inputs.ticks())).collect();
            if expected.is_list() && expected.list().next().is_none() {
                expected.complain("a scenario must expect something", None);
            }
            let stage = Stage::read(&table, &pack)?;
            Some(Scenario { pack, stage, inputs, expectations })
        })
    }
}

/// Runs every scenario in a folder on a pack. Returns how many there are, or all that went wrong.
pub fn run_folder(folder: &Path, pack: &Arc<Pack>) -> Result<usize, Report> {
    let listed = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| Problem::with_file(folder.display(), error))?;
    paths.sort();
    let run = |path: &PathBuf| Script::parse(&read_text(path)?, &[&pack.name])?.stage(pack)?.run();
    let problems: Vec<_> =
        paths.iter().filter_map(|path| run(path).err()).flat_map(|report| report.problems).collect();
    if problems.is_empty() { Ok(paths.len()) } else { Err(Report { problems, cut_short: false }) }
}

/// Steps such as `"12 right jump"`: so many ticks with those buttons held.
fn read_inputs(steps: Value<'_>) -> Inputs {
    let mut inputs = Inputs::default();
    for (step, text) in steps.list().filter_map(|step| Some((step, step.as_text()?))) {
        let mut words = text.split_whitespace();
        let Some(ticks) = words.next().and_then(|ticks| ticks.parse().ok()) else {
            step.complain(
                "a step begins with its number of ticks",
                Some("such as \"12 right jump\" or \"30 wait\""),
            );
            continue;
        };
        if ticks > MAX_TICKS - inputs.ticks() {
            step.complain(format!("a scenario lasts at most {MAX_TICKS} ticks"), None);
            continue;
        }
        let buttons =
            words.filter(|&word| word != "wait").filter_map(|word| step.find_word::<Input>(word, "button"));
        inputs.push(buttons.collect(), ticks);
    }
    inputs
}

pub struct Scenario {
    /// The game's pack, with anything that the scenario adds.
    pub pack: Arc<Pack>,
    /// At tick 0.
    pub stage: Stage,
    pub inputs: Inputs,
    expectations: Vec<Expectation>,
}

impl Scenario {
    /// Plays it through and returns how it ended, or each expectation that was not met.
    pub fn run(&self) -> Result<Stage, Report> {
        let (stage, problems) = self.play();
        if problems.is_empty() { Ok(stage) } else { Err(Report { problems, cut_short: false }) }
    }

    /// How it ended, and each expectation that was not met.
    pub fn play(&self) -> (Stage, Vec<Problem>) {
        let (mut stage, mut expectations) = (self.stage.clone(), self.expectations.clone());
        expectations.iter_mut().for_each(|expectation| expectation.watch(&stage, &self.pack));
        for input in self.inputs.iter() {
            stage.step(input);
            expectations.iter_mut().for_each(|expectation| expectation.watch(&stage, &self.pack));
        }
        (stage, expectations.iter().filter_map(Expectation::failure).collect())
    }
}
