//! Reading the examples in the manual.

use crate::program::Ran;
use crate::repository;

/// What follows the opening fence of each block in a page, and the text in it.
pub fn examples(page: &str) -> Vec<(String, String)> {
    blocks(&std::fs::read_to_string(repository(page)).unwrap())
}

/// What follows the opening fence of each block in `text`, and the text in it.
pub fn blocks(text: &str) -> Vec<(String, String)> {
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.map(|(language, body)| (language.trim().into(), body.into())).collect()
}

/// Each command of a `console` block, and what it is shown to print.
pub fn steps(block: &str) -> impl Iterator<Item = (&str, &str)> {
    let steps = block.strip_prefix("$ ").unwrap().trim_end().split("\n$ ");
    steps.map(|step| step.split_once('\n').unwrap_or((step, "")))
}

/// The status that a command is shown to end with: 0, unless its line ends in `# exits 90` or the like.
pub fn shown_status(command: &str) -> i32 {
    command.rsplit_once("# exits ").map_or(0, |(_, status)| status.parse().unwrap())
}

/// Has `shell` run each command of a `console` block, and compares its exit status and what it prints.
/// `…` stands for anything.
#[track_caller]
pub fn assert_transcript(block: &str, shell: impl Fn(&str) -> Ran) {
    for (command, shown) in steps(block) {
        let ran = shell(command);
        assert_eq!(ran.code, shown_status(command), "$ {command}\n{}{}", ran.out, ran.err);
        let mut rest = ran.out.trim_end();
        for (number, piece) in shown.split('…').map(|piece| piece.trim_matches('\n')).enumerate()
        {
            let found = rest.find(piece).filter(|&at| at == 0 || number > 0);
            rest = &rest[found.unwrap_or_else(|| panic!("$ {command}\n{}{}", ran.out, ran.err))
                + piece.len()..];
        }
        assert!(rest.is_empty() || shown.ends_with('…'), "$ {command}\n{}", ran.out);
    }
}
