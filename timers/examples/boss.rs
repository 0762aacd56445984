//! A boss's entrance and its attack pattern, as two sequences.

use acron_timers::{Sequence, SettingError};

use Beat::{Charge, Fire, HitWall, Land, Roar};

const DT: f32 = 1.0 / 60.0;
/// Stands in for the physics, which would find the wall.
const STEPS_TO_WALL: u32 = 45;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Beat {
    Land,
    Roar,
    Fire,
    Charge,
    HitWall,
}

/// Each beat of the first `steps` steps, with its step.
fn fight(steps: u32, skip_entrance: bool) -> Result<Vec<(u32, Beat)>, SettingError> {
    let mut entrance = Sequence::builder()
        .emit(Land)
        .wait(1.5)
        .emit(Roar)
        .build()?;
    let mut attack = Sequence::builder()
        .wait(1.0)
        .times(3, |shot| shot.emit(Fire).wait(0.19))
        .emit(Charge)
        .wait_for(HitWall)
        .repeat()
        .build()?;

    let mut beats = Vec::new();
    for step in 1..=steps {
        let events = match (entrance.is_finished(), skip_entrance) {
            (false, true) => entrance.skip(),
            (false, false) => entrance.tick(DT),
            (true, _) => attack.tick(DT),
        };
        beats.extend(events.map(|beat| (step, beat)));
        if matches!(beats.last(), Some(&(start, Charge)) if step == start + STEPS_TO_WALL) {
            attack.send(HitWall);
        }
    }
    Ok(beats)
}

fn main() -> Result<(), SettingError> {
    for (step, beat) in fight(400, false)? {
        println!("step {step:3}: {beat:?}");
    }
    Ok(())
}

#[test]
fn the_attack_follows_the_entrance_whether_or_not_it_is_skipped() {
    let attack = [
        (60, Fire),
        (72, Fire),
        (83, Fire),
        (95, Charge),
        (200, Fire),
    ];
    for (skip, roar) in [(false, 90), (true, 1)] {
        let beats = fight(roar + 200, skip).unwrap();
        assert_eq!(beats[..2], [(1, Land), (roar, Roar)]);
        assert_eq!(beats[2..], attack.map(|(step, beat)| (roar + step, beat)));
    }
}
