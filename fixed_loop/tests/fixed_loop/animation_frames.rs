//! The scheduler on a page, which tells no refresh rate and may round its stamps to 1 ms, up or down at random.

use std::time::Duration;

use acron_fixed_loop::{FrameScheduler, GameLoop, Rate, Redraw};

use crate::{hz, ms};

struct Page {
    scheduler: FrameScheduler,
    game: GameLoop<()>,
    now: Duration,
    random: fastrand::Rng,
    /// How many refreshes a drawn frame takes.
    cost: u64,
    /// How many frames later that cost holds an animation frame back.
    queue: Vec<bool>,
}

impl Page {
    fn new(cap: Option<u32>) -> Self {
        let scheduler = FrameScheduler::new().with_animation_frames(true);
        Self {
            scheduler: scheduler.with_cap(cap.map(hz)),
            game: GameLoop::new(()),
            now: ms(1234),
            random: fastrand::Rng::with_seed(1),
            cost: 1,
            queue: Vec::new(),
        }
    }

    /// Gives the refreshes from each drawn frame to the next.
    fn run(&mut self, refresh: Rate, seconds: f64) -> Vec<u64> {
        let (start, mut count, mut drawn) = (self.now, 0, Vec::new());
        while count < refresh.steps_in(seconds) {
            let stamp = self.now + Duration::from_micros(self.random.u64(..1000));
            let answer = self.scheduler.on_redraw(ms(stamp.as_millis() as u64));
            if let Redraw::Frame { time, .. } = answer {
                self.game.frame(time);
                drawn.push(count);
            }
            if let Some(time) = self.scheduler.on_idle(self.now) {
                self.game.frame(time);
            }
            self.queue.push(answer != Redraw::Skip);
            count += if self.queue.remove(0) { self.cost } else { 1 };
            self.now = start + refresh.time_of(count);
        }
        drawn.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }
}

#[test]
fn the_target_follows_the_beat_up_and_down_and_no_step_is_lost() {
    let mut page = Page::new(None);
    for refresh in [30, 60, 144, 50, 240, 120, 60, 30, 24, 75, 30] {
        page.run(hz(refresh), 1.5);
        let target = page.scheduler.target_rate().hz();
        assert!((target / f64::from(refresh) - 1.0).abs() < 0.01, "{target}");
        assert!(page.scheduler.is_vsync_paced());
        assert!(page.run(hz(refresh), 20.0).iter().all(|&gap| gap == 1));
    }
    assert_eq!(page.game.ledger().skipped(), Duration::ZERO);
}

#[test]
fn a_slow_game_is_not_taken_for_a_slow_display() {
    for (cost, queued) in [(2, 0), (2, 1), (2, 2), (3, 0), (10, 2)] {
        let mut page = Page::new(None);
        (page.cost, page.queue) = (cost, vec![true; queued]);
        page.run(hz(60), 2.0);
        assert!(page.run(hz(60), 30.0).iter().all(|&gap| gap == cost));
        assert_eq!(page.scheduler.target_rate(), hz(60), "{cost}, {queued}");
    }
}

#[test]
fn a_cap_stays_even_under_rounded_stamps() {
    for (cap, refresh, gap) in [
        (30, "30", 1),
        (15, "29.97", 2),
        (30, "59.94", 2),
        (30, "60.05", 2),
        (60, "60.05", 1),
        (60, "119.88", 2),
        (60, "120.1", 2),
        (72, "144", 2),
        (120, "240.2", 2),
    ] {
        for start in 0..3 {
            let mut page = Page::new(Some(cap));
            page.now += Duration::from_micros(300 * start);
            let gaps = page.run(refresh.parse().unwrap(), 20.0);
            let uneven = gaps.iter().filter(|&&it| it != gap).count();
            assert_eq!(uneven, 0, "{cap} at {refresh} Hz, start {start}");
            assert_eq!(page.scheduler.target_rate(), hz(cap));
        }
    }
}

#[test]
fn a_tab_that_is_hidden_at_any_frame_runs_nothing() {
    for frames in 1..40 {
        let mut page = Page::new(None);
        page.run(hz(30), f64::from(frames) / 30.0);
        page.scheduler.set_hidden(true);
        assert_eq!(page.scheduler.on_idle(page.now + ms(500)), None);
        assert_eq!(page.scheduler.wait_until(page.now + ms(500)), None);
    }
}
