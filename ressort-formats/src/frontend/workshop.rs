//! A project's folder.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use ressort_core::Excerpt;
use ressort_core::studio::Project;

use super::argument::for_shell;
use super::resolved;
use crate::files::{Source, io_failure};
use crate::{Failure, proj};

/// A project and where it is. Outside any project it is [`Project::loose`], and has no folder.
#[derive(Clone, Debug)]
pub struct Workshop {
    project: Project,
    folder: Option<PathBuf>,
    /// The path that it was asked for by, which a suggested command has to repeat.
    chosen: Option<PathBuf>,
}

impl Workshop {
    /// The extensions that make a name an asset.
    pub const EXTENSIONS: [&str; 3] = ["ask", "sil", "spr"];

    /// The project at `chosen`, which is its file or its folder. With none chosen, it is the
    /// nearest one at or above the current folder.
    ///
    /// # Errors
    /// If its file cannot be read.
    pub fn open(chosen: Option<&Path>) -> Result<Self, Failure> {
        let found = match chosen {
            Some(folder) if folder.is_dir() => Some(Self::read(&folder.join(proj::FILE_NAME))?),
            Some(file) => Some(Self::read(file)?),
            None => Self::at_or_above(PathBuf::new())?,
        };
        let loose = || Self { project: Project::loose(), folder: None, chosen: None };
        Ok(Self { chosen: chosen.map(Into::into), ..found.unwrap_or_else(loose) })
    }

    fn read(file: &Path) -> Result<Self, Failure> {
        let project = Source::read(file)?.parse(proj::parse)?;
        Ok(Self { project, folder: file.parent().map(Into::into), chosen: None })
    }

    fn at_or_above(mut folder: PathBuf) -> Result<Option<Self>, Failure> {
        for _ in resolved(&Path::new(".").join(&folder)).ancestors() {
            let file = folder.join(proj::FILE_NAME);
            if file.is_file() {
                return Self::read(&file).map(Some);
            } else if matches!(folder.components().next_back(), Some(Component::Normal(_))) {
                folder.pop();
            } else {
                folder.push(Component::ParentDir);
            }
        }
        Ok(None)
    }

    /// The project that `file` belongs to: the one that was chosen, or else the one that it is in,
    /// or else this one.
    pub(super) fn of(&self, file: &Path) -> Result<Self, Failure> {
        let around = match file.parent() {
            Some(folder) if self.chosen.is_none() => Self::at_or_above(folder.into())?,
            _ => None,
        };
        Ok(around.unwrap_or_else(|| self.clone()))
    }

    /// What its file says.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// The folder of its assets.
    ///
    /// # Errors
    /// If there is no project.
    pub fn assets(&self) -> Result<PathBuf, Failure> {
        let missing = || {
            Failure::new(
                format!("there is no {} here or above", proj::FILE_NAME),
                "run `ressort proj init --name NAME`, or give --project DIR",
            )
        };
        self.folder.as_ref().map(|folder| folder.join(&self.project.assets)).ok_or_else(missing)
    }

    /// Makes the folder of its assets, so that a file can be written straight into it.
    ///
    /// # Errors
    /// If there is no project, or the folder cannot be made.
    pub fn create_assets(&self) -> Result<(), Failure> {
        let assets = self.assets()?;
        std::fs::create_dir_all(&assets).map_err(|error| io_failure(&assets, "create", &error))
    }

    /// Whether `file` is among its assets.
    pub fn holds(&self, file: &Path) -> bool {
        self.assets().is_ok_and(|assets| {
            resolved(file).parent() == Some(&resolved(&Path::new(".").join(assets)))
        })
    }

    /// The file with this extension of the asset called `name`, whether or not it exists.
    ///
    /// # Errors
    /// If there is no project, or no file can have that name.
    pub fn file(&self, name: &str, extension: &str) -> Result<PathBuf, Failure> {
        if name.is_empty()
            || name.starts_with('.')
            || name.contains(|c: char| c.is_control() || "/\\".contains(c))
        {
            let problem = format!("`{}` cannot be the name of an asset's files", Excerpt(name));
            return Err(Failure::new(
                problem,
                "use a name with no slash, no line break and no dot at its start",
            )
            .usage());
        }
        Ok(self.assets()?.join(format!("{name}.{extension}")))
    }

    /// The names of its assets, in order.
    ///
    /// # Errors
    /// If there is no project, or its folder cannot be listed.
    pub fn names(&self) -> Result<Vec<String>, Failure> {
        let names: BTreeSet<String> = self
            .files_with(&Self::EXTENSIONS)?
            .iter()
            .filter_map(|path| Some(path.file_stem()?.to_str()?.to_string()))
            .collect();
        Ok(names.into_iter().filter(|name| self.file(name, "").is_ok()).collect())
    }

    /// The files among its assets that have one of `extensions`, in order.
    pub fn files_with(&self, extensions: &[&str]) -> Result<Vec<PathBuf>, Failure> {
        let assets = self.assets()?;
        let entries = match Path::new(".").join(&assets).read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            other => other.map_err(|error| io_failure(&assets, "list", &error))?,
        };
        let wanted = |path: &PathBuf| {
            path.is_file()
                && extensions.iter().any(|wanted| path.extension() == Some(wanted.as_ref()))
        };
        let mut files: Vec<PathBuf> =
            entries.flatten().map(|entry| assets.join(entry.file_name())).filter(wanted).collect();
        files.sort();
        Ok(files)
    }

    /// A command line for a shell that works on this project. In `template`, each `{}` stands for
    /// the next of `words`, which stays one word whatever is in it.
    pub fn command(&self, template: &str, words: &[&str]) -> String {
        let mut line = String::from("ressort ");
        for (piece, word) in template
            .split("{}")
            .zip(words.iter().map(|word| for_shell(word)).chain([String::new()]))
        {
            line.extend([piece, &word]);
        }
        line.extend(
            self.chosen
                .iter()
                .map(|chosen| format!(" --project={}", for_shell(&chosen.to_string_lossy()))),
        );
        line
    }
}

/// A name or a path as an argument that is not taken for a flag.
pub fn operand(path: impl AsRef<Path>) -> String {
    let text = path.as_ref().to_string_lossy();
    if text.starts_with('-') { format!("./{text}") } else { text.into() }
}
