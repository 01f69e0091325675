//! A package: two catalogs, the regions and the art that they name.
//!
//! All that shapes a run goes into a [`Scene`], so a replay verifies without the package.

pub(crate) mod built_in;
mod catalog;
mod region;

use alloc::{format, string::String, vec::Vec};

use catalog::{ACTORS, MAPS};
pub(crate) use catalog::{Actor, Catalog, Part};
pub(crate) use region::ground_number;
use ressort_core::art::Sprite;
use ressort_core::prelude::*;
use ressort_core::sim::Word;
use ressort_core::studio::Import;
use ressort_formats::{Failure, decode, directional, png};

/// The most pixels in all of a package's sheets together.
const MOST_PIXELS: usize = 16_000_000;

/// A package that has been read and checked.
#[derive(Clone, Debug)]
pub struct Package {
    pub(crate) catalog: Catalog,
    scenes: Vec<Scene>,
    /// Each is named by its path, with no extension.
    pub(crate) sheets: Vec<Sprite>,
}

/// A package's files.
struct Folder<'a> {
    root: &'a str,
    read: &'a dyn Fn(&str) -> Result<Vec<u8>, Failure>,
}

impl Folder<'_> {
    fn path(&self, name: &str) -> String {
        format!(
            "{}{}{name}",
            self.root,
            if self.root.is_empty() || self.root.ends_with('/') { "" } else { "/" }
        )
    }

    fn parse<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, Failure> {
        let path = self.path(name);
        let bytes = (self.read)(&path)?;
        let text = decode(&bytes).map_err(|error| Failure::from(error).in_file(&path))?;
        parse(&text).map_err(|error| Failure::from(error).in_text(&path, &text))
    }

    /// A failure that points at a line of one of the catalogs.
    fn blame(&self, catalog: &str, error: Diagnostic) -> Failure {
        self.parse(catalog, |_| Err::<(), _>(error.clone())).err().unwrap_or(error.into())
    }

    fn catalog(&self) -> Result<Catalog, Failure> {
        let mut catalog = self.parse(MAPS, Catalog::of_maps)?;
        catalog.actors = self.parse(ACTORS, |text| catalog.actors_in(text))?;
        Ok(catalog)
    }

    fn sheet(&self, name: &Word, room: &mut usize) -> Result<Sprite, Failure> {
        let (ini, picture) =
            (format!("{}.ini", name.text), self.path(&format!("{}.png", name.text)));
        let layout = self.parse(&ini, directional::parse)?;
        let pictures = png::decode(&(self.read)(&picture)?)
            .map_err(|error| Failure::from(error).in_file(&picture))?;
        let full = || {
            Failure::new(
                "the package has more than 16 million pixels",
                "use fewer or smaller sheets",
            )
        };
        *room = room.checked_sub(pictures.size().area()).ok_or_else(|| full().in_file(&picture))?;
        let sprite =
            layout.cut(pictures).and_then(|frames| Import::exact().run(&name.text, frames));
        sprite.map(|it| it.sprite).map_err(|error| Failure::from(error).in_file(self.path(&ini)))
    }
}

impl Package {
    /// Reads the package in the folder `root`. `read` gives the bytes at a path that starts with that.
    ///
    /// # Errors
    /// If a file is missing or invalid, or the parts of an actor do not share an anchor.
    pub fn load(
        root: &str,
        read: impl Fn(&str) -> Result<Vec<u8>, Failure>,
    ) -> Result<Self, Failure> {
        let folder = Folder { root, read: &read };
        let catalog = folder.catalog()?;
        let (scenes, mut sheets, mut room) =
            (region::scenes(&folder, &catalog)?, Vec::<Sprite>::new(), MOST_PIXELS);
        let grounds = catalog.grounds.iter().map(|ground| &ground.sheet);
        for name in grounds.chain(catalog.actors.iter().flat_map(|actor| &actor.parts)) {
            if sheets.iter().all(|sheet| sheet.name != name.text) {
                sheets.push(folder.sheet(name, &mut room)?);
            }
        }
        for actor in &catalog.actors {
            check_parts(actor, &sheets).map_err(|error| folder.blame(ACTORS, error))?;
        }
        Ok(Self { catalog, scenes, sheets })
    }

    /// A scene for each of its maps, in the catalog's order.
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }
}

/// Parts in cells of one size with different anchors would take a head off its neck, which looks like
/// a fault in the drawing code. So it is refused here, as one in the data.
fn check_parts(actor: &Actor, sheets: &[Sprite]) -> Result<(), Diagnostic> {
    let sheet = |name: &Word| sheets.iter().find(|sheet| sheet.name == name.text);
    let parts: Vec<(&Word, &Sprite)> =
        actor.parts.iter().filter_map(|name| Some((name, sheet(name)?))).collect();
    for &(name, part) in &parts {
        if let Some((_, first)) = parts
            .iter()
            .find(|(_, it)| it.size() == part.size())
            .filter(|(_, it)| it.anchor != part.anchor)
        {
            let problem = format!(
                "this part's anchor is {}, and that of `{}` is {}",
                part.anchor, first.name, first.anchor
            );
            return Err(
                Diagnostic::new(problem, "give the parts of an actor one anchor").at(name.origin)
            );
        }
    }
    Ok(())
}
