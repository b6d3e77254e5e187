//! The codecs against slow and obvious models of them.

use lba2_hqr::Error;
use lba2_hqr::lz::Codec;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CODECS: [(Codec, usize); 2] = [(Codec::Lzss, 2), (Codec::Lzmit, 3)];

fn model_decode(stream: &[u8], size: usize, shortest: usize) -> Option<Vec<u8>> {
    let (mut bytes, mut out, mut flags) = (stream.iter().copied(), Vec::new(), 1);
    while out.len() < size {
        if flags == 1 {
            flags = 0x100 | u16::from(bytes.next()?);
        }
        if flags & 1 == 1 {
            out.push(bytes.next()?);
        } else {
            let word = usize::from(u16::from_le_bytes([bytes.next()?, bytes.next()?]));
            for _ in 0..(word & 15) + shortest {
                out.push(out[out.len().checked_sub((word >> 4) + 1)?]);
            }
        }
        flags >>= 1;
    }
    out.truncate(size);
    Some(out)
}

/// Tries every length at every distance.
fn model_smallest(content: &[u8], shortest: usize) -> usize {
    let mut bits = vec![0usize; content.len() + 1];
    for at in (0..content.len()).rev() {
        let ahead = &content[at..content.len().min(at + shortest + 15)];
        let shared = |from| ahead.iter().zip(&content[from..]).take_while(|(a, b)| a == b).count();
        let longest = (at.saturating_sub(4096)..at).map(shared).max().unwrap_or(0);
        let matches = (shortest..=longest).map(|length| 17 + bits[at + length]);
        bits[at] = matches.fold(9 + bits[at + 1], usize::min);
    }
    bits[0].div_ceil(8)
}

/// Content of few symbols, with runs.
fn content(runs: usize) -> impl Strategy<Value = Vec<u8>> {
    let run = (0..3u8, prop_oneof![9 => Just(1), 1 => 1..30usize]);
    vec(run, 0..runs).prop_map(|runs| runs.into_iter().flat_map(|(b, n)| vec![b; n]).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(128) })]

    #[test]
    fn streams_are_the_smallest(content in content(120)) {
        for (codec, shortest) in CODECS {
            let stream = codec.encode(&content);
            prop_assert_eq!(stream.len(), model_smallest(&content, shortest));
            prop_assert_eq!(model_decode(&stream, content.len(), shortest), Some(content.clone()));
        }
    }

    #[test]
    fn damaged_streams_decode_or_fail_as_in_the_model(
        content in content(4000),
        damage in vec(any::<(usize, u8)>(), 0..3),
        extra in -40..40isize,
    ) {
        for (codec, shortest) in CODECS {
            let mut stream = codec.encode(&content);
            stream.push(0);
            let length = stream.len();
            damage.iter().for_each(|&(at, byte)| stream[at % length] = byte);
            let size = content.len().saturating_add_signed(extra);
            prop_assert_eq!(codec.decode(&stream, size).ok().map(Vec::from), model_decode(&stream, size, shortest));
        }
    }
}

#[test]
fn a_match_reaches_4096_bytes_and_no_further() {
    let apart = |distance: usize| [b"landmark", &vec![0; distance - 8][..], b"landmark"].concat();
    for (codec, _) in CODECS {
        let (near, far) = (codec.encode(&apart(4096)), codec.encode(&apart(4097)));
        assert!(near.len() + 6 <= far.len());
        assert_eq!(codec.decode(&near, 4104).unwrap(), apart(4096));
        assert_eq!(codec.decode(&far, 4105).unwrap(), apart(4097));
    }
}

#[test]
fn sorted_keys_which_unbalance_the_search_still_encode() {
    let counter = (0..1000u16).cycle().take(20_000);
    let content: Vec<_> = counter.flat_map(|n| u32::from(n).to_be_bytes()).collect();
    assert_eq!(Codec::Lzss.decode(&Codec::Lzss.encode(&content), content.len()).unwrap(), content);
}

#[test]
fn a_false_size_is_refused_before_it_is_allocated() {
    let size = u32::MAX as usize;
    assert_eq!(Codec::Lzss.decode(&[1, 2], size), Err(Error::Truncated { size }));
}
