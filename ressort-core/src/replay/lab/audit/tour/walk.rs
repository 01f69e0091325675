//! Real runs from room to room, and finding again a way that another run took.

use alloc::{sync::Arc, vec::Vec};

use super::lens::{Holdings, Lens};
use super::record::{Exit, Floor, Footprint, Gate, Place, in_order};
use crate::jobs::Jobs;
use crate::math::{Digest, Rng, Seed, Vec2, digest};
use crate::replay::Tape;
use crate::replay::lab::Budget;
use crate::replay::lab::any_sim::AnySim;
use crate::replay::lab::explorer::{Explorer, History, Map, Quest};
use crate::sim::{Inputs, Outcome, Tick, mix};

/// How often a trail is looked at.
const GLANCE: u32 = 3;
/// A gate is so many squares wide.
const GATE: i32 = 8;
/// A run that follows a trail has so many steps for it, and so many more for each of the trail's.
const LEAST_STEPS: u64 = 4000;
const STEPS_A_STEP: u64 = 10;
/// How long a search for a known exit goes on without finding anything.
const PATIENCE: u64 = 25_000;
const FIGHTING_PATIENCE: u64 = 250_000;

/// A real run that has just come into a room.
#[derive(Clone)]
pub(super) struct Walk {
    pub(super) sim: AnySim,
    pub(super) place: Place,
    pub(super) holdings: Holdings,
    /// The rooms that it has stood in.
    been: Vec<Digest>,
    pub(super) history: History,
}

impl Walk {
    pub(super) fn start(lens: &Lens, sim: &AnySim) -> Self {
        let (mut place, holdings) = lens.see(sim, &lens.senses.stand(sim), None);
        let met = lens
            .requires
            .iter()
            .filter(|it| it.0.is_met(sim, &lens.senses, &it.0.near(sim, &lens.senses)));
        place.deeds = in_order(place.deeds.into_iter().chain(met.map(|it| it.1)));
        Self {
            sim: sim.clone(),
            been: [place.room].into(),
            place,
            holdings,
            history: History::default(),
        }
    }

    /// Plays `tape` until the hero stands in another room or has won, if it does.
    pub(super) fn cross(&self, lens: &Lens, tape: &Tape, steps: &mut u64) -> Option<(Exit, Self)> {
        let (mut sim, senses, mut exit) = (self.sim.clone(), &lens.senses, Exit::default());
        let (level, phase_of, mut met) = (self.sim.level(), lens.phases(&self.sim), Vec::new());
        let (mut inside, mut is_leap) = (senses.stand(&sim), false);
        for (frame, inputs) in (1..).map(Tick).zip(tape.steps()) {
            let open = Vec::from_iter(
                lens.requires
                    .iter()
                    .filter(|it| !self.place.has(it.1))
                    .map(|it| (it, it.0.near(&sim, senses))),
            );
            let (body, was) = (senses.body(&sim), sim.level().clone());
            sim.step(inputs);
            *steps += 1;
            met.extend(
                open.iter().filter(|(it, near)| it.0.is_met(&sim, senses, near)).map(|it| it.0.1),
            );
            let (stand, is_out) = (senses.stand(&sim), sim.level().digest != level.digest);
            if is_out && was.digest == level.digest {
                exit.next = stand.room;
            }
            if let Some(body) = body.filter(|_| sim.arrival().is_some_and(|it| it.over.is_none())) {
                let near = body.grown(Vec2::new(stand.grain, stand.grain) * 2);
                let mut ways = was.scene.doors().filter(|it| it.area(&was.scene).overlaps(&near));
                is_leap |= !ways
                    .any(|it| it.to.as_ref().is_some_and(|it| it.text == sim.level().scene.name));
            }
            if sim.outcome() == Outcome::Lost {
                break;
            } else if sim.outcome() == Outcome::Won || is_out && !stand.is_airborne {
                let (mut to, holdings) = lens.see(&sim, &stand, Some(&self.holdings));
                if sim.outcome() == Outcome::Won {
                    (to, exit.next) =
                        (Place { floor: Floor::WON, ..Place::default() }, Digest::default());
                }
                exit.to = to.after(&Place { deeds: met, ..Place::default() }).beyond(&self.place);
                let square =
                    [inside.square.column, inside.square.row].map(|it| it.div_euclid(GATE));
                exit.gate = Gate(digest(&(exit.next, square)).0);
                exit.is_return = is_leap && self.been.contains(&to.room);
                exit.spends =
                    !exit.to.deeds.is_empty() && holdings.wealth() < self.holdings.wealth();
                exit.tape = tape.runs_in(Tick::ZERO..frame).collect();
                let been = in_order(self.been.iter().copied().chain([to.room]));
                let (place, history) =
                    (exit.to.after(&self.place), self.history.then(exit.tape.clone()));
                return Some((exit, Self { sim, place, holdings, been, history }));
            }
            inside = if is_out { inside } else { stand };
            if !is_out && !stand.is_airborne && frame.0.is_multiple_of(GLANCE) {
                let (spot, (phase, has_fought)) = (stand.spot as u32, phase_of(&sim));
                exit.is_fight |= has_fought;
                if exit.trail.last().is_none_or(|it| (it.spot, it.phase) != (spot, phase)) {
                    exit.trail.push(Footprint { spot, phase, frame });
                }
            }
        }
        None
    }

    /// Follows the trail of a `guide`, with a little chance wherever it loses that, until it comes to the same.
    pub(super) fn follow(
        &self,
        lens: &Lens,
        guide: &Exit,
        seed: Seed,
        steps: &mut u64,
    ) -> Option<(Exit, Self)> {
        let (wanted, senses, phase_of) =
            (guide.to.beyond(&self.place), &lens.senses, lens.phases(&self.sim));
        // What this run has done already, it will not do again.
        let heeds_phases = wanted.deeds.len() == guide.to.deeds.len();
        let key =
            |spot: u32, phase: u16| mix(spot.into(), if heeds_phases { phase.into() } else { 0 });
        // Of two times in one spot it takes the later, and so leaves out a loop.
        let frames =
            Map::from_iter(guide.trail.iter().map(|it| (key(it.spot, it.phase), it.frame)));
        let mut reached = Vec::from([(Tick::ZERO, self.sim.clone(), Tape::default())]);
        let (mut rng, mut failures, end) = (Rng::new(seed), 0, guide.tape.len());
        let last_step = *steps + LEAST_STEPS + STEPS_A_STEP * u64::from(end.0);
        while *steps < last_step {
            let back = rng.below(1 + failures / 3).min(rng.below(1 + failures / 3)) as usize;
            let (mut best, mut sim, mut tape) =
                reached[(reached.len() - 1).saturating_sub(back)].clone();
            let (mut cursor, mut stray, mut held) = (best, 0, Inputs::IDLE);
            if failures > 0 {
                cursor = cursor + Tick(rng.below(5)) - Tick(rng.below(5));
                let known = guide.tape.at(Tick(rng.below(end.0))).filter(|_| rng.chance(2, 3));
                let longest = 2 << rng.below(2 + failures.min(8) / 2);
                (stray, held) = (rng.below(longest), known.map_or(Inputs::IDLE, Inputs::new));
            }
            failures += 1;
            let next = |after: Tick| {
                guide.trail.iter().map(|it| it.frame).filter(|&it| it > after).nth(2).unwrap_or(end)
            };
            let mut deadline = next(best) + Tick(40);
            while cursor < deadline && sim.outcome() == Outcome::Running {
                if stray == 0 {
                    held = guide.tape.at(cursor).map_or(held, Inputs::new);
                    cursor = cursor + Tick(1);
                }
                stray -= stray.min(1);
                let inputs = &held[..sim.controls().player_count()];
                sim.step(inputs);
                tape.push(Tick(1), inputs);
                *steps += 1;
                let is_out = sim.level().digest != self.sim.level().digest;
                if !is_out && !tape.len().0.is_multiple_of(GLANCE) && sim.outcome() != Outcome::Won
                {
                    continue;
                }
                let stand = senses.stand(&sim);
                if sim.outcome() == Outcome::Won || is_out && !stand.is_airborne {
                    let place = lens.see(&sim, &stand, Some(&self.holdings)).0.beyond(&self.place);
                    let is_there = sim.outcome() == Outcome::Won || lens.is_at(&place, &wanted);
                    let found = is_there.then(|| self.cross(lens, &tape, steps)).flatten();
                    if found.as_ref().is_some_and(|it| it.0.to == wanted) {
                        return found;
                    }
                    break;
                } else if is_out || stand.is_airborne {
                    continue;
                }
                let phase = if heeds_phases { phase_of(&sim).0 } else { 0 };
                let Some(&frame) =
                    frames.get(&key(stand.spot as u32, phase)).filter(|&&it| it > best)
                else {
                    continue;
                };
                (best, deadline, stray) = (frame, next(frame) + Tick(40), 0);
                cursor = if frame.0.abs_diff(cursor.0) > 2 * GLANCE { frame } else { cursor };
                match reached.binary_search_by_key(&frame, |it| it.0) {
                    Ok(at) if stand.merit < senses.stand(&reached[at].1).merit => {}
                    Ok(at) => reached[at] = (frame, sim.clone(), tape.clone()),
                    Err(at) => {
                        failures = if at == reached.len() { 1 } else { failures };
                        reached.insert(at, (frame, sim.clone(), tape.clone()));
                    }
                }
            }
        }
        None
    }

    /// Searches for a way to where a `guide` leads. If it finds none, it gives the key of each landing that it did get to.
    pub(super) fn seek(
        &self,
        lens: &Arc<Lens>,
        guide: &Exit,
        budget: Budget,
        executor: &dyn Jobs,
        steps: &mut u64,
    ) -> Result<(Exit, Self), Vec<u64>> {
        let wanted = guide.to.beyond(&self.place);
        let (own, goal) = (lens.clone(), wanted.clone());
        let bounds = Some(lens.bounds(self, move |place| Some(own.is_at(place, &goal))));
        let open = lens.requires.iter().filter(|it| !self.place.has(it.1) && !wanted.has(it.1));
        let quest =
            Quest { bounds, shunned: open.map(|it| it.0.clone()).collect(), ..Quest::default() };
        let mut search = Explorer::with_lore(&lens.senses, &self.sim, quest, budget);
        let patience = if guide.is_fight { FIGHTING_PATIENCE } else { PATIENCE };
        search.run(executor, |it| it.is_dry(patience));
        *steps += search.tally.steps;
        let found = search.wins.first().and_then(|it| self.cross(lens, it, steps));
        found.filter(|it| it.0.to == wanted).ok_or_else(|| search.exits.into_keys().collect())
    }
}
