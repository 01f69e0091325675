//! The file that `prove` keeps its search in. `docs/formats.md` describes it.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use ressort_core::math::{Digest, digest};
use ressort_formats::Failure;
use ressort_formats::files::{Existing, write_whole};
use ressort_formats::frontend::{holds_work, in_the_way, io_failure};

const MARK: &str = "ressort-proof version=1";
const LONGEST_RECORD: u32 = 1 << 22;

pub(super) struct CheckpointFile<'a> {
    path: &'a Path,
    file: File,
}

pub(super) fn program_digest() -> Result<Digest, Failure> {
    let program = std::env::current_exe().and_then(std::fs::read);
    program
        .map(|it| digest(&it))
        .map_err(|error| io_failure("this program".as_ref(), "read", &error))
}

/// The next record, unless the file ends or is spoilt there.
fn read_record(from: &mut impl Read) -> Option<Vec<u8>> {
    let (mut length, mut sum) = ([0; 4], [0; 8]);
    from.read_exact(&mut length).and_then(|()| from.read_exact(&mut sum)).ok()?;
    let mut record =
        vec![0; Some(u32::from_le_bytes(length)).filter(|&it| it <= LONGEST_RECORD)? as usize];
    from.read_exact(&mut record).ok()?;
    (digest(&record).0 == u64::from_le_bytes(sum)).then_some(record)
}

impl<'a> CheckpointFile<'a> {
    /// Opens the checkpoint of the search for `subject`, or makes one. It gives each whole record to `resume`.
    pub(super) fn open(
        path: &'a Path,
        subject: Digest,
        existing: Existing,
        mut resume: impl FnMut(&[u8]) -> bool,
    ) -> Result<Self, Failure> {
        let blame = |problem, fix| Failure::new(problem, fix).in_file(path.display());
        if path.exists() && !path.is_file() {
            return Err(blame("a checkpoint has to be a plain file", "give another path"));
        }
        // States that other rules found would give a false proof, and only the program tells that the rules are the same.
        let head = format!("{MARK} program={} search={subject}\n", program_digest()?);

        let mut old = Vec::new();
        if holds_work(path) {
            let read = File::open(path)
                .and_then(|file| file.take(head.len() as u64).read_to_end(&mut old));
            read.map_err(|error| io_failure(path, "read", &error))?;
        }
        if old != head.as_bytes() {
            match existing {
                Existing::Keep if old.starts_with(MARK.as_bytes()) => {
                    let problem =
                        "this checkpoint is of another level, other buttons or another build";
                    return Err(blame(
                        problem,
                        "choose another name, or add --force to start again",
                    ));
                }
                Existing::Keep if !old.is_empty() => return Err(in_the_way(path, "a file")),
                _ => write_whole(path, head.as_bytes())?,
            }
        }

        let failed = |error: io::Error| io_failure(path, "write", &error);
        let mut file = File::options().read(true).write(true).open(path).map_err(failed)?;
        if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
            return Err(blame(
                "another search is using this checkpoint",
                "wait for that, or choose another name",
            ));
        }
        let mut end = file.seek(SeekFrom::Start(head.len() as u64)).map_err(failed)?;
        let mut reader = BufReader::new(&file);
        while let Some(record) = read_record(&mut reader) {
            if !resume(&record) {
                return Err(blame("this checkpoint has been edited", "remove it, and start again"));
            }
            end += 12 + record.len() as u64;
        }
        file.set_len(end).and_then(|()| file.seek(SeekFrom::End(0))).map_err(failed)?;
        Ok(Self { path, file })
    }

    #[allow(clippy::ptr_arg, reason = "a slice has no digest")]
    pub(super) fn append(&mut self, record: &Vec<u8>) -> Result<(), Failure> {
        let head =
            [&(record.len() as u32).to_le_bytes()[..], &digest(record).0.to_le_bytes()].concat();
        let written = self.file.write_all(&head).and_then(|()| self.file.write_all(record));
        written.map_err(|error| io_failure(self.path, "write", &error))
    }
}
