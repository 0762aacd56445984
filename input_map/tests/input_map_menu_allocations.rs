//! Toggles, auto-repeat, clearing and a change inside a step allocate nothing.

use acron_input_map::{AutoRepeat, Code, Event, InputMap, PadAxis};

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
