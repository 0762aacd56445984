//! The cost of events, steps and frames, in a map of 32 buttons, an axis and a motion.

use std::hint::black_box;
use std::time::Duration;

use acron_input_map::{Code, Event, InputMap, PadAxis};
use criterion::{Criterion, criterion_group, criterion_main};

fn map() -> InputMap<&'static str> {
    let keys = "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 \
                LeftStickLeft LeftStickRight LeftStickDown LeftStickUp";
    keys.split(' ')
        .fold(InputMap::builder(), |builder, key| {
            builder.held(key, &[key])
        })
        .axis2(
            "move",
            [
                "LeftStickLeft",
                "LeftStickRight",
                "LeftStickDown",
                "LeftStickUp",
            ],
        )
        .mouse_motion("look")
        .build()
        .expect("the key names are valid")
}

fn speed(criterion: &mut Criterion) {
    let mut bench = |name, work: fn(&mut InputMap<&'static str>)| {
        let mut input = map();
        criterion.bench_function(name, |bencher| bencher.iter(|| work(black_box(&mut input))));
    };
    bench("four key events and a step", |input| {
        for code in [Code::KeyW, Code::KeyD] {
            input.handle(Event::KeyDown(code));
            input.handle(Event::KeyUp(code));
        }
        black_box(input.snapshot());
        input.end_step();
    });
    bench("mouse motion", |input| {
        input.handle(Event::MouseMotion([1.0, -1.0]))
    });
    bench("stick motion", |input| {
        input.handle(Event::PadMoved(0, PadAxis::LeftStickX, 0.7))
    });
    bench("idle step", InputMap::end_step);
    bench("frame", |input| _ = black_box(input.take_frame()));
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(600))
        .nresamples(2000);
    targets = speed
}
criterion_main!(benches);
