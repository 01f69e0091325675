//! Reading the examples in the manual.

use crate::program::Ran;
use crate::repository;

/// What follows the opening fence of each block in a page, and the text in it.
pub fn examples(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.map(|(language, body)| (language.trim().into(), body.into())).collect()
}

/// Has `shell` run each command of a `console` block, and compares what it prints. `…` stands for anything.
#[track_caller]
pub fn assert_transcript(block: &str, shell: impl Fn(&str) -> Ran) {
    assert!(block.starts_with("$ "));
    for step in block[2..].trim_end().split("\n$ ") {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let ran = shell(command);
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
