//! `--save` and `--load`, and the file of a window's quick saves.

use std::path::{Path, PathBuf};

use ressort_core::sim::Sim;
use ressort_core::view::Playable;
use ressort_formats::files::{Existing, Source, read_bytes, write_whole};
use ressort_formats::frontend::{check_writable, holds_exactly, holds_work, resolved};
use ressort_formats::{Failure, save};

use super::Context;
use crate::args::Start;

/// Where a run is saved.
pub(super) struct SaveFile {
    pub(super) path: PathBuf,
    existing: Existing,
    /// Nobody asked for this path, so what is there is moved aside and not refused.
    pub(super) is_default: bool,
}

impl SaveFile {
    /// That of `--save`, if it is given and could be written. The save that the run came from is its own to replace.
    pub(super) fn asked(args: &Start) -> Result<Option<Self>, Failure> {
        let Some(path) = &args.save else { return Ok(None) };
        let is_at = |other: &Option<PathBuf>| {
            other.as_deref().is_some_and(|it| resolved(it) == resolved(path))
        };
        if is_at(&args.record) && (path.is_file() || !path.exists()) {
            let problem = "this path is given for two different files";
            return Err(Failure::new(problem, "give each its own").in_file(path.display()));
        }
        check_writable(path)?;
        let existing = if is_at(&args.setting.load) { Existing::Replace } else { args.existing() };
        let file = Self { path: path.clone(), existing, is_default: false };
        // Another save may turn out to be the same bytes, so that has to wait.
        if file.is_taken() && Source::read(path).and_then(|old| old.parse(save::parse)).is_err() {
            return Err(file.refusal());
        }
        Ok(Some(file))
    }

    pub(super) fn unasked(path: PathBuf) -> Self {
        Self { path, existing: Existing::Keep, is_default: true }
    }

    pub(super) fn is_taken(&self) -> bool {
        self.existing == Existing::Keep && holds_work(&self.path)
    }

    pub(super) fn refusal(&self) -> Failure {
        let fix =
            "go on from it with --load too, choose another name, or add --force to replace it";
        Failure::new("a file is already there", fix).in_file(self.path.display())
    }

    /// Lets later saves replace what is there.
    pub(super) fn claim(&mut self) {
        self.existing = Existing::Replace;
    }

    fn set_aside(&self) -> Result<(), Failure> {
        write_whole(free_name_beside(&self.path), &read_bytes(&self.path)?)
    }
}

pub(super) fn file_name_of(game: &str) -> String {
    game.replace(|it: char| !it.is_alphanumeric() && it != '-', "_")
}

/// The first of `NAME-2.EXT`, `NAME-3.EXT` and so on that is free.
pub(super) fn free_name_beside(path: &Path) -> PathBuf {
    let (stem, extension) = (
        path.file_stem().unwrap_or_default().display(),
        path.extension().unwrap_or_default().display(),
    );
    let mut names =
        (2_u64..).map(|number| path.with_file_name(format!("{stem}-{number}.{extension}")));
    names.find(|it| !it.exists()).unwrap_or_default()
}

impl<G: Playable> Context<'_, '_, G> {
    pub(super) fn load_save(&self, path: &Path) -> Result<Sim<G>, Failure> {
        Source::read_unfinished(path)?.parse(|text| {
            let mut save = save::parse(text)?;
            self.levels.borrow().dress_rooms(&mut save.rooms);
            save.load(&self.shipped)
        })
    }

    /// The run in a player's slot, in the rooms that the game has now.
    pub(super) fn load_slot(&self, path: &Path) -> Result<Sim<G>, Failure> {
        let sim = self.load_save(path)?;
        Ok(sim.in_edition(&self.shipped).unwrap_or(sim))
    }

    /// Saves `sim`, whole or not at all, once it has seen that the save loads.
    pub(super) fn write_save(&self, sim: &Sim<G>, file: &mut SaveFile) -> Result<(), Failure> {
        let is_a_players = G::MENUS.is_some() && file.is_default;
        let text = save::write_checked(sim, &self.shipped, is_a_players)
            .map_err(|error| Failure::from(error).in_file(file.path.display()))?;
        if !holds_exactly(&file.path, text.as_bytes()) {
            let is_damaged = || {
                holds_work(&file.path)
                    && Source::read(&file.path).and_then(|old| old.parse(save::parse)).is_err()
            };
            match (file.is_taken() || file.is_default && is_damaged(), file.is_default) {
                (true, true) => file.set_aside()?,
                (true, false) => return Err(file.refusal()),
                (false, _) => {}
            }
            write_whole(&file.path, text.as_bytes())?;
        }
        file.claim();
        Ok(())
    }
}
