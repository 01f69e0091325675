//! WAV files: whole, or read as they are played.

use alloc::{format, vec::Vec};
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use audio_codec_algorithms::{decode_alaw, decode_ulaw};
use ressort_core::Diagnostic;
use ressort_core::audio::{Clip, Frame, SampleRate, Stream};
use waveadapter::header::read_wav_header;
use waveadapter::{FmtChunk, WavParams};

const CONVERT: &str = "save it as PCM or float, in mono or stereo";
/// A length from here up means "to the end of the file", as a recorder writes it to a pipe.
const UNKNOWN_LENGTH: u64 = 0x7fff_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    /// It fills its bytes from the top.
    Whole,
    /// 24 bits in the low three of four bytes, as ALSA has them.
    Low24,
    Float,
    ALaw,
    MuLaw,
}

/// A WAV that is decoded a frame at a time. Give it a buffered reader.
///
/// ```no_run
/// use ressort_core::audio::{Cue, Mixer};
/// use ressort_formats::wav::WavStream;
///
/// let file = std::io::BufReader::new(std::fs::File::open("theme.wav")?);
/// Mixer::default().stream(WavStream::new(file)?, Cue::LOOP);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct WavStream<R> {
    source: R,
    encoding: Encoding,
    /// The bytes of a sample.
    width: usize,
    start: u64,
    rate: SampleRate,
    channels: u16,
    frames: u64,
    left: u64,
}

fn cut(_: io::Error) -> Diagnostic {
    Diagnostic::new("this WAV is cut short", "copy or export it again")
}

fn unreadable(source: &mut (impl Read + Seek)) -> Diagnostic {
    let mut start = [0; 4];
    _ = source.rewind().and_then(|()| source.read_exact(&mut start));
    let problem = match &start {
        b"RIFF" | b"RF64" => {
            return Diagnostic::new("this WAV is damaged or cut short", "copy or export it again");
        }
        b"RIFX" => "this WAV is big-endian",
        b"OggS" => "this is an Ogg file, not a WAV",
        b"fLaC" => "this is a FLAC file, not a WAV",
        [b'I', b'D', b'3', _] => "this is an MP3 file, not a WAV",
        _ => "this is not a WAV",
    };
    Diagnostic::new(problem, "save it as a plain WAV")
}

fn encoding(format: &FmtChunk) -> Option<(Encoding, usize)> {
    let width = format
        .block_align
        .checked_div(format.channels)
        .filter(|it| it * format.channels == format.block_align)?;
    let encoding = match (
        format.sub_format().map_or(format.format_code, |id| u16::from_le_bytes([id[0], id[1]])),
        width,
    ) {
        (1, 1..=8) => Encoding::Whole,
        (3, 4 | 8) => Encoding::Float,
        (6, 1) => Encoding::ALaw,
        (7, 1) => Encoding::MuLaw,
        _ => return None,
    };
    Some((encoding, width.into()))
}

impl<R: Read + Seek> WavStream<R> {
    /// Reads the header.
    ///
    /// # Errors
    /// If it is no WAV, is cut short, or is compressed, or has more than two channels.
    pub fn new(mut source: R) -> Result<Self, Diagnostic> {
        let header = read_wav_header(&mut source).map_err(|_| unreadable(&mut source))?;
        let WavParams {
            fmt: format, data_offset: start, data_length: stated, chunks_after, ..
        } = header;
        let (encoding, width) = encoding(&format).ok_or_else(|| {
            Diagnostic::new("this WAV is compressed, or its header is damaged", CONVERT)
        })?;
        let rate = SampleRate::new(format.sample_rate).ok_or_else(|| {
            Diagnostic::new(
                format!("its rate is {} Hz", format.sample_rate),
                "save it at 4,000 to 384,000",
            )
        })?;
        if format.channels > 2 {
            return Err(Diagnostic::new(format!("it has {} channels", format.channels), CONVERT));
        }
        // A recorder that is stopped short leaves the header of an empty file.
        let is_open = stated >= UNKNOWN_LENGTH || stated == 0 && chunks_after.is_empty();
        let there = source.seek(SeekFrom::End(0)).map_err(cut)?.saturating_sub(start);
        if stated > there && !is_open {
            return Err(cut(io::ErrorKind::UnexpectedEof.into()));
        }
        let frames = if stated == 0 && is_open { there } else { stated.min(there) }
            / u64::from(format.block_align);
        let mut stream = Self {
            source,
            encoding,
            width,
            start,
            rate,
            channels: format.channels,
            frames,
            left: 0,
        };
        if (encoding, width, format.valid_bits_per_sample().unwrap_or(format.bits_per_sample))
            == (Encoding::Whole, 4, 24)
        {
            stream.find_spare_byte(format.is_extensible()).map_err(cut)?;
        }
        stream.restart().map(|()| stream).map_err(cut)
    }

    /// The standard leaves the lowest of four bytes empty, and ALSA the highest, under the same header. So the samples have to tell.
    fn find_spare_byte(&mut self, is_extensible: bool) -> io::Result<()> {
        let (mut bytes, length) =
            (Vec::new(), (4 * self.frames * u64::from(self.channels)).min(1 << 22));
        self.restart()?;
        self.source.by_ref().take(length).read_to_end(&mut bytes)?;
        let samples = || bytes.as_chunks::<4>().0.iter();
        let is_top_spare = samples().all(|it| it[3] == 0 || it[3] == u8::MAX && it[2] >= 128);
        if is_top_spare && (!is_extensible || samples().any(|it| it[0] != 0)) {
            self.encoding = Encoding::Low24;
        }
        Ok(())
    }

    fn restart(&mut self) -> io::Result<()> {
        self.left = 0;
        self.source.seek(SeekFrom::Start(self.start)).map(|_| self.left = self.frames)
    }

    fn sample(&mut self) -> Option<i16> {
        let mut bytes = [0; 8];
        self.source.read_exact(&mut bytes[8 - self.width..]).ok()?;
        let (bits, whole) =
            (u64::from_le_bytes(bytes), |bits: u64| bits as i64 as f64 / (1_u64 << 63) as f64);
        let share = match (self.encoding, self.width) {
            (Encoding::ALaw, _) => return Some(decode_alaw(bytes[7])),
            (Encoding::MuLaw, _) => return Some(decode_ulaw(bytes[7])),
            (Encoding::Float, 4) => f32::from_bits((bits >> 32) as u32).into(),
            (Encoding::Float, _) => f64::from_bits(bits),
            (Encoding::Low24, _) => whole(bits << 8),
            // One byte has no sign.
            (Encoding::Whole, 1) => whole(bits ^ 1 << 63),
            (Encoding::Whole, _) => whole(bits),
        };
        Some((share * 32_768.0).round() as i16)
    }
}

impl<R: Read + Seek + Send> Stream for WavStream<R> {
    fn rate(&self) -> SampleRate {
        self.rate
    }

    fn frame_count(&self) -> Option<u64> {
        Some(self.frames)
    }

    fn read(&mut self) -> Option<Frame> {
        self.left = self.left.checked_sub(1)?;
        let left = self.sample()?;
        Some([left, if self.channels == 2 { self.sample()? } else { left }])
    }

    fn rewind(&mut self) {
        _ = self.restart();
    }
}

/// The whole of a WAV, rounded to 16 bits. A float beyond full scale is cut to it.
///
/// # Errors
/// As for [`WavStream::new`].
pub fn decode(bytes: &[u8]) -> Result<Clip, Diagnostic> {
    let mut stream = WavStream::new(Cursor::new(bytes))?;
    let (rate, channels, count) = (stream.rate, stream.channels, stream.frames as usize);
    let frames = (0..count).map(|_| stream.read().unwrap_or_default());
    Ok(if channels == 2 {
        Clip::stereo(rate, frames.collect())
    } else {
        Clip::mono(rate, frames.map(|it| it[0]).collect())
    })
}

/// The start of a WAV of 16-bit PCM. Its `frames` follow, with each sample in little-endian.
///
/// # Errors
/// If it is longer than a WAV can be.
pub fn header(rate: SampleRate, channels: u16, frames: usize) -> Result<Vec<u8>, Diagnostic> {
    let too_long = || Diagnostic::new("no WAV can hold it: it is over 2 GiB", "make it shorter");
    let length = u32::try_from(2 * u64::from(channels) * frames as u64)
        .ok()
        .filter(|&it| it < 1 << 31)
        .ok_or_else(too_long)?;
    let spec = waveadapter::WavSpec::new(
        channels.into(),
        rate.hertz() as usize,
        waveadapter::SampleFormat::I16,
    );
    let format = FmtChunk::for_spec(&spec)
        .and_then(|it| it.to_bytes())
        .map_err(|error| Diagnostic::new(format!("{error}"), CONVERT))?;
    // The codec writes a length only by seeking back, which a pipe cannot do.
    let [whole, own, data] =
        [length + format.len() as u32 + 20, format.len() as u32, length].map(u32::to_le_bytes);
    Ok([b"RIFF", &whole[..], b"WAVEfmt ", &own, &format, b"data", &data].concat())
}

/// `clip` as 16-bit PCM.
///
/// # Errors
/// If it is longer than a WAV can be.
pub fn encode(clip: &Clip) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = header(clip.rate(), clip.channels() as u16, clip.frame_count())?;
    bytes.reserve_exact(2 * clip.samples().len());
    bytes.extend(clip.samples().iter().flat_map(|sample| sample.to_le_bytes()));
    Ok(bytes)
}

impl<R> core::fmt::Debug for WavStream<R> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("WavStream")
            .field("rate", &self.rate)
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}
