//! A run in words, and where two runs first differ.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::ops::RangeInclusive;

use super::{Driver, Playback};
use crate::math::{Listing, digest_under};
use crate::sim::{Game, Inputs, Outcome, Sim, Tick};

const MOST_ENTITIES: usize = 1024;

/// One field of one thing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    /// `game`, `world`, `input`, or an entity's name and row, such as `gunner#3`.
    pub entity: String,
    /// Such as `velocity.x`.
    pub field: String,
}

/// A field's new value, or `None` once it is gone.
pub type Change = (Label, Option<String>);

/// What changed in each of some frames. The first has every field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    /// In order.
    pub frames: Vec<(Tick, Vec<Change>)>,
}

/// One field in which two runs differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Which.
    pub label: Label,
    /// Its value in each, where it has one.
    pub values: [Option<String>; 2],
}

/// The first frame in which two runs differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunDiff {
    /// Which.
    pub frame: Tick,
    /// All that differs there, in up to 1,024 entities. It is never empty.
    pub differences: Vec<Difference>,
}

/// Every field of `sim` under its label, in declared order. The frame, the count of moves and the
/// digest of the input are left out, since they only follow from the rest.
fn labelled<G: Game>(
    sim: &Sim<G>,
    listing: Listing,
    has_row: impl Fn(u16) -> bool,
) -> Vec<(Label, String)> {
    let world = sim.world();
    let name = |id| {
        world
            .name(id)
            .map(|name| name.replace(|it: char| it.is_whitespace() || "=;".contains(it), "_"))
    };
    let names: BTreeMap<String, String> = world
        .entities()
        .filter(|it| has_row(it.id().index()))
        .map(|it| (it.id().index(), name(it.id()).unwrap_or_else(|| format!("kind{}", it.kind.0))))
        .map(|(row, name)| (row.to_string(), format!("{name}#{row}")))
        .collect();
    let label = |path: &str| {
        let (entity, field) =
            match path.strip_prefix("world.entities.rows[").and_then(|it| it.split_once("].")) {
                Some((_, "some")) => return None,
                Some((row, field)) => (names.get(row)?.as_str(), field),
                None if ["trail", "world.frame", "world.moves"].contains(&path) => return None,
                None if path.starts_with("inputs") => ("input", path),
                None => path.split_once('.').unwrap_or((path, "value")),
            };
        Some(Label { entity: entity.into(), field: field.into() })
    };
    let mut all = Vec::new();
    sim.each_field(listing, &mut |path, value| {
        all.extend(label(path).map(|it| (it, value.to_string())))
    });
    all
}

fn differences(a: &[(Label, String)], b: &[(Label, String)]) -> Vec<Difference> {
    let differ = |label: &Label, values: [Option<&String>; 2]| {
        (values[0] != values[1])
            .then(|| Difference { label: label.clone(), values: values.map(|it| it.cloned()) })
    };
    if a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0) {
        return a
            .iter()
            .zip(b)
            .filter_map(|(a, b)| differ(&a.0, [Some(&a.1), Some(&b.1)]))
            .collect();
    }
    let [in_a, in_b] =
        [a, b].map(|it| it.iter().map(|(label, value)| (label, value)).collect::<BTreeMap<_, _>>());
    let labels = a.iter().chain(b.iter().filter(|it| !in_a.contains_key(&it.0))).map(|it| &it.0);
    labels
        .filter_map(|label| differ(label, [in_a.get(label).copied(), in_b.get(label).copied()]))
        .collect()
}

impl RunDiff {
    /// How two runs at one frame differ, if they do.
    pub fn between<G: Game>(a: &Sim<G>, b: &Sim<G>) -> Option<Self> {
        if a.checksum() == b.checksum() {
            return None;
        }
        let row = |sim: &Sim<G>, index| {
            sim.world().entities.row(index).map(|it| digest_under(it, sim.world().rules().game))
        };
        let count = a.world().entities.rows().max(b.world().entities.rows());
        let rows = (0..count).filter(|&index| row(a, index) != row(b, index));
        let rows: Vec<u16> = rows.take(MOST_ENTITIES).collect();
        let compare = |listing| {
            let [before, after] =
                [a, b].map(|sim| labelled(sim, listing, |it| rows.binary_search(&it).is_ok()));
            Some(differences(&before, &after)).filter(|it| !it.is_empty())
        };
        // Opening all that is shared takes long, and runs with different input are compared at every frame.
        let differences = compare(Listing::Brief).and_then(|_| compare(Listing::Whole))?;
        Some(Self { frame: a.played(), differences })
    }

    /// Plays two replays side by side until they differ. One that ends sooner differs there.
    pub fn of_runs<G: Game>(runs: [(&mut Sim<G>, &mut Playback<'_>); 2]) -> Option<Self> {
        let [(a, first), (b, second)] = runs;
        let lengths = [first.replay().frames(), second.replay().frames()];
        for frame in (0..=lengths[0].min(lengths[1]).0).map(Tick) {
            first.play_to(a, frame);
            second.play_to(b, frame);
            if let Some(diff) = Self::between(a, b) {
                return Some(diff);
            }
        }
        Self::of_lengths(lengths[0], lengths[1])
    }

    fn of_lengths(a: Tick, b: Tick) -> Option<Self> {
        let label = Label { entity: "run".into(), field: "frames".into() };
        let difference = Difference { label, values: [a, b].map(|it| Some(it.to_string())) };
        (a != b).then(|| Self { frame: a.min(b) + Tick(1), differences: [difference].into() })
    }

    /// Compares the frames that two traces share. Ending at different frames is no difference.
    pub fn of_traces(traces: [&Trace; 2]) -> Option<Self> {
        let mut states = [BTreeMap::<&Label, &String>::new(), BTreeMap::new()];
        let mut frames = traces.map(|it| it.frames.iter().peekable());
        let mut touched: Vec<&Label> = Vec::new();
        loop {
            let [a, b] = [frames[0].peek()?.0, frames[1].peek()?.0];
            for (side, state) in frames.iter_mut().zip(&mut states) {
                for (label, value) in
                    side.next_if(|it| it.0 == a.min(b)).iter().flat_map(|it| &it.1)
                {
                    touched.push(label);
                    _ = match value {
                        Some(value) => state.insert(label, value),
                        None => state.remove(label),
                    };
                }
            }
            let mut found: Vec<Difference> = Vec::new();
            for label in touched.drain(..if a == b { touched.len() } else { 0 }) {
                let values = [0, 1].map(|side| states[side].get(label).map(|&it| it.clone()));
                if values[0] != values[1]
                    && found.iter().rev().take(4096).all(|it| it.label != *label)
                {
                    found.push(Difference { label: label.clone(), values });
                }
            }
            if !found.is_empty() {
                return Some(Self { frame: a, differences: found });
            }
        }
    }
}

impl Trace {
    /// What changes in each of these `frames` as `playback` plays on `sim`, one frame at a time.
    pub fn frames<G: Game>(
        sim: &mut Sim<G>,
        playback: &mut Playback<'_>,
        frames: RangeInclusive<Tick>,
    ) -> impl Iterator<Item = (Tick, Vec<Change>)> {
        let (mut before, last) = (Vec::new(), playback.replay().frames().min(*frames.end()));
        (frames.start().0..=last.0).map(Tick).map(move |frame| {
            playback.play_to(sim, frame);
            let now = labelled(sim, Listing::Brief, |_| true);
            let changes = differences(&now, &before)
                .into_iter()
                .map(|Difference { label, values: [now, _] }| (label, now));
            let changes = changes.collect();
            before = now;
            (frame, changes)
        })
    }

    /// The first and the last frame that it holds.
    pub fn span(&self) -> Option<RangeInclusive<Tick>> {
        Some(self.frames.first()?.0..=self.frames.last()?.0)
    }
}

/// Plays `sim` until it has [played](Sim::played) so many steps, or to its end. After each step it goes back `depth` steps, plays
/// them again, and compares. They differ only if the game keeps state where no snapshot holds it.
pub fn synctest<G: Game>(
    sim: &mut Sim<G>,
    driver: &mut dyn Driver<G>,
    until: Tick,
    depth: usize,
) -> Option<RunDiff> {
    let (mut past, mut again) = (VecDeque::<(Sim<G>, Inputs)>::new(), sim.clone());
    while sim.played() < until && sim.outcome() == Outcome::Running {
        let inputs = driver.drive(sim);
        past.push_back((sim.clone(), inputs));
        past.drain(..past.len().saturating_sub(depth.max(1)));
        sim.step(&inputs);
        again.restore(&past[0].0);
        for (at, (_, inputs)) in past.iter().enumerate() {
            again.step(inputs);
            if let Some(diff) = RunDiff::between(past.get(at + 1).map_or(&*sim, |it| &it.0), &again)
            {
                return Some(diff);
            }
        }
    }
    None
}
