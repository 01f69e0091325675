//! Shading a flat drawing: the outline, the light ramp, the rim and occlusion.
//!
//! Each zone is shaded as a form of its own. A pixel's step on its ramp comes from where it lies
//! between the zone's lit and unlit edges, across and down. The narrower way counts for more, so a
//! limb shades like a cylinder and a ball like a ball.

use super::{Drawing, Ink, Material};
use crate::math::Fx;
use crate::sim::{Cell, Grid};

const SIDES: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

pub(super) fn outline() -> Option<Ink> {
    Ink::new(0)
}

/// What a pixel is to the light.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Surface {
    Clear,
    Outline,
    /// A flat marking. It does not break up the form that it is painted on.
    Marking,
    Form(u8),
}

/// How many pixels of the same form lie to the left, to the right, above and below.
type Reach = [u16; 4];

struct Shader<'a> {
    drawing: &'a Drawing,
    surfaces: Grid<Surface>,
}

pub(super) fn shade(drawing: &Drawing) -> Grid<Ink> {
    let shader = Shader::new(drawing);
    let (size, reaches) = (drawing.zones.size(), shader.reaches());
    let rough =
        Grid::from_fn(size, |cell| reaches.get(cell).and_then(|&reach| shader.step(cell, reach)));
    Grid::from_fn(size, |cell| {
        let Some(material) = shader.material(cell) else { return Ink::CLEAR };
        let step = shader.smoothed(&rough, cell).unwrap_or(0);
        let ink = match shader.surface(cell) {
            Surface::Outline => outline(),
            _ if shader.is_rim(cell, step, material) => material.rim,
            _ => material.ramp.get(step).copied(),
        };
        ink.or(outline()).unwrap_or(Ink::CLEAR)
    })
}

impl<'a> Shader<'a> {
    fn new(drawing: &'a Drawing) -> Self {
        let zone = |cell| drawing.zones.get(cell).copied().flatten();
        let is_edge = |cell: Cell| SIDES.iter().any(|&(x, y)| zone(cell.offset(x, y)).is_none());
        let surfaces = Grid::from_fn(drawing.zones.size(), |cell| {
            let Some(index) = zone(cell) else { return Surface::Clear };
            let material = &drawing.materials[usize::from(index)];
            // A part with no inside, such as a barrel or an aerial, would be nothing but outline.
            let mut around = (0..9).map(|n| cell.offset(n % 3 - 1, n / 3 - 1));
            if !material.glows
                && is_edge(cell)
                && around.any(|next| zone(next).is_some() && !is_edge(next))
            {
                Surface::Outline
            } else if material.ramp.len() <= 1 {
                Surface::Marking
            } else {
                Surface::Form(index)
            }
        });
        Self { drawing, surfaces }
    }

    fn surface(&self, cell: Cell) -> Surface {
        self.surfaces.get(cell).copied().unwrap_or(Surface::Clear)
    }

    fn material(&self, cell: Cell) -> Option<&'a Material> {
        self.drawing.materials.get(usize::from((*self.drawing.zones.get(cell)?)?))
    }

    /// Every pixel's reach, in one pass along each row and each column in both directions.
    fn reaches(&self) -> Grid<Reach> {
        let (size, end) = (self.surfaces.size(), self.surfaces.size().corner());
        let mut reaches = Grid::filled(size, Reach::default());
        for (side, (x, y)) in SIDES.into_iter().enumerate() {
            let (lines, length) = if y == 0 { (end.y, end.x) } else { (end.x, end.y) };
            for line in 0..lines {
                let (mut form, mut run) = (Surface::Clear, 0);
                for at in (0..length).map(|at| if x + y < 0 { at } else { length - 1 - at }) {
                    let cell = if y == 0 { Cell::new(at, line) } else { Cell::new(line, at) };
                    let surface = self.surface(cell);
                    (form, run) = if surface == form || surface == Surface::Marking {
                        (form, run + 1)
                    } else {
                        (surface, 0)
                    };
                    reaches.get_mut(cell).into_iter().for_each(|reach| reach[side] = run);
                }
            }
        }
        reaches
    }

    /// A pixel's step on its ramp, if it is part of a form.
    fn step(&self, cell: Cell, reach: Reach) -> Option<usize> {
        let material = self.material(cell)?;
        let Surface::Form(_) = self.surface(cell) else { return None };
        let (steps, [left, right, above, below]) =
            (material.ramp.len() as i32, reach.map(i32::from));
        let (width, height) = (left + right + 1, above + below + 1);
        // Each goes from near -1 at the left or top edge to near 1 at the other.
        let (across, down) = (Fx::ratio(left - right, width), Fx::ratio(above - below, height));
        if material.glows {
            return Some(
                ((Fx::ONE - across.abs().max(down.abs())) * steps).floor().clamp(0, steps - 1)
                    as usize,
            );
        }

        let light = self.drawing.light.0;
        let (sideways, upright) = (Fx::int(light.x) * height, Fx::int(light.y) * width);
        let lit = (across * sideways + down * upright) / (sideways.abs() + upright.abs());
        // With two steps, the dark one keeps to the shadow side and the body stays in the light one.
        let level = if steps == 2 {
            Fx::int((lit > Fx::ratio(-1, 3)).into())
        } else {
            (lit * 5 / 4 + Fx::ONE) * steps / 2
        };
        let step = level.floor().clamp(0, steps - 1);
        Some((step - i32::from(height > 2 && self.is_occluded(cell))).max(0) as usize)
    }

    /// Whether another form sits right over this pixel, toward the light, as a hat does over a brow.
    fn is_occluded(&self, cell: Cell) -> bool {
        let over = cell.offset(0, self.drawing.light.0.y.signum());
        matches!(self.surface(over), Surface::Form(_))
            && self.surface(over) != self.surface(cell)
            && self.material(over).is_some_and(|material| !material.glows)
    }

    /// A pixel's step, unless it is a speck among three or more neighbours that agree on another.
    fn smoothed(&self, rough: &Grid<Option<usize>>, cell: Cell) -> Option<usize> {
        let own = (*rough.get(cell)?)?;
        let alike = SIDES
            .iter()
            .map(|&(x, y)| cell.offset(x, y))
            .filter(|&next| self.surface(next) == self.surface(cell));
        let steps = alike.filter_map(|next| *rough.get(next)?);
        let (count, least, most) = steps.fold((0, usize::MAX, 0), |(n, least, most), step| {
            (n + 1, step.min(least), step.max(most))
        });
        let is_speck = count >= 3
            && least == most
            && self.material(cell).is_some_and(|material| !material.glows);
        Some(if is_speck { least } else { own })
    }

    /// Whether a pixel is at the top of its ramp, just inside the outline that faces the light.
    fn is_rim(&self, cell: Cell, step: usize, material: &Material) -> bool {
        let light = self.drawing.light.0;
        let outside =
            |x, y| (x, y) != (0, 0) && self.surface(cell.offset(x, y)) == Surface::Outline;
        // A two-step ramp is light nearly everywhere, so only its edge toward the light's height counts.
        let beside = material.ramp.len() > 2 && outside(light.x.signum(), 0);
        material.rim.is_some()
            && step + 1 == material.ramp.len()
            && (beside || outside(0, light.y.signum()))
    }
}
