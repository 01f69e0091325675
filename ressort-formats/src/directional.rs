//! A directional sheet: a PNG with a row for each direction and a column for each frame, beside an
//! `.ini` of the same name.
//!
//! As a [`Sprite`], each row is a tag that is named for its [`Bearing`], which is what
//! [`Reel::toward`](ressort_core::view::Reel::toward) plays.
//!
//! ```
//! use ressort_formats::directional;
//!
//! let layout = directional::parse("[sheet]\ncell = 24x32\nframes = 4\ninterval = 120\ndirections = s, n")?;
//! assert_eq!((layout.frames, layout.anchor), (4, None));
//! assert_eq!(directional::parse(&directional::write(&layout))?, layout);
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use ressort_core::Diagnostic;
use ressort_core::art::{Sheet, Sprite};
use ressort_core::math::{Bearing, Point, Size};

use crate::ini::{self, Entry};
use crate::text::Writer;

const VERSION: u32 = 1;
const KEYS: [&str; 7] = ["version", "cell", "frames", "interval", "anchor", "directions", "loop"];
/// The most items that a list can have.
const MOST_INTERVALS: usize = 64;

/// What the `.ini` says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The size of every cell.
    pub cell: Size,
    /// How many columns there are.
    pub frames: u16,
    /// In milliseconds: one for all columns, one for each, or none for frames that do not play.
    pub intervals: Vec<u32>,
    /// The point of a cell that stands on its position in the world. The parts of a figure share it.
    /// With none, [`Layout::cut`] takes the middle of the bottom edge.
    pub anchor: Option<Point>,
    /// What each row faces. With none, the count of rows says.
    pub directions: Vec<Bearing>,
    /// Whether a row starts again after its last frame.
    pub looped: bool,
}

/// Reads the `.ini`.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Layout, Diagnostic> {
    let (sections, start) = (ini::parse(text)?, "start it with [sheet]");
    let section = sections
        .first()
        .ok_or_else(|| Diagnostic::new("the file is empty, so it is not a sheet", start))?;
    if !["", "sheet"].contains(&&*section.kind.text) {
        return Err(section.refuse("this is not a sheet", start));
    }
    section.version(VERSION)?;
    if let Some(extra) = sections.get(1) {
        return Err(extra.refuse("a sheet has one section", "put all its keys under one [sheet]"));
    }
    section.only(&KEYS)?;
    let cell = section.need("cell", "24x32")?.size(Sprite::MAX_SIZE)?;
    let frames =
        section.read("frames", |it| it.whole(1..=Sprite::MAX_FRAMES as i32))?.unwrap_or(1) as u16;
    Ok(Layout {
        cell,
        frames,
        intervals: section.read("interval", |it| intervals(it, frames))?.unwrap_or_default(),
        anchor: section.read("anchor", Entry::point)?,
        directions: section.read("directions", directions)?.unwrap_or_default(),
        looped: section.read("loop", Entry::flag)?.unwrap_or(true),
    })
}

fn intervals(entry: &Entry<'_>, frames: u16) -> Result<Vec<u32>, Diagnostic> {
    if ![1, frames.into()].contains(&entry.each().len()) {
        let problem = format!("there are {} intervals for {frames} frames", entry.each().len());
        return Err(
            entry.refuse(problem, "give whole milliseconds: one number, or one for each frame")
        );
    }
    let least = (entry.each().len() > 1).into();
    let all = entry.each().map(|it| it.whole(least..=3_600_000).map(|it| it as u32));
    all.filter(|it| *it != Ok(0)).collect()
}

fn directions(entry: &Entry<'_>) -> Result<Vec<Bearing>, Diagnostic> {
    let mut rows = Vec::new();
    for word in entry.words() {
        let unknown =
            || Diagnostic::unknown("direction", &word.text, Bearing::ALL.map(Bearing::name));
        let bearing = Bearing::named(&word.text).ok_or_else(|| unknown().at(word.origin))?;
        if rows.contains(&bearing) {
            return Err(Diagnostic::new(
                format!("two rows face {}", bearing.name()),
                "name each once",
            )
            .at(word.origin));
        }
        rows.push(bearing);
    }
    Ok(rows)
}

/// The canonical text of the `.ini`.
pub fn write(layout: &Layout) -> String {
    let intervals: Vec<String> = layout.intervals.iter().map(u32::to_string).collect();
    let directions: Vec<&str> = layout.directions.iter().map(|it| it.name()).collect();
    let values = [
        VERSION.to_string(),
        layout.cell.to_string(),
        layout.frames.to_string(),
        intervals.join(","),
        layout.anchor.map(|it| it.to_string()).unwrap_or_default(),
        directions.join(","),
        if layout.looped { "" } else { "no" }.into(),
    ];
    let mut out = Writer::default();
    out.line("[sheet]");
    for (key, value) in KEYS.iter().zip(values).filter(|(_, value)| !value.is_empty()) {
        out.line(key).word('=').word(value);
    }
    out.finish()
}

impl Layout {
    /// The layout of `sprite`, and its picture. Tags that are named for bearings become rows, and
    /// without those all its frames are one row.
    ///
    /// # Errors
    /// If the rows would differ in length or in timing, or would be too long for a picture.
    pub fn of(sprite: &Sprite) -> Result<(Self, Sheet<'_>), Diagnostic> {
        let (timing, count) = (sprite.timing(), sprite.frames().len());
        let mut rows: Vec<_> =
            timing.tags.iter().filter_map(|tag| Some((Bearing::named(&tag.name)?, tag))).collect();
        rows.sort_by_key(|(_, tag)| tag.from);
        let frames = count / rows.len().max(1);
        let is_row = |(at, (bearing, tag)): (usize, &(Bearing, &ressort_core::art::Tag))| {
            tag.order().map(usize::from).eq(at * frames..(at + 1) * frames)
                && rows[..at].iter().all(|it| it.0 != *bearing)
        };
        let mut intervals = timing.durations.get(..frames).unwrap_or_default().to_vec();
        if !count.is_multiple_of(rows.len().max(1))
            || !rows.iter().enumerate().all(is_row)
            || timing.durations.chunks(frames).any(|row| row != intervals)
        {
            return Err(Diagnostic::new(
                "its directions do not make a grid",
                "give each one tag that plays forward, with as many frames and the same durations",
            ));
        }
        if intervals.iter().all(|it| *it == intervals[0]) {
            intervals.truncate(1);
        }
        let too_long =
            |fix| Diagnostic::new(format!("a row of {frames} frames is too long for a sheet"), fix);
        let sheet = Sheet::in_columns(sprite, frames)
            .ok_or_else(|| too_long("keep it within 8192 pixels each way"))?;
        if intervals.len() > MOST_INTERVALS {
            return Err(too_long("give them all one duration, or keep to 64"));
        }
        let layout = Self {
            cell: sprite.size(),
            frames: frames as u16,
            intervals,
            anchor: Some(sprite.anchor),
            directions: rows.iter().map(|it| it.0).collect(),
            looped: timing.tags.first().is_none_or(|tag| tag.repeat == 0),
        };
        Ok((layout, sheet))
    }

    /// What each row faces, in a picture of `size`. One row that faces no way gives none.
    ///
    /// # Errors
    /// If the picture is not a grid of this layout.
    pub fn rows_in(&self, size: Size) -> Result<Vec<Bearing>, Diagnostic> {
        use Bearing::{East, North, South, West};
        let (cell, refuse) = (self.cell.corner(), |problem: String, fix: &str| {
            Diagnostic::new(format!("the picture is {size}, and {problem}"), fix)
        });
        let (width, rows) =
            (i64::from(cell.x) * i64::from(self.frames), size.corner().y / cell.y.max(1));
        if width != i64::from(size.width) || rows * cell.y != size.corner().y {
            let problem =
                format!("is no grid of {} frames across in cells of {}", self.frames, self.cell);
            let columns = size.corner().x / cell.x.max(1);
            let fix = match Point::new(columns * cell.x, rows * cell.y) == size.corner() {
                true => format!("write frames = {columns}, or change `cell`"),
                false => "make `cell` and `frames` fit it exactly, with no margin".into(),
            };
            return Err(refuse(problem, &fix));
        }
        match (self.directions.len(), rows) {
            (0, 1) => Ok(Vec::new()),
            (0, 2) => Ok(vec![East, West]),
            (0, 4) => Ok(vec![South, West, East, North]),
            (0, 8) => Ok(Bearing::ALL.into()),
            (named, _) if named == rows as usize && named > 0 => Ok(self.directions.clone()),
            (named, _) => Err(refuse(
                format!("has {rows} rows for {named} directions"),
                "name each row in `directions`, from the top",
            )),
        }
    }

    /// The frames of its picture, with their anchor, durations and tags. [`Import::exact`] makes a
    /// sprite of them.
    ///
    /// # Errors
    /// As for [`Layout::rows_in`].
    ///
    /// [`Import::exact`]: ressort_core::studio::Import::exact
    #[cfg(feature = "studio")]
    pub fn cut(
        &self,
        picture: ressort_core::studio::Pictures,
    ) -> Result<ressort_core::studio::Pictures, Diagnostic> {
        let rows = self.rows_in(picture.size())?;
        let mut pictures = picture.cut(self.cell)?;
        let names = rows
            .iter()
            .map(|it| it.name())
            .chain((rows.is_empty() && !self.looped).then_some("once"));
        for (name, row) in names.zip(0..) {
            let mut tag =
                ressort_core::art::Tag::new(name, row * self.frames, (row + 1) * self.frames - 1);
            tag.repeat = (!self.looped).into();
            pictures.timing.tags.push(tag);
        }
        pictures.timing.durations =
            self.intervals.iter().copied().cycle().take(pictures.frames.len()).collect();
        let Point { x, y } = self.cell.corner();
        pictures.anchor = self.anchor.or(Some(Point::new(x / 2, y)));
        Ok(pictures)
    }
}
