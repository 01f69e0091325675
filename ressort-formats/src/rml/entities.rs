//! Reading `prefab`, `spawn`, `entity` and `set`.

use alloc::{format, vec::Vec};

use ressort_core::sim::{Kind, Prefab, Setting, Settings, Spawn, Template, Traits, Word};
use ressort_core::{Diagnostic, Excerpt};

use super::{CELLS, SIDES};
use crate::text::{Directive, Item, Value};

pub(super) fn prefab(mut directive: Directive<'_>) -> Result<Prefab, Diagnostic> {
    let name = directive.word("name", "prefab sentry hw=9 hh=17")?.word()?;
    for key in ["at", "name"] {
        if let Some(value) = directive.take(key) {
            return Err(value.refuse(format!("a prefab has no `{key}`"), "give it on each `spawn`"));
        }
    }
    Ok(Prefab::new(name, traits(directive)?))
}

pub(super) fn spawn(mut directive: Directive<'_>) -> Result<Spawn, Diagnostic> {
    let usage = (directive.keyword == "spawn").then_some("spawn sentry at=9,2");
    let at = directive.need("at", "COLUMN,ROW");
    let mut spawn = unplaced(directive, usage)?;
    spawn.at = at?.pair(CELLS)?;
    Ok(spawn)
}

/// All of a spawn but its cell. It names a prefab if it has a `usage`.
pub(super) fn unplaced(
    mut directive: Directive<'_>,
    usage: Option<&str>,
) -> Result<Spawn, Diagnostic> {
    let mut spawn = Spawn::default();
    spawn.origin = directive.place.into();
    spawn.prefab = usage.map(|usage| directive.word("prefab", usage)?.word()).transpose()?;
    spawn.name = directive.read("name", Value::text)?;
    spawn.traits = traits(directive)?;
    Ok(spawn)
}

fn traits(mut directive: Directive<'_>) -> Result<Traits, Diagnostic> {
    let mut traits = Traits::default();
    traits.kind = directive.read("kind", |value| value.whole(0..=u16::MAX).map(Kind))?;
    traits.half_width = directive.read("hw", |value| value.number(Template::HALF))?;
    traits.half_height = directive.read("hh", |value| value.number(Template::HALF))?;
    traits.hp = directive.read("hp", |value| value.whole(0..=i32::MAX))?;
    traits.behaviours = directive.take("beh").as_ref().map(behaviours);
    traits.facing = directive.read("face", |value| value.choice(&SIDES))?;
    traits.corner_correction = directive.read("corner", |value| value.whole(0..=u8::MAX))?;
    traits.path = directive.read("path", Value::word)?;
    add_settings(&mut traits.settings, directive)?;
    Ok(traits)
}

fn behaviours(value: &Value<'_>) -> Vec<Word> {
    let named = value.items().iter().filter(|item| !item.text.eq_ignore_ascii_case("none"));
    named.map(|item| Word { text: item.text.to_lowercase(), origin: item.place.into() }).collect()
}

/// Keeps all the pairs that are left, for the game to make sense of.
pub(super) fn add_settings(
    settings: &mut Settings,
    directive: Directive<'_>,
) -> Result<(), Diagnostic> {
    for (key, value) in directive.into_pairs()? {
        let mut value: Vec<_> = value.items().iter().map(Item::atom).collect::<Result<_, _>>()?;
        value.shrink_to_fit();
        if settings.insert(Setting::new(key.word(), value)).is_some() {
            return Err(
                key.refuse(format!("`{}` is given twice", Excerpt(&key.text)), "keep one of them")
            );
        }
    }
    Ok(())
}
