//! The player's weapons and their ammunition.

use ressort_core::prelude::*;

use super::cast::{GRENADES, ROUNDS, SHELLS};
use super::tuning::{self, Gun};
use super::{Battlefield, Body, Event, shots};

state! {
    /// What the player can fire.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Weapon {
        /// It never runs out.
        Pistol,
        /// It spreads, and stops a charge.
        Shotgun,
        /// It goes through a row of enemies, and through a nest's armour.
        Magnum,
        /// It arcs over cover, and its blast ignores walls and armour.
        Grenade,
    }

    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Arsenal {
        pub(crate) weapon: Weapon,
        /// For each of [`Weapon::ALL`].
        ammunition: [u8; 4],
        reload: u16,
    }
}

impl Weapon {
    pub(crate) const ALL: [Self; 4] = [Self::Pistol, Self::Shotgun, Self::Magnum, Self::Grenade];

    pub(crate) fn gun(self) -> &'static Gun {
        match self {
            Self::Pistol => &tuning::PISTOL,
            Self::Shotgun => &tuning::SHOTGUN,
            Self::Magnum => &tuning::MAGNUM,
            Self::Grenade => &tuning::GRENADE,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        ["pistol", "shotgun", "magnum", "grenades"][self as usize]
    }

    /// The weapon that a pickup is for, and how much it holds.
    pub(crate) fn of_pickup(kind: Kind) -> Option<(Self, u8)> {
        match kind {
            SHELLS => Some((Self::Shotgun, tuning::BOX_OF_SHELLS)),
            ROUNDS => Some((Self::Magnum, tuning::BOX_OF_ROUNDS)),
            GRENADES => Some((Self::Grenade, tuning::BOX_OF_GRENADES)),
            _ => None,
        }
    }
}

impl Arsenal {
    pub(super) const PISTOL: Self = Self { weapon: Weapon::Pistol, ammunition: [0; 4], reload: 0 };

    /// What is left for `weapon`, or `None` if it needs nothing.
    pub(crate) fn ammunition(&self, weapon: Weapon) -> Option<u8> {
        (weapon != Weapon::Pistol).then_some(self.ammunition[weapon as usize])
    }

    pub(crate) fn can_fire(&self, weapon: Weapon) -> bool {
        self.ammunition(weapon) != Some(0)
    }

    /// A gun that was empty goes into the hand. Grenades wait to be chosen.
    pub(super) fn stock(&mut self, weapon: Weapon, count: u8) {
        if !self.can_fire(weapon) && weapon != Weapon::Grenade {
            self.weapon = weapon;
        }
        let left = &mut self.ammunition[weapon as usize];
        *left = (*left + count).min(tuning::MOST_AMMUNITION);
    }

    /// Takes up the next weapon that can fire.
    pub(super) fn switch(&mut self, events: &mut Events<Event>) {
        let others = Weapon::ALL.into_iter().cycle().skip(self.weapon as usize + 1).take(3);
        if let Some(next) = others.into_iter().find(|&weapon| self.can_fire(weapon)) {
            self.weapon = next;
            events.push(Event::Switched);
        }
    }

    /// Lets a step pass, with the trigger pulled toward `aim` if there is one.
    pub(super) fn work(
        &mut self,
        world: &mut Battlefield,
        body: &Body,
        aim: Option<Angle>,
        events: &mut Events<Event>,
    ) {
        self.reload = self.reload.saturating_sub(1);
        let (Some(aim), 0) = (aim, self.reload) else { return };
        let weapon = self.weapon;
        shots::fire(world, body, weapon.gun(), aim, Some(weapon), events);
        self.reload = weapon.gun().reload;
        self.ammunition[weapon as usize] = self.ammunition[weapon as usize].saturating_sub(1);
        if !self.can_fire(weapon) {
            self.weapon = Weapon::Pistol;
            events.push(Event::Switched);
        }
    }
}
