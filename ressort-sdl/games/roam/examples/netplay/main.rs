//! Two-player roam over UDP, with rollback from GGRS. Each side saves the same replay.
//!
//! ```sh
//! cargo run -p roam --example netplay -- --player 1 --port 7001 --peer 127.0.0.1:7002 --record one.rr
//! cargo run -p roam --example netplay -- --player 2 --port 7002 --peer 127.0.0.1:7001 --record two.rr
//! ```
//!
//! All that GGRS asks of a game is in [`Match::advance`]: a snapshot, a restore and a step.

mod link;

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Parser, value_parser};
use ggrs::{GgrsError, GgrsEvent, GgrsRequest, P2PSession, PlayerType, SessionState};
use ressort_cli::{Console, Failure, Status};
use ressort_core::math::Digest;
use ressort_core::prelude::*;
use ressort_core::replay::Recorder;
use ressort_core::view::{Clock, Playable};
use ressort_formats::files::{Existing, RecordingFile};
use ressort_formats::report::Facts;
use roam::Roam;

use self::link::Link;

type Event = <Roam as Game>::Event;

/// How long a side stays after the end, so that the other gets its last input.
const LINGER: Duration = Duration::from_millis(1500);
/// How long a side with no window waits for the other to appear.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);
/// How long the other side may be silent before it counts as gone.
const DISCONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// Play roam with somebody else
#[derive(Parser)]
struct Line {
    /// Which player this side is
    #[arg(long, value_parser = value_parser!(u8).range(1..=2))]
    player: u8,
    /// The UDP port of this side
    #[arg(long)]
    port: u16,
    /// An address of this machine to listen on, instead of loopback. Nothing is encrypted
    #[arg(long, value_name = "IP")]
    listen: Option<IpAddr>,
    /// The address of the other
    #[arg(long, value_name = "IP:PORT")]
    peer: SocketAddr,
    /// Save the confirmed input
    #[arg(long, value_name = "F.rr")]
    record: Option<PathBuf>,
    /// End here, unless the game does first. Give both sides the same
    #[arg(long, value_name = "N", default_value_t = Tick::LONGEST_RUN.0)]
    frames: u32,
    /// Let the bot play, with no window
    #[arg(long)]
    bot: bool,
}

#[derive(Debug)]
struct Wire;

impl ggrs::Config for Wire {
    /// The buttons and the pointer.
    type Input = (u32, i32, i32);
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Sim<Roam>;
    type Address = SocketAddr;
}

struct Match {
    session: P2PSession<Wire>,
    player: usize,
    end: Tick,
    /// The run as this side guesses it to be. It is the one that is shown.
    sim: Sim<Roam>,
    /// The input of each step that may still be taken back, and the checksum after it.
    guesses: VecDeque<(Inputs, Digest)>,
    /// The run on confirmed input alone. It never goes back, so it is the one that is recorded.
    confirmed: Sim<Roam>,
    /// Its events that nobody has heard yet, and how many have been. No rollback can repeat one of
    /// these or take it back, so each sound plays once.
    unheard: Vec<Event>,
    heard: u32,
    /// The last input that GGRS was given, and for which frame. It takes no other for that frame.
    offered: Option<(ggrs::Frame, Input)>,
    /// The other side has stopped answering, for now.
    is_interrupted: bool,
    recorder: Recorder,
    file: Option<RecordingFile>,
    rollbacks: u32,
    /// Steps to sit out, so that the other side can catch up.
    idle: u32,
}

fn failed(error: impl ToString) -> Failure {
    Failure::new(error.to_string(), "check the ports and the address, and start both sides again")
}

impl Match {
    fn new(line: &Line) -> Result<Self, Failure> {
        let (player, mut scene) = (usize::from(line.player - 1), Roam::scenes()?.remove(0));
        Roam::seat(&mut scene, 2);
        let socket = Link::open(line.listen, line.port, line.peer)?;
        let session = ggrs::SessionBuilder::new()
            .with_input_delay(2)
            .with_disconnect_timeout(DISCONNECT_TIMEOUT)
            .with_desync_detection_mode(ggrs::DesyncDetection::On { interval: Tick::RATE })
            .add_player(PlayerType::Local, player)
            .and_then(|it| it.add_player(PlayerType::Remote(line.peer), 1 - player))
            .and_then(|it| it.start_p2p_session(socket));
        let sim = Sim::new(&scene, scene.seed)?;
        let file = line
            .record
            .as_deref()
            .map(|path| RecordingFile::create(path, Roam::CONTROLS, Existing::Keep));
        Ok(Self {
            session: session.map_err(failed)?,
            player,
            end: Tick(line.frames),
            guesses: VecDeque::new(),
            confirmed: sim.clone(),
            unheard: Vec::new(),
            heard: 0,
            offered: None,
            is_interrupted: false,
            recorder: Recorder::new(&sim, &[]).live(),
            sim,
            file: file.transpose()?,
            rollbacks: 0,
            idle: 0,
        })
    }

    fn has_begun(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    fn is_over(&self) -> bool {
        self.confirmed.frame() >= self.end || self.confirmed.outcome() != Outcome::Running
    }

    /// The events that have been confirmed since it was last asked.
    fn take_events(&mut self) -> Vec<Event> {
        self.heard += self.unheard.len() as u32;
        std::mem::take(&mut self.unheard)
    }

    /// Plays one step if it can. It calls `take_input` only for input that will be played, so a tap
    /// that is made during a stall waits for its step.
    fn advance(&mut self, take_input: impl FnOnce(&Sim<Roam>) -> Input) -> Result<(), Failure> {
        self.listen()?;
        if !self.has_begun() || self.is_over() || self.idle > 0 {
            self.idle = self.idle.saturating_sub(1);
            return Ok(());
        }
        let frame = self.session.current_frame();
        let input = match self.offered {
            Some((offered_for, input)) if offered_for == frame => input,
            _ => take_input(&self.sim),
        };
        self.offered = Some((frame, input));
        // A pointer that only hovers would make every guess wrong.
        let Point { x, y } = if input.buttons.is_empty() { Point::ZERO } else { input.pointer };
        self.session.add_local_input(self.player, (input.buttons.bits(), x, y)).map_err(failed)?;
        let requests = match self.session.advance_frame() {
            Err(GgrsError::PredictionThreshold) => return Ok(()),
            other => other.map_err(failed)?,
        };
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.sim.clone()), Some(self.sim.checksum().0.into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    cell.data().into_iter().for_each(|saved| self.sim.restore(&saved));
                    self.guesses.truncate((self.sim.frame() - self.confirmed.frame()).0 as usize);
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs: sent } => {
                    let mut inputs = Inputs::IDLE;
                    for (input, ((buttons, x, y), _)) in inputs.iter_mut().zip(sent) {
                        *input =
                            Input::from(Buttons::from_bits(buttons)).with_pointer(Point::new(x, y));
                    }
                    self.sim.step(&inputs);
                    self.guesses.push_back((inputs, self.sim.checksum()));
                }
            }
        }
        self.listen().and_then(|()| self.confirm())
    }

    fn listen(&mut self) -> Result<(), Failure> {
        if !self.has_begun() || self.is_over() || self.idle > 0 {
            self.session.poll_remote_clients();
        }
        let is_over = self.is_over();
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.idle = skip_frames,
                GgrsEvent::NetworkInterrupted { .. } => self.is_interrupted = !is_over,
                GgrsEvent::NetworkResumed { .. } => self.is_interrupted = false,
                GgrsEvent::Disconnected { .. } if !is_over => {
                    let problem =
                        format!("the other side has gone, at frame {}", self.confirmed.frame());
                    return Err(Failure::new(problem, "start both sides again"));
                }
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(Failure::new(
                        format!("the two sides differ at frame {frame}"),
                        "run the same build on both",
                    ));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Records the steps whose input both sides now have. Call it only when GGRS's rollbacks are done.
    fn confirm(&mut self) -> Result<(), Failure> {
        while i64::from(self.confirmed.frame().0) <= i64::from(self.session.confirmed_frame())
            && !self.is_over()
        {
            let Some((inputs, guessed)) = self.guesses.pop_front() else { break };
            self.unheard.extend_from_slice(self.confirmed.step(&inputs));
            self.recorder.record(&self.confirmed);
            if self.confirmed.checksum() != guessed {
                return Err(Failure::new(
                    "a rollback changed the run",
                    "find out why with `roam synctest`",
                ));
            }
        }
        self.file.iter_mut().for_each(|file| file.catch_up(self.recorder.replay()));
        Ok(())
    }

    /// Ends the recording, however the match ended.
    fn finish(mut self) -> Result<Summary, Failure> {
        let replay = self.recorder.finish(&self.confirmed);
        self.file.iter_mut().for_each(|file| file.catch_up(replay));
        let mut facts = self.confirmed.summary();
        facts.add("frames", self.confirmed.frame().0);
        facts.add("checksum", self.confirmed.checksum().to_string());
        facts.add("rollbacks", self.rollbacks);
        facts.add("events", self.heard);
        self.file
            .as_ref()
            .and_then(|file| file.failure())
            .map_or(Ok(facts), |failure| Err(failure.clone()))
    }
}

fn play_by_bot(game: &mut Match) -> Result<(), Failure> {
    let (started, mut bot) = (Instant::now(), Roam::bot(&game.sim));
    let (mut clock, mut last_played) = (Clock::new(Duration::ZERO), started);
    while !game.is_over() || last_played.elapsed() < LINGER {
        for _ in 0..clock.due(started.elapsed()) {
            last_played = if game.is_over() { last_played } else { Instant::now() };
            let player = game.player;
            game.advance(|sim| bot.drive(sim)[player])?;
            game.take_events();
        }
        if !game.has_begun() && started.elapsed() > CONNECT_TIMEOUT {
            return Err(failed("the other side does not answer"));
        }
        std::thread::sleep(clock.until_due(started.elapsed()));
    }
    Ok(())
}

#[cfg(not(feature = "window"))]
fn play_by_hand(_: &mut Match) -> Result<(), Failure> {
    Err(Failure::new("this build has no window", "add --bot"))
}

#[cfg(feature = "window")]
fn play_by_hand(game: &mut Match) -> Result<(), Failure> {
    use ressort_core::art::Color;
    use ressort_core::view::{Action, Canvas, Latch, Platform, Text, View, WindowSpec};

    let mut screen = roam::Screen::new(&game.sim)?;
    screen.follow(game.player);
    let mut room = game.sim.world().scene_digest();
    // Here every key is this side's player's.
    let mut latch =
        Latch::new(Roam::bindings().into_iter().map(|it| it.for_player(0)).collect(), 1);
    let mut play = |window: &mut dyn Platform| {
        let (mut clock, mut canvas) = (Clock::new(window.now()), Canvas::new(Roam::CANVAS));
        while !std::iter::from_fn(|| window.poll())
            .any(|event| latch.feed(event) == Some(Action::Quit))
        {
            for _ in 0..clock.due(window.now()) {
                game.advance(|_| latch.take(|pixel| screen.to_world(pixel).floor())[0])?;
                let events = &game.take_events();
                if std::mem::replace(&mut room, game.sim.world().scene_digest()) != room {
                    screen.restart(&game.sim)?;
                }
                screen.update(&game.sim, events);
                // With no audio device it goes on in silence.
                let _ = window.speaker(&mut |mixer| screen.hear(&game.sim, events, mixer));
            }
            let shown = if game.is_over() { &game.confirmed } else { &game.sim };
            screen.draw(shown, &mut canvas);
            screen.draw_overlay(shown, &mut canvas);
            if !game.has_begun() || game.is_interrupted {
                canvas.text(
                    if game.has_begun() {
                        "The other side does not answer"
                    } else {
                        "Waiting for the other side"
                    },
                    Point::new(8, 24),
                    Text::new(Color::WHITE).outlined(Color::BLACK),
                );
            }
            window.present(&canvas).map_err(failed)?;
            let idle = clock.until_due(window.now());
            window.wait(idle);
        }
        Ok(())
    };
    let mut played = Ok(());
    ressort_sdl::with_window(&WindowSpec::new("roam netplay", Roam::CANVAS), &mut |window| {
        played = play(window)
    })
    .map_err(|error| Failure::new(error.to_string(), "add --bot, which needs no display"))?;
    played
}

fn main() -> std::process::ExitCode {
    let line = Line::parse();
    Console::main(|_, console| {
        let done = Match::new(&line).and_then(|mut game| {
            let played = if line.bot { play_by_bot(&mut game) } else { play_by_hand(&mut game) };
            console.report(&Facts(game.finish()?)).and(played)
        });
        console.finish(done.map(|()| Status::Done))
    })
}
