//! Times the decoder and the encoder against a plain byte-at-a-time decoder.
//!
//! The inputs are the retail saves' payloads if `LBA2KIT_EXTERNAL_VECTORS` is set, and otherwise
//! `vectors/hqr/bench`. Rounds are interleaved and the fastest of each kind counts, so that the
//! ratios hold on a busy machine. A round passes over every input once, so that the processor
//! cannot learn one input's branches.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use lba2_hqr::Bytes;
use lba2_hqr::lz::Codec;
use testkit::plain_decode;

const ROUNDS: usize = 60;

struct Input {
    content: Vec<u8>,
    stream: Vec<u8>,
}

impl Input {
    fn of(content: Vec<u8>) -> Self {
        Self { stream: Codec::Lzss.encode(&content), content }
    }

    /// A compressed save is decoded from the game's own stream.
    fn of_save(file: Vec<u8>) -> Self {
        let name_end = 5 + file[5..].iter().position(|&byte| byte == 0).unwrap();
        let rest = &file[name_end + 1..];
        if file[0] & 0x80 == 0 {
            return Self::of(rest.to_vec());
        }
        let (size, stream) = rest.split_first_chunk().unwrap();
        let content = plain_decode(stream, u32::from_le_bytes(*size) as usize);
        Self { content, stream: stream.to_vec() }
    }
}

fn files(folder: &Path, extension: &str) -> impl Iterator<Item = Vec<u8>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(extension)));
    paths.sort();
    paths.into_iter().map(|path| fs::read(path).unwrap())
}

fn main() {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../vectors/hqr/bench");
    let inputs: Vec<_> = match env::var_os("LBA2KIT_EXTERNAL_VECTORS").map(PathBuf::from) {
        Some(vectors) => files(&vectors.join("saves"), "lba").map(Input::of_save).collect(),
        None => files(&own, "bin").map(Input::of).collect(),
    };
    for Input { content, stream } in &inputs {
        assert!(plain_decode(stream, content.len()) == *content);
        assert!(Codec::Lzss.decode(stream, content.len()).unwrap() == *content);
    }

    let jobs: [fn(&Input) -> Bytes; 4] = [
        |input| plain_decode(&input.stream, input.content.len()).into(),
        |input| Codec::Lzss.decode(&input.stream, input.content.len()).unwrap(),
        |input| Codec::Lzss.encode(&input.content).into(),
        |input| Codec::Lzmit.encode(&input.content).into(),
    ];
    // Each input is timed alone, because a short run is less likely to be interrupted.
    let mut best = jobs.map(|_| vec![Duration::MAX; inputs.len()]);
    for _ in 0..ROUNDS {
        for (job, best) in jobs.iter().zip(&mut best) {
            for (input, best) in inputs.iter().zip(best) {
                let start = Instant::now();
                black_box(job(black_box(input)));
                *best = start.elapsed().min(*best);
            }
        }
    }

    let bytes: usize = inputs.iter().map(|input| input.content.len()).sum();
    let [plain, decode, lzss, lzmit] =
        best.map(|times| times.iter().sum::<Duration>().as_secs_f64());
    let rate = |seconds| bytes as f64 / seconds / 1e6;
    println!("{} inputs, {bytes} bytes, best of {ROUNDS} rounds", inputs.len());
    println!("plain decoder   {:7.1} MB/s", rate(plain));
    println!("decoder         {:7.1} MB/s  {:5.2} times as fast", rate(decode), plain / decode);
    println!("LZSS encoder    {:7.1} MB/s  {:5.2} times its time", rate(lzss), lzss / plain);
    println!("LZMIT encoder   {:7.1} MB/s  {:5.2} times its time", rate(lzmit), lzmit / plain);
}
