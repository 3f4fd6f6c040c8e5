//! The block that a picture carries: a version byte, a CRC-32 of the rest, then the content, deflated.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use crate::diagnostic::{Diagnostic, Result};

const VERSION: u8 = 1;
/// The most that a picture carries, before compression.
pub const LARGEST_BLOCK: usize = 32 << 20;

/// Content, sealed to be put in a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block(pub(super) Vec<u8>);

impl Block {
    /// `None` if the content is too large.
    pub fn seal(content: &[u8]) -> Option<Self> {
        if content.len() > LARGEST_BLOCK {
            return None;
        }
        let effort = if content.len() > 1 << 18 { Compression::fast() } else { Compression::default() };
        let mut encoder = DeflateEncoder::new(Vec::new(), effort);
        encoder.write_all(content).ok()?;
        let packed = encoder.finish().ok()?;
        Some(Self([&[VERSION], &crc32fast::hash(&packed).to_le_bytes()[..], &packed].concat()))
    }

    pub(super) fn open(&self, name: &str) -> Result<Vec<u8>> {
        let Some((&[version, checksum @ ..], packed)) = self.0.split_first_chunk::<5>() else {
            return Err(damaged(name));
        };
        if crc32fast::hash(packed).to_le_bytes() != checksum {
            return Err(damaged(name));
        }
        if version != VERSION {
            return Err(error!("picture-newer", name = name).help(msg!("picture-newer-help")));
        }
        let mut content = Vec::new();
        match DeflateDecoder::new(packed).take(LARGEST_BLOCK as u64 + 1).read_to_end(&mut content) {
            Ok(length) if length <= LARGEST_BLOCK => Ok(content),
            _ => Err(damaged(name)),
        }
    }
}

pub fn damaged(name: &str) -> Diagnostic {
    error!("picture-damaged", name = name).help(msg!("picture-damaged-help"))
}
