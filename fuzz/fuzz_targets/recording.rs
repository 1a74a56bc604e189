#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = std::env::temp_dir().join(format!("motive-fuzz-{}.ron", std::process::id()));
    std::fs::write(&path, bytes).unwrap();
    motive::fuzzing::recording(&path);
    std::fs::remove_file(path).unwrap();
});
