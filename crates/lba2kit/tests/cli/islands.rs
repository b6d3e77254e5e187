//! Islands.

mod rules;

use std::io::Cursor;

use lba2_formats::island::{Cache, CacheSizes, Cube, CubeId, CubePart, IslandFiles, Map, Triangle};
use lba2_formats::room::Ground;
use lba2_formats::{Bounds, Vec3};
use lba2_hqr::Archive;
use png::{BitDepth, ColorType, Transformations};
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, vector};

const DESERT: &str = "p/islands/white_leaf_desert";
const NOISE: &str = "p/islands/elevator_to_the_undergas/cubes/01";
const NEW: &str = "p/islands/ilotcx";
const GREY: (ColorType, BitDepth) = (ColorType::Grayscale, BitDepth::Eight);
const DEEP_GREY: (ColorType, BitDepth) = (ColorType::Grayscale, BitDepth::Sixteen);
const RGB: (ColorType, BitDepth) = (ColorType::Rgb, BitDepth::Eight);

/// The project `p` over `game`, which has one island of the media vectors.
fn unpacked(stem: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["ILE", "OBL"].map(|extension| format!("game/{stem}.{extension}")) {
        sandbox.write(&name, sandbox.read(&vector(&format!("media/{name}"))));
    }
    sandbox.ok(&["unpack", "game", "p", "--only", "islands"]);
    sandbox
}

/// A project with no base: one cube that rises out of the sea from west to east.
fn new_island() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/lba2kit.toml", "format = 1");
    sandbox.write(&format!("{NEW}/island.toml"), "map = [{ cube = 1, x = 3, y = 4 }]");
    let grey = |at: u16| [0, 0, 400, 4000, 4000].get(usize::from(at % 65)).unwrap_or(&4000u16);
    let greys = Vec::from_iter((0..65 * 65).flat_map(|at| grey(at).to_be_bytes()));
    sandbox.write(&format!("{NEW}/cubes/01.height.png"), encode([65; 2], DEEP_GREY, &greys));
    sandbox
}

fn entries(sandbox: &Sandbox, path: &str) -> Vec<Vec<u8>> {
    let archive = Archive::parse(sandbox.read(path).into()).unwrap();
    let content = |slot| archive.parts(slot).first().map(|entry| entry.content().unwrap().to_vec());
    (0..archive.len()).map(|slot| content(slot).unwrap_or_default()).collect()
}

fn cube(entries: &[Vec<u8>], number: usize) -> Cube {
    let id = CubeId::new(number).unwrap();
    Cube::read(CubePart::ALL.map(|part| &entries[id.slot(part)][..])).unwrap()
}

fn built(sandbox: &Sandbox, archive: &str) -> Vec<Vec<u8>> {
    sandbox.ok(&["build", "p", "-o", "out"]);
    entries(sandbox, &format!("out/{archive}"))
}

fn encode(
    [width, height]: [u32; 2],
    (colour, depth): (ColorType, BitDepth),
    data: &[u8],
) -> Vec<u8> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    png
}

/// Edits a picture's samples and saves it without its palette, as many editors do.
fn repaint(sandbox: &Sandbox, path: &str, edit: impl FnOnce(&mut [u8])) {
    let mut decoder = png::Decoder::new(Cursor::new(sandbox.read(path)));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut data = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut data).unwrap();
    edit(&mut data);
    let form = (frame.color_type, frame.bit_depth);
    sandbox.write(path, encode([frame.width, frame.height], form, &data));
}

#[test]
fn reading_agrees_with_the_vectors_and_writing_gives_their_bytes() {
    let sandbox = Sandbox::new();
    let expected: Value =
        serde_json::from_str(&sandbox.text(&vector("media/expected.json"))).unwrap();
    for (stem, island) in expected["islands"].as_object().unwrap() {
        let entries = entries(&sandbox, &vector(&format!("media/game/{stem}.ILE")));
        let map = Map::read(&entries[0]).unwrap();
        assert_eq!(map.to_bytes(), entries[0]);
        assert_eq!(map.cubes().count(), island["cubes"].as_array().unwrap().len());
        for (([x, y], id), expected) in map.cubes().zip(island["cubes"].as_array().unwrap()) {
            let cube = cube(&entries, id.number().into());
            assert!(cube.to_entries() == entries[id.slot(CubePart::Settings)..][..6]);
            let count =
                |test: &dyn Fn(Triangle) -> bool| cube.faces().filter(|f| test(f.0)).count();
            let decor = cube.live_decor().iter().map(|decor| {
                let corners = [decor.bounds.min, decor.bounds.max].map(Vec3::to_array).concat();
                json!({"body": decor.model, "position": decor.position.to_array(), "box": corners,
                    "code": u8::from(decor.footing), "angle": decor.heading.0, "variable": decor.visibility})
            });
            let (settings, heights) = (cube.settings, || cube.heights.values().iter());
            let found = json!({
                "number": id.number(), "map_x": x, "map_y": y, "sea_mask": settings.sea_mask,
                "light_alpha": settings.light_pitch.0, "light_beta": settings.light_heading,
                "sky_y": settings.sky_height, "fog_start": settings.fog_start,
                "clip_far": settings.far_clip, "animated_tiles": settings.animated_tiles,
                "height_min": heights().min(), "height_max": heights().max(),
                "triangles_drawn": count(&Triangle::is_drawn),
                "triangles_textured": count(&Triangle::is_textured),
                "triangles_blocked": count(&|triangle| triangle.blocked),
                "uv_records": cube.coordinates.len(), "decors": Vec::from_iter(decor),
            });
            for (key, value) in found.as_object().unwrap() {
                assert_eq!(value, &expected[key], "{stem} {id} {key}");
            }
            for (code, total) in expected["triangles_by_code"].as_object().unwrap() {
                assert_eq!(count(&|t| t.footing.code.0.to_string() == *code), *total);
            }
        }
    }
}

#[test]
fn the_sources_alone_carry_every_bit_even_in_true_colour() {
    for stem in ["DESERT", "ASCENCE"] {
        let sandbox = unpacked(stem);
        sandbox.write("p/lba2kit.toml", "format = 1");
        for path in sandbox.tree("p").keys().filter(|path| path.ends_with(".png")) {
            repaint(&sandbox, &format!("p/{path}"), |_| {});
        }
        let files = IslandFiles::named(stem).unwrap();
        for (slot, model) in entries(&sandbox, &format!("game/{stem}.OBL")).iter().enumerate() {
            _ = std::fs::remove_dir_all(sandbox.path(&format!("p/islands/{}/decor", files.name)));
            sandbox.write(&format!("p/raw/{}/{slot:03}.bin", files.models()), model);
        }
        let built = built(&sandbox, &format!("{stem}.ILE"));
        assert!(built == entries(&sandbox, &format!("game/{stem}.ILE")), "{stem}");
    }
}

#[test]
fn edits_change_only_what_was_edited() {
    let sandbox = unpacked("ASCENCE");
    let old = entries(&sandbox, "game/ASCENCE.ILE");
    let mut expected = cube(&old, 1);
    repaint(&sandbox, &format!("{NOISE}.height.png"), |grey| grey[2 * 67..][..2].fill(0x80));
    expected.heights.values_mut()[67] = 128;
    repaint(&sandbox, &format!("{NOISE}.code.png"), |rgb| rgb[3..6].copy_from_slice(&[192, 0, 0]));
    expected.triangles.values_mut()[0][1].footing.code = Ground::LAVA;
    repaint(&sandbox, &format!("{NOISE}.depth.png"), |rgb| rgb[..3].fill(36));
    expected.vertices.values_mut()[0].depth = 2;
    sandbox.edit(&format!("{NOISE}.toml"), "sky_height = -500", "Sky-Height = 9000");
    expected.settings.sky_height = 9000;
    sandbox.edit(&format!("{NOISE}.toml"), "[23148, 4032, 4502]", "[23048, 4032, 4502]");
    expected.decor[0].position.x -= 100;
    expected.decor[0].bounds = expected.decor[0].bounds.moved(Vec3::new(-100, 0, 0));
    let text = sandbox.text(&format!("{NOISE}.toml")).replace('\n', "\r\n");
    sandbox.write(&format!("{NOISE}.toml"), format!("\u{feff}{text}"));

    let new = built(&sandbox, "ASCENCE.ILE");
    assert!(new[..3] == old[..3] && new[3..] == expected.to_entries());
    let diff = sandbox.run(&["diff", "game", "p"]).stdout;
    for word in ["vertex 2, 1", "128", "pixel 1, 0", "sky_height", "decor 0", "23048"] {
        assert!(diff.contains(word), "no `{word}` in\n{diff}");
    }
    assert!(!diff.contains("box") && !diff.contains("ramp"), "{diff}");
}

#[test]
fn the_map_and_a_page_can_be_edited() {
    let sandbox = unpacked("DESERT");
    let mut expected = entries(&sandbox, "game/DESERT.ILE");
    sandbox.edit(&format!("{DESERT}/island.toml"), "[\n", "[\n{ cube = 2, x = 1, y = 2 },\n");
    repaint(&sandbox, &format!("{DESERT}/island.ground.png"), |rgb| rgb[..3].fill(201));
    (expected[0][33], expected[1][0]) = (2, 201);
    assert!(built(&sandbox, "DESERT.ILE") == expected);
    let diff = sandbox.run(&["diff", "game", "p"]).stdout;
    assert!(diff.contains("map") && diff.contains("colour 201"), "{diff}");
}

#[test]
fn a_box_turns_with_its_object_or_is_fitted_to_the_model() {
    let sandbox = unpacked("DESERT");
    let path = format!("{DESERT}/cubes/02.toml");
    sandbox.edit(&path, "heading = 0\n", "heading = 1024\n");
    let added = "[[decor]]\nmodel = 0\nposition = [1024, 512]\nheading = 1024\nshown_by = 77\n";
    sandbox.write(&path, sandbox.text(&path) + added);
    let cube = cube(&built(&sandbox, "DESERT.ILE"), 2);
    let turned = Bounds { min: Vec3::new(-700, 0, -912), max: Vec3::new(712, 2297, 912) };
    let (first, last) = (cube.decor[0], *cube.live_decor().last().unwrap());
    assert_eq!(first.bounds, turned.moved(first.position));
    assert_eq!(last.bounds, turned.moved(Vec3::new(1024, cube.heights[[2, 1]].into(), 512)));
    assert!(last.is_shown(|variable| variable == 77) && !last.is_shown(|_| false));
    let uses = sandbox.ok(&["refs", "p", "var:77"]);
    assert!(uses.contains("shown_by") && uses.contains("cubes/02.toml"), "{uses}");
}

#[test]
fn an_island_grows_from_one_height_picture() {
    let sandbox = new_island();
    sandbox.write("p/raw/ress.hqr/000.bin", Vec::from_iter((0..768).map(|n| (n / 3) as u8)));
    let entries = built(&sandbox, "ILOTCX.ILE");
    assert_eq!(Map::read(&entries[0]).unwrap().cube(3, 4), CubeId::new(1));
    let cube = cube(&entries, 1);
    assert_eq!(cube.heights.values()[..5], [0, 0, 100, 1000, 1000]);
    let [sea, shore, cliff, plain] = [0, 1, 2, 9].map(|x| cube.triangles[[x, 0]][0]);
    assert_eq!((sea.footing.code, sea.is_drawn()), (Ground::WATER, false));
    assert_eq!([shore, cliff, plain].map(|triangle| triangle.blocked), [false, true, false]);
    assert!(plain.is_drawn() && cube.vertices[[2, 0]].light > cube.vertices[[9, 0]].light);
    let sizes = CacheSizes::read(&self::entries(&sandbox, "out/RESS.HQR")[2]).unwrap();
    assert_eq!(sizes.get(Cache::Coordinates), 12);
}

#[test]
fn the_promised_cache_sizes_only_rise() {
    let sandbox = Sandbox::new();
    for name in ["ress.hqr", "desert.ile", "desert.obl"] {
        let content = sandbox.read(&vector(&format!("exterior/game/{name}")));
        sandbox.write(&format!("game/{name}"), content);
    }
    sandbox.ok(&["unpack", "game", "p", "--only", "cubes"]);
    let mut sizes = CacheSizes::read(&entries(&sandbox, "game/ress.hqr")[2]).unwrap();
    let lines = "[[0, 0], [0, 1], [1, 1]],\n".repeat(8000);
    sandbox.write(&format!("{DESERT}/cubes/02.uv.toml"), format!("corners = [{lines}]"));
    sizes.raise(Cache::Coordinates, 96_000);
    assert_eq!(built(&sandbox, "ress.hqr")[2], sizes.to_bytes());
}

#[test]
fn coarser_pictures_are_taken() {
    let sandbox = new_island();
    sandbox.write(&format!("{NEW}/cubes/01.toml"), "heights = { white = 2550 }");
    sandbox.write(&format!("{NEW}/cubes/01.height.png"), encode([65; 2], RGB, &[7; 3 * 65 * 65]));
    sandbox.write(&format!("{NEW}/cubes/01.blocked.png"), encode([64; 2], GREY, &[255; 64 * 64]));
    let outcome = sandbox.run(&["build", "p", "-o", "out"]);
    assert!(outcome.stderr.contains("steps of about 10"), "{}", outcome.stderr);
    let cube = cube(&entries(&sandbox, "out/ILOTCX.ILE"), 1);
    assert!(cube.heights.values() == [70; 65 * 65] && cube.faces().all(|face| face.0.blocked));
}

#[test]
fn bad_sources_are_refused_with_their_cause() {
    let decor = |keys: &str| format!("[[decor]]\nmodel = 0\n{keys}").into_bytes();
    let coloured = |side: u32| encode([side; 2], RGB, &[1, 2, 3].repeat((side * side) as usize));
    for (file, content, cause) in [
        ("island.toml", "map = [{ cube = 1, x = 16, y = 0 }]".into(), "off the map"),
        ("island.toml", "map = [{ cube = 128, x = 0, y = 0 }]".into(), "1 to 127"),
        ("island.ground.png", coloured(8), "256 × 256"),
        ("cubes/01.height.png", "not a picture".into(), "not a readable PNG"),
        ("cubes/01.height.png", coloured(64), "65 × 65"),
        ("cubes/01.height.png", coloured(65), "not grey"),
        ("cubes/01.code.png", coloured(65), "128 × 64"),
        ("cubes/01.uv.png", coloured(64), "#010203 at 0, 0"),
        ("cubes/01.uv.toml", "corners = [[[0, 0], [0, 0], [0, 300]]]".into(), "0 to 256"),
        ("cubes/01.toml", "sea = [\"~~\"]".into(), "four rows"),
        ("cubes/01.toml", "animated_tiles = [1, 2, 3, 4, 5]".into(), "expected 4 values"),
        ("cubes/01.toml", "fog = 3".into(), "unknown field"),
        ("cubes/01.toml", decor("position = [1]"), "[x, y, z]"),
        ("cubes/01.toml", decor("position = [1, 2]"), "no such model"),
    ] {
        let sandbox = new_island();
        sandbox.write(&format!("{NEW}/{file}"), content);
        sandbox.refused(&["build", "p", "-o", "out"], &[file, cause]);
    }
}
