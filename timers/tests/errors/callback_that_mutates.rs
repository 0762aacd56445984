use acron_timers::SignalTimers;
use acron_timers::signals::Signal;

fn main() {
    let mut score = 0;
    Signal::<u32>::new().connect(move |points: u32| score += points);
    SignalTimers::<()>::new().after(1.0, move || score += 1);
}
