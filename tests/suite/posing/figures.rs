//! What holds for every rigged figure in every built-in motion.

use std::collections::BTreeSet;

use ressort_core::art::*;
use ressort_core::prelude::*;
use ressort_formats::{mot, rig};

use super::{holes, masses, sample, text};

pub(crate) struct Figure {
    sprite: Sprite,
    puppet: Puppet,
    rig: Rig,
}

impl Figure {
    pub(crate) fn new(sprite: Sprite, rig: Rig) -> Self {
        Self { puppet: Puppet::new(&sprite, &rig).unwrap(), sprite, rig }
    }

    fn play(&self, kind: Move, frames: usize) -> (Motion, Vec<Cel>) {
        let motion = kind.motion(&self.puppet, frames).unwrap();
        let cels = self.puppet.animate(&motion).unwrap();
        (motion, cels)
    }

    fn placement(&self, motion: &Motion, frame: usize, role: BoneRole) -> Placement {
        let skeleton = self.puppet.skeleton();
        skeleton.placement(&self.puppet.pose(motion, frame), skeleton.with_role(role).unwrap())
    }

    pub(crate) fn holds_to_everything(&self) {
        self.stays_whole();
        self.arrives_and_comes_round();
        self.walks_forward_on_feet_that_stay_put();
        self.runs_with_a_flight();
        self.aims_and_kicks_upward();
        self.topples_backward_and_lands();
    }

    pub(crate) fn stays_whole(&self) {
        let drawing = Cel::of_sprite(&self.sprite, 0);
        assert_eq!(
            text(&self.puppet.draw(&self.puppet.skeleton().rest()).unwrap()),
            text(&drawing),
            "the rest pose is the drawing"
        );
        assert_eq!(self.play(Move::Idle, 8).1[0], drawing);
        let inks: BTreeSet<Ink> = drawing.opaque().map(|(_, ink)| ink).collect();
        let pinholes = |cel: &Cel| holes(cel).iter().filter(|&&size| size <= 3).count();
        for (kind, frames) in Move::NAMES.iter().flat_map(|&(_, kind)| [(kind, 8), (kind, 13)]) {
            let (motion, cels) = self.play(kind, frames);
            for cel in &cels {
                assert!(
                    masses(cel) == 1 && pinholes(cel) <= pinholes(&drawing),
                    "{kind} of {}:\n{}",
                    self.sprite.name,
                    text(cel)
                );
                assert!(
                    cel.opaque().all(|(cell, ink)| inks.contains(&ink) && cell.row <= 1),
                    "{kind}:\n{}",
                    text(cel)
                );
            }
            let moved = cels
                .iter()
                .map(|cel| cel.opaque().filter(|&(cell, ink)| cels[0].ink(cell) != ink).count())
                .max();
            assert!(
                moved > Some(self.sprite.opaque_count() / 8),
                "{kind} of {} shows: {moved:?}",
                self.sprite.name
            );
            assert_eq!(
                self.puppet.animate(&mot::parse(&mot::write(&motion)).unwrap()).unwrap(),
                cels,
                "{kind} from its table"
            );
        }
    }

    fn arrives_and_comes_round(&self) {
        for &(_, kind) in Move::NAMES {
            let [four, nine, sixteen] = [4, 9, 16].map(|frames| self.play(kind, frames));
            if kind.loops() {
                let poses = |(motion, _): &(Motion, _), step: usize| {
                    Vec::from_iter((0..4).map(|frame| {
                        motion.pose(self.puppet.skeleton(), motion.frame(frame * step))
                    }))
                };
                assert_eq!(
                    poses(&four, 1),
                    poses(&sixteen, 4),
                    "{kind} is the same however finely it is sampled"
                );
                assert_ne!(sixteen.1[0], sixteen.1[8], "{kind} has moved by half way");
            } else {
                assert_eq!((&four.1[0], &four.1[3]), (&nine.1[0], &nine.1[8]), "{kind}");
            }
        }
    }

    /// For each frame, the row and the place on the ground of the toe of one foot's sole.
    /// It is read from frames of a drawing in which that sole has a colour of its own.
    fn soles(&self, kind: Move, frames: usize, limb: Limb) -> Vec<Option<(i32, Fx)>> {
        let (claims, (motion, _)) =
            (Claims::new(&self.sprite, &self.rig).unwrap(), self.play(kind, frames));
        let is_leg = |cell| {
            claims.owner(cell).and_then(|part| self.rig.parts[part].role()).is_some_and(|role| {
                [BoneRole::Leg(limb), BoneRole::Shin(limb), BoneRole::Foot(limb)].contains(&role)
            })
        };
        let bottom = self.sprite.frames()[0]
            .iter()
            .filter(|&(cell, _)| is_leg(cell))
            .map(|(cell, _)| cell.row)
            .max()
            .unwrap();
        let (plain, marked) = (Ink::new(0).unwrap(), Ink::new(1).unwrap());
        let mut pixels = self.sprite.frames()[0].iter().map(|(cell, &ink)| {
            if is_leg(cell) && cell.row == bottom {
                marked
            } else if ink == Ink::CLEAR {
                ink
            } else {
                plain
            }
        });
        let mut dyed = Sprite::new(
            "",
            [Color::BLACK, Color::WHITE].into_iter().collect(),
            vec![Grid::from_fn(self.sprite.size(), |_| pixels.next().unwrap())],
        )
        .unwrap();
        dyed.anchor = self.sprite.anchor;
        let mut in_front = self.rig.clone();
        in_front
            .parts
            .iter_mut()
            .filter(|part| part.role() == Some(BoneRole::Shin(limb)))
            .for_each(|part| part.z = 99);
        let cels = Puppet::new(&dyed, &in_front).unwrap().animate(&motion).unwrap();
        let sole = |(frame, cel): (usize, &Cel)| {
            let lowest = cel
                .opaque()
                .filter(|&(_, ink)| ink == marked)
                .map(|(cell, _)| (cell.row, cell.column))
                .max()?;
            Some((
                lowest.0,
                Fx::int(lowest.1) + Fx::ratio(motion.travel()[..frame].iter().sum(), 100),
            ))
        };
        cels.iter().enumerate().map(sole).collect()
    }

    fn walks_forward_on_feet_that_stay_put(&self) {
        for (frames, limb) in
            [8, 12, 16, 50].into_iter().flat_map(|frames| Limb::BOTH.map(|limb| (frames, limb)))
        {
            let (motion, _) = self.play(Move::Walk, frames);
            let (round, start) = (
                Fx::ratio(motion.travel().iter().sum(), 100),
                if limb == Limb::Back { frames / 2 } else { 0 },
            );
            assert!(
                motion
                    .travel()
                    .iter()
                    .all(|&travel| travel > 0 && (travel - motion.travel()[0]).abs() <= 5),
                "{:?}",
                motion.travel()
            );
            let soles = self.soles(Move::Walk, frames, limb);
            let stance = (start..=start + frames * 62 / 100).map(|frame| {
                soles[frame % frames]
                    .map(|(row, x)| (row, x + round * (frame / frames) as i32))
                    .unwrap()
            });
            // The heel lands first, and the toe is down a moment later.
            let places = || stance.clone().skip((frames * 7).div_ceil(100)).map(|(_, x)| x);
            let slide = places().max().unwrap() - places().min().unwrap();
            assert!(
                slide <= Fx::ONE && stance.clone().all(|(row, _)| row == -1),
                "{} {limb:?} in {frames}: {soles:?}",
                self.sprite.name
            );
            assert!(
                soles[(start + frames * 7 / 8) % frames].unwrap().0 < -1,
                "it is off the ground in swing"
            );
        }

        let (motion, cels) = self.play(Move::Walk, 8);
        let bend = |frame| {
            let [hip, knee, ankle] = [BoneRole::Leg, BoneRole::Shin, BoneRole::Foot]
                .map(|role| self.placement(&motion, frame, role(Limb::Front)).at);
            (knee - hip).angle().to((ankle - knee).angle()).to_degrees()
        };
        assert!((0..8).all(|frame| bend(frame) > fx!(-12)), "a knee bends one way");
        assert!(
            bend(6) > fx!(45) && bend(1) > bend(0).max(bend(3)) && bend(6) > bend(1),
            "as it takes the weight, and most in swing: {:?}",
            Vec::from_iter((0..8).map(bend))
        );
        let ankle = |frame| self.placement(&motion, frame, BoneRole::Foot(Limb::Front)).at;
        assert!(
            ankle(6).y < ankle(2).y && cels[4] != cels[0] && cels[4] != cels[0].mirrored(),
            "half a walk is no mirror of the other half"
        );
    }

    fn runs_with_a_flight(&self) {
        let grounded = |cels: &[Cel]| {
            cels.iter().filter(|cel| cel.opaque().any(|(cell, _)| cell.row >= -1)).count()
        };
        assert_eq!(
            (grounded(&self.play(Move::Run, 8).1), grounded(&self.play(Move::Walk, 8).1)),
            (6, 8),
            "{}",
            self.sprite.name
        );
        assert!((64..=76).contains(&grounded(&self.play(Move::Run, 100).1)));
        let planted = &self.soles(Move::Run, 8, Limb::Front)[..3];
        assert!(planted.iter().all(|sole| *sole == planted[0]), "{planted:?}");
    }

    fn aims_and_kicks_upward(&self) {
        let skeleton = self.puppet.skeleton();
        let last = *skeleton.arm(Limb::Front).last().unwrap();
        let muzzle = |motion: &Motion, frame| {
            let placement = skeleton.placement(&self.puppet.pose(motion, frame), last);
            (placement.apply(skeleton[last].tip) - placement.at).angle().to_degrees().round()
        };
        let ((aim, aimed), (recoil, kicked)) =
            (self.play(Move::Aim, 8), self.play(Move::Recoil, 8));
        assert!(
            muzzle(&aim, 1) > muzzle(&aim, 0) && muzzle(&aim, 5) < 0 && muzzle(&aim, 7) == 0,
            "it dips, overshoots and settles level"
        );
        let angles: Vec<i32> = (0..8).map(|frame| muzzle(&recoil, frame)).collect();
        assert!(
            angles[1] < -15 && angles[2] == angles[1] && angles[5] > 0 && angles[7] == 0,
            "{angles:?}"
        );
        assert!(kicked[0] == aimed[7] && kicked[7] == aimed[7]);
    }

    fn topples_backward_and_lands(&self) {
        let (motion, cels) = self.play(Move::Death, 8);
        let (size, head) = (cels[7].pixels.size(), self.placement(&motion, 7, BoneRole::Head).at);
        assert!(size.width > size.height * 3 / 2 && head.x < fx!(-20), "{}", text(&cels[7]));
        assert!(
            cels.iter().all(|cel| cel.opaque().any(|(cell, _)| cell.row >= -2)),
            "it never leaves the ground"
        );
    }
}

#[test]
fn the_sample_gunman_and_medic_hold_to_everything() {
    for (sprite, rig) in ["gunman", "medic"].map(sample) {
        Figure::new(sprite, rig).holds_to_everything();
    }
}

#[test]
fn so_does_a_rig_of_plain_boxes_with_no_knees() {
    let boxes = "rig medic 32x48
        part torso x=0,32 y=13,31 pivot=16,28 z=3
        part head x=0,32 y=0,14 pivot=16,13 z=4 parent=torso
        part arm_front x=13,19 y=15,28 pivot=15,17 z=6 parent=torso
        part leg_front x=17,32 y=28,48 pivot=19,28 z=2
        part leg_back x=0,17 y=28,48 pivot=13,28 z=1";
    let figure = Figure::new(sample("medic").0, rig::parse(boxes).unwrap());
    figure.stays_whole();
    figure.arrives_and_comes_round();
    figure.aims_and_kicks_upward();
    assert_eq!(figure.play(Move::Walk, 8).0.travel(), [500; 8]);
}

#[test]
fn a_figure_that_was_drawn_facing_left_gives_the_mirrored_frames() {
    let (sprite, rig) = sample("gunman");
    let flipped = Grid::from_fn(sprite.size(), |cell| {
        *sprite.frames()[0].get(Cell::new(31 - cell.column, cell.row)).unwrap()
    });
    let mut left = rig.clone();
    left.face = Side::Left;
    for part in &mut left.parts {
        [&mut part.pivot]
            .into_iter()
            .chain(&mut part.tip)
            .for_each(|point| point.x = fx!(32) - point.x);
        match part.shape.as_mut().unwrap() {
            Shape::Box { min, max } => (min.x, max.x) = (32 - max.x, 32 - min.x),
            Shape::Polygon(corners) => {
                corners.iter_mut().for_each(|corner| corner.x = 32 - corner.x)
            }
            other => panic!("{other:?}"),
        }
    }
    let (right, left) = (
        Figure::new(sprite.clone(), rig),
        Figure::new(Sprite::new("", sprite.palette().clone(), vec![flipped]).unwrap(), left),
    );
    for kind in [Move::Walk, Move::Aim, Move::Death] {
        for (a, b) in right.play(kind, 8).1.iter().zip(left.play(kind, 8).1) {
            // A pixel whose centre is exactly on a polygon's edge goes to the part on its left either way.
            let differing = a.opaque().filter(|&(cell, ink)| b.mirrored().ink(cell) != ink).count();
            assert!(differing < sprite.opaque_count() / 20, "{kind}: {differing}");
        }
    }
    let (walk, cels) = right.play(Move::Walk, 8);
    assert_eq!(
        right.puppet.animate(&walk.flipped()).unwrap(),
        Vec::from_iter(cels.iter().map(Cel::mirrored))
    );
}

#[test]
fn with_no_rig_a_walk_is_sheared_and_every_kind_still_moves_in_one_piece() {
    let (sprite, _) = sample("medic");
    let animation = Animation::new(
        &sprite,
        None,
        &Vec::from_iter(Move::NAMES.iter().map(|&(_, kind)| MotionSource::Move(kind))),
        Pacing::default(),
    )
    .unwrap();
    for clip in &animation.clips {
        assert!(
            clip.cels.iter().all(|cel| masses(cel) == 1)
                && clip.cels.iter().any(|cel| *cel != clip.cels[0]),
            "{}",
            clip.motion.name
        );
    }
    let soles = |cel: &Cel| {
        Vec::from_iter(cel.opaque().filter(|(cell, _)| cell.row == -1).map(|(cell, _)| cell.column))
    };
    let walk = &animation.clips[1];
    let (first, second) = (soles(&walk.cels[1]), soles(&walk.cels[2]));
    assert_eq!(
        (first[first.len() - 1] - second[second.len() - 1]) * 100,
        walk.motion.travel()[1],
        "the planted foot goes back as the body goes on"
    );
}
