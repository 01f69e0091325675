//! What `check` measures.

use ressort_core::math::Size;
use ressort_core::studio::{Project, check};

use super::{FIGURE, shaded};

fn problems(drawing: &str, contract: &str) -> Vec<String> {
    let project = Project::new("test", Size::new(8, 10));
    let problems = check(&shaded(drawing), project.contract(Some(&contract.into())).unwrap());
    problems
        .iter()
        .map(|problem| format!("{}: {}; {}", problem.rule, problem.detail, problem.fix))
        .collect()
}

#[track_caller]
fn has_only(drawing: &str, start: &str) {
    let found = problems(drawing, "person");
    assert!(found.len() == 1 && found[0].starts_with(start), "{found:#?}");
}

#[test]
fn each_broken_rule_is_one_problem_that_says_where_and_what_to_do() {
    assert_eq!(problems(FIGURE, "person"), [""; 0]);
    has_only(
        &FIGURE.replace('\n', ".\n"),
        "canvas: it is 9x10, and the person canvas is 8x10; draw exactly 10 rows of 8 symbols",
    );
    has_only(
        &format!("anchor 3,10\n{FIGURE}"),
        "anchor: its anchor is 3,10, and the person anchor is 4,10; set `anchor` to 4,10",
    );
    has_only(
        &format!("{}........", &FIGURE[9..]),
        "anchor: the lowest pixel is on row 8, and the anchor is at 10; move the figure down by 1",
    );
    has_only(
        &FIGURE.replacen("..####..", "..####.#", 1),
        "mass: 1 px at column 7, row 0 touch nothing else",
    );
    has_only(&FIGURE.replace("#..#", "####"), "legs: 0 of rows 6 to 9 have a gap");
    has_only(&FIGURE.replace('#', "."), "empty");
}

#[test]
fn a_corner_is_enough_of_a_touch_and_a_hole_is_no_gap_between_legs() {
    assert_eq!(
        problems(&FIGURE.replacen("..####..\n.######.", "..####.#\n.######.", 1), "person"),
        [""; 0]
    );
    has_only(&format!("{}.######.\n.######.", &FIGURE[..72]), "legs");
}

#[test]
fn a_vehicle_is_not_judged_as_a_person() {
    let helicopter = format!("anchor 15,0\n{}", ("#".repeat(30) + "\n").repeat(6));
    assert_eq!(problems(&helicopter, "vehicle"), [""; 0]);
    assert_eq!(problems(&helicopter, "person").len(), 3);
    assert!(problems(&"#".repeat(41), "vehicle")[0].contains("at most 20 rows of 40"));
}
