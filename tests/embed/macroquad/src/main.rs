//! A macroquad program that owns its loop, its input and its drawing. It saves the run in `hop.rr`.

use std::error::Error;
use std::time::Duration;

use hop::{Hop, JUMP, LEFT, RIGHT};
use macroquad::prelude as mq;
use ressort_core::prelude::*;
use ressort_core::replay::Recorder;
use ressort_core::view::Clock;
use ressort_formats::rr;

const KEYS: [(mq::KeyCode, Buttons); 3] =
    [(mq::KeyCode::Left, LEFT), (mq::KeyCode::Right, RIGHT), (mq::KeyCode::Space, JUMP)];

fn buttons(is_on: fn(mq::KeyCode) -> bool) -> Buttons {
    KEYS.iter().filter(|(key, _)| is_on(*key)).fold(Buttons::NONE, |all, &(_, button)| all | button)
}

/// Floats are fine here: nothing in a picture can reach the run.
fn point(position: Vec2) -> mq::Vec2 {
    mq::vec2(position.x.round() as f32, position.y.round() as f32)
}

fn draw(world: &World<()>) {
    mq::clear_background(mq::SKYBLUE);
    let map = world.map();
    for cell in map.bounds().into_iter().flat_map(|all| map.cells(all)) {
        let (tile, area) = (map.tile(cell), map.cell_bounds(cell));
        if tile.has_any(TileFlags::GROUND) {
            let [left, right] = tile.floor.map_or([area.size().y; 2], |it| [it.left, it.right]);
            let [a, b] = [Vec2::new(area.min.x, area.max.y), area.max];
            mq::draw_triangle(point(a), point(b), point(b - Vec2::down(right)), mq::DARKGREEN);
            mq::draw_triangle(
                point(a),
                point(b - Vec2::down(right)),
                point(a - Vec2::down(left)),
                mq::DARKGREEN,
            );
        }
    }
    for body in world.entities() {
        let (corner, size) = (point(body.bounds().min), point(body.bounds().size()));
        mq::draw_rectangle(corner.x, corner.y, size.x, size.y, mq::RED);
    }
}

async fn play() -> Result<(), Box<dyn Error>> {
    let scene = hop::scene()?;
    let mut sim = Sim::<Hop>::new(&scene, scene.seed)?;
    let mut recorder = Recorder::new(&sim, &[scene]).live();
    let now = || Duration::from_secs_f64(mq::get_time());
    let (mut clock, mut tapped) = (Clock::new(now()), Buttons::NONE);
    while sim.outcome() == Outcome::Running && !mq::is_key_pressed(mq::KeyCode::Escape) {
        // A frame can pass with no step in it, so a tap waits for one.
        tapped |= buttons(mq::is_key_pressed);
        for _ in 0..clock.due(now()) {
            sim.step(&[(buttons(mq::is_key_down) | std::mem::take(&mut tapped)).into()]);
            recorder.record(&sim);
        }
        draw(sim.world());
        mq::next_frame().await;
    }
    std::fs::write("hop.rr", rr::write(recorder.finish(&sim), &Hop::CONTROLS))?;
    println!("{:?} {}", sim.outcome(), sim.checksum());
    Ok(())
}

fn window() -> mq::Conf {
    mq::Conf {
        window_title: "hop".into(),
        window_width: 640,
        window_height: 192,
        ..Default::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    if let Err(error) = play().await {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}
