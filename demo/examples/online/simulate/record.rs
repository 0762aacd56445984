//! What happened in a simulated run, and how its figures follow from that.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::ops::Range;

use super::figures::Figures;
use crate::client::Frame;
use crate::game::{self, BOT_ORBIT, BUTTONS, Played, RATE, SPEED};
use crate::protocol::Other;

/// The two upsets after joining, in seconds: the client stalls, and the link's delay doubles.
pub const CLIENT_STALL: Range<f64> = 200.0..200.3;
pub const SLOWDOWN: f64 = 400.0;

#[derive(Debug, Default, PartialEq)]
pub struct Record {
    pub taps: u64,
    pub on_client: Vec<Played>,
    pub on_server: Vec<Played>,
    /// From when the client knew the server's clock.
    pub frames: Vec<Sample>,
    bytes_sent: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub time: f64,
    pub lead: f64,
    server_step: f64,
    bot: Option<[f64; 2]>,
}

impl Record {
    pub fn add_frame(&mut self, time: f64, server_step: f64, frame: Frame) {
        let bot = frame.others.iter().find(|(other, _)| *other == Other::Bot);
        self.frames.push(Sample {
            time,
            lead: frame.position - server_step,
            server_step,
            bot: bot.map(|(_, (position, ..))| position.map(f64::from)),
        });
        self.on_client.extend(frame.played);
        self.bytes_sent += frame.bytes_sent;
    }

    pub fn figures(&self) -> Figures {
        let [sent, seen] = [&self.on_client, &self.on_server].map(|steps| presses(steps));
        let on_tick = sent
            .iter()
            .filter_map(|(key, count)| Some(count.min(seen.get(key)?)));
        let presses_sent = sent.values().sum();

        let leads = || self.during(5.0..CLIENT_STALL.start).map(|frame| frame.lead);
        let spans = [
            0.0..CLIENT_STALL.start,
            CLIENT_STALL.end..SLOWDOWN,
            SLOWDOWN..f64::INFINITY,
        ];
        let settles = spans.into_iter().map(|span| self.settle(span));

        let drawn: Vec<_> = self
            .frames
            .iter()
            .filter_map(|f| Some((f, f.bot?)))
            .collect();
        let jerky = drawn.windows(2).filter(|pair| {
            let [(before, from), (frame, to)] = [pair[0], pair[1]];
            let right = f64::from(SPEED) * (frame.time - before.time);
            ((to[0] - from[0]).hypot(to[1] - from[1]) / right - 1.0).abs() > 0.1
        });
        let ages = drawn
            .iter()
            .map(|(frame, bot)| age(*bot, frame.server_step));
        let seconds = self
            .frames
            .last()
            .map_or(0.0, |last| last.time - self.frames[0].time);

        Figures {
            presses_sent,
            presses_seen: seen.values().sum(),
            on_tick_percent: 100.0 * on_tick.sum::<u64>() as f64 / presses_sent as f64,
            lead_min: leads().fold(f64::INFINITY, f64::min),
            lead_max: leads().fold(f64::NEG_INFINITY, f64::max),
            settle_s: settles.fold(0.0, f64::max),
            upstream_bytes_per_s: self.bytes_sent as f64 / seconds,
            jerky_percent: 100.0 * jerky.count() as f64 / (drawn.len() as f64 - 1.0),
            age_ms: 1000.0 * ages.sum::<f64>() / drawn.len() as f64,
        }
    }

    pub fn during(&self, span: Range<f64>) -> impl DoubleEndedIterator<Item = &Sample> {
        self.frames
            .iter()
            .filter(move |frame| span.contains(&frame.time))
    }

    /// The time from the start of `span` until the lead stays within a step of its median there.
    /// It is infinite if that never comes, or if the client stays behind the server.
    pub fn settle(&self, span: Range<f64>) -> f64 {
        let mut leads: Vec<_> = self.during(span.clone()).map(|frame| frame.lead).collect();
        leads.sort_by(f64::total_cmp);
        let Some(median) = leads.get(leads.len() / 2) else {
            return 0.0;
        };
        if *median < 0.0 {
            return f64::INFINITY;
        }
        let from_the_end = self.during(span.clone()).rev();
        let settled = from_the_end.take_while(|frame| (frame.lead - median).abs() <= 1.0);
        settled
            .last()
            .map_or(f64::INFINITY, |frame| frame.time - span.start)
    }
}

/// The presses by step and button.
pub fn presses(steps: &[Played]) -> BTreeMap<(u64, usize), u64> {
    let (mut input, mut presses) = (game::controls().new_state(), BTreeMap::new());
    for played in steps {
        input.advance(played.snapshot);
        for (place, &button) in BUTTONS.iter().enumerate() {
            if input.just_pressed(button) {
                *presses.entry((played.step, place)).or_default() +=
                    u64::from(input.presses(button));
            }
        }
    }
    presses
}

/// How many seconds ago the server had the bot where it is drawn.
fn age([x, y]: [f64; 2], server_step: f64) -> f64 {
    let turn_rate = f64::from(SPEED) / BOT_ORBIT;
    (server_step / RATE.hz() * turn_rate - y.atan2(x)).rem_euclid(TAU) / turn_rate
}
