//! Compiles in the folder `assets`.

fn main() {
    ressort_formats::embed_assets();
}
