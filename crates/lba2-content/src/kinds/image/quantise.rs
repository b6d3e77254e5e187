//! Choosing a palette for a true-colour picture.

use std::collections::{BTreeMap, BTreeSet};

use lba2_formats::palette::Palette;

use crate::forms::picture::Pixel;

type Rgb = [u8; 3];

/// A palette for `pixels` that departs from `old` no further than they need.
pub(super) fn fitting(pixels: &[Pixel], old: &Palette) -> Palette {
    let mut counts = BTreeMap::<Rgb, u64>::new();
    pixels.iter().for_each(|pixel| *counts.entry(pixel.rgb).or_default() += 1);
    let known = BTreeSet::from(old.0);
    let (kept, new): (Vec<_>, Vec<_>) =
        counts.iter().map(|(&rgb, &count)| (rgb, count)).partition(|(rgb, _)| known.contains(rgb));
    let retouched = kept.iter().map(|(_, count)| count).sum::<u64>() * 2 > pixels.len() as u64;
    let mut palette = old.clone();
    if retouched || counts.len() <= palette.0.len() {
        let mut seen = BTreeSet::new();
        let (mut free, repeated): (Vec<_>, Vec<_>) = (palette.0.iter_mut())
            .filter(|rgb| !counts.contains_key(&**rgb) || !seen.insert(**rgb))
            .partition(|rgb| !counts.contains_key(&**rgb));
        free.extend(repeated);
        let colours = median_cut(new, free.len());
        free.into_iter().zip(colours).for_each(|(slot, rgb)| *slot = rgb);
    } else {
        let colours = median_cut([kept, new].concat(), palette.0.len());
        palette.0.iter_mut().zip(colours).for_each(|(slot, rgb)| *slot = rgb);
    }
    palette
}

/// At most `most` colours that stand for these counted ones, darkest first.
fn median_cut(colours: Vec<(Rgb, u64)>, most: usize) -> Vec<Rgb> {
    let mut groups = Vec::from_iter((!colours.is_empty() && most > 0).then(|| Group::of(colours)));
    while groups.len() < most {
        groups.sort_by_key(|group| group.error);
        let Some(Group { mut colours, widest, .. }) = groups.pop_if(|group| group.error > 0) else {
            break;
        };
        colours.sort_by_key(|(rgb, _)| rgb[widest]);
        let upper = colours.split_off(colours.len() / 2);
        groups.extend([colours, upper].map(Group::of));
    }
    let mut means = Vec::from_iter(groups.iter().map(|group| group.mean));
    means.sort_by_key(|rgb| rgb.map(u16::from).iter().sum::<u16>());
    means
}

struct Group {
    colours: Vec<(Rgb, u64)>,
    mean: Rgb,
    /// The channel in which the colours are furthest from their mean, and how far.
    widest: usize,
    error: u64,
}

impl Group {
    fn of(colours: Vec<(Rgb, u64)>) -> Self {
        let total = |value: &dyn Fn(Rgb) -> u64| -> u64 {
            colours.iter().map(|&(rgb, count)| value(rgb) * count).sum()
        };
        let pixels = total(&|_| 1);
        let mean = [0, 1, 2].map(|c| ((total(&|rgb| rgb[c].into()) + pixels / 2) / pixels) as u8);
        let errors =
            [0, 1, 2].map(|c| (total(&|rgb| u64::from(rgb[c].abs_diff(mean[c])).pow(2)), c));
        let (error, widest) = errors.into_iter().max().unwrap_or_default();
        Self { colours, mean, widest, error }
    }
}
