//! A game's part of its guide.

use ressort_core::Diagnostic;
use ressort_core::sim::{Rules, Tick};
use ressort_core::view::{Action, InputSource, Playable};
use ressort_formats::frontend::Guide;
use ressort_formats::frontend::serde::{self, Serialize};

/// A program's commands, and what a scene and a replay of its game can say.
#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
pub(crate) struct GameGuide {
    #[serde(flatten)]
    program: Guide,
    game: &'static str,
    rules: u16,
    engine: u16,
    steps_per_second: u32,
    canvas: String,
    players: usize,
    buttons: Vec<ButtonGuide>,
    axes: bool,
    pointer: bool,
    scenes: Vec<String>,
    prefabs: Vec<String>,
    behaviours: Vec<&'static str>,
    entity_keys: Vec<&'static str>,
    settings: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(crate = "self::serde")]
struct ButtonGuide {
    letter: String,
    name: &'static str,
    bound_to: Vec<String>,
}

impl GameGuide {
    /// The guide to the program of `G`.
    pub(crate) fn new<G: Playable>(program: Guide) -> Result<Self, Diagnostic> {
        let rules = Rules::newest::<G>();
        let buttons = G::CONTROLS.buttons().iter().map(|button| {
            let presses =
                |action| matches!(action, Action::Press(buttons) if buttons.has_any(button.button));
            let bound = G::bindings().into_iter().filter(|binding| presses(binding.action));
            let bound_to = bound.map(|binding| describe(binding.source)).collect();
            ButtonGuide { letter: button.button.to_string(), name: button.name, bound_to }
        });
        Ok(Self {
            program,
            game: G::ID,
            rules: rules.game,
            engine: rules.engine,
            steps_per_second: Tick::RATE,
            canvas: G::CANVAS.to_string(),
            players: G::CONTROLS.player_count(),
            buttons: buttons.collect(),
            axes: G::CONTROLS.reads_axes(),
            pointer: G::CONTROLS.reads_pointer(),
            scenes: G::scenes()?.into_iter().map(|scene| scene.name).collect(),
            prefabs: G::prefabs(rules)?.into_iter().map(|prefab| prefab.name.text).collect(),
            behaviours: G::VOCABULARY.all_behaviours().map(|(name, _)| name).collect(),
            entity_keys: G::VOCABULARY.all_keys().collect(),
            settings: G::VOCABULARY.all_settings().collect(),
        })
    }
}

fn describe(source: InputSource) -> String {
    match source {
        InputSource::Key(key) => format!("key {key:?}"),
        InputSource::Mouse(button) => format!("mouse {button:?}"),
        InputSource::Pad(part) => format!("pad {part:?}"),
        other => format!("{other:?}"),
    }
}
