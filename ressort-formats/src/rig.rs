//! `.rig`: the moving parts of a drawing.

use alloc::{format, string::String};

use ressort_core::Diagnostic;
use ressort_core::art::{Part, Rig, Shape, Sprite};
use ressort_core::math::{Fx, Point, Vec2};
use ressort_core::sim::Side;

use crate::text::{Directive, Format, Item, Quoted, Value, Writer, check_length, lines};

/// How far from a drawing's top left any place in its rig can be.
const REACH: i32 = 4096;

/// Reads a rig.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Rig, Diagnostic> {
    const USAGE: &str = "rig scout 24x40";
    check_length(text.len() as u64)?;
    let lines = &mut lines(text);
    let mut header = Format::RIG.open(lines)?;
    let mut rig = Rig::new(
        header.word("name", USAGE)?.text()?,
        header.word("size", USAGE)?.size(Sprite::MAX_SIZE)?,
    );
    header.only(&["version", "face"])?;
    header.set("face", &mut rig.face, |value| {
        value.choice(&[("left", Side::Left), ("right", Side::Right)])
    })?;
    while rig.parts.len() <= Rig::MAX_PARTS
        && let Some(directive) = Directive::next(lines)?
    {
        match directive.keyword.as_str() {
            "part" => rig.parts.push(part(directive)?),
            _ => return Err(directive.unknown(&["part"])),
        }
    }
    rig.check().map(|()| rig)
}

fn place(value: &Value<'_>) -> Result<Vec2, Diagnostic> {
    value.pair(Fx::int(-REACH)..=Fx::int(REACH))
}

fn part(mut directive: Directive<'_>) -> Result<Part, Diagnostic> {
    let name = directive.word("name", "part torso x=6,18 y=9,22 pivot=12,21")?.word()?;
    directive.only(&[
        "x", "y", "poly", "minus", "like", "pivot", "tip", "z", "parent", "limit", "gain", "lag",
        "holds",
    ])?;
    let mut part =
        Part::new("", shape(&mut directive)?, place(&directive.need("pivot", "12,21")?)?);
    part.name = name;
    directive.set("minus", &mut part.minus, |value| {
        Ok(value.items().iter().map(Item::word).collect())
    })?;
    directive.set("z", &mut part.z, |value| value.whole(i32::MIN..=i32::MAX))?;
    (part.tip, part.parent, part.holds) = (
        directive.read("tip", place)?,
        directive.read("parent", Value::word)?,
        directive.read("holds", Value::word)?,
    );
    part.like = directive.read("like", Value::word)?;
    part.limit =
        directive.read("limit", |value| match value.pair(Fx::int(-180)..=Fx::int(180))? {
            Vec2 { x: least, y: most } if least <= Fx::ZERO && most >= Fx::ZERO => {
                Ok([least, most])
            }
            _ => Err(value.refuse(
                "`limit` leaves out 0, which is how it was drawn",
                "write the least and then the most, as in limit=-20,45",
            )),
        })?;
    part.gain = directive.read("gain", |value| value.number(Fx::int(-4)..=Fx::int(4)))?;
    part.lag = directive.read("lag", |value| value.number(Fx::ZERO..=Fx::int(2)))?;
    Ok(part)
}

fn shape(directive: &mut Directive<'_>) -> Result<Option<Shape>, Diagnostic> {
    let range = |value: &Value<'_>| match value.whole_pair(-REACH..=REACH)? {
        [from, to] if from < to => Ok([from, to]),
        [from, _] => Err(value.refuse(
            "this range is empty",
            format!("write the first pixel and the one past the last, as in {from},{}", from + 1),
        )),
    };
    Ok(match (directive.read("x", range)?, directive.read("y", range)?, directive.take("poly")) {
        (None, None, None) => None,
        (Some([left, right]), Some([top, bottom]), None) => {
            Some(Shape::Box { min: Point::new(left, top), max: Point::new(right, bottom) })
        }
        (None, None, Some(corners)) => match corners.wholes(-REACH..=REACH)?.as_chunks() {
            (pairs @ [_, _, _, ..], []) => {
                Some(Shape::Polygon(pairs.iter().map(|&[x, y]| Point::new(x, y)).collect()))
            }
            _ => {
                return Err(corners.refuse(
                    "`poly` takes three corners or more",
                    "write X,Y for each, as in poly=0,0,8,0,4,6",
                ));
            }
        },
        (_, _, Some(corners)) => {
            return Err(corners.refuse(
                "a part is a box or a polygon, not both",
                "give each a line, with one name and one pivot",
            ));
        }
        _ => {
            return Err(
                directive.refuse("a box needs both `x` and `y`", "write them as in x=6,18 y=9,22")
            );
        }
    })
}

/// The canonical text of a rig.
pub fn write(rig: &Rig) -> String {
    let mut out = Writer::default();
    out.line(Format::RIG.keyword).word(Quoted(&rig.name)).word(rig.size).version(Format::RIG);
    out.maybe("face", (rig.face == Side::Left).then_some("left"));
    for part in &rig.parts {
        out.line("part").word(Quoted(&part.name.text));
        match &part.shape {
            Some(Shape::Box { min, max }) => {
                out.list("x", [min.x, max.x]).list("y", [min.y, max.y])
            }
            Some(Shape::Polygon(corners)) => out.list("poly", corners),
            None => &mut out,
        };
        out.pair("pivot", part.pivot).maybe("tip", part.tip).unless("z", part.z, 0);
        out.maybe("parent", part.parent.as_ref().map(|parent| Quoted(&parent.text)));
        if !part.minus.is_empty() {
            out.list("minus", part.minus.iter().map(|name| Quoted(&name.text)));
        }
        out.maybe("limit", part.limit.map(|[least, most]| Vec2::new(least, most)))
            .maybe("gain", part.gain)
            .maybe("lag", part.lag);
        out.maybe("like", part.like.as_ref().map(|model| Quoted(&model.text)));
        out.maybe("holds", part.holds.as_ref().map(|held| Quoted(&held.text)));
    }
    out.finish()
}
