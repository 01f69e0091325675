//! WAV files: whole, or read as they are played.

mod container;

use alloc::{format, vec::Vec};
use std::io::{Chain, Cursor, Read, Seek, Take};

use hound::{SampleFormat, WavReader, WavSpec};
use ressort_core::Diagnostic;
use ressort_core::audio::{Clip, Frame, SampleRate, Stream};

use self::container::Layout;

const CONVERT: &str = "save it as PCM of 8 to 32 bits or as float, in mono or stereo";

type Decoder<R> = WavReader<Chain<Cursor<Vec<u8>>, Take<R>>>;

/// Whether `bytes` start as a WAV does.
pub(crate) fn is_wav(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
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
    /// It is gone only if a rewind has failed.
    decoder: Option<Decoder<R>>,
    layout: Layout,
    rate: SampleRate,
    channels: u16,
    frames: u64,
}

impl<R: Read + Seek> WavStream<R> {
    /// Reads the header.
    ///
    /// # Errors
    /// If it is no WAV, is cut short, or is compressed, or has more than two channels.
    pub fn new(mut source: R) -> Result<Self, Diagnostic> {
        let layout = Layout::of(&mut source)?;
        let decoder = Self::decoder(&layout, source).map_err(|error| {
            Diagnostic::new(format!("this WAV cannot be read: {error}"), CONVERT)
        })?;
        let (spec, frames) = (decoder.spec(), decoder.duration().into());
        let channels = spec.channels / if layout.is_double { 2 } else { 1 };
        let rate = SampleRate::new(spec.sample_rate).ok_or_else(|| {
            Diagnostic::new(
                format!("its rate is {} Hz", spec.sample_rate),
                "save it at 4,000 to 384,000",
            )
        })?;
        if channels > 2 || spec.bits_per_sample > 32 {
            let problem = format!("it has {channels} channels of {} bits", spec.bits_per_sample);
            return Err(Diagnostic::new(problem, CONVERT));
        }
        Ok(Self { decoder: Some(decoder), layout, rate, channels, frames })
    }

    fn decoder(layout: &Layout, source: R) -> hound::Result<Decoder<R>> {
        WavReader::new(layout.tidied(source)?)
    }

    fn sample(&mut self) -> Option<i16> {
        let decoder = self.decoder.as_mut()?;
        let WavSpec { sample_format, bits_per_sample, .. } = decoder.spec();
        let whole = |decoder: &mut Decoder<R>| decoder.samples::<i32>().next()?.ok();
        let share = if self.layout.is_double {
            let [low, high] = [whole(decoder)?, whole(decoder)?].map(|half| u64::from(half as u32));
            f64::from_bits(high << 32 | low)
        } else if sample_format == SampleFormat::Float {
            decoder.samples::<f32>().next()?.ok()?.into()
        } else {
            f64::from(whole(decoder)?) / f64::from(1_u32 << (bits_per_sample - 1))
        };
        Some((share * 32_768.0).round() as i16)
    }

    fn frame(&mut self) -> Option<Frame> {
        let left = self.sample()?;
        Some([left, if self.channels == 2 { self.sample()? } else { left }])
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
        self.frame()
    }

    fn rewind(&mut self) {
        let source = self.decoder.take().map(|old| old.into_inner().into_inner().1.into_inner());
        self.decoder = source.and_then(|source| Self::decoder(&self.layout, source).ok());
    }
}

/// The whole of a WAV, rounded to 16 bits. A float beyond full scale is cut to it.
///
/// # Errors
/// As for [`WavStream::new`].
pub fn decode(bytes: &[u8]) -> Result<Clip, Diagnostic> {
    let mut stream = WavStream::new(Cursor::new(bytes))?;
    let (rate, channels, count) = (stream.rate, stream.channels, stream.frames);
    let mut samples = Vec::with_capacity((count as usize * usize::from(channels)).min(bytes.len()));
    samples.extend(core::iter::from_fn(|| stream.sample()));
    if samples.len() as u64 / u64::from(channels) != count {
        return Err(Diagnostic::new("this WAV's samples cannot be read", CONVERT));
    }
    Ok(match channels {
        2 => Clip::stereo(rate, samples.as_chunks().0.into()),
        _ => Clip::mono(rate, samples),
    })
}

/// The start of a WAV of 16-bit PCM. Its `frames` follow, with each sample in little-endian.
///
/// # Errors
/// If it is longer than a WAV can be.
pub fn header(rate: SampleRate, channels: u16, frames: usize) -> Result<Vec<u8>, Diagnostic> {
    let length = 2 * u64::from(channels) * frames as u64;
    if length >= 1 << 31 {
        return Err(Diagnostic::new("no WAV can hold it: it is over 2 GiB", "make it shorter"));
    }
    let (sample_rate, sample_format) = (rate.hertz(), SampleFormat::Int);
    let spec = WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format };
    // The codec writes a length only by seeking back, which a pipe cannot do.
    let mut header = spec.into_header_for_infinite_file();
    let end = header.len();
    header[4..8].copy_from_slice(&(length as u32 + end as u32 - 8).to_le_bytes());
    header[end - 4..].copy_from_slice(&(length as u32).to_le_bytes());
    Ok(header)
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
