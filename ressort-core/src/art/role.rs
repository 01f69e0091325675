//! What a part of a figure is for.

use core::fmt;

use crate::math::Angle;
use crate::state;

state! {
    /// Which of two limbs: the one in front of the body, nearer the viewer, or the one behind it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Limb {
        /// The nearer one.
        Front,
        /// The farther one.
        Back,
    }

    /// A part of the body that motions know. A rig gives a part its role by starting its name so.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum BoneRole {
        /// `torso`, about the hips.
        Torso,
        /// `head`, about the neck.
        Head,
        /// `arm_front` or `arm_back`, about the shoulder.
        Arm(Limb),
        /// `arm_front_lower` or `arm_back_lower`, about the elbow.
        Forearm(Limb),
        /// `hand_front` or `hand_back`, with what it holds, about the wrist.
        Hand(Limb),
        /// `leg_front` or `leg_back`, about the hip.
        Leg(Limb),
        /// `leg_front_lower` or `leg_back_lower`, about the knee.
        Shin(Limb),
        /// `foot_front` or `foot_back`, about the ankle.
        Foot(Limb),
    }
}

impl Limb {
    /// The front one, then the back one.
    pub const BOTH: [Self; 2] = [Self::Front, Self::Back];
}

impl BoneRole {
    /// Each with its name. A name comes before any that it starts with.
    const NAMES: [(&'static str, Self); 14] = [
        ("torso", Self::Torso),
        ("head", Self::Head),
        ("arm_front_lower", Self::Forearm(Limb::Front)),
        ("arm_back_lower", Self::Forearm(Limb::Back)),
        ("arm_front", Self::Arm(Limb::Front)),
        ("arm_back", Self::Arm(Limb::Back)),
        ("hand_front", Self::Hand(Limb::Front)),
        ("hand_back", Self::Hand(Limb::Back)),
        ("leg_front_lower", Self::Shin(Limb::Front)),
        ("leg_back_lower", Self::Shin(Limb::Back)),
        ("leg_front", Self::Leg(Limb::Front)),
        ("leg_back", Self::Leg(Limb::Back)),
        ("foot_front", Self::Foot(Limb::Front)),
        ("foot_back", Self::Foot(Limb::Back)),
    ];

    /// Every role.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.iter().copied().map(|(_, role)| role)
    }

    /// The role that `name` starts with, in any letter case.
    pub fn of(name: &str) -> Option<Self> {
        let starts = |role: &str| {
            name.get(..role.len()).is_some_and(|start| start.eq_ignore_ascii_case(role))
        };
        Self::NAMES.iter().copied().find(|(role, _)| starts(role)).map(|(_, role)| role)
    }

    /// What rigs and motions call it.
    pub fn name(self) -> &'static str {
        Self::NAMES.iter().copied().find(|&(_, role)| role == self).map_or("", |(name, _)| name)
    }

    /// The part of its limb that it hangs from.
    pub(crate) const fn upper(self) -> Option<Self> {
        match self {
            Self::Forearm(limb) => Some(Self::Arm(limb)),
            Self::Hand(limb) => Some(Self::Forearm(limb)),
            Self::Shin(limb) => Some(Self::Leg(limb)),
            Self::Foot(limb) => Some(Self::Shin(limb)),
            _ => None,
        }
    }

    /// How far it can turn from how it was drawn, anticlockwise and clockwise, on a figure that
    /// faces right. A knee or an elbow that was drawn bent can also straighten.
    pub(crate) fn limits(self) -> [Angle; 2] {
        let degrees = match self {
            Self::Torso => [-30, 45],
            Self::Head => [-45, 45],
            Self::Arm(_) => [-175, 90],
            Self::Forearm(_) => [-145, 0],
            Self::Hand(_) => [-120, 120],
            Self::Leg(_) => [-120, 75],
            Self::Shin(_) => [0, 140],
            Self::Foot(_) => [-75, 75],
        };
        degrees.map(Angle::degrees)
    }
}

impl fmt::Display for BoneRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
