//! Tests on other people's files, which are in the folder that `RESSORT_CORPUS` names.

mod levels;
mod packs;
mod pictures;
mod rigs;
