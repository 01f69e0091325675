//! Ogg Vorbis: whole, or read as it is played. Its decoder uses floats, so a sample may differ by one between CPUs.

use alloc::{format, vec::Vec};
use core::fmt::{self, Display};
use std::io::{Cursor, Read, Seek, SeekFrom};

use ::ogg::PacketReader;
use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use ressort_core::Diagnostic;
use ressort_core::audio::{Clip, Frame, SampleRate, Stream};

/// Of a sound that is held whole: 12 minutes at 44.1 kHz.
const MOST_FRAMES: u64 = 32_000_000;
const CONVERT: &str = "save it as one stream of Ogg Vorbis, in mono or stereo";

fn damaged(why: impl Display) -> Diagnostic {
    Diagnostic::new(
        format!("this Ogg file is damaged or cut short: {why}"),
        "copy or export it again",
    )
}

/// An Ogg Vorbis file that is decoded a packet at a time, for [`Mixer::stream`](ressort_core::audio::Mixer::stream). Give it a buffered reader.
pub struct OggStream<R: Read + Seek> {
    packets: PacketReader<R>,
    headers: (IdentHeader, SetupHeader),
    overlap: PreviousWindowRight,
    /// What is left of the last packet, backward.
    waiting: Vec<Frame>,
    rate: SampleRate,
    frames: u64,
    left: u64,
}

impl<R: Read + Seek> OggStream<R> {
    /// Goes through the file once, to check it and to find its length.
    ///
    /// # Errors
    /// If it is damaged, cut short or not Vorbis, or has several streams or more than two channels.
    pub fn new(source: R) -> Result<Self, Diagnostic> {
        let mut packets = PacketReader::new(source);
        let mut next =
            || packets.read_packet().map_err(damaged)?.ok_or_else(|| damaged("its end is missing"));
        let first = next()?;
        let ident = read_header_ident(&first.data)
            .map_err(|_| Diagnostic::new("this Ogg file is not Vorbis", CONVERT))?;
        let rate = SampleRate::new(ident.audio_sample_rate).ok_or_else(|| {
            Diagnostic::new(
                format!("its rate is {} Hz", ident.audio_sample_rate),
                "save it at 4,000 to 384,000",
            )
        })?;
        if ident.audio_channels > 2 {
            return Err(Diagnostic::new(
                format!("it has {} channels", ident.audio_channels),
                CONVERT,
            ));
        }
        // The second packet has only comments.
        let mut last = next().and_then(|_| next())?;
        let setup = read_header_setup(
            &last.data,
            ident.audio_channels,
            (ident.blocksize_0, ident.blocksize_1),
        )
        .map_err(damaged)?;
        let mut frames = None;
        while !last.last_in_stream() && last.stream_serial() == first.stream_serial() {
            last = next()?;
            let count = get_decoded_sample_count(&ident, &setup, &last.data).unwrap_or(0) as u64;
            // The first packet of sound only primes the decoder.
            frames = Some(frames.map_or(0, |before| before + count));
        }
        if last.stream_serial() != first.stream_serial()
            || matches!(packets.read_packet(), Ok(Some(_)))
        {
            return Err(Diagnostic::new("this Ogg file has several streams", CONVERT));
        }
        // The last packet is padded, and a loop must not play that.
        let (frames, overlap) =
            (frames.unwrap_or(0).min(last.absgp_page()), PreviousWindowRight::new());
        let mut stream = Self {
            packets,
            headers: (ident, setup),
            overlap,
            waiting: Vec::new(),
            rate,
            frames,
            left: 0,
        };
        stream.restart().ok_or_else(|| damaged("it cannot be read again"))?;
        Ok(stream)
    }

    fn restart(&mut self) -> Option<()> {
        (self.left, self.waiting, self.overlap) = (0, Vec::new(), PreviousWindowRight::new());
        self.packets.seek_bytes(SeekFrom::Start(0)).ok()?;
        for _header in 0..3 {
            self.packets.read_packet().ok()??;
        }
        self.left = self.frames;
        Some(())
    }
}

impl<R: Read + Seek + Send> Stream for OggStream<R> {
    fn rate(&self) -> SampleRate {
        self.rate
    }

    fn frame_count(&self) -> Option<u64> {
        Some(self.frames)
    }

    fn read(&mut self) -> Option<Frame> {
        self.left = self.left.checked_sub(1)?;
        while self.waiting.is_empty() {
            let packet = self.packets.read_packet().ok()??;
            if !packet.data.is_empty() {
                let channels = read_audio_packet(
                    &self.headers.0,
                    &self.headers.1,
                    &packet.data,
                    &mut self.overlap,
                )
                .ok()?;
                self.waiting.extend(
                    channels
                        .first()?
                        .iter()
                        .zip(channels.last()?)
                        .rev()
                        .map(|(&left, &right)| [left, right]),
                );
            }
        }
        self.waiting.pop()
    }

    fn rewind(&mut self) {
        self.restart();
    }
}

/// The whole of an Ogg Vorbis file.
///
/// # Errors
/// As for [`OggStream::new`], and past 32 million frames.
pub fn decode(bytes: &[u8]) -> Result<Clip, Diagnostic> {
    let mut stream = OggStream::new(Cursor::new(bytes))?;
    let (rate, is_stereo, count) =
        (stream.rate, stream.headers.0.audio_channels == 2, stream.frames);
    if count > MOST_FRAMES {
        return Err(Diagnostic::new(
            format!(
                "it lasts {} seconds, which is too long to hold",
                count / u64::from(rate.hertz())
            ),
            "shorten it, or play it as an `OggStream`",
        ));
    }
    let mut frames = Vec::with_capacity(count as usize);
    frames.extend(core::iter::from_fn(|| stream.read()));
    if frames.len() as u64 != count {
        return Err(damaged("a packet cannot be decoded"));
    }
    Ok(if is_stereo {
        Clip::stereo(rate, frames)
    } else {
        Clip::mono(rate, frames.iter().map(|it| it[0]).collect())
    })
}

impl<R: Read + Seek> fmt::Debug for OggStream<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OggStream")
            .field("rate", &self.rate)
            .field("frames", &self.frames)
            .finish_non_exhaustive()
    }
}
