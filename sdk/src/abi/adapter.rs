//! The pack's side of the ABI: a [`LanguagePack`] turned into a table of functions.

use abi_stable::library::{CheckTypeLayout, LibHeader, RootModuleResult};
use abi_stable::prefix_type::{PrefixRefTrait, PrefixTypeTrait};
use abi_stable::std_types::{ROption, RResult, RStr, RString, RVec};

use super::wire::{
    WireDiagnostic, WireDocument, WireFormatted, WireItem, WireLanguage, WireRange, WireRegion,
};
use super::{Answer, PackModule, PackModuleRef, guarded};
use crate::{LanguagePack, Span};

/// Makes a type that implements [`LanguagePack`] and [`Default`] the pack of this crate.
///
/// The library's entry point is named after the crate, so that several packs can be linked into
/// one program. The loader derives that name from the file's, so a pack file cannot be renamed.
#[macro_export]
macro_rules! export_pack {
    ($pack:ty) => {
        #[allow(unsafe_code)]
        const _: () = {
            struct ThisPack;

            impl $crate::__private::Exported for ThisPack {
                fn pack() -> &'static dyn $crate::LanguagePack {
                    static PACK: ::std::sync::OnceLock<$pack> = ::std::sync::OnceLock::new();
                    PACK.get_or_init(::std::default::Default::default)
                }
            }

            // SAFETY: The crate's name makes the symbol unique within a program.
            #[unsafe(export_name = concat!("tenon_entry_", env!("CARGO_CRATE_NAME")))]
            static HEADER: $crate::__private::LibHeader = $crate::__private::header::<ThisPack>();

            $crate::__private::inventory::submit! {
                $crate::__private::LinkedPack::new::<ThisPack>(env!("CARGO_CRATE_NAME"))
            }
        };
    };
}

/// The start of an entry point's name, as [`export_pack!`] spells it.
pub(crate) const ENTRY_PREFIX: &str = "tenon_entry_";

/// Names the one instance of a crate's pack, for functions that take no receiver.
pub trait Exported: 'static {
    /// The instance.
    fn pack() -> &'static dyn LanguagePack;
}

/// A pack that is linked into the program.
pub struct LinkedPack {
    pub(crate) crate_name: &'static str,
    pub(crate) module: fn() -> PackModuleRef,
}

inventory::collect!(LinkedPack);

impl LinkedPack {
    /// Describes the pack that `E` names.
    pub const fn new<E: Exported>(crate_name: &'static str) -> Self {
        Self { crate_name, module: module::<E> }
    }
}

/// The header through which a loader reaches the pack that `E` names.
pub const fn header<E: Exported>() -> LibHeader {
    extern "C" fn construct<E: Exported>() -> RootModuleResult {
        // SAFETY: The loader casts it back to `PackModule`, whose layout the header records.
        RootModuleResult::ROk(unsafe { module::<E>().to_prefix_ref().cast() })
    }
    // SAFETY: `construct` returns the module type that is named here.
    unsafe { LibHeader::from_constructor::<PackModuleRef>(construct::<E>, CheckTypeLayout::Yes) }
}

pub(crate) fn module<E: Exported>() -> PackModuleRef {
    PackModule {
        languages: languages::<E>,
        validate: validate::<E>,
        items: items::<E>,
        references: references::<E>,
        format: format::<E>,
        stays_valid: stays_valid::<E>,
        structure_limit: structure_limit::<E>,
        mask: mask::<E>,
        conditionals: conditionals::<E>,
        regions: regions::<E>,
        view: view::<E>,
        store: store::<E>,
        spans: spans::<E>,
        import_aliases: import_aliases::<E>,
    }
    .leak_into_prefix()
}

fn to_wire<T, W: From<T>>(values: Vec<T>) -> RVec<W> {
    values.into_iter().map(W::from).collect()
}

extern "C" fn languages<E: Exported>() -> Answer<RVec<WireLanguage>> {
    guarded(|| E::pack().languages()).and_then(|languages| {
        let wire: Result<RVec<_>, _> = languages.into_iter().map(WireLanguage::try_from).collect();
        wire.map_err(|error| error.to_string().into()).into()
    })
}

extern "C" fn validate<E: Exported>(
    wire: &WireDocument<'_>,
) -> Answer<ROption<RVec<WireDiagnostic>>> {
    guarded(|| E::pack().validate(&wire.document()).map(to_wire).into())
}

extern "C" fn items<E: Exported>(wire: &WireDocument<'_>) -> Answer<RVec<WireItem>> {
    guarded(|| to_wire(E::pack().items(&wire.document())))
}

extern "C" fn references<E: Exported>(
    wire: &WireDocument<'_>,
    name: RStr<'_>,
) -> Answer<RVec<WireRange>> {
    guarded(|| to_wire(E::pack().references(&wire.document(), name.as_str())))
}

extern "C" fn format<E: Exported>(wire: &WireDocument<'_>) -> Answer<WireFormatted> {
    guarded(|| E::pack().format(&wire.document()).into())
}

extern "C" fn stays_valid<E: Exported>(wire: &WireDocument<'_>) -> Answer<bool> {
    guarded(|| E::pack().stays_valid(&wire.document()))
}

extern "C" fn structure_limit<E: Exported>(
    wire: &WireDocument<'_>,
) -> Answer<ROption<WireDiagnostic>> {
    guarded(|| E::pack().structure_limit(&wire.document()).map(WireDiagnostic::from).into())
}

extern "C" fn mask<E: Exported>(wire: &WireDocument<'_>) -> Answer<ROption<RString>> {
    guarded(|| E::pack().mask(&wire.document()).map(RString::from).into())
}

extern "C" fn conditionals<E: Exported>(wire: &WireDocument<'_>) -> Answer<RVec<RVec<WireRange>>> {
    let to_wire = |tags: Vec<_>| tags.into_iter().map(WireRange::from).collect();
    guarded(|| E::pack().conditionals(&wire.document()).into_iter().map(to_wire).collect())
}

extern "C" fn regions<E: Exported>(wire: &WireDocument<'_>) -> Answer<RVec<WireRegion>> {
    guarded(|| to_wire(E::pack().regions(&wire.document())))
}

extern "C" fn view<E: Exported>(wire: &WireDocument<'_>) -> Answer<ROption<RString>> {
    guarded(|| E::pack().view(&wire.document()).map(RString::from).into())
}

extern "C" fn store<E: Exported>(
    wire: &WireDocument<'_>,
    edited: RStr<'_>,
) -> Answer<RResult<RString, RString>> {
    let stored = || E::pack().store(&wire.document(), edited.as_str());
    guarded(|| stored().map(RString::from).map_err(RString::from).into())
}

extern "C" fn spans<E: Exported>(wire: &WireDocument<'_>) -> Answer<RVec<WireRegion>> {
    let spans = || E::pack().spans(&wire.document()).into_iter();
    guarded(|| spans().map(Span::into_wire).map(WireRegion::from).collect())
}

extern "C" fn import_aliases<E: Exported>(wire: &WireDocument<'_>) -> Answer<RString> {
    let aliases = || E::pack().import_aliases(&wire.document());
    guarded(|| serde_json::to_string(&aliases()).unwrap_or_default().into())
}
