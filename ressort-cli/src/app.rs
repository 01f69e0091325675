//! A game as a program.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches, value_parser};
use ressort_core::sim::Scene;
use ressort_core::view::{Platform, PlatformError, Playable, WindowSpec};
use ressort_formats::frontend::Guide;
use ressort_formats::{Assets, Failure, Status};

use crate::args::lab::Lab;
use crate::args::{DRAWING_VERBS, Drive, Line, STARTING_VERBS, Shot, Verb};
use crate::report::GameGuide;
use crate::verbs::Context;
use crate::{Console, guide, program};

const ART_FROM: &str = "ressort.art-from";

/// Opens a window, lends it to a function, and closes it. `ressort_sdl::with_window` is one.
pub type Opener =
    fn(&WindowSpec<'_>, &mut dyn FnMut(&mut dyn Platform)) -> Result<(), PlatformError>;

type VerbAction = Box<dyn Fn(&ArgMatches, &mut Console<'_>) -> Result<Status, Failure>>;
type SceneLoad = Box<dyn Fn(&ArgMatches) -> Result<Vec<Scene>, Failure>>;
pub(crate) type SceneEdit = Box<dyn Fn(&ArgMatches, &mut Scene) -> Result<(), Failure>>;

pub(crate) type ViewEdit<G> =
    Box<dyn Fn(&ArgMatches, &mut <G as Playable>::View) -> Result<(), Failure>>;

/// The common verbs for the game `G`, and any that it adds.
///
/// ```
/// use ressort_cli::clap::{Arg, Command};
/// use ressort_cli::{App, Status};
/// # fn app<Mine: ressort_core::view::Playable>() -> App<Mine> {
///
/// App::<Mine>::new("1.0.0")
///     .verb(Command::new("credits"), |_, console| console.text("By us").map(|()| Status::Done))
///     .flag(Arg::new("moon").long("moon").num_args(0), |flags, scene| {
///         scene.gravity /= if flags.get_flag("moon") { 6 } else { 1 };
///         Ok(())
///     })
/// # }
/// ```
pub struct App<G: Playable> {
    command: Command,
    window: Option<Opener>,
    assets: Option<&'static Assets>,
    verbs: Vec<(String, VerbAction)>,
    edits: Vec<SceneEdit>,
    view_edits: Vec<ViewEdit<G>>,
    /// The ids of the flags that they read.
    view_flags: Vec<String>,
    flag_verbs: Vec<(String, VerbAction)>,
    scene_flags: Vec<(String, SceneLoad)>,
}

impl<G: Playable> App<G> {
    /// The program with no window, so only its headless verbs work. `--version` prints `version`.
    pub fn new(version: &'static str) -> Self {
        let command = Line::command().name(G::ID).about(G::TITLE).version(version);
        let art_from = Arg::new(ART_FROM)
            .long("art-from")
            .value_name("F")
            .value_parser(value_parser!(PathBuf));
        let art_from = art_from.help("Show a replay or a save in the art of this level's file");
        Self {
            command,
            window: None,
            assets: None,
            verbs: Vec::new(),
            edits: Vec::new(),
            view_edits: Vec::new(),
            view_flags: Vec::new(),
            flag_verbs: Vec::new(),
            scene_flags: Vec::new(),
        }
        .with_flags(&[art_from], &DRAWING_VERBS)
    }

    /// Its command line, with the program's name in each example.
    fn command(&self) -> Command {
        fn personalise(command: Command, name: &str) -> Command {
            let examples = command
                .get_after_help()
                .map(|help| help.to_string().replace("  GAME", &format!("  {name}")));
            command
                .after_help(examples.unwrap_or_default())
                .mut_subcommands(|it| personalise(it, name))
        }
        let name = self.command.get_name();
        personalise(self.command.clone().bin_name(name), name)
    }

    /// Lets `--watch` take up each edit to these `assets` and to the game's source, at the same moment of play.
    #[must_use]
    pub fn assets(self, assets: &'static Assets) -> Self {
        let command = self.command.mut_arg("watch", Self::watching).mut_subcommand("play", |it| {
            it.mut_args(|it| if it.get_id() == "watch" { Self::watching(it) } else { it })
        });
        Self { command, assets: Some(assets), ..self }
    }

    fn watching(flag: Arg) -> Arg {
        flag.requires(clap::builder::Resettable::Reset)
            .help("Take up each edit to assets/ and src/, at the same moment of play")
    }

    /// Adds a window for `play` and `replay`.
    #[must_use]
    pub fn window(self, opener: Opener) -> Self {
        Self { window: Some(opener), ..self }
    }

    /// Adds a verb of the game's own. It takes the place of a common one of that name, so no
    /// verb that a later engine adds can break a game.
    #[must_use]
    pub fn verb(
        mut self,
        verb: Command,
        action: impl Fn(&ArgMatches, &mut Console<'_>) -> Result<Status, Failure> + 'static,
    ) -> Self {
        self.verbs.push((verb.get_name().into(), Box::new(action)));
        let name = verb.get_name().to_owned();
        let command = match self.command.find_subcommand(&name) {
            Some(_) => self.command.mut_subcommand(name, |_| verb),
            None => self.command.subcommand(verb),
        };
        Self { command, ..self }
    }

    /// Adds a flag of the game's own to every verb that starts a run.
    ///
    /// A flag acts by editing the scene, because all that shapes a run must be in its replay, and so it does
    /// nothing to a run that is loaded. Where
    /// one of the game's flags is spelled as a common one, that one becomes `--engine-NAME`.
    #[must_use]
    pub fn flag(
        mut self,
        flag: Arg,
        edit: impl Fn(&ArgMatches, &mut Scene) -> Result<(), Failure> + 'static,
    ) -> Self {
        self.edits.push(Box::new(edit));
        self.with_flags(&[flag], &STARTING_VERBS)
    }

    /// Adds a flag that brings more scenes, such as those of a folder. When it is given,
    /// they replace the game's own: the first is the default, and `--scene` can name the others.
    /// They travel inside replays.
    #[must_use]
    pub fn scenes_flag(
        mut self,
        flag: Arg,
        load: impl Fn(&ArgMatches) -> Result<Vec<Scene>, Failure> + 'static,
    ) -> Self {
        self.scene_flags.push((flag.get_id().to_string(), Box::new(load)));
        self.with_flags(&[flag], &[&STARTING_VERBS[..], &["scene", "rebase"]].concat())
    }

    /// Puts `flags` on the bare program and on these `verbs`. One flag can be added for several ends.
    fn with_flags(self, flags: &[Arg], verbs: &[&str]) -> Self {
        let add = |command: Command, flag: &Arg| {
            if command.get_arguments().any(|known| known.get_id() == flag.get_id()) {
                return command;
            }
            let give_way =
                |known: Arg| match known.get_long().filter(|&long| Some(long) == flag.get_long()) {
                    Some(long) => known.clone().long(format!("engine-{long}")),
                    None => known,
                };
            command.mut_args(give_way).arg(flag)
        };
        let command = flags.iter().fold(self.command, add).mut_subcommands(|verb| {
            if verbs.contains(&verb.get_name()) { flags.iter().fold(verb, add) } else { verb }
        });
        Self { command, ..self }
    }

    /// Adds flags that change only how a run looks, such as a figure's art. They are on
    /// `replay` too, and are no part of a recording. `edit` is called only if one of them is given.
    #[must_use]
    pub fn view_flags(
        mut self,
        flags: &[Arg],
        edit: impl Fn(&ArgMatches, &mut G::View) -> Result<(), Failure> + 'static,
    ) -> Self {
        self.view_edits.push(Box::new(edit));
        self.view_flags.extend(flags.iter().map(|flag| flag.get_id().to_string()));
        self.with_flags(flags, &DRAWING_VERBS)
    }

    /// Adds a flag that does something of its own instead of playing.
    #[must_use]
    pub fn action_flag(
        mut self,
        flag: Arg,
        action: impl Fn(&ArgMatches, &mut Console<'_>) -> Result<Status, Failure> + 'static,
    ) -> Self {
        self.flag_verbs.push((flag.get_id().to_string(), Box::new(action)));
        self.with_flags(&[flag], &[])
    }

    /// Does what the process's arguments ask. Help and errors call the program what its file is called.
    pub fn run(mut self) -> ExitCode {
        let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
        let name =
            program.file_name().and_then(|it| it.to_str()).map(|it| it.trim_end_matches(".exe"));
        self.command = self.command.name(name.unwrap_or(G::ID).to_owned());
        Console::main(|arguments, console| self.run_with(arguments, console))
    }

    /// Does what `arguments` ask, without the program's name. A test can call this directly.
    pub fn run_with(
        &self,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        console: &mut Console<'_>,
    ) -> Status {
        program::run(self.command(), arguments, console, |matches, console| {
            self.dispatch(matches, console)
        })
    }

    fn dispatch(&self, matches: &ArgMatches, console: &mut Console<'_>) -> Result<Status, Failure> {
        let (name, flags) = matches.subcommand().unwrap_or(("", matches));
        if let Some((_, action)) = self.verbs.iter().find(|(own, _)| own == name) {
            return action(flags, console);
        }
        let is_given = |id: &String| {
            flags.try_contains_id(id).unwrap_or(false)
                && flags.value_source(id) == Some(ValueSource::CommandLine)
        };
        if let Some((_, action)) = self.flag_verbs.iter().find(|(id, _)| is_given(id)) {
            return action(flags, console);
        }
        let view_edits =
            if self.view_flags.iter().any(is_given) { &self.view_edits[..] } else { &[] };
        let Line { verb, play, shot, at } = Line::from_arg_matches(matches)
            .map_err(|mistake| program::misuse(self.command.get_name(), &mistake))?;
        let verb = verb.unwrap_or(match shot {
            Some(out) => {
                let drive = Drive::default();
                Verb::Shot(Shot {
                    out,
                    at,
                    scale: 1,
                    title: false,
                    inspect: None,
                    replay: None,
                    start: play.start,
                    drive,
                })
            }
            None => Verb::Play(play),
        });
        let (shipped, edits) = (G::scenes()?, &self.edits);
        let given = self.scene_flags.iter().filter(|(id, _)| is_given(id));
        let offered = given.map(|(_, load)| load(flags)).collect::<Result<Vec<_>, _>>()?.concat();
        let mut context = Context::<G> {
            console,
            window: self.window,
            assets: self.assets,
            program: self.command.get_name(),
            shipped,
            offered,
            edits,
            view_edits,
            flags,
            levels: Default::default(),
        };
        if let Ok(Some(path)) = flags.try_get_one::<PathBuf>(ART_FROM) {
            context.take_art_from(path)?;
        }
        match verb {
            Verb::Play(args) => context.play(&args),
            Verb::Replay(args) => context.replay(&args),
            Verb::Verify(args) => context.verify(&args),
            Verb::Sim(args) => context.simulate(&args),
            Verb::Shot(args) => context.shot(&args),
            Verb::Scene(args) => context.describe(&args),
            Verb::Audio(args) => context.audio(&args),
            Verb::Lab(Lab::Film(args)) => context.film(&args),
            Verb::Lab(Lab::Trace(args)) => context.trace(&args),
            Verb::Lab(Lab::Diff(args)) => context.diff(&args),
            Verb::Lab(Lab::Synctest(args)) => context.synctest(&args),
            Verb::Lab(Lab::Solve(args)) => context.solve(&args),
            Verb::Lab(Lab::Hunt(args)) => context.hunt(&args),
            Verb::Lab(Lab::Prove(args)) => context.prove(&args),
            Verb::Lab(Lab::Audit(args)) => context.audit(&args),
            Verb::Lab(Lab::Timing(args)) => context.timing(&args),
            Verb::Lab(Lab::Shrink(args)) => context.shrink(&args),
            Verb::Lab(Lab::Rebase(args)) => context.rebase(&args),
            Verb::Lab(Lab::Recheck(args)) => context.recheck(&args),
            Verb::Lab(Lab::Pack(args)) => context.pack(&args),
            Verb::Lab(Lab::Unpack(args)) => context.unpack(&args),
            Verb::Guide => {
                let guide = GameGuide::new::<G>(Guide::new(guide::of(self.command())))?;
                context.console.report(&guide).map(|()| Status::Done)
            }
        }
    }
}

impl<G: Playable> core::fmt::Debug for App<G> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("App").field("game", &G::ID).finish_non_exhaustive()
    }
}
