//! Rooms.

use crate::sandbox::{Sandbox, vector};

const ROOM: &str = "p/rooms/000-hall.toml";
const LIBRARY: &str = "p/rooms/libraries/000-stone.toml";
const BUILD: &[&str] = &["build", "p", "-o", "out"];

/// A project with no base.
fn hall() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/lba2kit.toml", "format = 1\n");
    sandbox.write("p/raw/brick/000.bin", [2, 1, 0, 0, 1, 0x81, 7]);
    sandbox.write("p/rooms/rooms.toml", "scenes = [{ scene = 3, room = 'hall' }]\n");
    sandbox.write(
        LIBRARY,
        "[[block]]\nnumber = 1\nground = 'lava'\nparts = [{ brick = 0 }]\n\
         [[block]]\nnumber = 2\nsize = [2, 1, 1]\nparts = [{}, { collision = 'slope+x' }]\n\
         [[block]]\nnumber = 3\nparts = [{}]\n",
    );
    sandbox.write(
        ROOM,
        "library = 'stone'\n\
         legend = [{ symbol = 'f', block = 1 }, { symbol = 'T', block = 2 }, \
         { symbol = '#', collision = 'solid' }]\n\
         [[fill]]\nsymbol = 'f'\nfrom = [0, 0, 0]\nto = [3, 0, 1]\n\
         [[layer]]\ny = 1\nheight = 2\nmap = '''\nTTT.\n...#\n'''\n",
    );
    sandbox
}

#[test]
fn rooms_build_with_no_base_and_come_back() {
    let sandbox = hall();
    sandbox.write(ROOM, format!("\u{feff}{}", sandbox.text(ROOM).replace('\n', "\r\n")));
    let fragment = "size = [1, 1, 1]\nlegend = [{ symbol = 'x', block = 3 }]\n";
    sandbox
        .write("p/rooms/fragments/000.toml", format!("{fragment}layer = [{{ y = 0, map = 'x' }}]"));
    sandbox.ok(BUILD);
    sandbox.ok(&["check", "out"]);
    sandbox.ok(&["unpack", "out", "q"]);
    let room = sandbox.text("q/rooms/000.toml");
    assert!(room.contains("height = 2\nmap = '''\nbbb.\n...c\n'''"), "{room}");
    assert!(room.contains("also_load = [3]"), "{room}");
    assert!(sandbox.text("q/rooms/libraries/000.toml").contains("ground = \"lava\""));
    assert!(sandbox.text("q/rooms/rooms.toml").contains("scene = 3, room = 0"));
}

#[test]
fn an_edit_shows_as_exactly_that() {
    let (sandbox, game) = (Sandbox::new(), vector("game"));
    sandbox.ok(&["unpack", &game, "p", "--only", "rooms"]);
    let fill = "\n[[fill]]\nsymbol = 'a'\nfrom = [63, 24, 63]\nto = [63, 24, 63]\n";
    sandbox.write("p/rooms/000.toml", sandbox.text("p/rooms/000.toml") + fill);
    sandbox.edit("p/rooms/libraries/000.toml", "\"solid\"", "\"slope-z\"");
    sandbox.ok(BUILD);
    let diff = sandbox.run(&["diff", &game, "out"]).stdout;
    assert!(diff.contains("cell [63, 24, 63]") && diff.contains("slope-z"), "{diff}");
    assert_eq!((diff.matches("cell").count(), diff.matches("collision").count()), (1, 1), "{diff}");
}

#[test]
fn faults_are_named() {
    let solid = ["from = [0, 0, 0]\nto = [3, 0, 1]", "from = [0, 0, 0]\nto = [63, 24, 63]"];
    for (file, [old, new], words) in [
        (ROOM, ["TTT.", "TT?."], "000-hall.toml:11:3"),
        (ROOM, ["...#", "..#"], "needs 4"),
        (ROOM, ["y = 1", "y = 24"], "reaches y 25"),
        (ROOM, ["[3, 0, 1]", "[64, 0, 1]"], "outside"),
        (ROOM, ["'stone'", "4"], "there is no library 4"),
        (ROOM, ["block = 2", "block = 9"], "missing-block"),
        (ROOM, ["block = 2", "block = 2, part = 2"], "missing-block-part"),
        (ROOM, ["'solid'", "14"], "unknown-collision"),
        (ROOM, solid, "crowded-view"),
        (LIBRARY, ["brick = 0", "brick = 5"], "there is no brick 5"),
        (LIBRARY, ["number = 3", "number = 256"], "unreachable-block"),
        (LIBRARY, ["[2, 1, 1]", "[3, 1, 1]"], "needs 3 parts"),
        (LIBRARY, ["lava", "lavva"], "did you mean `lava`"),
        ("p/rooms/rooms.toml", ["scenes", "hidden_brick = 20000\nscenes"], "hidden-brick-number"),
    ] {
        let sandbox = hall();
        sandbox.edit(file, old, new);
        let outcome = sandbox.run(&["check", "p"]);
        let said = outcome.stdout + &outcome.stderr;
        assert!(said.contains(words), "{new}: {said}");
    }
}
