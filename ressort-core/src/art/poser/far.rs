//! A far limb in motion. A standing figure hides some of it, so it is made whole from the near one, and it is a shade darker.

use alloc::{vec, vec::Vec};

use super::affine::{Affine, centre};
use super::figure::Figure;
use super::layer::{Layer, Showing};
use crate::art::pixels::beside;
use crate::art::{BoneId, BoneRole, Ink, Limb, Placement, Rig, Skeleton};
use crate::fx;
use crate::math::Fx;
use crate::sim::Cell;

type Roles = [fn(Limb) -> BoneRole; 3];
const LEG: Roles = [BoneRole::Leg, BoneRole::Shin, BoneRole::Foot];
const ARM: Roles = [BoneRole::Arm, BoneRole::Forearm, BoneRole::Hand];

/// Adds what the far limbs show once they move. `own` has each bone's pixels.
pub(super) fn add(
    layers: &mut Vec<Layer>,
    own: &mut [Vec<Cell>],
    figure: &Figure,
    rig: &Rig,
    skeleton: &Skeleton,
) {
    for roles in [LEG, ARM] {
        let bones =
            |limb| Vec::from_iter(roles.iter().filter_map(|role| skeleton.with_role(role(limb))));
        let [near, far] = Limb::BOTH.map(bones);
        let Some(top) = skeleton.with_role(roles[0](Limb::Back)).filter(|_| !near.is_empty())
        else {
            continue;
        };
        let inks = |bones: &[BoneId]| {
            Vec::from_iter(
                layers.iter().filter(|it| bones.contains(&it.bone)).flat_map(Layer::inks),
            )
        };
        let light = |inks: &[Ink]| {
            let colors = inks
                .iter()
                .filter(|&&it| Some(it) != figure.outline)
                .filter_map(|&it| figure.palette.get(it));
            let (sum, count) =
                colors.fold((0, 0), |(sum, count), it| (sum + u64::from(it.luma()), count + 1));
            sum / count.max(1)
        };
        let (near_inks, far_inks) = (inks(&near), inks(&far));
        let is_shaded = 100 * light(&far_inks) < 90 * light(&near_inks);
        let is_like = (0..rig.parts.len())
            .any(|it| rig.parts[it].like.is_some() && skeleton.owner(it) == Some(top));
        let is_twin = is_like || is_hidden_twin([&near, &far], own, figure);

        let mut added = Vec::new();
        for role in roles {
            let Some(bone) = skeleton.with_role(role(Limb::Back)) else { continue };
            // A hand may hold something of its own.
            let model = skeleton.with_role(role(Limb::Front)).filter(|it| {
                let (mine, its) = (own[bone.index()].len(), own[it.index()].len());
                is_twin
                    && its > 0
                    && (mine == 0
                        || mine * 8 < its * if is_like { 7 } else { 5 }
                            && role(Limb::Back) != BoneRole::Hand(Limb::Back))
            });
            let own_layers = layers.iter().filter(|it| it.bone == bone);
            let Some(model) = model else {
                added.extend(
                    own_layers.map(|it| if is_shaded { it.clone() } else { it.shaded(figure) }),
                );
                continue;
            };
            let (map, z) = (laid_on(skeleton, model, bone, own), height(rig, skeleton, bone));
            added.extend(
                layers
                    .iter()
                    .filter(|it| it.bone == model)
                    .map(|it| it.shaded(figure).copied_to(bone, z, map)),
            );
            own[bone.index()] =
                own[model.index()].iter().map(|&it| map.apply(centre(it)).floor().into()).collect();
        }
        for layer in layers.iter_mut().filter(|it| far.contains(&it.bone)) {
            layer.showing = Showing::AtRest(top);
        }
        // Under the rest of their height, as a far limb is.
        layers.splice(..0, added.into_iter().map(|it| it.showing(Showing::Astir(top))));
    }
}

fn height(rig: &Rig, skeleton: &Skeleton, bone: BoneId) -> i32 {
    (0..rig.parts.len())
        .filter(|&it| skeleton.owner(it) == Some(bone))
        .map(|it| rig.parts[it].z)
        .min()
        .unwrap_or(0)
}

/// Whether the far limb is jointed and coloured as the near one is, and much of it lies against the rest of the figure.
fn is_hidden_twin([near, far]: [&[BoneId]; 2], own: &[Vec<Cell>], figure: &Figure) -> bool {
    let cells = |bones: &[BoneId]| {
        Vec::from_iter(bones.iter().flat_map(|it| own[it.index()].iter().copied()))
    };
    let (near_cells, mut far_cells, mut is_known) = (cells(near), cells(far), vec![false; 256]);
    for ink in near_cells
        .iter()
        .map(|&it| figure.ink(it))
        .flat_map(|it| [it, figure.shadow(it), figure.darker(it)])
    {
        is_known[ink.slot().unwrap_or(255)] = true;
    }
    far_cells.sort_unstable();
    let alike =
        far_cells.iter().filter(|&&it| is_known[figure.ink(it).slot().unwrap_or(255)]).count();
    let sides = far_cells
        .iter()
        .flat_map(|&it| [beside(it)[0], beside(it)[1]])
        .filter(|it| far_cells.binary_search(it).is_err());
    let (covered, all) = sides.fold((0, 0), |(covered, all), it| {
        (covered + usize::from(figure.ink(it) != Ink::CLEAR), all + 1)
    });
    near.len() == far.len() && alike * 4 >= far_cells.len() * 3 && covered * 6 > all
}

/// The map that lays the bone `model` along `bone`. A foot stays level and on its own sole, and a lump is not turned.
fn laid_on(skeleton: &Skeleton, model: BoneId, bone: BoneId, own: &[Vec<Cell>]) -> Affine {
    let (from, to) = (&skeleton[model], &skeleton[bone]);
    let mut placement = Placement { from: from.pivot, at: to.pivot, ..Placement::REST };
    let sole = |it: BoneId| own[it.index()].iter().map(|cell| cell.row).max();
    if matches!(to.role, Some(BoneRole::Foot(_))) {
        if let Some((its, mine)) = sole(model).zip(sole(bone)) {
            placement.at.y = from.pivot.y + Fx::int(mine - its);
        }
    } else if from.reach().dot(to.reach()) * 2 > Fx::int(own[model.index()].len() as i32) {
        placement.angle = from.reach().angle().to(to.reach().angle());
        if matches!(to.role, Some(BoneRole::Leg(_) | BoneRole::Shin(_))) {
            placement.scale.y =
                (to.reach().length() / from.reach().length()).clamp(Fx::ONE, fx!(1.3));
        }
    }
    Affine::snapped(&placement, from.pivot)
}
