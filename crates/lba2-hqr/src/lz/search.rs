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
    let padded = [content, &[0; KEY - 1]].concat();
    let mut forest = Forest::new();
    padded.array_windows().zip(BIAS..).map(|(bytes, at)| forest.insert(at, bytes)).collect()
}

struct Forest {
    roots: Box<[u32; 1 << 16]>,
    keys: Box<[u128; NODES]>,
    /// Each node's smaller child, then its greater.
    links: Box<[u32; 2 * NODES]>,
}

impl Forest {
    fn new() -> Self {
        Self { roots: zeroed(), keys: zeroed(), links: zeroed() }
    }

    /// Splits a tree round the new position's key. Its closest neighbours lie on that path.
    #[inline]
    fn insert(&mut self, position: usize, bytes: &[u8; KEY]) -> Longest {
        let [first, second, rest @ ..] = *bytes;
        let key = u128::from_be_bytes(rest);
        let root = &mut self.roots[usize::from(u16::from_le_bytes([first, second]))];
        let mut node = std::mem::replace(root, position as u32);
        self.keys[position % NODES] = key;

        let (mut smaller, mut greater) = (2 * (position % NODES), 2 * (position % NODES) + 1);
        let mut best = Longest { distance: 0, length: 0 };
        let mut rest = [0, 0];
        while let distance = (position as u32).wrapping_sub(node)
            && distance <= WINDOW as u32
        {
            let index = node as usize % NODES;
            let other = self.keys[index];
            let length = 2 + ((key ^ other).leading_zeros() / 8) as u8;
            let found = Longest { distance: distance as u16, length };
            best = select_unpredictable(length > best.length, found, best);
            if key == other {
                rest = [self.links[2 * index], self.links[2 * index + 1]];
                break;
            }
            let is_smaller = other < key;
            let onwards = 2 * index + usize::from(is_smaller);
            self.links[select_unpredictable(is_smaller, smaller, greater)] = node;
            smaller = select_unpredictable(is_smaller, onwards, smaller);
            greater = select_unpredictable(is_smaller, greater, onwards);
            node = self.links[onwards];
        }
        [self.links[smaller], self.links[greater]] = rest;
        best
    }
}

/// An array that is never on the stack.
fn zeroed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the length is N"))
}
