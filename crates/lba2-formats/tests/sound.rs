//! Every sample and voice of `vectors/media` decodes as it does in the reference engine.

use std::fs;

use lba2_formats::sound::{Coding, Sound};
use lba2_hqr::{Archive, Entry};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

fn read(path: &str) -> Vec<u8> {
    fs::read(format!("{}/../../vectors/media/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn expected(key: &str) -> Value {
    serde_json::from_slice::<Value>(&read("expected.json")).unwrap()[key].take()
}

fn describe(entry: &Entry) -> Value {
    let content = entry.content().unwrap();
    let (sound, coding) = Sound::decode(&content);
    let pcm: Vec<u8> = sound.samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    json!({
        "first_byte": content[0],
        "coding": match coding {
            Coding::Pcm8 => "pcm8",
            Coding::Pcm16 => "pcm16",
            Coding::ImaAdpcm => "ima",
            _ => "unrecognised",
        },
        "rate": sound.rate,
        "channels": sound.channels,
        "frames": sound.frames(),
        "pcm_sha256": hex::encode(Sha256::digest(pcm)),
    })
}

#[test]
fn samples() {
    let archive = Archive::parse(read("game/SAMPLES.HQR").into()).unwrap();
    let slots = (0..archive.len()).map(|slot| archive.parts(slot).first().map(describe));
    assert_eq!(slots.collect::<Value>(), expected("samples"));
}

#[test]
fn voices() {
    let packs = expected("voices");
    assert!(!packs.as_object().unwrap().is_empty());
    for (pack, slots) in packs.as_object().unwrap() {
        let archive = Archive::parse(read(&format!("game/VOX/{pack}.VOX")).into()).unwrap();
        let pieces = |slot| archive.parts(slot).iter().map(describe).collect::<Value>();
        assert_eq!(&(0..archive.len()).map(pieces).collect::<Value>(), slots, "{pack}");
    }
}
