use lba2_formats::Vec3;
use lba2_formats::save::Save;
use serde_json::json;

use crate::sandbox::{Sandbox, vector};

/// A compressed save with a hero and little else.
fn made_up_save() -> Vec<u8> {
    let header = b"\x24\x07\0\0\0Twinsen's \x82 \0";
    let parts = [&header[..], &[0; 19_200 + 1478], &[1, 0, 0, 0], &[0; 276 + 321], &[1; 8]];
    let mut save = Save::read(&parts.concat()).unwrap();
    save.is_compressed = true;
    let context = &mut save.payload.context;
    (context.game_vars[253], context.game_vars[9], context.timer.0) = (4, -2, 3_723_000);
    (context.objects[0].position, context.objects[0].beta) = (Vec3::new(1, 2, 3), -1024);
    save.to_bytes().unwrap()
}

#[test]
fn show_prints_for_people_and_as_json() {
    let sandbox = Sandbox::new();
    sandbox.write("a.lba", made_up_save());
    let shown = sandbox.json(&["save", "show", "--json", "a.lba"]);
    assert_eq!(shown["name"], "Twinsen's \\x82 ");
    assert_eq!(shown["hero"], json!({ "position": [1, 2, 3], "facing": 3072, "life": 0 }));
    assert_eq!(shown["game_vars"], json!({ "9": -2, "253": 4 }));

    let text = sandbox.ok(&["save", "show", "a.lba"]);
    for line in ["Scene      7", "Chapter    4", "Timer      1:02:03", "at (1, 2, 3), facing 3072"]
    {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn cut_empty_and_foreign_files_are_refused() {
    let sandbox = Sandbox::new();
    let (whole, foreign) = (made_up_save(), sandbox.read(&vector("hqr/edge/chain.vox")));
    let cases: [(&[u8], _); 4] = [
        (&whole[..whole.len() - 1], "too short"),
        (&whole[..8], "the name has no end"),
        (b"", "empty"),
        (&foreign, "expected layout 36, found 0"),
    ];
    for (content, cause) in cases {
        sandbox.write("bad.lba", content);
        sandbox.refused(&["save", "show", "bad.lba"], &["bad.lba", cause]);
    }
    sandbox.refused(&["save", "show", "missing.lba"], &["missing.lba"]);
}
