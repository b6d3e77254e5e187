//! Diagnostics as people see them.

use lba2_lang::{Diagnostic, did_you_mean, line_column, render};

fn plain(span: std::ops::Range<usize>, text: &str) -> String {
    let error = Diagnostic::error(span, "wrong").with_help("mend it");
    let styled = render(&error, Some("rule"), "a.imp", text);
    let mut pieces = styled.split("\x1b[");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |out, piece| out + piece.split_once('m').unwrap().1)
}

#[test]
fn a_diagnostic_shows_its_line() {
    let expected = "\
error[rule]: wrong
 --> a.imp:2:6
  |
2 | flow 300
  |      ^^^
  |
  = help: mend it";
    assert_eq!(plain(10..13, "; a\r\nflow 300\r\n"), expected);
}

#[test]
fn a_huge_line_is_cut_and_keeps_its_column() {
    let shown = plain(100_000..900_000, &"é".repeat(500_000));
    assert!(shown.len() < 1000 && shown.contains("a.imp:1:50001"), "{shown}");
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let shown = plain(0..1, "x \x1b]0;title\x07 \u{9b} \u{202e}");
    assert!(!shown.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{shown:?}");
}

#[test]
fn columns_count_characters_from_one() {
    assert_eq!(line_column("\u{feff}ab", 4), (1, 2));
    assert_eq!(line_column("a\r\néé!", 7), (2, 3));
    assert_eq!(line_column("a", 99), (1, 2));
}

#[test]
fn only_a_near_word_is_suggested() {
    assert_eq!(did_you_mean("WIEGHT", ["height", "weight"]).unwrap(), "did you mean `weight`?");
    assert_eq!(did_you_mean("banana", ["height", "weight"]), None);
}
