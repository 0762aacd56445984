//! What tapes cost: a played step against a live one, and a day's tape against an hour's.

use std::hint::black_box;
use std::time::Instant;

use acron_input_map::{Code, InputMap, Tape};

type Map = InputMap<&'static str>;

const HOUR: u64 = 60 * 3600;
const KEYS: [Code; 5] = [Code::KeyW, Code::KeyA, Code::KeyS, Code::KeyD, Code::Space];

fn map() -> Map {
    let buttons = ["w", "a", "s", "d", "space"].into_iter();
    let builder = buttons.fold(InputMap::builder(), |it, key| it.held(key, &[key]));
    let builder = builder.axis2("move", ["a", "d", "s", "w"]);
    builder.build().expect("the key names are valid")
}

/// Runs steps, of which each sixth has a key go down or up if `keys` is set.
fn run(input: &mut Map, steps: u64, keys: bool) {
    let mut rng = 1_u32;
    let mut down = [false; KEYS.len()];
    for step in 0..steps {
        if keys && step % 6 == 0 {
            rng = rng.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let key = (rng >> 16) as usize % KEYS.len();
            down[key] ^= true;
            input.set_down(KEYS[key], down[key]);
        }
        input.begin_step();
        black_box(input.state());
        input.end_step();
    }
}

/// The nanoseconds for each step, in the best of three runs.
fn time(steps: u64, mut work: impl FnMut()) -> f64 {
    let runs = (0..3).map(|_| {
        let start = Instant::now();
        work();
        start.elapsed().as_nanos() as f64 / steps as f64
    });
    runs.fold(f64::INFINITY, f64::min)
}

/// For each step: the nanoseconds to record, to read and to play, and the bytes.
fn costs(steps: u64) -> [f64; 4] {
    let mut bytes = Vec::new();
    let record = time(steps, || {
        let mut input = map();
        input.record();
        run(&mut input, steps, true);
        bytes = input.take_tape().to_bytes();
    });
    let read = || Tape::from_bytes(black_box(&bytes)).expect("it was just recorded");
    let tape = read();
    let play = time(steps, || {
        let mut input = map();
        input.play(tape.clone()).expect("it has the same actions");
        run(&mut input, steps, false);
        assert!(!input.is_playing());
    });
    let size = bytes.len() as f64 / steps as f64;
    [record, time(steps, || _ = black_box(read())), play, size]
}

fn main() {
    let [idle, live] = [false, true].map(|keys| time(HOUR, || run(&mut map(), HOUR, keys)));
    let [hour, day] = [HOUR, 24 * HOUR].map(costs);
    println!("For each step           An hour    A day   Day/hour");
    let rows = ["ns, recorded", "ns to read", "ns, played", "bytes"];
    for ((name, hour), day) in rows.iter().zip(hour).zip(day) {
        println!("{name:<20}{hour:>11.2}{day:>9.2}{:>11.2}", day / hour);
    }
    println!("A live step takes {live:.2} ns, or {idle:.2} ns with no key touched.");
    println!(
        "Played/live is {:.2}; the target is at most 1.",
        hour[2] / live
    );
}
