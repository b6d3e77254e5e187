//! One impact per text.

use lba2_lang::impact::{compile, decompile, format, locate};
use lba2_lang::{MAX_DIAGNOSTICS, Severity, Spot};

use crate::{assert_errors, habits, names};

const TEXT: &str = "\
sample    sample=boom pitch=4096 spread=300 volume=127
flow      flow=sparks
throw_obj body=plank alpha=700 beta=512 speed=60 weight=12 spin=-1 force=9
";
const BYTES: &[u8] =
    &[2, 12, 0, 0, 16, 44, 1, 127, 3, 65, 6, 62, 0, 188, 2, 0, 2, 60, 0, 12, 0, 255, 255, 9, 0];

#[test]
fn known_text_and_bytes_match_both_ways() {
    assert_eq!(decompile(BYTES, &names()), TEXT);
    for text in habits(TEXT) {
        assert_eq!(compile(&text, &names()).unwrap(), BYTES, "{text}");
    }
}

#[test]
fn operands_take_any_order_the_engines_names_and_hex() {
    let text = "Sample vol=0x7F decalage = +300 freq=4096 sample=12 # loud
                flow 65;x
                throw_obj 62 700 force=9 rot=-0x1
                  poids=12 speed=060 beta=512";
    assert_eq!(compile(text, &names()).unwrap(), BYTES);
}

#[test]
fn the_1997_form_compiles() {
    let text = "; barrel\r\nS 12 4096 300 127 FL 65\r\nEND is no end\r\n\
                THROW_O C:\\OBJ\\PLANK.O3D 700\r\n 512 60\r\n 12 -1 9\r\n\x1aFLOW 1";
    assert_eq!(compile(text, &names()).unwrap(), BYTES);
}

#[test]
fn an_abbreviation_is_the_first_keyword_it_starts() {
    let cases = [("SP", 6, 7), ("T", 6, 4), ("THROW_", 6, 5), ("FLOW_", 7, 8), ("FLOW_P", 6, 10)];
    for (word, operands, opcode) in cases {
        let text = format!("{word}{}", " 1".repeat(operands));
        assert_eq!(compile(&text, &names()).unwrap()[0], opcode, "{word}");
    }
}

#[test]
fn every_error_is_found_in_one_run() {
    let text = "trow_obj body=1\n  alpha=2
                flow flow=300
                sample sample=bom ptich=1 spread=1.5 volume=1 vol=2
                FLOW_O 1 2
                THROW 1 2 3 4 5 6 7 8
                flow_obj flow= body=0xffff 3
                flow 99999999999999999999
                raw 0
                raw_end 00
                flow 1";
    let expected = [
        ("trow_obj", "did you mean `throw_obj`?"),
        ("300", "from 0 to 255"),
        ("bom", "did you mean `boom`?"),
        ("ptich", "did you mean `pitch`?"),
        ("1.5", "takes a number"),
        ("vol=2", "`volume` is given twice"),
        ("FLOW_O 1 2", "lacks `force`"),
        ("7", "too many"),
        ("flow=", "has no value"),
        ("0xffff", "from -32768 to 32767"),
        ("3", "write `force=...`"),
        ("99999999999999999999", "does not fit"),
        ("raw 0", "two digits"),
        ("flow 1", "after `raw_end`"),
    ];
    assert_errors(text, compile(text, &names()), &expected);
}

#[test]
fn a_file_holds_one_impact() {
    assert_eq!(compile("impact 7: (3 bytes)\n FLOW flow=1\n END", &names()).unwrap(), [3, 1, 0]);
    let text = "impact 0:\nimpact 1:";
    assert_errors(text, compile(text, &names()), &[("impact 1:", "holds one impact")]);
}

#[test]
fn errors_are_capped() {
    let errors = compile(&"flow 300\nwhat\n".repeat(500), &names()).unwrap_err();
    assert_eq!(errors.len(), MAX_DIAGNOSTICS + 1);
    assert_eq!((errors[0].span.clone(), errors[1].span.clone()), (5..8, 9..13));
    assert_eq!(errors[MAX_DIAGNOSTICS].severity, Severity::Note);
}

#[test]
fn only_the_odd_piece_is_raw() {
    let code = |bytes| {
        let text = decompile(bytes, &names());
        let lines = text.lines().filter_map(|line| line.split(';').next());
        lines.map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" / ")
    };
    assert_eq!(code(&[0]), "");
    assert_eq!(code(&[11, 3, 1, 0]), "raw 0b / flow flow=1");
    assert_eq!(code(&[3, 1, 0, 171]), "flow flow=1 / raw_end 00 ab");
    assert_eq!(code(&[3, 1]), "flow flow=1 / raw_end");
    assert_eq!(code(&[3, 1, 9, 1]), "flow flow=1 / raw_end 09 01");
}

#[test]
fn formatting_keeps_comments_and_spellings() {
    let text = "\n\n# top\r\nF Sparks FLOW_OBJ force=0x10 body=unknown flow=1;why \n\n\n\
                FLOW_O 1 ; emitter\n; the rest\n 2 3 end of it";
    let formatted = "\
# top
flow     flow=Sparks
flow_obj flow=1 body=unknown force=0x10  ;why

flow_obj flow=1  ; emitter
         ; the rest
         body=2 force=3  end of it
";
    assert_eq!(format(text).unwrap(), formatted);
}

#[test]
fn spots_count_commands_as_the_bytes_do() {
    let text = "raw 03 01 0b\nflow_obj 1 force=3 body=unknown";
    let found = |spot| locate(text, &[spot]).remove(0).map(|span| &text[span]);
    assert_eq!(found(Spot::item(1)), Some("raw 03 01 0b"));
    assert_eq!(found(Spot::item(2)), Some("flow_obj 1 force=3 body=unknown"));
    assert_eq!(found(Spot::item(2).with_field("flow")), Some("1"));
    assert_eq!(found(Spot::item(2).with_field("body")), Some("body=unknown"));
    assert_eq!((found(Spot::item(3)), found(Spot::whole())), (None, None));
}
