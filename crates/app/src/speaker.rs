//! The sound device. Without one, the game runs silent and says nothing of it.

use mattock_sound::Output;

/// Plays the mixers' outputs. Keep it for as long as there should be sound.
pub struct Speaker {
    _stream: device::Stream,
}

impl Speaker {
    /// None if there is no device, or it cannot be used.
    pub fn open(outputs: Vec<Output>) -> Option<Self> {
        device::open(Chorus(outputs)).map(|stream| Self { _stream: stream })
    }
}

/// Every game's sound together. Two are heard at once only while one fades into the other.
struct Chorus(Vec<Output>);

impl Chorus {
    fn fill(&mut self, interleaved_stereo: &mut [f32]) {
        let mut own = [0.0; 512];
        interleaved_stereo.fill(0.0);
        for block in interleaved_stereo.chunks_mut(own.len()) {
            for output in &mut self.0 {
                output.fill(&mut own[..block.len()]);
                block.iter_mut().zip(own).for_each(|(sum, own)| *sum = (*sum + own).clamp(-1.0, 1.0));
            }
        }
    }
}

#[cfg(target_os = "linux")]
mod device {
    use std::mem::ManuallyDrop;
    use std::path::Path;

    use mattock_sound::SAMPLE_RATE;
    use maudio::audio::sample_rate::SampleRate;
    use maudio::backend::Backend;
    use maudio::context::ContextBuilder;
    use maudio::device::Device;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    use super::Chorus;

    const _: () = assert!(SAMPLE_RATE == 48_000, "the device is opened at `Sr48000`");

    /// Never dropped, because that hangs if the sound server has died.
    pub type Stream = ManuallyDrop<Device<f32>>;

    pub fn open(mut output: Chorus) -> Option<Stream> {
        let mut backends = vec![Backend::PulseAudio];
        // ALSA prints pages of errors if it is tried where there is no card.
        if Path::new("/dev/snd").exists() {
            backends.push(Backend::Alsa);
        }
        let context = ContextBuilder::new().preferred_backends(backends).build().ok()?;
        let device = DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(2)
            .sample_rate(SampleRate::Sr48000)
            .with_callback(move |_, samples| output.fill(samples));
        let mut device = ManuallyDrop::new(device.ok()?);
        device.device_start().ok()?;
        Some(device)
    }
}

#[cfg(not(target_os = "linux"))]
mod device {
    pub use cpal::Stream;
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
    use mattock_sound::SAMPLE_RATE;

    use super::Chorus;

    const FRAMES_AT_A_TIME: usize = 128;

    /// Takes the device as it is set up, since asking for another rate can change it for every program.
    pub fn open(output: Chorus) -> Option<Stream> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        if config.channels == 0 || config.sample_rate == 0 {
            return None;
        }
        let (channels, mut frames) = (usize::from(config.channels), resampled(output, config.sample_rate));
        let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            for (frame, [left, right]) in samples.chunks_mut(channels).zip(&mut frames) {
                frame.fill(0.0);
                match frame {
                    [first, second, ..] => (*first, *second) = (left, right),
                    mono => mono.fill((left + right) / 2.0),
                }
            }
        };
        let stream = device.build_output_stream(config, fill, |_| {}, None).ok()?;
        stream.play().ok()?;
        Some(stream)
    }

    /// The output's frames at another rate, by straight lines between them.
    fn resampled(mut output: Chorus, rate: u32) -> impl Iterator<Item = [f32; 2]> {
        let (mut block, mut used) = ([[0.0; 2]; FRAMES_AT_A_TIME], FRAMES_AT_A_TIME);
        let (mut before, mut after, mut between) = ([0.0; 2], [0.0; 2], 0);
        std::iter::repeat_with(move || {
            between += SAMPLE_RATE;
            while between >= rate {
                if used == FRAMES_AT_A_TIME {
                    output.fill(block.as_flattened_mut());
                    used = 0;
                }
                (before, after) = (after, block[used]);
                used += 1;
                between -= rate;
            }
            let share = between as f32 / rate as f32;
            [0, 1].map(|side| before[side] + (after[side] - before[side]) * share)
        })
    }
}
