//! Aseprite's files, written by its specification.

/// A chunk of this kind, with these fields.
pub fn chunk(kind: u16, fields: &[&[u8]]) -> Vec<u8> {
    let body = fields.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

/// Numbers of 16 bits.
pub fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&it| (it as u16).to_le_bytes()).collect()
}

/// Numbers of 32 bits.
pub fn longs(numbers: &[i64]) -> Vec<u8> {
    numbers.iter().flat_map(|&it| (it as u32).to_le_bytes()).collect()
}

/// A name, after its length.
pub fn text(name: &str) -> Vec<u8> {
    [&words(&[name.len() as i32]), name.as_bytes()].concat()
}

/// `bytes`, compressed.
pub fn packed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

/// A layer of a `kind`: 0 for pixels, 1 for a group and 2 for tiles of the first set.
pub fn layer(name: &str, [flags, kind, level, blend, opacity]: [i32; 5]) -> Vec<u8> {
    chunk(0x2004, &[&words(&[flags, kind, level, 0, 0, blend, opacity, 0]), &text(name), &[0; 4]])
}

/// A cel of a `kind`: 0 for raw pixels, 1 for a link, 2 for packed pixels and 3 for tiles.
pub fn cel([layer, x, y, opacity, kind, z]: [i32; 6], content: &[&[u8]]) -> Vec<u8> {
    chunk(
        0x2005,
        &[&words(&[layer, x, y]), &[opacity as u8], &words(&[kind, z]), &[0; 5], &content.concat()],
    )
}

/// An opaque cel of one row of `pixels`, each of `N` bytes, that starts at `x`.
pub fn row<const N: usize>(layer: i32, x: i32, pixels: &[[u8; N]]) -> Vec<u8> {
    cel(
        [layer, x, 0, 255, 2, 0],
        &[&words(&[pixels.len() as i32, 1]), &packed(pixels.as_flattened())],
    )
}

/// The `colors` from the `first` on, in a palette of 300.
pub fn palette(first: i64, colors: &[[u8; 4]]) -> Vec<u8> {
    let entries =
        Vec::from_iter(colors.iter().flat_map(|&[r, g, b, alpha]| [0, 0, r, g, b, alpha]));
    chunk(0x2019, &[&longs(&[300, first, first + colors.len() as i64 - 1, 0, 0]), &entries])
}

/// A file of these frames, each a list of chunks. The first lasts 10 ms, the second 20, and so on.
pub fn file([width, height, depth, flags]: [i32; 4], frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as i32, width, height, depth, flags]);
    bytes.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        let body = chunks.concat();
        bytes.extend(
            [
                longs(&[body.len() as i64 + 16]),
                words(&[0xf1fa, chunks.len() as i32, 10 * number, 0, 0, 0]),
                body,
            ]
            .concat(),
        );
    }
    bytes
}
