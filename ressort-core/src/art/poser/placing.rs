//! The map that each bone is drawn under. It is its placement, changed by as little as keeps its pixels clean.

use super::Puppet;
use super::affine::{Affine, centre};
use crate::art::{BoneId, BoneRole, Limb, Local, Placement, Poser};
use crate::fx;
use crate::math::{Angle, Fx, Vec2};

/// In pixels.
const SLIGHT: Fx = Fx::ratio(5, 4);
/// The most that a part is slanted and not turned, in radians.
const MOST_SLANT: Fx = fx!(0.5);

fn nearest_quarter(angle: Angle) -> Angle {
    Angle::from_bits(angle.to_bits().wrapping_add(1 << 29) & !((1 << 30) - 1))
}

/// `map`, moved so that the pixel at `point` lands where `placement` puts it.
fn pinned(map: Affine, placement: &Placement, point: Vec2) -> Affine {
    let point = centre(point.floor().into());
    Affine {
        origin: map.origin + Affine::snapped(placement, point).apply(point) - map.apply(point),
        ..map
    }
}

impl Puppet {
    /// A slant that stands in for the turn of `bone`, if one will do. It moves whole rows or columns, as an artist would.
    pub(super) fn slanted(&self, bone: BoneId, placed: &[Placement]) -> Option<Affine> {
        let (own, placement) = (&self.skeleton[bone], &placed[bone.index()]);
        let is_slight = placement.angle.to_radians().abs() <= MOST_SLANT
            && placement.scale == Local::REST.scale;
        let slope = placement.angle.sin();
        match own.role {
            _ if self.poser == Poser::V1 => None,
            Some(BoneRole::Leg(limb) | BoneRole::Shin(limb) | BoneRole::Foot(limb))
                if self.is_tipped(limb, placed) =>
            {
                None
            }
            Some(BoneRole::Leg(limb) | BoneRole::Shin(limb)) if self.is_stubby => {
                self.stump(self.skeleton.leg(limb)?, placed)
            }
            Some(BoneRole::Foot(_)) => self.shoe(bone, placement),
            _ if !is_slight || own.role != Some(BoneRole::Torso) && own.lag == Fx::ZERO => None,
            None if own.reach().x.abs() > own.reach().y.abs() => Some(pinned(
                Affine { across: Vec2::new(Fx::ONE, slope), ..Affine::IDENTITY },
                placement,
                placement.from,
            )),
            _ => Some(pinned(
                Affine { down: Vec2::new(-slope, Fx::ONE), ..Affine::IDENTITY },
                placement,
                placement.from,
            )),
        }
    }

    /// Whether a leg is stubby, and has turned with its foot as one rigid piece.
    fn is_tipped(&self, limb: Limb, placed: &[Placement]) -> bool {
        self.is_stubby
            && self.skeleton.leg(limb).is_some_and(|leg| {
                let [thigh, _, foot] = leg.map(|it| placed[it.index()].angle);
                foot.to_radians().abs() > fx!(0.1) && thigh.to(foot).to_radians().abs() < fx!(0.02)
            })
    }

    /// A stubby leg is one piece, whose rows lead from its hip to its ankle.
    fn stump(&self, [thigh, _, foot]: [BoneId; 3], placed: &[Placement]) -> Option<Affine> {
        let (hip, ankle) = (&placed[thigh.index()], &placed[foot.index()]);
        let (drawn, posed) = (ankle.from - hip.from, ankle.at - hip.at);
        let is_upright = placed[BoneId::ROOT.index()].angle.to_radians().abs() < MOST_SLANT
            && !hip.is_mirrored();
        (is_upright && drawn.y >= Fx::ONE && posed.y * 3 >= drawn.y).then(|| {
            let map = Affine {
                down: Vec2::new(posed.x - drawn.x, posed.y) / drawn.y,
                ..Affine::IDENTITY
            };
            Affine {
                origin: ankle.from + Vec2::from((ankle.at - ankle.from).round())
                    - map.apply(ankle.from),
                ..map
            }
        })
    }

    /// A foot is turned by quarters and slanted for the rest, about where it meets the ground.
    fn shoe(&self, bone: BoneId, placement: &Placement) -> Option<Affine> {
        let (quarter, way) = (nearest_quarter(placement.angle), placement.scale.x.signum());
        let rest = quarter.to(placement.angle);
        if rest.to_radians().abs() > MOST_SLANT
            || (placement.scale - Vec2::int(way, 1)).length() > fx!(0.05)
        {
            return None;
        }
        let slope = Fx::ratio((rest.sin() / rest.cos() * 8).round(), 8);
        let across = (Vec2::new(Fx::ONE, slope) * way).rotated(quarter);
        let map = Affine { across, down: Vec2::int(0, 1).rotated(quarter), ..Affine::IDENTITY };
        let lowest = |place: &dyn Fn(Vec2) -> Vec2| {
            self.corners(bone).iter().copied().max_by_key(|&it| place(it).y)
        };
        let (contact, deepest) = (lowest(&|it| placement.apply(it))?, lowest(&|it| map.apply(it))?);
        let map = pinned(map, placement, contact);
        let sunk = map.apply(deepest).y.floor() - map.apply(contact).y.floor();
        // No pixel's centre may lie on the edge between two.
        Some(Affine { origin: map.origin - Vec2::int(0, sunk) + Vec2::int(1, 1) / 32, ..map })
    }

    pub(super) fn map(&self, bone: BoneId, placement: Placement) -> Affine {
        // A foot is rounded where it meets the ground, and anything else at its joint.
        let is_foot = matches!(self.skeleton[bone].role, Some(BoneRole::Foot(_)));
        let corners = if is_foot { self.corners(bone) } else { &[] };
        let contact = corners.iter().copied().max_by_key(|&corner| placement.apply(corner).y);
        Affine::snapped(
            &if is_foot { placement } else { self.squared(bone, placement) },
            contact.unwrap_or(placement.from),
        )
    }

    /// `placement`, set square if the bone ends a chain and that moves none of it by more than about one. So slight
    /// a turn would not show as a turn, only as a ragged edge.
    fn squared(&self, bone: BoneId, placement: Placement) -> Placement {
        let square = nearest_quarter(placement.angle);
        let farthest =
            self.corners(bone).iter().map(|&corner| (corner - placement.from).length()).max();
        let is_slight = farthest.is_some_and(|farthest| {
            square.to(placement.angle).to_radians().abs() * farthest <= SLIGHT
        });
        Placement {
            angle: if is_slight
                && self.skeleton.ids().all(|id| self.skeleton[id].parent != Some(bone))
            {
                square
            } else {
                placement.angle
            },
            ..placement
        }
    }
}
