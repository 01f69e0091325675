//! An audit as one page of HTML, which loads nothing and runs no script.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ressort_core::art::Color;
use ressort_core::math::{Aabb, Fx, Vec2};
use ressort_core::replay::lab::{Answer, Audit, Trouble, TroubleKind};
use ressort_core::sim::{Floor, Scene, Tick, Tile, TileFlags};
use ressort_core::view::{Rect, Scenery, TileArt};

const TILES: [(TileFlags, &str); 6] = [
    (TileFlags::HAZARD, "hazard"),
    (TileFlags::SOLID, "solid"),
    (TileFlags::LEDGE, "ledge"),
    (TileFlags::LADDER, "ladder"),
    (TileFlags::WATER, "water"),
    (TileFlags::BACKDROP, "backdrop"),
];

/// What goes with one finding.
#[derive(Clone, Debug)]
pub struct Exhibit {
    /// Its input, as `sim --keys` takes it.
    pub keys: String,
    /// Its replay.
    pub file: String,
    /// The address at which the game's page plays that.
    pub link: Option<String>,
    /// A GIF of it.
    pub film: Option<Vec<u8>>,
}

/// Somebody's words, for between two tags or in quotes.
fn text(words: &str) -> String {
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn list(names: &[String]) -> String {
    Vec::from_iter(names.iter().map(|it| format!("<code>{}</code>", text(it)))).join(", ")
}

fn outline(Aabb { min, max }: Aabb) -> String {
    format!("M{} {}H{}V{}H{}z", min.x, min.y, max.x, max.y, min.x)
}

fn path(class: &str, parts: impl Iterator<Item = String>) -> String {
    format!("<path class=\"{class}\" d=\"{}\"/>\n", String::from_iter(parts))
}

/// The sides that only one of `squares` has.
fn border(squares: &[Aabb]) -> impl Iterator<Item = String> {
    let mut sides = BTreeSet::new();
    for &Aabb { min, max } in squares {
        for side in [
            [min.x, min.y, max.x, min.y],
            [min.x, max.y, max.x, max.y],
            [min.x, min.y, min.x, max.y],
            [max.x, min.y, max.x, max.y],
        ] {
            if !sides.remove(&side) {
                sides.insert(side);
            }
        }
    }
    sides.into_iter().map(|[a, b, c, d]| format!("M{a} {b}L{c} {d}"))
}

/// The outlines of the tiles of one `class`. Those that are alike in a row are one.
fn tiles(scene: &Scene, class: &str) -> String {
    let (size, mut all) = (scene.tile.length(), Vec::new());
    for (row, symbols) in (0..).zip(scene.tiles.rows()) {
        let mut column = 0;
        for run in symbols.chunk_by(|a, b| a == b) {
            let own = scene.legend.iter().rfind(|it| it.symbol == run[0]).map(|it| it.tile);
            let tile = own.or(Tile::standard(run[0], scene.tile)).unwrap_or(Tile::EMPTY);
            let (left, bottom, count) = (size * column, size * (row + 1), run.len() as i32);
            column += count;
            match tile.floor {
                _ if TILES.iter().find(|it| tile.has_any(it.0)).is_none_or(|it| it.1 != class) => {}
                Some(Floor { left: from, right: to }) => all.extend((0..count).map(|at| {
                    let [from, to] = [from, to].map(|it| bottom - it.clamp(Fx::ZERO, size));
                    format!(
                        "M{} {bottom}V{from}L{} {to}V{bottom}z",
                        left + size * at,
                        left + size * (at + 1)
                    )
                })),
                None => {
                    let (corner, depth) = (
                        Vec2::new(left, bottom - size),
                        if class == "ledge" { size / 4 } else { size },
                    );
                    all.push(outline(Aabb::between(
                        corner,
                        corner + Vec2::new(size * count, depth),
                    )));
                }
            }
        }
    }
    path(class, all.into_iter())
}

/// A box for each spawn, which tells its name when it is pointed at. That is written too where there is room for it.
fn spawns(scene: &Scene, letter: Fx) -> String {
    let (size, mut taken, mut svg) = (scene.tile.length(), BTreeSet::new(), String::new());
    let mut all = Vec::from_iter(&scene.spawns);
    all.sort_by_key(|it| it.name.is_none());
    for spawn in all {
        let at = middle(scene, spawn.at);
        let name = spawn.name.as_ref().or(spawn.prefab.as_ref().map(|it| &it.text));
        let (name, area) = (name.map_or("", |it| it), Aabb::around(at, Vec2::new(size, size) / 3));
        svg += &format!(
            "<path class=\"thing\" d=\"{}\"><title>{}</title></path>\n",
            outline(area),
            text(name)
        );
        let (middle, half) = ((at / letter).round(), name.chars().count().min(64) as i32 / 3 + 1);
        let room = (middle.x - half..middle.x + half).map(|it| (it, middle.y));
        if !room.clone().any(|it| taken.contains(&it)) {
            taken.extend(room);
            svg +=
                &format!("<text x=\"{}\" y=\"{}\">{}</text>\n", at.x, at.y - size / 2, text(name));
        }
    }
    svg
}

fn middle(scene: &Scene, cell: Vec2) -> Vec2 {
    cell.map(|it| it * scene.tile.length() + scene.tile.length() / 2)
}

/// The room in its own art, unless it has none or that is too large for a page.
fn art(scene: &Scene) -> Option<String> {
    const MOST_PIXELS: i64 = 1 << 23;
    let (artwork, end) = (TileArt::of(scene)?.artwork(), scene.tiles.size().corner());
    let cell = artwork.cell.corner();
    let area = artwork.area.unwrap_or(Rect::new(0, 0, end.x * cell.x, end.y * cell.y));
    if i64::from(area.extent().x) * i64::from(area.extent().y) > MOST_PIXELS
        || artwork.layers.iter().all(|it| it.marks.is_empty())
    {
        return None;
    }
    let black = Color::BLACK;
    let picture =
        crate::png::encode_rgba(&Scenery::new(black, black, black).whole(scene, 0).ok()?).ok()?;
    let [at, size] = [area.min, area.extent()]
        .map(|it| (Vec2::from(it) * scene.tile.pixels()).zip(cell.into(), |a, b| a / b));
    let place = format!("x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\"", at.x, at.y, size.x, size.y);
    let behind = artwork
        .background
        .map(|it| format!("<rect {place} fill=\"rgb({it})\"/>"))
        .unwrap_or_default();
    Some(format!(
        "{behind}<image {place} preserveAspectRatio=\"none\" href=\"data:image/png;base64,{}\"/>\n",
        STANDARD.encode(picture)
    ))
}

fn map(scene: &Scene, reached: &[Aabb], troubles: &[Trouble]) -> String {
    let (size, whole) = (
        scene.tile.length(),
        Aabb::between(Vec2::ZERO, Vec2::from(scene.tiles.size().corner()) * scene.tile.pixels()),
    );
    let view = if scene.tiles.size().area() > 0 {
        whole
    } else {
        reached.iter().fold(whole, |all, it| all.union(it))
    };
    let view = view.grown(Vec2::new(size, size));
    let (corner, extent) = (view.min, view.size());
    let letter = (extent.x / 90).max(extent.y / 32).max(Fx::ONE);
    let mut svg = format!(
        "<svg viewBox=\"{} {} {} {}\" font-size=\"{letter}\" role=\"img\">\n",
        corner.x, corner.y, extent.x, extent.y
    );
    let art = art(scene);
    svg += &art.clone().unwrap_or_else(|| tiles(scene, "backdrop"));
    svg += &path("reached", reached.iter().copied().map(outline));
    svg.extend(TILES.iter().rev().skip(1).filter(|_| art.is_none()).map(|it| tiles(scene, it.1)));
    let middle = |cell: Vec2| middle(scene, cell);
    let lines = scene
        .cables
        .iter()
        .map(|it| [it.from, it.to])
        .chain(scene.paths.iter().flat_map(|it| it.points.windows(2).map(|it| [it[0], it[1]])));
    svg += &path(
        "way",
        lines
            .map(|it| it.map(middle))
            .map(|[a, b]| format!("M{} {}L{} {}", a.x, a.y, b.x, b.y))
            .chain(scene.passages.iter().map(|it| outline(it.area(scene)))),
    );
    let own = || (1..).zip(troubles).filter(|it| it.1.room == scene.name);
    for (_, trouble) in own() {
        svg += &(path("trap", trouble.area.iter().copied().map(outline))
            + &path("edge", border(&trouble.area)));
    }
    svg += &spawns(scene, letter);
    for (number, trouble) in own() {
        let at = middle(Vec2::int(trouble.at.column, trouble.at.row)) + Vec2::down(letter / 2);
        svg += &format!(
            "<a href=\"#finding-{number}\"><text class=\"number\" font-size=\"{}\" x=\"{}\" y=\"{}\">{number}</text></a>\n",
            letter * 3 / 2,
            at.x,
            at.y
        );
    }
    svg + "</svg>\n"
}

fn finding(number: u32, trouble: &Trouble, exhibit: &Exhibit) -> String {
    let seconds = |frame: Tick| {
        format!(
            "frame {frame}, {}.{} s in",
            frame.0 / Tick::RATE,
            frame.0 % Tick::RATE * 10 / Tick::RATE
        )
    };
    let (title, more) = match &trouble.kind {
        TroubleKind::DeadEnd { can_lose, avoidable_until } => {
            let end = if *can_lose {
                "The player can only lose."
            } else {
                "The player cannot even lose, and has to restart."
            };
            (
                "Dead end".into(),
                format!("It can be avoided until {}. {end}", seconds(*avoidable_until)),
            )
        }
        TroubleKind::SequenceBreak(_) => ("Sequence break".into(), String::new()),
        TroubleKind::TightInput(_) => {
            ("Tight input".into(), format!("It comes at {}.", seconds(trouble.frame)))
        }
        other => (text(&other.to_string()), String::new()),
    };
    // A name in a detail is between backticks.
    let parts = (0..)
        .zip(trouble.detail.split('`'))
        .map(|(at, part)| if at % 2 == 0 { text(part) } else { list(&[part.into()]) });
    let link = exhibit.link.as_ref().map(|it| format!(" <a href=\"{}\">Play it</a>", text(it)));
    let film = exhibit.film.as_ref().map(|gif| {
        format!("<img alt=\"A film of it\" src=\"data:image/gif;base64,{}\">", STANDARD.encode(gif))
    });
    format!(
        "<section class=\"finding\" id=\"finding-{number}\">{}<div><h3 class=\"bad\">{number}. {title} <span class=\"dim\">({})</span></h3>\n\
         <p>In <code>{}</code>, at column {} and row {}: {}.</p><p>{more}</p>\n<p>Keys: <code>{}</code></p><p>Replay: <code>{}</code>{}</p></div></section>\n",
        film.unwrap_or_default(),
        if trouble.is_proved { "proved" } else { "likely" },
        text(&trouble.room),
        trouble.at.column,
        trouble.at.row,
        String::from_iter(parts),
        text(&exhibit.keys),
        text(&exhibit.file),
        link.unwrap_or_default(),
    )
}

/// The page of an `audit` of the `level` of a `game`, with an exhibit for each of its findings.
pub fn audit_page(
    game: &str,
    level: &str,
    audit: &Audit,
    exhibits: &[Exhibit],
    unreached: &[String],
) -> String {
    let (title, count) = (text(&format!("{game}: audit of {level}")), audit.troubles.len());
    let verdict = match audit.winnable {
        Answer::Yes => "It can be won",
        Answer::No => "It cannot be won",
        Answer::Unknown => "No win was found",
    };
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n<p class=\"{}\">{verdict}, and {} found in {} minutes of play.</p>\n",
        include_str!("audit_page.css"),
        if audit.winnable == Answer::Yes && count == 0 { "good" } else { "bad" },
        match count {
            0 => "no problem was".into(),
            1 => "one problem was".into(),
            _ => format!("{count} problems were"),
        },
        audit.coverage.tally.steps.div_ceil(60 * u64::from(Tick::RATE)),
    );
    page.extend(
        audit
            .unsettled
            .iter()
            .map(|it| format!("<p class=\"dim\">Not settled: {}.</p>\n", text(&it.to_string()))),
    );
    for (scene, reached) in &audit.rooms {
        page +=
            &format!("<h2>{}</h2>\n{}", text(&scene.name), map(scene, reached, &audit.troubles));
    }
    page +=
        "<p class=\"dim\">Green is where play reached, and red is what a finding is about.</p>\n";
    page.extend(
        (1..)
            .zip(&audit.troubles)
            .zip(exhibits)
            .map(|((number, trouble), exhibit)| finding(number, trouble, exhibit)),
    );
    let order = Vec::from_iter(audit.order.iter().map(|group| list(group))).join(", then ");
    for (heading, names) in [
        ("What every win touched", order),
        ("What is optional", list(&audit.optional)),
        ("What play never reached", list(unreached)),
    ] {
        page.extend((!names.is_empty()).then(|| format!("<h2>{heading}</h2>\n<p>{names}</p>\n")));
    }
    page + "</html>\n"
}
