//! All the rooms that a run can go to.

use alloc::collections::BTreeMap;
use alloc::{format, string::String, sync::Arc, vec::Vec};

use super::{Level, Prefab, Scene, Vocabulary, keep_up_to};
use crate::math::schema::{Fingerprint, Mark};
use crate::math::{Digest, Reader, State, Visitor, digest, share};
use crate::sim::{Game, Rules, TileMap};
use crate::{Diagnostic, Excerpt};

/// A room as it is drawn, ready to be entered.
#[derive(Debug)]
pub(crate) struct Site {
    pub(crate) level: Arc<Level>,
    pub(crate) map: TileMap,
    /// It is one of [`Game::rooms`].
    pub(crate) is_games_own: bool,
}

/// It is no part of a run's state, so that a run depends only on the rooms that it has entered. A room that does
/// not load is a fault only for whoever goes there.
#[derive(Debug)]
pub(crate) struct Atlas {
    pub(crate) rules: Rules,
    /// The name of the room that a run starts in.
    pub(crate) first: String,
    rooms: BTreeMap<String, Result<Site, Diagnostic>>,
    /// The game's own, in the order of their names.
    pub(crate) prefabs: Vec<Prefab>,
}

impl Atlas {
    /// Of two scenes with one name it takes the earlier, and `given` come before the game's `own`.
    pub(crate) fn new<G: Game>(
        first: &str,
        given: &[&Scene],
        own: &[Scene],
        rules: Rules,
    ) -> Result<Arc<Self>, Diagnostic> {
        let mut prefabs = G::prefabs(rules)?;
        prefabs.iter().try_for_each(|it| check_version::<G>(it.since.unwrap_or(0)))?;
        keep_up_to(&mut prefabs, rules, |it| it.since);
        let mut rooms = BTreeMap::new();
        for (number, scene) in given.iter().copied().chain(own).enumerate() {
            rooms.entry(scene.name.clone()).or_insert_with(|| {
                for (since, origin) in scene.additions() {
                    check_version::<G>(since).map_err(|error| error.at(origin))?;
                }
                let mut site = Site::new(scene, &prefabs, &G::VOCABULARY, rules, G::IS_TOP_DOWN)?;
                site.is_games_own = number >= given.len()
                    || own.iter().any(|it| it.is(&scene.name, site.level.digest, rules));
                Ok(site)
            });
        }
        prefabs.sort_by(|a, b| a.name.text.cmp(&b.name.text));
        Ok(Arc::new(Self { rules, first: first.into(), rooms, prefabs }))
    }

    /// One room, of no game.
    pub(crate) fn alone(scene: &Scene) -> Arc<Self> {
        let (rules, first) = (Rules { game: 0, engine: Rules::ENGINE }, scene.name.clone());
        let rooms =
            [(first.clone(), Site::new(scene, &[], &Vocabulary::EMPTY, rules, false))].into();
        Arc::new(Self { rules, first, rooms, prefabs: Vec::new() })
    }

    pub(crate) fn room(&self, name: &str) -> Result<&Site, Diagnostic> {
        let unknown = || Diagnostic::unknown("room", name, self.rooms.keys().map(String::as_str));
        self.rooms.get(name).ok_or_else(unknown)?.as_ref().map_err(Clone::clone)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.rooms.contains_key(name)
    }

    /// The rooms that load.
    pub(crate) fn sites(&self) -> impl Iterator<Item = &Site> {
        self.rooms.values().flatten()
    }

    /// The room whose digest comes next, in the atlas that `reader` reads for.
    pub(crate) fn read_site<'a>(reader: &mut Reader<'a>) -> Result<&'a Site, Diagnostic> {
        let (wanted, atlas) = (Digest::read(reader)?, Self::of(reader)?);
        atlas.sites().find(|it| it.level.digest == wanted).ok_or_else(|| {
            reader.refuse(
                format!("no room has the digest {wanted}"),
                "use the save as it was written",
            )
        })
    }

    fn of<'a>(reader: &Reader<'a>) -> Result<&'a Arc<Self>, Diagnostic> {
        let outside =
            || reader.refuse("a world is read only as part of a run", "load the whole run");
        reader.context.downcast_ref().ok_or_else(outside)
    }

    /// Each of the game's prefabs as a member of one type.
    pub(crate) fn fingerprint(&self) -> Option<Fingerprint> {
        let members: Vec<Mark> = self.prefab_marks().map(|it| it.1).collect();
        (!members.is_empty()).then(|| Fingerprint { name: Self::PREFABS.into(), members })
    }

    /// No type can have this name.
    const PREFABS: &str = "(prefabs)";

    fn prefab_marks(&self) -> impl Iterator<Item = (&str, Mark)> {
        self.prefabs.chunk_by(|a, b| a.name.text == b.name.text).map(|lines| {
            let name = lines[0].name.text.as_str();
            (name, Mark::new(name, lines.iter().fold(0, |all, it| digest(&(all, it.clone())).0)))
        })
    }

    /// A prefab that is not as it was `recorded`, and what to write so that the change is one of version `next`.
    pub(crate) fn change_since(&self, recorded: &Fingerprint, next: u16) -> Option<Diagnostic> {
        let old = Some(&recorded.members).filter(|_| recorded.name == Self::PREFABS)?;
        let (name, _) = self
            .prefab_marks()
            .find(|(_, mark)| !old.contains(mark) && old.iter().any(|it| it.is_named_as(*mark)))?;
        let fix = format!("put it back, and give its new keys after a line `rules {next}`");
        Some(Diagnostic::new(format!("the prefab `{}` has changed", Excerpt(name)), fix))
    }
}

fn check_version<G: Game>(since: u16) -> Result<(), Diagnostic> {
    if since <= G::RULES {
        return Ok(());
    }
    let problem = format!("a line is for rules {since}, and the game's newest are {}", G::RULES);
    Err(Diagnostic::new(problem, "raise `Game::RULES`, or lower the number after `rules`"))
}

impl Site {
    fn new(
        scene: &Scene,
        prefabs: &[Prefab],
        vocabulary: &Vocabulary,
        rules: Rules,
        is_top_down: bool,
    ) -> Result<Self, Diagnostic> {
        let digest = scene.digest_under(rules);
        let map = TileMap::new(scene, digest, is_top_down)?;
        let level = Level::new(scene.under(rules), digest, prefabs, vocabulary, rules)?;
        Ok(Self { level: Arc::new(level), map, is_games_own: false })
    }
}

impl State for Arc<Atlas> {
    fn visit<V: Visitor>(&self, _: &mut V) {}

    fn restore(&mut self, saved: &Self) {
        share(self, saved);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Atlas::of(reader).cloned()
    }
}

impl State for Arc<Level> {
    fn visit<V: Visitor>(&self, visitor: &mut V) {
        self.digest.visit(visitor);
    }

    fn restore(&mut self, saved: &Self) {
        share(self, saved);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Diagnostic> {
        Ok(Atlas::read_site(reader)?.level.clone())
    }
}
