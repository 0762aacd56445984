//! No event, step or frame allocates, from the very first.

#[path = "../benches/input_map_server/load.rs"]
mod load;

use acron_input_map::{
    AutoRepeat, Code, Event, Input, InputMap, MouseButton, PadAxis, PadButton, Players, TouchRegion,
};

#[test]
fn events_steps_and_frames_allocate_nothing() {
    let built = InputMap::builder()
        .held("left", &["a", "LeftStickLeft"])
        .held("right", &["d", "LeftStickRight"])
        .axis("steer", ["left", "right"])
        .edges("jump", &["shift+space", "PadSouth", "LMB", "WheelUp"])
        .mouse_motion("look")
        .cursor("aim")
        .value("yaw")
        .build()
        .unwrap();
    let events = [
        Event::KeyLabel(Code::KeyA, 'q'),
        Event::KeyDown(Code::KeyA),
        Event::KeyAlreadyDown(Code::ShiftLeft),
        Event::KeyDown(Code::Space),
        Event::KeyUp(Code::Space),
        Event::MouseDown(MouseButton::Left),
        Event::MouseUp(MouseButton::Left),
        Event::MouseMotion([1.0, 2.0]),
        Event::CursorMoved([1.0, 2.0]),
        Event::WheelPixels([0.0, 40.0]),
        Event::PadDown(1, PadButton::South),
        Event::PadMoved(1, PadAxis::LeftStickX, 0.9),
        Event::PadDisconnected(1),
        Event::FocusLost,
        Event::FocusGained,
    ];

    // A second player's map is often a clone of the first's.
    for mut input in [built.clone(), built] {
        let mut replay = input.new_state();
        let mut presses = [0; 2];
        let allocations = allocation_counter::measure(|| {
            for event in events {
                input.handle(event);
                input.set_down(Input::from_key_debug(Code::KeyD).unwrap(), true);
                input.set_value("yaw", 1.0);
                replay.advance(input.snapshot());
                presses[0] += u32::from(replay.consume("jump"));
                presses[1] += input.take_frame().presses("jump");
                input.end_step();
            }
        });
        assert_eq!((allocations.count_total, presses), (0, [4, 4]));
    }
}

#[test]
fn steady_timed_events_allocate_nothing() {
    let builder = InputMap::builder().edges("jump", &["space"]);
    let mut input = builder.mouse_motion("look").build().unwrap();
    let mut presses = 0;
    let mut frame = |number: u64| {
        let now = std::time::Duration::from_millis(number * 10);
        input.handle_at(Event::KeyDown(Code::Space), now);
        input.handle_at(Event::MouseMotion([1.0, 2.0]), now);
        input.handle_at(Event::KeyUp(Code::Space), now);
        input.begin_step_at(now, now);
        presses += input.state().presses("jump");
        input.end_step();
    };
    frame(0);
    let allocations = allocation_counter::measure(|| (1..100).for_each(frame));
    assert_eq!((allocations.count_total, presses), (0, 100));
}

#[test]
fn played_steps_allocate_nothing() {
    let mut input = InputMap::builder().edges("jump", &[]).build().unwrap();
    let run = |input: &mut InputMap<_>| {
        for step in 0..100 {
            input.set_held("jump", step % 10 == 0);
            input.check(step);
            input.end_step();
        }
    };
    input.record();
    run(&mut input);
    let tape = input.take_tape();
    input.play(tape).unwrap();
    let allocations = allocation_counter::measure(|| run(&mut input));
    assert_eq!((allocations.count_total, input.is_playing()), (0, false));
}

#[test]
fn a_steady_server_allocates_nothing_for_decoding_and_buffering() {
    let mut load = load::Load::new(100);
    (0..10).for_each(|_| load.step(drop));
    let mut with_presses = 0;
    let allocations = allocation_counter::measure(|| {
        for _ in 0..load::ROUND {
            load.step(|snapshot| with_presses += u32::from(snapshot != snapshot.predicted()));
        }
    });
    // Each client presses 20 times in a round, and none of those is lost.
    assert_eq!((allocations.count_total, with_presses), (0, 100 * 20));
}

#[test]
fn options_and_menus_allocate_nothing_in_a_steady_step() {
    let mut input = InputMap::builder()
        .held("crouch", &["c", "RT"])
        .edges("save", &["ctrl+s"])
        .build()
        .unwrap();
    input.set_toggle("crouch", true);
    let (mut state, mut repeat) = (input.new_state(), AutoRepeat::default());
    let mut moves = 0;
    let allocations = allocation_counter::measure(|| {
        for pad in 0..1000 {
            input.set_all_down([Code::KeyS, Code::ControlLeft]);
            for position in [1.0, 0.0] {
                input.handle(Event::PadMoved(pad % 16, PadAxis::RightTrigger, position));
            }
            moves += repeat.tick(&input.take_frame(), "crouch", 0.01);
            input.begin_step();
            state.advance(input.snapshot());
            if pad == 501 {
                input.clear();
                state.clear();
            }
            input.end_step();
        }
    });
    assert_eq!((allocations.count_total, moves), (0, 500));
}

#[test]
fn touches_and_the_same_regions_again_allocate_nothing() {
    let builder = InputMap::builder()
        .held("l", &[])
        .held("r", &[])
        .mouse_motion("look");
    let mut input = builder.axis("run", ["l", "r"]).build().unwrap();
    let regions = [
        TouchRegion::stick("run", [0.0, 0.0]..[1.0, 1.0], 1.0),
        TouchRegion::drag("look", [1.0, 0.0]..[2.0, 1.0], 1.0),
        TouchRegion::button("l", [2.0, 0.0]..[3.0, 1.0])
            .with_slide()
            .with_drag("look", 1.0),
    ];
    input.set_touch_regions(&regions).unwrap();
    let (mut input, mut presses) = (input.clone(), 0);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..100 {
            for id in 0..40 {
                input.handle(Event::TouchDown(id, [(id % 3) as f32, 0.0]));
                input.handle(Event::TouchMoved(id, [9.0, 0.0]));
            }
            input.set_touch_regions(&regions).unwrap();
            (0..40).for_each(|id| input.handle(Event::TouchUp(id)));
            presses += input.state().presses("r");
            input.end_step();
        }
    });
    assert_eq!((allocations.count_total, presses), (0, 100));
}

#[test]
fn seated_players_allocate_nothing_in_a_steady_step() {
    let controls = InputMap::builder().edges("jump", &["PadSouth", "LeftStickUp"]);
    let players = Players::new(controls.build().unwrap(), 2);
    let mut players = players.with_keys("letters", &[("jump", "W")]).unwrap();
    let step = |players: &mut Players<&'static str>| {
        players.handle(Event::KeyDown(Code::KeyW));
        players.handle(Event::KeyUp(Code::KeyW));
        for pad in 0..2 {
            players.handle(Event::PadDown(pad, PadButton::South));
            players.handle(Event::PadUp(pad, PadButton::South));
            players.handle(Event::PadMoved(pad, PadAxis::LeftStickY, 0.3));
        }
        let stepped: u32 = players
            .iter()
            .map(|(_, map)| map.state().presses("jump"))
            .sum();
        players.end_step();
        [stepped, players.take_frame().presses("jump")]
    };
    step(&mut players);
    let allocations = allocation_counter::measure(|| {
        (0..100).for_each(|_| assert_eq!(step(&mut players), [2, 3]));
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn typing_allocates_nothing() {
    let mut input = InputMap::builder().edges("jump", &["J"]).build().unwrap();
    let mut name = String::with_capacity(8);
    let allocations = allocation_counter::measure(|| {
        input.set_typing(true);
        (0..2000).for_each(|_| input.handle(Event::Text('j')));
        input.type_into(&mut name, 8);
        input.set_typing(false);
    });
    assert_eq!((allocations.count_total, &*name), (0, "jjjjjjjj"));
}
