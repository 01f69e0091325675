//! The entry: a rope under a helicopter, which leaves once the player is off it.

use ressort_core::prelude::*;
use ressort_core::sim::CableId;

use super::cast::CHOPPER;
use super::{Battlefield, tuning};

state! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct FastRope {
        chopper: EntityId,
        pub(crate) cable: CableId,
        /// From the chopper to the top of the rope.
        winch: Vec2,
    }
}

impl FastRope {
    /// Ties the first chopper's `rope` to it. A player who starts on that rope takes hold.
    pub(super) fn rig(
        world: &mut Battlefield,
        player: EntityId,
    ) -> Result<Option<Self>, Diagnostic> {
        let tied =
            world.of_kind(CHOPPER).find_map(|it| Some((*it, world.setting(it.id(), "rope")?)));
        let Some((chopper, setting)) = tied else { return Ok(None) };
        let name = setting.text()?;
        let found = world.cables().find(|&(id, _)| Some(id) == world.find_cable(name));
        let (cable, winch) =
            found.map(|(id, line)| (id, line.from - chopper.centre())).ok_or_else(|| {
                let names = world.scene().cables.iter().map(|line| line.name.as_str());
                Diagnostic::unknown("rope", name, names).at(setting.key.origin)
            })?;
        if world.grab(player) != Some(cable) {
            world.let_go(player);
        }
        Ok(Some(Self { chopper: chopper.id(), cable, winch }))
    }

    pub(crate) fn carries(&self, world: &Battlefield, player: EntityId) -> bool {
        world.held_cable(player) == Some(self.cable)
    }

    /// Returns whether the chopper is still about.
    pub(super) fn fly(&self, world: &mut Battlefield, player: EntityId) -> bool {
        let is_leaving = !self.carries(world, player);
        if is_leaving {
            world.leave_path(self.chopper);
        }
        let Some(chopper) = world.get_mut(self.chopper) else { return false };
        if is_leaving {
            let wanted = tuning::CHOPPER_LEAVING;
            chopper.velocity =
                chopper.velocity.zip(wanted, |now, to| now.approach(to, tuning::CHOPPER_THRUST));
        }
        let top = chopper.centre() + self.winch;
        let Some(rope) = world.cable_mut(self.cable) else { return false };
        (rope.from, rope.to) = (top, rope.to + (top - rope.from));
        let is_gone = is_leaving && rope.to.y < -tuning::AWAKE.y;
        !is_gone || world.despawn(self.chopper).is_none()
    }
}
