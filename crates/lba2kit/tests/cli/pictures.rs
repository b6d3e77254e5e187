//! `export` to PNG.

use std::io::Cursor;

use crate::sandbox::{Sandbox, vector};

/// The size of the picture that `export` writes, and its pixels.
fn exported(game: &str, options: &[&str]) -> ((u32, u32), Vec<u8>) {
    let sandbox = Sandbox::new();
    sandbox.ok(&[&["export", &vector(game), "-o", "out.PNG"], options].concat());
    let mut reader = png::Decoder::new(Cursor::new(sandbox.read("out.PNG"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    (reader.info().size(), pixels)
}

fn differing(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a != b).count()
}

#[test]
fn a_whole_room_fits_its_picture() {
    // Scene 17 takes place in room 36.
    let (size @ (width, _), room) = exported("game", &["room:36"]);
    let rows: Vec<_> = room.chunks(width as usize).collect();
    let border = rows
        .iter()
        .flat_map(|row| [row[0], row[row.len() - 1]])
        .chain([rows[0], rows[rows.len() - 1]].concat());
    assert!(width > 640 && border.into_iter().all(|pixel| pixel == 0));
    assert!(room.iter().filter(|&&pixel| pixel != 0).count() > room.len() / 4);

    let (same_size, scene) = exported("game", &["scene:17"]);
    assert!(size == same_size && (100..room.len() / 20).contains(&differing(&room, &scene)));
    for guide in ["--zones", "--boxes"] {
        assert!(differing(&scene, &exported("game", &["scene:17", guide]).1) > 100, "{guide}");
    }
    assert_eq!(exported("game", &["scene:17", "--camera"]).0, (640, 480));
}

#[test]
fn what_has_no_picture_is_refused() {
    let (sandbox, game) = (Sandbox::new(), vector("game"));
    sandbox.refused(&["export", &game, "entity:0", "-o", "a.png"], &["entity:0", "PNG"]);
    for (thing, file) in [("room:36", "a.png"), ("scene:17", "a.glb")] {
        sandbox.refused(&["export", &game, thing, "--zones", "-o", file], &["PNG of a scene"]);
    }
    sandbox
        .refused(&["export", &game, "scene:200", "-o", "a.png"], &["scene 200", "does not exist"]);
}

#[test]
fn an_outdoor_scene_is_seen_from_the_games_camera() {
    let (size, plain) = exported("exterior/game", &["scene:19"]);
    assert_eq!(size, (640, 480));
    assert_eq!(exported("exterior/game", &["scene:19", "--camera"]).1, plain);
    for guide in ["--zones", "--boxes"] {
        let marked = exported("exterior/game", &["scene:19", guide]).1;
        assert!((100..plain.len() / 20).contains(&differing(&plain, &marked)), "{guide}");
    }
}

#[test]
fn a_whole_island_lies_in_its_sea() {
    // Two cubes each way and an eighth of one all round, at 1024 pixels to a cube.
    let (size, pixels) = exported("exterior/game", &["island:desert"]);
    assert_eq!(size, (2304, 2304));
    let sea = &pixels[..2304 * 16];
    let land = pixels.iter().step_by(997).filter(|pixel| !sea.contains(pixel)).count();
    assert!((40..70).contains(&(100 * 997 * land / pixels.len())), "{land}");

    let (sandbox, game) = (Sandbox::new(), vector("exterior/game"));
    sandbox.refused(
        &["export", &game, "island:desert", "--zones", "-o", "a.png"],
        &["PNG of a scene"],
    );
    sandbox.refused(
        &["export", &game, "island:otringal", "-o", "a.png"],
        &["otringal.ile", "missing"],
    );
}
