//! leafwing-input-manager's side of the input contests.

use std::hint::black_box;
use std::time::Duration;

use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::{ButtonState, InputPlugin};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use leafwing_input_manager::buttonlike::ButtonValue;
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::prelude::*;

use crate::input::{ACTIONS, key_events, tap_frames};
use crate::race::Side;

#[derive(Actionlike, Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
struct Action(u8);

const KEYS: [KeyCode; ACTIONS] = {
    use KeyCode::*;
    [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Digit0, Digit1, Digit2,
        Digit3, Digit4, Digit5,
    ]
};

/// What leafwing's systems do for one update, called directly so that it does not pay for Bevy's
/// scheduler. Under a fixed step its plugin does this twice.
pub fn step() -> impl Side {
    let actions = || (0..ACTIONS as u8).map(Action);
    let map = InputMap::new(actions().zip(KEYS));
    let (mut keys, mut store) = (
        ButtonInput::<KeyCode>::default(),
        CentralInputStore::default(),
    );
    let (mut state, now, mut events) = (
        ActionState::<Action>::default(),
        Instant::now(),
        key_events(),
    );
    move || {
        keys.clear();
        for (key, down) in black_box(events()) {
            if down {
                keys.press(KEYS[key])
            } else {
                keys.release(KEYS[key])
            }
        }
        store.clear();
        for &key in keys.get_pressed() {
            store.update_buttonlike(key, ButtonValue::from_pressed(true));
        }
        for &key in keys.get_just_released() {
            store.update_buttonlike(key, ButtonValue::from_pressed(false));
        }
        state.update(map.process_actions(None, &store, ClashStrategy::default()));

        let presses = actions()
            .filter(|action| state.just_pressed(action))
            .count();
        state.tick(now, now);
        presses
    }
}

#[derive(Resource, Default)]
struct Presses(u32);

fn count_presses(state: Single<&ActionState<Action>>, mut presses: ResMut<Presses>) {
    presses.0 += u32::from(state.just_pressed(&Action(0)));
}

/// The presses that a system in `FixedUpdate` sees, in a whole Bevy app with leafwing's plugin.
pub fn taps_seen(fps: u32) -> u32 {
    let mut app = App::new();
    app.add_plugins((
        TimePlugin,
        InputPlugin,
        InputManagerPlugin::<Action>::default(),
    ))
    .insert_resource(Time::<Fixed>::from_hz(60.0))
    .insert_resource(TimeUpdateStrategy::ManualDuration(
        Duration::from_secs(1) / fps,
    ))
    .init_resource::<Presses>()
    .add_systems(FixedUpdate, count_presses);
    app.world_mut().spawn(InputMap::new([(Action(0), KEYS[0])]));
    // Bevy's first frame takes no time.
    app.update();

    for edges in tap_frames(fps) {
        for down in edges {
            app.world_mut().write_message(KeyboardInput {
                key_code: KEYS[0],
                logical_key: Key::Unidentified(NativeKey::Unidentified),
                state: if down {
                    ButtonState::Pressed
                } else {
                    ButtonState::Released
                },
                text: None,
                repeat: false,
                window: Entity::PLACEHOLDER,
            });
        }
        app.update();
    }
    app.world().resource::<Presses>().0
}
