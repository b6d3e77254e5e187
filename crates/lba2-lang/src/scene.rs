//! Scenes as text: settings, actors with their Life and Track, zones and points.
//!
//! ```text
//! settings { island 0; light 400, 300 }
//! var alarm                         # a scene variable; its number is optional
//! point well 4096, 256, 2048
//! zone scenario yard { from 0, 0, 0; to 5000, 900, 5000; number 1 }
//!
//! hero { position 1000, 256, 1000 }
//! actor penguin { entity 14 }
//! actor guard {
//!   entity 15
//!   life {
//!     behaviour start { set_track patrol; set_behaviour watch }
//!     behaviour watch {
//!       if zone_of(hero) == yard and scene_var(alarm) == 0 { say 42 } else { nop }
//!       switch hero_mode {
//!         case athletic, aggressive { set_scene_var alarm, 1 }
//!         default { fall_through }
//!       }
//!     }
//!   }
//!   track {
//!     label 0 patrol:
//!       set_anim walk; go_to well; wait_seconds 2; goto patrol
//!   }
//! }
//! ```
//!
//! A statement is a word, its values and perhaps a block. Blocks stand for the jumps of the
//! original compiler: a behaviour ends with `end_behaviour`, a script with `end`, and a case with
//! `break` unless its last statement is `break` or `fall_through`. A label without a name is
//! referred to by its number.
//!
//! Any instruction can also stand alone, with its target after `->` (`break -> @at52`), and
//! `@at52:` marks a place. That is how an odd jump is written. `@52` is a bare offset, `no_end`
//! leaves out the final `end`, and `raw "hex"` holds a script or a scene that cannot be decoded.
//!
//! `checksum VALUE, LAYOUT` keeps VALUE for as long as the scene has that layout, and otherwise
//! gives a new one, so that old saves restart the scene rather than corrupt it.

mod balance;
mod checksum;
mod compile;
mod layout;
mod lexer;
mod locals;
mod outline;
mod placing;
mod print;
mod properties;
mod tree;

use lba2_formats::scene::Scene;
use lba2_formats::script::{self, Language};

pub use compile::survey::{complete, survey};
pub(crate) use lexer::is_one_word;
pub use locals::{Local, Locals};
pub use outline::outline;
pub use placing::{Placed, Placement, place, placements};
pub use properties::{Property, blocks};

use self::print::Scripts;
use self::tree::Statement;
use crate::diagnostic::Errors;
use crate::{Diagnostic, Names, Span, Spot};

const LANGUAGES: [Language; 2] = [Language::Life, Language::Track];

/// The text of an entry of `scene.hqr`. It compiles to exactly `bytes`, whatever they are.
pub fn decompile(bytes: &[u8], names: &Names) -> String {
    decompile_quoting(bytes, names, &|_, _| None)
}

/// As [`decompile`], with a comment beside each text id. `dialogue` is given an island and an id,
/// and gives the words to quote.
pub fn decompile_quoting(
    bytes: &[u8],
    names: &Names,
    dialogue: &dyn Fn(u8, u16) -> Option<String>,
) -> String {
    let scene = Scene::read(bytes).ok();
    let attempts = [Scripts::Readable, Scripts::Raw].into_iter();
    let mut texts = attempts
        .filter_map(|scripts| Some(print::scene(scene.as_ref()?, names, dialogue, scripts)));
    let exact = |text: &String| compile(text, names).is_ok_and(|compiled| compiled == bytes);
    texts.find(exact).unwrap_or_else(|| print::raw_scene(bytes))
}

/// Whether the text of `bytes` needs no raw piece and no patch table of its own.
pub fn is_readable(bytes: &[u8]) -> bool {
    Scene::read(bytes).is_ok_and(|scene| {
        let decodes = |actor: &lba2_formats::scene::Actor| {
            LANGUAGES.iter().all(|&language| {
                script::decode(language, actor.script(language))
                    .all(|it| it.is_ok_and(|it| print::can_be_written(&it)))
            })
        };
        scene.spare.is_empty()
            && scene.actors.iter().all(decodes)
            && scene.derived_patches().as_ref() == Ok(&scene.patches)
    })
}

/// The entry that `text` stands for, or every error in it.
pub fn compile(text: &str, names: &Names) -> Result<Vec<u8>, Vec<Diagnostic>> {
    parsed(text, |tree, errors| compile::scene(tree, names, errors).bytes)
}

/// `text` with the standard indentation and spacing. Its lines and comments stay as they are.
pub fn format(text: &str) -> Result<String, Vec<Diagnostic>> {
    parsed(text, |_, _| layout::lay_out(text))
}

/// Where each spot is in `text`. A field that is not written falls back to its block.
pub fn locate(text: &str, names: &Names, spots: &[Spot]) -> Vec<Option<Span>> {
    let spans = parsed(text, |tree, errors| {
        let compiled = compile::scene(tree, names, errors);
        spots.iter().map(|spot| compiled.locate(spot)).collect()
    });
    spans.unwrap_or_else(|_| vec![None; spots.len()])
}

/// The names that `text` gives to its actors, variables, zones and labels.
pub fn locals(text: &str, names: &Names) -> Locals {
    parsed(text, |tree, errors| compile::locals(tree, names, errors)).unwrap_or_default()
}

/// Runs `read` on the statements of `text`, unless its braces leave their nesting in doubt.
fn parsed<T: Default>(
    text: &str,
    read: impl FnOnce(&[Statement<'_>], &mut Errors) -> T,
) -> Result<T, Vec<Diagnostic>> {
    let mut errors = Errors::default();
    let tokens = lexer::significant(text);
    let result = tree::parse(&tokens, &mut errors).map(|tree| read(&tree, &mut errors));
    errors.finish(result.unwrap_or_default())
}
