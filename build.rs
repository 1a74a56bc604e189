//! `include_dir!` does not notice a file that is added or edited, so Cargo is told to.

fn main() {
    for folder in ["agents", "maps", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
