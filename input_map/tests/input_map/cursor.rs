//! The cursor, as frames and steps know it.

use acron_input_map::{Device, Event, Hides, Tilt};

use crate::support::*;

fn editor() -> Map {
    let builder = game().cursor("aim").context("menu", Hides::Everything, []);
    builder.build().unwrap()
}

#[test]
fn frames_know_the_cursor_and_steps_do_through_an_action() {
    let mut map = game().cursor("aim").build().unwrap();
    assert_eq!(map.take_frame().cursor(), None);
    map.handle(Event::CursorMoved([10.5, 20.0]));
    assert_eq!(map.take_frame().cursor(), Some([10.5, 20.0]));
    map.handle(Event::CursorLeft);
    assert_eq!(map.take_frame().cursor(), None);
    map.end_step();
    assert_eq!(map.state().cursor("aim"), [10.5, 20.0]);
    assert_eq!(map.state().axis2("move"), Tilt::default());
    map.set_cursor("aim", [1.0, 2.0]);
    assert_eq!(map.state().cursor("aim"), [1.0, 2.0]);
}

#[test]
fn steps_read_where_the_cursor_went_while_it_was_out_of_their_reach() {
    let covers: [fn(&mut Map, bool); 5] = [
        |map, on| match on {
            true => map.push_context("menu").unwrap(),
            false => map.remove_context("menu").unwrap(),
        },
        Map::set_pointer_taken,
        |map, on| map.handle([Event::FocusGained, Event::FocusLost][usize::from(on)]),
        |map, on| [Map::cancel_capture, Map::start_capture][usize::from(on)](map),
        |map, on| map.set_devices((!on).then_some(Device::Mouse)),
    ];
    for cover in covers {
        let mut map = editor();
        map.handle(Event::CursorMoved([10.0, 10.0]));
        cover(&mut map, true);
        map.handle(Event::CursorMoved([900.0, 500.0]));
        assert_eq!(step(&mut map).cursor("aim"), [10.0, 10.0]);
        cover(&mut map, false);
        assert_eq!(step(&mut map).cursor("aim"), [900.0, 500.0]);
    }
}

#[test]
fn a_cursor_that_a_bot_set_stays_until_the_real_one_moves() {
    let mut map = editor();
    map.push_context("menu").unwrap();
    map.handle(Event::CursorMoved([10.0, 10.0]));
    map.set_cursor("aim", [1.0, 2.0]);
    map.pop_context();
    assert_eq!(map.state().cursor("aim"), [1.0, 2.0]);
}

#[test]
fn a_map_without_the_mouse_has_no_cursor() {
    let mut map = editor();
    map.set_devices([Device::Keyboard]);
    map.handle(Event::CursorMoved([10.0, 10.0]));
    assert_eq!(map.take_frame().cursor(), None);
}
