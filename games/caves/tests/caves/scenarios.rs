//! Every scenario file of the pack.

use std::path::Path;

use mattock_check::{Script, run_folder};
use mattock_pack::{Files, Report};

use crate::CAMPAIGN;

fn run(source: &std::sync::Arc<mattock_pack::Source>) -> Result<(), Report> {
    Script::parse(source, &["caves"])?.stage(&CAMPAIGN.pack)?.run().map(drop)
}

#[test]
fn every_scenario_passes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("pack/scenarios");
    assert!(run_folder(&folder, &CAMPAIGN.pack).unwrap_or_else(|report| panic!("\n{report}")) > 40);
}

#[test]
fn each_sort_of_expectation_can_fail() {
    let wrong = [
        ("{ event = 'died' }", "0 matched"),
        ("{ event = 'jumped', count = 0 }", "1 matched"),
        ("{ event = 'jumped', tick = [5, 9] }", "tick 2, hero"),
        ("{ event = 'jumped', cause = ['bomb'] }", "cause []"),
        ("{ kind = 'hero', hp = 3 }", "hp 4"),
        ("{ kind = 'hero', pose = 'idle', tick = [0, 9] }", "at tick 2"),
        ("{ kind = 'hero', x = [2, 3] }", "at [0.50"),
        ("{ tile = 'dirt', cell = [0, 0] }", "the tile is `empty`"),
        ("{ counter = 'bombs', amount = 3 }", "the counter is 4"),
        ("{ outcome = 'won' }", "`unfinished`"),
    ];
    for (expectation, reason) in wrong {
        let text = format!(
            "game = 'caves'\nmap = \".\\n@\"\nlegend.'@' = 'hero'\ninputs = ['1 wait', '9 jump']\nexpect = [{expectation}]"
        );
        let report =
            run(&Files::from_texts([("test.toml", text.as_str())]).sources[0]).unwrap_err().to_string();
        assert!(
            report.starts_with("test.toml:5:11: this did not hold") && report.contains(reason),
            "{report}"
        );
    }
}
