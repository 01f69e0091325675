//! Finding the two chunks of a WAV that matter.
//!
//! The decoder is strict, and real files are not: a tag of odd length is padded, a piped file does
//! not know its length, and numerical tools write 64-bit floats. So it is given a tidy copy.

use alloc::{vec, vec::Vec};
use std::io::{self, Chain, Cursor, Read, Seek, SeekFrom, Take};

use ressort_core::Diagnostic;

use super::{CONVERT, is_wav};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xfffe;
/// A length from here up means "to the end of the file".
const UNKNOWN_LENGTH: u64 = 0x7fff_0000;

pub(super) struct Layout {
    /// The plain 16 bytes of `fmt `.
    format: Vec<u8>,
    data_start: u64,
    data_length: u32,
    /// Its samples are 64-bit floats, which `format` describes as pairs of 32-bit integers.
    pub(super) is_double: bool,
}

impl Layout {
    pub(super) fn of(source: &mut (impl Read + Seek)) -> Result<Self, Diagnostic> {
        let cut = |_| Diagnostic::new("this WAV is cut short", "copy or export it again");
        let (end, mut start) = (source.seek(SeekFrom::End(0)).map_err(cut)?, [0; 12]);
        if read_at(source, 0, &mut start).is_err() || !is_wav(&start) {
            let problem = match &start[..4] {
                b"OggS" => "this is an Ogg file, not a WAV",
                b"fLaC" => "this is a FLAC file, not a WAV",
                [b'I', b'D', b'3', _] => "this is an MP3 file, not a WAV",
                _ => "this is not a WAV",
            };
            return Err(Diagnostic::new(problem, CONVERT));
        }
        let (mut at, mut format, mut data) = (12, None, None);
        let (format, (data_start, length)) = loop {
            if let Some(both) = format.clone().zip(data) {
                break both;
            }
            let mut head = [0; 8];
            read_at(source, at, &mut head).map_err(cut)?;
            let length = u64::from(u32::from_le_bytes([head[4], head[5], head[6], head[7]]));
            at += 8;
            if head.starts_with(b"fmt ") {
                let bytes = format.insert(vec![0; length.clamp(16, 26) as usize]);
                read_at(source, at, bytes).map_err(cut)?;
            } else if head.starts_with(b"data") {
                let is_piped = length >= UNKNOWN_LENGTH || length == 0 && start[4..8] == [0; 4];
                if !is_piped && length > end - at {
                    return Err(cut(io::ErrorKind::UnexpectedEof.into()));
                }
                data = Some((at, if is_piped { end - at } else { length }));
            }
            at += length.next_multiple_of(2);
        };
        Self::plain(&format, data_start, length.min(u32::MAX.into()) as u32)
    }

    fn plain(format: &[u8], data_start: u64, length: u32) -> Result<Self, Diagnostic> {
        let field = |at: usize| {
            format.get(at..at + 2).map_or(0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
        };
        let (tag, channels, block) =
            (field(if field(0) == EXTENSIBLE { 24 } else { 0 }), field(2), field(12));
        // Samples fill their bytes from the top, so 20 bits in 24 are read as 24.
        let bytes =
            block.checked_div(channels).filter(|bytes| bytes * channels == block).unwrap_or(0);
        if !matches!((tag, bytes), (PCM, 1..=4) | (FLOAT, 4 | 8)) {
            return Err(Diagnostic::new(
                "this WAV is compressed, or its header is damaged",
                CONVERT,
            ));
        }
        let is_double = bytes == 8;
        let (tag, channels, bytes) =
            if is_double { (PCM, channels * 2, 4) } else { (tag, channels, bytes) };
        let rate = u32::from(field(4)) | u32::from(field(6)) << 16;
        if !(1..=1 << 20).contains(&rate) || block > 256 {
            return Err(Diagnostic::new("this WAV's header is damaged", CONVERT));
        }
        let mut format = [tag, channels].map(u16::to_le_bytes).concat();
        format.extend([rate, rate * u32::from(block)].map(u32::to_le_bytes).concat());
        format.extend([block, bytes * 8].map(u16::to_le_bytes).concat());
        Ok(Self { format, data_start, data_length: length - length % u32::from(block), is_double })
    }

    /// A plain WAV with the samples of `source`.
    pub(super) fn tidied<R: Read + Seek>(
        &self,
        mut source: R,
    ) -> io::Result<Chain<Cursor<Vec<u8>>, Take<R>>> {
        source.seek(SeekFrom::Start(self.data_start))?;
        let length = self.data_length.to_le_bytes();
        let header =
            [&b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0"[..], &self.format, b"data", &length].concat();
        Ok(Cursor::new(header).chain(source.take(self.data_length.into())))
    }
}

fn read_at(source: &mut (impl Read + Seek), at: u64, bytes: &mut [u8]) -> io::Result<()> {
    source.seek(SeekFrom::Start(at)).and_then(|_| source.read_exact(bytes))
}
