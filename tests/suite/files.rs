//! Files are written whole, and nothing is lost.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use ressort_core::prelude::*;
use ressort_core::replay::{Recorder, verify};
use ressort_formats::files::{RecordingFile, Source, write_whole};
use ressort_formats::{MAX_FILE_BYTES, rr};
use ressort_tests::program::Folder;
use ressort_tests::toy::{self, Toy};

/// A disk that fills up once, in the middle of a write, and then has room again.
struct Disk<'a> {
    bytes: &'a mut Vec<u8>,
    room: Option<usize>,
}

impl Write for Disk<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.room.take_if(|room| *room == 0).is_some() {
            return Err(ErrorKind::StorageFull.into());
        }
        let taken = self.room.map_or(bytes.len(), |room| room.min(bytes.len()));
        self.room = self.room.map(|room| room - taken);
        self.bytes.write(&bytes[..taken])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn when_the_disk_fills_the_recording_says_so_and_what_was_written_still_plays() {
    let (mut bytes, mut sim) = (Vec::new(), toy::start());
    let mut file = RecordingFile::new(
        Path::new("run.rr"),
        Disk { bytes: &mut bytes, room: Some(215) },
        Toy::CONTROLS,
    );
    let mut recorder = Recorder::new(&sim, &[toy::yard()]);
    for _ in 0..600 {
        sim.step(&[toy::RIGHT.into()]);
        recorder.record(&sim);
        file.catch_up(recorder.replay());
    }
    file.catch_up(recorder.finish(&sim));
    let said = file.failure().unwrap().to_string();
    assert!(said.starts_with("run.rr: cannot write it") && said.contains("make room"), "{said}");

    assert_eq!(bytes.len(), 215, "nothing is written after the gap");
    let verdict =
        verify::<Toy>(&rr::parse(std::str::from_utf8(&bytes).unwrap()).unwrap(), &[toy::yard()])
            .unwrap();
    assert_eq!((verdict.frames, verdict.divergence, verdict.complete), (Tick(240), None, false));
}

#[test]
fn a_whole_write_makes_its_folders_and_leaves_no_temporary_file_even_when_it_fails() {
    let folder = Folder::default();
    write_whole(folder.path("a/b/c.txt"), b"deep").unwrap();
    write_whole(folder.write("old.txt", "old"), b"new").unwrap();
    for impossible in ["a", "old.txt/x", &"n".repeat(300), "trailing/"] {
        assert!(
            write_whole(folder.path(impossible), b"x")
                .unwrap_err()
                .to_string()
                .contains("cannot write it")
        );
    }
    assert_eq!([folder.read("a/b/c.txt"), folder.read("old.txt")], ["deep", "new"]);
    assert_eq!(folder.names(), ["a", "old.txt"]);
}

#[cfg(unix)]
#[test]
fn a_whole_write_goes_through_a_link() {
    let folder = Folder::default();
    std::os::unix::fs::symlink(folder.write("real.txt", "old"), folder.path("link.txt")).unwrap();
    write_whole(folder.path("link.txt"), b"new").unwrap();
    assert_eq!(folder.read("real.txt"), "new");
}

#[test]
fn a_file_over_the_limit_is_refused_by_its_length() {
    let folder = Folder::default();
    std::fs::File::create(folder.path("huge.rml")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(
        Source::read(folder.path("huge.rml"))
            .unwrap_err()
            .headline()
            .ends_with("larger than 64 MiB")
    );
}
