//! The guide is derived from clap's description, so it cannot fall behind.

use clap::{Arg, Command};
use ressort_formats::report::{OptionGuide, VerbGuide};

pub(crate) fn of(mut command: Command) -> VerbGuide {
    command.build();
    let usage = command.render_usage().to_string();
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    VerbGuide {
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
        verbs: command.get_subcommands().cloned().map(of).collect(),
    }
}

fn option(arg: &Arg) -> OptionGuide {
    let takes_value = arg.get_action().takes_values();
    let placeholder =
        arg.get_value_names().and_then(<[_]>::first).map_or(arg.get_id().as_str(), |name| name);
    let choices = arg.get_possible_values().into_iter().filter(|_| takes_value);
    OptionGuide {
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
