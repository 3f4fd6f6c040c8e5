//! Unpacks gzip, without letting a small file fill the memory.

use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use crate::diagnostic::{Diagnostic, Result};
use crate::limits::{Limits, MAX_PATTERN_FILE, byte_size};

pub const SIGNATURE: &[u8] = b"\x1f\x8b";
/// A file that unpacks to more is measured first, and unpacked again if it is within the limits.
const TRUSTED: u64 = 16 << 20;

pub fn unpack(name: &str, packed: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    let damaged = |_| error!("formats-damaged", file = name).help(msg!("formats-cut-off-help"));
    let (mut decoder, mut bytes) = (MultiGzDecoder::new(packed), Vec::new());
    let mut size = decoder.by_ref().take(TRUSTED).read_to_end(&mut bytes).map_err(damaged)? as u64;
    if size < TRUSTED {
        return Ok(bytes);
    }
    loop {
        let more = io::copy(&mut decoder.by_ref().take(TRUSTED), &mut io::sink()).map_err(damaged)?;
        size += more;
        if size > MAX_PATTERN_FILE {
            return Err(too_big(name));
        }
        if limits.interrupt.is_raised() {
            return Err(error!("formats-interrupted"));
        }
        limits.reserve(size.into(), || msg!("formats-unpacked", file = name))?;
        if more == 0 {
            break;
        }
    }
    bytes = Vec::with_capacity(size as usize);
    MultiGzDecoder::new(packed).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

pub fn too_big(name: &str) -> Diagnostic {
    error!("formats-pattern-too-big", file = name, limit = byte_size(MAX_PATTERN_FILE.into()))
}
