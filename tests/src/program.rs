//! Running commands, in this process or as the real program.

use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use ressort_cli::{App, Console, Status};
use ressort_core::art::Sprite;
use ressort_core::sim::Game;
use ressort_core::view::Playable;
use serde_json::Value;
use tempfile::TempDir;

/// What a command printed, and how it ended.
#[derive(Debug)]
pub struct Ran {
    /// Its exit status.
    pub code: i32,
    /// Its standard output.
    pub out: String,
    /// Its standard error.
    pub err: String,
}

impl Ran {
    /// Every line of its output, each of which must be JSON.
    pub fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap_or_else(|e| panic!("{e}: {line}")))
            .collect()
    }

    /// The lines of JSON among its output, merged into one object, once it has exited with `code`.
    #[track_caller]
    pub fn facts(&self, code: i32) -> Value {
        assert_eq!(self.code, code, "{self:#?}");
        let objects = self
            .out
            .lines()
            .filter_map(|line| serde_json::from_str::<serde_json::Map<_, _>>(line).ok());
        Value::Object(objects.flatten().collect())
    }

    /// Its last line, once it has exited with `code`.
    #[track_caller]
    pub fn expect(&self, code: i32) -> Value {
        assert_eq!(self.code, code, "{self:#?}");
        self.lines().pop().unwrap_or_else(|| panic!("nothing was printed: {self:#?}"))
    }

    /// Its error message, once it has exited with `code`.
    #[track_caller]
    pub fn error(&self, code: i32) -> String {
        let line = self.expect(code);
        assert_eq!(line["ok"], false, "{self:#?}");
        assert!(self.err.starts_with("error"), "{self:#?}");
        line["error"].as_str().unwrap().into()
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

fn captured(run: impl FnOnce(&mut Console<'_>) -> Status) -> Ran {
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let code = run(&mut Console::new(&mut out, &mut err)).code().into();
    Ran { code, out: String::from_utf8(out).unwrap(), err: String::from_utf8(err).unwrap() }
}

/// Runs `app` in this process.
pub fn run_app<G: Playable>(app: &App<G>, arguments: &[&str]) -> Ran {
    captured(|console| app.run_with(arguments, console))
}

/// Runs the toolchain in this process.
pub fn ressort(arguments: &[&str]) -> Ran {
    captured(|console| ressort_cli::toolchain::run_with(arguments, console))
}

/// A game whose verbs a test can run. Each is compiled once, and optimised.
pub trait Tested: Playable {
    /// Runs them with no window. A game that ships does so as its real program.
    fn run(arguments: &[&str]) -> Ran {
        program(Self::ID).args(arguments).output().unwrap().into()
    }
}

impl Tested for demoman::Demoman {}
impl Tested for depot::Depot {}
impl Tested for dusty::Dusty {}
impl Tested for roam::Roam {}
impl Tested for soldier::Soldier {}

macro_rules! in_this_process {
    ($($game:ty),+) => {
        $(impl Tested for $game {
            fn run(arguments: &[&str]) -> Ran {
                run_app(&App::<Self>::new("1.2.3"), arguments)
            }
        })+

        /// Runs the verbs of the game with this id, if it is one that only the tests have.
        pub fn run_named(game: &str, arguments: &[&str]) -> Option<Ran> {
            [$((<$game>::ID, <$game>::run as fn(&[&str]) -> Ran)),+].into_iter().find(|it| it.0 == game).map(|it| it.1(arguments))
        }
    };
}

in_this_process!(
    crate::toy::Toy,
    crate::shaky::Shaky,
    crate::halls::Halls,
    crate::keep::Keep,
    crate::vault::Vault
);

/// Runs the common verbs of `G`.
pub fn run<G: Tested>(arguments: &[&str]) -> Ran {
    G::run(arguments)
}

/// Where the real program called `name` is, built in the profile of the tests.
pub fn built(name: &str) -> PathBuf {
    static PROGRAMS: OnceLock<Vec<PathBuf>> = OnceLock::new();
    let programs = PROGRAMS.get_or_init(|| {
        let mut build = Command::new(env!("CARGO"));
        build.args([
            "build",
            "--quiet",
            "--workspace",
            "--bins",
            "--examples",
            "--message-format=json",
        ]);
        let is_release = std::env::current_exe().unwrap().starts_with(target().join("release"));
        build.args(is_release.then_some("--release"));
        let built = Ran::from(build.current_dir(crate::repository("")).output().unwrap());
        assert_eq!(built.code, 0, "{}", built.err);
        built
            .lines()
            .iter()
            .filter_map(|line| line["executable"].as_str().map(Into::into))
            .collect()
    });
    programs.iter().find(|path| path.file_stem() == Some(name.as_ref())).unwrap().clone()
}

/// The folder that cargo builds in.
pub fn target() -> PathBuf {
    // A test is `PROFILE/deps/NAME` there.
    std::env::current_exe().unwrap().ancestors().nth(3).unwrap().into()
}

/// The real `demoman`, with no display to find.
pub fn demoman() -> Command {
    program("demoman")
}

/// The real program called `name`, with no display to find.
pub fn program(name: &str) -> Command {
    let mut command = Command::new(built(name));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"] {
        command.env_remove(variable);
    }
    // A test is never heard.
    command.env("SDL_AUDIODRIVER", "dummy");
    command
}

/// A folder that is removed when the test ends.
#[derive(Debug)]
pub struct Folder(TempDir);

impl Default for Folder {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Folder {
    /// The path of `name` in it.
    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    /// Writes a file, and returns its path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::create_dir_all(self.0.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    /// Has a shell run `line` in it, with the real programs on the path.
    pub fn shell(&self, line: &str) -> Ran {
        let path = format!(
            "{}:{}",
            built("ressort").parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        Command::new("sh")
            .args(["-c", line])
            .current_dir(&self.0)
            .env("PATH", path)
            .output()
            .unwrap()
            .into()
    }

    /// The sprite in a file.
    pub fn sprite(&self, name: &str) -> Sprite {
        ressort_formats::spr::parse(&self.read(name)).unwrap()
    }

    /// The text of a file.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of the files in it, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// The text of a file that a command wrote, without the comment that seals it.
#[track_caller]
pub fn unsealed(text: &str) -> &str {
    text.rsplit_once("; written by ressort ").expect("it has no seal").0
}
