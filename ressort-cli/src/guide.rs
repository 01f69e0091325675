//! The guide to a program's commands.

ressort_formats::guide_from_clap!(pub(crate) fn of);
