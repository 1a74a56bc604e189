//! Games a second, by the real `motive sim`, start-up included: `cargo bench --bench games`.

use std::process::Command;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

/// A name, the arguments of `motive sim`, and enough games for about a second.
const LINE_UPS: [(&str, &str, u64); 4] = [
    ("classic", "classic --impostors methodical", 3000),
    ("classic with 4 learners", "classic --impostors rl_impostor", 1000),
    ("voyage", "voyage", 100),
    ("inquest", "inquest", 100),
];

fn games(criterion: &mut Criterion) {
    for (name, arguments, games) in LINE_UPS {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(games)).sampling_mode(SamplingMode::Flat);
        group
            .sample_size(10)
            .warm_up_time(Duration::from_secs(1))
            .measurement_time(Duration::from_secs(10));
        for jobs in ["1", "2"] {
            let mut sim = Command::new(env!("CARGO_BIN_EXE_motive"));
            sim.arg("sim").args(arguments.split(' ')).args([
                "--games",
                &games.to_string(),
                "--jobs",
                jobs,
            ]);
            group.bench_function(format!("--jobs {jobs}"), |bencher| {
                bencher.iter(|| assert!(sim.output().expect("motive runs").status.success()));
            });
        }
        group.finish();
    }
}

criterion_group!(benches, games);
criterion_main!(benches);
