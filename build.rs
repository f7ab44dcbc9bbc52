fn main() {
    // The migrations are embedded, and cargo wouldn't otherwise notice a new one.
    println!("cargo:rerun-if-changed=migrations");
    println!("cargo:rerun-if-env-changed=ARBITER_PREPARE_QUERIES");
    // Queries are checked against .sqlx/, whatever DATABASE_URL the host has set for other programs.
    match std::env::var("ARBITER_PREPARE_QUERIES") {
        Ok(folder) => {
            println!("cargo:rustc-env=SQLX_OFFLINE=false");
            println!("cargo:rustc-env=SQLX_OFFLINE_DIR={folder}/queries");
            println!("cargo:rustc-env=DATABASE_URL=sqlite://{folder}/schema.db");
        }
        Err(_) => println!("cargo:rustc-env=SQLX_OFFLINE=true"),
    }
}
