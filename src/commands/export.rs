//! `replay export`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use mattock_draw::{GifWriter, HEIGHT, Screen, WIDTH, write_png};

use crate::cli::Export;
use crate::failure::{Failure, Verdict};
use crate::games::media;
use crate::recording::Library;

/// Browsers slow down a GIF that is faster than 50 frames a second.
const TICKS_A_FRAME: u32 = 2;
/// The last frame is held, so that the loop has an end.
const FINAL_HOLD: u32 = 60;

pub fn run(args: &Export, mods: &[PathBuf]) -> Result<Verdict, Failure> {
    let is_gif = match args.out.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "gif" || extension == "png" => extension == "gif",
        _ => {
            return Err(Failure::input(format!(
                "--out {}: the name must end in .gif or .png",
                args.out.display()
            )));
        }
    };
    let mut recording = Library::new(mods).open(&args.file)?;
    let verdict = recording.clear_for_showing()?;
    let (length, file) = (recording.inputs.ticks(), args.file.display());
    let last = args.tick.unwrap_or(length);
    if last > length {
        return Err(Failure::input(format!("--tick {last}: {file} ends at tick {length}")));
    }
    if args.from > last {
        return Err(Failure::input(format!("--from {}: that is after the last tick, {last}", args.from)));
    }

    let ((art, _), mut game) = (media(&recording.pack)?, recording.game);
    let (mut screen, mut inputs) = (Screen::new(&art, &game.observe()), recording.inputs.iter());
    let mut picture_after = |ticks: u32| {
        for input in inputs.by_ref().take(ticks as usize) {
            game.step(input);
            screen.view.follow(&game.observe());
        }
        screen.frame(&game.observe()).enlarged(args.scale)
    };
    let mut write = || -> io::Result<()> {
        let file = File::create(&args.out)?;
        if !is_gif {
            return write_png(&picture_after(last), file);
        }
        let mut gif = GifWriter::new(BufWriter::new(file), (WIDTH * args.scale, HEIGHT * args.scale), &art)?;
        let (ticks, mut played) = ((args.from..last).step_by(TICKS_A_FRAME as usize), 0);
        let bar = ProgressBar::new(ticks.len() as u64).with_finish(ProgressFinish::AndClear);
        for tick in ticks.chain([last]).progress_with(bar) {
            gif.add(&picture_after(tick - played), if tick == last { FINAL_HOLD } else { TICKS_A_FRAME })?;
            played = tick;
        }
        gif.finish()?.flush()
    };
    write().map_err(Failure::writing(&args.out))?;
    Ok(verdict)
}
