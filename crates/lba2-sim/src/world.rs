//! A whole game in play: one plain state, and small systems that each change a part of it.
//!
//! `tick.rs` gives their order. Each system is a function of the world and the assets.

mod actions;
mod actor;
mod actors;
mod animate;
mod appearance;
mod bonus;
mod buggy;
mod camera;
mod checkpoint;
mod clock;
mod combat;
mod controls;
mod darts;
mod dialogue;
mod entering;
mod event;
mod extras;
mod hero;
mod inspection;
mod island;
mod ladder;
mod land;
mod magic;
mod movement;
pub mod nav;
mod overlay;
mod penguin;
mod placement;
mod playback;
mod progress;
mod rain;
mod room;
mod script;
mod shortcuts;
mod sight;
mod start;
mod steering;
mod takeover;
mod tick;
mod trace;
mod wagon;
mod zones;

use lba2_formats::scene::{Settings, Zone};
use lba2_formats::vocabulary::Inputs;
use lba2_formats::{Angle, SceneId, Vec3};

pub use self::actor::Actor;
use self::actors::Actors;
use self::camera::Camera;
use self::checkpoint::Checkpoint;
use self::clock::Clock;
pub use self::darts::Dart;
use self::entering::{Arrival, Passage};
pub use self::event::{Ending, Event, Happening};
use self::hero::Hero;
use self::land::Land;
pub use self::overlay::{Badge, Overlay};
pub use self::progress::Progress;
pub use self::rain::Streak;
use self::shortcuts::Keys;
pub use self::sight::{
    Costume, Figure, Landscape, Piece, Role, Scenery, Square, Stage, TileFrame, TileProgress, Tint,
};
pub use self::start::Start;
use crate::effects::Effects;
use crate::random::Random;
use crate::rate::Rate;
use crate::time::Time;
use crate::{ActorId, Assets, Error, Profile, Rounding, ScriptPlace, View, maths};

type Outcome<T = ()> = Result<T, Error>;

const FALL_SPEED: i32 = -2560;
const BELT_SPEED: i32 = 640;

/// A game in play. Clone it to keep a moment.
#[derive(Debug, Clone)]
pub struct World {
    profile: Profile,
    /// To nearest until something has been drawn, and the profile's from then on.
    rounding: Rounding,
    demo: bool,
    ticks: u64,
    clock: Clock,
    random: Random,
    keys: Keys,

    progress: Progress,
    hero: Hero,
    conversation: dialogue::Conversation,
    darts: darts::Darts,
    buggy: buggy::Buggy,
    checkpoint: Checkpoint,

    scene: SceneId,
    settings: Settings,
    /// On a scene's first tick, scripts run but nothing moves.
    first_tick: bool,
    /// Whether the screen is still black from the last change of scene.
    is_dark: bool,
    land: Land,
    actors: Actors,
    scripts: script::Scripts,
    /// The value of the last condition that a script tested.
    last_reading: i32,
    zones: Vec<Zone>,
    points: Vec<Vec3>,
    effects: Effects,
    overlays: overlay::Overlays,
    rain: rain::Rain,
    camera: Camera,
    sight: sight::Sight,

    fall: Rate,
    belts: Rate,
    leftovers: movement::Leftovers,

    /// The change of scene that is due, which cuts the tick short.
    passage: Option<Passage>,
    ending: Option<Ending>,
    /// The instruction that is running, to which events and errors are put down.
    running: Option<ScriptPlace>,
    events: Vec<Event>,
    trail: inspection::Trail,
}

impl World {
    /// A new game, with its first scene loaded, no script run and nothing drawn.
    pub fn new(assets: &Assets<'_>, start: &Start) -> Result<Self, Error> {
        let mut world = Self::blank(start);
        start.game_vars.iter().for_each(|&(id, value)| world.progress.set_game_var(id, value));
        entering::enter(
            &mut world,
            assets,
            Passage { scene: start.scene, arrival: Arrival::NewGame },
        )?;
        Ok(world)
    }

    /// A game that is in no scene yet.
    fn blank(start: &Start) -> Self {
        let now = Time(start.seed);
        Self {
            profile: start.profile,
            rounding: Rounding::Nearest,
            demo: start.demo,
            ticks: 0,
            clock: Clock::new(now, start.tick),
            random: Random::new(start.seed),
            keys: Keys::default(),
            progress: Progress::default(),
            hero: Hero::default(),
            conversation: dialogue::Conversation::answering(&start.answers),
            darts: Default::default(),
            buggy: Default::default(),
            checkpoint: Checkpoint::default(),
            scene: start.scene,
            settings: Settings::default(),
            first_tick: false,
            is_dark: false,
            land: Land::default(),
            actors: Actors::default(),
            scripts: Default::default(),
            last_reading: 0,
            zones: Vec::new(),
            points: Vec::new(),
            effects: Effects::default(),
            overlays: Default::default(),
            rain: Default::default(),
            camera: Camera::new(start.screen),
            sight: Default::default(),
            // The engine has run these since its clock was 0.
            fall: Rate::running_since_zero(FALL_SPEED, now),
            belts: Rate::running_since_zero(BELT_SPEED, now),
            leftovers: Default::default(),
            passage: None,
            ending: None,
            running: None,
            events: Vec::new(),
            trail: Default::default(),
        }
    }

    /// Plays one tick with these keys held. Once the game has ended, it does nothing.
    ///
    /// After an error, the state is that of the tick as far as it went.
    pub fn tick(&mut self, assets: &Assets<'_>, keys: Inputs) -> Result<&[Event], Error> {
        self.events.clear();
        self.trail.places.clear();
        if self.ending.is_none() {
            tick::play(self, assets, keys).map_err(|error| error.in_scene(self.scene))?;
        }
        Ok(&self.events)
    }

    /// What happened on the latest tick, or else while the first scene loaded.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many ticks have been played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The scene that is loaded.
    pub fn scene(&self) -> SceneId {
        self.scene
    }

    /// Its actors, dead ones too. The first is the hero.
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }

    /// Its zones. Their info words hold their state.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    /// Its points.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The variables, and what the hero owns.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The camera's projection.
    pub fn view(&self) -> &View {
        &self.camera.view
    }

    fn now(&self) -> Time {
        self.clock.now
    }

    /// An offset in the plane, turned by `angle`.
    fn turned(&self, offset: [i32; 2], angle: Angle) -> Vec3 {
        let [x, z] = maths::rotate(offset, angle, self.rounding);
        Vec3::new(x, 0, z)
    }

    fn point(&self, number: i32) -> Outcome<Vec3> {
        let point = usize::try_from(number).ok().and_then(|index| self.points.get(index));
        point.copied().ok_or_else(|| Error::new(format_args!("there is no point {number}")))
    }

    fn emit(&mut self, what: Happening) {
        self.events.push(Event { what, place: self.running });
    }
}
