fn main() {
    // The migrations are embedded, and cargo wouldn't otherwise notice a new one.
    println!("cargo:rerun-if-changed=migrations");
}
