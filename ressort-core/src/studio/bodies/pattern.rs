//! Cutting a body out. Each part is a polygon that is painted and rigged in one go.

use alloc::{vec, vec::Vec};

use super::Build;
use super::outfit::{Bottom, Extra, Outfit, Top};
use crate::art::pixels::{Bounds, beside, groups};
use crate::art::{BoneRole, Limb, Part, Rig, Shape, Silhouette, Zone};
use crate::fx;
use crate::math::{Fx, Point, Size, Vec2};
use crate::sim::{Cell, Grid};

/// Each level is two corners, and a `.rig` holds 32 in a polygon.
const MOST_LEVELS: usize = 16;

/// An edge between rows, and the columns that a part spans there.
#[derive(Clone, Copy)]
struct Level {
    y: i32,
    back: i32,
    front: i32,
}

impl Level {
    fn around(y: i32, middle: i32, depth: i32) -> Self {
        let back = middle - depth / 2;
        Self { y, back, front: back + depth }
    }

    fn at(self, y: i32) -> Self {
        Self { y, ..self }
    }

    fn wider(self, behind: i32, ahead: i32) -> Self {
        Self { y: self.y, back: self.back - behind, front: self.front + ahead }
    }

    fn middle(self) -> Vec2 {
        Vec2::new(Fx::ratio(self.back + self.front, 2), Fx::int(self.y))
    }
}

/// The outline through `levels`, which go downward.
fn outline(levels: &[Level]) -> Shape {
    let front = levels.iter().map(|level| Point::new(level.front, level.y));
    let back = levels.iter().rev().map(|level| Point::new(level.back, level.y));
    let mut corners: Vec<Point> = Vec::new();
    for corner in front.chain(back) {
        match corners[..] {
            [.., last] if last == corner => continue,
            [.., a, b] if a.x == b.x && b.x == corner.x => drop(corners.pop()),
            _ => {}
        }
        corners.push(corner);
    }
    Shape::Polygon(corners)
}

struct Tailor<'a> {
    build: &'a Build,
    outfit: &'a Outfit,
    /// The column of the anchor.
    spine: i32,
    rows: Grid<char>,
    rig: Rig,
}

/// The silhouette and the rig of a body.
pub(super) fn cut(name: &str, build: &Build, outfit: &Outfit) -> (Silhouette, Rig) {
    let spine = build.sole / 3 + 2;
    let size = Size::new(2 * spine as u16, build.sole as u16);
    let rows = Grid::filled(size, Silhouette::CLEAR);
    let mut tailor = Tailor { build, outfit, spine, rows, rig: Rig::new(name, size) };
    // From back to front.
    tailor.far_arm();
    tailor.leg(Limb::Back);
    tailor.behind();
    tailor.leg(Limb::Front);
    tailor.skirt();
    tailor.torso();
    tailor.head();
    tailor.near_arm();

    // A strand of hair can come loose when a head is made small.
    let Tailor { mut rows, rig, .. } = tailor;
    for cell in
        groups(rows.map(|&symbol| symbol != Silhouette::CLEAR), beside).iter().skip(1).flatten()
    {
        rows.get_mut(*cell).into_iter().for_each(|symbol| *symbol = Silhouette::CLEAR);
    }
    let mut silhouette = Silhouette::new(rows);
    silhouette.name = Some(name.into());
    silhouette.anchor = Some(Point::new(spine, build.sole));
    silhouette.zones = zones(outfit)
        .into_iter()
        .filter(|(symbol, _)| silhouette.rows.as_slice().contains(symbol))
        .map(|(symbol, material)| Zone { symbol, material: material.into() })
        .collect();
    (silhouette, rig)
}

/// Each form has a symbol of its own, even where two share a material, so that each is shaded apart.
fn zones(outfit: &Outfit) -> [(char, &'static str); 23] {
    let of = &outfit.materials;
    [
        ('H', of.hat),
        ('b', of.trim),
        ('h', of.hair),
        ('f', of.hair),
        ('s', of.skin),
        ('e', "ink"),
        ('w', "paper"),
        ('m', "red"),
        ('g', "glass"),
        ('t', of.shirt),
        ('c', of.shirt),
        ('u', of.trim),
        ('x', of.hat),
        ('l', of.shoe),
        ('a', of.sleeve),
        ('n', of.skin),
        ('k', of.trousers),
        ('p', of.trousers),
        ('q', of.trousers),
        ('i', of.skin),
        ('j', of.skin),
        ('o', of.shoe),
        ('r', of.shoe),
    ]
}

impl Tailor<'_> {
    /// Adds a part in front of all so far, and fills its shape with the symbols that `paint` gives.
    fn part(
        &mut self,
        (name, parent): (&str, Option<BoneRole>),
        pivot: Vec2,
        shape: Option<Shape>,
        paint: impl Fn(Cell) -> Option<char>,
    ) -> &mut Part {
        if let Some(shape) = &shape {
            let corners = Bounds::of(shape.bounds().map(Cell::from));
            for cell in corners.into_iter().flat_map(Bounds::cells).filter(|&c| shape.contains(c)) {
                if let Some((symbol, new)) = self.rows.get_mut(cell).zip(paint(cell)) {
                    *symbol = new;
                }
            }
        }
        let (mut part, number) = (Part::new(name, shape, pivot), self.rig.parts.len());
        (part.z, part.parent) = (number as i32, parent.map(|role| role.name().into()));
        self.rig.parts.push(part);
        &mut self.rig.parts[number]
    }

    fn hips(&self) -> Level {
        let Build { hip, waist, thigh, .. } = *self.build;
        Level::around(hip, self.spine, (waist + thigh * 2 - 1) / 2)
    }

    fn belt(&self) -> Level {
        Level::around(self.build.hip - self.build.scaled(3), self.spine, self.build.waist)
    }

    fn chest(&self) -> Level {
        let Build { shoulder, hip, chest, stoop, .. } = *self.build;
        // A hunch swells the back alone. Widening both sides only makes a broader man.
        Level::around(shoulder + (hip - shoulder) / 4, self.spine, chest)
            .wider(stoop / 2, stoop / 2)
    }

    fn leg(&mut self, limb: Limb) {
        let (build, outfit, hips) = (self.build, self.outfit, self.hips());
        let Build { hip, knee, sole, thigh, shin, .. } = *build;
        let (top, joint, [cloth, skin, shoe]) = match limb {
            Limb::Front => (
                Level { back: hips.front - thigh, ..hips },
                Level { y: knee, back: self.spine + 1, front: self.spine + 1 + shin },
                ['p', 'i', 'o'],
            ),
            Limb::Back => (
                Level { front: hips.back + thigh, ..hips },
                Level { y: knee, back: self.spine - shin, front: self.spine },
                ['q', 'j', 'r'],
            ),
        };
        // The far foot stands back, to leave its toe room.
        let (toe, instep) = (build.scaled(3), build.scaled(4));
        let back = if limb == Limb::Back { (toe + 1) / 2 } else { 0 };
        let ankle = joint.at(sole - instep).wider(back, -back);
        let boot = if outfit.has_boots { (knee + ankle.y) / 2 - 1 } else { ankle.y };
        let hem = match outfit.bottom {
            Bottom::Shorts => knee - 1,
            Bottom::Skirt => hip,
            Bottom::Trousers | Bottom::CoatTail => sole,
        };
        let paint = |Cell { row, .. }| {
            Some(if row >= boot {
                shoe
            } else if row >= hem {
                skin
            } else {
                cloth
            })
        };
        let upper = [top.at(hip - 1), top.at(hip + (knee - hip) / 4), joint];
        let (leg, lower) = (BoneRole::Leg(limb), BoneRole::Shin(limb));
        self.part((leg.name(), None), top.middle(), Some(outline(&upper)), paint);
        let cap = ankle.wider(0, toe - back / 2).at(sole - instep / 2);
        let foot = [joint, ankle, cap, cap.at(sole)];
        self.part((lower.name(), Some(leg)), joint.middle(), Some(outline(&foot)), paint);
    }

    fn torso(&mut self) {
        let (build, outfit, belt, chest) = (self.build, self.outfit, self.belt(), self.chest());
        let slope = (build.chest + 2) / 6;
        let collar = chest.at(build.shoulder).wider(-slope - build.stoop / 3, -slope);
        let ribs =
            Level::around((chest.y + belt.y * 2) / 3, self.spine, (build.chest + build.waist) / 2);
        let belly = Level { front: ribs.front.max(belt.front), ..ribs };
        let levels = [collar, chest, chest.at((chest.y + belly.y) / 2), belly, belt, self.hips()];
        let (shape, band) = (outline(&levels), build.scaled(2));
        let body = shape.clone();
        let paint = |cell: Cell| {
            let down = cell.row - build.shoulder;
            let is_within = |depth: i32| !body.contains(cell.offset(depth, 0));
            Some(match outfit.top {
                _ if cell.row >= belt.y + i32::from(outfit.has_belt) => 'k',
                _ if outfit.has_belt && cell.row > belt.y - band => 'l',
                _ if outfit.extra == Some(Extra::Scarf) && down < build.scaled(3) => 'x',
                Top::Striped if down / band % 2 == 1 => 'u',
                Top::Jacket if is_within(build.scaled(3)) => 'u',
                Top::Overalls
                    if cell.row > belly.y || cell.row >= chest.y && is_within(band * 2) =>
                {
                    'k'
                }
                Top::Apron if cell.row >= chest.y && is_within(band * 2) => 'u',
                Top::Sash if (chest.front - cell.column - down).abs() < band => 'u',
                _ => 't',
            })
        };
        self.part((BoneRole::Torso.name(), None), self.hips().middle(), Some(shape), paint);
    }

    /// A skirt, or a coat's tail.
    fn skirt(&mut self) {
        let (build, hips) = (self.build, self.hips());
        let (top, flare) = (hips.at(hips.y - 1), build.scaled(3));
        let (name, hem, symbol, lag) = match self.outfit.bottom {
            Bottom::Skirt => ("skirt", hips.at(build.knee - flare).wider(flare, flare), 'k', None),
            Bottom::CoatTail => {
                let hem =
                    Level { y: build.knee - 1, back: hips.back - flare, front: hips.back + 1 };
                ("coat", hem, 'c', Some(fx!(0.12)))
            }
            Bottom::Trousers | Bottom::Shorts => return,
        };
        let top = if lag.is_some() { Level { front: self.spine + 1, ..top } } else { top };
        let shape = Some(outline(&[top, hem]));
        self.part((name, Some(BoneRole::Torso)), top.middle(), shape, |_| Some(symbol)).lag = lag;
    }

    /// A pack, a cape or the end of a scarf.
    fn behind(&mut self) {
        let (build, chest) = (self.build, self.chest());
        let (depth, inside) = (build.scaled(4), self.spine - 1);
        let nape = Level { y: build.shoulder + 1, back: chest.back, front: inside };
        let out = |y: i32, by: i32| nape.at(y).wider(by, 0);
        let (name, levels, lag) = match self.outfit.extra {
            None => return,
            Some(Extra::Pack) => {
                let bottom = self.belt().y;
                (
                    "pack",
                    vec![out(nape.y, depth - 1), out(chest.y, depth), out(bottom, depth)],
                    None,
                )
            }
            Some(Extra::Cape) => {
                let hem = out((build.hip + build.knee) / 2, depth + 1);
                ("cape", vec![nape, out(chest.y, 1), hem], Some(fx!(0.15)))
            }
            Some(Extra::Scarf) => {
                let end = Level::around(chest.y + depth, chest.back - depth / 2 - 1, depth);
                ("scarf", vec![nape, end], Some(fx!(0.2)))
            }
        };
        let shape = Some(outline(&levels));
        self.part((name, Some(BoneRole::Torso)), nape.middle(), shape, |_| Some('x')).lag = lag;
    }

    fn head(&mut self) {
        let Build { crown, chin, stoop, .. } = *self.build;
        let (size, neck) = (chin - crown, self.spine + stoop);
        let pixels = self.outfit.head.pixels(size);
        let placed =
            |&(cell, symbol): &(Cell, char)| (cell.offset(neck - (size - 1) / 2, crown), symbol);
        let pixels: Vec<(Cell, char)> = pixels.iter().map(placed).collect();
        // Above the shoulders there is nothing else, so one box will do.
        let band = |cell: Cell| cell.row.max(self.build.shoulder - 1);
        let mut levels = Vec::new();
        for rows in pixels.chunk_by(|a, b| band(a.0) == band(b.0)) {
            if let Some(Bounds { first, last }) = Bounds::of(rows.iter().map(|pixel| pixel.0)) {
                let level = Level { y: first.row, back: first.column, front: last.column + 1 };
                levels.extend([level, level.at(last.row + 1)]);
            }
        }
        let paint = |cell| pixels.iter().find(|pixel| pixel.0 == cell).map(|pixel| pixel.1);
        let (pivot, z) = (Vec2::int(neck + 1, chin), self.rig.parts.len() as i32);
        for piece in levels.chunks(MOST_LEVELS) {
            self.part(
                (BoneRole::Head.name(), Some(BoneRole::Torso)),
                pivot,
                Some(outline(piece)),
                paint,
            )
            .z = z;
        }
    }

    /// The top of the arm, its shoulder joint, its elbow and its end.
    fn arm(&self) -> [Level; 4] {
        let Build { chin, shoulder, elbow, fingertips, arm, stoop, .. } = *self.build;
        let top = (shoulder + self.build.scaled(1)).max(chin - 1).min(elbow - 2);
        let joint = Level::around((top + arm / 2).min(elbow - 1), self.spine + stoop / 2, arm);
        // The forearm is carried forward, which lets it be its true length and end at the hip.
        let ahead = (fingertips - elbow) * if fingertips > self.build.hip { 4 } else { 7 } / 10;
        let corner = -i32::from(arm > 3);
        let hand = joint.at(fingertips).wider(-ahead, ahead);
        [joint.at(top).wider(corner, corner), joint, joint.at(elbow), hand]
    }

    fn near_arm(&mut self) {
        let ([top, joint, elbow, hand], limb) = (self.arm(), Limb::Front);
        let (upper, lower) = (BoneRole::Arm(limb), BoneRole::Forearm(limb));
        let shape = Some(outline(&[top, joint.at(top.y + 1), elbow]));
        self.part((upper.name(), Some(BoneRole::Torso)), joint.middle(), shape, |_| Some('a'));
        let wrist = hand.y - self.build.scaled(3);
        let cuff = if self.outfit.has_bare_forearms { elbow.y } else { wrist };
        let fist = hand.at((wrist + 1).min(hand.y));
        let shape = Some(outline(&[elbow, fist, hand]));
        self.part((lower.name(), Some(upper)), elbow.middle(), shape, |cell| {
            Some(if cell.row < cuff { 'a' } else { 'n' })
        });
    }

    /// It is hidden behind the near one, and borrows that one's picture.
    fn far_arm(&mut self) {
        let [_, joint, elbow, _] = self.arm();
        for (role, parent, level) in [
            (BoneRole::Arm as fn(Limb) -> BoneRole, BoneRole::Torso, joint),
            (BoneRole::Forearm, BoneRole::Arm(Limb::Back), elbow),
        ] {
            let part =
                self.part((role(Limb::Back).name(), Some(parent)), level.middle(), None, |_| None);
            part.like = Some(role(Limb::Front).name().into());
        }
    }
}
