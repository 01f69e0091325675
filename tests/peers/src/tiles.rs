//! A screen of four layers of tiles, beside SDL2's blits of the same.

use ressort_core::prelude::*;
use ressort_core::sim::TileSize;
use ressort_core::view::{ArtLayer, Artwork, Camera, Canvas, Flip, Mark, Picture, TileArt};
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;

use crate::race::{Row, race};

const SCREEN: Size = Size::new(640, 360);
const TILE: Size = Size::new(16, 16);
const MAP: Size = Size::new(512, 256);
const KINDS: u32 = 32;
/// For each layer: in how many cells of 8 it has a tile, and whether its tiles have clear pixels.
const LAYERS: [(u32, bool); 4] = [(8, false), (4, false), (4, true), (2, true)];
const FRAMES: i32 = 50;

fn picture(number: u32) -> Picture {
    let (kind, has_holes) = (number as i32, number >= KINDS);
    let pixels = Grid::from_fn(TILE, |Cell { column, row }| {
        let is_in = |x: i32, y: i32| (column - x).pow(2) + (row - y).pow(2) < 18 + kind % 9;
        let is_solid = !has_holes || is_in(3 + kind % 3, 11) || is_in(12, 4 + kind % 7);
        [(1 + column * 9 + kind) as u8, (row * 13) as u8, (kind * 3) as u8, 255]
            .map(|it| it * u8::from(is_solid))
    });
    Picture { name: number.to_string(), frames: vec![pixels], millis: Vec::new() }
}

pub fn tiles_vs_sdl() -> Row {
    let (mut rng, mut artwork, mut scene) =
        (Rng::new(Seed(1)), Artwork::new(TILE), Scene::new("tiles"));
    let layers = LAYERS.map(|(share, has_holes)| {
        Grid::from_fn(MAP, |_| {
            rng.chance(share, 8).then(|| rng.below(KINDS) + KINDS * u32::from(has_holes))
        })
    });
    artwork.pictures = (0..2 * KINDS).map(picture).collect();
    for cells in &layers {
        let mark = |(at, tile): (Cell, &Option<u32>)| {
            Some(Mark {
                picture: (*tile)?,
                flip: Flip::empty(),
                at: [16 * at.column, 16 * at.row + 16],
            })
        };
        let mut layer = ArtLayer::new("");
        layer.marks = cells.iter().filter_map(mark).collect();
        artwork.layers.push(layer);
    }

    // A surface for each tile, with no alpha, and a colour key with RLE only where it has holes.
    let surface = |size: Size| {
        Surface::new(size.width.into(), size.height.into(), PixelFormatEnum::BGR888).unwrap()
    };
    let tiles = Vec::from_iter(artwork.pictures.iter().zip(0..).map(|(picture, number)| {
        let mut tile = surface(TILE);
        let words = picture.frames[0]
            .as_slice()
            .iter()
            .flat_map(|&[r, g, b, _]| u32::from_le_bytes([r, g, b, 0]).to_ne_bytes());
        tile.with_lock_mut(|bytes| bytes.copy_from_slice(&Vec::from_iter(words)));
        if number >= KINDS {
            tile.set_color_key(true, sdl2::pixels::Color::BLACK).unwrap();
            tile.enable_RLE();
        }
        tile
    }));
    (scene.tile, scene.tiles) = (TileSize::new(16).unwrap(), Grid::filled(MAP, '.'));
    TileArt::new(artwork).unwrap().dress(&mut scene);
    let (world, mut canvas, mut screen) =
        (World::<()>::new(&scene, Seed(0)).unwrap(), Canvas::new(SCREEN), surface(SCREEN));

    let scrolls = || (0..FRAMES).map(|it| Point::new(1000 + 7 * it, 500 + 3 * it));
    let ours = || {
        for scroll in scrolls() {
            let mut camera = Camera::new(SCREEN);
            camera.centre += scroll.into();
            TileArt::of(&scene).unwrap().draw_behind(&mut canvas, &camera, &world, Tick::ZERO);
        }
    };
    let peer = || {
        for (Point { x, y }, cells) in
            scrolls().flat_map(|scroll| layers.iter().map(move |it| (scroll, it)))
        {
            for (column, row) in (y / 16..=(y + 359) / 16)
                .flat_map(|row| (x / 16..=(x + 639) / 16).map(move |it| (it, row)))
            {
                if let Some(&Some(tile)) = cells.get(Cell::new(column, row)) {
                    tiles[tile as usize]
                        .blit(
                            None,
                            &mut screen,
                            sdl2::rect::Rect::new(16 * column - x, 16 * row - y, 1, 1),
                        )
                        .unwrap();
                }
            }
        }
    };
    let times = race(40, ours, peer);
    crate::blit::assert_same(&canvas, &screen);
    Row::each(times, FRAMES as usize, "us a screen")
}
