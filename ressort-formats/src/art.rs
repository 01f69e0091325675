//! `.art`: a level's pictures, and where they go. A scene names one with `art`.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};
use core::fmt::{self, Display};
use core::iter::Peekable;
use core::ops::RangeInclusive;

use ressort_core::math::{Fx, Point, Size};
use ressort_core::sim::Grid;
use ressort_core::view::{
    Around, ArtLayer, Artwork, Flip, Mark, Picture, Rect, Rgba, TileArt, TileRule,
};
use ressort_core::{Diagnostic, Excerpt, fx};

use crate::text::{Directive, Format, Line, Quoted, Value, Writer, check_length, hex, lines};

const KEYWORDS: [&str; 6] = ["picture", "frame", "layer", "put", "tile", "edges"];
/// What stands for each of a picture's `colors`, in order.
const INKS: &[u8; 62] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const CLEAR: Rgba = [0; 4];
const FLIPS: [(char, Flip); 3] =
    [('h', Flip::HORIZONTAL), ('v', Flip::VERTICAL), ('d', Flip::DIAGONAL)];
pub(crate) const LARGEST: Size = Size::new(8192, 8192);
pub(crate) const FACTORS: RangeInclusive<Fx> = fx!(-256)..=fx!(256);
const PLACES: RangeInclusive<i32> = -TileArt::MAX_REACH..=TileArt::MAX_REACH;
pub(crate) const MOST_LAYERS: usize = 4096;
const MOST_MARKS: usize = 1 << 23;
/// The most places of one `put` that is written, and the longest gap among them.
const ROW: usize = 256;
const GAP: i32 = 12;

/// Gives the pixels of the PNG that a `file=` names.
pub type OpenPicture<'a> = &'a mut dyn FnMut(&str) -> Result<Grid<Rgba>, Diagnostic>;

/// Reads art that holds all its own pixels, as `ressort scene import --art` writes it.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Artwork, Diagnostic> {
    parse_with(text, &mut |_| {
        let fix = "have `ressort scene import LEVEL.rml --art --out NEW.rml` put its pixels in";
        Err(Diagnostic::new("no other file can be read from here", fix))
    })
}

/// Reads art whose pictures may be in other files.
///
/// # Errors
/// As for [`parse`], and if `open` fails.
pub fn parse_with(text: &str, open: OpenPicture<'_>) -> Result<Artwork, Diagnostic> {
    check_length(text.len() as u64)?;
    let mut lines = lines(text).filter(|it| !it.is_silent(Directive::COMMENTS)).peekable();
    let artwork = header(Format::ART.open(&mut lines)?)?;
    let mut reader =
        Reader { artwork, names: BTreeMap::new(), pixels: 0, marks: 0, last_file: None };
    while let Some(directive) = Directive::next(&mut lines)? {
        let place = directive.place;
        match directive.keyword.as_str() {
            "picture" => reader.picture(directive, &mut lines, open)?,
            "layer" => reader.artwork.layers.push(layer(directive)?),
            "frame" => {
                return Err(directive.refuse(
                    "this `frame` is of no picture",
                    "put it after a `picture` that has no `file`",
                ));
            }
            "put" | "tile" | "edges" if reader.artwork.layers.is_empty() => {
                return Err(directive.refuse("this is in no layer", "put `layer NAME` before it"));
            }
            "put" => reader.put(directive)?,
            "tile" | "edges" => reader.rule(directive)?,
            _ => return Err(directive.unknown(&KEYWORDS)),
        }
        if reader.marks > MOST_MARKS || reader.artwork.layers.len() > MOST_LAYERS {
            return Err(Diagnostic::new(
                "art has at most 4,096 layers and 8 million tiles",
                "split the level",
            )
            .at(place));
        }
    }
    Ok(reader.artwork)
}

fn header(mut directive: Directive<'_>) -> Result<Artwork, Diagnostic> {
    directive.only(&["version", "cell", "area", "background"])?;
    let mut artwork = Artwork::new(directive.need("cell", "16x16")?.size(LARGEST)?);
    artwork.background = directive.read("background", Value::color)?;
    artwork.area = directive.read("area", |value| match value.wholes(PLACES)?[..] {
        [x, y, width, height] => Ok(Rect::new(x, y, width, height)),
        _ => Err(value.refuse("`area` takes four numbers", "write X,Y,WIDTH,HEIGHT")),
    })?;
    Ok(artwork)
}

fn layer(mut directive: Directive<'_>) -> Result<ArtLayer, Diagnostic> {
    let mut layer = ArtLayer::new(directive.word("name", "layer ground")?.text()?);
    directive
        .only(&["front", "hidden", "opacity", "tint", "parallax", "anchor", "scale", "repeat"])?;
    directive.set("front", &mut layer.is_in_front, Value::flag)?;
    directive.set("hidden", &mut layer.is_hidden, Value::flag)?;
    directive.set("opacity", &mut layer.opacity, |it| it.number(Fx::ZERO..=Fx::ONE))?;
    directive.set("tint", &mut layer.tint, |it| colors(it).map(|all| all[0]))?;
    directive.set("parallax", &mut layer.parallax, |it| it.pair(FACTORS))?;
    directive.set("anchor", &mut layer.anchor, |it| {
        it.pair(Fx::int(*PLACES.start())..=Fx::int(*PLACES.end()))
    })?;
    directive.set("scale", &mut layer.scale, |it| it.number(Fx::ratio(1, 256)..=*FACTORS.end()))?;
    directive.set("repeat", &mut layer.repeat, |it| {
        Ok(it.whole_pair(0..=u16::MAX.into())?.map(|it| it as u16))
    })?;
    Ok(layer)
}

fn rgba(digits: &str) -> Option<Rgba> {
    hex(digits, 8).or_else(|| Some(hex(digits, 6)? << 8 | 0xff)).map(|it| (it as u32).to_be_bytes())
}

fn colors(value: &Value<'_>) -> Result<Vec<Rgba>, Diagnostic> {
    let all = value.items().iter().map(|item| {
        let problem = || format!("`{}` is no colour", Excerpt(&item.text));
        rgba(item.text.trim_start_matches('#'))
            .ok_or_else(|| item.refuse(problem(), "write rrggbb, or rrggbbaa"))
    });
    all.collect()
}

struct Reader {
    artwork: Artwork,
    names: BTreeMap<String, u32>,
    pixels: usize,
    marks: usize,
    /// Many pictures in a row are cut from one file.
    last_file: Option<(String, Picture)>,
}

impl Reader {
    fn spend(
        &mut self,
        frames: usize,
        size: Size,
        directive: &Directive<'_>,
    ) -> Result<(), Diagnostic> {
        self.pixels = self.pixels.saturating_add(frames.saturating_mul(size.area().max(64)));
        match self.pixels {
            ..=TileArt::MAX_PIXELS => Ok(()),
            _ => Err(directive.refuse(
                "the pictures have over 32 million pixels",
                "split the level, or use smaller ones",
            )),
        }
    }

    fn picture<'a>(
        &mut self,
        mut directive: Directive<'a>,
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
        open: OpenPicture<'_>,
    ) -> Result<(), Diagnostic> {
        let name = directive.word("name", "picture rock file=rock.png")?.text()?;
        if name == "."
            || self.names.insert(name.clone(), self.artwork.pictures.len() as u32).is_some()
        {
            return Err(directive.refuse(
                format!("the name `{}` is taken", Excerpt(&name)),
                "give this picture another",
            ));
        }
        let picture = match directive.take("file") {
            Some(file) => self.cut(&file, directive, open)?,
            None => self.frames(directive, lines)?,
        };
        self.artwork.pictures.push(Picture { name, ..picture });
        Ok(())
    }

    /// A picture from a file. Its frames are side by side there.
    fn cut(
        &mut self,
        file: &Value<'_>,
        mut directive: Directive<'_>,
        open: OpenPicture<'_>,
    ) -> Result<Picture, Diagnostic> {
        directive.only(&["at", "size", "frames", "millis"])?;
        let path = file.text()?;
        let whole = match self.last_file.take().filter(|it| it.0 == path) {
            Some((_, whole)) => whole,
            None => {
                let frames = vec![open(&path).map_err(|it| file.refuse(it.problem, it.fix))?];
                Picture { name: String::new(), frames, millis: Vec::new() }
            }
        };
        let count = directive.read("frames", |it| it.whole(1..=1024_u16))?.unwrap_or(1);
        let [x, y] = directive.read("at", |it| it.whole_pair(0..=8192))?.unwrap_or_default();
        let (end, size) = (whole.size().corner(), directive.read("size", |it| it.size(LARGEST))?);
        let size = size.unwrap_or(Size::new(
            ((end.x - x).max(0) as u16 / count).max(1),
            (end.y - y).max(1) as u16,
        ));
        if x + i32::from(count) * size.corner().x > end.x || y + size.corner().y > end.y {
            return Err(directive.refuse(
                format!("this reaches outside its file, which is {}", whole.size()),
                "check `at`, `size` and `frames`",
            ));
        }
        self.spend(count.into(), size, &directive)?;
        let millis = if count > 1 {
            vec![directive.need("millis", "150")?.whole(0..=u32::MAX)?; count.into()]
        } else {
            Vec::new()
        };
        let frames = (0..i32::from(count))
            .flat_map(|it| whole.cut(Point::new(x + it * size.corner().x, y), size).frames)
            .collect();
        self.last_file = Some((path, whole));
        Ok(Picture { name: String::new(), frames, millis })
    }

    /// A picture whose rows follow.
    fn frames<'a>(
        &mut self,
        mut directive: Directive<'a>,
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    ) -> Result<Picture, Diagnostic> {
        directive.only(&["size", "colors"])?;
        let (size, palette) =
            (directive.need("size", "16x16")?.size(LARGEST)?, directive.read("colors", colors)?);
        let mut picture = Picture { name: String::new(), frames: Vec::new(), millis: Vec::new() };
        let is_frame = |line: &Line<'_>| {
            line.trimmed().text.get(..5).is_some_and(|it| it.eq_ignore_ascii_case("frame"))
        };
        while let Some(line) = lines.next_if(is_frame) {
            let mut frame = Directive::parse(line)?;
            frame.only(&["millis"])?;
            self.spend(1, size, &frame)?;
            picture.millis.extend(frame.read("millis", |it| it.whole(0..=u32::MAX))?);
            let mut pixels = Vec::with_capacity(size.area());
            for line in lines.take(size.height.into()).map(Line::trimmed) {
                let fix = match palette {
                    Some(_) => {
                        "write `.` for a clear pixel, and 0-9, a-z and A-Z for the `colors` in turn"
                    }
                    None => "write each as rrggbbaa, or give the picture `colors`",
                };
                let problem = || format!("this is not a row of {} pixels", size.width);
                let own = row(line.text, palette.as_deref())
                    .filter(|it| it.len() == usize::from(size.width));
                pixels.extend(own.ok_or_else(|| Diagnostic::new(problem(), fix).at(line.place))?);
            }
            let cut_short = || {
                frame.refuse("the file ends in this frame", format!("give it {} rows", size.height))
            };
            picture.frames.push(Grid::from_vec(size, pixels).ok_or_else(cut_short)?);
        }
        match (picture.frames.len(), picture.millis.len()) {
            (0, _) => Err(directive.refuse(
                "this picture has no pixels",
                "give it file=NAME.png, or follow it with `frame` and its rows",
            )),
            (frames, timed) if frames != timed && frames > 1 => {
                Err(directive.refuse("a frame of this picture has no time", "give each millis=150"))
            }
            _ => Ok(picture),
        }
    }

    /// `NAME`, or with flips, `NAME:hvd`.
    fn mark(&mut self, word: &Value<'_>, at: [i32; 2]) -> Result<Mark, Diagnostic> {
        let (text, flip) =
            (&*word.item()?.text, |letter| FLIPS.iter().find(|it| it.0 == letter).map(|it| it.1));
        let flipped = text.rsplit_once(':').filter(|_| !self.names.contains_key(text));
        let (name, flip) = flipped
            .and_then(|it| Some((it.0, it.1.chars().map(flip).collect::<Option<_>>()?)))
            .unwrap_or((text, Flip::empty()));
        self.marks += 1;
        self.names.get(name).map(|&picture| Mark { picture, flip, at }).ok_or_else(|| {
            let unknown =
                Diagnostic::unknown("picture", name, self.names.keys().map(String::as_str));
            word.refuse(unknown.problem, unknown.fix)
        })
    }

    fn put(&mut self, mut directive: Directive<'_>) -> Result<(), Diagnostic> {
        let [mut x, y] = directive.word("place", "put 0,16 rock . rock:h")?.whole_pair(PLACES)?;
        let step = directive
            .read("step", |it| it.whole(-8192..=8192))?
            .unwrap_or(self.artwork.cell.corner().x);
        let mut marks = Vec::new();
        while let Some(word) = directive.next_word("picture") {
            if word.item()?.text != "." {
                marks.push(self.mark(&word, [x, y])?);
            }
            x += step;
        }
        self.artwork.layers.last_mut().into_iter().for_each(|it| it.marks.append(&mut marks));
        directive.only(&[])
    }

    fn rule(&mut self, mut directive: Directive<'_>) -> Result<(), Diagnostic> {
        let (is_block, usage) =
            (directive.keyword == "edges", format!("{} # rock", directive.keyword));
        let word = directive.word("symbol", &usage)?;
        let symbol = word.item()?.text.parse().map_err(|_| {
            word.refuse("a tile's symbol is one character", format!("write it as `{usage}`"))
        })?;
        let (first, like) = (
            directive.word("picture", &usage)?,
            directive.read("like", Value::text)?.unwrap_or_default(),
        );
        let mut rules = if is_block {
            let number = self.mark(&first, [0; 2])?.picture;
            let (block, cell) = (self.artwork.pictures[number as usize].clone(), self.artwork.cell);
            if block.size() != Size::new(2 * cell.width, 3 * cell.height)
                || cell.width.min(cell.height) < 2
            {
                return Err(first.refuse(
                    format!("this picture is {}", block.size()),
                    format!("give `edges` one of 2 by 3 cells of {cell}"),
                ));
            }
            self.spend(5 * block.frames.len(), cell, &directive)?;
            self.artwork.edges(symbol, &like, &block)
        } else {
            let at = directive.read("at", |it| it.whole_pair(-8192..=8192))?.unwrap_or_default();
            let (with, without) = (
                directive.read("with", around)?.unwrap_or_default(),
                directive.read("without", around)?.unwrap_or_default(),
            );
            let words =
                [first].into_iter().chain(core::iter::from_fn(|| directive.next_word("picture")));
            let choices = words.map(|it| self.mark(&it, at)).collect::<Result<_, _>>()?;
            vec![TileRule { symbol, like, with, without, choices }]
        };
        self.marks += 16 * rules.len();
        self.artwork.layers.last_mut().into_iter().for_each(|it| it.rules.append(&mut rules));
        directive.only(if is_block { &["like"] } else { &["like", "at", "with", "without"] })
    }
}

fn around(value: &Value<'_>) -> Result<Around, Diagnostic> {
    let names = ["n", "e", "s", "w", "ne", "se", "sw", "nw"];
    let all = Vec::from_iter(names.into_iter().zip(Around::all()));
    value.items().iter().map(|item| item.choice("neighbour", &all)).collect()
}

fn row(text: &str, palette: Option<&[Rgba]>) -> Option<Vec<Rgba>> {
    let Some(palette) = palette else {
        return text
            .as_bytes()
            .chunks(8)
            .map(|it| rgba(str::from_utf8(it).ok().filter(|it| it.len() == 8)?))
            .collect();
    };
    let color = |ink| {
        if ink == b'.' {
            Some(CLEAR)
        } else {
            palette.get(INKS.iter().position(|&it| it == ink)?).copied()
        }
    };
    text.bytes().map(color).collect()
}

fn spelled(color: Rgba) -> impl Display {
    let bits = u32::from_be_bytes(color);
    fmt::from_fn(move |f| {
        if color[3] == u8::MAX { write!(f, "{:06x}", bits >> 8) } else { write!(f, "{bits:08x}") }
    })
}

/// The canonical text of `artwork`, with all its pixels.
pub fn write(artwork: &Artwork) -> String {
    let mut out = Writer::default();
    out.line(Format::ART.keyword).version(Format::ART).pair("cell", artwork.cell);
    out.maybe("area", artwork.area.map(|it| format!("{},{}", it.min, it.extent())))
        .maybe("background", artwork.background);
    artwork.pictures.iter().for_each(|it| write_picture(&mut out, it));
    let name = |mark: &Mark| {
        let flips =
            String::from_iter(FLIPS.iter().filter(|it| mark.flip.contains(it.1)).map(|it| it.0));
        let own = artwork.pictures.get(mark.picture as usize).map_or("", |it| &it.name);
        Quoted(&format!("{own}{}{flips}", if flips.is_empty() { "" } else { ":" })).to_string()
    };
    for layer in &artwork.layers {
        let (plain, yes) = (ArtLayer::new(""), |it: bool| it.then_some("yes"));
        out.line("layer")
            .word(Quoted(&layer.name))
            .maybe("front", yes(layer.is_in_front))
            .maybe("hidden", yes(layer.is_hidden));
        out.unless("opacity", layer.opacity, plain.opacity)
            .maybe("tint", (layer.tint != plain.tint).then(|| spelled(layer.tint)));
        out.unless("parallax", layer.parallax, plain.parallax).unless(
            "anchor",
            layer.anchor,
            plain.anchor,
        );
        out.unless("scale", layer.scale, plain.scale).unless(
            "repeat",
            Point::new(layer.repeat[0].into(), layer.repeat[1].into()),
            Point::ZERO,
        );
        write_marks(&mut out, &layer.marks, artwork.cell.corner().x, name);
        for rule in layer.rules.iter().filter(|it| !it.choices.is_empty()) {
            rule.choices.iter().map(name).fold(out.line("tile").word(rule.symbol), Writer::word);
            for (key, around) in [("with", rule.with), ("without", rule.without)]
                .into_iter()
                .filter(|it| !it.1.is_empty())
            {
                out.list(key, around.iter_names().map(|it| it.0.to_lowercase()));
            }
            let [x, y] = rule.choices[0].at;
            out.maybe("like", (!rule.like.is_empty()).then_some(Quoted(&rule.like))).unless(
                "at",
                Point::new(x, y),
                Point::ZERO,
            );
        }
    }
    out.finish()
}

fn write_picture(out: &mut Writer, picture: &Picture) {
    let mut colors = BTreeSet::new();
    let mut pixels = picture.frames.iter().flat_map(Grid::as_slice).filter(|&&it| it != CLEAR);
    let has_few = pixels.all(|&it| !colors.insert(it) || colors.len() <= INKS.len());
    let palette = if colors.is_empty() { vec![[u8::MAX; 4]] } else { Vec::from_iter(colors) };
    out.line("picture").word(Quoted(&picture.name)).pair("size", picture.size());
    if has_few {
        out.list("colors", palette.iter().copied().map(spelled));
    }
    for (number, frame) in picture.frames.iter().enumerate() {
        out.line("frame").maybe("millis", picture.millis.get(number));
        for row in frame.rows() {
            if has_few {
                out.line(String::from_iter(
                    row.iter()
                        .map(|it| palette.binary_search(it).map_or('.', |at| INKS[at].into())),
                ));
            } else {
                row.iter().fold(out.line(""), |out, &it| {
                    out.put(format_args!("{:08x}", u32::from_be_bytes(it)))
                });
            }
        }
    }
}

/// Marks that follow each other along a row share a line.
fn write_marks(out: &mut Writer, mut marks: &[Mark], cell: i32, name: impl Fn(&Mark) -> String) {
    while let [first, ..] = marks {
        let step =
            if marks.get(1).is_some_and(|it| it.at[1] == first.at[1] && it.at[0] < first.at[0]) {
                -cell
            } else {
                cell
            };
        out.line("put").word(Point::new(first.at[0], first.at[1]));
        let mut x = first.at[0];
        for _ in 0..ROW {
            let gap = |mark: &Mark| (0..=GAP).find(|&gap| [x + gap * step, first.at[1]] == mark.at);
            let Some((mark, gap)) = marks.first().and_then(|it| Some((it, gap(it)?))) else {
                break;
            };
            (0..gap).fold(&mut *out, |out, _| out.word('.')).word(name(mark));
            (marks, x) = (&marks[1..], mark.at[0] + step);
        }
        out.unless("step", step, cell);
    }
}
