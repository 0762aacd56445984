//! The guess for a missing snapshot.

use acron_input_map::{Event, OppositeKeys, PadAxis, Tuning};
use proptest::prelude::*;

use crate::support::{Map, assert_near, game, map, play, seeded};

fn predicted_move(server: &Map, client: &Map) -> [f32; 2] {
    let mut state = server.new_state();
    state.advance(server.predict(client.snapshot()));
    state.axis2("move").into()
}

#[test]
fn a_tap_within_a_step_does_not_run_on() {
    let cases = [
        ("d", [0.0, 0.0]),
        ("+w . d", [0.0, 1.0]),
        ("+a . d", [-1.0, 0.0]),
        ("+a +s . d", [-0.707, -0.707]),
        ("+d w", [1.0, 0.0]),
        ("d +d", [1.0, 0.0]),
    ];
    for (script, expected) in cases {
        let mut client = map();
        play(&mut client, script);
        assert_near(predicted_move(&map(), &client), expected);
    }
}

#[test]
fn a_stick_stays_where_it_is_when_another_action_is_tapped() {
    let mut client = map();
    client.handle(Event::PadMoved(0, PadAxis::LeftStickX, 0.3));
    play(&mut client, "space");
    assert!(client.state().axis2("move").x() > 0.1);
    assert_eq!(
        client.predict(client.snapshot()),
        client.snapshot().predicted()
    );
}

#[test]
fn a_held_direction_keeps_the_senders_inversion() {
    let inverted = Tuning::new().with_inverted_y(true);
    let mut client = game().with_tuning("move", inverted).build().unwrap();
    play(&mut client, "+w . d");
    assert_near(predicted_move(&map(), &client), [0.0, -1.0]);
}

#[test]
fn a_stick_short_of_holding_its_direction_is_not_taken_for_a_key() {
    let mut client = map();
    client.handle(Event::PadMoved(0, PadAxis::LeftStickY, 0.2));
    play(&mut client, "d");
    assert_near(predicted_move(&map(), &client), [0.0, 0.0]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn with_keys_it_is_what_the_next_step_sees_if_nothing_more_happens(
        words in prop::collection::vec((0..3_usize, 0..5_usize, any::<bool>()), 0..8),
        rule in prop::sample::select(vec![OppositeKeys::Neutral, OppositeKeys::LastWins, OppositeKeys::FirstWins]),
        inverted: bool,
    ) {
        let tuning = Tuning::new().with_opposite_keys(rule).with_inverted_x(inverted);
        let tuning = tuning.with_sensitivity(2.5).unwrap();
        let mut client = game()
            .axis("hidden", ["back", "forward"])
            .frame_only(["hidden"])
            .axis("steer", ["left", "right"])
            .value("yaw")
            .with_tuning("move", tuning)
            .build()
            .unwrap();
        let server = client.clone();
        client.set_value("yaw", 3.0);
        for (edge, key, step_first) in words {
            let start = if step_first { ". " } else { "" };
            let (edge, key) = (["+", "-", ""][edge], ["w", "a", "s", "d", "space"][key]);
            play(&mut client, &format!("{start}{edge}{key}"));
        }
        let guess = server.predict(client.snapshot());
        client.end_step();
        prop_assert_eq!(guess, client.snapshot());
    }
}
