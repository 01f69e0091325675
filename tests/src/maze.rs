//! A small game that its seed makes up, to hold `prove` to a naive search.

use std::collections::{HashMap, HashSet, VecDeque};

use ressort_core::jobs::Serial;
use ressort_core::math::digest;
use ressort_core::prelude::*;
use ressort_core::replay::lab::{Answer, Budget, Checks, Proof, Search, audit};

const A: Buttons = Buttons::letter('A');
const B: Buttons = Buttons::letter('B');
const TOKEN: Template = Template::new(Kind(1), Vec2::int(1, 1), Behaviours::NONE);

state! {
    /// What its rules go by. Some of it makes the game's declarations wrong.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Quirks {
        /// How many places there are. The last wins, and the one before it loses.
        pub places: u8,
        /// A button acts only as it goes down.
        pub reads_presses: bool,
        /// The ways change on each frame that is a multiple of this.
        pub beat: u32,
        /// It has moves of its own, which take a few steps.
        pub has_turns: bool,
        /// Entities come and go.
        pub has_tokens: bool,
        /// The ways change with the token that is in the first row.
        pub reads_order: bool,
        /// The ways change once the score, which is ignored, is this.
        pub bonus: Option<u32>,
        /// They change with a token's age, which is ignored too.
        pub reads_age: bool,
        /// Both buttons at once lead to a place that no move does.
        pub has_chord: bool,
    }

    /// What a token has.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Token {
        colour: u8,
        age: u32 [ignored],
    }

    /// The game.
    #[derive(Clone, Debug)]
    pub struct Maze<Period> {
        quirks: Quirks,
        at: u8,
        busy: u8,
        score: u32 [ignored],
        steps: u32 [ignored],
        period: Period,
    }
}

thread_local!(static QUIRKS: std::cell::Cell<Quirks> = std::cell::Cell::default());

/// `()` declares no period, and `bool` one of six frames.
pub trait Period: ressort_core::sim::EntityState {
    /// That period.
    const FRAMES: Option<Tick>;
}

impl Period for () {
    const FRAMES: Option<Tick> = None;
}

impl Period for bool {
    const FRAMES: Option<Tick> = Some(Tick(6));
}

impl<P: Period> Maze<P> {
    fn go(&mut self, world: &mut World<Token>, buttons: Buttons) {
        let quirks = self.quirks;
        let first = world.entities().next().map(|it| it.role);
        let mood = [
            quirks.beat > 0 && world.frame().0.is_multiple_of(quirks.beat),
            quirks.bonus.is_some_and(|it| self.score >= it),
            quirks.reads_order && first.is_some_and(|it| it.colour == 0),
            quirks.reads_age && world.entities().any(|it| it.role.age > 5),
            world.count() == 2,
        ];
        let roll = digest(&((world.seed(), self.at), (buttons, mood))).0;
        // Most ways lead a little way on, so that wins are far off and some places lead to none.
        self.at = (self.at + (roll % 5) as u8).saturating_sub(2).min(quirks.places - 1);
        self.score += u32::from(buttons == A);
        let colour = self.at % 3;
        if quirks.has_tokens && buttons == A && world.count() < 3 {
            world.spawn(&TOKEN, Vec2::ZERO, Token { colour, age: 0 }).unwrap();
        } else if let Some(id) =
            { world.entities().find(|it| it.role.colour == colour && buttons == B).map(Entity::id) }
        {
            world.despawn(id);
        }
    }
}

impl<P: Period> Game for Maze<P> {
    const ID: &str = "maze";
    const CONTROLS: Controls = Controls::new(&[Button::new(A, "a"), Button::new(B, "b")]);
    const PERIOD: Option<Tick> = P::FRAMES;
    type Role = Token;
    type Event = ();

    fn start(_: &Scene, _: &mut World<Token>) -> Result<Self, Diagnostic> {
        Ok(Self { quirks: QUIRKS.get(), at: 0, busy: 0, score: 0, steps: 0, period: P::default() })
    }

    fn step(&mut self, world: &mut World<Token>, inputs: &[Input], _: &mut Events<()>) {
        let buttons = if self.quirks.reads_presses { world.pressed(0) } else { inputs[0].buttons };
        self.steps += 1;
        world.entities_mut().for_each(|it| it.role.age += 1);
        if !self.quirks.has_turns {
            self.go(world, buttons);
        } else if self.busy > 0 {
            self.busy -= 1;
        } else if buttons == A || buttons == B {
            self.go(world, buttons);
            self.busy = self.at % 3;
        } else if buttons == A | B && self.quirks.has_chord {
            self.at = 100;
        }
    }

    fn outcome(&self, _: &World<Token>) -> Outcome {
        match self.quirks.places.wrapping_sub(self.at) {
            1 => Outcome::Won,
            2 => Outcome::Lost,
            _ => Outcome::Running,
        }
    }

    fn moves(&self, _: &World<Token>) -> Vec<Inputs> {
        if self.quirks.has_turns { vec![A.into(), B.into()] } else { Vec::new() }
    }

    fn is_at_rest(&self, _: &World<Token>) -> bool {
        self.busy == 0
    }
}

fn start<P: Period>(quirks: Quirks, seed: u64) -> Sim<Maze<P>> {
    QUIRKS.set(quirks);
    Sim::new(&Scene::new("maze"), Seed(seed)).unwrap()
}

fn proved<P: Period>(quirks: Quirks, seed: u64) -> Proof {
    let start = start::<P>(quirks, seed);
    let proof = Search::to_prove(&start).within(Budget::steps(200_000)).finish(&Serial).proof();
    let mut sim = start.clone();
    proof.win.iter().flat_map(|it| it.steps()).for_each(|inputs| _ = sim.step(inputs));
    assert_eq!(proof.win.is_some(), sim.outcome() == Outcome::Won);
    proof
}

/// What the engine says of a maze. Its win is played, to see that it is one.
pub fn prove(quirks: Quirks, seed: u64, has_period: bool) -> Proof {
    if has_period { proved::<bool>(quirks, seed) } else { proved::<()>(quirks, seed) }
}

/// Whether play by chance comes to a dead state that is not lost, and what a proof says of whether each dead end that `audit` finds can be won.
pub fn dead_ends(quirks: Quirks, seed: u64) -> (bool, Vec<Answer>) {
    let start = start::<()>(quirks, seed);
    let mut checks = Checks::of(&start);
    (checks.tolerance, checks.budget.steps) = (1, 1_000_000);
    let proof = Search::to_prove(&start).finish(&Serial);
    let after = |keys: &ressort_core::replay::Tape| {
        let mut sim = start.clone();
        keys.steps().for_each(|inputs| _ = sim.step(inputs));
        assert_eq!(sim.outcome(), Outcome::Running);
        proof.winnable_from(&sim)
    };
    if proof.winnable() != Answer::Yes {
        return (false, Vec::new());
    }
    let mut rng = Rng::new(Seed(seed));
    let has_trap = (0..500).any(|_| {
        let mut sim = start.clone();
        (0..40).any(|_| {
            for buttons in [if rng.chance(1, 2) { A } else { B }, Buttons::NONE, Buttons::NONE] {
                sim.step(&[buttons.into()]);
            }
            sim.outcome() == Outcome::Running && proof.winnable_from(&sim) == Answer::No
        })
    });
    (
        has_trap,
        audit(&start, &checks, &Serial, |_, _| ())
            .troubles
            .iter()
            .map(|it| after(&it.tape))
            .collect(),
    )
}

/// `shortest`, `states`, `won_states`, `dead_states` and `first_dead`.
pub type Figures = [Option<u32>; 5];

/// Those of a proof.
pub fn figures(proof: &Proof) -> Figures {
    [proof.shortest, proof.states, proof.won_states, proof.dead_states, proof.first_dead]
}

/// Those of a search that keeps every state whole, and is told exactly what matters. It takes the frame to repeat after `period`.
pub fn naive(quirks: Quirks, seed: u64, period: u32) -> Figures {
    let key = |sim: &Sim<Maze<()>>| {
        let (game, goes_on) = (sim.game(), sim.outcome() == Outcome::Running);
        let mut tokens = Vec::from_iter(
            sim.world()
                .entities()
                .map(|it| (it.role.colour, if quirks.reads_order { it.id().index() } else { 0 })),
        );
        tokens.sort_unstable();
        let free = quirks.reads_order.then(|| {
            Vec::from_iter(
                sim.fields().into_iter().filter(|it| it.path.contains(".free")).map(|it| it.value),
            )
        });
        let held = (goes_on && quirks.reads_presses).then(|| sim.inputs()[0].buttons.bits());
        (game.at, game.busy, tokens, free, held, goes_on.then(|| sim.frame().0 % period))
    };
    let moves = if quirks.has_turns { vec![A, B] } else { vec![Buttons::NONE, A, B, A | B] };
    let first = start::<()>(quirks, seed);
    let mut found = HashMap::from([(key(&first), 0)]);
    let (mut states, mut links) = (vec![(0, first.outcome())], Vec::new());
    let mut waiting = VecDeque::from([(first, 0)]);
    while let Some((sim, from)) = waiting.pop_front() {
        for &buttons in moves.iter().filter(|_| sim.outcome() == Outcome::Running) {
            let mut next = sim.clone();
            next.step(&[buttons.into()]);
            let is_busy = |it: &Sim<Maze<()>>| it.game().busy > 0 || it.inputs() != [Input::IDLE];
            while quirks.has_turns && next.outcome() == Outcome::Running && is_busy(&next) {
                next.step(&[]);
            }
            let to = *found.entry(key(&next)).or_insert_with(|| {
                states.push((states[from].0 + 1, next.outcome()));
                waiting.push_back((next, states.len() - 1));
                states.len() - 1
            });
            links.push((from, to));
        }
    }
    let won = Vec::from_iter((0..states.len()).filter(|&it| states[it].1 == Outcome::Won));
    let mut alive = HashSet::<usize>::from_iter(won.iter().copied());
    while links
        .iter()
        .rev()
        .fold(false, |grew, (from, to)| (alive.contains(to) && alive.insert(*from)) | grew)
    {}
    let dead = Vec::from_iter((0..states.len()).filter(|it| !alive.contains(it)));
    let (nearest, count) = (
        |some: &[usize]| some.iter().map(|&it| states[it].0).min(),
        |count: usize| Some(count as u32),
    );
    [nearest(&won), count(states.len()), count(won.len()), count(dead.len()), nearest(&dead)]
}
