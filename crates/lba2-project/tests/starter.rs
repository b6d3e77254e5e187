//! The effects template holds just what its effects use, and they stay within the engine's pools.

use std::collections::BTreeSet;

use lba2_formats::field::Meaning;
use lba2_formats::flow::Flow;
use lba2_formats::impact::{Command, Impact};
use lba2_formats::offset_table::OffsetTable;
use lba2_formats::{ArchiveName, Entries, EntryId, ImpactId, Namespace, Vec3};
use lba2_project::Template;
use lba2_sim::{Assets, Camera, Firing, Setup, Simulation};
use tempfile::TempDir;

/// The engine draws it by itself, wherever debris lands.
const SPARK: (Namespace, i64) = (Namespace::Shape, 1);

fn with_effects(test: impl FnOnce(&dyn Entries, &[Impact])) {
    let folder = TempDir::new().unwrap();
    lba2_project::create_from(Template::Effects, folder.path()).unwrap();
    let content = lba2_project::open(folder.path()).unwrap();
    let table = content.entries().read(&EntryId::IMPACTS).unwrap().unwrap();
    let table = OffsetTable::read(&table).unwrap();
    let impacts: Vec<_> = (0..table.len()).map(|n| Impact::read(table.tail(n).unwrap())).collect();
    assert!(impacts.len() >= 10);
    test(content.entries(), &impacts);
}

fn references(command: &Command) -> Vec<(Namespace, i64)> {
    let operands = command.operands().filter_map(|(field, value)| match field.meaning {
        Meaning::Reference(namespace) => Some((namespace, value)),
        _ => None,
    });
    let run = match command {
        Command::Sprite(animation) => animation.first.0..animation.last.0,
        Command::FlowSprite(animation) => animation.first.0..animation.last.0,
        _ => 0..0,
    };
    operands.chain(run.map(|sprite| (Namespace::Sprite, sprite.into()))).collect()
}

#[test]
fn the_effects_use_exactly_what_there_is() {
    with_effects(|game, impacts| {
        let read = |entry: EntryId| game.read(&entry).unwrap();
        let filled = |archive: ArchiveName| -> Vec<_> {
            let slots = 0..game.slot_count(&archive);
            let is_art = |&slot: &usize| read(archive.clone().entry(slot)).is_some();
            slots.filter(is_art).collect()
        };
        let flows = Flow::read_table(&read(EntryId::FLOWS).unwrap()).len();
        let shapes = OffsetTable::read(&read(EntryId::SHAPES).unwrap()).unwrap().len();
        let present = [
            (Namespace::Flow, (0..flows).collect()),
            (Namespace::Shape, (0..shapes).collect()),
            (Namespace::Sprite, filled(ArchiveName::SPRIRAW)),
            (Namespace::FixedBody, filled(ArchiveName::OBJFIX)),
            (Namespace::Sample, filled(ArchiveName::SAMPLES)),
        ];
        let present = present.iter().flat_map(|(kind, all)| all.iter().map(|&n| (*kind, n as i64)));
        let used = impacts.iter().flat_map(|impact| &impact.commands).flat_map(references);
        assert_eq!(used.chain([SPARK]).collect::<BTreeSet<_>>(), present.collect());
    });
}

#[test]
fn no_effect_fills_a_pool_or_lingers() {
    with_effects(|game, impacts| {
        let (assets, place) = (Assets::new(game), Vec3::new(16384, 2304, 16384));
        for (impact, seed) in (0..impacts.len()).flat_map(|n| (1..=8).map(move |seed| (n, seed))) {
            let mut setup = Setup::new(Camera::Isometric { target: place });
            (setup.seed, setup.floor) = (seed, 2048);
            let mut simulation = Simulation::new(&setup);
            simulation.tick(&assets, &[Firing::new(ImpactId(impact as i16), place)]).unwrap();
            let live = |state: &Simulation| (state.clouds().count(), state.extras().count());
            while simulation.now().0 < 4000 {
                let (flows, extras) = live(&simulation);
                assert!(flows < 10 && extras < 50, "impact {impact}: {flows} and {extras}");
                simulation.tick(&assets, &[]).unwrap();
            }
            assert_eq!(live(&simulation), (0, 0), "impact {impact}, seed {seed}");
        }
    });
}
