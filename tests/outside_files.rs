fn main() {
    println!("cargo::rustc-check-cfg=cfg(outside_files)");
    println!("cargo::rerun-if-env-changed=SPRIGGAN_SHARED");
    if std::env::var_os("SPRIGGAN_SHARED").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=outside_files");
    }
}
