//! Generates the art and the regions of roam's package. Nothing in it is drawn or traced.
//!
//! ```sh
//! cargo run -p roam --example paint -- ressort-sdl/games/roam/package
//! ```

mod figures;
mod regions;
mod spheres;
mod things;

use std::path::PathBuf;

use clap::Parser;
use figures::{BLUE, Hair, Model, RED, boar, person};
use ressort_cli::{Console, Failure};
use ressort_core::art::{Tag, Timing};
use ressort_core::math::Bearing;
use ressort_core::prelude::*;
use ressort_core::studio::{Image, Import, Pictures};
use ressort_formats::directional::{self, Layout};
use ressort_formats::files::write_whole;
use ressort_formats::{grid, png};
use spheres::{Sphere, picture};

/// The frames in a walk, and the milliseconds of each.
const WALK: (u16, u32) = (8, 65);

/// Generate the art and the regions of roam's package
#[derive(Parser)]
struct Line {
    /// The package's folder. Its art/ and maps/ are replaced
    folder: PathBuf,
}

/// Frames, with their anchor and their timing.
fn sheet(
    frames: impl IntoIterator<Item = Image>,
    anchor: Point,
    interval: Option<u32>,
) -> Pictures {
    let mut pictures = Pictures::new(Image::default());
    (pictures.frames, pictures.anchor) = (frames.into_iter().collect(), Some(anchor));
    pictures.timing =
        Timing::new(interval.map_or(Vec::new(), |it| vec![it; pictures.frames.len()]), Vec::new());
    pictures
}

fn phase(frame: u16) -> Angle {
    Angle::degrees(360 * i32::from(frame) / i32::from(WALK.0))
}

/// One `part` of a figure, walking in all eight directions.
fn walker(model: impl Fn(Angle) -> Model, part: usize, cell: Size, anchor: Point) -> Pictures {
    let row = |bearing: Bearing| {
        Vec::from_iter(
            (0..WALK.0)
                .map(|it| picture(&model(phase(it))[..=part], bearing.angle(), cell, anchor)),
        )
    };
    let mut pictures = sheet(Bearing::ALL.into_iter().flat_map(row), anchor, Some(WALK.1));
    let rows = Bearing::ALL.into_iter().zip(0..);
    pictures.timing.tags =
        rows.map(|(it, row)| Tag::new(it.name(), row * WALK.0, (row + 1) * WALK.0 - 1)).collect();
    pictures
}

fn sheets() -> Vec<(&'static str, Pictures)> {
    let human = |coat, hair, part| {
        walker(|it| person(it, coat, hair), part, Size::new(22, 36), Point::new(11, 30))
    };
    let beast = |part| walker(boar, part, Size::new(34, 28), Point::new(17, 20));
    let scenery = |model: fn(i32) -> Vec<Sphere>, cell: Size, below: i32| {
        let anchor = Point::new(cell.corner().x / 2, cell.corner().y - below);
        sheet(
            (0..3).map(|variant| picture(&[model(variant)], Angle::ZERO, cell, anchor)),
            anchor,
            None,
        )
    };
    let (middle, foot) = (Point::new(14, 14), Point::new(8, 18));
    let ground = |ramp| sheet((0..6).map(|variant| things::patch(ramp, variant)), middle, None);
    let apple = (0..WALK.0)
        .map(|it| picture(&[things::apple(phase(it))], Angle::ZERO, Size::new(16, 20), foot));
    vec![
        ("legs", human(RED, Hair::Cap, 0)),
        ("red-coat", human(RED, Hair::Cap, 1)),
        ("blue-coat", human(BLUE, Hair::Braids, 1)),
        ("cap", human(RED, Hair::Cap, 2)),
        ("braids", human(BLUE, Hair::Braids, 2)),
        ("trotters", beast(0)),
        ("bristles", beast(1)),
        ("snout", beast(2)),
        ("oak", scenery(things::oak, Size::new(40, 50), 6)),
        ("pine", scenery(things::pine, Size::new(32, 50), 5)),
        ("rock", scenery(things::rock, Size::new(26, 22), 8)),
        ("flowers", scenery(things::flowers, Size::new(14, 12), 4)),
        ("apple", sheet(apple, foot, Some(110))),
        ("cart", sheet([things::cart()], Point::new(16, 12), None)),
        ("grass", ground(things::GRASS)),
        ("path", ground(things::PATH)),
        ("mud", ground(things::MUD)),
        ("water", sheet((0..10).map(things::water), middle, Some(160))),
        ("bridge", sheet([things::bridge()], middle, None)),
        ("shore", sheet([things::shore()], Point::ZERO, None)),
        ("verge", sheet([things::verge()], Point::ZERO, None)),
    ]
}

fn run(Line { folder }: &Line, _: &mut Console<'_>) -> Result<(), Failure> {
    for (name, pictures) in sheets() {
        let sprite = Import::exact().run(name, pictures)?.sprite;
        let (layout, sheet) = Layout::of(&sprite)?;
        write_whole(
            folder.join(format!("art/{name}.ini")),
            directional::write(&layout).as_bytes(),
        )?;
        write_whole(folder.join(format!("art/{name}.png")), &png::encode_sheet(sheet)?)?;
    }
    for region in &regions::REGIONS {
        for (layer, cells) in ["ground", "actors"].into_iter().zip(region.grids()) {
            write_whole(
                folder.join(format!("maps/{}.{layer}.jsonl", region.name)),
                grid::write(&cells).as_bytes(),
            )?;
        }
    }
    Ok(())
}

fn main() -> std::process::ExitCode {
    let line = Line::parse();
    Console::main(|_, console| {
        let done = run(&line, console);
        console.finish(done.map(|()| ressort_cli::Status::Done))
    })
}
