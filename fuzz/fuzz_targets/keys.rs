#![no_main]

use demoman::Demoman;
use ressort_core::prelude::*;
use ressort_formats::frontend::argument;
use ressort_formats::maps::Rule;
use ressort_formats::rr;

// All that is parsed from a command line.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let controls = Demoman::CONTROLS.with_players(8).with_axes().with_pointer();
    ressort_fuzz::read(
        text.as_bytes(),
        |it| rr::parse_keys(it, &controls),
        |it| rr::write_keys(it, &controls),
    );
    let errors = [
        text.parse::<Rule>().err(),
        argument::size(text, Size::new(2048, 2048)).err(),
        argument::point(text).err(),
        argument::number(text, Fx::MIN..=Fx::MAX).err(),
        argument::color(text).err(),
    ];
    errors.into_iter().flatten().for_each(|error| ressort_fuzz::show(error, text));
});
