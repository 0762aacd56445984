//! Toggles, auto-repeat, clearing, touch and a change inside a step allocate nothing.

use acron_input_map::{
    AutoRepeat, Code, Event, InputMap, PadAxis, PadButton, Players, TouchRegion,
};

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
        TouchRegion::button("l", [2.0, 0.0]..[3.0, 1.0]),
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
