//! All the files that one command writes.

use alloc::{format, vec::Vec};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use ressort_core::math::Size;
use ressort_core::view::Canvas;

use super::seal::Seal;
use super::{check_writable, has_extension, holds_exactly, holds_work, in_the_way, resolved};
use crate::files::whole::Staged;
use crate::files::{Existing, Source};
use crate::report::Wrote;
use crate::{Failure, png, spr};

/// What an output is, which decides what it may take the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Content {
    extension: &'static str,
    /// With one, it replaces a file of its kind that a command wrote and nobody has changed.
    /// Without, it is a file for people to go on with, and replaces only the same bytes.
    seal: Option<Seal>,
}

impl Content {
    /// A picture.
    pub const PNG: Self = Self::sealed("png", Seal::Png);
    /// An animated picture.
    pub const GIF: Self = Self::sealed("gif", Seal::Gif);
    /// Samples.
    pub const WAV: Self = Self::sealed("wav", Seal::Wav);
    /// A sheet's JSON.
    pub const SHEET: Self = Self::sealed("json", Seal::Json("\n}\n"));
    /// A fitted taste.
    pub const TASTE: Self = Self::sealed("json", Seal::Json("}\n"));
    /// Generated source.
    pub const RUST: Self = Self::sealed("rs", Seal::Line("//"));
    /// An audit's page.
    pub const PAGE: Self = Self::sealed("html", Seal::Markup);
    /// A motion's table.
    pub const MOTION: Self = Self::sealed("mot", Seal::Line(";"));
    /// An animation's recipe.
    pub const RECIPE: Self = Self::sealed("anm", Seal::Line(";"));
    /// A sprite.
    pub const SPRITE: Self = Self::sealed("spr", Seal::Line(";"));
    /// A request for a drawing.
    pub const REQUEST: Self = Self::sealed("ask", Seal::Line(";"));
    /// A trace.
    pub const TRACE: Self = Self::sealed("trace", Seal::Line(";"));
    /// The layout of a directional sheet.
    pub const LAYOUT: Self = Self::sealed("ini", Seal::Line(";"));
    /// A project's file.
    pub const PROJECT: Self = Self::unsealed("proj");
    /// A silhouette.
    pub const SILHOUETTE: Self = Self::unsealed("sil");
    /// A rig.
    pub const RIG: Self = Self::unsealed("rig");
    /// A sound's recipe.
    pub const SOUND: Self = Self::unsealed("sfx");
    /// A level's art.
    pub const ART: Self = Self::sealed("art", Seal::Line(";"));
    /// What an editor's names mean.
    pub const RULES: Self = Self::unsealed("rules");
    /// A scene.
    pub const SCENE: Self = Self::unsealed("rml");

    const fn sealed(extension: &'static str, seal: Seal) -> Self {
        Self { extension, seal: Some(seal) }
    }

    /// A file that has no place for a seal.
    pub const fn unsealed(extension: &'static str) -> Self {
        Self { extension, seal: None }
    }

    /// What its name ends in, without the dot.
    pub const fn extension(self) -> &'static str {
        self.extension
    }

    /// Refuses a name that promises another format.
    fn check_name(self, path: &Path) -> Result<(), Failure> {
        const KNOWN: [&str; 28] = [
            "ase", "aseprite", "gpl", "hex", "ogg", "pal", "anm", "ask", "gif", "ini", "jpg",
            "json", "ldtk", "tmx", "mot", "png", "pref", "proj", "rig", "rml", "rr", "rrz", "rs",
            "save", "sfx", "sil", "spr", "wav",
        ];
        let own = self.extension;
        let Some(other) = KNOWN.iter().find(|&&other| other != own && has_extension(path, other))
        else {
            return Ok(());
        };
        let fix = format!("end its name in .{own}, or see --help for what writes .{other}");
        Err(Failure::new(format!("this output is a .{own} file, not a .{other} file"), fix)
            .in_file(path.display())
            .usage())
    }

    /// Whether a command wrote the file at `path` as one of this kind, and nobody has changed it.
    fn is_ours(self, path: &Path) -> bool {
        // A shaded sprite has a digest of its own pixels, so it needs no seal to be known.
        let is_as_shaded = |old: Source| {
            old.parse(spr::parse).is_ok_and(|sprite| {
                sprite.source.is_some() && !sprite.is_edited() && spr::write(&sprite) == old.text()
            })
        };
        self.seal.is_some_and(|seal| seal.is_intact(path, self.extension))
            || self == Self::SPRITE && Source::read(path).is_ok_and(is_as_shaded)
    }

    /// Has `fill` write the file, seals it unless it is a device or a pipe, and gives its length.
    fn write(
        self,
        file: &mut File,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<usize> {
        let mut out = Counted(BufWriter::new(&mut *file), 0);
        fill(&mut out)?;
        out.flush()?;
        let length = out.1;
        drop(out);
        match self.seal {
            Some(seal) if file.metadata()?.is_file() => {
                seal.apply(file, self.extension)?;
                Ok(file.metadata()?.len() as usize)
            }
            _ => Ok(length),
        }
    }
}

/// A writer, and how many bytes it has taken.
struct Counted<W>(W, usize);

impl<W: Write> Write for Counted<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|taken| self.1 += taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[derive(Debug)]
struct Output {
    path: PathBuf,
    content: Content,
    bytes: Vec<u8>,
    /// Of a picture.
    size: Option<Size>,
}

/// Files to write together. None is put in place until all of them are written, and none lands on
/// somebody's work unasked.
#[derive(Debug)]
pub struct Outputs {
    existing: Existing,
    spared: Vec<PathBuf>,
    waiting: Vec<Output>,
}

impl Outputs {
    /// No files yet.
    pub fn new(existing: Existing) -> Self {
        Self { existing, spared: Vec::new(), waiting: Vec::new() }
    }

    /// Keeps every output off `path`, such as the picture that is being imported.
    pub fn spare(&mut self, path: Option<&Path>) {
        self.spared.extend(path.map(resolved));
    }

    /// Adds a file.
    pub fn add(&mut self, path: &Path, content: Content, bytes: impl Into<Vec<u8>>) -> &mut Self {
        self.waiting.push(Output { path: path.into(), content, bytes: bytes.into(), size: None });
        self
    }

    /// Adds the bytes of a PNG that is this large.
    pub fn add_png(&mut self, path: &Path, bytes: Vec<u8>, size: Size) -> &mut Self {
        let (path, content, size) = (path.into(), Content::PNG, Some(size));
        self.waiting.push(Output { path, content, bytes, size });
        self
    }

    /// Adds `picture` as a PNG.
    ///
    /// # Errors
    /// If it has no pixels.
    pub fn add_picture(&mut self, path: &Path, picture: &Canvas) -> Result<&mut Self, Failure> {
        Ok(self.add_png(path, png::encode(picture)?, picture.size()))
    }

    /// Whether a file has been added for `path`, and is not yet written.
    pub fn has(&self, path: &Path) -> bool {
        self.waiting.iter().any(|output| output.path == path)
    }

    /// Finds out, before the work that makes it, whether such a file could be written at `path`.
    ///
    /// # Errors
    /// If it could not, or would replace work.
    pub fn check(&self, path: &Path, content: Content) -> Result<(), Failure> {
        self.check_among(&self.spared, path, content, &[])
    }

    fn check_among(
        &self,
        taken: &[PathBuf],
        path: &Path,
        content: Content,
        bytes: &[u8],
    ) -> Result<(), Failure> {
        // A device, such as /dev/null, can take any number of outputs.
        if taken.contains(&resolved(path)) && (path.is_file() || !path.exists()) {
            let problem = "this path is given for two different files";
            return Err(Failure::new(problem, "give each its own").in_file(path.display()));
        }
        check_writable(path)?;
        if self.existing == Existing::Keep
            && holds_work(path)
            && !holds_exactly(path, bytes)
            && !content.is_ours(path)
        {
            return Err(in_the_way(path, "a file that somebody made or changed"));
        }
        content.check_name(path)
    }

    /// Writes all that have been added since the last time, creating missing folders.
    ///
    /// # Errors
    /// If two have one path, if one would replace work, or if writing fails.
    pub fn write(&mut self) -> Result<Vec<Wrote>, Failure> {
        let (waiting, mut taken) = (std::mem::take(&mut self.waiting), self.spared.clone());
        for Output { path, content, bytes, .. } in &waiting {
            self.check_among(&taken, path, *content, bytes)?;
            taken.push(resolved(path));
        }
        let (mut staged, mut wrote) = (Vec::new(), Vec::new());
        for Output { path, content, bytes, size } in &waiting {
            let mut length = bytes.len();
            // The same bytes with no seal are somebody's, and stay theirs.
            if !holds_exactly(path, bytes) {
                staged.push(Staged::new(path, |file| {
                    content.write(file, |out| out.write_all(bytes)).map(|all| length = all)
                })?);
            }
            wrote.push(Wrote::new(path.display(), length, *size));
        }
        staged.into_iter().try_for_each(Staged::commit).map(|()| wrote)
    }

    /// Writes one file as `fill` makes it, so that it is never all in memory. `size` is for a picture.
    ///
    /// # Errors
    /// As for [`Outputs::check`], and if writing fails.
    pub fn stream(
        &self,
        path: &Path,
        content: Content,
        size: Option<Size>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Wrote, Failure> {
        self.check(path, content)?;
        let mut length = 0;
        Staged::new(path, |file| content.write(file, fill).map(|all| length = all))?.commit()?;
        Ok(Wrote::new(path.display(), length, size))
    }
}
