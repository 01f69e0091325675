//! A program's whole surface, for an agent to read.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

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

/// A program's commands and exit statuses.
#[derive(Clone, Debug, Serialize)]
pub struct Guide {
    #[serde(flatten)]
    program: VerbGuide,
    exit_statuses: BTreeMap<String, &'static str>,
}

impl Guide {
    /// The guide to `program`.
    pub fn new(program: VerbGuide) -> Self {
        let statuses = [
            (Status::Done, "done"),
            (Status::Failed, "an input is unreadable or invalid, or an output cannot be written"),
            (Status::Usage, "wrong usage"),
            (Status::CheckFailed, "the check ran and said no"),
        ];
        let exit_statuses =
            statuses.map(|(status, meaning)| (status.code().to_string(), meaning)).into();
        Self { program, exit_statuses }
    }
}

/// Defines a function that gives the [`VerbGuide`] of a `clap::Command`, so that no guide can fall
/// behind. It is a macro because both frontends need it, and this crate does not depend on clap.
#[doc(hidden)]
#[macro_export]
macro_rules! guide_from_clap {
    ($visibility:vis fn $name:ident) => {
        $visibility fn $name(mut command: clap::Command) -> $crate::frontend::VerbGuide {
            fn option(arg: &clap::Arg) -> $crate::frontend::OptionGuide {
                let takes_value = arg.get_action().takes_values();
                let placeholder =
                    arg.get_value_names().and_then(<[_]>::first).map_or(arg.get_id().as_str(), |name| name);
                let (choices, defaults) = match takes_value {
                    true => (arg.get_possible_values(), arg.get_default_values()),
                    false => (Vec::new(), &[][..]),
                };
                $crate::frontend::OptionGuide {
                    name: arg.get_long().map_or(placeholder.into(), |long| format!("--{long}")),
                    value: (takes_value && !arg.is_positional()).then(|| placeholder.into()),
                    help: arg.get_help().map(ToString::to_string).unwrap_or_default(),
                    required: arg.is_required_set(),
                    default: defaults.first().map(|value| value.to_string_lossy().into()),
                    choices: choices.iter().map(|choice| choice.get_name().into()).collect(),
                }
            }

            command.build();
            let usage = command.render_usage().to_string();
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            $crate::frontend::VerbGuide {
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
