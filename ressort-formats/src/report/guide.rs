//! A program's whole surface, for an agent to read.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use ressort_core::Diagnostic;
use ressort_core::sim::{Rules, Tick, Vocabulary};
use ressort_core::view::{Action, InputSource, Playable};
use serde::Serialize;

use crate::Status;

/// One command.
#[derive(Clone, Debug, Serialize)]
pub struct VerbGuide {
    /// What is typed.
    pub name: String,
    /// What it does.
    pub about: String,
    /// Its synopsis.
    pub usage: String,
    /// Command lines that work.
    pub examples: Vec<String>,
    /// Its arguments and flags.
    pub options: Vec<OptionGuide>,
    /// The commands under it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub verbs: Vec<VerbGuide>,
}

/// One argument or flag.
#[derive(Clone, Debug, Serialize)]
pub struct OptionGuide {
    /// `--flag`, or the placeholder of an argument.
    pub name: String,
    /// The placeholder of a flag's value, if it takes one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// What it does.
    pub help: String,
    /// Whether it must be given.
    pub required: bool,
    /// What it is when it is not given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub default: Option<String>,
    /// The only values that it takes, if there is such a list.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
}

/// A program's commands, and what a scene and a replay of its game can say.
#[derive(Clone, Debug, Serialize)]
pub struct Guide {
    #[serde(flatten)]
    program: VerbGuide,
    exit_statuses: BTreeMap<String, &'static str>,
    #[serde(flatten)]
    game: Option<GameGuide>,
}

#[derive(Clone, Debug, Serialize)]
struct GameGuide {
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
    settings: &'static [&'static str],
}

#[derive(Clone, Debug, Serialize)]
struct ButtonGuide {
    letter: String,
    name: &'static str,
    bound_to: Vec<String>,
}

impl Guide {
    /// The guide to a program that is no game.
    pub fn new(program: VerbGuide) -> Self {
        let statuses = [
            (Status::Done, "done"),
            (Status::Failed, "an input is unreadable or invalid, or an output cannot be written"),
            (Status::Usage, "wrong usage"),
            (Status::CheckFailed, "the check ran and said no"),
        ];
        let exit_statuses =
            statuses.map(|(status, meaning)| (status.code().to_string(), meaning)).into();
        Self { program, exit_statuses, game: None }
    }

    /// The guide to the program of `G`.
    ///
    /// # Errors
    /// If the game's own scenes or prefabs do not parse.
    pub fn of_game<G: Playable>(program: VerbGuide) -> Result<Self, Diagnostic> {
        let rules = Rules::newest::<G>();
        let buttons = G::CONTROLS.buttons().iter().map(|button| {
            let presses =
                |action| matches!(action, Action::Press(buttons) if buttons.has_any(button.button));
            let bound = G::bindings().into_iter().filter(|binding| presses(binding.action));
            let bound_to = bound.map(|binding| describe(binding.source)).collect();
            ButtonGuide { letter: button.button.to_string(), name: button.name, bound_to }
        });
        let game = GameGuide {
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
            entity_keys: Vocabulary::ENGINE_KEYS
                .iter()
                .chain(G::VOCABULARY.keys)
                .copied()
                .collect(),
            settings: G::VOCABULARY.settings,
        };
        Ok(Self { game: Some(game), ..Self::new(program) })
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

/// Defines a function that gives the [`VerbGuide`] of a `clap::Command`, so that no guide can fall
/// behind. It is a macro because both frontends need it, and this crate does not depend on clap.
#[doc(hidden)]
#[macro_export]
macro_rules! guide_from_clap {
    ($visibility:vis fn $name:ident) => {
        $visibility fn $name(mut command: clap::Command) -> $crate::report::VerbGuide {
            fn option(arg: &clap::Arg) -> $crate::report::OptionGuide {
                let takes_value = arg.get_action().takes_values();
                let placeholder =
                    arg.get_value_names().and_then(<[_]>::first).map_or(arg.get_id().as_str(), |name| name);
                let choices = arg.get_possible_values().into_iter().filter(|_| takes_value);
                $crate::report::OptionGuide {
                    name: arg.get_long().map_or(placeholder.into(), |long| format!("--{long}")),
                    value: (takes_value && !arg.is_positional()).then(|| placeholder.into()),
                    help: arg.get_help().map(ToString::to_string).unwrap_or_default(),
                    required: arg.is_required_set(),
                    default: arg
                        .get_default_values()
                        .first()
                        .filter(|_| takes_value)
                        .map(|value| value.to_string_lossy().into()),
                    choices: choices.map(|choice| choice.get_name().into()).collect(),
                }
            }

            command.build();
            let usage = command.render_usage().to_string();
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            $crate::report::VerbGuide {
                name: command.get_name().into(),
                about: command.get_about().map(ToString::to_string).unwrap_or_default(),
                usage: usage
                    .trim_start_matches("Usage:")
                    .lines()
                    .map(str::trim)
                    .collect::<Vec<_>>()
                    .join("\n"),
                examples: examples
                    .lines()
                    .filter_map(|line| line.strip_prefix("  "))
                    .map(Into::into)
                    .collect(),
                options: command.get_arguments().filter(|arg| arg.get_id() != "help").map(option).collect(),
                verbs: command.get_subcommands().cloned().map($name).collect(),
            }
        }
    };
}
