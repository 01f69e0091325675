//! What objects become: entities with their settings and paths, doors, or tiles.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use ressort_core::math::{Aabb, Fx, Point, Vec2};
use ressort_core::sim::{
    Atom, Cell, Grid, Opening, Passage, Path, PathMode, Scene, Setting, Settings, Spawn, Word,
};
use ressort_core::view::Rect;
use ressort_core::{Diagnostic, Excerpt, Origin};

use super::convert::Job;
use super::rule::{Matcher, Target};
use super::{Draft, Field, Layer, Object, Outline, Typed, Unmapped, check_objects, tiles};
use crate::rml;

/// What a body cannot start in.
const SOLIDS: &str = "#<>";
const MOST_KEYS: usize = 48;
const MOST_STOPS: usize = 1024;
/// The keys of a path, which an object that travels one may have too.
const PATH_KEYS: [&str; 3] = ["speed", "wait", "mode"];

/// What each object of a world is called, where another refers to it.
pub(super) struct Labels<'a> {
    by_id: BTreeMap<&'a str, Label<'a>>,
    referred: BTreeSet<&'a str>,
    /// The id of each line and polygon, by its room and its name.
    lines: BTreeMap<(&'a str, String), &'a str>,
    /// What each level is called as a room, by its own name.
    rooms: BTreeMap<&'a str, &'a str>,
    /// The objects that doors lead to.
    arrivals: BTreeSet<&'a str>,
}

struct Label<'a> {
    name: String,
    room: &'a str,
    object: &'a Object,
}

fn objects(draft: &Draft) -> impl Iterator<Item = (&Layer, &Object)> {
    draft.layers.iter().flat_map(|layer| layer.objects.iter().map(move |it| (layer, it)))
}

fn called<'a>(layer: &'a Layer, object: &'a Object) -> &'a String {
    object.names.first().unwrap_or(&layer.names[0])
}

/// The id of the object that a `door` leads to: that of its `to`, or else of its first reference.
fn destination(door: &Object) -> Option<&str> {
    let to = door.fields.iter().rfind(|it| it.key.eq_ignore_ascii_case("to"));
    let mut fields = door.fields.iter().filter(|it| to.is_none_or(|to| core::ptr::eq(*it, to)));
    fields.find_map(|it| if let Typed::References(ids) = &it.value { Some(&*ids[0]) } else { None })
}

impl<'a> Labels<'a> {
    /// An object goes by its name, with its number if another in its room has that name too.
    pub(super) fn new(drafts: &'a [Draft], rooms: &'a [String], rules: &mut Matcher<'a>) -> Self {
        let (mut by_id, mut referred, mut lines) =
            (BTreeMap::new(), BTreeSet::new(), BTreeMap::new());
        for (draft, room) in drafts.iter().zip(rooms) {
            let mut counts = BTreeMap::<_, usize>::new();
            objects(draft).for_each(|it| *counts.entry(called(it.0, it.1)).or_default() += 1);
            for (layer, object) in objects(draft) {
                let own = called(layer, object);
                let name = if counts[own] == 1 && !own.is_empty() {
                    own.clone()
                } else {
                    format!("{own}_{}", object.number)
                };
                lines.extend(
                    (object.outline != Outline::Box)
                        .then(|| ((&**room, name.clone()), &*object.id)),
                );
                by_id.insert(&*object.id, Label { name, room, object });
            }
            for field in objects(draft).flat_map(|it| &it.1.fields).chain(&draft.fields) {
                if let Typed::References(ids) = &field.value {
                    referred.extend(ids.iter().map(String::as_str));
                } else if field.key.eq_ignore_ascii_case("path") {
                    referred
                        .extend(text(&field.value).and_then(|it| lines.get(&(&**room, it.text))));
                }
            }
        }
        let rooms =
            drafts.iter().zip(rooms).rev().map(|(draft, room)| (&*draft.name, &**room)).collect();
        let doors = drafts
            .iter()
            .flat_map(objects)
            .filter(|it| rules.target(&it.0.names, &it.1.names) == Some(&Target::Door));
        let arrivals = doors.filter_map(|it| destination(it.1)).collect();
        Self { by_id, referred, lines, rooms, arrivals }
    }

    fn first(&self, value: &Typed) -> Option<&Label<'a>> {
        if let Typed::References(ids) = value { self.by_id.get(&*ids[0]) } else { None }
    }

    fn name(&self, object: &Object) -> String {
        self.by_id.get(&*object.id).map(|it| it.name.clone()).unwrap_or_default()
    }
}

/// An object's fields by their keys in a scene.
type Keyed<'a> = BTreeMap<String, &'a Typed>;

fn text(value: &Typed) -> Option<Word> {
    match value {
        Typed::Atoms(atoms) => match &atoms[0] {
            Atom::Number(number) => Some((*number.to_string()).into()),
            Atom::Text(text) => Some((**text).into()),
            _ => None,
        },
        _ => None,
    }
}

/// What a scene has once `edit` has given it things and it has been written and read, unless no file can say that.
fn as_read(edit: impl FnOnce(&mut Scene)) -> Option<Scene> {
    let mut scene = Scene::new("");
    edit(&mut scene);
    rml::parse(&rml::write(&scene)).ok()
}

impl<'a> Job<'a, '_> {
    fn keyed(&mut self, fields: &'a [Field], owners: &'a [String]) -> Keyed<'a> {
        let keyed = fields.iter().filter_map(|field| {
            let renamed = |it: &'a Target| if let Target::Key(key) = it { Some(key) } else { None };
            let key = self
                .rules
                .find(owners, core::slice::from_ref(&field.key), renamed)
                .map_or(Some(&field.key), Option::as_ref)?;
            Some((key.to_lowercase().replace(char::is_whitespace, "_"), &field.value))
        });
        let mut all: Keyed<'a> = keyed.collect();
        all.retain(|_, it| !matches!(it, Typed::Nothing));
        all
    }

    /// The cell that has this `point`, as `at` spells it.
    fn at(&self, point: Vec2) -> Vec2 {
        let Cell { column, row } = self.lattice.footing(Aabb::between(point, point));
        Vec2::int(column, row)
    }

    /// Those of the `fields` of an `owner` that a scene can hold, and that `fits`. It names the rest.
    fn settings(
        &mut self,
        fields: Keyed<'_>,
        labels: &Labels<'_>,
        owner: &str,
        fits: impl Fn(&Settings) -> bool,
    ) -> Settings {
        let mut all = Settings::default();
        for (key, value) in fields {
            let atoms = match value {
                Typed::Nothing => None,
                // An editor has no lists of words.
                Typed::Atoms(one) if key == "beh" && one.len() == 1 => text(value)
                    .map(|it| it.text.split(',').map(|it| Atom::Text(it.trim().into())).collect()),
                Typed::Atoms(atoms) => Some(atoms.clone()),
                Typed::References(ids) => ids
                    .iter()
                    .map(|it| Some(Atom::Text(labels.by_id.get(&**it)?.name.clone())))
                    .collect(),
                Typed::Points(points) => Some(
                    points
                        .iter()
                        .map(|&it| self.at(it))
                        .flat_map(|it| [it.x, it.y])
                        .map(Atom::Number)
                        .collect(),
                ),
            };
            let mut one = Settings::default();
            let setting = atoms
                .map(|it| Setting::new((*key).into(), it))
                .inspect(|it| drop(one.insert(it.clone())));
            match setting.filter(|_| all.iter().len() < MOST_KEYS && fits(&one)) {
                Some(setting) => drop(all.insert(setting)),
                None => {
                    _ = self.left_out.insert(format!(
                        "`{}` of `{}` is no value that this scene can hold",
                        Excerpt(&key),
                        Excerpt(owner)
                    ))
                }
            }
        }
        all
    }

    fn allow(&mut self, settings: &Settings) {
        let optional = &mut self.done.scene.optional;
        for key in settings.iter().map(|it| &it.key) {
            if let Err(gap) = optional.binary_search_by(|it| it.text.cmp(&key.text)) {
                optional.insert(gap, (*key.text).into());
            }
        }
    }

    /// The map's own properties.
    fn set_up(&mut self, labels: &Labels<'_>) {
        let mut fields = self.keyed(&self.draft.fields, &[]);
        for key in ["gravity", "maxfall", "seed"] {
            let header = fields.get(key).and_then(|it| {
                rml::parse(&format!("scene {key}={}", text(it)?.text.lines().next()?)).ok()
            });
            let (Some(header), scene) = (header, &mut self.done.scene) else { continue };
            match key {
                "gravity" => scene.gravity = header.gravity,
                "maxfall" => scene.max_fall = header.max_fall,
                _ => scene.seed = header.seed,
            }
            fields.remove(key);
        }
        let settings = self.settings(fields, labels, &self.draft.name, |one| {
            as_read(|it| it.settings = one.clone()).is_some()
        });
        self.allow(&settings);
        self.done.scene.settings = settings;
    }

    /// The path that a `spawn` travels, if its `object` is a line, or its field `path` has one.
    fn path(
        &mut self,
        object: &'a Object,
        spawn: &mut Spawn,
        fields: &mut Keyed<'a>,
        labels: &Labels<'a>,
    ) -> Option<Path> {
        let is_a_line =
            |it: &&Label<'_>| it.object.outline != Outline::Box && it.room == self.done.scene.name;
        let by_name = |name: Word| {
            labels.by_id.get(labels.lines.get(&(labels.by_id.get(&*object.id)?.room, name.text))?)
        };
        let named = fields
            .get("path")
            .and_then(|it| labels.first(it).filter(is_a_line).or_else(|| by_name(text(it)?)));
        let line =
            named.map(|it| it.object).or((object.outline == Outline::Line).then_some(object));
        let mut path = Path::default();
        if let Some(line) = line {
            let first = self.lattice.in_cells(line.points[0]);
            if core::ptr::eq(line, object) {
                // Its feet are on the line, and in the map.
                let (end, half) =
                    (Vec2::from(self.done.scene.tiles.size().corner()), Fx::ratio(1, 2));
                spawn.at = Vec2::new(
                    first.x.clamp(Fx::ZERO, end.x - half) - half,
                    first.y.clamp(half, end.y) - Fx::ONE,
                );
            }
            path.points = line
                .points
                .iter()
                .map(|&it| spawn.at + self.lattice.in_cells(it) - first)
                .collect();
            path.mode =
                if line.outline == Outline::Polygon { PathMode::Loop } else { PathMode::Bounce };
        } else if let Typed::Points(points) = fields.get("path")? {
            path.points =
                [spawn.at].into_iter().chain(points.iter().map(|&it| self.at(it))).collect();
        } else {
            return None;
        }
        path.points.dedup();
        (path.name, path.speed) = (
            (*format!("path{}", self.done.scene.paths.len() + 1)).into(),
            self.done.scene.tile.length() * 2,
        );
        let mut keys = line.map(|it| self.keyed(&it.fields, &it.names)).unwrap_or_default();
        keys.extend(PATH_KEYS.iter().filter_map(|it| fields.remove_entry(*it)));
        for (key, value) in
            PATH_KEYS.into_iter().filter_map(|key| Some((key, text(keys.get(key)?)?.text)))
        {
            let more = if key == "speed" { "" } else { "speed=1" };
            match (
                key,
                rml::parse(&format!("scene\npath a 0,0 {more} {key}={value}"))
                    .ok()
                    .and_then(|mut it| it.paths.pop()),
            ) {
                ("speed", Some(read)) => {
                    path.speed = read.speed * self.done.scene.tile.pixels() / self.draft.cell.x
                }
                ("wait", Some(read)) => path.wait = read.wait,
                (_, Some(read)) => path.mode = read.mode,
                (_, None) => {
                    _ = self.left_out.insert(format!("`{}` is no {key} of a path", Excerpt(&value)))
                }
            }
        }
        as_read(|it| it.paths.push(path.clone()))
            .filter(|_| path.points.len() <= MOST_STOPS)
            .map(|_| path)
    }

    fn spawn(
        &mut self,
        prefab: &str,
        (layer, object): (&'a Layer, &'a Object),
        cell: Cell,
        labels: &Labels<'a>,
    ) {
        let (mut spawn, owner) =
            (Spawn::new(prefab, Vec2::int(cell.column, cell.row)), called(layer, object));
        let mut fields = self.keyed(&object.fields, &object.names);
        let path = self.path(object, &mut spawn, &mut fields, labels);
        if fields.remove("path").is_some() && path.is_none() {
            self.left_out
                .insert(format!("`path` of `{}` is no line or list of points", Excerpt(owner)));
        }
        // The scene's reader knows which keys are the engine's, and what those take.
        let read = |settings: &Settings| {
            let mut own = Spawn::default();
            own.traits.settings = settings.clone();
            as_read(|it| it.spawns.push(own))?.spawns.pop()
        };
        if !fields.is_empty() {
            let own = read(&self.settings(fields, labels, owner, |one| read(one).is_some()))
                .unwrap_or_default();
            self.allow(&own.traits.settings);
            (spawn.name, spawn.traits) = (own.name, own.traits);
            // Their places are in no file.
            spawn
                .traits
                .behaviours
                .iter_mut()
                .flatten()
                .for_each(|it| it.origin = Origin::default());
            let (read, mut placeless) = (&spawn.traits.settings, Settings::default());
            read.iter().for_each(|it| {
                drop(placeless.insert(Setting::new((*it.key.text).into(), it.value.clone())))
            });
            spawn.traits.settings = placeless;
        }
        if labels.referred.contains(&*object.id) {
            spawn.name = Some(labels.name(object));
        }
        spawn.traits.path = path.as_ref().map(|it| it.name.clone());
        self.done.scene.paths.extend(path);
        self.done.scene.spawns.push(spawn);
    }

    /// A door leads to what it refers to, or else as its `to` and its `arrives` say.
    fn door(&mut self, object: &'a Object, cells: Rect, labels: &Labels<'a>) {
        let (fields, name) =
            (self.keyed(&object.fields, &object.names), Word::from(&*labels.name(object)));
        let (to, arrives) = match destination(object).map(|it| labels.by_id.get(it)) {
            Some(Some(other)) => (Some(other.room.into()), Some((*other.name).into())),
            Some(None) => {
                self.left_out.insert(format!(
                    "the door `{}` leads to nothing in this import; add --world",
                    Excerpt(&name.text)
                ));
                (None, None)
            }
            None => ["to", "arrives"].map(|key| text(fields.get(key)?)).into(),
        };
        // It may name a level as the editor does, or by its file.
        let to = to.map(|to: Word| {
            let file = to.text.rsplit(['/', '\\']).next().unwrap_or_default();
            let stem = [".tmx", ".tmj", ".json"]
                .iter()
                .find_map(|it| file.strip_suffix(it))
                .unwrap_or(&to.text);
            let is_a_room = destination(object).is_some();
            Word::from(labels.rooms.get(stem).filter(|_| !is_a_room).copied().unwrap_or(stem))
        });
        let arrives = arrives.filter(|_| to.is_some()).unwrap_or_else(|| name.clone());
        let opening =
            Opening::Door { name, at: cells.min.into(), size: cells.extent().into(), arrives };
        self.done.scene.passages.push(Passage::new(opening, to, Origin::default()));
    }
}

/// Does with each object what the rules say.
pub(super) fn place<'a>(job: &mut Job<'a, '_>, labels: &Labels<'a>) -> Result<(), Diagnostic> {
    let (mut unmapped, end) =
        (BTreeMap::<_, Vec<Cell>>::new(), job.done.scene.tiles.size().corner());
    let map = Rect { min: Point::ZERO, max: end };
    job.set_up(labels);
    for (number, layer) in job.draft.layers.iter().enumerate() {
        for (position, object) in layer.objects.iter().enumerate() {
            let (area, name) = (object.area(), called(layer, object));
            let (footing, cells) =
                (job.lattice.footing(area), job.lattice.covered(area).within(map));
            let inside =
                Cell::new(footing.column.clamp(0, end.x - 1), footing.row.clamp(0, end.y - 1));
            // One that is on the map's edge is in it.
            let [min, max] = [area.min, area.max].map(|it| job.lattice.in_cells(it));
            let is_near =
                max.x.min(max.y) >= Fx::ZERO && min.x <= Fx::int(end.x) && min.y <= Fx::int(end.y);
            let is_inside = cells.is_some() || is_near && area.size() == Vec2::ZERO;
            match job.rules.target(&layer.names, &object.names) {
                Some(Target::Tile('.')) => {}
                // A line that something travels is no traveller itself, and a mark that a door leads to is where it comes out.
                None | Some(Target::Prefab(_))
                    if labels.referred.contains(&*object.id)
                        && object.outline != Outline::Box
                        && object.picture.is_none() => {}
                None if labels.arrivals.contains(&*object.id) => job.door(
                    object,
                    cells.unwrap_or(Rect::new(inside.column, inside.row, 1, 1)),
                    labels,
                ),
                // A picture with no name and no field is scenery, as a painted tile is.
                None if object.picture.is_some()
                    && object.names.is_empty()
                    && object.fields.is_empty() =>
                {
                    if job.done.unused_layers.last() != Some(name) {
                        job.done.unused_layers.push(name.clone());
                    }
                }
                None => unmapped.entry((&layer.names[0], name)).or_default().push(if is_inside {
                    inside
                } else {
                    footing
                }),
                Some(_) if !is_inside => {
                    _ = job
                        .left_out
                        .insert(format!("`{}` at {footing} is outside the map", Excerpt(name)))
                }
                Some(&Target::Tile(symbol)) => job.fill(layer, object, symbol)?,
                Some(Target::Prefab(prefab)) => {
                    job.spawn(prefab, (layer, object), inside, labels);
                    job.done.uses[number].spawned_objects.insert(position);
                }
                Some(_) => job.door(
                    object,
                    cells.unwrap_or(Rect::new(inside.column, inside.row, 1, 1)),
                    labels,
                ),
            }
        }
    }
    let scene = &mut job.done.scene;
    check_objects(scene.spawns.len())?;
    tiles::top_ladders(&mut scene.tiles);
    scene
        .spawns
        .iter_mut()
        .filter(|it| it.traits.path.is_none())
        .for_each(|spawn| unbury(spawn, &scene.tiles));
    let unmapped = unmapped.into_iter().map(|((layer, name), cells)| Unmapped {
        name: name.clone(),
        layer: layer.clone(),
        cells,
    });
    job.done.unmapped = unmapped.collect();
    Ok(())
}

/// Raises a spawn to the first cell that is not solid, if there is one.
fn unbury(spawn: &mut Spawn, tiles: &Grid<char>) {
    let cell = Cell::from(spawn.at.floor());
    let is_open =
        |row: &i32| tiles.get(Cell::new(cell.column, *row)).is_some_and(|&it| !SOLIDS.contains(it));
    spawn.at.y = Fx::int((0..=cell.row).rev().find(is_open).unwrap_or(cell.row));
}
