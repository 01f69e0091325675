//! `.jsonl`: a grid of integers, as JSON Lines with each row in runs.
//!
//! ```
//! use ressort_core::sim::Cell;
//! use ressort_formats::grid;
//!
//! let text = r#"{"format":"grid","version":1,"width":5,"height":2}
//! [[5,1]]
//! [[1,1],[3,0],[1,-7]]
//! "#;
//! let costs = grid::parse(text)?;
//! assert_eq!(costs.get(Cell::new(4, 1)), Some(&-7));
//! assert_eq!(grid::write(&costs), text);
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

use alloc::string::String;
use alloc::{format, vec::Vec};

use ressort_core::math::Size;
use ressort_core::sim::{Grid, Scene};
use ressort_core::{Diagnostic, Excerpt};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::report::Report;
use crate::text::{Directive, Format, Line, Writer, check_length, from_json, lines};

const HEADER_FIX: &str = r#"start with {"format":"grid","version":1,"width":W,"height":H}"#;
const ROW_FIX: &str = "write a row as runs of [count,value], as in [[3,0],[1,7]]";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: String,
    #[serde(default)]
    version: u32,
    width: u16,
    height: u16,
}

/// What any later version will still have in its header.
#[derive(Deserialize)]
struct Preamble {
    format: String,
    version: Option<u32>,
}

/// Reads a grid.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Grid<i32>, Diagnostic> {
    check_length(text.len() as u64)?;
    let mut lines =
        lines(text).filter(|line| !line.is_silent(Directive::COMMENTS)).map(Line::trimmed);
    let first = lines
        .next()
        .ok_or_else(|| Diagnostic::new("the file is empty, so it is not a grid", HEADER_FIX))?;
    let size = header(first)?;

    let mut cells = Vec::new();
    for done in 0..size.height {
        let Some(line) = lines.next() else {
            let problem = format!("the grid has {done} rows, and `height` is {}", size.height);
            return Err(
                Diagnostic::new(problem, "add the rest, or change `height`").at(first.place)
            );
        };
        let runs: Vec<(u16, i32)> = json(line, ROW_FIX)?;
        let width: u64 = runs.iter().map(|&(count, _)| u64::from(count)).sum();
        if width != u64::from(size.width) {
            let problem = format!("this row has {width} cells, and `width` is {}", size.width);
            return Err(Diagnostic::new(problem, "make the counts add up").at(line.place));
        }
        cells.extend(
            runs.iter().flat_map(|&(count, value)| core::iter::repeat_n(value, count.into())),
        );
    }
    match lines.next() {
        Some(extra) => Err(Diagnostic::new(
            "the grid has more rows than `height`",
            "remove them, or change `height`",
        )
        .at(extra.place)),
        None => Ok(Grid::from_vec(size, cells).unwrap_or_default()),
    }
}

fn header(line: Line<'_>) -> Result<Size, Diagnostic> {
    if !line.text.starts_with('{') {
        return Err(Format::GRID.not_this(line, HEADER_FIX));
    }
    let Preamble { format, version } = json(line, HEADER_FIX)?;
    if !format.eq_ignore_ascii_case(Format::GRID.keyword) {
        return Err(Diagnostic::new(
            format!("this is `{}`, not a grid", Excerpt(&format)),
            HEADER_FIX,
        )
        .at(line.place));
    }
    Format::GRID.check_version(version.unwrap_or(1)).map_err(|error| error.at(line.place))?;
    let Header { width, height, .. } = json(line, HEADER_FIX)?;
    let (size, most) = (Size::new(width, height), Scene::MAX_MAP);
    if width > most.width || height > most.height {
        return Err(Diagnostic::new(
            format!("the grid is {size}"),
            format!("keep it within {most}"),
        )
        .at(line.place));
    }
    Ok(size)
}

fn json<T: DeserializeOwned>(line: Line<'_>, fix: &str) -> Result<T, Diagnostic> {
    /// Room for a row of 4096 runs, however they are spaced.
    const MOST_BYTES: usize = 1 << 20;
    if line.text.len() > MOST_BYTES {
        return Err(Diagnostic::new("this line is longer than 1 MiB", fix).at(line.place));
    }
    from_json(line.text, line.place, fix)
}

/// The canonical text of a grid.
pub fn write(grid: &Grid<i32>) -> String {
    let Size { width, height } = grid.size();
    let mut out = Writer::default();
    out.line(
        Header {
            format: Format::GRID.keyword.into(),
            version: Format::GRID.version,
            width,
            height,
        }
        .to_json(),
    );
    for row in grid.rows() {
        let runs: Vec<(usize, i32)> =
            row.chunk_by(PartialEq::eq).map(|run| (run.len(), run[0])).collect();
        out.line(runs.to_json());
    }
    out.finish()
}
