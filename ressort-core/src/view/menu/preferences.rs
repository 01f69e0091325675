//! What a player has chosen.

use alloc::vec::Vec;

use crate::view::{Binding, InputSource};

/// What a player has set in the [menus](crate::view::Playable::MENUS).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preferences {
    /// Of all sound, from 0 to [`Preferences::LOUDEST`].
    pub volume: u8,
    /// Of what `Mixer::play_music` plays, within that.
    pub music: u8,
    /// The window fills the screen.
    pub is_fullscreen: bool,
    /// The picture [shakes and flashes](crate::sim::Events::shake).
    pub has_jolts: bool,
    /// The save slot that was played last, from 0.
    pub slot: usize,
    /// Those that they have changed. Each takes the place of the game's for its action, on its kind of device.
    pub bindings: Vec<Binding>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: 8,
            music: 7,
            is_fullscreen: false,
            has_jolts: true,
            slot: 0,
            bindings: Vec::new(),
        }
    }
}

pub(super) fn is_on_pad(source: InputSource) -> bool {
    matches!(source, InputSource::Pad(_))
}

/// Whether two do the same for one player, on one kind of device.
pub(super) fn is_same_row(a: &Binding, b: &Binding) -> bool {
    (a.action, a.player, is_on_pad(a.source)) == (b.action, b.player, is_on_pad(b.source))
}

impl Preferences {
    /// The highest volume.
    pub const LOUDEST: u8 = 10;

    /// The game's `usual` bindings, as the player has changed them.
    pub fn applied_to(&self, mut usual: Vec<Binding>) -> Vec<Binding> {
        usual.retain(|it| {
            self.bindings.iter().all(|own| own.source != it.source && !is_same_row(own, it))
        });
        usual.extend(&self.bindings);
        usual
    }

    /// Makes `new` the one source of its action. What that leaves with none gets the source that the action had.
    pub(super) fn bind(&mut self, new: Binding, usual: &[Binding]) {
        let before = self.applied_to(usual.into());
        self.bindings.retain(|it| it.source != new.source && !is_same_row(it, &new));
        self.bindings.push(new);
        let (after, freed) =
            (self.applied_to(usual.into()), before.iter().find(|it| is_same_row(it, &new)));
        let bereft = before
            .iter()
            .find(|old| old.source == new.source && after.iter().all(|it| !is_same_row(it, old)));
        self.bindings
            .extend(bereft.zip(freed).map(|(old, freed)| Binding { source: freed.source, ..*old }));
    }
}
