//! Poses, the camera, dialogue, accents and music.

use ressort_core::art::Color;
use ressort_core::audio::{Clip, Mixer, SampleRate};
use ressort_core::kit::{Dialogue, Media};
use ressort_core::view::{Reel, Text};
use ressort_formats::spr;

use super::*;

/// A hero of one pixel, whose red says which of these `tags` shows.
fn media(tags: &[&str]) -> Arc<Media> {
    let each =
        |(at, tag): (usize, &&str)| format!("color {at} {at},255,0\ntag {tag} from={at} to={at}\n");
    let frames = String::from_iter((0..tags.len()).map(|it| format!("frame\n{it}\nend\n")));
    let sprite = spr::parse(&format!(
        "sprite hero 1x1\n{}{frames}",
        String::from_iter(tags.iter().enumerate().map(each))
    ));
    let mut media = Media::default();
    media.sprites.insert("hero".into(), Reel::new(sprite.unwrap()));
    media.into()
}

fn poses<G: Game<Event = Effect>>(
    mut sim: Sim<G>,
    keys: &str,
    tags: &[&'static str],
) -> Vec<&'static str> {
    let (mut show, mut canvas) =
        (Show::new(media(tags), Quest::CANVAS, sim.world()), Canvas::new(Quest::CANVAS));
    let mut seen = Vec::new();
    for inputs in rr::parse_keys(keys, &G::CONTROLS).unwrap().steps() {
        sim.step(inputs);
        show.update(sim.world(), sim.events(), |_| None);
        show.draw(&mut canvas, sim.world());
        seen.extend(
            canvas
                .rgba()
                .chunks(4)
                .find(|it| it[1..3] == [255, 0])
                .map(|it| tags[usize::from(it[0])]),
        );
    }
    seen.dedup();
    seen
}

#[test]
fn the_tag_follows_the_state_and_the_nearest_stands_in_for_one_that_is_missing() {
    let (map, keys) = ("..... ..... ..... ..... @.... #####", "2:- 5:R 50:J");
    assert_eq!(
        poses(start::<Quest>("", map), keys, &["idle", "run", "jump", "fall"]),
        ["idle", "run", "jump", "fall", "idle"]
    );
    assert_eq!(poses(start::<Quest>("", map), keys, &["idle", "run"]), ["idle", "run", "idle"]);
    let tags = ["idle", "idle_up", "idle_down", "run", "run_up"];
    assert_eq!(
        poses(start::<Above>("", map), "1:- 9:U 9:- 9:R 9:-", &tags),
        ["idle_down", "run_up", "idle_up", "run", "idle"]
    );
}

#[test]
fn a_small_room_is_in_the_middle_from_above_and_on_the_bottom_from_the_side() {
    let above = Show::new(Arc::default(), Quest::CANVAS, start::<Above>("", "@. ..").world());
    let side = Show::new(Arc::default(), Quest::CANVAS, start::<Quest>("", "@. ##").world());
    assert_eq!(
        [above, side].map(|it| it.camera.to_canvas(Vec2::ZERO)),
        [Point::new(112, 64), Point::new(112, 128)]
    );
}

#[test]
fn dialogue_wraps_turns_its_pages_and_is_heard_only_near_who_speaks() {
    let mut dialogue = Dialogue::new(Size::new(122, 99));
    dialogue.say("one two three four five sixsixsixsix\n\nseven");
    let pages = [(); 4]
        .map(|()| [(); 2].map(|()| (dialogue.advance(), dialogue.shown().to_owned()).1)[0].clone());
    assert_eq!(pages, ["one two\nthree four\nfive", "sixsixsixs\nix", "seven", ""]);
    let mut stage = ressort_core::view::Stage::new(start::<Quest>(
        "place ? flag say=Olá",
        "@..?...... ##########",
    ))
    .unwrap();
    let heard = [5, 25, 60].map(|steps| {
        (0..steps).for_each(|_| stage.step(&[kit::RIGHT.into()]));
        stage.view().0.dialogue.shown().to_owned()
    });
    assert_eq!(heard, ["", "Olá", ""]);
}

#[test]
fn each_accented_letter_has_a_picture_of_its_own_however_it_is_encoded() {
    let drawn = |text: &str| {
        let mut canvas = Canvas::new(Size::new(16, 16));
        canvas.text(text, Point::new(1, 4), Text::new(Color::WHITE));
        canvas.rgba().to_vec()
    };
    let latin = ('À'..='ÿ')
        .filter(|it| it.is_alphabetic())
        .chain("ĄĆĘŁŃŚŹŻąćęłńśźżČĎĚŇŘŠŤŮŽčďěňřšťůžŐŰőűĂȘȚășțĞİığŒœ¿¡€aeiouAEIOU語".chars());
    let pictures = Vec::from_iter(latin.map(|it| drawn(&it.to_string())));
    assert_eq!(std::collections::BTreeSet::from_iter(&pictures).len(), pictures.len());
    assert_eq!(drawn("e\u{301}i\u{308}"), drawn("éï"));
    assert_eq!(Text::new(Color::WHITE).width("e\u{301}t"), 11);
}

#[test]
fn music_loops_and_fades_into_the_next_over_a_second_at_its_own_volume() {
    let [high, low] = [8000, -8000].map(|it| Clip::mono(SampleRate::ENGINE, vec![it; 500]));
    let (mut mixer, mut frames) = (Mixer::default(), [[0; 2]; Mixer::STEP]);
    let mut after = |mixer: &mut Mixer, tune: Option<&Clip>, steps| {
        for _ in 0..steps {
            mixer.play_music(tune);
            mixer.mix(&mut frames);
        }
        (i32::from(frames[Mixer::STEP - 1][0]) + 8500) / 1000 - 8
    };
    let levels = [(Some(&high), 30), (Some(&high), 90), (Some(&low), 30), (Some(&low), 40)]
        .map(|it| after(&mut mixer, it.0, it.1));
    mixer.set_music_volume(fx!(0.5));
    assert_eq!(
        (levels, after(&mut mixer, Some(&low), 2), after(&mut mixer, None, 62), mixer.voices()),
        ([4, 8, 0, -8], -4, 0, 0)
    );
}
