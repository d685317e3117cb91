//! The ABI's layout is pinned to its version.

use std::collections::BTreeSet;

use abi_stable::abi_stability::PrefixStableAbi;
use abi_stable::type_layout::{TLData, TLField, TypeLayout};

use super::{ABI_VERSION, PackModule_Prefix};

fn fields(layout: &TypeLayout) -> impl Iterator<Item = TLField> {
    let own = match layout.data() {
        TLData::Struct { fields } | TLData::Union { fields } => Some(fields),
        TLData::Enum(variants) => Some(variants.fields),
        TLData::PrefixType(prefix) => Some(prefix.fields),
        _ => None,
    };
    own.into_iter().flatten().chain(layout.phantom_fields())
}

/// Adds a line for each of this crate's types that `layout` reaches.
fn describe(
    layout: &'static TypeLayout,
    seen: &mut BTreeSet<String>,
    lines: &mut BTreeSet<String>,
) {
    let mut members = Vec::new();
    for field in fields(layout) {
        let functions = field.function_range().iter().collect::<Vec<_>>();
        let signatures = functions.iter().flat_map(|call| {
            call.param_type_layouts.iter().chain(call.return_type_layout()).map(|layout| layout())
        });
        let reached: Vec<_> = [field.layout()].into_iter().chain(signatures).collect();
        let names: Vec<_> = reached.iter().map(|part| part.full_type().to_string()).collect();
        members.push(format!("{}: {}", field.name(), names.join(" ")));
        for inner in reached {
            if seen.insert(format!("{:?}", inner.get_utypeid())) {
                describe(inner, seen, lines);
            }
        }
    }
    if layout.package().as_str() == env!("CARGO_PKG_NAME") {
        lines.insert(format!("{} {{ {} }}\n", layout.name(), members.join(", ")));
    }
}

#[test]
fn the_layout_changes_only_with_a_new_version() {
    let mut lines = BTreeSet::new();
    describe(<PackModule_Prefix as PrefixStableAbi>::LAYOUT, &mut BTreeSet::new(), &mut lines);
    let layout: String = lines.into_iter().collect();
    assert!(layout.contains("WireRange {"), "the walk missed types:\n{layout}");
    let pinned = format!("{}/src/abi/layout-{ABI_VERSION}.txt", env!("CARGO_MANIFEST_DIR"));
    assert!(
        std::fs::read_to_string(&pinned).is_ok_and(|pinned| pinned == layout),
        "a changed layout needs a new ABI_VERSION, and its own file like {pinned}, holding:\n{layout}END"
    );
}
