//! The mixer's far end, which a device or a file draws samples from.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kira::backend::{Backend, Renderer};

use crate::SAMPLE_RATE;

const CHANNELS: u16 = 2;

/// Gives the samples of a [`Mixer`](crate::Mixer), on any thread.
pub struct Output {
    pub(crate) renderer: Renderer,
    pub(crate) frames_given: Arc<AtomicU64>,
}

impl Output {
    /// Writes the next frames, left then right, at [`SAMPLE_RATE`]. No sample passes -1 or 1.
    pub fn fill(&mut self, interleaved_stereo: &mut [f32]) {
        let frames = interleaved_stereo.len() / usize::from(CHANNELS);
        let (whole, odd) = interleaved_stereo.split_at_mut(frames * usize::from(CHANNELS));
        odd.fill(0.0);
        self.renderer.on_start_processing();
        self.renderer.process(whole, CHANNELS);
        self.frames_given.fetch_add(frames as u64, Ordering::Relaxed);
    }
}

/// A backend that opens no device, and only holds the renderer until it is taken.
pub struct Handover(pub Option<Renderer>);

impl Backend for Handover {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
