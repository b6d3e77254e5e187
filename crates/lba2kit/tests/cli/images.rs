//! Palettes, pictures, sprites and the font as sources.

use std::io::Cursor;

use lba2_formats::palette::ColourTables;
use lba2_formats::sprite::{RunLengthSprite, Sprite};
use lba2_hqr::Archive;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::sandbox::{Sandbox, vector};

const BUILD: &[&str] = &["build", "mod", "-o", "out"];

/// An indexed PNG.
struct Png {
    size: [u32; 2],
    palette: Vec<u8>,
    alpha: Vec<u8>,
    indexes: Vec<u8>,
}

impl Png {
    fn read(sandbox: &Sandbox, path: &str) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(sandbox.read(path))).read_info().unwrap();
        let mut indexes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut indexes).unwrap();
        let png::Info { width, height, palette, trns, .. } = reader.info().clone();
        let mut alpha = trns.unwrap_or_default().to_vec();
        alpha.resize(256, 255);
        Self { size: [width, height], palette: palette.unwrap().into(), alpha, indexes }
    }

    fn indexed(&self) -> Vec<u8> {
        encode(self.size, &self.indexes, |encoder| {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(self.palette.clone());
            encoder.set_trns(self.alpha.clone());
        })
    }

    fn pixels(&self) -> Vec<[u8; 4]> {
        let pixel = |&index: &u8| {
            let [r, g, b] = self.palette.as_chunks().0[usize::from(index)];
            [r, g, b, self.alpha[usize::from(index)]]
        };
        self.indexes.iter().map(pixel).collect()
    }

    fn reversed(mut self) -> Self {
        self.palette.as_chunks_mut::<3>().0.reverse();
        self.alpha.reverse();
        self.indexes.iter_mut().for_each(|index| *index = !*index);
        self
    }
}

fn encode(
    size: [u32; 2],
    data: &[u8],
    set: impl Fn(&mut png::Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    set(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

fn true_colour(size: [u32; 2], pixels: &[[u8; 4]]) -> Vec<u8> {
    encode(size, pixels.as_flattened(), |encoder| encoder.set_color(png::ColorType::Rgba))
}

fn plain(width: u32, height: u32) -> Vec<u8> {
    true_colour([width, height], &vec![[0, 0, 0, 255]; (width * height) as usize])
}

fn unpacked(game: &str, kinds: &[&str]) -> Sandbox {
    let (sandbox, game) = (Sandbox::new(), vector(game));
    let mut args = vec!["unpack", &game, "mod"];
    args.extend(kinds.iter().flat_map(|kind| ["--only", kind]));
    sandbox.ok(&args);
    sandbox
}

fn entry(sandbox: &Sandbox, archive: &str, slot: usize) -> Vec<u8> {
    let archive = Archive::parse(sandbox.read(archive).into()).unwrap();
    archive.parts(slot)[0].content().unwrap().into()
}

/// The path of the source of one of the entries of `ress.hqr`.
fn source(sandbox: &Sandbox, folder: &str, slot: &str, suffix: &str) -> String {
    let mut files = sandbox.tree(&format!("mod/images/{folder}")).into_keys();
    let file = files.find(|file| file.starts_with(slot) && file.ends_with(suffix)).unwrap();
    format!("mod/images/{folder}/{file}")
}

fn built_diff(sandbox: &Sandbox, game: &str) -> String {
    sandbox.ok(BUILD);
    sandbox.run(&["diff", &vector(game), "out"]).stdout
}

#[test]
fn screens_and_frames_agree_with_the_recordings() {
    let sandbox = unpacked("media/game", &["images", "sprites"]);
    let expected: Value =
        serde_json::from_slice(&sandbox.read(&vector("media/expected.json"))).unwrap();
    let hash = |bytes: &[u8]| hex::encode(Sha256::digest(bytes));
    let each = |list: &Value| list.as_array().unwrap().clone().into_iter().enumerate();
    for (key, folder) in [("screen", "screens"), ("scrshot", "slides")] {
        for (n, screen) in each(&expected[key]) {
            let png = Png::read(&sandbox, &format!("mod/images/{folder}/{n:03}.png"));
            assert_eq!(screen["pixels_sha256"], hash(&png.indexes));
            assert_eq!(screen["palette_sha256"], hash(&png.palette));
        }
    }
    for (n, frame) in each(&expected["anim3ds"]["frames"]) {
        let read =
            RunLengthSprite::read(&entry(&sandbox, &vector("media/game/ANIM3DS.HQR"), n)).unwrap();
        let pixels = Vec::from_iter(read.pixels.iter().map(|pixel| pixel.unwrap_or(0)));
        assert_eq!(frame["pixels_sha256"], hash(&pixels));
        assert_eq!(frame["hot"], json!(read.hot));
        let shown = Png::read(&sandbox, &format!("mod/sprites/frames/{n:03}.png")).pixels();
        assert_eq!(frame["mask_sha256"], hash(&Vec::from_iter(shown.iter().map(|p| p[3] & 1))));
        let max = format!("max = [{}, {}, {}]", frame["box"][3], frame["box"][5], frame["box"][7]);
        assert!(sandbox.text(&format!("mod/sprites/frames/{n:03}.toml")).contains(&max));
    }
    assert!(sandbox.text("mod/sprites/frames/clips.toml").contains("\"FAN\"\nfirst = 4\nlast = 7"));
}

#[test]
fn one_edited_pixel_is_the_only_change() {
    let sandbox = unpacked("game", &["images", "sprites", "bricks"]);
    let fixed = [
        "sprites/effects/004",
        "sprites/actors/100",
        "sprites/frames/000",
        "rooms/bricks/001",
        "images/screens/000",
    ];
    let mut paths = fixed.map(|stem| format!("mod/{stem}.png")).to_vec();
    paths.push(source(&sandbox, "textures", "006", "png"));
    paths.push(source(&sandbox, "colours", "042", "blend.png"));
    for path in &paths {
        let mut png = Png::read(&sandbox, path);
        png.indexes[2] = 201;
        sandbox.write(path, png.indexed());
    }
    let mut font = Png::read(&sandbox, "mod/images/font/font.png");
    let corner = (font.size[0] * font.size[1] / 4 + font.size[0] / 16) as usize;
    font.indexes[corner] = if font.indexes[corner] == 2 { 0 } else { 2 };
    sandbox.write("mod/images/font/font.png", font.indexed());

    let diff = built_diff(&sandbox, "game");
    assert_eq!(diff.matches("colour 201").count(), paths.len(), "{diff}");
    assert_eq!(diff.matches("pixel ").count(), paths.len() + 1, "{diff}");
    assert!(!diff.contains("more"), "{diff}");
    let mut sprite = entry(&sandbox, &vector("game/spriraw.hqr"), 4);
    sprite[14] = 201;
    assert_eq!(entry(&sandbox, "out/spriraw.hqr", 4), sprite);
}

#[test]
fn colours_boxes_and_clips_are_edited() {
    let sandbox = unpacked("media/game", &["palettes", "sprites"]);
    let path = "mod/images/palettes/000-default.png";
    let mut colours = Png::read(&sandbox, path).pixels();
    colours[17] = [1, 2, 3, 255];
    sandbox.write(path, true_colour([256, 1], &colours));
    sandbox.edit("mod/sprites/frames/000.toml", "1180", "1181");
    sandbox.edit("mod/sprites/frames/clips.toml", "last = 3", "last = 2");
    let diff = built_diff(&sandbox, "media/game");
    for word in ["colour 17", "#010203", "1181", "clip 0"] {
        assert!(diff.contains(word), "{diff}");
    }
    assert!(!diff.contains("pixel"), "{diff}");
}

#[test]
fn pictures_saved_by_other_editors_change_nothing() {
    for save in
        [|png: Png| true_colour(png.size, &png.pixels()), |png: Png| png.reversed().indexed()]
    {
        let sandbox = unpacked("media/game", &["images", "sprites"]);
        for path in sandbox.tree("mod").into_keys().filter(|path| path.ends_with("png")) {
            let path = format!("mod/{path}");
            sandbox.write(&path, save(Png::read(&sandbox, &path)));
        }
        sandbox.ok(BUILD);
        assert!(sandbox.tree("out") == sandbox.tree(&vector("media/game")));
    }
}

#[test]
fn a_picture_saved_without_its_transparency_is_noticed() {
    let sandbox = unpacked("game", &["bricks"]);
    let path = "mod/rooms/bricks/000.png";
    let png = Png::read(&sandbox, path);
    let warns = |pixels: &[[u8; 4]]| {
        sandbox.write(path, true_colour(png.size, pixels));
        sandbox.run(BUILD).stderr.contains("lost-transparency")
    };
    let mut pixels = png.pixels();
    pixels[0][3] = 255;
    assert!(!warns(&pixels));
    pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
    assert!(warns(&pixels));
}

#[test]
fn every_kind_builds_with_no_base() {
    let sandbox = unpacked("game", &["images", "sprites", "bricks"]);
    sandbox.write("mod/lba2kit.toml", "format = 1\n");
    sandbox.ok(BUILD);
    sandbox.ok(&["unpack", "out", "again"]);
    for folder in ["images", "sprites", "rooms/bricks"] {
        assert!(
            sandbox.tree(&format!("mod/{folder}")) == sandbox.tree(&format!("again/{folder}")),
            "{folder}"
        );
    }
}

#[test]
fn lone_pictures_get_what_they_lack() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/lba2kit.toml", "format = 1\n");
    let greys = Vec::from_iter((0..=255).map(|n| [n, n, n, 255]));
    sandbox.write("mod/images/colours/interior.palette.png", true_colour([16, 16], &greys));
    sandbox.write("mod/sprites/effects/000-soot.png", plain(4, 2));
    let photo = Vec::from_iter(
        (0..640 * 480).map(|n| [(n % 640 / 16) as u8, (n / 640 / 16) as u8, 9, 255]),
    );
    sandbox.write("mod/images/screens/000.png", true_colour([640, 480], &photo));
    assert!(sandbox.run(BUILD).stderr.contains("inexact-colour"));

    let soot = Sprite { width: 4, height: 2, hot: [-2, -1], pixels: vec![1; 8] };
    assert_eq!(Sprite::read(&entry(&sandbox, "out/SPRIRAW.HQR", 0)), Ok(soot));
    assert_eq!(entry(&sandbox, "out/RESS.HQR", 8).len(), 16);
    let tables = ColourTables::read(&entry(&sandbox, "out/RESS.HQR", 42)).unwrap();
    assert_eq!([tables.shade.row(6)[200], tables.blend.row(100)[200]], [100, 150]);
    let [indexes, palette] = [0, 1].map(|slot| entry(&sandbox, "out/SCREEN.HQR", slot));
    let near = |(&index, pixel): (&u8, &[u8; 4])| {
        (0..3).all(|c| palette[3 * usize::from(index) + c].abs_diff(pixel[c]) < 4)
    };
    assert!(indexes.iter().zip(&photo).all(near));
}

#[test]
fn bad_files_are_named_with_their_cause() {
    let sandbox = unpacked("media/game", &["palettes"]);
    let cases = [
        ("sprites/actors/100.png", plain(256, 1), "a side can have 255"),
        ("sprites/effects/001.png", b"GIF89a".into(), "not a readable PNG"),
        ("sprites/frames/001.toml", b"hotspot = [0, 0]".into(), "unknown field `hotspot`"),
        (
            "sprites/frames/clips.toml",
            b"[[clip]]\nname = 'WHEEL'\nfirst = 0\nlast = 1".into(),
            "up to four",
        ),
        ("rooms/bricks/000.toml", b"[box]".into(), "a brick has no box"),
        ("images/screens/000.png", plain(4, 4), "needs 640 × 480"),
        ("images/textures/bodies.png", plain(4, 4), "needs 256 × 256"),
        ("images/palettes/black.png", plain(4, 4), "a palette needs 256"),
        ("images/font/font.png", plain(4, 4), "equal cells"),
    ];
    cases.iter().for_each(|(path, content, _)| sandbox.write(&format!("mod/{path}"), content));
    sandbox
        .refused(BUILD, &Vec::from_iter(cases.iter().flat_map(|&(path, _, cause)| [path, cause])));
}

#[test]
fn the_engines_limits_are_rules() {
    let sandbox = unpacked("media/game", &["palettes"]);
    sandbox.write("mod/rooms/bricks/000.png", plain(49, 38));
    sandbox.write("mod/sprites/frames/013.png", plain(1, 1));
    sandbox.write("mod/sprites/frames/013.toml", "no_box = true");
    sandbox.write("mod/raw/ress.hqr/001.bin", [8, 0, 0, 0, 12, 0, 0, 0, 0, 0, 0, 0]);
    for (mark, rule) in [(0, "stray-patch-mark"), (255 * 256, "broken-texture-patch")] {
        let mut page = vec![9; 256 * 256];
        page[mark] = 1;
        sandbox.write("mod/raw/ress.hqr/006.bin", page);
        let report = sandbox.run(&["check", "mod", "--json"]).stdout;
        for rule in [rule, "outsize-brick", "boxless-sprite", "short-font"] {
            assert!(report.contains(rule), "{rule}: {report}");
        }
    }
}
