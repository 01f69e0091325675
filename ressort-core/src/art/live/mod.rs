//! Skeletons that are posed afresh at each step. `docs/skeletons.md` is their manual.

mod feet;
mod gaze;
mod tracks;

use alloc::{string::String, vec::Vec};

pub use feet::Ground;

use self::feet::Feet;
use self::gaze::Gazer;
use self::tracks::Player;
use super::{Bend, BoneId, Channel, Gaze, Limb, Local, Motion, Placement, Pose, Skeleton};
use crate::math::{Angle, Fx, Shared, Vec2};
use crate::sim::{Side, Tick};
use crate::state;

/// Why a marionette refused something. Nothing has changed, in it or in any other.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LiveError {
    /// A motion writes this channel of this bone. One that has ended still does: it holds its last frame.
    #[error(
        "`{motion}` writes {channel:?} of `{bone}` until it is stopped; stop its track, or write another channel"
    )]
    Conflict {
        /// The motion's name.
        motion: String,
        /// The bone's name.
        bone: String,
        /// The channel.
        channel: Channel,
    },
    /// The rig has no track with this name.
    #[error("the rig has no track `{0}`")]
    UnknownTrack(String),
    /// A motion that names its track has a row for a bone of another.
    #[error("the motion has a row for `{bone}`, which is not in its track `{track}`")]
    OutsideTrack {
        /// The bone's name.
        bone: String,
        /// The track's name.
        track: String,
    },
    /// The skeleton has fewer bones than that, or the bone has no parent to bend with.
    #[error("the skeleton has no such bone")]
    UnknownBone,
}

state! {
    /// A skeleton in the world, posed by keyframes, by code, by what it looks at and by the ground.
    ///
    /// It is [`State`](crate::math::State), so it can be part of a run, or belong to the view alone.
    /// In each step the layers are applied in this order: keyframes, written channels, feet, reaches,
    /// gazes. None touches a channel that a motion writes, except that feet lower the root further.
    ///
    /// ```
    /// use ressort_core::art::{Limb, Marionette, Rig, Skeleton};
    /// use ressort_core::{math::Shared, prelude::*};
    ///
    /// let rig = Rig::humanoid(64);
    /// let skeleton = Shared::new(Skeleton::new(&rig, rig.blank()?.anchor.into())?);
    /// let (mut walker, floor) = (Marionette::new(&skeleton, Vec2::ZERO), |_: Fx| Fx::ZERO);
    /// for x in 1..=60 {
    ///     walker.step(Vec2::int(x, 0), Some(&floor));
    ///     assert!(walker.is_planted(Limb::Front) || walker.is_planted(Limb::Back));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[derive(Clone, Debug)]
    pub struct Marionette {
        /// The way that it faces.
        pub facing: Side,
        /// The world's pixels for each of the drawing's.
        pub scale: Fx,
        position: Vec2,
        skeleton: Shared<Skeleton>,
        /// Of each track.
        players: Vec<Player>,
        written: Vec<Written>,
        reaches: Vec<Reach>,
        targets: Vec<(String, Vec2)>,
        gazers: Vec<Gazer>,
        feet: Feet,
        /// What the keyframes alone gave in the last step.
        keyed: Pose,
        pose: Pose,
    }

    #[derive(Clone, Copy, Debug)]
    struct Written {
        bone: BoneId,
        channel: Channel,
        value: Fx,
    }

    #[derive(Clone, Copy, Debug)]
    struct Reach {
        lower: BoneId,
        target: Vec2,
        bend: Bend,
    }
}

/// Between the world, and a skeleton's own space in which it faces right from its anchor.
#[derive(Clone, Copy)]
struct Space {
    origin: Vec2,
    sign: i32,
    scale: Fx,
}

impl Space {
    fn inward(&self, point: Vec2) -> Vec2 {
        Vec2::new((point.x - self.origin.x) * self.sign, point.y - self.origin.y) / self.scale
    }

    fn outward(&self, point: Vec2) -> Vec2 {
        self.origin + Vec2::new(point.x * self.sign, point.y) * self.scale
    }
}

impl Marionette {
    /// A figure at rest, with its anchor at `position`.
    pub fn new(skeleton: &Shared<Skeleton>, position: Vec2) -> Self {
        Self {
            facing: Side::Right,
            scale: Fx::ONE,
            position,
            skeleton: skeleton.clone(),
            players: skeleton.tracks().iter().map(|_| Player::new(skeleton)).collect(),
            written: Vec::new(),
            reaches: Vec::new(),
            targets: Vec::new(),
            gazers: skeleton
                .ids()
                .filter_map(|bone| Some(Gazer::new(bone, skeleton[bone].gaze.clone()?)))
                .collect(),
            feet: Feet::default(),
            keyed: skeleton.rest(),
            pose: skeleton.rest(),
        }
    }

    /// Its bones.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// Where its anchor was in the last step.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Its pose after the last step, for [`Puppet::draw`](super::Puppet::draw).
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    fn space(&self) -> Space {
        Space { origin: self.position, sign: self.facing.sign(), scale: self.scale }
    }

    /// Where a bone is in the world. Facing left shows as a negative scale.
    ///
    /// # Panics
    /// If `bone` is from a skeleton with more bones, as indexing a slice does.
    pub fn placement(&self, bone: BoneId) -> Placement {
        let (own, sign) = (self.skeleton.placement(&self.pose, bone), self.facing.sign());
        let scale = Vec2::new(own.scale.x * sign, own.scale.y) * self.scale;
        Placement {
            at: self.space().outward(own.at),
            angle: if sign < 0 { -own.angle } else { own.angle },
            scale,
            ..own
        }
    }

    /// Where a bone's tip is in the world, such as a muzzle.
    ///
    /// # Panics
    /// As for [`Marionette::placement`].
    pub fn tip(&self, bone: BoneId) -> Vec2 {
        self.placement(bone).apply(self.skeleton[bone].tip)
    }

    /// Whether a foot is on the ground and staying there.
    pub fn is_planted(&self, limb: Limb) -> bool {
        self.feet.is_planted(limb)
    }

    /// How far the near foot is ahead of the far one, from about -1 to 1. Swing the arms by it.
    pub fn stride(&self) -> Fx {
        self.feet.stride()
    }

    fn track(&self, name: &str) -> Result<usize, LiveError> {
        self.skeleton
            .tracks()
            .iter()
            .position(|track| track == name)
            .ok_or_else(|| LiveError::UnknownTrack(name.into()))
    }

    /// Plays `motion` on the track that it names, or else on all of them, fading over from the last
    /// pose. One that is playing already just goes on, so this can be called in every step.
    ///
    /// # Errors
    /// If there is no such track, or the motion has a row for a bone outside it.
    pub fn play(&mut self, motion: &Shared<Motion>, fade: Tick) -> Result<(), LiveError> {
        let Some(name) = &motion.track else {
            (0..self.players.len()).for_each(|track| self.change(track, Some(motion), fade));
            return Ok(());
        };
        let (track, skeleton) = (self.track(name)?, &self.skeleton);
        let is_driven =
            |&bone: &BoneId| motion.rows().iter().any(|row| skeleton.drives(&row.target, bone));
        let outside = skeleton
            .ids()
            .filter(is_driven)
            .find(|&bone| usize::from(skeleton[bone].track) != track);
        match outside {
            Some(bone) => Err(LiveError::OutsideTrack {
                bone: skeleton[bone].name.clone(),
                track: name.clone(),
            }),
            None => self.play_on(name, motion, fade),
        }
    }

    /// Plays the rows of `motion` that are for the bones of one track.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn play_on(
        &mut self,
        track: &str,
        motion: &Shared<Motion>,
        fade: Tick,
    ) -> Result<(), LiveError> {
        self.track(track).map(|track| self.change(track, Some(motion), fade))
    }

    /// Stops what a track is playing, and fades its bones back to rest.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn stop(&mut self, track: &str, fade: Tick) -> Result<(), LiveError> {
        self.track(track).map(|track| self.change(track, None, fade))
    }

    /// Plays a track's motion again from its first frame, as for a second shot.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn restart(&mut self, track: &str, fade: Tick) -> Result<(), LiveError> {
        let track = self.track(track)?;
        self.players[track].rewind(&self.skeleton, &self.keyed, &self.pose, fade);
        Ok(())
    }

    fn change(&mut self, track: usize, motion: Option<&Shared<Motion>>, fade: Tick) {
        if self.players[track].load(motion) {
            self.players[track].rewind(&self.skeleton, &self.keyed, &self.pose, fade);
        }
    }

    /// Whether a track has a motion that has not reached its last frame. A cycle never does.
    pub fn is_playing(&self, track: &str) -> bool {
        self.track(track).is_ok_and(|track| self.players[track].is_under_way())
    }

    fn check_free(&self, bone: BoneId, channel: Channel) -> Result<(), LiveError> {
        self.skeleton.ids().find(|&known| known == bone).ok_or(LiveError::UnknownBone)?;
        let conflict = |motion: &Motion| LiveError::Conflict {
            motion: motion.name.clone(),
            bone: self.skeleton[bone].name.clone(),
            channel,
        };
        tracks::writer(&self.players, &self.skeleton, bone, channel)
            .map_or(Ok(()), |motion| Err(conflict(motion)))
    }

    /// Writes `channels` of `local` to a bone, until [`Marionette::release`]. A motion that later
    /// writes one of them takes it over for as long as it plays.
    ///
    /// # Errors
    /// If a playing motion writes one of those channels of that bone.
    pub fn write(
        &mut self,
        bone: BoneId,
        channels: &[Channel],
        local: Local,
    ) -> Result<(), LiveError> {
        channels.iter().try_for_each(|&channel| self.check_free(bone, channel))?;
        self.written.retain(|old| old.bone != bone || !channels.contains(&old.channel));
        self.written.extend(channels.iter().map(|&channel| Written {
            bone,
            channel,
            value: channel.exact(&local),
        }));
        Ok(())
    }

    /// Writes a bone's angle.
    ///
    /// # Errors
    /// As for [`Marionette::write`].
    pub fn set_angle(&mut self, bone: BoneId, angle: Angle) -> Result<(), LiveError> {
        self.write(bone, &[Channel::Angle], Local { angle, ..Local::REST })
    }

    /// Keeps the tip of `lower` on a point of the world by turning it and its parent, until
    /// [`Marionette::release`]. Out of reach, they point at it.
    ///
    /// # Errors
    /// If a playing motion writes the angle of either.
    pub fn reach(&mut self, lower: BoneId, target: Vec2, bend: Bend) -> Result<(), LiveError> {
        self.check_free(lower, Channel::Angle)?;
        self.check_free(
            self.skeleton[lower].parent.ok_or(LiveError::UnknownBone)?,
            Channel::Angle,
        )?;
        self.reaches.retain(|old| old.lower != lower);
        self.reaches.push(Reach { lower, target, bend });
        Ok(())
    }

    /// Ends all that code has written to a bone, and its reach.
    pub fn release(&mut self, bone: BoneId) {
        self.written.retain(|old| old.bone != bone);
        self.reaches.retain(|old| old.lower != bone);
    }

    /// Gives a bone another gaze than the rig does, or none.
    ///
    /// # Errors
    /// If it is not one of this skeleton's.
    pub fn set_gaze(&mut self, bone: BoneId, gaze: Option<Gaze>) -> Result<(), LiveError> {
        self.skeleton.ids().find(|&known| known == bone).ok_or(LiveError::UnknownBone)?;
        self.gazers.retain(|old| old.bone != bone);
        self.gazers.extend(gaze.map(|gaze| Gazer::new(bone, gaze)));
        self.gazers.sort_by_key(|gazer| gazer.bone);
        Ok(())
    }

    /// Puts the target with this name at a point of the world.
    pub fn look_at(&mut self, name: &str, point: Vec2) {
        match self.targets.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = point,
            None => self.targets.push((name.into(), point)),
        }
    }

    /// Takes a target away. The bones that looked at it turn back as they turned to it.
    pub fn look_away(&mut self, name: &str) {
        self.targets.retain(|(known, _)| known != name);
    }

    /// Moves it together with the ground under it, as a lift or a conveyor does. That is no walking.
    pub fn carry(&mut self, by: Vec2) {
        self.position += by;
        self.feet.carry(by);
    }

    /// Lets 1/60 s pass, in which its anchor has gone to `position`. With no `ground` it is in the
    /// air, and its feet hang from it.
    pub fn step(&mut self, position: Vec2, ground: Option<&dyn Ground>) {
        let walked = position.x - core::mem::replace(&mut self.position, position).x;
        let (space, skeleton) = (self.space(), &*self.skeleton);
        for (track, player) in self.players.iter_mut().enumerate() {
            player.advance(walked * space.sign / space.scale);
            player.pose(skeleton, track, &mut self.keyed);
        }
        let players = &self.players;
        let is_keyed = |bone, channel| tracks::writer(players, skeleton, bone, channel).is_some();
        let (pose, is_free) = (&mut self.pose, |bone| !is_keyed(bone, Channel::Angle));
        skeleton.ids().for_each(|bone| pose[bone] = self.keyed[bone]);
        for &Written { bone, channel, value } in
            self.written.iter().filter(|written| !is_keyed(written.bone, written.channel))
        {
            channel.set(&mut pose[bone], value);
            pose[bone].angle = skeleton[bone].limited(pose[bone].angle);
        }

        let is_taken = |bone| {
            Channel::NAMES.iter().any(|&(_, channel)| is_keyed(bone, channel))
                || self.reaches.iter().any(|reach| reach.lower == bone)
        };
        self.feet.step(feet::Setting { skeleton, space, walked, ground }, &is_taken, pose);

        // Parents go first, so that a torso has turned before an arm reaches from it.
        for bone in skeleton.ids().filter(|&bone| is_free(bone)) {
            for reach in self
                .reaches
                .iter()
                .filter(|reach| reach.lower == bone && skeleton[bone].parent.is_some_and(is_free))
            {
                skeleton.reach(pose, bone, space.inward(reach.target), reach.bend);
            }
            for gazer in self.gazers.iter_mut().filter(|gazer| gazer.bone == bone) {
                let target = self.targets.iter().find(|(name, _)| *name == gazer.gaze.target);
                gazer.step(skeleton, pose, target.map(|&(_, point)| space.inward(point)));
            }
        }
        self.gazers.iter_mut().for_each(|gazer| gazer.remember(pose));
        skeleton.keep_hold(pose, is_free);
    }
}
