//! `.rig`: the moving parts of a drawing.
//!
//! ```
//! use ressort_formats::rig;
//!
//! let scout = rig::parse("rig scout 24x40\npart torso x=6,18 y=9,22 pivot=12,21")?;
//! assert_eq!(rig::parse(&rig::write(&scout))?, scout);
//! # Ok::<(), ressort_core::Diagnostic>(())
//! ```

use alloc::{format, string::String, vec::Vec};

use ressort_core::Diagnostic;
use ressort_core::art::{Gaze, Part, Prop, Rig, Shape, Sprite, Stepping, Track, Turn};
use ressort_core::math::{Fx, Point, Vec2};
use ressort_core::sim::Side;

use crate::text::{Directive, Format, Item, Quoted, Value, Writer, check_length, lines};

/// How far from a drawing's top left any place in its rig can be.
const REACH: i32 = 4096;

#[rustfmt::skip]
const KEYS: [&str; 25] = [
    "x", "y", "poly", "minus", "like", "pivot", "tip", "z", "parent", "limit", "gain", "lag", "holds",
    "sprite", "anchor", "sprite_rot", "bar", "color", "virtual", "inherit_scale", "angle", "scale",
    "look", "look_rate", "look_ease",
];

/// Reads a rig. The sprites that its parts name are not loaded: see [`Rig::props`].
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
            "track" if rig.tracks.len() <= Rig::MAX_TRACKS => rig.tracks.push(track(directive)?),
            "track" => break,
            "feet" => feet(directive, &mut rig.stepping)?,
            _ => return Err(directive.unknown(&["part", "track", "feet"])),
        }
    }
    rig.check().map(|()| rig)
}

fn place(value: &Value<'_>) -> Result<Vec2, Diagnostic> {
    value.pair(Fx::int(-REACH)..=Fx::int(REACH))
}

fn part(mut directive: Directive<'_>) -> Result<Part, Diagnostic> {
    let name = directive.word("name", "part torso x=6,18 y=9,22 pivot=12,21")?.word()?;
    directive.only(&KEYS)?;
    let mut part = Part::new("", shape(&mut directive)?, place(&directive.need("pivot", "X,Y")?)?);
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
    directive.set("virtual", &mut part.is_virtual, Value::flag)?;
    directive.set("inherit_scale", &mut part.inherits_scale, Value::flag)?;
    directive.set("angle", &mut part.angle, degrees)?;
    directive.set("scale", &mut part.scale, |value| value.pair(Fx::int(-8)..=Fx::int(8)))?;
    (part.prop, part.gaze) = (prop(&mut directive)?, gaze(&mut directive)?);
    match directive.into_pairs()?.first() {
        Some((key, _)) => Err(key.refuse(format!("`{}` does nothing here", key.text), "`anchor` and `sprite_rot` go with `sprite`, `color` with `bar`, and one of `look_rate` and `look_ease` with `look`")),
        None => Ok(part),
    }
}

fn degrees(value: &Value<'_>) -> Result<Fx, Diagnostic> {
    value.number(Fx::int(-360)..=Fx::int(360))
}

fn prop(directive: &mut Directive<'_>) -> Result<Option<Prop>, Diagnostic> {
    if let Some(name) = directive.read("sprite", Value::word)? {
        let (anchor, rotation) = (
            directive.read("anchor", Value::point)?,
            directive.read("sprite_rot", degrees)?.unwrap_or_default(),
        );
        return Ok(Some(Prop::Sprite { name, anchor, rotation }));
    }
    let Some(width) = directive.read("bar", |value| value.whole(1..=u8::MAX))? else {
        return Ok(None);
    };
    Ok(Some(Prop::Bar {
        width,
        color: directive.read("color", Value::color)?.unwrap_or(Prop::BAR_COLOR),
    }))
}

fn gaze(directive: &mut Directive<'_>) -> Result<Option<Gaze>, Diagnostic> {
    let Some(target) = directive.read("look", Value::text)? else { return Ok(None) };
    let turn =
        match directive.read("look_rate", |value| value.number(Fx::ZERO..=Fx::int(10_000)))? {
            Some(degrees) => Turn::Rate(degrees),
            None => directive
                .read("look_ease", |value| value.number(Fx::ZERO..=Fx::ONE))?
                .map_or(Turn::Snap, Turn::Ease),
        };
    Ok(Some(Gaze::new(target, turn)))
}

fn track(mut directive: Directive<'_>) -> Result<Track, Diagnostic> {
    let mut track = Track::new(
        directive.word("name", "track legs root leg_front leg_back")?.word()?,
        Vec::new(),
    );
    while let Some(word) = directive.next_word("part") {
        track.parts.extend(word.items().iter().map(Item::word));
    }
    directive.only(&[]).map(|()| track)
}

fn feet(mut directive: Directive<'_>, stepping: &mut Stepping) -> Result<(), Diagnostic> {
    directive.only(&["trigger", "placement", "height", "settle"])?;
    let share = |value: &Value<'_>| value.number(Fx::ratio(1, 32)..=Fx::ONE);
    directive.set("trigger", &mut stepping.trigger, share)?;
    directive.set("placement", &mut stepping.placement, share)?;
    directive.set("height", &mut stepping.height, share)?;
    directive.set("settle", &mut stepping.settle, |value| value.number(Fx::ZERO..=Fx::int(10)))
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
            _ => &mut out,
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
        write_fittings(&mut out, part);
    }
    for track in &rig.tracks {
        track.parts.iter().fold(out.line("track").word(Quoted(&track.name.text)), |out, part| {
            out.word(Quoted(&part.text))
        });
    }
    if rig.stepping != Stepping::default() {
        let Stepping { trigger, placement, height, settle, .. } = rig.stepping;
        out.line("feet")
            .pair("trigger", trigger)
            .pair("placement", placement)
            .pair("height", height)
            .pair("settle", settle);
    }
    out.finish()
}

fn write_fittings(out: &mut Writer, part: &Part) {
    match &part.prop {
        Some(Prop::Sprite { name, anchor, rotation }) => out
            .pair("sprite", Quoted(&name.text))
            .maybe("anchor", *anchor)
            .unless("sprite_rot", *rotation, Fx::ZERO),
        Some(Prop::Bar { width, color }) => {
            out.pair("bar", width).unless("color", *color, Prop::BAR_COLOR)
        }
        _ => out,
    };
    out.maybe("virtual", part.is_virtual.then_some("yes"))
        .maybe("inherit_scale", (!part.inherits_scale).then_some("no"));
    out.unless("angle", part.angle, Fx::ZERO).unless("scale", part.scale, Vec2::int(1, 1));
    if let Some(Gaze { target, turn, .. }) = &part.gaze {
        match (out.pair("look", Quoted(target)), turn) {
            (out, Turn::Rate(degrees)) => out.pair("look_rate", degrees),
            (out, Turn::Ease(share)) => out.pair("look_ease", share),
            (out, _) => out,
        };
    }
}
