#![no_main]

use ressort_core::prelude::*;
use ressort_core::view::Stage;
use ressort_formats::{Failure, rml};
use roam::{Package, Roam};

const GROUND: &str = "{\"format\":\"grid\",\"width\":3,\"height\":3}\n[[3,0]]\n[[1,0],[1,1],[1,2]]\n[[1,3],[1,4],[1,0]]";
const ACTORS: &str = "{\"format\":\"grid\",\"width\":3,\"height\":3}\n[[1,1],[1,2],[1,3]]\n[[1,4],[1,5],[1,6]]\n[[2,0],[1,9]]";
const SHEET: (&str, &[u8]) = (
    include_str!("../../ressort-sdl/games/roam/package/art/rock.ini"),
    include_bytes!("../../ressort-sdl/games/roam/package/art/rock.png"),
);

// roam's two catalogs, with a form feed between them. Every map and every sheet is the same small one.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((maps, actors)) = text.split_once('\x0c') else { return };
    let read = |path: &str| -> Result<Vec<u8>, Failure> {
        Ok(match path {
            "maps.ini" => maps.into(),
            "actors.ini" => actors.into(),
            _ if path.ends_with(".png") => SHEET.1.into(),
            _ if path.ends_with(".ini") => SHEET.0.into(),
            _ if path.contains("actors") => ACTORS.into(),
            _ => GROUND.into(),
        })
    };
    let Ok(package) = Package::load("", read) else { return };
    let scene = package.scenes()[0].clone();
    assert_eq!(rml::parse(&rml::write(&scene)).as_ref(), Ok(&scene));
    let Ok(sim) = Sim::<Roam>::new(&scene, Seed(0)) else { return };
    let mut stage = Stage::new(sim).unwrap();
    stage.view_mut().dress(package);
    (0..30).for_each(|_| stage.step(&[(Buttons::letter('D') | Buttons::letter('C')).into()]));
    stage.screenshot();
});
