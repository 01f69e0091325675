//! Cutting a run down to the least input that still gets somewhere.

use alloc::{vec, vec::Vec};
use core::ops::ControlFlow;
use core::sync::atomic::{AtomicU32, Ordering};

use super::Budget;
use super::any_sim::{AnySim, erased};
use super::goal::{Goal, Subject};
use crate::jobs::{Executor, Jobs};
use crate::replay::Tape;
use crate::sim::{Buttons, Game, Input, Inputs, Outcome, Sim, Tick};

/// What a run of input and a held button are worth, in frames.
const RUN_COST: u64 = 60;
const PRESS_COST: u64 = 6;
/// An edit may put the goal off by this many steps, with the last input held.
const GRACE: u32 = 90;

type Run = (u32, Inputs);

/// An edit: these runs take the place of so many.
type Edit = (usize, Vec<Run>);

fn presses(inputs: &Inputs) -> u64 {
    let of = |it: &Input| {
        it.buttons.bits().count_ones()
            + u32::from(it.axes != Input::IDLE.axes)
            + u32::from(it.pointer != Input::IDLE.pointer)
    };
    inputs.iter().map(of).sum::<u32>().into()
}

fn cost(runs: &[Run]) -> u64 {
    runs.iter()
        .map(|(steps, inputs)| u64::from(*steps) + RUN_COST + PRESS_COST * presses(inputs))
        .sum()
}

/// The first `most` steps of `runs`, with equal neighbours joined.
fn tidied(runs: impl Iterator<Item = Run>, mut most: u32) -> Vec<Run> {
    let mut tidy: Vec<Run> = Vec::new();
    for (steps, inputs) in runs {
        let steps = steps.min(most);
        most -= steps;
        match tidy.last_mut() {
            Some(last) if last.1 == inputs => last.0 += steps,
            _ if steps > 0 => tidy.push((steps, inputs)),
            _ => {}
        }
    }
    tidy
}

/// `inputs`, with one thing or everything let go.
fn plainer(inputs: Inputs) -> Vec<Inputs> {
    let mut all = vec![Inputs::IDLE];
    for (player, input) in inputs.iter().enumerate() {
        let buttons = input.buttons.letters().filter_map(Buttons::from_letter);
        let without = buttons.map(|button| Input { buttons: input.buttons - button, ..*input });
        let centred = [
            Input { axes: Input::IDLE.axes, ..*input },
            Input { pointer: Input::IDLE.pointer, ..*input },
        ];
        for less in without.chain(centred).filter(|less| less != input) {
            all.push(inputs);
            all.last_mut().into_iter().for_each(|it| it[player] = less);
        }
    }
    all
}

/// The edits worth trying at the head of `runs`. The bold ones go first, since they make the rest cheap.
fn edits(runs: &[Run], is_bold: bool) -> Vec<Edit> {
    let (steps, inputs) = runs[0];
    let mut edits: Vec<Edit> = Vec::new();
    let counts = (1..=if is_bold { 2 } else { 5 }).chain((2..usize::BITS).map(|power| 1 << power));
    for count in counts.take_while(|&count| count <= runs.len()) {
        edits.push((count, Vec::new()));
        let span = &runs[..count];
        let total: u32 = span.iter().map(|run| run.0).sum();
        let longest = span.iter().max_by_key(|run| run.0).map_or(inputs, |run| run.1);
        let held = [longest, inputs, span[count - 1].1];
        let held = &held[..if count == 1 {
            0
        } else if is_bold {
            1
        } else {
            3
        }];
        edits.extend(held.iter().map(|&it| (count, vec![(total, it)])));
        let shares = if is_bold { &[][..] } else { &[1, 2, 3, 5, 6, 7, 10, 12, 16, 20, 24] };
        edits.extend(shares.iter().flat_map(|eighths| {
            held.iter().map(move |&it| (count, vec![(total * eighths / 8, it)]))
        }));
    }
    if !is_bold {
        edits.extend(plainer(inputs).into_iter().map(|less| (1, vec![(steps, less)])));
        let cuts = (0..u32::BITS).map(|power| 1 << power).take_while(|&cut| cut < steps);
        for cut in cuts.chain([steps - 1]) {
            edits.push((1, vec![(steps - cut, inputs)]));
            // Handing time to the next run costs nothing, and can let a later cut go through.
            edits.extend(
                runs.get(1)
                    .map(|next| (2, vec![(steps - cut, inputs), (next.0 + cut / 2, next.1)])),
            );
        }
    }
    edits.sort_by_key(|edit| (edit.0, cost(&edit.1)));
    edits.dedup();
    edits
}

/// Plays one step, and says whether the run has then got there, or never can.
pub(super) type Judge<'a> = &'a (dyn Fn(&mut Subject, &[Input]) -> Option<bool> + Sync);

struct Shrinker<'a> {
    judge: Judge<'a>,
    /// The panic that is wanted, if one is.
    panic: Option<&'a Goal>,
    executor: &'a dyn Jobs,
    spent: u64,
}

impl Shrinker<'_> {
    /// For each of `trials`, the part of it that reaches the goal from `from`, if any does.
    fn try_all(&mut self, from: &Subject, trials: &[Vec<Run>]) -> Vec<Option<Vec<Run>>> {
        // A job that panics returns nothing, so it counts its steps here.
        let played: Vec<AtomicU32> = trials.iter().map(|_| AtomicU32::new(0)).collect();
        let judge = self.judge;
        let results = self.executor.run(trials.len(), |job| {
            let mut subject = from.clone();
            let steps = trials[job]
                .iter()
                .flat_map(|(steps, inputs)| core::iter::repeat_n(inputs, *steps as usize));
            for (count, inputs) in (1..).zip(steps) {
                played[job].store(count, Ordering::Relaxed);
                match judge(&mut subject, inputs) {
                    Some(is_met) => return is_met,
                    None if subject.sim.outcome() != Outcome::Running => break,
                    None => {}
                }
            }
            false
        });
        let cut = |((result, trial), played): (
            (Result<bool, crate::jobs::Panicked>, &Vec<Run>),
            AtomicU32,
        )| {
            let steps = played.into_inner();
            self.spent += u64::from(steps) + 1;
            let is_met =
                result.unwrap_or_else(|panic| Some(&Goal::of_panic(&panic.message)) == self.panic);
            is_met.then(|| tidied(trial.iter().copied(), steps))
        };
        results.into_iter().zip(trials).zip(played).map(cut).collect()
    }

    /// The cheapest that any edit at the head of `rest` makes it, if that is cheaper than it is.
    fn improve(
        &mut self,
        from: &Subject,
        before: Option<Run>,
        rest: &[Run],
        is_bold: bool,
    ) -> Option<Vec<Run>> {
        let trial = |(count, runs): Edit| {
            let mut trial = tidied(runs.into_iter().chain(rest[count..].iter().copied()), u32::MAX);
            trial.extend(trial.last().copied().or(before).map(|last| (GRACE, last.1)));
            trial
        };
        let trials: Vec<Vec<Run>> = edits(rest, is_bold).into_iter().map(trial).collect();
        let joined =
            |runs: &[Run]| cost(&tidied(before.into_iter().chain(runs.iter().copied()), u32::MAX));
        let best = self.try_all(from, &trials).into_iter().flatten().min_by_key(|it| joined(it));
        best.filter(|best| joined(best) < joined(rest))
    }
}

/// Cuts `tape` to few frames and presses that still reach `goal` from `start`, within about
/// the `budget`'s steps. `tell` hears of each gain, and can stop it. It is `None` if `tape` itself does not reach the goal.
///
/// What it returns cannot be bettered by any one of its edits. That need not be the least there is.
pub fn shrink<G: Game>(
    start: &Sim<G>,
    tape: &Tape,
    goal: &Goal,
    budget: Budget,
    executor: &impl Executor,
    mut tell: impl FnMut(&Tape) -> ControlFlow<()>,
) -> Option<Tape> {
    shrink_to(&erased(start), tape, goal, budget, executor, &mut tell)
}

pub(super) fn shrink_to(
    start: &AnySim,
    tape: &Tape,
    goal: &Goal,
    budget: Budget,
    executor: &dyn Jobs,
    tell: &mut dyn FnMut(&Tape) -> ControlFlow<()>,
) -> Option<Tape> {
    let start = Subject::new(start, matches!(goal, Goal::Named(_) | Goal::Panic(_)));
    let judge = |subject: &mut Subject, inputs: &[Input]| {
        let broken = subject.step(inputs);
        goal.is_met(&subject.sim, &broken).then_some(true)
    };
    cut_down(
        &start,
        tape,
        Shrinker { judge: &judge, panic: Some(goal), executor, spent: 0 },
        budget,
        tell,
    )
}

/// Cuts `tape` as [`shrink`] does, to what a `judge` takes. If it does not take `tape`, that is returned.
pub(super) fn shrink_for(
    start: &AnySim,
    tape: &Tape,
    judge: Judge<'_>,
    executor: &dyn Jobs,
) -> Tape {
    let (start, shrinker) =
        (Subject::new(start, false), Shrinker { judge, panic: None, executor, spent: 0 });
    let budget = Budget::steps(2_000_000 + 2000 * u64::from(tape.len().0));
    cut_down(&start, tape, shrinker, budget, &mut |_| ControlFlow::Continue(()))
        .unwrap_or_else(|| tape.clone())
}

fn cut_down(
    start: &Subject,
    tape: &Tape,
    mut shrinker: Shrinker<'_>,
    budget: Budget,
    tell: &mut dyn FnMut(&Tape) -> ControlFlow<()>,
) -> Option<Tape> {
    let to_tape = |runs: &[Run]| {
        runs.iter().map(|(steps, inputs)| (Tick(*steps), &inputs[..])).collect::<Tape>()
    };
    let whole = tape.runs().map(|(steps, inputs)| (steps.0, Inputs::new(inputs))).collect();
    let mut runs = shrinker.try_all(start, &[whole]).pop()??;

    let mut is_bold = true;
    while shrinker.spent < budget.steps {
        let (mut at, mut subject, before) = (0, start.clone(), cost(&runs));
        while at < runs.len() && shrinker.spent < budget.steps {
            let last = at.checked_sub(1).map(|last| runs[last]);
            if let Some(rest) = shrinker.improve(&subject, last, &runs[at..], is_bold) {
                runs.splice(at.., rest);
                if tell(&to_tape(&runs)).is_break() {
                    return Some(to_tape(&runs));
                }
                continue;
            }
            // The last run ends on the goal, which may be a panic.
            if at + 1 < runs.len() {
                (0..runs[at].0).for_each(|_| drop(subject.step(&runs[at].1)));
            }
            at += 1;
        }
        runs = tidied(runs.into_iter(), u32::MAX);
        if cost(&runs) == before && !core::mem::take(&mut is_bold) {
            break;
        }
    }
    Some(to_tape(&runs))
}
