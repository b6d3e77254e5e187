//! Content that would crash the engine gives an error, and no content gives a panic.

use std::collections::BTreeMap;

use bytes::Bytes;
use lba2_formats::body::{Body, Line, Material, Polygon, Sphere, Vertex};
use lba2_formats::field::Field;
use lba2_formats::flow::Flow;
use lba2_formats::impact::{Command, Impact, Spec};
use lba2_formats::palette::{ColourTable, ColourTables, Palette};
use lba2_formats::shape::Shape;
use lba2_formats::sprite::{Sprite, SpriteBox};
use lba2_formats::{
    Angle, ArchiveName, Bounds, Colour, Entries, EntryError, EntryId, ImpactId, Millis, Vec3,
    offset_table,
};
use lba2_render::{Frame, Renderer};
use lba2_sim::{Assets, Camera, Error, Firing, Owner, Rounding, Screen, Setup, Simulation};
use proptest::array::{uniform2, uniform3, uniform4};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const PLACE: Vec3 = Vec3::new(9000, 2000, 9000);
/// How many flows, shapes, sprites and bodies a game has.
const EACH: usize = 2;

#[derive(Debug)]
struct Game(BTreeMap<EntryId, Bytes>);

impl Game {
    fn new(script: Vec<Command>, flow: Flow, shape: &Shape, sprite: &Sprite, body: &Body) -> Self {
        let script = Impact { commands: script, ..Impact::default() }.to_bytes();
        let mut entries = vec![
            (EntryId::IMPACTS, offset_table::write(&[script]).unwrap()),
            (EntryId::FLOWS, flow.to_bytes().repeat(EACH)),
            (EntryId::SHAPES, offset_table::write(&vec![shape.to_bytes().unwrap(); EACH]).unwrap()),
            (EntryId::RAW_SPRITE_BOXES, SpriteBox::default().to_bytes().repeat(EACH + 1)),
        ];
        for slot in 0..EACH {
            entries.push((ArchiveName::SPRIRAW.entry(slot), sprite.to_bytes().unwrap()));
            entries.push((ArchiveName::OBJFIX.entry(slot), body.to_bytes().unwrap()));
        }
        Self(entries.into_iter().map(|(entry, content)| (entry, content.into())).collect())
    }

    fn plain(keyword: &str, operands: &[i64]) -> Self {
        let spec = Spec::ALL.iter().find(|spec| spec.keyword == keyword).unwrap();
        let script = vec![spec.command(operands).unwrap()];
        Self::new(script, Flow::default(), &Shape::default(), &Sprite::default(), &Body::default())
    }

    fn with(mut self, entry: EntryId, content: Vec<u8>) -> Self {
        self.0.insert(entry, content.into());
        self
    }

    /// Fires the impact at `position` and draws a few ticks.
    fn play(&self, setup: &Setup, position: Vec3) -> Result<(), Error> {
        let assets = Assets::new(self);
        let mut frame = Frame::new(setup.screen, Colour(0));
        let mut simulation = Simulation::new(setup);
        let firings =
            [Firing::new(ImpactId(0), position), Firing::new(ImpactId(0), position).owned()];
        for tick in 0..5 {
            let mut copy = simulation.clone();
            let fired = if tick == 0 { &firings[..] } else { &[] };
            simulation.tick(&assets, fired)?;
            RENDERER.with(|renderer| renderer.draw(&mut frame, &simulation, &assets)).unwrap();
            copy.tick(&assets, fired).unwrap();
            assert_eq!(copy.trace().to_string(), simulation.trace().to_string());
        }
        Ok(())
    }
}

impl Entries for Game {
    fn slot_count(&self, archive: &ArchiveName) -> usize {
        self.0.keys().rfind(|entry| entry.archive == *archive).map_or(0, |entry| entry.slot + 1)
    }

    fn read(&self, entry: &EntryId) -> Result<Option<Bytes>, EntryError> {
        Ok(self.0.get(entry).cloned())
    }
}

thread_local! {
    static RENDERER: Renderer = Renderer::new(ColourTables {
        version: 0,
        palette: Palette([[0; 3]; 256]),
        shade: ColourTable::from_fn(|_, colour| colour),
        blend: ColourTable::from_fn(|over, _| Colour(over)),
        shade_percent: [0; 2],
        normal_shade_row: 0,
        fog_colour: 0,
        blend_percent: [0; 2],
    });
}

#[test]
fn each_hazard_is_named_with_its_impact() {
    let shape = |scale| Game::plain("throw_pof", &[0, 0, 0, 0, 0, scale]);
    let sprite = |number| Game::plain("throw", &[number, 0, 0, 0, 0, 0]);
    let body = |number| Game::plain("throw_obj", &[number, 0, 0, 0, 0, 0, 0]);
    let stray_line = Body { lines: vec![Line::default()], ..Body::default() }.to_bytes().unwrap();
    let table = |item: &[u8]| offset_table::write(&[item]).unwrap();
    let hazards = [
        (shape(0), "shape 0 is on screen at a scale of 0"),
        (shape(65536), "from 65536 to 0"),
        (shape(9).with(EntryId::SHAPES, table(&[0, 0, 1, 0, 0])), "uses point 0, but has 0"),
        (Game::plain("throw_pof", &[2, 0, 0, 0, 0, 9]), "shape 2 does not exist"),
        (Game::plain("flow", &[2]), "flow 2 does not exist: ress.hqr entry 45 holds 2"),
        (Game::plain("flow", &[0]).with(EntryId::IMPACTS, table(&[3, 0])), "has no end"),
        (sprite(2), "sprite 2 does not exist"),
        (sprite(3), "the box of sprite 3"),
        (sprite(-2), "sprite -2"),
        (sprite(0).with(ArchiveName::SPRIRAW.entry(0), vec![0; 50_001]), "cache"),
        (sprite(0).with(ArchiveName::SPRIRAW.entry(0), vec![9]), "spriraw.hqr entry 0: at byte 0"),
        (body(-1), "body -1 does not exist"),
        (body(0).with(ArchiveName::OBJFIX.entry(0), stray_line), "uses point 0"),
    ];
    let setup = Setup::new(Camera::Isometric { target: PLACE });
    for (game, words) in hazards {
        let message = game.play(&setup, PLACE).unwrap_err().to_string();
        assert!(message.starts_with("impact 0: ") && message.contains(words), "{message}");
    }
}

#[test]
fn what_is_never_on_screen_or_used_is_no_error() {
    let setup = Setup::new(Camera::Isometric { target: PLACE });
    let game =
        Game::plain("throw_pof", &[0, 0, 0, 0, 0, 0]).with(ArchiveName::OBJFIX.entry(0), vec![1]);
    assert_eq!(game.play(&setup, PLACE + Vec3::new(20_000, 0, 0)), Ok(()));
}

fn short() -> impl Strategy<Value = i16> {
    prop_oneof![4 => -300..300i16, 1 => any::<i16>(), 1 => select(&[i16::MIN, -1, 0, 1, i16::MAX])]
}

fn long() -> impl Strategy<Value = i32> {
    prop_oneof![8 => short().prop_map(i32::from), 1 => any::<i32>(), 1 => select(&[i32::MIN, i32::MAX])]
}

fn vector() -> impl Strategy<Value = Vec3> {
    uniform3(long()).prop_map(Vec3::from)
}

/// References mostly hit, so that most runs get as far as drawing.
fn values(fields: &[Field]) -> Vec<BoxedStrategy<i64>> {
    let value = |field: &Field| {
        let range = field.width.range();
        if matches!(field.meaning, lba2_formats::field::Meaning::Reference(_)) {
            return prop_oneof![40 => 0..EACH as i64, 1 => range].boxed();
        }
        long().prop_map(move |n| i64::from(n).clamp(*range.start(), *range.end())).boxed()
    };
    fields.iter().map(value).collect()
}

fn command() -> impl Strategy<Value = Command> {
    (0..Spec::ALL.len()).prop_flat_map(|index| {
        let spec = &Spec::ALL[index];
        values(spec.operands).prop_map(|values| spec.command(&values).unwrap())
    })
}

prop_compose! {
    fn body()(
        vertices in vec(uniform3(short()), 4),
        faces in vec((0..8u8, any::<bool>(), uniform4(0..4u16), any::<u16>()), 6),
        (radius, kind) in (short(), 0..2u16),
    ) -> Body {
        let points: Vec<_> = vertices.into_iter().map(|[x, y, z]| Vertex { x, y, z, bone: 0 }).collect();
        let polygon = |(material, quad, points, colour)| {
            Polygon { material: Material(material), quad, points, colour, ..Polygon::default() }
        };
        Body {
            point_normals: points.clone(),
            points,
            polygons: faces.into_iter().map(polygon).collect(),
            lines: vec![Line { to: 1, ..Line::default() }],
            spheres: vec![Sphere { kind, radius: radius.unsigned_abs(), ..Sphere::default() }],
            ..Body::default()
        }
    }
}

prop_compose! {
    fn game()(
        script in vec(command(), 1..5),
        flow in values(Flow::FIELDS),
        points in vec(uniform2(short()), 3),
        (width, height, hot) in (any::<u8>(), 0..9u8, any::<[i8; 2]>()),
        body in body(),
    ) -> Game {
        let shape = Shape { colour: Colour(1), points, lines: vec![[0, 1], [1, 2], [2, 2]] };
        let pixels = (0..=255).cycle().take(usize::from(width) * usize::from(height)).collect();
        let sprite = Sprite { width, height, hot, pixels };
        Game::new(script, Flow::from_values(&flow).unwrap(), &shape, &sprite, &body)
    }
}

prop_compose! {
    fn setup()(
        (offset, perspective) in (vector(), prop::option::of((short(), short(), long()))),
        (width, height) in (1..80u16, 1..60u16),
        rounding in select(&[Rounding::Nearest, Rounding::TowardZero]),
        (seed, tick, floor) in (any::<u32>(), long(), long()),
        (facing, min, max) in (short(), vector(), vector()),
    ) -> Setup {
        let target = PLACE + offset;
        let mut setup = Setup::new(match perspective {
            None => Camera::Isometric { target },
            Some((alpha, beta, distance)) => Camera::Perspective {
                target,
                alpha: Angle(alpha),
                beta: Angle(beta),
                distance: distance.wrapping_add(3300),
            },
        });
        setup.screen = Screen::new(width, height).unwrap();
        setup.profile.rounding = rounding;
        (setup.seed, setup.tick, setup.floor) = (seed, Millis(tick), floor);
        setup.owner = Some(Owner::new(PLACE, Angle(facing), Bounds { min, max }));
        setup
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn random_content_never_panics_and_a_clone_keeps_step(game in game(), setup in setup(), offset in vector()) {
        let (Camera::Isometric { target } | Camera::Perspective { target, .. }) = setup.camera;
        for position in [PLACE, target, target + offset] {
            if let Err(error) = game.play(&setup, position) {
                prop_assert_eq!(error.impact(), Some(ImpactId(0)));
            }
        }
    }
}
