//! Rigs, motions and recipes: round trips and refusals.

use proptest::collection::{btree_map, btree_set, vec};
use proptest::option::of as maybe;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use ressort_core::art::*;
use ressort_core::math::Digest;
use ressort_core::prelude::*;
use ressort_formats::{anm, mot, rig};
use ressort_tests::seeded;

use super::art::point;
use super::refusals::refuses;
use super::round_trips::{color, name, number, pair, word};

fn shape() -> impl Strategy<Value = Shape> {
    prop_oneof![
        (point(), 1..99, 1..99)
            .prop_map(|(min, w, h)| Shape::Box { min, max: min + Point::new(w, h) }),
        vec(point(), 3..=32).prop_map(Shape::Polygon),
    ]
}

fn prop() -> impl Strategy<Value = Prop> {
    prop_oneof![
        (word(), maybe(point()), number(-360, 360))
            .prop_map(|(name, anchor, rotation)| Prop::Sprite { name, anchor, rotation }),
        (1..=255_u8, color()).prop_map(|(width, color)| Prop::Bar { width, color }),
    ]
}

fn gaze() -> impl Strategy<Value = Gaze> {
    let turn = prop_oneof![
        Just(Turn::Snap),
        number(0, 999).prop_map(Turn::Rate),
        number(0, 1).prop_map(Turn::Ease)
    ];
    (name(), turn).prop_map(|(target, turn)| Gaze::new(target, turn))
}

fn rate() -> impl Strategy<Value = Fx> {
    number(1, 1000)
}

prop_compose! {
    fn any_rig()(
        name in name(), sides in [1..=2048_u16, 1..=2048_u16], left: bool, names in btree_set(name(), 0..6),
        parts in vec((maybe(shape()), pair(99), maybe(pair(99)), any::<i32>(), maybe((number(-180, 0), number(0, 180))), maybe(number(-4, 4)), maybe(number(0, 2)), any::<[Option<Index>; 4]>()), 6),
        fittings in vec((maybe(prop()), any::<[bool; 2]>(), number(-360, 360), pair(8), maybe(gaze())), 6), tracks in btree_set(name(), 0..3), steps: bool,
    ) -> Rig {
        let mut rig = Rig::new(name, Size::new(sides[0], sides[1]));
        rig.face = if left { Side::Left } else { Side::Right };
        for (name, (shape, pivot, tip, z, limit, gain, lag, others)) in names.iter().zip(parts) {
            let [parent, holds, like, minus] = others.map(|other| if rig.parts.is_empty() { None } else { other.map(|other| other.get(&rig.parts).name.clone()) });
            let mut part = Part::new(name, shape, pivot);
            (part.tip, part.z, part.limit, part.gain, part.lag) = (tip, z, limit.map(Into::into), gain, lag);
            (part.parent, part.holds, part.like, part.minus) = (parent, holds, like, minus.into_iter().collect());
            let (prop, [is_virtual, inherits], angle, scale, gaze) = fittings[rig.parts.len()].clone();
            (part.prop, part.is_virtual, part.inherits_scale, part.angle, part.scale, part.gaze) = (prop, is_virtual, inherits, angle, scale, gaze);
            rig.parts.push(part);
        }
        let mut listed = rig.parts.iter().map(|part| part.name.clone());
        rig.tracks = tracks.iter().map(|name| Track::new(name.as_str().into(), listed.by_ref().take(2).collect())).collect();
        rig.stepping.trigger += Fx::ratio(steps.into(), 7);
        rig
    }
}

prop_compose! {
    fn any_motion()(
        name in name(), frames in 1..9_usize, fps in rate(), flags: [bool; 3], holds in vec(1..999, 8), travel in vec(-2..3, 8),
        track in maybe(name()), rows in btree_map((name(), 0..5_usize), vec(-800..800, 8), 0..5),
    ) -> Motion {
        let mut motion = Motion::new(name, frames, fps, flags[0]).unwrap();
        motion.track = track;
        motion.set_mirrored(flags[1]);
        motion.set_holds(if flags[2] { holds[..frames].into() } else { vec![Motion::HOLD; frames] }).unwrap();
        motion.set_travel(travel[..frames].into()).unwrap();
        for ((target, channel), values) in rows {
            motion.add(Row::new(target, Channel::NAMES[channel].1, values[..frames].into())).unwrap();
        }
        motion
    }
}

fn file() -> impl Strategy<Value = Ingredient> {
    (name(), any::<u64>()).prop_map(|(path, digest)| Ingredient {
        path,
        digest: Digest(digest),
        origin: Default::default(),
    })
}

prop_compose! {
    fn any_recipe()(
        name in name(), sprite in file(), rig in maybe(file()), frames in maybe(1..=1024_u16), fps in maybe(rate()), anchor in point(), poser in 1..9_u16,
        clips in vec((maybe(file()), select(Move::NAMES), rate(), any::<bool>(), vec(any::<(u64, u32)>(), 0..4)), 1..4),
    ) -> Recipe {
        let mut recipe = Recipe::new(name, sprite);
        (recipe.rig, recipe.pacing.frames, recipe.pacing.fps, recipe.anchor, recipe.poser) = (rig, frames, fps, anchor, poser);
        recipe.pacing.poser = Poser::numbered(poser).unwrap_or_default();
        recipe.clips = clips.into_iter().map(|(table, (_, kind), fps, looped, frames)| {
            Proof { method: table.map_or(Method::Move(kind), Method::Table), fps, looped, frames: frames.into_iter().map(|(digest, ms)| (Digest(digest), ms)).collect() }
        }).collect();
        recipe
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_rig_reads_back_as_it_was_written(rig in any_rig()) {
        prop_assert_eq!(rig::parse(&rig::write(&rig)), Ok(rig));
    }

    #[test]
    fn a_motion_reads_back_as_it_was_written(motion in any_motion()) {
        prop_assert_eq!(mot::parse(&mot::write(&motion)), Ok(motion));
    }

    #[test]
    fn a_recipe_reads_back_as_it_was_written(recipe in any_recipe()) {
        prop_assert_eq!(anm::parse(&anm::write(&recipe)), Ok(recipe));
    }

    #[test]
    fn an_in_between_moves_no_other_frame_and_mirroring_twice_is_nothing(motion in any_motion(), at: Index) {
        let at = at.index(motion.frame_count());
        prop_assume!(motion.holds()[at] > 1);
        let split = motion.split(at).unwrap();
        for frame in 0..=motion.frame_count() {
            prop_assert_eq!(split.start(frame + usize::from(frame > at)), motion.start(frame));
        }
        prop_assert_eq!(split.travel().iter().sum::<i32>(), motion.travel().iter().sum::<i32>());
        prop_assert_eq!(split.durations().iter().sum::<u32>(), motion.durations().iter().sum::<u32>());
        prop_assert_eq!(motion.flipped().flipped(), motion);
    }
}

#[test]
fn a_faulty_rig_is_refused() {
    let many = format!("rig a 1x1\n{}", "part a pivot=0,0\n".repeat(300));
    refuses(
        "rig",
        &[
            ("sprite a 1x1", "1:1: this is a sprite, not a rig", "give a rig"),
            ("rig a 9x9\npart torso x=0,9 y=0,9", "2:1: `part` needs `pivot`", "pivot=X,Y"),
            ("rig a 9x9\npart torso x=0,9 pivot=1,1", "2:1: a box needs both", "y=9,22"),
            ("rig a 9x9\npart torso x=5,5 y=0,9 pivot=1,1", "2:14: this range is empty", "5,6"),
            (
                "rig a 9x9\npart torso poly=0,0,1,1 pivot=1,1",
                "2:17: `poly` takes three corners",
                "X,Y",
            ),
            (
                "rig a 9x9\npart torso pivot=1,1\npart head pivot=1,1 parent=torzo",
                "3:28: unknown part `torzo`",
                "did you mean `torso`?",
            ),
            (
                "rig a 9x9\npart a pivot=1,1 parent=b\npart b pivot=2,2 parent=a",
                "2:25: `b` makes a parent cycle through `a`",
                "remove one",
            ),
            (
                "rig a 9x9\npart a pivot=1,1 parent=a",
                "2:25: `a` makes a parent cycle",
                "remove one",
            ),
            (
                "rig a 9x9\npart a pivot=1,1\npart a pivot=2,2",
                "3:6: `a` is given twice",
                "one pivot",
            ),
            ("rig a 9x9\npart a pivot=1,1 limit=5,9", "2:24: `limit` leaves out 0", "limit=-20,45"),
            (
                "rig a 9x9\npart a pivot=1,1 sprite_rot=90",
                "2:18: `sprite_rot` does nothing here",
                "go with `sprite`",
            ),
            (
                "rig a 9x9\npart a pivot=1,1\ntrack x a\ntrack y a",
                "4:9: `a` is in two tracks",
                "disjoint",
            ),
            (&many, "258:6: `a` is one part too many", "256"),
        ],
    );
}

#[test]
fn a_faulty_motion_or_recipe_is_refused() {
    refuses(
        "mot",
        &[
            ("rig a 1x1", "1:1: this is a rig, not a motion", "give a motion"),
            ("motion a frames=1025", "1:17: `frames` cannot be `1025`", "1 to 1024"),
            (
                "motion a frames=2\nangle head 1",
                "2:1: this row has 1 values, and the motion has 2 frames",
                "one for each frame",
            ),
            ("motion a frames=1\nangle head 0.5", "2:12: `value` cannot be `0.5`", "whole number"),
            (
                "motion a frames=1\nx head 1\nx head 2",
                "3:1: this row of `head` is given twice",
                "keep one",
            ),
            ("motion a frames=1\nhold 1\nhold 2", "3:1: `hold` is given twice", "keep one"),
            (
                "motion a frames=1\nangel head 1",
                "2:1: unknown keyword `angel`",
                "did you mean `angle`?",
            ),
        ],
    );
    const START: &str = "anim a box=1x1 anchor=0,0\nsprite a.spr digest=0000000000000000\n";
    refuses(
        "anm",
        &[
            (START, "1:1: the recipe has no `clip`", "export it again"),
            (
                &format!("{START}frame 0000000000000000 ms=1"),
                "3:1: this line is out of place",
                "restore",
            ),
            (
                &format!("{START}clip kind=wlak"),
                "3:11: unknown kind `wlak`",
                "did you mean `walk`?",
            ),
        ],
    );
}
