//! Demoman's mechanics, each as keys and outcomes on a small scene.

mod enemies;
mod lives;
mod moving;
mod stage;
mod weapons;

use demoman::{Demoman, Event, Role};
use ressort_core::prelude::*;
use ressort_core::sim::{Fact, Watch};
use ressort_formats::{rml, rr};
use ressort_tests::repository;

const FLAT: &str = "spawn spartan at=5,5\ntiles\n.\n.\n.\n.\n.\n.\n####################\nend";

struct Run {
    sim: Sim<Demoman>,
    /// The player after each step.
    path: Vec<Entity<Role>>,
    events: Vec<(u32, Event)>,
}

impl Run {
    fn last(&self) -> &Entity<Role> {
        self.path.last().unwrap()
    }

    fn says(&self, key: &str) -> Fact {
        self.sim.summary().get(key).unwrap().clone()
    }

    /// The health of each entity of this name that is left.
    fn health(&self, name: &str) -> Vec<i32> {
        let world = self.sim.world();
        world.entities().filter(|it| world.name(it.id()) == Some(name)).map(|it| it.hp).collect()
    }

    /// The steps in which an event with this name happened.
    fn when(&self, name: &str) -> Vec<u32> {
        let named = self.events.iter().filter(|(_, event)| format!("{event:?}").starts_with(name));
        named.map(|&(step, _)| step).collect()
    }

    /// How far the player rose above where it started, in tiles.
    fn rise(&self) -> Fx {
        (self.path[0].feet().y - self.path.iter().map(|body| body.feet().y).min().unwrap()) / 32
    }
}

fn play(scene: &str, keys: &str) -> Run {
    let header = if scene.starts_with("scene") { "" } else { "scene\n" };
    let sim = Sim::new(&rml::parse(&format!("{header}{scene}")).unwrap(), Seed(1)).unwrap();
    let (mut run, mut watch) =
        (Run { sim, path: Vec::new(), events: Vec::new() }, Watch::default());
    for (count, inputs) in rr::parse_keys(keys, &Demoman::CONTROLS).unwrap().runs() {
        for _ in 0..count.0 {
            let step = run.sim.frame().0;
            run.events.extend(run.sim.step(inputs).iter().map(|&event| (step, event)));
            assert_eq!(watch.check(&run.sim), []);
            run.path.push(*run.sim.world().find("spartan").unwrap());
        }
    }
    run
}

fn level(name: &str) -> String {
    repository(&format!("tests/levels/{name}.rml")).to_str().unwrap().into()
}

/// The player at column 1 of a long floor with room above it. `rest` are spawns, with `@N` for a
/// column of that floor.
fn range(rest: &str) -> String {
    let spawn = |it: &str| {
        let (name, rest) = it.trim().split_once('@').unwrap();
        let (column, keys) = rest.split_once(' ').unwrap_or((rest, ""));
        format!("spawn {name} at={column},5 {keys}\n")
    };
    let spawns: String = rest.split(';').map(spawn).collect();
    format!("spawn spartan at=1,5\n{spawns}tiles\n.\n.\n.\n.\n.\n.\n####################\nend")
}

/// `scene`, with a wall one tile high at this column.
fn with_cover(scene: &str, column: usize) -> String {
    scene.replace(".\n#####", &format!("{}#\n#####", ".".repeat(column)))
}
