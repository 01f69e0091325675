//! Boxes that change size, place or behaviour.

use ressort_core::prelude::*;
use ressort_core::sim::PlaceError;
use ressort_tests::trial::both_ways;

const TUNNEL: &str =
    "spawn hero at=0,2\nspawn crate at=9,2\ntiles\n.\n..##.....\n.....#./#..\n###########\nend";

#[test]
fn a_hitbox_grows_only_into_free_space_and_keeps_its_feet() {
    both_ways(TUNNEL, |trial| {
        let standing = Vec2::int(9, 24);
        trial.put(fx!(136.9), fx!(96));
        assert_eq!(trial.world.resize(trial.id(), standing), Err(PlaceError::InsideSolid));
        assert_eq!(trial.step().half, Vec2::int(9, 15));
        trial.put(fx!(137), fx!(96));
        assert_eq!(trial.world.resize(trial.id(), standing), Ok(()));
        assert_eq!(
            (trial.now().x, trial.now().feet, trial.now().grounded),
            (fx!(137), fx!(96), true)
        );
        assert_eq!(trial.world.resize(trial.id(), Vec2::int(17, 24)), Err(PlaceError::InsideSolid));
        assert_eq!(trial.world.resize(trial.id(), Vec2::int(0, 24)), Err(PlaceError::BadSize));
    });
}

#[test]
fn a_hitbox_widens_away_from_a_wall_and_stays_on_a_slope() {
    both_ways(TUNNEL, |trial| {
        trial.put(fx!(151), fx!(96));
        trial.world.resize(trial.id(), Vec2::int(14, 8)).unwrap();
        assert_eq!((trial.now().x, trial.now().feet), (fx!(146), fx!(96)));

        trial.put(fx!(230), fx!(76));
        for half in [Vec2::int(4, 15), Vec2::int(12, 15)] {
            trial.world.resize(trial.id(), half).unwrap();
            let now = trial.now();
            assert!(now.grounded && now.feet == fx!(96) - (now.x + half.x - fx!(224)), "{now:?}");
        }
    });
}

#[test]
fn no_change_to_a_solid_buries_a_body_and_no_change_to_a_body_puts_it_in_a_solid() {
    both_ways(TUNNEL, |trial| {
        let (hero, block) = (trial.id(), trial.named("crate"));
        trial.put(fx!(304), fx!(68));
        let world = &mut trial.world;
        assert_eq!(world.resize(block, Vec2::int(14, 15)), Err(PlaceError::Buries(hero)));
        let inside = world.get(block).unwrap().centre();
        assert_eq!(world.teleport(hero, inside), Err(PlaceError::InsideSolid));
        assert_eq!(world.teleport(hero, Vec2::new(inside.x, Fx::MIN)), Err(PlaceError::OutOfWorld));

        world.set_behaviours(hero, Behaviours::NONE).unwrap();
        world.teleport(hero, inside).unwrap();
        assert_eq!(world.set_behaviours(hero, Behaviours::COLLIDER), Err(PlaceError::InsideSolid));
        assert_eq!(world.set_behaviours(hero, Behaviours::SOLID), Err(PlaceError::Buries(block)));
        world.despawn(hero);
        assert_eq!(world.resize(hero, Vec2::int(1, 1)), Err(PlaceError::Gone));
    });
}
