//! A run that goes on in rooms, or in a game, that have been edited.

use ressort_core::replay::{Recorder, Save, verify};
use ressort_formats::{Assets, save};
use ressort_tests::program::Folder;

use super::*;

fn rooms(west: &str, east: &str) -> [Scene; 2] {
    [room("west", "edge right to=east", west), room("east", "edge left to=west", east)]
}

/// It has taken the key in the west, and stands in the east's third cell.
fn travelled() -> Sim<Quest> {
    let [west, east] = rooms(".... @k.. ####", "..... ..... #####");
    let mut sim = Sim::with_rooms(&west, &[east], Seed(0), Rules::newest::<Quest>()).unwrap();
    play(&mut sim, "50:R 9:-");
    sim
}

#[test]
fn the_hero_keeps_its_place_and_what_it_took_stays_taken_and_the_run_still_verifies() {
    let before = travelled();
    let mut sim = before.in_edition(&rooms("..... .@.k. #####", "....# ...kF #####")).unwrap();
    assert_eq!(
        (hero(&sim).id(), hero(&sim).centre(), sim.frame()),
        (hero(&before).id(), hero(&before).centre(), before.frame())
    );
    assert!(
        sim.world().find("flag").is_some()
            && sim.world().map().symbol(ressort_core::sim::Cell::new(4, 0)) == Some('#')
    );
    let (start, tape) = (sim.clone(), rr::parse_keys("20:R 99:L", &Quest::CONTROLS).unwrap());
    let mut recorder = Recorder::new(&start, &[]);
    recorder.play(&mut sim, &tape);
    assert_eq!(
        (sim.game().0.bag.count("key"), &*sim.world().scene().name, sim.world().count()),
        (2, "west", 1)
    );
    let replay = rr::parse(&rr::write(recorder.finish(&sim), &Quest::CONTROLS)).unwrap();
    assert!(verify::<Quest>(&replay, &[]).unwrap().verified());
}

#[test]
fn a_hero_that_an_edit_buries_is_moved_and_no_edit_changes_nothing_and_a_bad_one_is_refused() {
    let (sim, west) = (travelled(), ".... @k.. ####");
    assert_eq!(
        sim.in_edition(&rooms(west, "..... ..... #####")).unwrap().checksum(),
        sim.checksum()
    );
    for east in ["..... ..#.. #####", "..... ..G.. #####", "... ... ###", "F.### ..### #####"] {
        let mut moved = sim.in_edition(&rooms(west, east)).expect(east);
        assert!(!moved.world().is_solid(hero(&moved).bounds(), Some(hero(&moved).id())), "{east}");
        assert!(play(&mut moved, "30:-").0[29].grounded(), "{east}");
    }
    let walled = room("east", "spawn slime at=4,2", "..... ..... #####");
    assert!(
        sim.in_edition(&[room("west", "", west), walled])
            .unwrap_err()
            .problem
            .contains("inside a solid")
    );
    assert!(sim.in_edition(&rooms(west, west)[..1]).unwrap_err().problem.contains("east"));
}

#[test]
fn a_loose_save_loads_into_a_game_that_has_gained_and_lost_fields() {
    let text = save::write(&Save::with_rooms(&travelled()).unwrap());
    let mut older = save::parse(&text).unwrap();
    let mut values = ressort_core::math::Values::default();
    older.values.each(|path, value| {
        values
            .push(&path.replace("health.most", "health.armour"), value, Default::default())
            .unwrap()
    });
    older.values = values;
    assert!(older.load::<Quest>(&[]).is_err());
    older.is_loose = true;
    let sim = older.load::<Quest>(&[]).unwrap();
    assert_eq!(
        (sim.game().0.health.most, sim.game().0.bag.count("key"), hero(&sim)),
        (0, 1, hero(&travelled()))
    );
}

#[test]
fn assets_are_read_again_whole_or_not_at_all() {
    static ASSETS: Assets = Assets::new(&[
        ("prefabs.rml", b"scene\nplace @ hero"),
        ("rooms/a.rml", b"scene name=a\nletters ../Prefabs.rml\ntiles\n@\nend"),
    ]);
    let (folder, names) = (Folder::default(), || {
        Vec::from_iter(ASSETS.rooms("a").unwrap().into_iter().map(|it| it.name))
    });
    assert_eq!((names(), ASSETS.rooms("a").unwrap()[0].spawns.len()), (vec!["a".into()], 1));
    let mut files = Vec::new();
    let mut reload = |name: &str, text: &str| {
        files.push(folder.write(&format!("assets/{name}"), text).into());
        ASSETS.reload(folder.path("").as_ref(), &files).map_err(|it| it.headline())
    };
    assert!(reload("rooms/b.rml", "scene name=b").unwrap_err().contains("assets/prefabs.rml"));
    assert_eq!(
        [reload("prefabs.rml", "scene"), reload("rooms/a.rml", "scene name=a")],
        [Ok(()), Ok(())]
    );
    assert!(
        reload("rooms/c.rml", "scene name=b").unwrap_err().contains("another room is called `b`")
    );
    assert_eq!(reload("rooms/c.rml", "scene name=c"), Ok(()));
    assert!(
        reload("blip.sfx", "sound blip\nlayer sow").unwrap_err().starts_with("assets/blip.sfx:2:7")
    );
    assert!(names() == ["a", "b", "c"] && ASSETS.media().unwrap().sounds.is_empty());
    assert_eq!(
        (reload("blip.sfx", "sound blip\nlayer saw"), ASSETS.media().unwrap().sounds.len()),
        (Ok(()), 1)
    );
}
