//! Samples and voices.

use lba2_formats::sound::{Sound, VOICE_PIECE_SIZE};
use lba2_hqr::Archive;
use serde_json::Value;

use crate::sandbox::{Sandbox, vector};

const LINE: &str = "mod/audio/voices/en_002/001";

/// The sounds of the media game in `game`, and their sources in `mod`.
fn unpacked() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in ["RESS.HQR", "SAMPLES.HQR", "VOX/EN_002.VOX", "VOX/DE_002.VOX"] {
        sandbox
            .write(&format!("game/{file}"), sandbox.read(&vector(&format!("media/game/{file}"))));
    }
    sandbox.ok(&["unpack", "game", "mod", "--only", "audio"]);
    sandbox
}

/// A project with no base and one source.
fn alone(path: &str, content: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mod/lba2kit.toml", "format = 1");
    sandbox.write(&format!("mod/audio/{path}"), content);
    sandbox
}

fn build(sandbox: &Sandbox) {
    _ = std::fs::remove_dir_all(sandbox.path("out"));
    sandbox.ok(&["build", "mod", "-o", "out"]);
}

fn slots(sandbox: &Sandbox, game: &str, file: &str) -> Vec<Vec<Vec<u8>>> {
    let mut files = sandbox.tree(game).into_iter();
    let (_, bytes) = files.find(|(path, _)| path.to_lowercase().ends_with(file)).unwrap();
    let archive = Archive::parse(bytes.into()).unwrap();
    let parts = |slot| archive.parts(slot).iter().map(|p| p.content().unwrap().to_vec()).collect();
    (0..archive.len()).map(parts).collect()
}

fn mono(samples: &[i16]) -> Vec<u8> {
    Sound { rate: 22050, channels: 1, samples: samples.into() }.to_wav().unwrap()
}

fn decode(entry: &[u8]) -> Sound {
    Sound::decode(entry).0
}

fn flags(pieces: &[Vec<u8>]) -> Vec<u8> {
    pieces.iter().map(|piece| piece[0]).collect()
}

/// An extensible file, with a chunk of odd size before the samples and another after them.
fn wav(tag: u8, channels: u8, rate: u32, width: u8, data: &[u8]) -> Vec<u8> {
    let parts: [&[u8]; _] = [
        b"RIFF\xff\xff\xff\xffWAVEJUNK\x03\0\0\0abc\0fmt \x28\0\0\0\xfe\xff",
        &[channels, 0],
        &rate.to_le_bytes(),
        &[0, 0, 0, 0, channels * width, 0, 8 * width, 0, 22, 0, 8 * width, 0, 0, 0, 0, 0, tag],
        b"\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71data",
        &(data.len() as u32).to_le_bytes(),
        data,
        b"LIST\x04\0\0\0INFO",
    ];
    parts.concat()
}

#[test]
fn another_reader_finds_the_recorded_sounds_in_the_sources() {
    let sandbox = unpacked();
    let expected: Value =
        serde_json::from_str(&sandbox.text(&vector("media/expected.json"))).unwrap();
    let same = |path: String, expected: &Value, entry: &[u8]| {
        let mut reader = hound::WavReader::open(sandbox.path(&path)).unwrap();
        let (spec, frames) = (reader.spec(), reader.duration());
        assert_eq!(expected["rate"], spec.sample_rate, "{path}");
        assert_eq!(expected["channels"], spec.channels, "{path}");
        assert_eq!(expected["frames"], frames, "{path}");
        let samples = reader.samples::<i16>().map(|s| s.unwrap() << (16 - spec.bits_per_sample));
        assert!(samples.eq(decode(entry).samples), "{path}");
    };
    for (slot, parts) in slots(&sandbox, "game", "samples.hqr").iter().enumerate() {
        if let Some(entry) = parts.first() {
            same(format!("mod/audio/samples/{slot:03}.wav"), &expected["samples"][slot], entry);
        }
    }
    for (slot, pieces) in slots(&sandbox, "game", "en_002.vox").iter().enumerate() {
        for (part, entry) in pieces.iter().enumerate() {
            let piece = if part == 0 { String::new() } else { format!(".{}", part + 1) };
            let path = format!("mod/audio/voices/en_002/{slot:03}{piece}.wav");
            same(path, &expected["voices"]["EN_002"][slot][part], entry);
        }
    }
    build(&sandbox);
    assert!(sandbox.tree("out") == sandbox.tree("game"));
}

#[test]
fn an_edited_sample_changes_alone_and_one_saved_again_does_not() {
    let sandbox = unpacked();
    let mut sound = decode(&sandbox.read("mod/audio/samples/008.wav"));
    sound.samples[100] = 12345;
    sandbox.write("mod/audio/samples/008.wav", sound.to_wav().unwrap());
    let same = decode(&sandbox.read("mod/audio/samples/005.wav"));
    let data =
        Vec::from_iter(same.samples.iter().flat_map(|s| (f32::from(*s) / 32768.0).to_le_bytes()));
    sandbox.write("mod/audio/samples/005.wav", wav(3, 1, same.rate, 4, &data));
    build(&sandbox);
    let mut expected = slots(&sandbox, "game", "samples.hqr");
    expected[8][0] = [&[0], &sound.to_wav().unwrap()[1..]].concat();
    assert!(slots(&sandbox, "out", "samples.hqr") == expected);
    let diff = sandbox.run(&["diff", "game", "out"]).stdout;
    assert!(
        diff.contains("sample 100") && diff.contains("12345") && !diff.contains("Hz"),
        "{diff}"
    );

    sandbox.write("mod/audio/samples/000.wav", mono(&[1; 2205]));
    let diff = sandbox.run(&["diff", "game", "mod"]).stdout;
    assert!(diff.contains("11025 Hz") && diff.contains("2205 samples (0.100 s)"), "{diff}");
}

#[test]
fn every_width_and_layout_gives_the_same_sound() {
    let floats = [0.5f32, -0.25].map(f32::to_le_bytes).concat();
    let mut piped = mono(&[16384, -8192]);
    piped[40..44].fill(0xff);
    for file in [
        wav(1, 1, 22050, 1, &[192, 96]),
        wav(1, 2, 22050, 2, &[0, 0x60, 0, 0x20, 0, 0xc0, 0, 0]),
        wav(1, 1, 22050, 3, &[1, 0, 0x40, 0, 0, 0xe0]),
        wav(1, 1, 22050, 4, &[0, 0, 0, 0x40, 0, 0, 0, 0xe0]),
        wav(3, 1, 22050, 4, &floats),
        wav(3, 1, 22050, 8, &[0.5f64, -0.25].map(f64::to_le_bytes).concat()),
        piped,
    ] {
        let sandbox = alone("samples/000-Ping.WAV", &file);
        build(&sandbox);
        let built = decode(&slots(&sandbox, "out", "samples.hqr")[0][0]);
        assert_eq!(built, decode(&mono(&[16384, -8192])));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (file, cause) in [
        (b"ID3 and so on".to_vec(), "not a WAV"),
        (mono(&[1; 9])[..50].to_vec(), "cut short"),
        (wav(85, 1, 8000, 2, &[0; 2]), "save it as PCM"),
        (wav(1, 0, 8000, 2, &[0; 2]), "0 channels"),
        (wav(1, 1, 0, 2, &[0; 2]), "0 Hz"),
    ] {
        alone("samples/000.wav", &file)
            .refused(&["build", "mod", "-o", "out"], &["000.wav", cause]);
    }
}

#[test]
fn a_sound_with_no_header_is_noted() {
    let sandbox = alone("samples/000.wav", &mono(&[1]));
    assert!(!sandbox.ok(&["check", "mod", "--json"]).contains("headerless-sound"));
    sandbox.write("mod/raw/samples.hqr/001.bin", "noise");
    assert!(sandbox.ok(&["check", "mod", "--json"]).contains("headerless-sound"));
}

#[test]
fn a_long_voice_is_split_at_a_pause_and_loses_nothing() {
    let mut samples = vec![1001; 200_000];
    samples[100_000..103_000].fill(1);
    let sandbox = alone("voices/EN_000/002-speech.wav", &mono(&samples));
    build(&sandbox);
    let pieces = &slots(&sandbox, "out", "en_000.vox")[2];
    assert_eq!(flags(pieces), [1, 0]);
    assert!(pieces.iter().all(|piece| piece.len() <= VOICE_PIECE_SIZE));
    assert!((100_000..103_000).contains(&decode(&pieces[0]).frames()));
    assert!(pieces.iter().flat_map(|piece| decode(piece).samples).eq(samples));
}

#[test]
fn flags_follow_the_pieces() {
    let sandbox = unpacked();
    let old = slots(&sandbox, "game", "en_002.vox").swap_remove(1);
    let line = || {
        build(&sandbox);
        slots(&sandbox, "out", "en_002.vox").swap_remove(1)
    };
    sandbox.write(&format!("{LINE}.4.wav"), mono(&[1, 2]));
    let longer = line();
    assert_eq!(flags(&longer), [1, 1, 1, 0]);
    assert!(longer[..2] == old[..2] && longer[2][1..] == old[2][1..]);
    assert!(sandbox.run(&["diff", "game", "out"]).stdout.contains("piece 4"));

    let delete = |n| std::fs::remove_file(sandbox.path(&format!("{LINE}.{n}.wav"))).unwrap();
    (2..=4).for_each(delete);
    let manifest = sandbox.text("mod/lba2kit.toml");
    sandbox.write(
        "mod/lba2kit.toml",
        format!("remove = ['vox/en_002.vox entry 1 part 2']\n{manifest}"),
    );
    assert_eq!(flags(&line()), [1, 0]);

    sandbox.write("mod/lba2kit.toml", manifest);
    sandbox.write(&format!("{LINE}.wav"), mono(&[1, 2]));
    assert_eq!(flags(&line()), [0]);
}

#[test]
fn an_odd_flag_is_kept() {
    let sandbox = alone("../raw/vox/en_000.vox/000.bin", &[&[7], &mono(&[1])[1..]].concat());
    sandbox.write("mod/raw/vox/en_000.vox/000+1.bin", [&[0], &mono(&[2])[1..]].concat());
    sandbox.write("mod/entities/000.toml", "");
    build(&sandbox);
    sandbox.ok(&["unpack", "out", "again", "--only", "voices"]);
    sandbox.write("again/audio/voices/en_000/000.wav", mono(&[3]));
    sandbox.ok(&["build", "again", "-o", "last"]);
    assert_eq!(flags(&slots(&sandbox, "last", "en_000.vox")[0]), [7, 0]);
}
