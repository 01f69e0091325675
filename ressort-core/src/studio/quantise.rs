//! Choosing a few colours for many, with the least squared error.
//!
//! It is k-means on the histogram, seeded as k-means++ does. Lloyd's rounds settle in the nearest
//! dip, so it then keeps moving one colour elsewhere and keeps the moves that help. The work is
//! counted, not timed, and the chance is seeded.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use crate::art::Color;
use crate::math::{Rng, Seed};

/// How many distances the search for better dips may work out, and how many moves it may try.
const BUDGET: usize = 40_000_000;
const MOST_MOVES: usize = 600;
/// A histogram with more colours than this is searched in bins.
const MOST_SWATCHES: usize = 4096;
/// A colour is lost when it is this far from every chosen one, squared, and also this many times
/// the mean squared error. A few eyes cost less error than a cheek, but they are the face.
const LOST: (u64, u64) = (72 * 72, 25);

/// A colour and how many pixels have it.
pub(super) type Swatch = (Color, u64);

/// The position in `palette` of the colour that is closest to `color`, and its squared distance.
pub(super) fn closest(palette: &[Color], color: Color) -> (usize, u64) {
    let packed = (0..)
        .zip(palette)
        .map(|(index, &other)| color.distance(other) << 8 | index)
        .min()
        .unwrap_or(0);
    ((packed & 0xff) as usize, (packed >> 8).into())
}

/// Adds up colours, to take their mean.
#[derive(Clone, Copy, Default)]
struct Mean([u64; 3], u64);

impl Mean {
    fn add(&mut self, (Color { r, g, b }, count): Swatch) {
        self.0.iter_mut().zip([r, g, b]).for_each(|(sum, value)| *sum += u64::from(value) * count);
        self.1 += count;
    }

    fn swatch(&self) -> Option<Swatch> {
        let [r, g, b] = self.0.map(|sum| ((sum + self.1 / 2) / self.1.max(1)) as u8);
        (self.1 > 0).then_some((Color::new(r, g, b), self.1))
    }
}

struct Search<'a> {
    swatches: &'a [Swatch],
    work: usize,
}

impl Search<'_> {
    /// Moves each colour to the mean of its pixels, up to `rounds` times. Returns the error before
    /// the last move, which is no less than the error after it.
    fn settle(&mut self, palette: &mut [Color], rounds: usize) -> u64 {
        let mut best = u64::MAX;
        for _ in 0..rounds {
            let (mut means, mut error) = (vec![Mean::default(); palette.len()], 0);
            for &swatch in self.swatches {
                let (index, apart) = closest(palette, swatch.0);
                means[index].add(swatch);
                error += apart * swatch.1;
            }
            self.work += self.swatches.len() * palette.len();
            if error >= core::mem::replace(&mut best, error) {
                break;
            }
            palette
                .iter_mut()
                .zip(means)
                .for_each(|(color, mean)| *color = mean.swatch().map_or(*color, |mean| mean.0));
        }
        best
    }

    /// A colour, drawn with a chance in proportion to the error that `palette` leaves on it.
    fn badly_served(&mut self, palette: &[Color], rng: &mut Rng) -> Color {
        self.work += self.swatches.len() * palette.len();
        let mut total = 0;
        let running: Vec<u64> = self
            .swatches
            .iter()
            .map(|&(color, count)| {
                total += closest(palette, color).1 * count;
                total
            })
            .collect();
        let drawn = ((u128::from(total) * u128::from(rng.bits())) >> 32) as u64;
        self.swatches[running.partition_point(|&sum| sum <= drawn).min(running.len() - 1)].0
    }

    /// The position of the colour whose pixels would lose least if it were gone.
    fn least_needed(&self, palette: &[Color]) -> usize {
        let mut costs = vec![0; palette.len()];
        for &(color, count) in self.swatches {
            let (index, apart) = closest(palette, color);
            let others = palette.iter().enumerate().filter(|&(other, _)| other != index);
            costs[index] += others
                .map(|(_, &other)| u64::from(color.distance(other)) - apart)
                .min()
                .unwrap_or(0)
                * count;
        }
        (0..costs.len()).min_by_key(|&index| costs[index]).unwrap_or(0)
    }
}

/// `swatches`, merged into coarser and coarser bins until there are few enough.
fn binned(swatches: &[Swatch]) -> Cow<'_, [Swatch]> {
    let mut merged = Cow::from(swatches);
    for dropped_bits in 2..=4 {
        if merged.len() > MOST_SWATCHES {
            let mut bins: BTreeMap<[u8; 3], Mean> = BTreeMap::new();
            for &swatch @ (Color { r, g, b }, _) in merged.iter() {
                bins.entry([r, g, b].map(|value| value >> dropped_bits)).or_default().add(swatch);
            }
            merged = bins.values().filter_map(Mean::swatch).collect();
        }
    }
    merged
}

/// At most `most` colours for `swatches`. If there are no more than that, they are exactly those.
pub(super) fn quantise(swatches: &[Swatch], most: usize) -> Vec<Color> {
    if swatches.len() <= most {
        return swatches.iter().map(|&(color, _)| color).collect();
    }
    let (bins, mut rng) = (binned(swatches), Rng::new(Seed(0)));
    let mut search = Search { swatches: &bins, work: 0 };
    let mut palette =
        Vec::from_iter(bins.iter().max_by_key(|&&(_, count)| count).map(|&(color, _)| color));
    while palette.len() < most {
        palette.push(search.badly_served(&palette, &mut rng));
    }
    let mut error = search.settle(&mut palette, 20);
    for attempt in 0..MOST_MOVES {
        if search.work > BUDGET {
            break;
        }
        let mut trial = palette.clone();
        let moved = if attempt % 2 == 0 {
            search.least_needed(&trial)
        } else {
            rng.below(most as u32) as usize
        };
        trial[moved] = search.badly_served(&palette, &mut rng);
        let trial_error = search.settle(&mut trial, 5);
        if trial_error < error {
            (palette, error) = (trial, trial_error);
        }
    }

    let rounds = (BUDGET / 2 / (swatches.len() * most)).clamp(1, 20);
    let error = Search { swatches, work: 0 }.settle(&mut palette, rounds);
    let mean_error = error / swatches.iter().map(|&(_, count)| count).sum::<u64>();
    let mut rescued = Vec::new();
    while rescued.len() < most / 8 {
        let all = [&palette[..], &rescued].concat();
        let farthest = swatches.iter().map(|&(color, _)| (closest(&all, color).1, color)).max();
        let Some((_, lost)) =
            farthest.filter(|&(apart, _)| apart > LOST.0.max(LOST.1 * mean_error))
        else {
            break;
        };
        palette.remove(search.least_needed(&palette));
        rescued.push(lost);
    }
    [palette, rescued].concat()
}
