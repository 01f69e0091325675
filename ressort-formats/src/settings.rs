//! `.settings`: what a player has chosen in a game's menus.

use alloc::{format, string::String, vec::Vec};
use core::fmt::Debug;

use ressort_core::Diagnostic;
use ressort_core::sim::{Buttons, MAX_PLAYERS};
use ressort_core::view::{
    Action, Binding, InputSource, Key, Lean, MouseButton, Pad, Preferences, Switch,
};

use crate::text::{Directive, Format, Value, Writer, check_length, lines, name_of};

const LEANS: [(&str, Lean); 4] =
    [("left", Lean::Left), ("right", Lean::Right), ("up", Lean::Up), ("down", Lean::Down)];
const MOST_BINDINGS: usize = 1024;

/// The one of `all` that `Debug` spells as `value` does.
fn named<T: Copy + Debug>(value: &Value<'_>, all: &[T]) -> Result<T, Diagnostic> {
    let names = Vec::from_iter(all.iter().map(|it| format!("{it:?}").to_lowercase()));
    value.choice(&Vec::from_iter(names.iter().map(String::as_str).zip(all.iter().copied())))
}

fn buttons(value: &Value<'_>) -> Result<Action, Diagnostic> {
    let all = value.text()?.chars().try_fold(Buttons::NONE, |all, it| {
        Some(all | Buttons::from_letter(it.to_ascii_uppercase())?)
    });
    all.filter(|it| !it.is_empty())
        .map(Action::Press)
        .ok_or_else(|| value.refuse("this is no button", "write its letter, such as J"))
}

fn binding(mut line: Directive<'_>) -> Result<Binding, Diagnostic> {
    line.only(&["press", "lean", "switch", "key", "mouse", "pad", "player"])?;
    let actions = [
        line.read("press", buttons)?,
        line.read("lean", |it| it.choice(&LEANS).map(Action::Lean))?,
        line.read("switch", |it| it.whole(0..=u8::MAX).map(|it| Action::Switch(Switch(it))))?,
    ];
    let [action] = Vec::from_iter(actions.into_iter().flatten())[..] else {
        return Err(line.refuse(
            "`bind` takes one of `press`, `lean` and `switch`",
            "write it as `bind press=J key=space`",
        ));
    };
    let sources = [
        line.read("key", |it| named(it, Key::ALL))?.map(|it| Binding::key(it, action)),
        line.read("mouse", |it| named(it, MouseButton::ALL))?.map(|it| Binding::mouse(it, action)),
        line.read("pad", |it| named(it, Pad::ALL))?.map(|it| Binding::pad(it, action)),
    ];
    let [binding] = Vec::from_iter(sources.into_iter().flatten())[..] else {
        return Err(line.refuse(
            "`bind` takes one of `key`, `mouse` and `pad`",
            "write it as `bind press=J key=space`",
        ));
    };
    Ok(binding
        .for_player(line.read("player", |it| it.whole(1..=MAX_PLAYERS))?.map_or(0, |it| it - 1)))
}

/// Reads a player's settings.
///
/// # Errors
/// At the first thing that is not as `docs/formats.md` describes.
pub fn parse(text: &str) -> Result<Preferences, Diagnostic> {
    check_length(text.len() as u64)?;
    let (lines, mut own) = (&mut lines(text), Preferences::default());
    let mut header = Format::SETTINGS.open(lines)?;
    header.only(&["volume", "music", "fullscreen", "shake", "slot"])?;
    header.set("volume", &mut own.volume, |it| it.whole(0..=Preferences::LOUDEST))?;
    header.set("music", &mut own.music, |it| it.whole(0..=Preferences::LOUDEST))?;
    header.set("fullscreen", &mut own.is_fullscreen, Value::flag)?;
    header.set("shake", &mut own.has_jolts, Value::flag)?;
    header.set("slot", &mut own.slot, |it| it.whole(1..=usize::from(u16::MAX)).map(|it| it - 1))?;
    while let Some(line) = Directive::next(lines)? {
        if line.keyword != "bind" {
            return Err(line.unknown(&["bind"]));
        } else if own.bindings.len() == MOST_BINDINGS {
            return Err(line.refuse("this is one binding too many", "keep to 1,024"));
        }
        own.bindings.push(binding(line)?);
    }
    Ok(own)
}

/// The canonical text of a player's settings. Only bindings to a button, a lean or a switch are kept.
pub fn write(own: &Preferences) -> String {
    let (mut out, word) = (Writer::default(), |it| if it { "yes" } else { "no" });
    out.line(Format::SETTINGS.keyword)
        .version(Format::SETTINGS)
        .pair("volume", own.volume)
        .pair("music", own.music);
    out.pair("fullscreen", word(own.is_fullscreen))
        .pair("shake", word(own.has_jolts))
        .pair("slot", own.slot + 1);
    for binding in &own.bindings {
        let (device, name) = match binding.source {
            InputSource::Key(it) => ("key", format!("{it:?}")),
            InputSource::Mouse(it) => ("mouse", format!("{it:?}")),
            InputSource::Pad(it) => ("pad", format!("{it:?}")),
            _ => continue,
        };
        match binding.action {
            Action::Press(buttons) => out.line("bind").pair("press", buttons),
            Action::Lean(way) => out.line("bind").pair("lean", name_of(&LEANS, way)),
            Action::Switch(switch) => out.line("bind").pair("switch", switch.0),
            _ => continue,
        };
        out.pair(device, name.to_lowercase()).unless("player", binding.player + 1, 1);
    }
    out.finish()
}
