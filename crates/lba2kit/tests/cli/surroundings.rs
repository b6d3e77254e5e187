//! Awkward paths, folders that cannot be written, and readers that leave.

use std::io;
use std::process::Stdio;

use crate::sandbox::{Sandbox, vector};

#[test]
fn paths_may_have_spaces_and_accents() {
    let sandbox = Sandbox::new();
    let [game, project, out, packed] =
        ["le jeu d'été", "mój mod", "出力 #1", "ça va.lba2mod"].map(|it| format!("Zoé & co/{it}"));
    sandbox.copy(&vector("effects/games/standard"), &game);
    sandbox.ok(&["unpack", &game, &project, "--only", "flows"]);
    sandbox.write(&format!("{project}/effects/impacts/à moi/000.imp"), "flow flow=1");
    sandbox.ok(&["build", &project, "-o", &out]);
    sandbox.ok(&["mod", "pack", &project, "-o", &packed]);
    assert!(sandbox.tree(&game) != sandbox.tree(&out));
    sandbox.ok(&["install", &packed, &game]);
    assert!(sandbox.read(&format!("{game}/RESS.HQR")) == sandbox.read(&format!("{out}/RESS.HQR")));
}

#[test]
fn a_space_pasted_from_the_web_is_named_in_a_projects_own_files() {
    for (file, text) in [("lba2kit.toml", "format =\u{a0}1"), ("names.toml", "[flow]\na =\u{a0}1")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("mod/lba2kit.toml", "format = 1");
        sandbox.write(&format!("mod/{file}"), text);
        sandbox.refused(&["build", "mod", "-o", "out"], &[file, "U+00A0"]);
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_none() {
    let sandbox = Sandbox::new();
    for (project, impact) in [("good", "; nothing\n"), ("bad", "flwo\n"), ("untidy", "FLOW  0")] {
        sandbox.write(&format!("{project}/lba2kit.toml"), "format = 1\n");
        sandbox.write(&format!("{project}/effects/impacts/000.imp"), impact);
    }
    sandbox.write("cut/RESS.HQR", "cut");
    let (game, archive) = (vector("game"), vector("game/ress.hqr"));
    for (args, status) in [
        (&["info", &game][..], 0),
        (&["hqr", "list", &archive], 0),
        (&["run", &game, "0", "--ticks", "2"], 0),
        (&["fmt", "good", "--check", "--json"], 0),
        (&["fmt", "untidy", "--check"], 1),
        (&["check", "bad"], 1),
        (&["build", "bad", "-o", "out", "--json"], 1),
        (&["verify", "cut"], 1),
        (&["build", "good", "-o", "out", "--watch"], 0),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let output = sandbox.command(args).stdout(closed).stderr(Stdio::piped()).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{args:?}\n{stderr}");
        assert!(!stderr.contains("pipe"), "{args:?}\n{stderr}");
    }
}

#[cfg(unix)]
#[test]
fn read_only_folders_can_be_read_and_are_named_when_written() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    const NOBODY: u32 = 65534;
    let sandbox = Sandbox::new();
    sandbox.write("game/BODY.HQR", sandbox.read(&vector("game/body.hqr")));
    sandbox.ok(&["unpack", "game", "mod", "--only", "flows"]);
    sandbox.write("mod/raw/body.hqr/1.bin", sandbox.ok(&["--version"]));
    sandbox.edit("mod/lba2kit.toml", "# allow = [", "allow = [\"malformed-entry\"]\n# [");
    // Permissions do not bind root, and another user may not reach the build folder.
    let is_root = fs::metadata(sandbox.path("")).unwrap().uid() == 0;
    let tools = Sandbox::new();
    let mut program = std::path::PathBuf::from(env!("CARGO_BIN_EXE_lba2kit"));
    if is_root {
        assert!(Command::new("cp").arg(&program).arg(tools.path("")).status().unwrap().success());
        fs::set_permissions(tools.path(""), Permissions::from_mode(0o755)).unwrap();
        program = tools.path("lba2kit");
    }
    fs::create_dir(sandbox.path("locked")).unwrap();
    let allow = |mode| {
        for folder in ["", "game", "mod", "locked"] {
            fs::set_permissions(sandbox.path(folder), Permissions::from_mode(mode)).unwrap();
        }
    };
    let before = sandbox.tree("");
    allow(0o555);
    let outcomes = [
        ("verify game", None),
        ("check mod", None),
        ("verify game --report report.json", Some("report.json")),
        ("unpack game new", Some("new")),
        ("build mod -o out", Some("out")),
        ("build mod -o locked", Some("locked: ")),
        ("install mod game", Some("game")),
    ]
    .map(|(args, refused)| {
        let mut command = Command::new(&program);
        command.args(args.split(' ')).current_dir(sandbox.path("")).env_remove("LBA2_GAME_DIR");
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        (args, refused, command.output().unwrap())
    });
    allow(0o755);
    for (args, refused, output) in outcomes {
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(refused.is_some().into()), "{args}\n{stderr}");
        let says =
            |path| stderr.contains(path) && stderr.to_lowercase().contains("permission denied");
        assert!(args.starts_with("install") || !stderr.contains(".lba2kit-"), "{stderr}");
        assert!(refused.is_none_or(says), "{args}\n{stderr}");
    }
    assert!(sandbox.tree("") == before);
}
