//! A rig from a drawing whose parts are on layers, by their names.

use alloc::string::String;
use alloc::{format, vec::Vec};

use super::pixels::around;
use super::{BoneRole, Ink, Limb, Part, Prop, Rig, Sprite};
use crate::math::{Point, Size};
use crate::sim::Cell;

type OnSide = fn(Limb) -> BoneRole;

/// The first of these words that a name has says what it is.
const ROLES: [(&[&str], OnSide); 8] = [
    (&["foot", "boot", "shoe"], BoneRole::Foot),
    (&["shin", "calf"], BoneRole::Shin),
    (&["leg", "thigh"], BoneRole::Leg),
    (&["hand", "fist"], BoneRole::Hand),
    (&["forearm"], BoneRole::Forearm),
    (&["arm"], BoneRole::Arm),
    (&["head"], |_| BoneRole::Head),
    (&["torso", "body", "chest"], |_| BoneRole::Torso),
];

/// The words of `FrontLeg`, `leg (front)` or `leg_front2`, in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut before) = (String::new(), ' ');
    for letter in name.chars() {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        before = letter;
    }
    spaced
        .split(|c: char| !c.is_alphabetic())
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

/// The role of each layer. Of two limbs that do not say which they are, the higher is the near one.
fn roles(names: &[&str]) -> Vec<Option<BoneRole>> {
    let mut roles: Vec<Option<BoneRole>> = Vec::new();
    for words in names.iter().rev().map(|it| words(it)) {
        let has = |any: &[&str]| words.iter().any(|it| any.contains(&&**it));
        let role = ROLES.iter().find(|it| has(it.0)).and_then(|&(_, role)| {
            let role = |limb| match role(limb) {
                BoneRole::Leg(_) if has(&["lower"]) => BoneRole::Shin(limb),
                BoneRole::Arm(_) if has(&["lower", "fore"]) => BoneRole::Forearm(limb),
                other => other,
            };
            let sides = Limb::BOTH.into_iter().filter(|&it| {
                !has(if it == Limb::Front { &["back", "far", "rear"] } else { &["front", "near"] })
            });
            sides.map(role).find(|&it| !roles.contains(&Some(it)))
        });
        roles.push(role);
    }
    roles.reverse();
    roles
}

fn mean(cells: impl Iterator<Item = Cell>) -> Option<Point> {
    let (x, y, count) = cells.fold((0, 0, 0), |(x, y, count), it| {
        (x + i64::from(it.column), y + i64::from(it.row), count + 1)
    });
    (count > 0).then(|| Point::new((x / count) as i32 + 1, (y / count) as i32 + 1))
}

impl Rig {
    /// A rig of `layers`, from the bottom up: each has the artist's name for it, and its sprite on the whole canvas of this `size`.
    /// The names give the roles, and the pixels the pivots.
    pub fn of_layers(name: &str, size: Size, layers: Vec<(String, Sprite)>) -> Self {
        let mut roles = roles(&Vec::from_iter(layers.iter().map(|it| &*it.0)));
        let cells = |at: usize| {
            layers[at].1.frames()[0].iter().filter(|it| *it.1 != Ink::CLEAR).map(|it| it.0)
        };
        let touching = |at: usize, other: usize| {
            let other = &layers[other].1;
            cells(at)
                .filter(move |&cell| around(cell).iter().any(|&it| other.color_at(0, it).is_some()))
        };
        if !roles.contains(&Some(BoneRole::Torso))
            && let Some(largest) = (0..layers.len())
                .filter(|&it| roles[it].is_none())
                .max_by_key(|&it| cells(it).count())
        {
            roles[largest] = Some(BoneRole::Torso);
        }
        let with = |role| roles.iter().position(|&it| it == Some(role));
        // A name of no role must not start with one, nor be another's.
        let names = Vec::from_iter((0..layers.len()).map(|at| {
            roles[at].map_or_else(
                || format!("on{at}_{}", words(&layers[at].0).join("_")),
                |it| it.name().into(),
            )
        }));
        let mut rig = Self::new(name, size);
        for (at, (_, sprite)) in layers.iter().enumerate() {
            let (top, bottom) = (
                cells(at).map(|it| it.row).min().unwrap_or(0),
                cells(at).map(|it| it.row).max().unwrap_or(0),
            );
            let rows =
                |from: i32, to: i32| mean(cells(at).filter(|it| (from..=to).contains(&it.row)));
            let root = rows(top, top + (bottom - top) / 6);
            let upper =
                core::iter::successors(roles[at].and_then(BoneRole::upper), |it| it.upper())
                    .find_map(with);
            let (parent, pivot) = match roles[at] {
                Some(BoneRole::Torso) => (None, rows(bottom - 1, bottom)),
                Some(BoneRole::Leg(_)) => (None, root),
                Some(BoneRole::Arm(_)) => (with(BoneRole::Torso), root),
                Some(BoneRole::Head) => (
                    with(BoneRole::Torso),
                    with(BoneRole::Torso)
                        .and_then(|it| mean(touching(at, it)))
                        .or(rows(bottom, bottom)),
                ),
                Some(_) => {
                    (upper.or(with(BoneRole::Torso)), upper.and_then(|it| mean(touching(at, it))))
                }
                None => {
                    let holders = (0..layers.len()).filter(|&it| roles[it].is_some());
                    (
                        holders.max_by_key(|&it| {
                            (touching(at, it).count(), roles[it] == Some(BoneRole::Torso))
                        }),
                        root,
                    )
                }
            };
            let pivot = pivot.or(root).unwrap_or_default();
            let prop = Prop::Sprite {
                name: (&*sprite.name).into(),
                anchor: Some(pivot),
                rotation: Default::default(),
            };
            rig.parts.push(Part {
                z: at as i32,
                parent: parent.map(|it| (&*names[it]).into()),
                prop: Some(prop),
                ..Part::new(&names[at], None, pivot.into())
            });
        }
        rig.props = layers.into_iter().map(|it| it.1).collect();
        rig
    }
}
