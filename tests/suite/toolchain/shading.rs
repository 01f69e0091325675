//! What the shader makes of a flat drawing.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ressort_core::art::{Color, Ink, Palette, Sprite, Style};
use ressort_core::math::Fx;
use ressort_core::sim::Cell;
use ressort_core::studio::reshade;
use ressort_formats::{proj, sil};
use ressort_tests::seeded;

use super::{shaded, slots};

const BALL: &str = "...######...\n.##########.\n.##########.\n############\n############\n############\n############\n############\n############\n.##########.\n.##########.\n...######...";

fn luma(sprite: &Sprite, column: i32, row: i32) -> u8 {
    sprite.color_at(0, Cell::new(column, row)).unwrap().luma()
}

#[test]
fn a_ball_has_an_outline_a_rim_toward_the_light_and_a_shadow_away_from_it() {
    let ball = shaded(BALL);
    let expected = [
        "...000000...", //
        ".0077755500.",
        ".0766655550.",
        "076666555550",
        "076665555550",
        "076655555550",
        "055555554440",
        "055555544440",
        "055555444440",
        ".0555544440.",
        ".0055544400.",
        "...000000...",
    ];
    assert_eq!(slots(&ball, 0), expected.join(" "));
    assert!(luma(&ball, 3, 3) > luma(&ball, 6, 5) && luma(&ball, 6, 5) > luma(&ball, 8, 8));
    let from_below_right = shaded(&format!("light 1,1\n{BALL}"));
    assert_eq!(slots(&from_below_right, 0), String::from_iter(slots(&ball, 0).chars().rev()));
}

#[test]
fn what_sits_over_a_form_casts_a_shadow_on_it_and_a_marking_does_not() {
    let under = |cap: &str| {
        luma(
            &shaded(&format!(
                "zone c {cap}\nzone # stone\n{}{}",
                "cccccccccccccc\n".repeat(3),
                "##############\n".repeat(7)
            )),
            3,
            3,
        )
    };
    assert!(under("cloth") < under("glow") && under("cloth") < under("red"));
}

#[test]
fn a_glow_is_brightest_in_its_middle_and_a_thin_part_keeps_its_colour() {
    assert_eq!(
        slots(&shaded("zone # glow\n#####\n#####\n#####\n#####\n#####"), 0),
        "nnnnn nooon nopon nooon nnnnn"
    );
    let rifle = slots(&shaded("###.....\n########\n###....."), 0);
    assert!(!rifle.split(' ').nth(1).unwrap()[4..].contains('0'), "{rifle}");
}

#[test]
fn a_broad_hull_stays_mostly_in_its_light_step() {
    let hull = slots(&shaded(&format!("zone # hull\n{}", ("#".repeat(60) + "\n").repeat(20))), 0);
    assert!(
        hull.matches('i').count() > 3 * hull.matches('h').count() / 2 && hull.contains('h'),
        "{hull}"
    );
}

#[test]
fn prose_never_becomes_pixels_and_an_unknown_material_is_pointed_at() {
    let refusal =
        |text: &str| sil::parse(text).unwrap().resolve(&Style::default()).unwrap_err().to_string();
    assert_eq!(
        refusal("##\n  #helicopter"),
        "2:4: `h` has no zone; add `zone h MATERIAL`, or start the line with `;` if it is a comment"
    );
    assert_eq!(refusal("zone x wod\n#"), "1:8: unknown material `wod`; did you mean `wood`?");
}

#[test]
fn every_palette_repaints_every_material_and_keeps_its_ramp_rising() {
    let style = Style::default();
    for palette in Palette::names().map(|name| Palette::named(name).unwrap()) {
        for material in &style.materials {
            let lumas: Vec<u8> = material
                .ramp
                .iter()
                .chain(&material.rim)
                .map(|&ink| palette.get(ink).unwrap().luma())
                .collect();
            assert!(lumas.is_sorted_by(|a, b| a < b), "{material:?}");
        }
    }
    assert!(
        Palette::named("desert").unwrap().iter().zip(style.palette.iter()).all(|(a, b)| a != b)
    );
}

#[test]
fn a_project_adds_materials_colours_and_zones_and_only_what_is_used_makes_a_sprite_stale() {
    let shade = |project: &str, drawing: &str| {
        let project = proj::parse(project).unwrap();
        project.shade(&sil::parse(drawing).unwrap(), "a", &project.contracts[0], None).unwrap()
    };
    const PROJECT: &str = "project\ncolor v 9,8,7\nmaterial Rust ramp=v\nzone r rust";
    let rusty = shade(PROJECT, "rr");
    assert_eq!(
        (slots(&rusty, 0), rusty.color_at(0, Cell::new(0, 0))),
        ("vv".into(), Some(Color::new(9, 8, 7)))
    );
    assert_eq!(
        shade(&format!("{PROJECT}\ncolor 5 1,1,1"), "; same\r\nzone x rust\r\nxx").source,
        rusty.source
    );
    assert_ne!(shade(&PROJECT.replace("9,8,7", "9,8,6"), "rr").source, rusty.source);
}

#[test]
fn a_variant_swaps_all_at_once_and_stretches_one_material_over_another() {
    let style = Style::default();
    let variant = |from, to| slots(&style.variant(&shaded(BALL), from, to).unwrap(), 0);
    assert_eq!(
        variant("45", "54"),
        slots(&shaded(BALL), 0).replace('4', "x").replace('5', "4").replace('x', "5")
    );
    assert_eq!(variant("metal", "wood"), slots(&shaded(&format!("zone # wood\n{BALL}")), 0));
    assert!(variant("metal", "leather").chars().all(|slot| " .089a".contains(slot)));
    let refusal = |from, to| style.variant(&shaded(BALL), from, to).unwrap_err().problem;
    assert_eq!(refusal("45", "5"), "2 slots cannot become 1");
    assert_eq!(refusal("metal", "tin"), "unknown material `tin`");
    assert_eq!(refusal("wood", "metal"), "the sprite has no `wood`");
}

#[test]
fn reshading_scores_1_for_the_shaders_own_work_and_less_for_other_light() {
    let score = |drawing: &str| reshade(&shaded(drawing), "metal", &Style::default()).unwrap().1;
    assert_eq!(score(BALL), Fx::ONE);
    assert!(score(&format!("zone # enemy\n{BALL}")) > Fx::ratio(9, 10));
    assert!(score(&format!("light 1,1\n{BALL}")) < Fx::ratio(1, 2));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn shading_covers_exactly_what_was_drawn_and_mirrors_with_its_light(rows in vec(vec(select(&['#', '#', '#', 'w', 'g', 'h', 'e', '.'][..]), 9), 1..12), light in [-2..=2, -2..=2]) {
        let shade = |side: i32| {
            let rows = rows.iter().map(|row| if side > 0 { String::from_iter(row) } else { row.iter().rev().collect() } + "\n");
            shaded(&format!("light {},{}\nzone w wood\nzone g glow\nzone h hull\nzone e ink\n{}", light[0] * side, light[1], String::from_iter(rows)))
        };
        let (plain, mirrored) = (shade(1), shade(-1));
        for (cell, &ink) in plain.frames()[0].iter() {
            prop_assert_eq!(ink == Ink::CLEAR, rows[cell.row as usize][cell.column as usize] == '.');
            prop_assert_eq!(mirrored.frames()[0].get(Cell::new(8 - cell.column, cell.row)), Some(&ink));
        }
    }
}
