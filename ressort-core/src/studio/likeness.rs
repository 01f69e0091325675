//! Finding the manner in which an artist has drawn a cycle.

use alloc::{format, vec, vec::Vec};

use super::Judge;
use crate::art::{Cel, Channel, Color, Ink, MannerField, Motion, Palette, Row, Sprite, Timing};
use crate::jobs::Executor;
use crate::math::{Fx, Point};
use crate::sim::Cell;
use crate::{Diagnostic, fx};

/// How many values each trait has round the cycle.
const KEYS: usize = 8;
/// The most phases in which two cycles are compared.
const PHASES: usize = 16;
/// The largest step of each of [`MannerField::NAMES`], in thousandths. It goes up to four of them from 0.
const STEPS: [i32; 8] = [120, 60, 90, 300, 250, 300, 40, 100];
/// What it costs for a trait to be large or to jump about. It keeps what the frames do not show at 0.
const RESTRAINT: Fx = fx!(0.02);

/// A cycle as an artist drew it, facing the way that the figure does.
#[derive(Clone, Debug)]
pub struct DrawnCycle {
    cels: Vec<Cel>,
    /// How many are opaque, in all the frames.
    pixels: i64,
    palette: Palette,
    milliseconds: i32,
}

/// How the frames of two cycles are laid over each other.
#[derive(Clone, Copy)]
struct Overlay {
    /// The drawn frame that goes with the first posed one.
    start: usize,
    /// How many columns the posed one is moved from where their middles meet.
    shift: i32,
}

/// The mean column of some frames' pixels, and the row below the lowest.
fn footing(cels: &[Cel]) -> Point {
    let pixels = || cels.iter().flat_map(Cel::opaque).map(|it| it.0);
    let middle = pixels()
        .map(|it| i64::from(it.column))
        .sum::<i64>()
        .div_euclid(pixels().count().max(1) as i64);
    Point::new(middle as i32, pixels().map(|it| it.row + 1).max().unwrap_or(0))
}

/// The keys that change with `key`, or all for none. The two steps of a cycle share their hips and their lean.
fn moved(field: MannerField, key: Option<usize>) -> Vec<usize> {
    match (field, key) {
        (MannerField::Stride, _) | (_, None) => (0..KEYS).collect(),
        (MannerField::Sink | MannerField::Lean, Some(key)) => vec![key, (key + KEYS / 2) % KEYS],
        (_, Some(key)) => vec![key],
    }
}

impl DrawnCycle {
    /// All the frames of `sprite`, or those of the tag that is called `kind` if it has one.
    ///
    /// # Errors
    /// If that is fewer than 4 frames or more than 64.
    pub fn new(sprite: &Sprite, kind: &str) -> Result<Self, Diagnostic> {
        let Timing { durations, tags, .. } = sprite.timing();
        let tag = tags.iter().find(|it| it.name.eq_ignore_ascii_case(kind));
        let frames: Vec<usize> = tag.map_or_else(
            || (0..sprite.frames().len()).collect(),
            |it| it.order().map(usize::from).collect(),
        );
        if !(4..=64).contains(&frames.len()) {
            return Err(Diagnostic::new(
                format!("the cycle has {} frames", frames.len()),
                format!("give one of 4 to 64, or tag it `{kind}`"),
            ));
        }
        let milliseconds = frames
            .iter()
            .map(|&it| {
                durations.get(it).copied().unwrap_or(Timing::USUAL_DURATION).clamp(10, 10_000)
                    as i32
            })
            .sum();
        let cels = Vec::from_iter(frames.iter().map(|&it| Cel::of_sprite(sprite, it)));
        Ok(Self {
            pixels: cels.iter().flat_map(Cel::opaque).count() as i64,
            cels,
            palette: sprite.palette().clone(),
            milliseconds,
        })
    }

    /// The shares of all pixels that both cycles have, and that both have in one colour.
    fn shares(&self, posed: &[Vec<(Cell, Option<Color>)>], overlay: Overlay) -> [Fx; 2] {
        let (mut both, mut alike, mut all) = (0, 0, self.pixels);
        for (posed, drawn) in posed.iter().zip(self.cels.iter().cycle().skip(overlay.start)) {
            for &(cell, own) in posed {
                let color = self.palette.get(drawn.ink(cell.offset(overlay.shift, 0)));
                both += i64::from(color.is_some());
                alike += i64::from(color == own);
                all += i64::from(color.is_none());
            }
        }
        [both, alike].map(|it| Fx::from_bits((it << 16) / all.max(1)))
    }

    /// The [shares](Self::shares) in each way that `motion` can be laid over it.
    fn overlays(&self, judge: &Judge<'_>, motion: &Motion) -> Result<Vec<[Fx; 2]>, Diagnostic> {
        let cels = judge.puppet().animate(&motion.resampled(self.cels.len())?)?;
        let (by, palette) = (footing(&self.cels) - footing(&cels), judge.puppet().palette());
        let pixel = |(cell, ink): (Cell, Ink)| (cell.offset(by.x, by.y), palette.get(ink));
        let posed = Vec::from_iter(cels.iter().map(|it| it.opaque().map(pixel).collect()));
        let starts = (0..cels.len()).step_by(cels.len().div_ceil(PHASES));
        let ways = starts.flat_map(|start| (-1..=1).map(move |shift| Overlay { start, shift }));
        Ok(ways.map(|it| self.shares(&posed, it)).collect())
    }

    /// Of the pixels that it or `motion` has, the share that both have, in the phase that suits best and with the ground in common.
    ///
    /// # Errors
    /// If the motion cannot be drawn.
    pub fn overlap(&self, judge: &Judge<'_>, motion: &Motion) -> Result<Fx, Diagnostic> {
        Ok(self.overlays(judge, motion)?.iter().map(|&[both, _]| both).max().unwrap_or_default())
    }

    fn motion(&self, judge: &Judge<'_>, keys: &[[i32; KEYS]; 8]) -> Result<Motion, Diagnostic> {
        let name = judge.kind().name();
        let mut motion = Motion::new(name, KEYS, Fx::ONE, true)?.lasting(self.milliseconds)?;
        for (&(_, field), values) in MannerField::NAMES.iter().zip(keys) {
            motion.add(Row::new(name.into(), Channel::Manner(field), values.into()))?;
        }
        Ok(motion)
    }

    /// The motion that is most like it, as rows of a manner, which any figure can play. The result is the same with any executor.
    ///
    /// # Errors
    /// If the figure cannot be drawn, or a job panics.
    pub fn fit(&self, judge: &Judge<'_>, executor: &impl Executor) -> Result<Motion, Diagnostic> {
        let mut keys = [[0; KEYS]; 8];
        let score = |keys: &[[i32; KEYS]; 8]| {
            // Colours tell the near leg from the far one.
            let ways = self.overlays(judge, &self.motion(judge, keys)?)?;
            let likeness = ways.iter().map(|&[both, alike]| both + alike / 2).max();
            let rough = |row: &[i32; KEYS], step: i32| {
                let square = |it: i32| Fx::ratio(it, 4 * step) * Fx::ratio(it, 4 * step);
                (0..KEYS)
                    .map(|at| square(row[at]) / 2 + square(row[at] - row[(at + 1) % KEYS]) * 2)
                    .sum::<Fx>()
            };
            let size = keys.iter().zip(STEPS).map(|(row, step)| rough(row, step)).sum::<Fx>();
            Ok::<_, Diagnostic>(likeness.unwrap_or_default() - size * RESTRAINT / KEYS as i32)
        };
        let mut best = score(&keys)?;
        // Each trait is moved all round the cycle, and then at each key, in steps that shrink.
        for fineness in [1, 1, 2, 2, 4] {
            for (field, key) in (0..=KEYS)
                .flat_map(|key| (0..STEPS.len()).map(move |field| (field, key.checked_sub(1))))
            {
                let tries = [-2, -1, 1, 2].map(|way| {
                    let mut keys = keys;
                    for at in moved(MannerField::NAMES[field].1, key) {
                        keys[field][at] = (keys[field][at] + way * STEPS[field] / fineness)
                            .clamp(-4 * STEPS[field], 4 * STEPS[field]);
                    }
                    keys
                });
                for (tried, result) in
                    tries.iter().zip(executor.run(tries.len(), |it| score(&tries[it])))
                {
                    let score = result.map_err(|panic| {
                        Diagnostic::new(format!("{panic}"), "report this as a bug")
                    })??;
                    if score > best {
                        (best, keys) = (score, *tried);
                    }
                }
            }
        }
        self.motion(judge, &keys)
    }
}
