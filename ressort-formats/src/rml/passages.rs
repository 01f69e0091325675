//! Reading and writing `door` and `edge`.

use ressort_core::Diagnostic;
use ressort_core::math::{Fx, Vec2};
use ressort_core::sim::{Border, Opening, Passage};

use super::CELLS;
use crate::text::{Directive, Quoted, Value, Writer};

const ONE_CELL: Vec2 = Vec2::int(1, 1);

pub(super) fn door(mut directive: Directive<'_>) -> Result<Passage, Diagnostic> {
    let name = directive.word("name", "door cellar at=4,9 to=cave")?.word()?;
    directive.only(&["at", "size", "to", "arrives"])?;
    let at = directive.need("at", "COLUMN,ROW")?.pair(CELLS)?;
    let size = directive.read("size", |value| value.pair(Fx::ratio(1, 256)..=*CELLS.end()))?;
    let (to, arrives) =
        (directive.read("to", Value::word)?, directive.read("arrives", Value::word)?);
    if to.is_none() && arrives.is_some() {
        return Err(directive.refuse("`arrives` names a door of another room", "add to=ROOM"));
    }
    let arrives = arrives.unwrap_or_else(|| name.clone());
    let opening = Opening::Door { name, at, size: size.unwrap_or(ONE_CELL), arrives };
    Ok(Passage::new(opening, to, directive.place.into()))
}

pub(super) fn edge(mut directive: Directive<'_>) -> Result<Passage, Diagnostic> {
    let borders =
        [Border::Left, Border::Right, Border::Top, Border::Bottom].map(|it| (it.name(), it));
    let border = directive.word("side", "edge right to=cave")?.choice(&borders)?;
    directive.only(&["to", "span", "shift"])?;
    let to = directive.need("to", "ROOM")?.word()?;
    let span = directive.read("span", |value| match value.two(CELLS, CELLS)? {
        [first, last] if first > last => {
            Err(value.refuse("this span goes backward", "write the lower number first"))
        }
        span => Ok(span),
    })?;
    let shift = directive.read("shift", |value| value.number(CELLS))?.unwrap_or_default();
    Ok(Passage::new(Opening::Edge { border, span, shift }, Some(to), directive.place.into()))
}

pub(super) fn write(out: &mut Writer, passage: &Passage) {
    let to = passage.to.as_ref().map(|it| Quoted(&it.text));
    match &passage.opening {
        Opening::Door { name, at, size, arrives } => {
            out.line("door")
                .word(Quoted(&name.text))
                .pair("at", at)
                .unless("size", *size, ONE_CELL);
            out.maybe("to", to)
                .maybe("arrives", (arrives != name).then_some(Quoted(&arrives.text)));
        }
        Opening::Edge { border, span, shift } => {
            out.line("edge").word(border.name()).maybe("to", to).unless("shift", *shift, Fx::ZERO);
            if let Some(span) = span {
                out.list("span", span);
            }
        }
    }
}
