//! Frames as PNG and GIF.

use std::io::{self, Write};

use mattock_sim::TICKS_PER_SECOND;

use crate::{Art, Canvas, Colour};

pub fn write_png(canvas: &Canvas, out: impl Write) -> io::Result<()> {
    let (width, height) = canvas.size();
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.bytes())?;
    Ok(writer.finish()?)
}

/// The index of pixels that are the same as in the frame before.
const UNCHANGED: u8 = 255;
/// Gains, out of 128, at which the art's colours go into a GIF's palette, the commonest first.
const SHADES: [[u32; 3]; 7] =
    [[128; 3], [106, 106, 120], [150, 138, 122], [88, 88, 100], [117, 114, 120], [66, 66, 76], [34, 34, 40]];

/// Writes an animation with one palette for all frames, so that nothing flickers.
pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    size: (u16, u16),
    palette: Vec<[u8; 3]>,
    /// The palette index for each colour of six bits a channel, worked out when first needed.
    nearest: Vec<Option<u8>>,
    shown: Vec<u8>,
    ticks: u64,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W, (width, height): (i32, i32), art: &Art) -> io::Result<Self> {
        let shade = |colour: &Colour, gains: [u32; 3]| {
            [0, 1, 2].map(|i| (u32::from(colour.channels()[i]) * gains[i] / 128).min(255) as u8)
        };
        let interface =
            [Colour::INK, Colour::PAPER, Colour::GOLD, Colour::FAINT, Colour::ALARM, Colour::EDGE];
        let lit =
            SHADES.into_iter().flat_map(|gains| art.palette.values().map(move |colour| shade(colour, gains)));
        let palette: Vec<_> = interface
            .iter()
            .map(|colour| shade(colour, SHADES[0]))
            .chain(lit)
            .take(UNCHANGED.into())
            .collect();
        let mut table = palette.concat();
        table.resize(256 * 3, 0);
        let size = (width as u16, height as u16);
        let mut encoder = gif::Encoder::new(out, size.0, size.1, &table).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let shown = vec![UNCHANGED; (width * height) as usize];
        Ok(Self { encoder, size, palette, nearest: vec![None; 1 << 18], shown, ticks: 0 })
    }

    /// Adds a frame that lasts this many ticks.
    pub fn add(&mut self, canvas: &Canvas, ticks: u32) -> io::Result<()> {
        let Self { palette, nearest, shown, .. } = self;
        let index = |(pixel, shown): (&Colour, &mut u8)| {
            let [red, green, blue, _] = pixel.channels().map(|channel| usize::from(channel >> 2));
            let distance = |entry: &[u8; 3]| {
                entry
                    .iter()
                    .zip([red, green, blue])
                    .map(|(&a, b)| usize::from(a).abs_diff(b * 4 + 2).pow(2))
                    .sum::<usize>()
            };
            let search = || {
                palette
                    .iter()
                    .zip(0..=u8::MAX)
                    .min_by_key(|(entry, _)| distance(entry))
                    .map_or(0, |(_, index)| index)
            };
            let index = *nearest[red << 12 | green << 6 | blue].get_or_insert_with(search);
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        };
        let indices: Vec<u8> = canvas.pixels().iter().zip(shown).map(index).collect();
        // GIF counts hundredths of a second; rounding the running total keeps the speed true.
        let hundredths = |ticks: u64| ticks * 100 / u64::from(TICKS_PER_SECOND);
        let delay = (hundredths(self.ticks + u64::from(ticks)) - hundredths(self.ticks)) as u16;
        self.ticks += u64::from(ticks);
        let frame = gif::Frame::from_indexed_pixels(self.size.0, self.size.1, indices, Some(UNCHANGED));
        self.encoder
            .write_frame(&gif::Frame { delay, dispose: gif::DisposalMethod::Keep, ..frame })
            .map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}
