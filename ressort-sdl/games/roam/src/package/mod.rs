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
use ressort_core::Origin;
use ressort_core::art::{Color, Sprite};
use ressort_core::math::Bearing;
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

    /// The bytes of a file. If one of the catalogs `names` it, a failure points there.
    fn bytes(&self, name: &str, names: Option<(&str, Origin)>) -> Result<Vec<u8>, Failure> {
        (self.read)(&self.path(name)).map_err(|failure| match names {
            Some((catalog, origin)) => self.blame(
                catalog,
                Diagnostic::new(failure.headline(), &*failure.diagnostic().fix).at(origin),
            ),
            None => failure,
        })
    }

    fn parse<T>(
        &self,
        name: &str,
        names: Option<(&str, Origin)>,
        parse: impl FnOnce(&str) -> Result<T, Diagnostic>,
    ) -> Result<T, Failure> {
        let (path, bytes) = (self.path(name), self.bytes(name, names)?);
        let text = decode(&bytes).map_err(|error| Failure::from(error).in_file(&path))?;
        parse(&text).map_err(|error| Failure::from(error).in_text(&path, &text))
    }

    /// A failure that points at a line of one of the catalogs.
    fn blame(&self, catalog: &str, error: Diagnostic) -> Failure {
        self.parse(catalog, None, |_| Err::<(), _>(error.clone())).err().unwrap_or(error.into())
    }

    fn catalog(&self) -> Result<Catalog, Failure> {
        let mut catalog = self.parse(MAPS, None, Catalog::of_maps)?;
        catalog.actors = self.parse(ACTORS, None, |text| catalog.actors_in(text))?;
        Ok(catalog)
    }

    /// The sheet that `catalog` calls `name`. One that `lies` flat is anchored at its middle unless it says.
    fn sheet(
        &self,
        catalog: &str,
        name: &Word,
        lies: bool,
        room: &mut usize,
    ) -> Result<Sprite, Failure> {
        let [ini, png] = ["ini", "png"].map(|extension| format!("{}.{extension}", name.text));
        let (names, picture) = (Some((catalog, name.origin)), self.path(&png));
        let mut layout = self.parse(&ini, names, directional::parse)?;
        let Point { x, y } = layout.cell.corner();
        layout.anchor = layout.anchor.or(lies.then_some(Point::new(x / 2, y / 2)));
        let pictures = png::decode(&self.bytes(&png, names)?)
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
        let grounds = catalog
            .grounds
            .iter()
            .flat_map(|it| [&it.sheet].into_iter().chain(&it.edges))
            .map(|it| (MAPS, it, true));
        let parts = catalog.actors.iter().flat_map(|actor| {
            actor.parts.iter().map(|part| (ACTORS, part, actor.role == Part::Cart))
        });
        for (file, name, lies) in grounds.chain(parts) {
            if sheets.iter().all(|sheet| sheet.name != name.text) {
                sheets.push(folder.sheet(file, name, lies, &mut room)?);
            }
        }
        let (tile, edges) =
            (catalog.tile.pixels() as u16, catalog.grounds.iter().flat_map(|it| &it.edges));
        let block = Size::new(2 * tile, 3 * tile);
        if let Some(name) = { edges }
            .find(|name| sheets.iter().any(|it| it.name == name.text && it.size() != block))
        {
            let misfit = Diagnostic::new(
                "these edges are not 2 by 3 tiles",
                format!("give their sheet a cell of {block}"),
            );
            return Err(folder.blame(MAPS, misfit.at(name.origin)));
        }
        for actor in &catalog.actors {
            let sheet = |name: &Word| sheets.iter().find(|sheet| sheet.name == name.text);
            let parts = Vec::from_iter(actor.parts.iter().filter_map(|it| Some((it, sheet(it)?))));
            let checked = check_anchors(&parts).and_then(|()| check_cart(actor, &parts));
            checked.map_err(|error| folder.blame(ACTORS, error))?;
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
fn check_anchors(parts: &[(&Word, &Sprite)]) -> Result<(), Diagnostic> {
    for &(name, part) in parts {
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

/// The frame of a cart's sheet that points east, which is turned to make the rest.
pub(crate) fn eastward(sheet: &Sprite) -> Option<usize> {
    let mut rows =
        sheet.timing().tags.iter().filter_map(|it| Some((Bearing::named(&it.name)?, it.from)));
    match rows.clone().next() {
        Some(_) => rows.find(|&(bearing, _)| bearing == Bearing::East).map(|(_, from)| from.into()),
        None => Some(0),
    }
}

fn check_cart(actor: &Actor, parts: &[(&Word, &Sprite)]) -> Result<(), Diagnostic> {
    let is_drawn =
        |color: Color| parts.iter().any(|(_, it)| it.palette().iter().any(|(_, own)| own == color));
    if actor.role != Part::Cart {
        Ok(())
    } else if let Some((name, _)) = parts.iter().find(|(_, sheet)| eastward(sheet).is_none()) {
        Err(Diagnostic::new("this sheet has no row that faces east", "draw a cart pointing east")
            .at(name.origin))
    } else if let Some(Color { r, g, b }) = actor.paint.iter().find(|&&color| !is_drawn(color)) {
        let problem =
            format!("`paint` has #{r:02x}{g:02x}{b:02x}, and no pixel of this cart is that colour");
        Err(Diagnostic::new(problem, "list colours of its picture").at(actor.name.origin))
    } else {
        Ok(())
    }
}
