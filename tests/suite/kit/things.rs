//! Pickups, doors, switches, patrols, crates, health and save points.

use super::*;

#[test]
fn a_key_opens_one_door_and_what_is_only_needed_is_kept() {
    let mut sim = start::<Quest>("", "@kD.D. ######");
    assert_eq!(play(&mut sim, "90:R").1, ["take", "open"]);
    assert_eq!((hero(&sim).bounds().max.x, sim.game().0.bag.count("key")), (fx!(64), 0));
    let shop =
        "place $ key gives=coin,3\nplace b key gives=boots costs=coin,5\nplace W gate needs=boots";
    let mut sim = start::<Quest>(shop, "$b@$WW. #######");
    assert_eq!(play(&mut sim, "40:R 60:L 90:R").1, ["take", "take", "take", "open", "open"]);
    assert_eq!(["coin", "boots"].map(|it| sim.game().0.bag.count(it)), [1, 1]);
}

#[test]
fn a_lever_opens_for_good_and_a_plate_only_while_it_has_weight_but_no_gate_closes_on_anybody() {
    let mut sim = start::<Quest>("", "@lGG. #####");
    assert_eq!(
        (play(&mut sim, "60:R").1, hero(&sim).centre().x > fx!(64)),
        (vec!["open"; 2], true)
    );
    let mut sim = start::<Quest>("", "@_..G. ######");
    assert_eq!(
        (play(&mut sim, "60:R").1, hero(&sim).bounds().max.x),
        (vec!["open", "close"], fx!(64))
    );
    let mut sim = start::<Quest>("", "G.@c_# ######");
    assert_eq!((play(&mut sim, "40:R 60:L").1, hero(&sim).centre().x), (vec!["open"], fx!(5)));
    let mut sim = start::<Quest>("", "@_G. ####");
    assert_eq!(play(&mut sim, "19:R 30:-").1, ["open"]);
    assert_eq!(play(&mut sim, "30:R").1, ["close"]);
}

#[test]
fn from_above_a_crate_is_pushed_any_way_at_its_speed_and_stops_when_let_go() {
    let mut sim = start::<Above>("", "... ... ... .c. .@.");
    let at = |sim: &Sim<Above>| sim.world().find("crate").unwrap().centre();
    play(&mut sim, "5:U");
    let before = at(&sim);
    play(&mut sim, "20:U 20:-");
    assert_eq!(at(&sim) - before, Vec2::int(0, -20));
}

#[test]
fn a_patrol_turns_at_a_wall_a_drop_and_a_hazard() {
    for (map, span) in
        [("@#.s.#. #######", 32..80), ("@..s... #.###..", 32..80), ("@^.s.^. #######", 32..80)]
    {
        let mut sim = start::<Quest>("", map);
        let places = Vec::from_iter((0..400).map(|_| {
            (sim.step(&[]).len(), sim.world().find("slime").unwrap().centre().x.round()).1
        }));
        let ends = [places.iter().min(), places.iter().max()].map(|it| *it.unwrap());
        assert!(
            (ends[0] - span.start - 6).abs() <= 1 && (span.end - ends[1] - 6).abs() <= 1,
            "{map} {ends:?}"
        );
    }
    let mut sim = start::<Above>("place v slime patrol=0,60", "#### @.v. .... ####");
    let rows = Vec::from_iter(
        (0..99)
            .map(|_| (sim.step(&[]).len(), sim.world().find("slime").unwrap().centre().floor()).1),
    );
    assert!(
        rows.iter().all(|it| it.x == 40)
            && rows.contains(&Point::new(40, 43))
            && rows.contains(&Point::new(40, 21))
    );
}

#[test]
fn a_hit_knocks_back_and_is_followed_by_a_safe_time_and_a_stomp_hurts_only_the_enemy() {
    let mut sim = start::<Quest>(
        "place s slime patrol=0\nplace + key gives=x needs=never heals=5",
        "...... +.@.s. ######",
    );
    let (path, _) = play(&mut sim, "14:R 8:-");
    assert!(path[21].hp == 2 && path[21].velocity.x == fx!(-2) && sim.game().0.health.is_safe());
    assert_eq!((play(&mut sim, "60:L").1, hero(&sim).hp), (vec!["heal"], 3));
    let (path, _) = play(&mut start::<Quest>("spawn hero at=0,0", "^ #"), "59:-");
    assert_eq!([0, 29, 30, 58].map(|it| path[it].hp), [2, 2, 1, 1]);
    let mut sim = start::<Quest>("place s slime patrol=0 hp=2", "@ . . s #");
    assert_eq!(
        (play(&mut sim, "90:-").1, hero(&sim).hp, sim.world().count()),
        (vec!["hit", "defeat"], 3, 1)
    );
}

#[test]
fn the_hero_comes_back_at_a_save_point_in_another_room_where_enemies_are_back_and_keys_are_not() {
    let west =
        room("west", "edge right to=east\nplace s slime patrol=0", "@.... ..... skF.. #####");
    let east = room("east", "edge left to=west", "... ... ... #..");
    let mut sim =
        Sim::<Quest>::with_rooms(&west, &[east], Seed(0), Rules::newest::<Quest>()).unwrap();
    let old = sim.world().find("slime").unwrap().id();
    let mut saves = 0;
    for inputs in rr::parse_keys("60:- 66:R 50:-", &Quest::CONTROLS).unwrap().steps() {
        sim.step(inputs);
        saves += u32::from(sim.is_at_save_point());
    }
    let world = sim.world();
    assert_eq!(
        (&*world.scene().name, world.has_been_in("east"), hero(&sim).feet().floor(), hero(&sim).hp),
        ("west", true, Point::new(40, 48), 3)
    );
    assert!(
        world.find("key").is_none()
            && world.find("slime").is_some_and(|it| it.id() != old)
            && saves == 2
    );
}

#[test]
fn a_key_of_the_kit_with_a_wrong_value_is_refused_at_its_line() {
    for (keys, words) in [
        ("patrol=fast", "`patrol` takes a speed"),
        ("gives=3", "`gives` takes a name"),
        ("costs=coin,0", "`costs` takes a name"),
        ("hurts=1.5", "`hurts` takes a whole number"),
        ("frail=maybe", "`frail` takes `true`"),
        ("opens=gaet", "did you mean `gate`"),
    ] {
        let error =
            Sim::<Quest>::new(&room("room", &format!("spawn key at=0,0 {keys}"), "@G ##"), Seed(0))
                .unwrap_err()
                .to_string();
        assert!(error.starts_with("3:") && error.contains(words), "{error}");
    }
}
