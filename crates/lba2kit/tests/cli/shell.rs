//! `completions` and `man`.

use crate::sandbox::Sandbox;

#[test]
fn each_shell_completes_commands_and_their_options() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = sandbox.ok(&["completions", shell]);
        for word in ["lba2kit", "unpack", "extract", "no-open"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}

#[test]
fn every_command_has_a_man_page() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["man", "-o", "man1"]);
    let help = sandbox.ok(&["--help"]);
    let rows = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands = rows.filter(|word| word.starts_with(char::is_alphabetic) && *word != "help");
    let pages = sandbox.tree("man1");
    let missing: Vec<_> =
        commands.filter(|name| !pages.contains_key(&format!("lba2kit-{name}.1"))).collect();
    assert_eq!(missing, [""; 0]);
    assert!(sandbox.text("man1/lba2kit.1").contains(r"lba2kit\-unpack(1)"));
    assert!(sandbox.text("man1/lba2kit-mod-pack.1").contains(r"\-\-output"));
}
