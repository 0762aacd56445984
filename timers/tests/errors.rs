//! The compiler's messages for common mistakes name the right call.
//!
//! They are pinned for Rust 1.95. Where a newer one words its own part differently, run this with
//! `TRYBUILD=overwrite` and read the diff.

#[test]
fn common_mistakes_name_the_right_call() {
    trybuild::TestCases::new().compile_fail("tests/errors/*.rs");
}
