//! `new`: a whole game to start from.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use ressort_formats::files::write_whole;
use ressort_formats::frontend::argument::for_shell;
use ressort_formats::frontend::resolved;
use ressort_formats::frontend::serde::{self, Serialize};
use ressort_formats::{Failure, Status};

use super::Bench;
use super::package::quoted;

type Files = &'static [(&'static str, &'static [u8])];

/// Each file of a folder of `templates`, by its path there.
macro_rules! files {
    ($template:literal: $($folder:literal { $($file:literal)+ })+) => {
        &[$($((concat!($folder, $file), include_bytes!(concat!("../../templates/", $template, "/", $folder, $file))),)+)+]
    };
}

const COMMON: Files = files!("common":
    "" { "Cargo.toml.in" "README.md" "build.rs" "ci.yml" "gitignore" "rustfmt.toml.in" "src/main.rs" "tests/levels.rs" }
    "assets/sounds/" { "dash.sfx" "defeat.sfx" "hurt.sfx" "music.sfx" "open.sfx" "save.sfx" "take.sfx" }
    "assets/sprites/" { "flag.spr" "hud.spr" "key.spr" "sign.spr" "slime.spr" "star.spr" }
);
const PLATFORMER: Files = files!("platformer":
    "" { "assets/prefabs.rml" "replays/win.rr" "src/lib.rs" "src/rules.rs" "src/screen.rs" }
    "assets/rooms/" { "cave.art" "cave.rml" "distance.png" "meadow.art" "meadow.rml" "tiles.png" }
    "assets/sounds/" { "jump.sfx" "land.sfx" "splash.sfx" }
    "assets/sprites/" { "door.spr" "effects.spr" "hero.spr" }
);
const TOP_DOWN: Files = files!("topdown":
    "" { "assets/prefabs.rml" "assets/sounds/swing.sfx" "replays/win.rr" "src/lib.rs" "src/rules.rs" "src/screen.rs" }
    "assets/rooms/" { "garden.art" "garden.rml" "tiles.png" "vault.art" "vault.rml" }
    "assets/sprites/" { "door.spr" "effects.spr" "hero.spr" }
);
const CRATES: [&str; 4] = ["ressort-core", "ressort-formats", "ressort-cli", "ressort-sdl"];
/// What Rust or cargo would refuse as the name of a program and its library.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core crate deps do dyn else enum examples extern false \
    final fn for gen if impl in incremental let levels loop macro match mod move mut override priv proc_macro pub ref return self static std struct super \
    test trait true try type typeof unsafe unsized use virtual where while yield ressort_core ressort_formats ressort_cli ressort_sdl";

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Template {
    /// Seen from the side, with a hero that runs and jumps
    Platformer,
    /// Seen from above, with a hero that walks and swings
    #[value(alias = "top-down")]
    Topdown,
}

#[derive(Debug, Args)]
pub(crate) struct New {
    /// The folder to make. Its name is the game's
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// What kind of game
    #[arg(long, value_enum, ignore_case = true, default_value = "platformer")]
    template: Template,
    /// The engine's checkout or git URL. By default it is the checkout that this program was built from
    #[arg(long, value_name = "PATH-OR-GIT-URL")]
    engine: Option<String>,
}

#[derive(Serialize)]
#[serde(crate = "self::serde")]
struct NewReport {
    ok: bool,
    name: String,
    folder: String,
    files: usize,
    next: String,
}

impl New {
    /// The package's name.
    fn name(&self) -> Result<String, Failure> {
        let whole = std::path::absolute(&self.folder).unwrap_or_default();
        let name = whole
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        let is_plain = name.starts_with(|it: char| it.is_ascii_alphabetic())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
        if !is_plain
            || name.len() > 64
            || RESERVED.split_whitespace().any(|it| it == name.replace('-', "_"))
        {
            let fix = "start with a letter, keep to a-z, digits, - and _, and avoid Rust's own words, as in moon-cave";
            return Err(Failure::new(
                format!("a package cannot be called `{}`", ressort_core::Excerpt(&name)),
                fix,
            )
            .usage());
        }
        Ok(name)
    }

    /// What the manifest says of each of [`CRATES`].
    fn dependencies(&self) -> Result<Vec<String>, Failure> {
        let engine = self.engine.as_deref().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
        if engine.contains("://") {
            return Ok(vec![format!("git = {}", quoted(engine)); CRATES.len()]);
        } else if let Some((host, path)) =
            engine.split_once(':').filter(|it| it.0.contains('@') && !Path::new(engine).exists())
        {
            return Ok(vec![
                format!("git = {}", quoted(&format!("ssh://{host}/{path}")));
                CRATES.len()
            ]);
        }
        let dependency = |name: &str| {
            let folder = Some(resolved(&Path::new(engine).join(name)))
                .filter(|it| it.join("Cargo.toml").is_file());
            Some(format!("path = {}", quoted(folder?.to_str()?)))
        };
        CRATES.into_iter().map(dependency).collect::<Option<_>>().ok_or_else(|| {
            Failure::new("the engine is not here", "give its checkout or its git URL with --engine")
                .in_file(engine)
        })
    }

    /// Each file of the project, by its path there.
    fn files(&self, name: &str) -> Result<Vec<(&'static str, Vec<u8>)>, Failure> {
        let (own, buttons) = match self.template {
            Template::Platformer => (PLATFORMER, "The arrows run and climb, and Space jumps."),
            Template::Topdown => (TOP_DOWN, "The arrows walk, and X swings."),
        };
        let title = name
            .split(['-', '_'])
            .filter_map(|it| it.split_at_checked(1))
            .map(|it| it.0.to_uppercase() + it.1);
        let mut swaps = vec![
            ("BUTTONS".to_owned(), buttons.to_owned()),
            ("My Game".into(), Vec::from_iter(title).join(" ")),
        ];
        swaps.extend([("my_game".into(), name.replace('-', "_")), ("my-game".into(), name.into())]);
        swaps.extend(CRATES.iter().map(|it| format!("ENGINE({it})")).zip(self.dependencies()?));
        let fill = |&(path, bytes): &(&'static str, &[u8])| {
            let path = match path {
                "ci.yml" => ".github/workflows/ci.yml",
                "gitignore" => ".gitignore",
                other => other.trim_end_matches(".in"),
            };
            let text = str::from_utf8(bytes).map(|text| {
                swaps.iter().fold(text.to_owned(), |text, it| text.replace(&it.0, &it.1))
            });
            (path, text.map_or(bytes.into(), String::into_bytes))
        };
        Ok(COMMON.iter().chain(own).map(fill).collect())
    }
}

impl Bench<'_, '_> {
    pub(super) fn start_game(&mut self, args: &New) -> Result<Status, Failure> {
        let (name, folder) = (args.name()?, &args.folder);
        let was_there = folder.symlink_metadata().is_ok();
        let is_free = |mut entries: std::fs::ReadDir| {
            entries.all(|it| it.is_ok_and(|it| it.file_name() == ".git"))
        };
        if was_there && !folder.read_dir().is_ok_and(is_free) {
            return Err(Failure::new(
                "something is already there",
                "choose another name, or an empty folder",
            )
            .in_file(folder.display()));
        }
        let files = args.files(&name)?;
        if let Err(failure) =
            files.iter().try_for_each(|(path, bytes)| write_whole(folder.join(path), bytes))
        {
            // Half a project would stand in the way of another try.
            for top in
                files.iter().filter_map(|it| it.0.split('/').next()).map(|it| folder.join(it))
            {
                let _ = std::fs::remove_dir_all(&top).or_else(|_| std::fs::remove_file(&top));
            }
            let _ = (!was_there).then(|| std::fs::remove_dir(folder));
            return Err(failure);
        }
        let folder = folder.display().to_string();
        let next = format!("cd {} && cargo run", for_shell(&folder));
        self.finish(&NewReport { ok: true, name, folder, files: files.len(), next })
    }
}
