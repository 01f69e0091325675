//! Which frame of which file each entry of a sheet is.
//!
//! Tags and slices count the frames of the source, and an export may leave some out, or split them by layer or by tag. Only the entries' names
//! tell, which by default are `{title} ({layer}) #{tag} {frame}.{extension}`.

use alloc::string::{String, ToString};
use alloc::{format, vec, vec::Vec};

use ressort_core::art::{Sprite, Tag};
use ressort_core::{Diagnostic, Excerpt};

/// An entry's name, in its parts.
#[derive(Clone, Copy, Debug, Default)]
struct Name<'a> {
    title: &'a str,
    layer: Option<&'a str>,
    tag: Option<&'a str>,
    frame: usize,
}

/// One frame of the sprite.
#[derive(Clone, Debug, Default)]
pub(super) struct Shot {
    /// The entries that make it, from the bottom up, each with its layer. An empty frame may have none.
    pub(super) entries: Vec<(usize, Option<String>)>,
    /// Its number in its own file.
    pub(super) source: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Order {
    pub(super) shots: Vec<Shot>,
    pub(super) tags: Vec<Tag>,
    pub(super) is_of_several_files: bool,
}

/// What stands before and after the last number in `name`, and that number.
fn around_last_number(name: &str) -> Option<((&str, &str), usize)> {
    let (start, after) = name.split_at(name.rfind(|c: char| c.is_ascii_digit())? + 1);
    let before = start.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(((before, after), start[before.len()..].parse().ok()?))
}

impl<'a> Name<'a> {
    fn parse(name: &'a str) -> Option<Self> {
        let (stem, extension) = name.rsplit_once('.')?;
        ["ase", "aseprite"].iter().find(|it| it.eq_ignore_ascii_case(extension))?;
        let numbered =
            stem.rsplit_once(' ').filter(|it| it.1.bytes().all(|it| it.is_ascii_digit()));
        let (stem, frame) = match numbered {
            Some((_, digits)) if digits.len() > 1 && digits.starts_with('0') => return None,
            Some((stem, digits)) => (stem, digits.parse().ok()?),
            None => (stem, 0),
        };
        let (stem, tag) =
            stem.split_once(" #").map_or((stem, None), |(stem, tag)| (stem, Some(tag)));
        let layered = stem.strip_suffix(')').and_then(|it| it.split_once(" ("));
        Some(Self {
            title: layered.map_or(stem, |it| it.0),
            layer: layered.map(|it| it.1),
            tag,
            frame,
        })
    }
}

/// The parts of names of the user's own making. If they differ only in a number that rises, it is the frame's. A tool that
/// sorts a hash puts `hero 10` before `hero 2`, so there it need not rise. Any others go by the file.
fn other_names<'a>(names: &[&'a str], is_hash: bool, tags: &[Tag]) -> Vec<Name<'a>> {
    let by_place = || (0..names.len()).map(|frame| Name { frame, ..Name::default() }).collect();
    let Some(parts) = names.iter().map(|it| around_last_number(it)).collect::<Option<Vec<_>>>()
    else {
        return by_place();
    };
    let mut numbers = Vec::from_iter(parts.iter().map(|it| it.1));
    if parts.iter().any(|it| it.0 != parts[0].0) {
        // Several files, if each counts from 0 and the tags start over too.
        let starts = parts.chunk_by(|a, b| a.0 == b.0).map(|it| it[0].1);
        let names_a_tag = tags.iter().any(|tag| parts.iter().any(|it| it.0.0.contains(&tag.name)));
        if names_a_tag
            || starts.clone().any(|it| it > 0)
            || tags_of_each_file(tags).count() != starts.count()
        {
            return by_place();
        }
        return parts
            .iter()
            .map(|&((title, _), frame)| Name { title, frame, ..Name::default() })
            .collect();
    } else if !is_hash && !numbers.is_sorted() {
        return by_place();
    }
    numbers.sort_unstable();
    let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
    if numbers.windows(2).any(|it| it[0] == it[1]) {
        return by_place();
    }
    // A gap is an empty frame only where there are tags to count it.
    let has_gaps = !tags.is_empty() && first <= 1 && last < Sprite::MAX_FRAMES;
    let frame = |number: usize| {
        if has_gaps { number - first } else { numbers.partition_point(|&it| it < number) }
    };
    parts.iter().map(|it| Name { frame: frame(it.1), ..Name::default() }).collect()
}

/// Each file's tags are listed in turn, by their first frames.
fn tags_of_each_file(tags: &[Tag]) -> impl Iterator<Item = &[Tag]> {
    tags.chunk_by(|before, tag| tag.from > 0 && tag.from >= before.from)
}

impl Order {
    /// `layers` is the file's own list of them, which may be empty.
    pub(super) fn of(
        names: &[&str],
        is_hash: bool,
        tags: &[Tag],
        layers: &[&str],
    ) -> Result<Self, Diagnostic> {
        let parsed = names.iter().map(|it| Name::parse(it)).collect::<Option<Vec<_>>>();
        let mut names = Vec::from_iter(
            parsed.unwrap_or_else(|| other_names(names, is_hash, tags)).into_iter().enumerate(),
        );
        let mut parts: Vec<(&str, Option<&str>)> = Vec::new();
        for (_, name) in &names {
            if !parts.contains(&(name.title, name.tag)) {
                parts.push((name.title, name.tag));
                too_many(parts.len())?;
            }
        }
        names.sort_by_key(|(_, name)| layers.iter().position(|&it| Some(it) == name.layer));
        let (is_of_several_files, is_by_tag) =
            (parts.iter().any(|it| it.0 != parts[0].0), parts.iter().all(|it| it.1.is_some()));
        let of_each = Vec::from_iter(tags_of_each_file(tags));
        if parts.len() > 1 && !is_by_tag && !tags.is_empty() && of_each.len() != parts.len() {
            let problem = format!(
                "the sheet has {} sprites, and does not say which has which tags",
                parts.len()
            );
            return Err(Diagnostic::new(
                problem,
                "import the .aseprite files themselves, or export with --split-tags",
            ));
        }
        let mut order = Self { is_of_several_files, ..Self::default() };
        for (number, &(title, tag)) in parts.iter().enumerate() {
            let mut shots: Vec<Shot> = Vec::new();
            for (entry, name) in names.iter().filter(|(_, it)| (it.title, it.tag) == (title, tag)) {
                too_many(name.frame.saturating_add(order.shots.len() + 1))?;
                shots.resize(shots.len().max(name.frame + 1), Shot::default());
                shots[name.frame].entries.push((*entry, name.layer.map(String::from)));
            }
            let (last, mut first) = (shots.len() as u16 - 1, 0);
            let own = match tag {
                Some(name) => {
                    let listed = tags.iter().find(|it| it.name == name);
                    first = listed.map_or(0, |it| it.from);
                    vec![listed.iter().fold(Tag::new(name, 0, last), |tag, it| {
                        tag.played(it.direction, it.repeat)
                    })]
                }
                None if parts.len() == 1 => tags.into(),
                None if tags.is_empty() => vec![Tag::new(title, 0, last)],
                None => of_each[number].into(),
            };
            order.add(title, shots, first, own)?;
        }
        Ok(order)
    }

    /// Adds the frames of one file or tag, of which the first is `first` in Aseprite.
    fn add(
        &mut self,
        title: &str,
        mut shots: Vec<Shot>,
        first: u16,
        tags: Vec<Tag>,
    ) -> Result<(), Diagnostic> {
        let (before, lacks_some) = (self.shots.len(), shots.iter().any(|it| it.entries.is_empty()));
        for mut tag in tags {
            if tag.from > tag.to || usize::from(tag.to) >= shots.len() && !lacks_some {
                let problem = format!(
                    "the tag `{}` goes from frame {} to {}, of {}",
                    Excerpt(&tag.name),
                    tag.from,
                    tag.to,
                    shots.len()
                );
                return Err(Diagnostic::new(
                    problem,
                    "export the sheet again with all its frames, and without --ignore-empty",
                ));
            }
            too_many(before + usize::from(tag.to) + 1)?;
            shots.resize(shots.len().max(usize::from(tag.to) + 1), Shot::default());
            if self.tags.iter().any(|it| it.name == tag.name && usize::from(it.from) < before) {
                tag.name = format!("{title}_{}", tag.name);
            }
            (tag.from, tag.to) = (tag.from + before as u16, tag.to + before as u16);
            self.tags.push(tag);
        }
        self.shots
            .extend((u32::from(first)..).zip(shots).map(|(source, shot)| Shot { source, ..shot }));
        Ok(())
    }

    /// The layers that the sheet is split by.
    pub(super) fn layers(&self) -> Vec<String> {
        let mut layers: Vec<String> = Vec::new();
        for layer in self.shots.iter().flat_map(|it| &it.entries).filter_map(|it| it.1.as_ref()) {
            if !layers.contains(layer) {
                layers.push(layer.to_string());
            }
        }
        layers
    }
}

fn too_many(frames: usize) -> Result<(), Diagnostic> {
    ressort_core::studio::Pictures::check_size(ressort_core::math::Point::new(1, 1), frames)
        .map(drop)
}
