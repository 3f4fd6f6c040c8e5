//! A saved world: all that a run needs to go on exactly.
//!
//! After the magic bytes come a version (4 bytes), the length of the rest (8) and its CRC-32 (4), all
//! little-endian. The rest is a deflated postcard of that version's `SavedWorld`.

pub mod v1;
pub mod v2;

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
pub use v2 as latest;

use crate::diagnostic::{Diagnostic, Result};
use crate::limits::Limits;

/// The first bytes of a saved world.
pub const MAGIC: &[u8] = b"\x89lifescript\n";
/// The version of [`latest`].
const VERSION: u32 = 2;

pub fn write(saved: latest::SavedWorld) -> Result<Vec<u8>> {
    let plain = postcard::to_stdvec(&saved).map_err(|_| error!("saved-unwritable"))?;
    // It is as large as the world, and compressing needs the room.
    drop(saved);
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    let packed =
        encoder.write_all(&plain).and_then(|()| encoder.finish()).map_err(|_| error!("saved-unwritable"))?;
    Ok(seal(&packed))
}

/// Reads a file of any version so far, as the latest.
pub fn read(name: &str, bytes: &[u8], limits: &Limits) -> Result<latest::SavedWorld> {
    let (version, packed) = unseal(name, bytes)?;
    let saved = match version {
        1 => postcard::from_bytes::<v1::SavedWorld>(&inflate(name, packed, limits)?).ok().map(Into::into),
        2 => postcard::from_bytes::<v2::SavedWorld>(&inflate(name, packed, limits)?).ok(),
        _ => None,
    };
    saved.ok_or_else(|| damaged(name))
}

pub fn damaged(name: &str) -> Diagnostic {
    error!("saved-damaged", name = name)
}

/// Puts the header before deflated content.
pub fn seal(packed: &[u8]) -> Vec<u8> {
    let (length, sum) = (packed.len() as u64, crc32fast::hash(packed));
    [MAGIC, &VERSION.to_le_bytes(), &length.to_le_bytes(), &sum.to_le_bytes(), packed].concat()
}

/// The version and the deflated content.
fn unseal<'a>(name: &str, bytes: &'a [u8]) -> Result<(u32, &'a [u8])> {
    let cut_off = || error!("saved-cut-off", name = name);
    let (version, rest) = bytes.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).ok_or_else(cut_off)?;
    let version = u32::from_le_bytes(*version);
    if version > VERSION {
        return Err(error!("saved-newer", name = name, version = version, known = VERSION));
    }
    let (length, rest) = rest.split_first_chunk().ok_or_else(cut_off)?;
    let (sum, packed) = rest.split_first_chunk().ok_or_else(cut_off)?;
    let length = u64::from_le_bytes(*length);
    match crc32fast::hash(packed) == u32::from_le_bytes(*sum) {
        true if packed.len() as u64 == length => Ok((version, packed)),
        false if (packed.len() as u64) < length => Err(cut_off()),
        _ => Err(damaged(name)),
    }
}

fn inflate(name: &str, packed: &[u8], limits: &Limits) -> Result<Vec<u8>> {
    let (mut decoder, mut plain) = (DeflateDecoder::new(packed), Vec::new());
    loop {
        let more = plain.len().max(1 << 16);
        limits.reserve(3 * more as u128, || msg!("saved-the"))?;
        if (&mut decoder).take(more as u64).read_to_end(&mut plain).map_err(|_| damaged(name))? < more {
            return Ok(plain);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_unpacks_past_the_memory_limit_is_refused() {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&vec![0; 8 << 20]).unwrap();
        let limits = Limits::with_memory(1 << 20);
        let error = read("a", &seal(&encoder.finish().unwrap()), &limits).err().unwrap();
        assert_eq!(error.message().key(), "common-memory");
    }
}
