//! Gamepads through the real libraries: SDL's virtual ones, and events put into gilrs's queue.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::LazyLock;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use acron_input_map::sdl3_022::Adapter;
use acron_input_map::{
    Event, EventSink, InputMap, PadAxis, PadButton, PadKind, Players, SeatChange,
};
use sdl3_022::gamepad::{Axis, Button};
use sdl3_022::joystick::Joystick;
use sdl3_022::sys::joystick::{
    SDL_AttachVirtualJoystick, SDL_DetachVirtualJoystick, SDL_JOYSTICK_TYPE_GAMEPAD,
    SDL_VirtualJoystickDesc,
};
use sdl3_022::{EventPump, JoystickSubsystem, hint};

/// USB vendors and products.
const XBOX: [u16; 2] = [0x045e, 0x02ea];
const PLAYSTATION: [u16; 2] = [0x054c, 0x0ce6];
const SWITCH: [u16; 2] = [0x057e, 0x2009];

struct Sdl {
    pump: EventPump,
    joysticks: JoystickSubsystem,
    adapter: Adapter,
    window: sdl3_022::video::Window,
}

/// Runs a test with a fresh SDL, on the one thread that may use it.
fn with_sdl(test: fn(&mut Sdl)) {
    type Job = Box<dyn FnOnce() + Send>;
    static JOBS: LazyLock<Sender<Job>> = LazyLock::new(|| {
        let (sender, jobs) = channel::<Job>();
        std::thread::spawn(|| jobs.into_iter().for_each(|job| job()));
        sender
    });
    let (sender, result) = channel();
    let run = AssertUnwindSafe(move || test(&mut Sdl::start()));
    JOBS.send(Box::new(move || sender.send(catch_unwind(run)).unwrap()))
        .unwrap();
    result
        .recv()
        .unwrap()
        .unwrap_or_else(|panic| resume_unwind(panic));
}

impl Sdl {
    fn start() -> Self {
        hint::set(hint::names::VIDEO_DRIVER, "dummy");
        let sdl = sdl3_022::init().unwrap();
        let window = sdl.video().unwrap().window("", 64, 48).build().unwrap();
        Self {
            pump: sdl.event_pump().unwrap(),
            joysticks: sdl.joystick().unwrap(),
            adapter: Adapter::new(&sdl, &window).unwrap(),
            window,
        }
    }

    fn plug_in(&mut self, [vendor_id, product_id]: [u16; 2], input: &mut impl EventSink) -> Pad {
        let mut description = SDL_VirtualJoystickDesc::new();
        description.r#type = SDL_JOYSTICK_TYPE_GAMEPAD.0 as u16;
        (description.vendor_id, description.product_id) = (vendor_id, product_id);
        (description.naxes, description.nbuttons) = (6, 15);
        // SAFETY: the description has no pointers or callbacks. The safe call takes no vendor.
        let id = unsafe { SDL_AttachVirtualJoystick(&description) };
        let pad = Pad(self.joysticks.open(id.into()).unwrap());
        self.frame(input);
        pad
    }

    fn frame(&mut self, input: &mut impl EventSink) {
        self.adapter.feed(input, self.pump.poll_iter());
    }
}

/// Dropping it unplugs it.
struct Pad(Joystick);

impl Pad {
    fn number(&self) -> usize {
        self.0.id().raw() as usize
    }

    fn set(&self, button: Button, down: bool) {
        self.0
            .set_virtual_button(u8::from(button).into(), down)
            .unwrap();
    }

    /// A trigger rests at `i16::MIN`.
    fn push(&self, axis: Axis, to: i16) {
        self.0.set_virtual_axis(u8::from(axis).into(), to).unwrap();
    }
}

impl Drop for Pad {
    fn drop(&mut self) {
        // SAFETY: it takes any id, and an open joystick stays valid until it is closed.
        unsafe { SDL_DetachVirtualJoystick(self.0.id().into()) };
    }
}

fn controls() -> InputMap<&'static str> {
    InputMap::builder()
        .edges("jump", &["Space", "PadSouth"])
        .held("fire", &["RightTrigger"])
        .held("left", &["LeftStickLeft"])
        .held("right", &["LeftStickRight"])
        .held("down", &["LeftStickDown"])
        .held("up", &["LeftStickUp"])
        .axis2("move", ["left", "right", "down", "up"])
        .build()
        .unwrap()
}

#[test]
fn each_button_and_axis_is_ours_of_the_same_place() {
    with_sdl(|sdl| {
        let pad = sdl.plug_in(XBOX, &mut controls());
        let mut events = || {
            let mut events = Vec::new();
            sdl.frame(&mut |event, _| events.push(event));
            events
        };
        for name in "a b x y back guide start leftstick rightstick leftshoulder rightshoulder dpup dpdown dpleft dpright".split(' ') {
            let theirs = Button::from_string(name).unwrap();
            let ours = format!("SDL_CONTROLLER_BUTTON_{}", name.replace("dp", "dpad_"));
            let Ok(acron_input_map::Input::Pad(ours)) = ours.parse() else { panic!("{ours}") };
            pad.set(theirs, true);
            assert_eq!(events(), [Event::PadDown(pad.number(), ours)]);
            if theirs == Button::Guide {
                // SDL holds it for a quarter of a second at least.
                std::thread::sleep(Duration::from_millis(300));
            }
            pad.set(theirs, false);
            assert_eq!(events(), [Event::PadUp(pad.number(), ours)]);
        }
        for (theirs, ours, position) in [
            (Axis::LeftX, PadAxis::LeftStickX, 1.0),
            (Axis::LeftY, PadAxis::LeftStickY, -1.0),
            (Axis::RightX, PadAxis::RightStickX, 1.0),
            (Axis::RightY, PadAxis::RightStickY, -1.0),
            (Axis::TriggerLeft, PadAxis::LeftTrigger, 1.0),
            (Axis::TriggerRight, PadAxis::RightTrigger, 1.0),
        ] {
            pad.push(theirs, i16::MAX);
            // At an axis's first move, SDL also tells where the axes rest, and says the move twice.
            let mut moves = events();
            moves.retain(|event| !matches!(event, Event::PadMoved(.., 0.0)));
            moves.dedup();
            assert_eq!(moves, [Event::PadMoved(pad.number(), ours, position)]);
        }
    });
}

#[test]
fn taps_in_one_frame_all_count_and_unplugging_cancels_what_is_held() {
    with_sdl(|sdl| {
        let mut input = controls();
        let pad = sdl.plug_in(XBOX, &mut input);
        assert_eq!(input.state().held_names().count(), 0);
        for down in [true, false, true, false, true] {
            pad.set(Button::South, down);
            sdl.joysticks.update();
        }
        pad.push(Axis::LeftY, i16::MIN);
        pad.push(Axis::TriggerRight, i16::MAX);
        sdl.frame(&mut input);
        assert_eq!(input.state().presses("jump"), 3);
        assert_eq!(input.state().axis2("move").y(), 1.0);
        assert!(input.state().held_names().eq(["jump", "fire", "up"]));
        input.end_step();

        drop(pad);
        sdl.frame(&mut input);
        for action in ["jump", "fire", "up"] {
            assert!(input.state().just_cancelled(action), "{action}");
        }
        assert_eq!(input.state().axis2("move").y(), 0.0);
    });
}

#[test]
fn a_release_well_before_unplugging_is_the_players_and_each_has_its_time() {
    with_sdl(|sdl| {
        let (pad, gap) = (
            sdl.plug_in(XBOX, &mut controls()),
            Duration::from_millis(80),
        );
        let (number, now) = (pad.number(), Duration::from_secs(1000));
        for down in [true, false] {
            pad.set(Button::South, down);
            sdl.joysticks.update();
            std::thread::sleep(gap);
        }
        drop(pad);
        let mut seen = Vec::new();
        let mut note = |event, time: Option<Duration>| seen.push((event, time.unwrap()));
        sdl.adapter.feed_at(&mut note, sdl.pump.poll_iter(), now);
        let (events, times): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
        let south = PadButton::South;
        let expected = [
            Event::PadDown(number, south),
            Event::PadUp(number, south),
            Event::PadDisconnected(number),
        ];
        assert_eq!(events, expected);
        assert!(
            times[1] - times[0] >= gap && times[1] < now - gap / 2,
            "{times:?}"
        );
    });
}

#[test]
fn the_prompt_is_what_the_pad_in_use_prints_on_the_button() {
    with_sdl(|sdl| {
        let mut input = controls();
        for (model, label) in [(XBOX, "A"), (PLAYSTATION, "Cross"), (SWITCH, "B")] {
            let pad = sdl.plug_in(model, &mut input);
            pad.set(Button::South, true);
            sdl.frame(&mut input);
            assert_eq!(input.prompt("jump").unwrap(), label);
            drop(pad);
            sdl.frame(&mut input);
            assert_eq!(input.prompt("jump").unwrap(), "Space");
        }
    });
}

#[test]
fn two_pads_join_and_one_that_is_unplugged_comes_back_to_its_seat() {
    with_sdl(|sdl| {
        let mut players = Players::new(controls(), 4);
        let [first, second] = [XBOX, PLAYSTATION].map(|model| sdl.plug_in(model, &mut players));
        // The changes of seats, and each seat's jumps.
        let tap = |sdl: &mut Sdl, players: &mut Players<&'static str>, pad: &Pad| {
            players.end_step();
            for down in [true, false] {
                pad.set(Button::South, down);
                sdl.frame(players);
            }
            let changes: Vec<_> = std::iter::from_fn(|| players.next_change()).collect();
            let jumps: Vec<_> = players
                .iter()
                .map(|(_, map)| map.state().presses("jump"))
                .collect();
            (changes, jumps)
        };
        let prompt =
            |players: &Players<_>, seat| players.get(seat).unwrap().prompt("jump").unwrap();
        assert!(players.is_empty());
        assert_eq!(
            tap(sdl, &mut players, &second),
            (vec![SeatChange::Joined(0)], vec![0])
        );
        assert_eq!(
            tap(sdl, &mut players, &first),
            (vec![SeatChange::Joined(1)], vec![0, 0])
        );
        assert_eq!(tap(sdl, &mut players, &first), (vec![], vec![0, 1]));
        assert_eq!([0, 1].map(|seat| prompt(&players, seat)), ["Cross", "A"]);

        second.push(Axis::TriggerRight, i16::MAX);
        sdl.frame(&mut players);
        players.end_step();
        drop(second);
        sdl.frame(&mut players);
        assert!(players.get(0).unwrap().state().just_cancelled("fire"));
        assert_eq!(players.next_change(), Some(SeatChange::Unplugged(0)));
        assert_eq!(tap(sdl, &mut players, &first), (vec![], vec![0, 1]));

        let third = sdl.plug_in(SWITCH, &mut players);
        assert_eq!(players.unplugged(), Some(0));
        assert_eq!(
            tap(sdl, &mut players, &third),
            (vec![SeatChange::Returned(0)], vec![0, 0])
        );
        assert_eq!(tap(sdl, &mut players, &third), (vec![], vec![1, 0]));
        assert_eq!([0, 1].map(|seat| prompt(&players, seat)), ["B", "A"]);
    });
}

#[test]
fn sdls_text_input_is_on_while_the_map_is_typing() {
    with_sdl(|sdl| {
        let mut input = controls();
        for typing in [false, true, false] {
            input.set_typing(typing);
            sdl.frame(&mut input);
            assert_eq!(
                sdl.window.subsystem().text_input().is_active(&sdl.window),
                typing
            );
        }
    });
}

#[test]
fn a_frame_of_events_allocates_nothing() {
    with_sdl(|sdl| {
        use miniquad_04::{EventHandler, KeyCode};

        let (mut input, mut miniquad) = (controls(), acron_input_map::miniquad_04::Adapter::new());
        let pad = sdl.plug_in(XBOX, &mut input);
        let counted = allocation_counter::measure(|| {
            pad.set(Button::South, true);
            sdl.frame(&mut input);
            pad.set(Button::South, false);
            sdl.frame(&mut input);
            miniquad.feed(&mut input, |to| {
                to.key_down_event(KeyCode::Space, Default::default(), false);
                to.mouse_motion_event(1.0, 2.0);
            });
        });
        assert_eq!((input.state().presses("jump"), counted.count_total), (2, 0));
    });
}

#[test]
fn gilrs_is_opened_with_no_dead_zone_and_its_stamps_are_on_the_loops_clock() {
    use gilrs_011::{Axis, Button, EventType, GamepadId};

    // SAFETY: an id is a number, which only a real gamepad could otherwise give.
    let id = unsafe { std::mem::transmute::<usize, GamepadId>(40) };
    let (native, now) = (Button::South.to_nec().unwrap(), Duration::from_secs(1000));
    let mut pads = acron_input_map::gilrs_011::Gamepads::open().unwrap();
    let mut moved =
        gilrs_011::Event::new(id, EventType::AxisChanged(Axis::LeftStickX, 0.005, native));
    moved.time -= Duration::from_secs(600);
    let mut from_the_future = gilrs_011::Event::new(id, EventType::Connected);
    from_the_future.time += Duration::from_secs(600);
    pads.gilrs_mut().insert_event(from_the_future);
    pads.gilrs_mut().insert_event(moved);

    let mut seen = Vec::new();
    pads.feed_at(&mut |event, time| seen.push((event, time)), now);
    seen.retain(|(event, _)| event.device() == Some(acron_input_map::Device::Pad(40)));
    assert_eq!(
        seen[0],
        (Event::PadConnected(40, PadKind::Unknown), Some(now))
    );
    assert_eq!(seen[1].0, Event::PadMoved(40, PadAxis::LeftStickX, 0.005));
    assert!((300..400).contains(&seen[1].1.unwrap().as_secs()));
}
