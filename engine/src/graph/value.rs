//! What an expression can stand for.

/// A symbol, by the index of its file and its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId {
    /// The index among the graph's files.
    pub file: u32,
    /// The index among that file's symbols.
    pub symbol: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct SpaceId {
    pub file: u32,
    pub space: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    /// Perhaps the project's, perhaps not.
    Unknown,
    /// Not the project's.
    External,
    Nothing,
    Function(SymbolId),
    /// A function that is read like a field.
    Getter(SymbolId),
    Module(SpaceId),
    Folder(u32),
    Type(SpaceId),
    Instance(SpaceId),
    Super(SpaceId),
}

impl Value {
    /// The file that defines a function or a type.
    pub fn file(self) -> Option<u32> {
        match self {
            Self::Function(id) => Some(id.file),
            Self::Type(id) => Some(id.file),
            _ => None,
        }
    }

    /// What is known of something that may be either.
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, value) | (value, Self::Nothing) => value,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}

/// Where a name stands, which chooses between a field and a method that share it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Usage {
    Called,
    Read,
}

impl Usage {
    pub fn rank(self, value: Value) -> u8 {
        match (self, value) {
            (Self::Called, Value::Function(_)) => 3,
            (Self::Called, Value::Type(_)) => 2,
            (Self::Read, Value::Function(_)) => 1,
            (Self::Read, Value::Unknown | Value::External) => 2,
            (Self::Read, Value::Nothing) | (Self::Called, _) => 0,
            (Self::Read, _) => 3,
        }
    }

    /// The value that suits best, which is unknown if several do.
    pub fn choose(self, values: impl Iterator<Item = Value>) -> Option<Value> {
        let ranked = values.map(|value| (self.rank(value), value));
        let best = ranked.reduce(|a, b| match a.0.cmp(&b.0) {
            std::cmp::Ordering::Equal => (a.0, a.1.or(b.1)),
            std::cmp::Ordering::Less => b,
            std::cmp::Ordering::Greater => a,
        });
        best.map(|(_, value)| value)
    }
}
