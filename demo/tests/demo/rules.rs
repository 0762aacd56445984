use acron_fixed_loop::Rate;
use acron_input_map::InputMap;
use clap::Parser;
use demo::session::{Pilot, Session};
use demo::shell::flags::Flags;
use demo::sim::arena::HALF_WIDTH;
use demo::sim::player::FULL_HEALTH;
use demo::sim::{self, Act, Round};

struct TestGame(Session);

impl TestGame {
    /// A game with nobody at the keys, once the player has landed.
    fn at(hz: u32) -> Self {
        let flags = Flags {
            rate: Rate::from_hz(hz).unwrap(),
            ..Flags::parse_from(["demo"])
        };
        let mut test = Self(Session::new(&flags, sim::controls(), Pilot::Human).unwrap());
        test.step_until(hz, |round| round.player.character.on_floor);
        test
    }

    fn round(&self) -> &Round {
        &self.0.game.state().round
    }

    fn controls(&mut self) -> &mut InputMap<Act> {
        &mut self.0.game.state_mut().controls
    }

    /// Tells how many steps it took.
    #[track_caller]
    fn step_until(&mut self, max_steps: u32, mut done: impl FnMut(&Round) -> bool) -> u32 {
        let found = (1..=max_steps).find(|_| self.0.game.step(1) == 1 && done(self.round()));
        found.expect("it never happened")
    }
}

#[test]
fn walking_covers_the_same_ground_in_every_step() {
    let mut test = TestGame::at(60);
    test.controls().press(Act::MoveForward);
    for step in 0..90 {
        let before = test.round().player_position();
        test.0.game.step(1);
        let stride = before - test.round().player_position();
        assert!(
            (stride.z - 6.5 / 60.0).abs() < 1e-3,
            "step {step} went {stride}"
        );
    }
}

#[test]
fn a_jump_is_as_high_at_any_rate() {
    for hz in [10, 60, 240] {
        let mut test = TestGame::at(hz);
        let (floor, mut top) = (test.round().player_position().y, 0.0_f32);
        test.controls().tap(Act::Jump);
        test.step_until(hz, |round| {
            top = top.max(round.player_position().y - floor);
            round.player.character.on_floor
        });
        assert!((top - 1.5).abs() < 0.05, "{top} m at {hz} Hz");
    }
}

#[test]
fn a_jump_pressed_just_before_landing_happens_and_an_earlier_one_does_not() {
    for hz in [60, 240] {
        for (early_ms, jumps) in [(70, true), (150, false)] {
            let mut test = TestGame::at(hz);
            test.controls().tap(Act::Jump);
            let flight = test.step_until(hz, |round| round.player.character.on_floor);
            let early = hz * early_ms / 1000;
            test.controls().tap(Act::Jump);
            test.0.game.step(flight - early);
            test.controls().tap(Act::Jump);
            test.0.game.step(early + 3);
            assert_eq!(
                test.round().player.character.vertical_speed > 0.0,
                jumps,
                "{early_ms} ms early at {hz} Hz"
            );
        }
    }
}

#[test]
fn a_turret_reloads_on_time_and_its_kills_are_scored() {
    let mut test = TestGame::at(60);
    test.step_until(900, |round| !round.turrets[0].loaded);
    let mut charge = 0.0;
    // It may fire again in the very step of its reload, so watch the timer.
    let reload = test.step_until(200, |round| {
        let turret = &round.turrets[0];
        turret.loaded || turret.charge() < std::mem::replace(&mut charge, turret.charge())
    });
    assert_eq!(reload, 144);
    let score = test.round().score;
    assert!(score.turret_kills > 0);
    assert_eq!(score.points, 5 * score.turret_kills);
}

#[test]
fn an_idle_player_loses_and_can_restart() {
    let mut test = TestGame::at(60);
    test.step_until(3600, |round| !round.player.is_alive());
    let points = test.round().score.points;
    test.0.game.step(120);
    test.controls().tap(Act::Restart);
    test.0.game.step(1);
    let round = test.round();
    assert_eq!(
        (round.player.health, round.enemies.len(), round.score.points),
        (FULL_HEALTH, 0, 0)
    );
    assert_eq!(round.score.best, points);
}

#[test]
fn spent_shots_and_dead_enemies_leave_the_world() {
    let mut session =
        Session::new(&Flags::parse_from(["demo"]), sim::controls(), Pilot::Bot).unwrap();
    for _ in 0..40 {
        session.game.step(60);
        let round = &session.game.state().round;
        let known = 1 + round.crates.len() + round.enemies.len() + round.projectiles.active.len();
        assert_eq!(round.physics.world().bodies.len(), known);
        assert!(round.projectiles.active.len() < 60);
    }
    assert!(session.game.state().round.score.kills > 10);
}

#[test]
fn the_simulation_imports_no_window_gpu_or_clock() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/sim")).unwrap() {
        let path = file.unwrap().path();
        let source = std::fs::read_to_string(&path).unwrap();
        for word in [
            "winit",
            "wgpu",
            "egui",
            "Instant",
            "SystemTime",
            "Clock",
            "crate::",
        ] {
            assert!(!source.contains(word), "{} mentions {word}", path.display());
        }
    }
}

/// For each of the built-in match's first 600 steps, whether the player is above the floor and
/// between the walls.
fn in_the_arena_at(hz: &str) -> Vec<bool> {
    let flags = Flags::parse_from(["demo", "--rate", hz]);
    let mut session = Session::new(&flags, sim::controls(), Pilot::Bot).unwrap();
    let step = |_| {
        session.game.step(1);
        let centre = session.game.state().round.player_position();
        centre.y > 0.7 && centre.x.abs().max(centre.z.abs()) < HALF_WIDTH
    };
    (0..600).map(step).collect()
}

#[test]
fn the_player_stays_in_the_arena_from_2_hz_up() {
    for hz in ["2", "3", "5", "10", "60"] {
        let first_outside = in_the_arena_at(hz).iter().position(|inside| !inside);
        assert_eq!(first_outside, None, "at {hz} Hz");
    }
}

/// Preventing the fall would change the checksums of replays at this rate.
#[test]
fn a_player_who_falls_through_the_floor_at_1_hz_is_back_by_the_third_step() {
    let inside = in_the_arena_at("1");
    let longest_absence = inside.split(|&inside| inside).map(<[_]>::len).max();
    assert_eq!(longest_absence, Some(2));
    assert!(inside[..50].iter().all(|&inside| inside));
}
