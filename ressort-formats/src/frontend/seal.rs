//! The mark by which a command knows a file as its own and unchanged.
//!
//! It is a checksum of the rest of the file, in a comment at the end. So it travels with the file,
//! and any edit breaks it.

use alloc::{format, vec::Vec};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::files::read_bytes;

/// How a format holds a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seal {
    /// A `tEXt` chunk before `IEND`.
    Png,
    /// A comment extension before the trailer.
    Gif,
    /// An `ICMT` in a `LIST` chunk after the samples.
    Wav,
    /// One more key of the outermost object, which these characters close.
    Json(&'static str),
    /// A comment of HTML.
    Markup,
    /// A line that starts so.
    Line(&'static str),
}

impl Seal {
    /// The bytes that a file of the format ends in. The seal goes before them.
    fn closing(self) -> &'static [u8] {
        match self {
            Self::Png => b"\0\0\0\0IEND\xae\x42\x60\x82",
            Self::Gif => b";",
            Self::Json(closing) => closing.as_bytes(),
            Self::Wav | Self::Markup | Self::Line(_) => b"",
        }
    }

    /// The seal and the closing bytes. Their length does not depend on `checksum`.
    fn ending(self, checksum: u32) -> Vec<u8> {
        // With the NUL that a WAV adds, its length is even, as a chunk's must be.
        let words = format!("written by ressort {checksum:08x}");
        let (text, length) = (words.as_bytes(), words.len() as u32);
        let seal = match self {
            Self::Png => {
                let chunk = [b"tEXtComment\0", text].concat();
                let crc = crc32fast::hash(&chunk);
                [&(length + 8).to_be_bytes(), &*chunk, &crc.to_be_bytes()].concat()
            }
            Self::Gif => [&[0x21, 0xfe, length as u8], text, b"\0"].concat(),
            Self::Wav => {
                let [list, comment] = [length + 13, length + 1].map(u32::to_le_bytes);
                [b"LIST", &list[..], b"INFOICMT", &comment, text, b"\0"].concat()
            }
            Self::Json(_) => format!(",\"seal\":\"{words}\"").into(),
            Self::Markup => format!("<!-- {words} -->\n").into(),
            Self::Line(mark) => format!("{mark} {words}\n").into(),
        };
        [&seal, self.closing()].concat()
    }

    /// Seals a whole file. `kind` keeps one format's seal from passing for another's.
    pub(super) fn apply(self, file: &mut File, kind: &str) -> io::Result<()> {
        let body = file.metadata()?.len().saturating_sub(self.closing().len() as u64);
        if self == Self::Wav {
            // The header gives the length of all that follows its first eight bytes.
            let rest = body + self.ending(0).len() as u64 - 8;
            file.seek(SeekFrom::Start(4))?;
            file.write_all(&(rest as u32).to_le_bytes())?;
        }
        let checksum = checksum(file, body, kind)?;
        file.write_all(&self.ending(checksum))
    }

    /// Whether the file at `path` is as [`Seal::apply`] left it, but for the line endings that a
    /// checkout may have given its text.
    pub(super) fn is_intact(self, path: &Path, kind: &str) -> bool {
        let ends_right = match self {
            Self::Json(_) | Self::Markup | Self::Line(_) => {
                let mut text = read_bytes(path).unwrap_or_default();
                text.retain(|&byte| byte != b'\r');
                self.ends(&mut Cursor::new(text), kind)
            }
            _ => File::open(path).and_then(|mut file| self.ends(&mut file, kind)),
        };
        ends_right.unwrap_or(false)
    }

    fn ends(self, file: &mut (impl Read + Seek), kind: &str) -> io::Result<bool> {
        let body = file.seek(SeekFrom::End(0))?.saturating_sub(self.ending(0).len() as u64);
        let (checksum, mut ending) = (checksum(file, body, kind)?, Vec::new());
        file.read_to_end(&mut ending)?;
        Ok(ending == self.ending(checksum))
    }
}

/// Of `kind` and the first `length` bytes. It leaves the file just after them.
fn checksum(file: &mut (impl Read + Seek), length: u64, kind: &str) -> io::Result<u32> {
    file.rewind()?;
    let (mut body, mut sum) = (BufReader::new(file.take(length)), crc32fast::Hasher::new());
    sum.update(kind.as_bytes());
    loop {
        let block = body.fill_buf()?;
        if block.is_empty() {
            return Ok(sum.finalize());
        }
        sum.update(block);
        let length = block.len();
        body.consume(length);
    }
}
