//! The upgrade steps in `CHANGELOG.md`. `CONTRIBUTING.md` says how to write one.

/// What a user of the release has to change.
#[derive(Debug)]
pub struct Changelog {
    /// Each name or usage in the first cell of a row whose second says what to do.
    changed: Vec<String>,
    /// The old and the new text of each edit in a `diff` block.
    edits: Vec<[String; 2]>,
}

impl Changelog {
    /// The repository's.
    pub fn read() -> Self {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../CHANGELOG.md");
        Self::parse(&std::fs::read_to_string(path).expect("CHANGELOG.md is missing"))
    }

    /// The steps in `text`.
    pub fn parse(text: &str) -> Self {
        let rows = text.lines().filter_map(|line| line.strip_prefix('|')?.split_once('|'));
        let steps = rows.filter(|(_, step)| step.contains(char::is_alphabetic));
        let changed = steps.flat_map(|(was, _)| was.split('`').skip(1).step_by(2));
        let blocks = text.split("```diff\n").skip(1).filter_map(|rest| rest.split("```").next());
        let edits = blocks.flat_map(|block| block.split("\n\n")).map(|edit| {
            let side =
                |mark| edit.lines().filter_map(|line| line.strip_prefix(mark)).collect::<Vec<_>>();
            [side('-').join("\n"), side('+').join("\n")]
        });
        let edits = edits.filter(|[old, _]| !old.is_empty()).collect();
        Self { changed: changed.map(Into::into).collect(), edits }
    }

    /// Whether a step names the item at `path`, or one that it is in, by two or more parts of its path.
    pub fn covers_name(&self, path: &str) -> bool {
        let path = format!("::{path}::");
        self.changed.iter().any(|name| name.contains("::") && path.contains(&format!("::{name}::")))
    }

    /// Whether a step names the verb or the flag in `usage`, such as `demoman solve --memory`.
    pub fn covers_usage(&self, usage: &str) -> bool {
        let usage = format!(" {usage} ");
        let is_whole = |words: &&String| words.contains(' ') || words.starts_with("--");
        self.changed.iter().filter(is_whole).any(|words| usage.contains(&format!(" {words} ")))
    }

    /// A program or a transcript of the release, after every edit.
    pub fn upgrade(&self, text: &str) -> String {
        self.edits.iter().fold(text.into(), |text, [old, new]| text.replace(old, new))
    }
}
