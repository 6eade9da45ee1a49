fn main() {
    // The pack is compiled in, and Cargo would not otherwise notice a file being added to it.
    println!("cargo::rerun-if-changed=pack");
}
