//! Controls for a touch screen. Each stands for one of the game's keys.

use ressort_core::view::{Action, InputSource, Key, Playable};

use crate::messages::send;

const ARROWS: [Key; 4] = [Key::Left, Key::Right, Key::Up, Key::Down];
const WASD: [Key; 4] = [Key::A, Key::D, Key::W, Key::S];

/// Tells the script of the stick's four keys, and of a button for all else that the first player can do.
pub(crate) fn describe<G: Playable>() {
    let keys = G::bindings().into_iter().filter_map(|it| match it.source {
        InputSource::Key(key) if it.player == 0 => Some((key, it.action)),
        _ => None,
    });
    let mut keys = Vec::from_iter(keys);
    if keys.iter().any(|it| matches!(it.0, Key::LeftCtrl | Key::RightCtrl)) {
        send("binds-control", "");
    }
    let ways = if keys.iter().any(|it| ARROWS.contains(&it.0)) { ARROWS } else { WASD };
    let mut taken = Vec::from_iter(keys.iter().filter(|it| ways.contains(&it.0)).map(|it| it.1));
    if !taken.is_empty() || G::MENUS.is_some() {
        send(format_args!("stick {}", ways.map(|it| format!("{it:?}")).join(" ")), "");
    }
    if G::MENUS.is_some() {
        keys.splice(..0, [(Key::Enter, Action::Start), (Key::Escape, Action::Pause)]);
    }
    for (key, action) in keys {
        if let Some(name) = name_of::<G>(action).filter(|_| !taken.contains(&action)) {
            let place =
                if matches!(action, Action::Press(_) | Action::Lean(_)) { "thumb" } else { "edge" };
            send(format_args!("button {key:?} {place}"), name);
            taken.push(action);
        }
    }
}

fn name_of<G: Playable>(action: Action) -> Option<String> {
    let name = match action {
        Action::Press(buttons) => {
            G::CONTROLS.buttons().iter().find(|it| it.button == buttons)?.name
        }
        Action::Lean(way) => return Some(format!("{way:?}")),
        Action::Switch(switch) => G::SWITCHES.get(usize::from(switch.0))?,
        Action::Start if G::MENUS.is_some() => "choose",
        Action::Start => "start",
        Action::Pause => "pause",
        Action::Restart => "restart",
        _ => return None,
    };
    Some(name.into())
}
