#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    motive::fuzzing::program(text);
});
