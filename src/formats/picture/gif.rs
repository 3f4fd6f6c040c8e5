//! Animated GIFs, written a frame at a time.
//!
//! After the first, a frame holds only the rectangle that changed. Inside it, pixels that did not change can
//! be transparent. That turns a busy but still background into long runs, yet it makes a noisy picture
//! noisier, so now and then a frame is compressed both ways and the winner is used until the next trial.

use std::borrow::Cow;
use std::io::{self, Write};

use gif::{AnyExtension, ColorOutput, DecodeOptions, DisposalMethod, Encoder, EncodingError, Repeat};

use super::lzw::Lzw;
use super::{Block, Damaged, take};
use crate::frame::{Frame, Rect};
use crate::limits::MAX_PICTURE_SIDE;

const EXTENSION: u8 = 0x21;
const IMAGE: u8 = 0x2c;
const TRAILER: u8 = 0x3b;
const APPLICATION: u8 = 0xff;
/// The eleven bytes that name our application extension.
const IDENTIFIER: &[u8; 11] = b"lifescript ";
const FRAMES_BETWEEN_TRIALS: u64 = 32;

/// Writes frames of one size and palette. It holds one frame, however many it has written.
pub struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    lzw: Lzw,
    /// The pixels of the rectangle, kept to reuse their memory.
    part: Vec<u8>,
    shown: Frame,
    frames: u64,
    fps: u32,
    /// An index that the palette leaves free.
    transparent: Option<u8>,
    transparency_wins: bool,
}

impl<W: Write> GifWriter<W> {
    /// Starts an animation that loops for ever, with its first frame.
    pub fn new(out: W, first: &Frame, fps: u32) -> io::Result<Self> {
        let mut colours = first.palette.colours().to_vec();
        let transparent = u8::try_from(colours.len()).ok();
        colours.extend(transparent.map(|_| [0; 3]));
        let (width, height) = (first.width as u16, first.height as u16);
        let mut encoder = Encoder::new(out, width, height, colours.as_flattened()).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        let mut writer = Self {
            encoder,
            lzw: Lzw::new(colours.len()),
            part: Vec::new(),
            shown: first.clone(),
            frames: 0,
            fps: fps.max(1),
            transparent,
            transparency_wins: true,
        };
        let part = writer.compress(first, &first.whole(), None);
        writer.write(part)?;
        Ok(writer)
    }

    pub fn add(&mut self, frame: &Frame) -> io::Result<()> {
        // An unchanged picture still takes a frame, so that frames and steps stay in step.
        let rect = frame.difference(&self.shown).unwrap_or(Rect { columns: 0..1, rows: 0..1 });
        let mut best = self.compress(frame, &rect, self.transparent.filter(|_| self.transparency_wins));
        if self.transparent.is_some() && self.frames % FRAMES_BETWEEN_TRIALS == 1 {
            let rival = self.compress(frame, &rect, self.transparent.filter(|_| !self.transparency_wins));
            if rival.buffer.len() < best.buffer.len() {
                best = rival;
                self.transparency_wins = !self.transparency_wins;
            }
        }
        let changed = rect.rows.start * frame.width..rect.rows.end * frame.width;
        self.shown.pixels[changed.clone()].copy_from_slice(&frame.pixels[changed]);
        self.write(best)
    }

    /// Ends the file. The block comes last, because only now is it known how the run ended.
    pub fn finish(mut self, block: Option<&Block>) -> io::Result<W> {
        if let Some(block) = block {
            self.encoder
                .write_raw_extension(AnyExtension(APPLICATION), &[IDENTIFIER, &block.0])
                .map_err(to_io)?;
        }
        self.encoder.into_inner().map_err(to_io)
    }

    fn compress(&mut self, frame: &Frame, rect: &Rect, transparent: Option<u8>) -> gif::Frame<'static> {
        let pixels = &mut self.part;
        pixels.clear();
        for y in rect.rows.clone() {
            let (new, old) = (&frame.row(y)[rect.columns.clone()], &self.shown.row(y)[rect.columns.clone()]);
            match transparent {
                Some(clear) => {
                    pixels
                        .extend(new.iter().zip(old).map(|(&new, &old)| if new == old { clear } else { new }));
                }
                None => pixels.extend_from_slice(new),
            }
        }
        gif::Frame {
            left: rect.columns.start as u16,
            top: rect.rows.start as u16,
            width: rect.columns.len() as u16,
            height: rect.rows.len() as u16,
            dispose: DisposalMethod::Keep,
            transparent,
            buffer: Cow::Owned(self.lzw.compress(pixels)),
            ..gif::Frame::default()
        }
    }

    fn write(&mut self, mut part: gif::Frame) -> io::Result<()> {
        // Delays are whole hundredths of a second, so they vary a little to keep the rate exact.
        let time = |frames: u64| frames * 100 / u64::from(self.fps);
        part.delay = (time(self.frames + 1) - time(self.frames)) as u16;
        self.frames += 1;
        self.encoder.write_lzw_pre_encoded_frame(&part).map_err(to_io)
    }
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

pub(super) fn is_gif(bytes: &[u8]) -> bool {
    bytes.starts_with(b"GIF8")
}

/// Walks the whole file without decoding a pixel.
pub(super) fn find_block(mut rest: &[u8]) -> Result<Option<Block>, Damaged> {
    let rest = &mut rest;
    let palette_bytes = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let screen = take(rest, 13)?;
    take(rest, palette_bytes(screen[10]))?;
    let mut found = None;
    loop {
        let label = match take(rest, 1)?[0] {
            TRAILER => return Ok(found),
            EXTENSION => take(rest, 1)?[0],
            IMAGE => {
                let descriptor = take(rest, 9)?;
                take(rest, palette_bytes(descriptor[8]) + 1)?;
                IMAGE
            }
            _ => return Err(Damaged),
        };
        let mut data = Vec::new();
        while let length @ 1.. = take(rest, 1)?[0] {
            let piece = take(rest, length.into())?;
            if label == APPLICATION {
                data.extend_from_slice(piece);
            }
        }
        if let Some(block) = data.strip_prefix(IDENTIFIER) {
            found = Some(Block(block.to_vec()));
        }
    }
}

/// A checksum of what each frame shows.
pub(super) fn digest(bytes: &[u8]) -> Option<u32> {
    let mut hasher = crc32fast::Hasher::new();
    decode(bytes, |screen| hasher.update(screen.as_flattened()))?;
    Some(hasher.finalize())
}

/// Calls `show` with the whole screen after each frame.
pub(super) fn decode(bytes: &[u8], mut show: impl FnMut(&[[u8; 3]])) -> Option<()> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::Indexed);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes).ok()?;
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    if width.max(height) > MAX_PICTURE_SIDE {
        return None;
    }
    let global = decoder.global_palette().unwrap_or_default().to_vec();
    let mut screen = vec![[0; 3]; width * height];
    while let Some(part) = decoder.read_next_frame().ok()? {
        let colours = part.palette.as_ref().unwrap_or(&global).as_chunks::<3>().0;
        for (y, row) in part.buffer.chunks(usize::from(part.width.max(1))).enumerate() {
            let start = (usize::from(part.top) + y) * width + usize::from(part.left);
            for (pixel, &index) in screen.get_mut(start..)?.iter_mut().zip(row) {
                if Some(index) != part.transparent {
                    *pixel = *colours.get(usize::from(index))?;
                }
            }
        }
        show(&screen);
    }
    Some(())
}
