//! `replay verify`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use mattock_pack::plain;
use mattock_sim::Named;
use serde_json::json;

use super::json_line;
use crate::cli::{Format, Verify};
use crate::failure::{Failure, Verdict};
use crate::recording::Library;
use crate::sweep::sweep;

pub fn run(args: &Verify, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let (library, mut worst) = (Library::new(mods), Verdict::Success);
    let check = |indices: std::ops::RangeInclusive<u64>| {
        let path = &args.files[*indices.start() as usize];
        match library.open(path) {
            Ok(recording) => {
                (path, Some((recording.outcome.name(), recording.inputs.ticks())), recording.fault)
            }
            Err(failure) => (path, None, Some(failure)),
        }
    };
    let swept = sweep(0, args.files.len() as u64, 1, check, |(path, result, fault)| {
        let (file, ok) = (path.display().to_string(), fault.is_none());
        let line = match (args.format, result) {
            (Format::Json, _) => {
                let ((outcome, ticks), error) = (result.unzip(), fault.as_ref().map(Failure::summary));
                json_line(
                    &json!({ "file": file, "ok": ok, "outcome": outcome, "ticks": ticks, "error": error }),
                )
            }
            (Format::Text, Some((outcome, ticks))) if ok => {
                plain(&format!("ok      {file}: {outcome} after {ticks} ticks\n"))
            }
            (Format::Text, _) => plain(&format!("FAILED  {file}\n")),
        };
        worst = worst.max(fault.map_or(Verdict::Success, Failure::report));
        io::stdout().write_all(line.as_bytes())?;
        Ok(ControlFlow::Continue(()))
    });
    Ok(swept.map_or_else(Failure::report, |()| Verdict::Success).max(worst))
}
