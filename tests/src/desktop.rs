//! A private X server, with real keys to press and a screen to read.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use ressort_core::art::Color;

use crate::program::Ran;

/// Waits until `ready` gives something. Tests wait for what they need, and never for a fixed time.
#[track_caller]
pub fn wait_for<T>(what: &str, mut ready: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(90);
    while Instant::now() < deadline {
        if let Some(found) = ready() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("gave up waiting for {what}");
}

/// A process that is killed if the test ends first.
#[derive(Debug)]
pub struct Running(Option<Child>);

impl From<Child> for Running {
    fn from(child: Child) -> Self {
        Self(Some(child))
    }
}

impl Running {
    /// Sends it a signal, such as `STOP`.
    pub fn signal(&self, name: &str) {
        let id = self.0.as_ref().unwrap().id();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {id}")])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Waits for it to end by itself.
    pub fn finish(mut self) -> Ran {
        wait_for("the program to end", || self.0.as_mut()?.try_wait().unwrap());
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

/// An Xvfb with a screen of 1280×720.
#[derive(Debug)]
pub struct Desktop {
    _server: Running,
    display: String,
}

impl Default for Desktop {
    fn default() -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server =
            Running(Some(server.expect("Xvfb is missing; `./build.sh test` installs it")));
        let mut number = String::new();
        let announcement = server.0.as_mut().and_then(|child| child.stdout.take()).unwrap();
        BufReader::new(announcement).read_line(&mut number).unwrap();
        Self { _server: server, display: format!(":{}", number.trim()) }
    }
}

impl Desktop {
    /// Starts `program` on this desktop.
    pub fn start(&self, program: &mut Command) -> Running {
        program.env("DISPLAY", &self.display).stdout(Stdio::piped()).stderr(Stdio::piped());
        Running(Some(program.spawn().unwrap()))
    }

    /// Starts `program`, and gives the keyboard to its window once that is there.
    pub fn open(&self, program: &mut Command, title: &str) -> (Running, String) {
        let running = self.start(program);
        // SDL may make its window twice, so it counts only once something has been drawn in it.
        wait_for("a picture", || {
            self.screen().iter().any(|&color| color != Color::BLACK).then_some(())
        });
        let window = wait_for("its window", || {
            let mut search = Command::new("xdotool");
            search.args(["search", "--onlyvisible", "--name", title]).env("DISPLAY", &self.display);
            Some(Ran::from(search.output().unwrap()).out.trim().to_string())
                .filter(|it| !it.is_empty())
        });
        self.xdotool(&format!("windowfocus --sync {window}"));
        (running, window)
    }

    /// Runs one line of xdotool commands.
    pub fn xdotool(&self, line: &str) {
        self.tool("xdotool", &line.split(' ').collect::<Vec<_>>());
    }

    /// Runs an X client, and returns what it printed.
    pub fn tool(&self, name: &str, arguments: &[&str]) -> Vec<u8> {
        let output =
            Command::new(name).args(arguments).env("DISPLAY", &self.display).output().unwrap();
        assert!(
            output.status.success(),
            "{name} {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    /// Every pixel on the screen, row by row.
    pub fn screen(&self) -> Vec<Color> {
        // It fails if a window goes while it looks.
        let dump = wait_for("a picture of the screen", || {
            let mut xwd = Command::new("xwd");
            let output = xwd.args(["-root", "-silent"]).env("DISPLAY", &self.display).output();
            output.ok().filter(|it| it.status.success()).map(|it| it.stdout)
        });
        let field =
            |index: usize| u32::from_be_bytes(dump[index * 4..][..4].try_into().unwrap()) as usize;
        let (pixel_bytes, row_bytes) = (field(11) / 8, field(12));
        // The dump ends with the rows. A pixel is blue, green, red and perhaps a spare byte.
        let rows = dump[dump.len() - 720 * row_bytes..].chunks(row_bytes);
        let pixels = rows.flat_map(|row| row.chunks(pixel_bytes).take(1280));
        pixels.map(|pixel| Color::new(pixel[2], pixel[1], pixel[0])).collect()
    }
}
