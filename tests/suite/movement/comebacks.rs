//! Where a body comes back, and what passes under one that stands.

use ressort_core::prelude::*;
use ressort_core::sim::PlaceError;
use ressort_tests::trial::both_ways;

/// The hero starts in the last column, and is brought back to the floor of cell 3,1.
#[track_caller]
fn comes_back(more: &str, map: &str, expected: Option<(i32, i32)>) {
    let text = format!("{more}\nspawn hero at=7,1 hw=8\ntiles\n{}\nend", map.replace(' ', "\n"));
    both_ways(&text, |trial| {
        let (before, place) = (trial.now(), trial.place(Vec2::int(112, 64)));
        trial.throw(Vec2::int(3, 3));
        let result = trial.world.bring_back(trial.id(), [place]);
        let Some((x, feet)) = expected else {
            return assert_eq!((result, trial.now().x), (Err(PlaceError::NoSafePlace), before.x));
        };
        let now = trial.now();
        assert_eq!((now.x, now.feet, now.velocity), (Fx::int(x), Fx::int(feet), Vec2::ZERO));
        assert!(now.grounded && !now.contacts.contains(Contacts::HAZARD));
    });
}

#[test]
fn a_body_comes_back_at_its_place_or_on_the_floor_under_that() {
    comes_back("", "........ ........ ########", Some((112, 64)));
    comes_back("", "........ ........ ###.#### ###.#### ########", Some((112, 128)));
}

#[test]
fn it_comes_back_beside_a_pit_a_fire_a_slide_or_a_conveyor() {
    comes_back("", "........ ........ ###..###", Some((96, 64)));
    comes_back("", "........ ..^^.... ########", Some((136, 64)));
    comes_back("legend s flags=solid,slide", "........ ........ ##ss####", Some((136, 64)));
    comes_back("", "........ ........ ##<<####", Some((136, 64)));
    comes_back("", "........ ........ <<<<<<<<", Some((112, 64)));
}

#[test]
fn it_comes_back_on_or_beside_what_has_taken_its_place_and_not_in_a_pocket_behind_it() {
    let block = "entity at=3,1 hw=16 hh=16 beh=solid";
    comes_back("entity at=3,1 hw=30 hh=8 beh=solid", "........ ........ ########", Some((112, 48)));
    comes_back(block, "######## ........ ########", Some((136, 64)));
    comes_back(block, "######## .....#.. ########", Some((88, 64)));
}

#[test]
fn it_never_comes_back_through_a_wall_a_roof_or_a_shut_door() {
    let block = "entity at=3,1 hw=16 hh=16 beh=solid";
    comes_back(block, "######## ..#.#... ########", None);
    comes_back("", "........ ..#.#... ###.####", None);
    comes_back("", "........ ...#.... ########", None);
    comes_back("entity at=4,1 hw=16 hh=40 beh=solid", "........ ........ ....####", None);
}

#[test]
fn a_lift_that_passes_level_with_a_floor_takes_only_a_body_that_is_mostly_off_that() {
    for floor in ["", "entity at=2,2 hw=16 hh=16 beh=solid"] {
        for (x, is_taken) in [(80, false), (94, false), (99, true)] {
            let lift = "path along 9,1.25 speed=60 mode=once\nentity at=0,1.25 hw=16 hh=4 beh=ledge path=along";
            let row = if floor.is_empty() { "###" } else { "." };
            both_ways(
                &format!("{lift}\n{floor}\nspawn hero at=2,1\ntiles\n..........\n.\n{row}\nend"),
                |trial| {
                    trial.put(Fx::int(x), fx!(64));
                    assert_eq!(trial.wait(200).x != Fx::int(x), is_taken, "from {x}");
                },
            );
        }
    }
}
