//! Playing keyframes on one track.

use crate::art::{BoneId, Channel, Local, Motion, Pose, Skeleton};
use crate::math::{Fx, Shared, State};
use crate::sim::Tick;
use crate::state;

state! {
    #[derive(Clone, Debug)]
    pub(super) struct Player {
        motion: Option<Shared<Motion>>,
        /// Steps so far; or for a cycle that travels, hundredths of a pixel within one round.
        clock: Fx,
        /// The pose that it fades from. It is a still, so a fade that is cut short does not jump.
        from: Pose,
        faded: Tick,
        fade: Tick,
    }
}

/// The playing motion that writes a channel of a bone, if any does.
pub(super) fn writer<'a>(
    players: &'a [Player],
    skeleton: &Skeleton,
    bone: BoneId,
    channel: Channel,
) -> Option<&'a Motion> {
    let motion = players.get(usize::from(skeleton[bone].track))?.motion.as_deref()?;
    motion
        .rows()
        .iter()
        .any(|row| row.channel == channel && skeleton.drives(&row.target, bone))
        .then_some(motion)
}

/// How far a motion goes in one round, if it is a cycle that is played by distance.
fn round(motion: &Motion) -> Option<Fx> {
    let forward = if motion.is_mirrored() { -1 } else { 1 };
    let travels = motion.looped && motion.travel().iter().all(|&travel| travel * forward >= 0);
    Some(Fx::int(motion.travel().iter().sum::<i32>() * forward))
        .filter(|&round| travels && round > Fx::ZERO)
}

impl Player {
    pub(super) fn new(skeleton: &Skeleton) -> Self {
        Self {
            motion: None,
            clock: Fx::ZERO,
            from: skeleton.rest(),
            faded: Tick::ZERO,
            fade: Tick::ZERO,
        }
    }

    /// Returns whether `motion` is another than it had.
    pub(super) fn load(&mut self, motion: Option<&Shared<Motion>>) -> bool {
        let is_new = motion.map(Shared::digest) != self.motion.as_ref().map(Shared::digest);
        if is_new {
            self.motion = motion.cloned();
        }
        is_new
    }

    /// Goes to the first frame. The channels that the motion writes fade from what was `shown`,
    /// whichever layer put them there. The others fade from what was `keyed`, since those layers go on.
    pub(super) fn rewind(&mut self, skeleton: &Skeleton, keyed: &Pose, shown: &Pose, fade: Tick) {
        (self.clock, self.faded, self.fade) =
            (Fx::ZERO, Tick::ZERO, fade.min(Tick(i32::MAX.unsigned_abs())));
        self.from.restore(keyed);
        for row in self.motion.iter().flat_map(|motion| motion.rows()) {
            for bone in skeleton.ids().filter(|&bone| skeleton.drives(&row.target, bone)) {
                row.channel.set(&mut self.from[bone], row.channel.exact(&shown[bone]));
            }
        }
    }

    fn seconds(&self) -> Fx {
        self.clock / Tick::RATE as i32
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.motion.as_ref().is_some_and(|motion| {
            motion.looped || self.seconds() < motion.start(motion.frame_count() - 1)
        })
    }

    /// Lets a step pass, in which the figure has gone `walked` of its own pixels forward.
    pub(super) fn advance(&mut self, walked: Fx) {
        self.faded = (self.faded + Tick(1)).min(self.fade);
        self.clock = match self.motion.as_deref().and_then(round) {
            Some(round) => {
                Fx::from_bits((self.clock + walked * 100).to_bits().rem_euclid(round.to_bits()))
            }
            None => self.clock + Fx::int(self.is_under_way().into()),
        };
    }

    /// Writes the bones of `track`.
    pub(super) fn pose(&self, skeleton: &Skeleton, track: usize, pose: &mut Pose) {
        let playing = self.motion.as_deref().map(|motion| {
            (
                motion,
                if round(motion).is_some() {
                    motion.within_round(self.clock)
                } else {
                    motion.moment(self.seconds())
                },
            )
        });
        let share = if self.fade == Tick::ZERO {
            Fx::ONE
        } else {
            Fx::ratio(self.faded.0 as i32, self.fade.0 as i32)
        };
        for bone in skeleton.ids().filter(|&bone| usize::from(skeleton[bone].track) == track) {
            let mut local = Local::REST;
            for (motion, moment) in playing.iter() {
                motion
                    .rows()
                    .iter()
                    .filter(|row| skeleton.drives(&row.target, bone))
                    .for_each(|row| row.channel.set(&mut local, motion.forward(row, *moment)));
            }
            let (from, angle) = (self.from[bone], skeleton[bone].limited(local.angle));
            pose[bone] = Local {
                angle: angle - skeleton[bone].way(from.angle, angle).share(Fx::ONE - share),
                offset: local.offset + (from.offset - local.offset) * (Fx::ONE - share),
                scale: local.scale + (from.scale - local.scale) * (Fx::ONE - share),
            };
        }
    }
}
