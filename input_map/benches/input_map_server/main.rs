//! The cost of a server's step for 100 and for 1,000 clients.

mod load;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

use crate::load::Load;

fn server(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("a server's step");
    group.warm_up_time(Duration::from_millis(300));
    group.measurement_time(Duration::from_secs(2));
    for clients in [100, 1000] {
        let mut load = Load::new(clients);
        group.throughput(Throughput::Elements(clients as u64));
        group.bench_function(format!("{clients} clients"), |bencher| {
            bencher.iter(|| load.step(|snapshot| _ = black_box(snapshot)));
        });
    }
}

criterion_group!(benches, server);
criterion_main!(benches);
