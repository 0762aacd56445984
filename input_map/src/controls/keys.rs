//! The list of key codes, which keyboard-types has no way to walk.
#![allow(
    deprecated,
    reason = "keyboards that send the legacy codes can still bind them"
)]

use keyboard_types::Code;

/// The legacy code that the W3C calls `Super` and winit 0.30 calls `Meta`. It counts as either
/// Meta key, because that is what people mean by both names.
pub(crate) const LEGACY_META: Code = Code::Super;

/// Calls a macro with the given names, then those that keyboard-types and winit 0.30 share.
macro_rules! with_common_keys {
    ($then:ident: $($more:ident)*) => {
        $then! {
            $($more)*
            Backquote Backslash BracketLeft BracketRight Comma Digit0 Digit1 Digit2 Digit3 Digit4
            Digit5 Digit6 Digit7 Digit8 Digit9 Equal IntlBackslash IntlRo IntlYen KeyA KeyB KeyC
            KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT
            KeyU KeyV KeyW KeyX KeyY KeyZ Minus Period Quote Semicolon Slash AltLeft AltRight
            Backspace CapsLock ContextMenu ControlLeft ControlRight Enter ShiftLeft ShiftRight Space
            Tab Convert KanaMode Lang1 Lang2 Lang3 Lang4 Lang5 NonConvert Delete End Help Home
            Insert PageDown PageUp ArrowDown ArrowLeft ArrowRight ArrowUp NumLock Numpad0 Numpad1
            Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd
            NumpadBackspace NumpadClear NumpadClearEntry NumpadComma NumpadDecimal NumpadDivide
            NumpadEnter NumpadEqual NumpadHash NumpadMemoryAdd NumpadMemoryClear NumpadMemoryRecall
            NumpadMemoryStore NumpadMemorySubtract NumpadMultiply NumpadParenLeft NumpadParenRight
            NumpadStar NumpadSubtract Escape Fn FnLock PrintScreen ScrollLock Pause BrowserBack
            BrowserFavorites BrowserForward BrowserHome BrowserRefresh BrowserSearch BrowserStop
            Eject LaunchApp1 LaunchApp2 LaunchMail MediaPlayPause MediaSelect MediaStop
            MediaTrackNext MediaTrackPrevious Power Sleep AudioVolumeDown AudioVolumeMute
            AudioVolumeUp WakeUp Hyper Turbo Abort Resume Suspend Again Copy Cut Find Open Paste
            Props Select Undo Hiragana Katakana F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15
            F16 F17 F18 F19 F20 F21 F22 F23 F24 F25 F26 F27 F28 F29 F30 F31 F32 F33 F34 F35
        }
    };
}
#[cfg(feature = "winit_030")]
pub(crate) use with_common_keys;

macro_rules! named {
    ($($key:ident)*) => { &[$((Code::$key, stringify!($key))),*] };
}

/// Each key with its W3C name.
pub(crate) const KEYS: &[(Code, &str)] = with_common_keys! {
    named:
    MetaLeft MetaRight Unidentified BrightnessDown BrightnessUp DisplayToggleIntExt
    KeyboardLayoutSelect LaunchAssistant LaunchControlPanel LaunchScreenSaver MailForward MailReply
    MailSend MediaFastForward MediaPause MediaPlay MediaRecord MediaRewind MicrophoneMuteToggle
    PrivacyScreenToggle KeyboardBacklightToggle SelectTask ShowAllWindows ZoomToggle
};

/// Whether it is one of the W3C's writing system keys, which come first in [`Code`]. The numpad
/// types characters too, but its keys are better known by their own names.
pub(crate) fn depends_on_layout(code: Code) -> bool {
    code <= Code::Slash
}
