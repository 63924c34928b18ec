//! Holds the macro to its own errors in the compile-fail snapshots, which unlike the compiler's suit any Rust version.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::Compiler;

/// These are about what lies outside a class's module.
const NEED_THE_COMPILER: &[&str] =
    &["block_outside_module", "bare_block_outside_module", "incompatible_parent", "warnings_in_handlers"];

#[test]
fn each_mistake_has_its_message_at_its_token() {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    // A part lies outside its class's module too.
    let kinds = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/ui")).filter(|it| !it.ends_with("parts"));
    for case in kinds.flat_map(|kind| entries(&kind)) {
        if case.extension().unwrap() != "rs" || NEED_THE_COMPILER.iter().any(|name| case.file_stem().unwrap() == *name)
        {
            continue;
        }
        let snapshot = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let expected = snapshot.lines().zip(snapshot.lines().skip(1)).filter_map(|(error, place)| {
            // It is the compiler that raises the macro's warnings.
            let message = error.strip_prefix("error: ").filter(|it| !it.starts_with("use of deprecated macro"))?;
            Some(format!("{} {message}", place.split_once(".rs:")?.1))
        });
        let errors = Compiler::of(&fs::read_to_string(&case).unwrap()).errors();
        let found =
            errors.iter().map(|(span, message)| format!("{}:{} {message}", span.start().line, span.start().column + 1));
        assert_eq!(found.collect::<BTreeSet<_>>(), expected.collect(), "{}", case.display());
        count += errors.len();
    }
    assert!(count > 100);
}
