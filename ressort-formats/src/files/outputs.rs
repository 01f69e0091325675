//! All the files that one command writes.

use alloc::{format, vec::Vec};
use std::path::{Path, PathBuf};

use super::guard::{Existing, holds_work, in_the_way};
use super::paths::{has_extension, resolved};
use super::whole::Staged;
use super::{io_failure, read_bytes};
use crate::text::Format;
use crate::{Failure, decode, directional, rust, spr};

/// What an output is, which decides what it may take the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// A picture.
    Png,
    /// The picture of a directional sheet. It replaces only one that has a sheet's `.ini` beside it.
    Sheet,
    /// An animated picture.
    Gif,
    /// A `.mot`.
    Motion,
    /// An `.anm`.
    Recipe,
    /// A sheet's JSON.
    Json,
    /// An `.spr`. It keeps a shaded sprite that somebody has edited since.
    Sprite,
    /// An `.ask`.
    Request,
    /// Generated source. It replaces only that.
    Rust,
    /// A `ressort.proj`. It replaces nothing.
    Project,
    /// A fitted taste.
    Taste,
    /// A `.sil`. People edit those, so it replaces only the same text.
    Silhouette,
    /// A `.rig`. It too replaces only the same text.
    Rig,
    /// An `.sfx`. It too replaces only the same text.
    Sound,
    /// A WAV.
    Wav,
    /// A `.trace`.
    Trace,
    /// An `.rml`. People edit those, so it replaces only the same text.
    Scene,
    /// The `.ini` of a directional sheet.
    Layout,
}

impl Content {
    /// What its name ends in, without the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Png | Self::Sheet => "png",
            Self::Gif => "gif",
            Self::Motion => "mot",
            Self::Recipe => "anm",
            Self::Json | Self::Taste => "json",
            Self::Sprite => "spr",
            Self::Request => "ask",
            Self::Rust => "rs",
            Self::Project => "proj",
            Self::Silhouette => "sil",
            Self::Rig => "rig",
            Self::Sound => "sfx",
            Self::Wav => "wav",
            Self::Trace => "trace",
            Self::Scene => "rml",
            Self::Layout => "ini",
        }
    }

    /// Refuses a name that promises another format.
    fn check_name(self, path: &Path) -> Result<(), Failure> {
        const KNOWN: [&str; 20] = [
            "anm", "ask", "gif", "ini", "jpg", "json", "ldtk", "tmx", "mot", "png", "pref", "proj",
            "rig", "rml", "rr", "rs", "sfx", "sil", "spr", "wav",
        ];
        let own = self.extension();
        KNOWN.iter().find(|&&other| other != own && has_extension(path, other)).map_or(
            Ok(()),
            |other| {
                let fix = format!("end its name in .{own}, or see --help for what writes .{other}");
                Err(Failure::new(format!("this output is a .{own} file, not a .{other} file"), fix)
                    .in_file(path.display())
                    .usage())
            },
        )
    }

    /// What would be lost at `path`, unless it is an earlier output of this kind.
    fn threatens(self, path: &Path, new: &[u8]) -> Option<&'static str> {
        let old = read_bytes(path).unwrap_or_default();
        let text = decode(&old).unwrap_or_default();
        let called = has_extension(path, self.extension());
        let says = |format| Format::of_text(&text) == Some(format);
        let is_alike = match self {
            Self::Png => called || old.starts_with(b"\x89PNG"),
            Self::Sheet => {
                let layout = Self::Layout.threatens(&path.with_extension("ini"), &[]);
                return layout.filter(|_| old != new).and(Some("a picture that is no sheet"));
            }
            Self::Json => called && (text.contains("\"frames\"") || !text.contains('{')),
            Self::Taste => called && text.contains("\"weights\""),
            Self::Sprite if spr::parse(&text).is_ok_and(|sprite| sprite.is_edited()) => {
                return Some("a sprite that was edited after it was shaded");
            }
            Self::Sprite => called || says(Format::SPRITE),
            Self::Gif => called || old.starts_with(b"GIF8"),
            Self::Motion => called || says(Format::MOTION),
            Self::Recipe => called || says(Format::RECIPE),
            Self::Request => says(Format::REQUEST),
            Self::Rust => text.starts_with(rust::MARK),
            Self::Silhouette | Self::Rig => {
                return (old != new).then_some("another drawing or rig");
            }
            Self::Sound => return (old != new).then_some("another sound"),
            Self::Scene if says(Format::SCENE) => return (old != new).then_some("another scene"),
            Self::Scene => false,
            Self::Layout => directional::parse(&text).is_ok(),
            Self::Wav => called || old.get(8..12) == Some(b"WAVE"),
            Self::Trace => says(Format::TRACE),
            Self::Project => return Some("a project"),
        };
        (!is_alike).then_some("another kind of file")
    }
}

/// Files to write together. None is put in place until all of them are written, and none lands on a
/// file of another kind unasked, as it would when a name is forgotten or two are swapped.
#[derive(Debug)]
pub struct Outputs {
    existing: Existing,
    spared: Vec<PathBuf>,
    files: Vec<(PathBuf, Content, Vec<u8>)>,
}

impl Outputs {
    /// No files yet.
    pub fn new(existing: Existing) -> Self {
        Self { existing, spared: Vec::new(), files: Vec::new() }
    }

    /// Keeps every output off `path`, such as the picture that is being imported.
    pub fn spare(&mut self, path: Option<&Path>) {
        self.spared.extend(path.map(resolved));
    }

    /// Adds a file.
    pub fn add(&mut self, path: &Path, content: Content, bytes: impl Into<Vec<u8>>) -> &mut Self {
        self.files.push((path.into(), content, bytes.into()));
        self
    }

    /// The path and the length of each file.
    pub fn files(&self) -> impl Iterator<Item = (&Path, usize)> {
        self.files.iter().map(|(path, _, bytes)| (&**path, bytes.len()))
    }

    /// Writes them all, creating missing folders.
    ///
    /// # Errors
    /// If two have one path, if one would replace work, or if writing fails.
    pub fn write(&self) -> Result<(), Failure> {
        let mut taken = self.spared.clone();
        for (path, content, bytes) in &self.files {
            if taken.contains(&resolved(path)) {
                return Err(Failure::new(
                    "this path is given for two different files",
                    "give each its own",
                )
                .in_file(path.display()));
            }
            taken.push(resolved(path));
            if self.existing == Existing::Keep
                && holds_work(path)
                && let Some(work) = content.threatens(path, bytes)
            {
                return Err(in_the_way(path, work));
            }
            content.check_name(path)?;
        }
        let staged = self.files.iter().map(|(path, _, bytes)| {
            Staged::new(path, bytes).map_err(|error| io_failure(path, "write", &error))
        });
        let mut staged = staged.collect::<Result<Vec<_>, _>>()?.into_iter().zip(self.files());
        staged.try_for_each(|(staged, (path, _))| {
            staged.commit().map_err(|error| io_failure(path, "write", &error))
        })
    }
}
