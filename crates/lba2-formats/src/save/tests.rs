use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Millis, Vec3};

const THUMBNAIL: usize = 19_200;
const OBJECTS: usize = 1478;

/// A context of zeros with one object, one extra and one flow of one dot.
fn context() -> Vec<u8> {
    let list = |count: &[u8], size| [count, &vec![0; size]].concat();
    let parts = [
        vec![0; OBJECTS],
        list(&[1, 0, 0, 0], 276),
        vec![0; 8],
        list(&[1], 68),
        vec![0; 4 + 1],
        list(&[1], 60),
        list(&[1], 40),
        vec![0; 32 + 25 + 13 + 1 + 2 * 112 + 7 + 4],
    ];
    parts.concat()
}

fn payload(context: &[u8]) -> Vec<u8> {
    [&[0; THUMBNAIL], context, &[1, 0, 0, 0, 1, 0, 0, 0]].concat()
}

fn file(payload: &[u8]) -> Vec<u8> {
    [b"\x24\x07\0\0\0Oasis \0", payload].concat()
}

#[test]
fn fields_sit_at_the_documented_offsets() {
    let mut bytes = context();
    let object = OBJECTS + 4;
    let extra = object + 276 + 8 + 1;
    let flow = extra + 68 + 5 + 1;
    let offsets =
        [506, 595, 627, 1339, object + 50, object + 144, object + 156, object + 260, extra + 56];
    for (offset, value) in offsets.into_iter().chain([flow + 52, flow + 61 + 32]).zip(1..) {
        bytes[offset] = value;
    }
    let context = Payload::read(&payload(&bytes)).unwrap().context;
    let hero = context.hero().unwrap();
    assert_eq!((context.chapter(), context.zlitos, context.timer), (1, 2, Millis(3)));
    assert_eq!((context.checksum, hero.life, hero.position), (4, 5, Vec3::new(0, 6, 0)));
    assert_eq!((hero.beta, context.frame_timer()), (7, Some(Millis(8))));
    assert_eq!((context.extras[0].weight, context.flows[0].start), (9, Millis(10)));
    assert_eq!(context.flows[0].dots[0].colour, 11);
}

#[test]
fn a_checkpoint_is_a_second_context() {
    let context = context();
    let size = (context.len() as u32).to_le_bytes();
    let bytes = [&[0; THUMBNAIL], &context[..], &[0; 8], &[9, 0, 0, 0], &size, &context].concat();
    let payload = Payload::read(&bytes).unwrap();
    assert!(matches!(payload.restart, Restart::Checkpoint { cube: 9, .. }));
    assert_eq!(payload.to_bytes().unwrap(), bytes);
}

#[test]
fn an_edited_save_is_compressed_afresh() {
    let mut save = Save::read(&file(&payload(&context()))).unwrap();
    assert_eq!((save.cube, &save.name[..]), (7, &b"Oasis "[..]));
    save.is_compressed = true;
    let mut save = Save::read(&save.to_bytes().unwrap()).unwrap();
    save.payload.context.keys = 3;
    assert_eq!(Save::read(&save.to_bytes().unwrap()).unwrap().payload, save.payload);
}

#[test]
fn lists_longer_than_the_engines_are_refused_both_ways() {
    let mut bytes = context();
    bytes[OBJECTS] = 101;
    let error = Payload::read(&payload(&bytes)).unwrap_err();
    assert_eq!(error.to_string(), "at byte 20678: expected 0 to 100 objects, found 101");

    let mut payload = Payload::read(&payload(&context())).unwrap();
    payload.context.extras = vec![payload.context.extras[0].clone(); 51];
    assert_eq!(payload.to_bytes().unwrap_err().cause(), "a save holds 50 extras, not 51");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(36), ..ProptestConfig::default() })]

    #[test]
    fn what_is_read_is_written_back(edits in prop::collection::vec((0..2300usize, any::<u8>()), 0..40)) {
        let mut context = context();
        let size = context.len();
        edits.into_iter().for_each(|(offset, value)| context[offset % size] = value);
        let file = file(&payload(&context));
        if let Ok(save) = Save::read(&file) {
            prop_assert_eq!(save.to_bytes().unwrap(), file);
        }
    }

    #[test]
    fn a_cut_file_is_refused(cut in 1..3000usize) {
        let file = file(&payload(&context()));
        prop_assert!(Save::read(&file[..file.len() - cut]).is_err());
    }
}
