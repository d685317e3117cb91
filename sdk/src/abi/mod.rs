//! The stable ABI: the one table of functions that a pack exports.
//!
//! A function may be added at the end of [`PackModule`], with a new minor [`ABI_VERSION`].
//! Every other type in this module is frozen.

// abi_stable's derives write `unsafe impl`s inside constants.
#![allow(non_local_definitions, unsafe_code)]

pub(crate) mod adapter;
#[cfg(test)]
mod tests;
pub(crate) mod wire;

use std::panic::{AssertUnwindSafe, catch_unwind};

use abi_stable::library::RootModule;
use abi_stable::sabi_types::VersionStrings;
use abi_stable::std_types::{ROption, RResult, RStr, RString, RVec};
use abi_stable::{StableAbi, declare_root_module_statics};

use wire::{
    WireDiagnostic, WireDocument, WireFormatted, WireItem, WireLanguage, WireRange, WireRegion,
};

/// The ABI's version, which moves apart from the crates'.
pub const ABI_VERSION: &str = "1.4.0";

/// A call's result, or the message of the panic that ended it.
pub type Answer<T> = RResult<T, RString>;

#[repr(C)]
#[derive(StableAbi)]
#[sabi(kind(Prefix(prefix_ref = PackModuleRef)), missing_field(option))]
pub struct PackModule {
    pub languages: extern "C" fn() -> Answer<RVec<WireLanguage>>,
    pub validate: extern "C" fn(&WireDocument<'_>) -> Answer<ROption<RVec<WireDiagnostic>>>,
    pub items: extern "C" fn(&WireDocument<'_>) -> Answer<RVec<WireItem>>,
    pub references: extern "C" fn(&WireDocument<'_>, RStr<'_>) -> Answer<RVec<WireRange>>,
    #[sabi(last_prefix_field)]
    pub format: extern "C" fn(&WireDocument<'_>) -> Answer<WireFormatted>,
    /// Since 1.1.
    pub stays_valid: extern "C" fn(&WireDocument<'_>) -> Answer<bool>,
    /// Since 1.2.
    pub structure_limit: extern "C" fn(&WireDocument<'_>) -> Answer<ROption<WireDiagnostic>>,
    /// Since 1.3.
    pub mask: extern "C" fn(&WireDocument<'_>) -> Answer<ROption<RString>>,
    /// Since 1.3.
    pub conditionals: extern "C" fn(&WireDocument<'_>) -> Answer<RVec<RVec<WireRange>>>,
    /// Since 1.3.
    pub regions: extern "C" fn(&WireDocument<'_>) -> Answer<RVec<WireRegion>>,
    /// Since 1.3.
    pub view: extern "C" fn(&WireDocument<'_>) -> Answer<ROption<RString>>,
    /// Since 1.3.
    pub store: extern "C" fn(&WireDocument<'_>, RStr<'_>) -> Answer<RResult<RString, RString>>,
    /// Since 1.4.
    pub spans: extern "C" fn(&WireDocument<'_>) -> Answer<RVec<WireRegion>>,
    /// Since 1.4. A JSON list.
    pub import_aliases: extern "C" fn(&WireDocument<'_>) -> Answer<RString>,
}

impl RootModule for PackModuleRef {
    declare_root_module_statics! {PackModuleRef}
    const BASE_NAME: &'static str = "tenon_pack";
    const NAME: &'static str = "tenon_pack";
    const VERSION_STRINGS: VersionStrings = VersionStrings::new(ABI_VERSION);
}

/// A panic that crossed the ABI would end the host, so each is caught on its own side.
fn guarded<T>(call: impl FnOnce() -> T) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(call))
        .map_err(|payload| {
            let literal = payload.downcast_ref::<&str>().copied();
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            literal.or(formatted).unwrap_or("no message").into()
        })
        .into()
}
