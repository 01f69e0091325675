//! Reading a scene, directive by directive.

use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec::Vec};

use ressort_core::math::{Fx, Seed};
use ressort_core::sim::{
    CableKind, CableLine, Layer, LayerKind, MAX_ENTITIES, Opening, Path, Scene, TileSize, Word,
};
use ressort_core::{Diagnostic, Excerpt, fx};

use super::letters::{Letters, OpenLetters};
use super::{CABLE_KINDS, CELLS, LAYER_KINDS, PATH_MODES, SPEEDS, entities, passages, tiles};
use crate::text::{Directive, Format, Line, Value, check_length, lines};

const KEYWORDS: [&str; 17] = [
    "set", "layer", "legend", "path", "rope", "zipline", "prefab", "spawn", "entity", "tiles",
    "door", "edge", "rules", "art", "optional", "place", "letters",
];
/// What can follow `rules`.
const VERSIONED: [&str; 6] = ["prefab", "spawn", "entity", "door", "edge", "rules"];
const MOST_PASSAGES: usize = 1024;
const MOST_LAYERS: usize = 64;
const MOST_SETTINGS: usize = 1024;
/// Words, keys and items in all. It bounds the memory, and gives each of the most entities 16.
const MOST_PARTS: usize = 1 << 20;

/// Reads a scene.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Scene, Diagnostic> {
    check_length(text.len() as u64)?;
    parse_lines(&mut lines(text))
}

/// Reads a scene that may take its `letters` from another file.
///
/// # Errors
/// As for [`parse`], and if `open` fails.
pub fn parse_with(text: &str, open: OpenLetters<'_>) -> Result<Scene, Diagnostic> {
    check_length(text.len() as u64)?;
    finish(read(&mut lines(text), Some(open))?)
}

pub(crate) fn parse_lines<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
) -> Result<Scene, Diagnostic> {
    finish(read(lines, None)?)
}

fn finish(
    (mut scene, letters, rows): (Scene, Letters, Vec<Line<'_>>),
) -> Result<Scene, Diagnostic> {
    letters.fill(&mut scene, &rows).map(|()| scene)
}

/// The scene and the letters in the file that `directive` names.
fn borrowed(
    mut directive: Directive<'_>,
    open: Option<OpenLetters<'_>>,
) -> Result<(Scene, Letters), Diagnostic> {
    let name = directive.word("file", "letters prefabs.rml")?.text()?;
    directive.only(&[])?;
    let open = open.ok_or_else(|| {
        directive.refuse(
            "this scene cannot take `letters` from another file",
            "copy the `place` lines here",
        )
    })?;
    let text = open(&name).map_err(|it| directive.refuse(it.problem, it.fix))?;
    let (scene, letters, _) = read(&mut lines(&text), None).map_err(|it| {
        let line = it.place.map_or(String::new(), |it| format!(":{}", it.line));
        directive.refuse(format!("in {}{line}, {}", Excerpt(&name), it.problem), it.fix)
    })?;
    Ok((scene, letters))
}

/// A scene with no map yet, its letters, and the rows of that map. It can name one other file, if it can `open` any.
fn read<'a>(
    lines: &mut dyn Iterator<Item = Line<'a>>,
    mut open: Option<OpenLetters<'_>>,
) -> Result<(Scene, Letters, Vec<Line<'a>>), Diagnostic> {
    let (lines, mut letters) = (&mut { lines }, Letters::default());
    let mut scene = header(Format::SCENE.open(lines)?)?;
    let (mut rows, mut parts, mut since) = (None, 0, None);
    let [mut prefabs, mut paths, mut doors] = [const { BTreeSet::new() }; 3];
    while let Some(mut directive) = Directive::next(lines)? {
        let place = directive.place;
        let room = |count: usize, most: usize, what: &str| {
            let refusal = || {
                Diagnostic::new(format!("a scene has at most {most} {what}"), "remove some")
                    .at(place)
            };
            if count < most { Ok(()) } else { Err(refusal()) }
        };
        parts += directive.size();
        room(parts.saturating_sub(1), MOST_PARTS, "words, keys and values")?;
        match directive.keyword.as_str() {
            "rules" => {
                let version = directive.word("version", "rules 2")?.whole(1..=u16::MAX)?;
                directive.only(&[])?;
                since = (version > 1).then_some(version);
            }
            fixed
                if since.is_some() && KEYWORDS.contains(&fixed) && !VERSIONED.contains(&fixed) =>
            {
                let problem = format!("`{fixed}` is the same in every version of the rules");
                return Err(directive.refuse(problem, "move it above the first `rules`"));
            }
            keyword @ ("door" | "edge") => {
                room(scene.passages.len(), MOST_PASSAGES, "doors and edges")?;
                let read = if keyword == "door" { passages::door } else { passages::edge };
                let mut passage = read(directive)?;
                if let Opening::Door { name, .. } = &passage.opening {
                    first_use(&mut doors, "door", name, None)?;
                }
                passage.since = since;
                scene.passages.push(passage);
            }
            "set" => {
                entities::add_settings(&mut scene.settings, directive)?;
                room(scene.settings.iter().len().saturating_sub(1), MOST_SETTINGS, "settings")?;
            }
            "art" => directive.once(&mut scene.art.file, "art cave.art", Value::text)?,
            "place" => letters.place(directive)?,
            "letters" => letters.adopt(borrowed(directive, open.take())?, place.into()),
            "optional" => {
                while let Some(key) = directive.next_word("key") {
                    let key = key.word()?;
                    scene.optional.push(Word { text: key.text.to_lowercase(), ..key });
                }
                directive.only(&[])?;
            }
            "layer" => {
                room(scene.layers.len(), MOST_LAYERS, "layers")?;
                scene.layers.push(layer(directive)?);
            }
            "legend" => {
                room(scene.legend.len(), u8::MAX.into(), "legends")?;
                scene.legend.push(tiles::legend(directive, &scene.legend)?);
            }
            "path" => {
                room(scene.paths.len(), MAX_ENTITIES, "paths")?;
                let path = path(directive)?;
                first_use(&mut paths, "path", &path.name, None)?;
                scene.paths.push(path);
            }
            "prefab" => {
                room(scene.prefabs.len(), MAX_ENTITIES, "prefabs")?;
                let mut prefab = entities::prefab(directive)?;
                prefab.since = since;
                first_use(&mut prefabs, "prefab", &prefab.name, since)?;
                scene.prefabs.push(prefab);
            }
            "spawn" | "entity" => {
                room(scene.spawns.len(), MAX_ENTITIES, "entities")?;
                let mut spawn = entities::spawn(directive)?;
                spawn.since = since;
                scene.spawns.push(spawn);
            }
            "tiles" if rows.is_none() => rows = Some(tiles::rows(&mut directive, lines)?),
            again @ ("tiles" | "scene") => {
                return Err(
                    directive.refuse(format!("`{again}` is given twice"), "keep one of them")
                );
            }
            "end" => {
                return Err(directive
                    .refuse("this `end` closes nothing", "put `tiles` before the map's rows"));
            }
            keyword => match CABLE_KINDS.iter().find(|&&(name, _)| name == keyword) {
                Some(&(_, kind)) => {
                    room(scene.cables.len(), MAX_ENTITIES, "ropes and ziplines")?;
                    scene.cables.push(cable(directive, kind)?);
                }
                None => return Err(directive.unknown(&KEYWORDS)),
            },
        }
    }
    Ok((scene, letters, rows.unwrap_or_default()))
}

fn first_use(
    seen: &mut BTreeSet<(String, Option<u16>)>,
    what: &str,
    name: &Word,
    since: Option<u16>,
) -> Result<(), Diagnostic> {
    if seen.insert((name.text.clone(), since)) {
        return Ok(());
    }
    let problem = format!("the {what} `{}` is declared twice", Excerpt(&name.text));
    Err(Diagnostic::new(problem, "rename or remove one of them").at(name.origin))
}

fn header(mut directive: Directive<'_>) -> Result<Scene, Diagnostic> {
    directive.only(&["version", "name", "gravity", "maxfall", "tile", "seed"])?;
    let mut scene = Scene::new("untitled");
    directive.set("name", &mut scene.name, Value::text)?;
    directive.set("gravity", &mut scene.gravity, |value| value.number(Fx::ZERO..=fx!(100000)))?;
    directive
        .set("maxfall", &mut scene.max_fall, |value| value.number(Fx::ZERO..=*SPEEDS.end()))?;
    directive.set("seed", &mut scene.seed, |value| value.whole(0..=u64::MAX).map(Seed))?;
    let tile = directive.read("tile", |value| value.whole(TileSize::RANGE))?;
    scene.tile = tile.and_then(TileSize::new).unwrap_or_default();
    Ok(scene)
}

fn layer(mut directive: Directive<'_>) -> Result<Layer, Diagnostic> {
    directive.only(&["name", "depth", "color", "y", "h", "kind"])?;
    let kind = |value: &Value<'_>| -> Result<LayerKind, Diagnostic> {
        let numbered = value.whole(0..=LAYER_KINDS.len() - 1);
        numbered.map(|number| LAYER_KINDS[number].1).or_else(|_| value.choice(&LAYER_KINDS))
    };
    let mut layer = Layer::default();
    layer.color = directive.need("color", "38,22,58")?.color()?;
    layer.height = directive.need("h", "120")?.whole(0..=u16::MAX)?;
    directive.set("name", &mut layer.name, Value::text)?;
    directive.set("depth", &mut layer.depth, |value| value.number(Fx::ZERO..=Fx::ONE))?;
    directive.set("y", &mut layer.y, |value| value.whole(-1_000_000..=1_000_000))?;
    directive.set("kind", &mut layer.kind, kind)?;
    Ok(layer)
}

fn path(mut directive: Directive<'_>) -> Result<Path, Diagnostic> {
    const USAGE: &str = "path lift 4,9 4,3 speed=60";
    let mut path = Path::default();
    path.name = directive.word("name", USAGE)?.word()?;
    let first = directive.word("stop", USAGE)?;
    let stops = core::iter::once(first).chain(core::iter::from_fn(|| directive.next_word("stop")));
    path.points = stops.map(|stop| stop.pair(CELLS)).collect::<Result<Vec<_>, _>>()?;
    directive.only(&["speed", "wait", "mode"])?;
    path.speed = directive.need("speed", "60")?.number(Fx::ONE..=*SPEEDS.end())?;
    directive.set("wait", &mut path.wait, |value| value.number(Fx::ZERO..=fx!(3600)))?;
    directive.set("mode", &mut path.mode, |value| value.choice(&PATH_MODES))?;
    Ok(path)
}

fn cable(mut directive: Directive<'_>, kind: CableKind) -> Result<CableLine, Diagnostic> {
    directive.only(&["name", "from", "to"])?;
    let mut cable = CableLine::default();
    cable.kind = kind;
    cable.from = directive.need("from", "4,2")?.pair(CELLS)?;
    let to = directive.need("to", "4,7")?;
    cable.to = to.pair(CELLS)?;
    if cable.to == cable.from {
        return Err(to.refuse("both ends are in one place", "move `to` away from `from`"));
    }
    directive.set("name", &mut cable.name, Value::text)?;
    Ok(cable)
}
