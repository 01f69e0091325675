//! Drawing sprites, beside SDL2's run-length blit.

use ressort_core::art::{Color, Ink, Sprite};
use ressort_core::prelude::*;
use ressort_core::view::{Canvas, Look, Stamp};
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;

use crate::race::{Row, race};

const SIZE: Size = Size::new(100, 144);
const SCREEN: Size = Size::new(640, 360);
const COUNT: usize = 2000;

/// A figure in 16 colours that is 39% opaque: a head, a trunk, two arms and two legs.
fn figure() -> Sprite {
    let ovals = [
        [50, 17, 14, 16],
        [50, 62, 20, 34],
        [18, 62, 8, 32],
        [82, 62, 8, 32],
        [35, 114, 12, 29],
        [65, 114, 12, 29],
    ];
    let pixels = Grid::from_fn(SIZE, |Cell { column, row }| {
        let is_in = |&[x, y, w, h]: &[i32; 4]| {
            ((column - x) * h).pow(2) + ((row - y) * w).pow(2) < (w * h).pow(2) * 42 / 50
        };
        if !ovals.iter().any(is_in) {
            return Ink::CLEAR;
        }
        Ink::new((column * 7 + row * 3) as usize % 16).unwrap_or(Ink::CLEAR)
    });
    let palette =
        (1..=16).map(|slot: u8| Color::new(slot * 15, 250 - slot * 9, slot * 5)).collect();
    let mut sprite = Sprite::new("figure", palette, vec![pixels]).unwrap();
    sprite.anchor = Point::ZERO;
    assert_eq!((sprite.opaque_count() * 200 / SIZE.area()).div_ceil(2), 39);
    sprite
}

pub fn blit_vs_sdl() -> Row {
    let (sprite, mut rng) = (figure(), Rng::new(Seed(1)));
    // About half of them are cut by an edge.
    let places: Vec<Point> =
        (0..COUNT).map(|_| Point::new(rng.int(-20..=560), rng.int(-30..=250))).collect();
    let (stamp, mut canvas) = (Stamp::frame(&sprite, 0), Canvas::new(SCREEN));

    // One format with no alpha on both sides and a colour key is SDL's fastest way.
    let surface = |size: Size| {
        Surface::new(size.width.into(), size.height.into(), PixelFormatEnum::BGR888).unwrap()
    };
    let (mut source, mut screen) = (surface(SIZE), surface(SCREEN));
    source.with_lock_mut(|bytes| {
        for (dot, (cell, _)) in bytes.chunks_exact_mut(4).zip(sprite.frames()[0].iter()) {
            let Color { r, g, b } = sprite.color_at(0, cell).unwrap_or(Color::BLACK);
            dot.copy_from_slice(&u32::from_le_bytes([r, g, b, 0]).to_ne_bytes());
        }
    });
    source.set_color_key(true, sdl2::pixels::Color::BLACK).unwrap();
    source.enable_RLE();

    let blit = |screen: &mut Surface<'_>, at: &Point| {
        source.blit(None, screen, sdl2::rect::Rect::new(at.x, at.y, 1, 1)).unwrap()
    };
    let times = race(
        60,
        || places.iter().for_each(|&at| canvas.draw(&stamp, at, Look::PLAIN)),
        || places.iter().for_each(|at| _ = blit(&mut screen, at)),
    );
    assert_same(&canvas, &screen);
    Row::each(times, COUNT, "ns a sprite")
}

pub fn assert_same(canvas: &Canvas, screen: &Surface<'_>) {
    let is_same = |(ours, theirs): (&[u8], &[u8])| {
        ours[..3] == u32::from_ne_bytes(theirs.try_into().unwrap()).to_le_bytes()[..3]
    };
    assert!(
        screen.with_lock(|bytes| canvas.rgba().chunks(4).zip(bytes.chunks(4)).all(is_same)),
        "the pictures differ"
    );
}
