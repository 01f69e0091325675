//! Telling the formats apart, and their versions.

use alloc::format;

use ressort_core::Diagnostic;

use super::lexer::ends_bare_item;
use super::{Directive, Line};

/// A kind of file, known by its first keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    pub(crate) keyword: &'static str,
    noun: &'static str,
    /// The newest that this build reads. A writer takes the oldest that can say what it has to.
    pub(crate) version: u32,
}

impl Format {
    pub(crate) const SCENE: Self = Self::first("scene", "a scene").up_to(2);
    pub(crate) const ART: Self = Self::first("art", "a level's art");
    pub(crate) const RULES: Self = Self::first("rules", "a map's rules");
    pub(crate) const SPRITE: Self = Self::first("sprite", "a sprite").up_to(2);
    pub(crate) const REPLAY: Self = Self::first("replay", "a replay").up_to(2);
    pub(crate) const SAVE: Self = Self::first("save", "a save");
    pub(crate) const SETTINGS: Self = Self::first("settings", "a player's settings");
    pub(crate) const GRID: Self = Self::first("grid", "a grid");
    pub(crate) const SILHOUETTE: Self = Self::first("sil", "a silhouette");
    pub(crate) const PROJECT: Self = Self::first("project", "a project");
    pub(crate) const REQUEST: Self = Self::first("request", "a request");
    pub(crate) const RIG: Self = Self::first("rig", "a rig");
    pub(crate) const MOTION: Self = Self::first("motion", "a motion").up_to(2);
    pub(crate) const RECIPE: Self = Self::first("anim", "an animation's recipe");
    pub(crate) const JUDGEMENTS: Self = Self::first("taste", "a file of judgements");
    pub(crate) const SOUND: Self = Self::first("sound", "a sound");
    pub(crate) const TRACE: Self = Self::first("trace", "a trace");
    pub(crate) const INI: Self = Self::first("[", "an .ini file");
    const ALL: [Self; 16] = [
        Self::SETTINGS,
        Self::ART,
        Self::RULES,
        Self::SAVE,
        Self::TRACE,
        Self::SOUND,
        Self::JUDGEMENTS,
        Self::SCENE,
        Self::SPRITE,
        Self::REPLAY,
        Self::SILHOUETTE,
        Self::PROJECT,
        Self::REQUEST,
        Self::RIG,
        Self::MOTION,
        Self::RECIPE,
    ];

    const fn first(keyword: &'static str, noun: &'static str) -> Self {
        Self { keyword, noun, version: 1 }
    }

    pub(crate) const fn up_to(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// The format that `text` says it is in.
    #[cfg(any(feature = "frontend", all(feature = "files", feature = "ldtk", feature = "tiled")))]
    pub(crate) fn of_text(text: &str) -> Option<Self> {
        super::lines(text).find(|line| !line.is_silent(Directive::COMMENTS)).and_then(Self::of)
    }

    /// The format of a file that starts with `line`.
    pub(crate) fn of(line: Line<'_>) -> Option<Self> {
        if line.trimmed().text.starts_with('{') {
            return line.text.contains("\"grid\"").then_some(Self::GRID);
        } else if line
            .trimmed()
            .text
            .strip_prefix('[')
            .is_some_and(|it| it.starts_with(char::is_alphabetic))
        {
            return Some(Self::INI);
        }
        let first = line.trimmed().text.split(ends_bare_item).next()?;
        Self::ALL.into_iter().find(|format| first.eq_ignore_ascii_case(format.keyword))
    }

    /// The error for a file that starts with `line`, and so is not of this format.
    pub(crate) fn not_this(self, line: Line<'_>, fix: &str) -> Diagnostic {
        if let Err(undecoded) = line.check_decoded(line.text.split(';').next().map_or(0, str::len))
        {
            return undecoded;
        }
        let refusal = match Self::of(line) {
            Some(other) => Diagnostic::new(
                format!("this is {}, not {}", other.noun, self.noun),
                format!("give {}", self.noun),
            ),
            None => Diagnostic::new(format!("this is not {}", self.noun), fix),
        };
        refusal.at(line.trimmed().place)
    }

    pub(crate) fn check_version(self, version: u32) -> Result<(), Diagnostic> {
        let Self { noun, version: newest, .. } = self;
        if version <= newest {
            return Ok(());
        }
        let problem = format!(
            "this is {noun} of version {version}, and this build reads up to version {newest}"
        );
        Err(Diagnostic::new(problem, "open it with a newer build"))
    }

    /// Reads the first directive, and checks that it opens a file of this format and version.
    pub(crate) fn open<'a>(
        self,
        lines: &mut impl Iterator<Item = Line<'a>>,
    ) -> Result<Directive<'a>, Diagnostic> {
        let fix = format!("start it with `{}`", self.keyword);
        let Some(line) = lines.find(|line| !line.is_silent(Directive::COMMENTS)) else {
            return Err(Diagnostic::new(
                format!("the file is empty, so it is not {}", self.noun),
                fix,
            ));
        };
        if Self::of(line) != Some(self) {
            return Err(self.not_this(line, &fix));
        }
        let mut directive = Directive::parse(line)?;
        if let Some(value) = directive.take("version") {
            let checked = self.check_version(value.whole(1..=u32::MAX)?);
            checked.map_err(|error| value.refuse(error.problem, error.fix))?;
        }
        Ok(directive)
    }
}
