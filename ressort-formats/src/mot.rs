//! `.mot`: a table of poses.
//!
//! ```
//! use ressort_formats::mot;
//!
//! let nod = mot::parse("motion nod frames=2 fps=4\nangle head 0 2500")?;
//! assert_eq!(nod.durations(), [250, 250]);
//! assert_eq!(mot::parse(&mot::write(&nod))?, nod);
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::ops::RangeInclusive;

use ressort_core::Diagnostic;
use ressort_core::art::{Channel, MannerField, Motion, Row, Sprite};
use ressort_core::math::Fx;

use crate::text::{Directive, Format, Quoted, Value, Writer, check_length, lines, name_of};

/// Reads a motion.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Motion, Diagnostic> {
    check_length(text.len() as u64)?;
    let lines = &mut lines(text);
    let mut header = Format::MOTION.open(lines)?;
    let name = header.word("name", "motion walk frames=8")?.text()?;
    header.only(&["version", "frames", "fps", "loop", "mirrored", "track"])?;
    let frames = header.need("frames", "8")?.whole(1..=Sprite::MAX_FRAMES)?;
    let fps = header.read("fps", |value| value.number(Motion::RATES))?.unwrap_or(Fx::int(12));
    let mut motion =
        Motion::new(name, frames, fps, header.read("loop", Value::flag)?.unwrap_or(true))?;
    motion.set_mirrored(header.read("mirrored", Value::flag)?.unwrap_or(false));

    motion.track = header.read("track", Value::text)?;
    let mut given: Vec<String> = Vec::new();
    while let Some(mut directive) = Directive::next(lines)? {
        let (keyword, place) = (directive.keyword.clone(), directive.place);
        let channel = channels().find(|&(name, _)| name == keyword);
        let added = match (&*keyword, channel) {
            (_, Some((_, channel @ Channel::Manner(_)))) => {
                let base = directive
                    .word("motion", "lift walk 0 20 0 -20")?
                    .choice(&[("walk", "walk"), ("run", "run")])?;
                motion.add(Row::new(base.into(), channel, values(directive, channel.range())?))
            }
            (_, Some((_, channel))) => {
                let target = directive.word("role or part", "angle torso 0 300 0 -300")?.text()?;
                motion.add(Row::new(target, channel, values(directive, channel.range())?))
            }
            _ if given.contains(&keyword) => {
                Err(directive.refuse(format!("`{keyword}` is given twice"), "keep one of them"))
            }
            ("travel", _) => motion.set_travel(values(directive, Motion::DISTANCES)?),
            ("hold", _) => motion.set_holds(values(directive, Motion::HOLDS)?),
            _ => Err(directive.unknown(&Vec::from_iter(
                ["travel", "hold"].into_iter().chain(channels().map(|it| it.0)),
            ))),
        };
        added.map_err(|error| error.at(place))?;
        given.extend(channel.is_none().then_some(keyword));
    }
    Ok(motion)
}

fn channels() -> impl Iterator<Item = (&'static str, Channel)> {
    Channel::NAMES
        .iter()
        .copied()
        .chain(MannerField::NAMES.map(|(name, it)| (name, Channel::Manner(it))))
}

fn values(
    mut directive: Directive<'_>,
    range: RangeInclusive<i32>,
) -> Result<Vec<i32>, Diagnostic> {
    let mut values = Vec::new();
    while let Some(word) = directive.next_word("value") {
        values.extend(word.wholes(range.clone())?);
    }
    directive.only(&[]).map(|()| values)
}

/// The canonical text of a motion, with a column for each frame.
pub fn write(motion: &Motion) -> String {
    let mut rows: Vec<(String, &[i32])> = Vec::new();
    rows.extend(
        motion
            .holds()
            .iter()
            .any(|&hold| hold != Motion::HOLD)
            .then(|| ("hold".into(), motion.holds())),
    );
    rows.extend(
        motion
            .travel()
            .iter()
            .any(|&travel| travel != 0)
            .then(|| ("travel".into(), motion.travel())),
    );
    rows.extend(motion.rows().iter().map(|row| {
        (
            format!(
                "{} {}",
                name_of(&Vec::from_iter(channels()), row.channel),
                Quoted(&row.target)
            ),
            &row.values[..],
        )
    }));
    let label = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0).min(32);
    let column = rows
        .iter()
        .flat_map(|(_, values)| *values)
        .map(|value| value.to_string().len())
        .max()
        .unwrap_or(0);

    let mut out = Writer::default();
    out.line(Format::MOTION.keyword)
        .word(Quoted(&motion.name))
        .version(Format::MOTION.up_to(if motion.base().is_some() { 2 } else { 1 }));
    out.pair("frames", motion.frame_count())
        .pair("fps", motion.fps())
        .flag("loop", motion.looped)
        .maybe("mirrored", motion.is_mirrored().then_some("yes"));
    out.maybe("track", motion.track.as_deref().map(Quoted));
    for (name, values) in rows {
        values.iter().fold(out.line(format_args!("{name:label$}")), |out, value| {
            out.word(format_args!("{value:column$}"))
        });
    }
    out.finish()
}
