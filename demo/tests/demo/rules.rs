use acron_fixed_loop::Rate;
use acron_input_map::InputMap;
use clap::Parser;
use demo::flags::Flags;
use demo::session::{Pilot, Session};
use demo::sim::player::FULL_HEALTH;
use demo::sim::{self, Act, Round};

struct Table(Session);

impl Table {
    /// A game with nobody at the keys, once the player has landed.
    fn at(hz: u32) -> Self {
        let flags = Flags {
            rate: Rate::from_hz(hz).unwrap(),
            ..Flags::parse_from(["demo"])
        };
        let mut table = Self(Session::new(&flags, sim::controls(), Pilot::Human).unwrap());
        table.step_until(hz, |round| round.player.character.on_floor);
        table
    }

    fn round(&self) -> &Round {
        &self.0.game.state().round
    }

    fn controls(&mut self) -> &mut InputMap<Act> {
        &mut self.0.game.state_mut().controls
    }

    /// Tells how many steps it took.
    #[track_caller]
    fn step_until(&mut self, most: u32, mut done: impl FnMut(&Round) -> bool) -> u32 {
        let found = (1..=most).find(|_| self.0.game.step(1) == 1 && done(self.round()));
        found.expect("it never happened")
    }
}

#[test]
fn walking_covers_the_same_ground_in_every_step() {
    let mut table = Table::at(60);
    table.controls().press(Act::MoveForward);
    for step in 0..90 {
        let before = table.round().player_position();
        table.0.game.step(1);
        let stride = before - table.round().player_position();
        assert!(
            (stride.z - 6.5 / 60.0).abs() < 1e-3,
            "step {step} went {stride}"
        );
    }
}

#[test]
fn a_jump_is_as_high_at_any_rate() {
    for hz in [10, 60, 240] {
        let mut table = Table::at(hz);
        let (floor, mut top) = (table.round().player_position().y, 0.0_f32);
        table.controls().tap(Act::Jump);
        table.step_until(hz, |round| {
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
            let mut table = Table::at(hz);
            table.controls().tap(Act::Jump);
            let flight = table.step_until(hz, |round| round.player.character.on_floor);
            let early = hz * early_ms / 1000;
            table.controls().tap(Act::Jump);
            table.0.game.step(flight - early);
            table.controls().tap(Act::Jump);
            table.0.game.step(early + 3);
            assert_eq!(
                table.round().player.character.vertical_speed > 0.0,
                jumps,
                "{early_ms} ms early at {hz} Hz"
            );
        }
    }
}

#[test]
fn a_turret_reloads_on_time_and_its_kills_are_scored() {
    let mut table = Table::at(60);
    table.step_until(900, |round| !round.turrets[0].loaded);
    let mut charge = 0.0;
    // It may fire again in the very step of its reload, so watch the timer.
    let reload = table.step_until(200, |round| {
        let turret = &round.turrets[0];
        turret.loaded || turret.charge() < std::mem::replace(&mut charge, turret.charge())
    });
    assert_eq!(reload, 144);
    let score = table.round().score;
    assert!(score.turret_kills > 0);
    assert_eq!(score.points, 5 * score.turret_kills);
}

#[test]
fn an_idle_player_loses_and_can_restart() {
    let mut table = Table::at(60);
    table.step_until(3600, |round| !round.player.is_alive());
    let points = table.round().score.points;
    table.0.game.step(120);
    table.controls().tap(Act::Restart);
    table.0.game.step(1);
    let round = table.round();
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
        let known = 1 + round.crates.len() + round.enemies.len() + round.loose.pieces.len();
        assert_eq!(round.physics.world().bodies.len(), known);
        assert!(round.loose.pieces.len() < 60);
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

#[test]
fn the_player_stays_in_the_arena_at_the_slowest_rate() {
    let flags = Flags::parse_from(["demo", "--rate", "1"]);
    let mut session = Session::new(&flags, sim::controls(), Pilot::Bot).unwrap();
    let mut height = || {
        session.game.step(1);
        session.game.state().round.player_position().y
    };
    assert!(height() > 0.7);
    let below_the_floor = (0..300).filter(|_| height() < 0.0).count();
    assert!(below_the_floor < 60, "{below_the_floor} steps");
}
