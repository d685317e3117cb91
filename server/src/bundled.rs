//! The bundled packs. The linker drops a crate that nothing names, so each is named here.

#[cfg(feature = "geml")]
use tenon_pack_geml as _;
#[cfg(feature = "javascript")]
use tenon_pack_javascript as _;
#[cfg(feature = "json")]
use tenon_pack_json as _;
#[cfg(feature = "markdown")]
use tenon_pack_markdown as _;
#[cfg(feature = "python")]
use tenon_pack_python as _;
#[cfg(feature = "rust")]
use tenon_pack_rust as _;
#[cfg(feature = "toml")]
use tenon_pack_toml as _;
