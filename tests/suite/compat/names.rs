//! Every name in the release's API docs is still there, with the same types.
//!
//! It reads rustdoc's pages, whose addresses and anchors stay the same from one Rust to the next.

use std::collections::BTreeSet;
use std::path::Path;

use ressort_promises::Changelog;
use ressort_tests::program::target;

use super::{assert_none, keep_for_the_next_release, promised};

const CRATES: [&str; 4] = ["ressort_core", "ressort_formats", "ressort_cli", "ressort_sdl"];
/// How the anchors of a page's members start.
const MEMBERS: [&str; 6] =
    ["method.", "tymethod.", "associatedconstant.", "associatedtype.", "structfield.", "variant."];

/// The text between each `start` and the next `end`.
fn each_between<'a>(text: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0))
}

/// A declaration without what a caller cannot depend on: its layout, its parameters' names and its value.
fn signature(html: &str) -> String {
    let text: String =
        html.split('<').map(|part| part.split_once('>').map_or(part, |it| it.1)).collect();
    let text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    let text =
        text.replace("&#39;", "'").replace('ⓘ', "").replace('(', "( ").replace("where", " where");
    let is_value = text.contains("const ") && !text.contains("fn ");
    let declared = if is_value { text.split(" = ").next().unwrap() } else { &text };
    let is_noise = |word: &&str| {
        ["pub", "const", "mut"].contains(word)
            || word.strip_suffix(':').is_some_and(|name| !name.contains(char::is_uppercase))
    };
    let words: Vec<&str> = declared.split_whitespace().filter(|word| !is_noise(word)).collect();
    let line = words.join(" ").replace("( ", "(").replace(", )", ")");
    line.trim_end_matches([',', ';', ' ']).into()
}

/// A line for the item on a page, for each of its members, and for each trait that it has.
fn item(path: &str, kind: &str, page: &str) -> Vec<String> {
    let declaration = each_between(page, "item-decl\">", "</pre>").next().unwrap_or_default();
    let shown = if ["fn", "constant", "type"].contains(&kind) {
        signature(declaration)
    } else {
        kind.into()
    };
    let mut lines = vec![format!("{path}  {shown}")];
    let part_before =
        |text: &'_ str, id: &str| text.split(&format!("id=\"{id}")).next().unwrap().to_owned();
    let own = [
        "deref-methods",
        "trait-implementations\"",
        "synthetic-",
        "implementors\"",
        "foreign-impls\"",
        "aliased-type\"",
    ]
    .iter()
    .fold(page.to_owned(), |text, id| part_before(&text, id));
    for section in own.split(" id=\"").skip(1) {
        let (anchor, rest) = section.split_once('"').unwrap();
        let Some(name) = MEMBERS.iter().find_map(|kind| anchor.strip_prefix(kind)) else {
            continue;
        };
        let code = each_between(rest, "code-header\">", "</h").next();
        let code = if anchor.contains("field.") {
            each_between(rest, "<code>", "</code>").next()
        } else {
            code
        };
        let name = name.replace(".field.", "::");
        let required = if anchor.starts_with("tymethod.") { "required " } else { "" };
        lines.push(format!("{path}::{name}  {required}{}", signature(code.unwrap_or_default())));
    }
    let traits = each_between(page, "id=\"trait-implementations-list\"", "id=\"synthetic-").next();
    let names = each_between(traits.unwrap_or_default(), "id=\"impl-", "\"");
    let names = names.filter_map(|anchor| anchor.split(['-', '%']).next());
    lines.extend(
        names
            .filter(|name| !name.starts_with("Structural"))
            .map(|name| format!("{path}  impl {name}")),
    );
    lines
}

/// The lines of every item in the module whose pages are in `folder`.
fn module(path: &str, folder: &Path, lines: &mut BTreeSet<String>) {
    let read =
        |name: &str| std::fs::read_to_string(folder.join(name)).expect("run `./build.sh compat`");
    let index = read("index.html");
    lines.extend(
        each_between(&index, "id=\"reexport.", "\"").map(|name| format!("{path}::{name}  use")),
    );
    for link in each_between(&index, "<dt><a class=\"", "\" title")
        .filter_map(|it| it.split_once("\" href=\""))
    {
        match (link.1.strip_suffix("/index.html"), &link.1.split('.').collect::<Vec<_>>()[..]) {
            (Some(name), _) => module(&format!("{path}::{name}"), &folder.join(name), lines),
            (None, [kind, name, "html"]) => {
                lines.extend(item(&format!("{path}::{name}"), kind, &read(link.1)))
            }
            _ => panic!("rustdoc's pages have changed: {link:?}"),
        }
    }
}

#[test]
#[ignore = "needs the API docs, which `./build.sh compat` builds"]
fn every_name_in_the_releases_api_docs_is_still_there_with_its_types() {
    let mut today = BTreeSet::new();
    for name in CRATES {
        module(name, &target().join("lint/doc").join(name), &mut today);
    }
    keep_for_the_next_release(
        "names.txt",
        &today.iter().map(|line| format!("{line}\n")).collect::<String>(),
    );

    let (changelog, promised) = (Changelog::read(), promised("names.txt"));
    let promised: BTreeSet<String> = promised.lines().map(Into::into).collect();
    let has = |path: &str| promised.iter().any(|line| line.starts_with(&format!("{path}  ")));
    // Whoever implements a trait lacks a method that it newly requires.
    let demands = today.difference(&promised).filter(|line| {
        line.split_once("  required ")
            .is_some_and(|(path, _)| has(path.rsplit_once("::").unwrap().0))
    });
    let has_gained_a_default = |line: &str| today.contains(&line.replace("  required ", "  "));
    let is_unexcused = |line: &&String| !changelog.covers_name(line.split("  ").next().unwrap());
    assert_none(&Vec::from_iter(
        promised
            .difference(&today)
            .filter(|it| !has_gained_a_default(it))
            .chain(demands)
            .filter(is_unexcused)
            .cloned(),
    ));
}
