//! The C interface. include/tilewise.h is generated from it, and docs/c.md is its manual.
#![allow(unsafe_code, reason = "an export keeps its name, and C passes pointers")]

#[cfg(feature = "calls")]
mod calls;
mod handles;
mod search;
mod slices;

#[cfg(test)]
mod tests {
    #[test]
    fn the_header_is_the_generated_one() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
        let builder = cbindgen::Builder::new().with_config(cbindgen::Config::from_root_or_default(folder));
        let header = builder.with_src(folder.join("src/lib.rs")).generate().unwrap();
        assert!(
            !header.write_to_file(folder.join("include/tilewise.h")),
            "the header was out of date, and is now written"
        );
    }
}
