//! A ready-made figure of plain bars.

use alloc::vec;

use super::{
    BoneRole, Color, Gaze, Ink, Limb, Palette, Part, Prop, Rig, Sprite, SpriteError, Turn,
};
use crate::fx;
use crate::math::{Fx, Size, Vec2};
use crate::sim::Grid;

const SKIN: Color = Color::new(232, 170, 128);
const SHIRT: Color = Color::new(196, 72, 64);
const TROUSERS: Color = Color::new(70, 100, 176);

impl Rig {
    /// A person of 16 joints, this many pixels high, in the proportions of figure drawing: a pelvis,
    /// a torso, a neck and a head, and three bones in each limb. The head looks at the target `look`.
    pub fn humanoid(height: u16) -> Self {
        let height = height.clamp(16, Sprite::MAX_SIZE.height);
        let mut rig = Self::new("humanoid", Size::new(height / 4 * 2, height));
        let share = |percent: i32| (Fx::int(height.into()) * percent / 100).round();
        // Each place is in percent of the height: ahead of the middle, and down from the crown.
        let mut bone = |name: &str,
                        parent: &str,
                        [pivot, tip]: [(i32, i32); 2],
                        (width, color, z): (i32, Color, i32)| {
            let place =
                |(ahead, down)| Vec2::int(i32::from(height / 4) + share(ahead), share(down));
            let mut part = Part::new(name, None, place(pivot));
            (part.tip, part.z, part.parent) =
                (Some(place(tip)), z, (!parent.is_empty()).then(|| parent.into()));
            part.prop = Some(Prop::Bar { width: share(width).clamp(2, 255) as u8, color });
            part.gaze = (name == "head")
                .then(|| Gaze { target: "look".into(), turn: Turn::Ease(fx!(0.25)) });
            rig.parts.push(part);
        };
        bone("pelvis", "", [(0, 50), (0, 46)], (13, TROUSERS, 3));
        bone("torso", "pelvis", [(0, 44), (0, 23)], (14, SHIRT, 4));
        bone("neck", "torso", [(0, 20), (0, 14)], (5, SKIN, 3));
        bone("head", "neck", [(1, 10), (1, 6)], (13, SKIN, 5));
        for (limb, z, light) in [(Limb::Front, 6, 112), (Limb::Back, 0, 68)] {
            let [arm, forearm, hand, leg, shin, foot] = [
                BoneRole::Arm,
                BoneRole::Forearm,
                BoneRole::Hand,
                BoneRole::Leg,
                BoneRole::Shin,
                BoneRole::Foot,
            ]
            .map(|role| role(limb).name());
            let [skin, shirt, trousers] = [SKIN, SHIRT, TROUSERS].map(|color| color.scaled(light));
            bone(arm, "torso", [(0, 22), (0, 37)], (6, shirt, z + 1));
            bone(forearm, arm, [(0, 37), (0, 50)], (5, skin, z + 1));
            bone(hand, forearm, [(0, 50), (0, 54)], (6, skin, z + 1));
            bone(leg, "pelvis", [(0, 50), (0, 73)], (9, trousers, z / 3));
            bone(shin, leg, [(0, 73), (0, 96)], (7, trousers, z / 3));
            bone(foot, shin, [(0, 96), (8, 96)], (8, SKIN.scaled(light / 3), z / 3));
        }
        rig
    }

    /// A blank drawing of its size, for a rig whose every bone has a prop.
    ///
    /// # Errors
    /// If its size is none that a sprite can have.
    pub fn blank(&self) -> Result<Sprite, SpriteError> {
        Sprite::check_size(self.size, 1)?;
        Sprite::new(
            self.name.clone(),
            Palette::default(),
            vec![Grid::filled(self.size, Ink::CLEAR)],
        )
    }
}
