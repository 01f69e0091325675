//! The numbers and the deflated streams that a packed replay is made of.

use alloc::vec::Vec;

use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output,
    create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use ressort_core::Diagnostic;

use crate::MAX_FILE_BYTES;

pub(super) fn damaged() -> Diagnostic {
    Diagnostic::new("this packed replay is damaged or cut off", "get the whole of it again")
}

/// Seven bits to a byte, the lowest first.
pub(super) fn push_number(out: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// Adds `stream`, deflated, after its length. A person's timing has no repeats, and does better with no search for them.
pub(super) fn push(out: &mut Vec<u8>, stream: &[u8]) {
    let [searched, plain] =
        [CompressionStrategy::Default, CompressionStrategy::HuffmanOnly].map(|strategy| {
            let mut compressor =
                CompressorOxide::new(create_comp_flags_from_zip_params(9, 0, strategy as i32));
            let mut deflated = Vec::new();
            compress_to_output(&mut compressor, stream, TDEFLFlush::Finish, |bytes| {
                deflated.extend_from_slice(bytes);
                true
            });
            deflated
        });
    let deflated = if plain.len() < searched.len() { plain } else { searched };
    push_number(out, deflated.len() as u32);
    out.extend(deflated);
}

/// What is still to be read.
pub(super) struct Stream<'a>(pub(super) &'a [u8]);

impl<'a> Stream<'a> {
    pub(super) fn bytes(&mut self, count: u32) -> Result<&'a [u8], Diagnostic> {
        self.0.split_off(..count as usize).ok_or_else(damaged)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Diagnostic> {
        self.bytes(N as u32)?.try_into().map_err(|_| damaged())
    }

    pub(super) fn number(&mut self) -> Result<u32, Diagnostic> {
        let mut number = 0;
        for shift in (0..u32::BITS).step_by(7) {
            let [byte] = self.array()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(damaged())
    }

    pub(super) fn inflate(&mut self) -> Result<Vec<u8>, Diagnostic> {
        let length = self.number()?;
        decompress_to_vec_with_limit(self.bytes(length)?, MAX_FILE_BYTES as usize)
            .map_err(|_| damaged())
    }
}
