//! The `soldier` program.

use std::path::PathBuf;
use std::time::Instant;

use ressort_cli::clap::{Arg, ArgAction, ArgMatches, value_parser};
use ressort_cli::{App, Console, Failure, Status};
use ressort_core::prelude::*;
use ressort_core::sim::{Atom, Setting};
use ressort_core::view::{Canvas, Look, Playable};
use ressort_formats::files::{Source, read_rig};
use ressort_formats::report::Facts;
use ressort_formats::{mot, spr};
use soldier::{Figure, Soldier};

fn figure(flags: &ArgMatches) -> Result<Figure, Failure> {
    let path = |id| flags.get_one::<PathBuf>(id);
    let (sprite, mut rig) = match path("spr") {
        Some(path) => (Source::read(path)?.parse(spr::parse)?, None),
        None => Figure::own().map(|(sprite, rig)| (sprite, Some(rig)))?,
    };
    if let Some(path) = path("rig") {
        rig = Some(read_rig(path)?);
    }
    let rig = rig.unwrap_or_else(|| ressort_core::art::Rig::guess(&sprite));
    let walk = path("mot").map(|path| Source::read(path)?.parse(mot::parse)).transpose()?;
    Figure::new(&sprite, &rig, walk.as_ref()).map_err(|error| {
        path("rig")
            .into_iter()
            .fold(error.into(), |failure: Failure, rig| failure.in_file(rig.display()))
    })
}

/// Draws a crowd for two seconds' worth of frames, with no window, and says how long that took.
fn bench(flags: &ArgMatches, console: &mut Console<'_>) -> Result<Status, Failure> {
    const FRAMES: i32 = 120;
    let (figure, count) = (figure(flags)?, flags.get_one::<i32>("bench").copied().unwrap_or(0));
    let (mut canvas, end, started) =
        (Canvas::new(Soldier::CANVAS), Soldier::CANVAS.corner(), Instant::now());
    for frame in 0..FRAMES {
        canvas.clear(Default::default());
        for number in 0..count {
            let at =
                Point::new((number * 37 + frame) % end.x, end.y - number * 53 % (end.y * 2 / 3));
            canvas.draw(figure.walking((number + frame / 5) as usize), at, Look::PLAIN);
        }
        std::hint::black_box(&canvas);
    }
    let microseconds =
        i32::try_from(started.elapsed().as_micros() / FRAMES as u128).unwrap_or(i32::MAX).max(1);
    let mut facts = Summary::default();
    facts.add("sprites", count);
    facts.add("size", figure.walking(0).size().to_string());
    facts.add("frames", FRAMES);
    facts.add("us_per_frame", microseconds);
    facts.add("fps", 1_000_000 / microseconds);
    console.report(&Facts(facts)).map(|()| Status::Done)
}

fn main() -> std::process::ExitCode {
    let file = |id: &'static str, name: &'static str, help: &'static str| {
        Arg::new(id).long(id).value_name(name).value_parser(value_parser!(PathBuf)).help(help)
    };
    let art = [
        file("spr", "F.spr", "The soldier's drawing, instead of the game's own"),
        file("rig", "F.rig", "Its rig. Without one, its parts are guessed"),
        file("mot", "F.mot", "Its walk, instead of the built-in one"),
    ];
    let live = Arg::new("live")
        .long("live")
        .action(ArgAction::SetTrue)
        .help("Start with the live skeleton");
    let crowd = Arg::new("bench")
        .long("bench")
        .value_name("N")
        .value_parser(value_parser!(i32).range(0..=100_000));
    let app = App::<Soldier>::new(env!("CARGO_PKG_VERSION"))
        .view_flags(&art, |flags, screen| Ok(screen.dress(figure(flags)?)?))
        .action_flag(crowd.help("Open no window, and time drawing this many figures"), bench)
        .flag(live, |flags, scene| {
            if flags.get_flag("live") {
                scene.settings.insert(Setting::new("live".into(), vec![Atom::Number(Fx::ONE)]));
            }
            Ok(())
        });
    #[cfg(feature = "window")]
    let app = app.window(ressort_sdl::with_window);
    app.run()
}
