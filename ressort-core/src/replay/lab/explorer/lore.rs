//! Passing on what one search has learned of the fields, to another that starts somewhere else.

use alloc::{sync::Arc, vec::Vec};

use super::Senses;
use super::field::Class;
use crate::sim::Slot;

crate::state! {
    /// What holds of a field wherever a search starts.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Lore {
        pub(crate) slot: Slot,
        pub(super) class: Class,
        pub(super) returns: bool,
    }
}

impl Senses {
    /// What it has heard of a field. One that it knows nothing of is a fact that stays.
    #[inline]
    pub(super) fn heard(&self, slot: Slot) -> Lore {
        self.lore.get(&slot).copied().unwrap_or(Lore { slot, class: Class::Fact, returns: false })
    }

    /// What it has learned beyond its own lore, in the order of the slots.
    pub(crate) fn lore(&self) -> Vec<Lore> {
        let all = self.fields.iter().map(|(&slot, it)| Lore {
            slot,
            class: it.class,
            returns: it.returns,
        });
        let is_news = |it: &Lore| match self.lore.get(&it.slot) {
            Some(known) => known.class == Class::Fact && it.class != Class::Fact,
            None => it.class != Class::Fact || it.returns,
        };
        let mut news = Vec::from_iter(all.filter(is_news));
        news.sort_unstable_by_key(|it| it.slot);
        news
    }

    /// Adds to the lore of the senses that are made [`anew`](Self::anew) from it.
    pub(crate) fn hear(&mut self, lore: &[Lore]) {
        Arc::make_mut(&mut self.lore).extend(lore.iter().map(|it| (it.slot, *it)));
    }
}
