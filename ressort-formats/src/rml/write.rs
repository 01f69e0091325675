//! Writing a scene.

use alloc::string::String;
use core::fmt;

use ressort_core::math::Fx;
use ressort_core::sim::{Atom, Legend, PathMode, Scene, Setting, Tile, Traits};

use super::{CABLE_KINDS, LAYER_KINDS, PATH_MODES, SIDES, TILE_FLAGS, passages};
use crate::text::{Format, Quoted, Writer};

/// The canonical text of a scene.
pub fn write(scene: &Scene) -> String {
    write_with(scene, scene.art.file.as_deref())
}

/// The text of a scene as a replay or a save holds it, which is the same whatever its art.
pub(crate) fn write_bare(scene: &Scene) -> String {
    write_with(scene, None)
}

fn write_with(scene: &Scene, art: Option<&str>) -> String {
    let mut out = Writer::default();
    let is_plain = scene.passages.is_empty()
        && scene.optional.is_empty()
        && art.is_none()
        && scene.prefabs.iter().all(|it| it.since.is_none())
        && scene.spawns.iter().all(|it| it.since.is_none());
    let format = if is_plain { Format::SCENE.up_to(1) } else { Format::SCENE };
    out.line(format.keyword).version(format).pair("name", Quoted(&scene.name));
    out.pair("gravity", scene.gravity).unless("maxfall", scene.max_fall, Scene::new("").max_fall);
    out.pair("tile", scene.tile.pixels()).pair("seed", scene.seed);
    art.into_iter().for_each(|file| _ = out.line("art").word(Quoted(file)));
    for keys in scene.optional.chunks(16) {
        keys.iter().map(|it| Quoted(&it.text)).fold(out.line("optional"), Writer::word);
    }
    for own in scene.settings.iter() {
        setting(out.line("set"), own);
    }
    for layer in &scene.layers {
        out.line("layer")
            .maybe("name", given(&layer.name))
            .pair("depth", layer.depth)
            .pair("color", layer.color);
        out.pair("y", layer.y)
            .pair("h", layer.height)
            .pair("kind", name_of(layer.kind, &LAYER_KINDS));
    }
    scene.legend.iter().for_each(|entry| legend(&mut out, entry));
    for path in &scene.paths {
        path.points.iter().fold(out.line("path").word(Quoted(&path.name.text)), Writer::word);
        out.pair("speed", path.speed).unless("wait", path.wait, Fx::ZERO);
        out.unless(
            "mode",
            name_of(path.mode, &PATH_MODES),
            name_of(PathMode::default(), &PATH_MODES),
        );
    }
    for cable in &scene.cables {
        out.line(name_of(cable.kind, &CABLE_KINDS)).maybe("name", given(&cable.name));
        out.pair("from", cable.from).pair("to", cable.to);
    }
    let mut section = None;
    let mut enter = |out: &mut Writer, since: Option<u16>| {
        if core::mem::replace(&mut section, since) != since {
            out.line("rules").word(since.unwrap_or(1));
        }
    };
    for prefab in &scene.prefabs {
        enter(&mut out, prefab.since);
        traits(out.line("prefab").word(Quoted(&prefab.name.text)), &prefab.traits);
    }
    for spawn in &scene.spawns {
        enter(&mut out, spawn.since);
        match &spawn.prefab {
            Some(prefab) => out.line("spawn").word(Quoted(&prefab.text)),
            None => out.line("entity"),
        };
        traits(
            out.maybe("name", spawn.name.as_deref().map(Quoted)).pair("at", spawn.at),
            &spawn.traits,
        );
    }
    for passage in &scene.passages {
        enter(&mut out, passage.since);
        passages::write(&mut out, passage);
    }
    if scene.tiles.size().area() > 0 {
        enter(&mut out, None);
        let spells_end = |row: &[char]| row.iter().map(char::to_ascii_lowercase).eq("end".chars());
        let rows = scene.tiles.rows().any(spells_end).then_some(scene.tiles.size().height);
        out.line("tiles").maybe("rows", rows).line(&scene.tiles).line("end");
    }
    out.finish()
}

fn given(name: &str) -> Option<Quoted<'_>> {
    (!name.is_empty()).then_some(Quoted(name))
}

fn name_of<T: PartialEq>(value: T, names: &[(&'static str, T)]) -> &'static str {
    names.iter().find(|(_, known)| *known == value).unwrap_or(&names[0]).0
}

fn legend(out: &mut Writer, &Legend { symbol, tile, .. }: &Legend) {
    let plain = Tile::new(tile.flags);
    let flags = TILE_FLAGS.iter().filter(|&&(_, flag)| tile.has_any(flag)).map(|(name, _)| name);
    out.line("legend").word(symbol).list("flags", flags);
    if let Some(floor) = tile.floor {
        out.list("floor", [floor.left, floor.right]);
    }
    out.unless("push", tile.push, plain.push).unless("flow", tile.flow, plain.flow);
    out.unless("drag", tile.drag, plain.drag).unless("weight", tile.weight, plain.weight);
    out.unless("pace", tile.pace, plain.pace).unless("grip", tile.grip, plain.grip);
}

fn traits(out: &mut Writer, traits: &Traits) {
    out.maybe("kind", traits.kind.map(|kind| kind.0));
    out.maybe("hw", traits.half_width).maybe("hh", traits.half_height).maybe("hp", traits.hp);
    if let Some(behaviours) = &traits.behaviours {
        out.list("beh", behaviours.iter().map(|word| Quoted(&word.text)));
    }
    out.maybe("face", traits.facing.map(|side| name_of(side, &SIDES)));
    out.maybe("corner", traits.corner_correction);
    out.maybe("path", traits.path.as_ref().map(|word| Quoted(&word.text)));
    traits.settings.iter().for_each(|own| setting(out, own));
}

fn setting(out: &mut Writer, setting: &Setting) {
    let atoms = setting.value.iter().map(|atom| {
        fmt::from_fn(move |f| match atom {
            Atom::Number(number) => write!(f, "{number}"),
            Atom::Text(text) => write!(f, "{}", Quoted(text)),
            _ => f.write_str("\"\""),
        })
    });
    out.list(Quoted(&setting.key.text), atoms);
}
