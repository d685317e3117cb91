//! How a host makes a tool's arguments.

/// Gives each tool a `new`. An argument with no type takes any text.
macro_rules! constructors {
    (@type) => { impl Into<String> };
    (@type $type:ty) => { $type };
    (@value $name:ident) => { $name.into() };
    (@value $name:ident $type:ty) => { $name };
    ($($tool:ident($($name:ident $(: $type:ty)?),+);)+) => {$(
        impl $tool {
            /// These arguments, with the default for any other.
            #[allow(clippy::needless_update, reason = "some tools have no other")]
            pub fn new($($name: constructors!(@type $($type)?)),+) -> Self {
                Self { $($name: constructors!(@value $name $($type)?),)+ ..Self::default() }
            }
        }
    )+};
}

pub(crate) use constructors;
