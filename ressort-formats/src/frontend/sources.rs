//! The files and folders that one sprite is imported from.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use std::path::{Path, PathBuf};

use ressort_core::Diagnostic;
use ressort_core::art::{Sprite, Tag};
use ressort_core::math::Size;
use ressort_core::studio::Pictures;

use super::has_extension;
use crate::files::{Source, files_in, in_any_case, read_bytes};
use crate::{Failure, ase, aseprite, directional, gif, png};

/// A folder gives its files of the first of these kinds that it has. The others are most likely their sources and previews.
const KINDS: [&[&str]; 3] = [&["png"], &["aseprite", "ase"], &["gif"]];
const SEPARATORS: [char; 6] = [' ', '-', '_', '.', '(', ')'];

/// How a picture is cut into frames.
#[derive(Clone, Debug, Default)]
pub enum Cut {
    /// It is not.
    #[default]
    Whole,
    /// Into cells.
    Grid {
        /// Of each.
        cell: Size,
        /// Before the first.
        margin: Size,
        /// Between two.
        spacing: Size,
    },
    /// As this JSON says, or else the one beside it.
    Json(Option<PathBuf>),
}

/// What some files and folders hold.
#[derive(Debug)]
pub struct Sources {
    /// All their frames.
    pub pictures: Pictures,
    /// The size of the first file's picture, before it was cut.
    pub size: Size,
    /// What they are called together.
    pub name: String,
    /// Every picture that was read.
    pub files: Vec<PathBuf>,
    /// Whether there was only one, and that a PNG.
    pub is_one_png: bool,
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The files that `paths` name, in natural order, and the pictures in their folders that are passed over.
fn list(paths: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<String>), Failure> {
    let (mut files, mut passed) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let all = files_in(path);
        let of_kind = |kind: &[&str]| {
            Vec::from_iter(
                all.iter().filter(|it| kind.iter().any(|end| has_extension(it, end))).cloned(),
            )
        };
        let mut kinds = KINDS.into_iter().map(of_kind).filter(|it| !it.is_empty());
        files.extend(kinds.next().ok_or_else(|| {
            Failure::new("the folder has no .png, .aseprite or .gif", "name one that has")
                .in_file(path.display())
        })?);
        passed.extend(kinds.flatten().map(|it| format!("the file {}", it.display())));
    }
    files.sort_by_cached_key(|it| it.with_extension(""));
    files.sort_by(|a, b| {
        alphanumeric_sort::compare_path(a.with_extension(""), b.with_extension(""))
    });
    Ok((files, passed))
}

impl Sources {
    /// Reads `paths`, with only these `layers` if any are named.
    ///
    /// # Errors
    /// If a file is refused, or they are too many or too large together.
    pub fn read(paths: &[PathBuf], cut: &Cut, layers: &[String]) -> Result<Self, Failure> {
        let (files, passed) = list(paths)?;
        Pictures::check_size(Size::new(1, 1).corner(), files.len())?;
        let mut sources = Self {
            pictures: Pictures::default(),
            size: Size::default(),
            name: String::new(),
            files: Vec::new(),
            is_one_png: false,
        };
        let (mut parts, mut pixels) = (Vec::new(), 0);
        for file in &files {
            let part = sources.read_file(file, cut, layers)?;
            pixels += part.size().area() * part.frames.len();
            // The next file may be as large as all that can be held.
            if files.len() > 1 && pixels > Sprite::MAX_PIXELS / 4 {
                return Err(Failure::new(
                    "the files have over 16 million pixels together",
                    "import fewer at once",
                )
                .in_file(file.display()));
            }
            parts.push(part);
        }
        let folder = paths.first().filter(|it| paths.len() == 1 && it.is_dir());
        if let [file] = &files[..] {
            (sources.name, sources.pictures) = (stem(file), parts.remove(0));
        } else {
            (sources.name, sources.pictures) = tagged(&files, parts)?;
            sources.is_one_png = false;
        }
        if sources.name.is_empty() {
            let folder = folder.map(|it| &**it).or(files[0].parent()).unwrap_or(Path::new(""));
            sources.name = stem(&super::resolved(folder));
        }
        sources.pictures.left_out.extend(passed);
        Ok(sources)
    }

    fn read_file(
        &mut self,
        path: &Path,
        cut: &Cut,
        layers: &[String],
    ) -> Result<Pictures, Failure> {
        let layout = has_extension(path, "ini")
            .then(|| Source::read(path)?.parse(directional::parse))
            .transpose()?;
        let picture =
            if layout.is_some() { in_any_case(path.with_extension("png")) } else { path.into() };
        let bytes = read_bytes(&picture)?;
        let is_ase = ase::is_ase(&bytes)
            || !bytes.starts_with(b"\x89PNG") && KINDS[1].iter().any(|it| has_extension(path, it));
        let pictures = match &bytes[..] {
            _ if is_ase => ase::decode(&bytes, layers),
            _ if !layers.is_empty() && !matches!(cut, Cut::Json(_)) => Err(Diagnostic::new(
                "this has no layers",
                "leave out --layer, or give an .aseprite file",
            )),
            [b'G', b'I', b'F', b'8', ..] => gif::decode(&bytes),
            _ => png::decode(&bytes),
        };
        let mut pictures =
            pictures.map_err(|error| Failure::from(error).in_file(picture.display()))?;
        if self.files.is_empty() {
            (self.size, self.is_one_png) = (pictures.size(), bytes.starts_with(b"\x89PNG"));
        }
        drop(bytes);
        self.files.extend([path.into(), picture]);
        let blame = |error| Failure::from(error).in_file(path.display());
        match (layout, cut) {
            (None, Cut::Whole) => return Ok(pictures),
            (Some(layout), Cut::Whole) => return layout.cut(pictures).map_err(blame),
            (None, _) if pictures.frames.len() == 1 => {}
            _ => {
                return Err(Failure::new(
                    "this file has its own frames",
                    "leave out --grid and --json",
                )
                .in_file(path.display())
                .usage());
            }
        }
        // What a drawing says of its one frame is not true of its cells.
        (pictures.timing, pictures.anchor) = Default::default();
        (pictures.drift, pictures.boxes) = Default::default();
        match cut {
            &Cut::Grid { cell, margin, spacing } => {
                pictures.cut_spaced(cell, margin, spacing).map_err(blame)
            }
            Cut::Json(json) => {
                let json = Source::read(
                    json.clone().unwrap_or_else(|| in_any_case(path.with_extension("json"))),
                )?;
                json.parse(|text| {
                    aseprite::parse(text)?.cut_layers(pictures, if is_ase { &[] } else { layers })
                })
            }
            Cut::Whole => Ok(pictures),
        }
    }
}

/// The name that `files` share, and their frames. If they are several animations, each that has no tags gets one.
fn tagged(files: &[PathBuf], mut parts: Vec<Pictures>) -> Result<(String, Pictures), Failure> {
    // `walk-9.png` and `walk-10.png` are frames of one animation. `jab1.gif` and `jab2.gif` are two.
    let label = |(file, part): (&PathBuf, &Pictures)| {
        let is_numeral =
            |c: char| part.frames.len() == 1 && (c.is_ascii_digit() || SEPARATORS.contains(&c));
        (
            file.parent().map(Path::to_path_buf).unwrap_or_default(),
            stem(file).trim_end_matches(is_numeral).to_string(),
        )
    };
    let labels = Vec::from_iter(files.iter().zip(&parts).map(label));
    let runs = Vec::from_iter(labels.chunk_by(PartialEq::eq));
    let first = &labels[0].1;
    let ends = first.match_indices(SEPARATORS).map(|it| it.0 + 1).chain([first.len()]);
    let is_shared = |&end: &usize| {
        labels.iter().all(|it| {
            if end == first.len() { it.1 == *first } else { it.1.starts_with(&first[..end]) }
        })
    };
    let shared = ends.rev().find(is_shared).unwrap_or(0);

    let (mut tags, mut names, mut frame, mut rest) =
        (Vec::new(), Vec::<String>::new(), 0, &mut parts[..]);
    for run in &runs {
        let ((folder, label), own) = (&run[0], rest.split_off_mut(..run.len()).unwrap_or_default());
        let is_twin = runs.iter().filter(|it| it[0].1 == *label).count() > 1;
        let name = match (&label[shared..], is_twin) {
            ("", _) => stem(folder),
            (label, true) => format!("{}_{label}", stem(folder)),
            (label, false) => label.into(),
        };
        let count: usize = own.iter().map(|it| it.frames.len()).sum();
        if runs.len() > 1 && own.iter().all(|it| it.timing.tags.is_empty()) {
            tags.push(Tag::new(&name, frame as u16, (frame + count - 1) as u16));
        }
        for tag in own.iter_mut().flat_map(|it| &mut it.timing.tags) {
            if names.contains(&tag.name) {
                tag.name = format!("{name}_{}", tag.name);
            }
            names.push(tag.name.clone());
        }
        frame += count;
    }
    let mut pictures = Pictures::join(parts)?;
    pictures.timing.tags.extend(tags);
    pictures.timing.tags.sort_by_key(|it| it.from);
    let is_of_folders = runs.iter().any(|it| it[0].0 != labels[0].0) && shared == first.len();
    Ok((
        if is_of_folders { "" } else { first[..shared].trim_end_matches(SEPARATORS) }.into(),
        pictures,
    ))
}
