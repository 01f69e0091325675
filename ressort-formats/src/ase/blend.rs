//! The blend modes of W3C's *Compositing and Blending*, and Aseprite's three more, rounded as the editor rounds them.

use aseprite_loader::binary::blend_mode::BlendMode;
use ressort_core::view::Rgba;

/// Red, green, blue and alpha, where 255 is one.
type Pixel = [i32; 4];

fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// `a / b`, up to one.
fn ratio(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

/// `over` on `under`, through the opacities of its layer and its cel.
pub(super) fn blend(mode: BlendMode, under: Rgba, over: Rgba, opacities: [u8; 2]) -> Rgba {
    let (under, mut over) = (under.map(i32::from), over.map(i32::from));
    over[3] = times(over[3], times(opacities[0].into(), opacities[1].into()));
    let result = match (under[3], over[3]) {
        (_, 0) => under,
        (0, _) => over,
        _ if mode == BlendMode::Normal => cover(under, over),
        (below, above) => {
            // The mode counts only as far as there is something under it.
            let [r, g, b] = mix(mode, under, over);
            let (plain, mixed) = (cover(under, over), cover(under, [r, g, b, above]));
            let toward = |from: Pixel, share| {
                core::array::from_fn(|at| from[at] + times(mixed[at] - from[at], share))
            };
            toward(toward(plain, below), times(below, above))
        }
    };
    result.map(|it| it as u8)
}

fn cover(under: Pixel, over: Pixel) -> Pixel {
    let alpha = over[3] + under[3] - times(under[3], over[3]);
    let channel = |at: usize| under[at] + (over[at] - under[at]) * over[3] / alpha;
    [channel(0), channel(1), channel(2), alpha]
}

fn mix(mode: BlendMode, under: Pixel, over: Pixel) -> [i32; 3] {
    let [back, front] = [under, over].map(|[r, g, b, _]| [r, g, b].map(|it| f64::from(it) / 255.0));
    let (hue, light) = match mode {
        BlendMode::Hue => (saturated(front, back), back),
        BlendMode::Saturation => (saturated(back, front), back),
        BlendMode::Color => (front, back),
        BlendMode::Luminosity => (back, front),
        _ => return [0, 1, 2].map(|at| mix_channel(mode, under[at], over[at])),
    };
    lit(hue, light).map(|it| ((it * 255.0) as i32).clamp(0, 255))
}

fn mix_channel(mode: BlendMode, under: i32, over: i32) -> i32 {
    match mode {
        BlendMode::Multiply => times(under, over),
        BlendMode::Screen => under + over - times(under, over),
        BlendMode::Overlay => mix_channel(BlendMode::HardLight, over, under),
        BlendMode::Darken => under.min(over),
        BlendMode::Lighten => under.max(over),
        BlendMode::ColorDodge => ratio(under, 255 - over),
        BlendMode::ColorBurn => 255 - ratio(255 - under, over),
        BlendMode::HardLight if over < 128 => times(under, 2 * over),
        BlendMode::HardLight => mix_channel(BlendMode::Screen, under, 2 * over - 255),
        BlendMode::SoftLight => {
            let (base, push) = (f64::from(under) / 255.0, 2.0 * f64::from(over) / 255.0 - 1.0);
            let lifted =
                if base <= 0.25 { ((16.0 * base - 12.0) * base + 4.0) * base } else { base.sqrt() };
            let room = if push <= 0.0 { base * (1.0 - base) } else { lifted - base };
            ((base + push * room) * 255.0 + 0.5) as i32
        }
        BlendMode::Difference => (under - over).abs(),
        BlendMode::Exclusion => under + over - 2 * times(under, over),
        BlendMode::Addition => (under + over).min(255),
        BlendMode::Subtract => (under - over).max(0),
        BlendMode::Divide => ratio(under, over),
        _ => over,
    }
}

fn extremes([r, g, b]: [f64; 3]) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn lightness([r, g, b]: [f64; 3]) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

/// `color` with the saturation of `like`.
fn saturated(color: [f64; 3], like: [f64; 3]) -> [f64; 3] {
    let ((least, most), (low, high)) = (extremes(color), extremes(like));
    color.map(|it| if most > least { (it - least) * (high - low) / (most - least) } else { 0.0 })
}

/// `color` with the lightness of `like`.
fn lit(color: [f64; 3], like: [f64; 3]) -> [f64; 3] {
    let lift = lightness(like) - lightness(color);
    let color = color.map(|it| it + lift);
    let (light, (least, most)) = (lightness(color), extremes(color));
    let color = color
        .map(|it| if least < 0.0 { light + (it - light) * light / (light - least) } else { it });
    color.map(
        |it| if most > 1.0 { light + (it - light) * (1.0 - light) / (most - light) } else { it },
    )
}
