//! Playing on by chance from one known state.

use alloc::{boxed::Box, vec::Vec};
use core::cmp::Reverse;

use super::super::goal::Subject;
use super::bearings::Trail;
use super::hands::{Habit, Hands, is_ready};
use super::leeway::{Cursor, Leeway};
use super::lessons::Lessons;
use super::novelty::{Rank, Worth};
use super::sight::Sight;
use super::tables::Set;
use super::{Aim, Explorer};
use crate::math::{Rng, Seed, digest};
use crate::replay::Tape;
use crate::sim::{Input, Inputs, Outcome, Reading, Tick, Violation};

/// How often it looks where it is.
pub(super) const GLANCE: u32 = 4;
/// It goes on for so long after the last thing that is new. That grows as a state is tried again.
const LEAST_PATIENCE: u32 = 24;
const PATIENCE: u32 = 32;
/// The most steps of a rollout.
pub(super) const LONGEST: u32 = 3600;
/// One rollout in this many only waits, or else wears one button out, for this long or a multiple of it.
const WAITS: u32 = 32;
const WAIT: u32 = 160;
/// How long one follows a recording.
const GUIDED: u32 = 600;

/// Something new, as the rollout judged it.
pub(super) struct Find {
    pub(super) sight: Sight,
    pub(super) steps: Tick,
    /// Missing where the state is not worth going on from.
    pub(super) subject: Option<Box<Subject>>,
    pub(super) bytes: usize,
    pub(super) habit: Habit,
    pub(super) cursor: Option<Cursor>,
    /// How many of the rollout's steady cells came before it.
    pub(super) after: usize,
}

#[derive(Default)]
pub(super) struct Rollout {
    pub(super) tape: Tape,
    /// Those that are on no tape.
    pub(super) other_steps: u64,
    pub(super) finds: Vec<Find>,
    /// Each place that it has been in, with its spot.
    pub(super) places: Vec<(u64, u64)>,
    /// The steady cells that it has come through, in order.
    pub(super) cells: Vec<u64>,
    pub(super) lessons: Lessons,
    pub(super) trail: Trail,
    pub(super) broken: Vec<Violation>,
    pub(super) is_at_goal: bool,
    pub(super) is_lost: bool,
    /// The key of the landing that has ended it, and how good that is.
    pub(super) exit: Option<(u64, Worth)>,
}

/// Which rollout to play.
#[derive(Clone, Copy)]
pub(crate) struct Errand {
    pub(super) entry: u32,
    pub(super) tries: u32,
    /// It is to follow the bearings.
    pub(super) is_aimed: bool,
    pub(super) seed: Seed,
    /// The bytes that its snapshots may take.
    pub(super) room: usize,
}

impl Explorer {
    /// After `most` steps it puts the next input on its tape, and stops.
    pub(super) fn roll_out(&self, errand: Errand, most: u32) -> Rollout {
        let (entry, mut done) = (&self.entries[errand.entry as usize], Rollout::default());
        let Some(mut subject) = entry.subject.as_deref().cloned() else { return done };
        let (mut rng, controls) = (Rng::new(Seed(digest(&errand.seed).0)), self.start.controls());
        let odds = if matches!(self.quest.aim, Aim::Ending(_)) { 2 } else { 12 };
        let guide =
            self.guide.as_ref().filter(|_| rng.chance(1, odds)).and_then(|(tape, frames)| {
                Some((tape, *frames.get(&entry.stand.landmark())? + Tick(rng.below(4 * GLANCE))))
            });
        let waits = guide.is_none() && rng.chance(1, if self.is_learning() { 4 } else { WAITS });
        let patience = match guide {
            Some(_) => GUIDED,
            None if !self.remembers => LONGEST,
            None if waits => WAIT << rng.below(1 + errand.tries.clamp(1, 64).ilog2()).min(4),
            None => LEAST_PATIENCE + rng.below(16 + 12 * errand.tries.min(32)),
        };
        let (least, keeps_on) = (self.quest.tolerance.max(1), rng.chance(3, 4));
        let (habit, left) = match rng.below(2 + errand.tries) {
            _ if waits && !self.is_learning() && rng.chance(1, 3) => {
                (Habit::of_one_button(controls, &mut rng), patience)
            }
            _ if waits => (Habit::default(), LONGEST),
            0 => (entry.habit, least + rng.below(24)),
            _ => (entry.habit, 0),
        };
        let moves = if waits { &[] } else { &self.moves[..] };
        let mut hands = Hands {
            rng,
            habit,
            left: if moves.is_empty() { left } else { 0 },
            least,
            proven: &self.proven,
            moves,
        };

        let (mut reading, mut own, mut leeway) =
            (Reading::default(), Set::default(), Leeway::new(self, entry));
        let mut before = self.senses.see(&subject.sim, &mut reading, None);
        let follows = errand.is_aimed && !waits && moves.is_empty() && hands.rng.chance(3, 4);
        done.trail = Trail::new(&before);
        let bearings = &self.novelty.bearings;
        let mut leg = follows
            .then(|| bearings.follow(&before, Tick::ZERO, None, &mut done.trail, &mut hands.rng))
            .flatten();
        let (mut deadline, mut idle, mut bytes) = (patience, 0, 0);
        for step in 0..LONGEST {
            let guided = guide.and_then(|(tape, from)| tape.at(from + Tick(step)));
            let known = leg.and_then(|it| it.at(Tick(step)));
            let mut inputs =
                guided.or(known).map_or_else(|| hands.next(&subject.sim, step), Inputs::new);

            inputs
                .iter_mut()
                .take(controls.player_count())
                .for_each(|it| *it = controls.filter(*it));
            let inputs = &inputs[..controls.player_count()];
            done.tape.push(Tick(1), inputs);
            if step == most {
                break;
            }
            let shunned = &self.quest.shunned;
            let near = Vec::from_iter(shunned.iter().map(|it| it.near(&subject.sim, &self.senses)));
            done.broken = subject.step(inputs);
            let (sim, outcome) = (&subject.sim, subject.sim.outcome());
            if shunned.iter().zip(&near).any(|(it, near)| it.is_met(sim, &self.senses, near)) {
                break;
            }
            if let Some(landing) =
                self.quest.bounds.as_ref().and_then(|it| it.landing(sim, &self.senses))
            {
                let sight = self.senses.see(sim, &mut reading, None);
                done.exit = Some((landing.key, (sight.stand.merit, Reverse(sim.frame()))));
                done.is_at_goal = landing.is_goal
                    && leeway.allows(&done.tape, Some(&sight), &mut done.other_steps);
                break;
            }
            idle = if inputs.iter().all(|it| *it == Input::IDLE) { idle + 1 } else { 0 };
            done.is_lost = outcome == Outcome::Lost;
            done.is_at_goal = match &self.quest.aim {
                Aim::Ending(ending) => ending.is_met_by(sim.outcome(), || sim.ending()),
                _ => {
                    outcome == Outcome::Won
                        && leeway.allows(&done.tape, None, &mut done.other_steps)
                }
            };
            if outcome == Outcome::Won && self.quest.bounds.is_some() {
                done.exit = Some((0, (0, Reverse(sim.frame()))));
            }
            let is_over =
                outcome != Outcome::Running || sim.played() + Tick(LONGEST) >= Tick::LONGEST_RUN;
            if done.is_at_goal || is_over || !done.broken.is_empty() {
                break;
            }
            let is_due = if moves.is_empty() { step % GLANCE == GLANCE - 1 } else { is_ready(sim) };
            if !is_due || !self.remembers {
                continue;
            }

            let mut sight = self.senses.see(sim, &mut reading, Some(&before));
            sight.is_steady |= !moves.is_empty();
            if self.learns {
                self.senses.note(&reading, [&before, &sight], idle, &mut done.lessons);
            }
            let (cell, stand) = (sight.cell(), sight.stand);
            let is_ahead = self.novelty.progress(&sight) > self.novelty.progress(&before);
            done.trail.note([&before, &sight], done.tape.len(), is_ahead);
            let has_moved = stand.spot != before.stand.spot || before.stand.is_airborne;
            if follows
                && !stand.is_airborne
                && (has_moved || known.is_none() && hands.rng.chance(1, 3))
            {
                leg =
                    bearings.follow(&sight, done.tape.len(), leg, &mut done.trail, &mut hands.rng);
            }
            if own.insert(!stand.place) {
                done.places.push((stand.place, stand.spot));
            }
            if sight.is_steady
                && matches!(&self.quest.aim, Aim::Cells(goals) if goals.contains(&cell))
            {
                done.is_at_goal = true;
                break;
            }
            let is_careful = self.quest.tolerance > 0;
            let rank = self.rank(&sight, (stand.merit, Reverse(sim.frame())), &own);
            if let Some(rank) =
                rank.filter(|&it| !is_careful || it < Rank::Sooner && !stand.is_airborne)
            {
                if !leeway.allows(&done.tape, Some(&sight), &mut done.other_steps) {
                    break;
                }
                self.novelty.note(&sight, &mut own);
                let is_kept = rank == Rank::First || !stand.is_airborne;
                let size = if is_kept { sim.snapshot_bytes() << u32::from(is_careful) } else { 0 };
                // Its earliest finds give way to its latest.
                bytes += size;
                for earlier in &mut done.finds {
                    if bytes + size > errand.room && earlier.subject.take().is_some() {
                        bytes -= earlier.bytes;
                    }
                }
                let subject = is_kept.then(|| Box::new(subject.clone()));
                let (steps, habit, after) = (done.tape.len(), hands.habit, done.cells.len());
                done.finds.push(Find {
                    sight: sight.clone(),
                    steps,
                    subject,
                    bytes: size,
                    habit,
                    cursor: leeway.cursor.clone(),
                    after,
                });
                if rank <= Rank::Ahead && !waits {
                    deadline = deadline.max(step + patience.min(3 * PATIENCE));
                    hands.left =
                        hands.left.max(if keeps_on && moves.is_empty() { 3 * GLANCE } else { 0 });
                }
            }
            if sight.is_steady && done.cells.last() != Some(&cell) {
                done.cells.push(cell);
            }
            // It does not stop in the air, where it may be about to land somewhere new, nor while a crate is.
            let more = if sight.is_shifting(&before) {
                WAIT
            } else {
                PATIENCE * u32::from(stand.is_airborne)
            };
            before = sight;
            if step >= deadline + more {
                break;
            }
        }
        done
    }
}
