//! What can name an action.

use core::fmt::Debug;

/// What can name an action: a string, or an enum made with [`actions!`](crate::actions).
///
/// Any other small value can do so too:
///
/// ```
/// use acron_input_map::{Action, InputMap};
///
/// #[derive(Clone, Copy, Debug, PartialEq, Eq)]
/// struct Weapon(usize);
///
/// impl Action for Weapon {
///     fn name(&self) -> &str {
///         ["sword", "bow"][self.0]
///     }
/// }
///
/// let input = InputMap::builder().edges(Weapon(1), &["2"]).build()?;
/// assert!(input.state().names().eq(["bow"]));
/// # Ok::<(), acron_input_map::SettingError>(())
/// ```
#[diagnostic::on_unimplemented(
    note = "use a `&str`, or declare the enum inside `acron_input_map::actions!`"
)]
pub trait Action: Copy + Eq + Debug {
    /// The name in bindings files and saved states. No two actions may share one.
    fn name(&self) -> &str;

    /// A number below 256 that no other action of this type has, such as an enum's discriminant.
    /// With one, a query costs an index instead of a search by name.
    fn ordinal(&self) -> Option<u8> {
        None
    }
}

impl Action for &str {
    fn name(&self) -> &str {
        self
    }
}

/// Declares an enum of actions.
///
/// It derives `Clone`, `Copy`, `Debug`, `PartialEq`, `Eq` and `Hash`, and implements [`Action`].
/// A variant's name is its identifier in snake case, unless you give another.
///
/// ```
/// use acron_input_map::{Action, actions};
///
/// actions! {
///     /// What the player can do.
///     pub enum Act { MoveLeft, Slot1, Leap = "jump" }
/// }
///
/// assert_eq!(Act::MoveLeft.name(), "move_left");
/// assert_eq!(Act::Slot1.name(), "slot1");
/// assert_eq!(Act::Leap.name(), "jump");
/// ```
#[macro_export]
macro_rules! actions {
    (
        $(#[$meta:meta])*
        $vis:vis enum $enum:ident {
            $($(#[$variant_meta:meta])* $variant:ident $(= $name:literal)?),+ $(,)?
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        $vis enum $enum {
            $($(#[$variant_meta])* $variant),+
        }

        impl $crate::Action for $enum {
            fn name(&self) -> &str {
                match self {
                    $(Self::$variant => $crate::actions!(@name $variant $($name)?)),+
                }
            }

            fn ordinal(&self) -> ::core::option::Option<u8> {
                <u8 as ::core::convert::TryFrom<usize>>::try_from(*self as usize).ok()
            }
        }
    };
    (@name $variant:ident $name:literal) => { $name };
    (@name $variant:ident) => {{
        const BYTES: &$crate::__SnakeCase = &$crate::__SnakeCase::new(::core::stringify!($variant));
        const NAME: &str = BYTES.as_str();
        NAME
    }};
}

/// An identifier in snake case, worked out at compile time for [`actions!`](crate::actions).
#[derive(Debug)]
pub struct SnakeCase {
    bytes: [u8; 128],
    len: usize,
}

impl SnakeCase {
    /// Starts a word at each capital that follows a small letter or a digit, or ends an acronym.
    pub const fn new(identifier: &str) -> Self {
        let source = identifier.as_bytes();
        let mut name = Self {
            bytes: [0; 128],
            len: 0,
        };
        let mut at = 0;
        while at < source.len() {
            if at > 0 && source[at].is_ascii_uppercase() {
                let before = source[at - 1];
                let small_follows = at + 1 < source.len() && source[at + 1].is_ascii_lowercase();
                if before != b'_' && (!before.is_ascii_uppercase() || small_follows) {
                    name.push(b'_');
                }
            }
            name.push(source[at].to_ascii_lowercase());
            at += 1;
        }
        name
    }

    const fn push(&mut self, byte: u8) {
        self.bytes[self.len] = byte;
        self.len += 1;
    }

    /// The name.
    pub const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(name) => name,
            Err(_) => panic!("only ASCII bytes were changed"),
        }
    }
}
