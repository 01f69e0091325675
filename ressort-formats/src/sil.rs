//! `.sil`: a silhouette.
//!
//! ```
//! use ressort_formats::sil;
//!
//! let lamp = sil::parse("zone @ glow\n.##.\n#@@#\n.##.")?.resolve(&Default::default())?.shade("lamp")?;
//! assert_eq!(lamp.size().to_string(), "4x3");
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

use alloc::{format, string::String, vec::Vec};

use ressort_core::Diagnostic;
use ressort_core::art::{Silhouette, Sprite};
use ressort_core::sim::Grid;

use crate::text::{
    Directive, Format, Line, Quoted, Value, Writer, check_indents, check_length, is_blank, lines,
    zone,
};

const KEYWORDS: [&str; 5] = ["name", "contract", "anchor", "light", "zone"];

/// Reads a silhouette. Its symbols and materials are checked later, by
/// [`Silhouette::resolve`], because a project can add to both.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Silhouette, Diagnostic> {
    check_length(text.len() as u64)?;
    let mut lines =
        lines(text).filter(|line| !line.is_silent(&[';'])).map(Line::trimmed).peekable();
    let opens = |line: &Line<'_>| match Format::of(*line) {
        Some(Format::SILHOUETTE) => {
            line.text.len() == Format::SILHOUETTE.keyword.len() || is_directive(line)
        }
        other => other.is_some() && is_directive(line),
    };
    if lines.peek().is_some_and(opens) {
        Format::SILHOUETTE.open(&mut lines)?.only(&["version"])?;
    }

    let (mut silhouette, mut rows, most) = (Silhouette::default(), Vec::new(), Sprite::MAX_SIZE);
    for line in lines {
        if is_directive(&line) {
            directive(line, &mut silhouette)?;
        } else if rows.len() == usize::from(most.height)
            || line.text.chars().nth(most.width.into()).is_some()
        {
            return Err(Diagnostic::new(
                "the picture is too large",
                format!("keep it within {most}"),
            )
            .at(line.place));
        } else if let Some(at) =
            line.text.chars().position(|symbol| symbol == ';' || symbol.is_control())
        {
            let fix = "use visible symbols, and put a comment on a line of its own";
            return Err(Diagnostic::new("a row has no comments and no control codes", fix)
                .at(line.place_of(at)));
        } else {
            rows.push(line);
        }
    }
    if rows.is_empty() {
        return Err(Diagnostic::new(
            "the silhouette has no rows",
            "draw it, with `#` for a pixel and `.` for none",
        ));
    }
    check_indents(&rows, "pixel")?;
    silhouette.rows = Grid::from_rows(rows.iter().map(|row| row.text), Silhouette::CLEAR);
    silhouette.row_origins = rows.iter().map(|row| row.place.into()).collect();
    Ok(silhouette)
}

fn is_directive(line: &Line<'_>) -> bool {
    line.text.contains(is_blank)
}

fn directive(line: Line<'_>, silhouette: &mut Silhouette) -> Result<(), Diagnostic> {
    let first =
        line.text.split(|c| is_blank(c) || c == '=').next().unwrap_or_default().to_lowercase();
    if !KEYWORDS.contains(&&*first) {
        let mut refusal = Diagnostic::unknown("keyword", &first, KEYWORDS).at(line.place);
        if !refusal.fix.starts_with("did you mean") {
            refusal.fix = format!(
                "a row has no spaces (write `.`), a comment starts with `;`, and for a directive {}",
                refusal.fix
            );
        }
        return Err(refusal);
    }
    let directive = Directive::parse(line)?;
    match &*first {
        "name" => directive.once(&mut silhouette.name, "name lamp", Value::text),
        "contract" => directive.once(&mut silhouette.contract, "contract prop", Value::word),
        "anchor" => directive.once(&mut silhouette.anchor, "anchor 3,5", Value::point),
        "light" => directive.once(&mut silhouette.light, "light -1,-1", Value::light),
        _ => zone(directive, &mut silhouette.zones),
    }
}

/// The canonical text of a silhouette.
pub fn write(silhouette: &Silhouette) -> String {
    let mut out = Writer::default();
    out.line(Format::SILHOUETTE.keyword).version(Format::SILHOUETTE);
    if let Some(name) = &silhouette.name {
        out.line("name").word(Quoted(name));
    }
    if let Some(contract) = &silhouette.contract {
        out.line("contract").word(Quoted(&contract.text));
    }
    if let Some(anchor) = silhouette.anchor {
        out.line("anchor").word(anchor);
    }
    if let Some(light) = silhouette.light {
        out.line("light").word(light.0);
    }
    out.zones(&silhouette.zones);
    out.line(&silhouette.rows);
    out.finish()
}
