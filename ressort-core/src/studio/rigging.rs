//! What can be measured about a rig. Whether its parts are the right pixels is not among it.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use crate::art::pixels::Bounds;
use crate::art::{BoneId, BoneRole, Claims, Ink, Move, Puppet, Rig, Shape, Skeleton, Sprite};
use crate::math::{Fx, Point};
use crate::{Diagnostic, Excerpt, Problem};

/// Below this many pixels, turning a limb really does lose some, and that is no fault of the rig.
const LEAST_TO_POSE: usize = 200;
/// The least share of the drawing, in percent, that a frame should still show.
const LEAST_KEPT: usize = 60;
/// A tear of up to this many pixels, for every 48 of the figure's height, is mended unseen.
const SMALL_TEAR: usize = 2;

/// Whether a rig was tried in motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trial {
    /// It was, and the emptiest frame showed this percent of the drawing's pixels.
    Kept(usize),
    /// The drawing is too small for that to mean anything.
    TooSmall,
    /// The rig is for another size.
    Misfit,
}

/// A rig's marks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RigGrade {
    /// How many `part` lines it has.
    pub parts: usize,
    /// How many bones are in its longest chain.
    pub depth: usize,
    /// How many pixels of the drawing are opaque.
    pub opaque: usize,
    /// How many of those a part claims.
    pub covered: usize,
    /// The least box that has all the rest.
    pub uncovered: Option<Shape>,
    /// Whether it was tried in motion.
    pub trial: Trial,
    /// `size`, `coverage`, `part`, `role`, `pivot`, `limb`, `flat` or `pose`, in that order.
    pub problems: Vec<Problem>,
}

impl RigGrade {
    /// Grades `rig` on the first frame of `sprite`.
    ///
    /// # Errors
    /// As for [`Rig::check`].
    pub fn of(sprite: &Sprite, rig: &Rig) -> Result<Self, Diagnostic> {
        let (claims, skeleton) =
            (Claims::with_layers(sprite, rig)?, Skeleton::new(rig, sprite.anchor.into())?);
        let opaque = || {
            sprite.frames()[0].iter().filter(|&(_, &ink)| ink != Ink::CLEAR).map(|(cell, _)| cell)
        };
        let rest = Bounds::of(opaque().filter(|&cell| claims.owner(cell).is_none()));
        let mut grade = Self {
            parts: rig.parts.len(),
            depth: (0..rig.parts.len())
                .map(|part| {
                    core::iter::successors(Some(rig.leader(part)), |&part| rig.parent(part)).count()
                })
                .max()
                .unwrap_or(0),
            opaque: opaque().count(),
            covered: opaque().filter(|&cell| claims.owner(cell).is_some()).count(),
            uncovered: rest.map(|Bounds { first, last }| Shape::Box {
                min: Point::new(first.column, first.row),
                max: Point::new(last.column + 1, last.row + 1),
            }),
            trial: Trial::Misfit,
            problems: Vec::new(),
        };
        if rig.size != sprite.size() {
            grade.note(
                "size",
                format!("the rig is for {}, and the sprite is {}", rig.size, sprite.size()),
                format!("start it with `rig NAME {}`, and check each part", sprite.size()),
            );
        }
        if let Some(cover) = grade.cover() {
            let place = format!(
                "{} px belong to no part, all within {cover}",
                grade.opaque - grade.covered
            );
            grade.note("coverage", place, format!("widen a part, or add `part NAME {cover} pivot=…` with the name and the pivot of the part that they move with"));
        }
        let mut has_pixels = alloc::vec![false; rig.parts.len()];
        opaque()
            .filter_map(|cell| claims.owner(cell))
            .for_each(|part| has_pixels[rig.leader(part)] = true);
        for (_, part) in rig
            .parts
            .iter()
            .enumerate()
            .filter(|&(number, part)| part.shape.is_some() && !has_pixels[rig.leader(number)])
        {
            let name = Excerpt(&part.name.text);
            grade.note("part", format!("`{name}` has no pixel"), format!("move it onto the figure, raise its `z`, or add minus={name} to the part that covers it"));
        }
        grade.check_names_and_pivots(rig);
        grade.check_chains(rig);
        if let Ok(puppet) = Puppet::new(sprite, rig) {
            grade.try_out(&puppet, &skeleton, usize::from(sprite.size().height))?;
        }
        Ok(grade)
    }

    /// Whether it is for this drawing, and has every pixel of it.
    pub fn covers(&self) -> bool {
        !self.problems.iter().any(Self::is_about_coverage)
    }

    /// Whether `problem` is one of those that [`RigGrade::covers`] goes by.
    pub fn is_about_coverage(problem: &Problem) -> bool {
        ["size", "coverage"].contains(&problem.rule)
    }

    /// The share that it covers. It is 100 only when no pixel is left.
    pub fn percent(&self) -> usize {
        (self.covered * 100).checked_div(self.opaque).unwrap_or(100)
    }

    /// The box that would cover the rest, as a rig spells it.
    pub fn cover(&self) -> Option<String> {
        self.uncovered
            .as_ref()
            .map(Shape::bounds)
            .map(|[min, max]| format!("x={},{} y={},{}", min.x, max.x, min.y, max.y))
    }

    fn note(&mut self, what: &'static str, place: String, fix: String) {
        self.problems.push(Problem::new(what, place, fix));
    }

    fn check_names_and_pivots(&mut self, rig: &Rig) {
        let reach = i32::from(rig.size.width.max(rig.size.height)) / 4;
        for part in &rig.parts {
            let (name, lower) = (Excerpt(&part.name.text), part.name.text.to_lowercase());
            let is_limb = |word: &str| {
                ["arm", "leg", "hand", "foot", "forearm", "thigh", "shin"].contains(&word)
            };
            let is_misnamed = match part.role() {
                None => lower.split(|c: char| !c.is_alphabetic()).any(is_limb),
                Some(role) => {
                    matches!(role, BoneRole::Arm(_) | BoneRole::Leg(_))
                        && lower[role.name().len()..].starts_with("_lo")
                        && part.parent.is_some()
                }
            };
            if is_misnamed {
                let fix =
                    Diagnostic::unknown("role", &lower, BoneRole::all().map(BoneRole::name)).fix;
                self.note(
                    "role",
                    format!("`{name}` looks like a limb, but no motion knows it by that name"),
                    fix,
                );
            }
            let (Some([min, max]), Some(_)) = (part.shape.as_ref().map(Shape::bounds), part.role())
            else {
                continue;
            };
            let Point { x, y } = part.pivot.round();
            let is_shared = rig
                .parts
                .iter()
                .filter(|other| other.pivot == part.pivot && other.role() == part.role())
                .count()
                > 1;
            if !is_shared && (min.x - x).max(x - max.x).max(min.y - y).max(y - max.y) > reach.max(2)
            {
                self.note(
                    "pivot",
                    format!("`{name}` turns about {}, far from its pixels", part.pivot),
                    "put its `pivot` on the joint where it meets its parent".into(),
                );
            }
        }
    }

    fn check_chains(&mut self, rig: &Rig) {
        let first = |role: BoneRole| rig.parts.iter().position(|part| part.role() == Some(role));
        let chain =
            |part: usize| core::iter::successors(rig.parent(part), |&above| rig.parent(above));
        for (role, lower) in BoneRole::all()
            .filter(|role| role.upper().is_some())
            .filter_map(|role| Some((role, first(role)?)))
        {
            let name = Excerpt(&rig.parts[lower].name.text);
            let Some(upper) =
                core::iter::successors(role.upper(), |role| role.upper()).find_map(first)
            else {
                self.note(
                    "limb",
                    format!("`{name}` has no upper limb to hang from"),
                    format!("add a part `{}`, or rename this one", role.upper().unwrap_or(role)),
                );
                continue;
            };
            let above = Excerpt(&rig.parts[upper].name.text);
            if chain(lower).all(|part| rig.parts[part].role() != rig.parts[upper].role()) {
                self.note(
                    "limb",
                    format!("`{name}` does not hang from `{above}`"),
                    format!("give it parent={above}"),
                );
            } else if (rig.parts[lower].pivot - rig.parts[upper].pivot).length() < Fx::ONE {
                self.note("limb", format!("`{name}` turns about the pivot of `{above}`, so the whole limb swings twice"), "move its `pivot` down to its own joint".into());
            }
        }
        let is_loose = |role: &BoneRole| {
            matches!(role, BoneRole::Head | BoneRole::Arm(_))
                && first(*role).is_some_and(|part| rig.parent(part).is_none())
        };
        let loose: Vec<String> =
            BoneRole::all().filter(is_loose).map(|role| role.to_string()).collect();
        if !loose.is_empty()
            && let Some(torso) = first(BoneRole::Torso)
        {
            let fix = format!(
                "give each parent={}, and leave the legs as roots",
                Excerpt(&rig.parts[torso].name.text)
            );
            self.note(
                "flat",
                format!("{} would stay behind when the torso leans", loose.join(" and ")),
                fix,
            );
        }
    }

    fn try_out(
        &mut self,
        puppet: &Puppet,
        rigged: &Skeleton,
        height: usize,
    ) -> Result<(), Diagnostic> {
        if self.opaque < LEAST_TO_POSE {
            self.trial = Trial::TooSmall;
            return Ok(());
        }
        let (mut least, mut worst) = ((100, Move::Walk, 0), None);
        for kind in [Move::Walk, Move::Aim] {
            let motion = kind.motion(puppet, Move::FRAMES)?;
            for frame in 0..motion.frame_count() {
                let (cel, tear) = puppet.draw_torn(&puppet.pose(&motion, frame))?;
                least = core::cmp::min_by_key(
                    least,
                    (cel.opaque().count() * 100 / self.opaque, kind, frame),
                    |kept| kept.0,
                );
                worst = worst
                    .into_iter()
                    .chain(tear.map(|tear| (tear, kind, frame)))
                    .max_by_key(|worst| worst.0);
            }
        }
        self.trial = Trial::Kept(least.0);
        if let Some((tear, kind, frame)) =
            worst.filter(|worst| worst.0.gap > SMALL_TEAR * height.div_ceil(48))
        {
            // A knee or a foot that the poser added is blamed on the part that it was cut from.
            let is_rigged = |&bone: &BoneId| {
                rigged.ids().any(|known| rigged[known].name == puppet.skeleton()[bone].name)
            };
            let name = Excerpt(
                &puppet.skeleton()
                    [puppet.skeleton().chain(tear.bone).find(is_rigged).unwrap_or(tear.bone)]
                .name,
            );
            let fix = "put its `pivot` on the joint where it meets its parent, and keep other parts' pixels out of its shape";
            self.note(
                "pose",
                format!(
                    "in frame {frame} of {kind}, `{name}` comes {} px away from the rest",
                    tear.gap
                ),
                fix.into(),
            );
        }
        if let (kept @ ..LEAST_KEPT, kind, frame) = least {
            self.note(
                "pose",
                format!("frame {frame} of {kind} shows {kept}% as many pixels as the drawing"),
                "tighten each limb's shape, so that it does not sweep over the body".into(),
            );
        }
        Ok(())
    }
}
