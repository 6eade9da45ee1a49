//! Every scenario file of the pack.

use std::path::Path;

use crate::GARDEN;

#[test]
fn every_scenario_passes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("pack/scenarios");
    let passed = mattock_check::run_folder(&folder, &GARDEN.pack);
    assert!(passed.unwrap_or_else(|report| panic!("\n{report}")) > 150);
}
