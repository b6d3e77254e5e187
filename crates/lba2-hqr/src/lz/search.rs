//! Finds the longest match at every position.
//!
//! The window's positions form one binary search tree for each pair of first bytes, keyed by the
//! 16 bytes that follow, so a comparison is one `u128`. Each new position becomes the root. A
//! child is thus always older than its parent, and leaving the window needs no removal. A search
//! visits no position twice, which bounds the work per byte whatever the content.

use std::hint::select_unpredictable;

use super::WINDOW;

/// The longest match of either codec.
const KEY: usize = 18;
/// Room for the window and the position being added.
const NODES: usize = 2 * WINDOW;
/// Added to positions in the trees, so that a zeroed link is out of reach.
const BIAS: usize = WINDOW + 1;

/// A position's longest match. A length under 2 means that there is none.
#[derive(Clone, Copy)]
pub(super) struct Longest {
    pub(super) distance: u16,
    pub(super) length: u8,
}

/// Near the end, a match may run on past the content.
pub(super) fn longest_matches(content: &[u8]) -> Vec<Longest> {
    let padded = [&[0; WINDOW][..], content, &[0; KEY - 1]].concat();
    let mut matches = nearest_pairs(&padded[WINDOW..=WINDOW + content.len()]);
    let mut forest = Forest { links: zeroed() };
    for ((found, view), position) in matches.iter_mut().zip(padded.array_windows()).zip(BIAS..) {
        let root = position - usize::from(found.distance);
        *found = forest.insert(position as u32, root as u32, view);
    }
    matches
}

/// How far back each pair of bytes last stood, which is where the root of its tree is. A pass of
/// its own keeps the large table out of the search's cache.
fn nearest_pairs(bytes: &[u8]) -> Vec<Longest> {
    let mut latest: Box<[u32; 1 << 16]> = zeroed();
    let nearest = |(pair, position): (&[u8; 2], usize)| {
        let latest = &mut latest[usize::from(u16::from_le_bytes(*pair))];
        let distance = (position as u32).wrapping_sub(std::mem::replace(latest, position as u32));
        Longest { distance: distance.min(BIAS as u32) as u16, length: 0 }
    };
    bytes.array_windows().zip(BIAS..).map(nearest).collect()
}

/// The window, then the bytes of the position being added.
type View = [u8; WINDOW + KEY];

struct Forest {
    /// Each node's smaller child, then its greater.
    links: Box<[u32; 2 * NODES]>,
}

impl Forest {
    /// Splits a tree round the new position's key. Its closest neighbours lie on that path.
    #[inline]
    fn insert(&mut self, position: u32, root: u32, view: &View) -> Longest {
        let mut node = root;
        let key = key_at(view, 0);

        // The links that the next smaller and the next greater node will hang from.
        let mut smaller = 2 * (position as usize % NODES);
        let mut greater = smaller + 1;
        while let distance @ ..=WINDOW = position.wrapping_sub(node) as usize {
            let links = 2 * (node as usize % NODES);
            let children = [self.links[links], self.links[links + 1]];
            let other = key_at(view, distance);
            if key == other {
                [self.links[smaller], self.links[greater]] = children;
                return Longest { distance: distance as u16, length: KEY as u8 };
            }
            let is_smaller = other < key;
            // Writing both saves a branch; the wrong one is written again later.
            self.links[smaller] = node;
            self.links[greater] = node;
            smaller = select_unpredictable(is_smaller, links + 1, smaller);
            greater = select_unpredictable(is_smaller, greater, links);
            node = select_unpredictable(is_smaller, children[1], children[0]);
        }
        [self.links[smaller], self.links[greater]] = [0, 0];

        let [below, above] = [smaller, greater].map(|link| {
            let distance = ((position as usize).wrapping_sub(link / 2) % NODES).min(WINDOW);
            let length = 2 + (key ^ key_at(view, distance)).swap_bytes().trailing_zeros() / 8;
            let length = select_unpredictable(distance == 0, 0, length as u8);
            Longest { distance: distance as u16, length }
        });
        select_unpredictable(below.length > above.length, below, above)
    }
}

fn key_at(view: &View, distance: usize) -> u128 {
    let bytes = view[WINDOW - distance + 2..].first_chunk();
    bytes.map_or(0, |bytes| u128::from_be_bytes(*bytes))
}

/// An array that is never on the stack.
fn zeroed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}
