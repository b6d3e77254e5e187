//! Makes Cargo embed the starter again when one of its files changes.

fn main() {
    println!("cargo::rerun-if-changed=starter");
}
