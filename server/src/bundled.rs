//! The bundled packs. The linker drops a crate that nothing names, so each is named here.

#[cfg(feature = "bash")]
use tenon_pack_bash as _;
#[cfg(feature = "c")]
use tenon_pack_c as _;
#[cfg(feature = "cpp")]
use tenon_pack_cpp as _;
#[cfg(feature = "csharp")]
use tenon_pack_csharp as _;
#[cfg(feature = "css")]
use tenon_pack_css as _;
#[cfg(feature = "dockerfile")]
use tenon_pack_dockerfile as _;
#[cfg(feature = "geml")]
use tenon_pack_geml as _;
#[cfg(feature = "go")]
use tenon_pack_go as _;
#[cfg(feature = "hcl")]
use tenon_pack_hcl as _;
#[cfg(feature = "html")]
use tenon_pack_html as _;
#[cfg(feature = "java")]
use tenon_pack_java as _;
#[cfg(feature = "javascript")]
use tenon_pack_javascript as _;
#[cfg(feature = "json")]
use tenon_pack_json as _;
#[cfg(feature = "kotlin")]
use tenon_pack_kotlin as _;
#[cfg(feature = "makefile")]
use tenon_pack_makefile as _;
#[cfg(feature = "markdown")]
use tenon_pack_markdown as _;
#[cfg(feature = "notebook")]
use tenon_pack_notebook as _;
#[cfg(feature = "php")]
use tenon_pack_php as _;
#[cfg(feature = "protobuf")]
use tenon_pack_protobuf as _;
#[cfg(feature = "python")]
use tenon_pack_python as _;
#[cfg(feature = "ruby")]
use tenon_pack_ruby as _;
#[cfg(feature = "rust")]
use tenon_pack_rust as _;
#[cfg(feature = "svelte")]
use tenon_pack_svelte as _;
#[cfg(feature = "swift")]
use tenon_pack_swift as _;
#[cfg(feature = "toml")]
use tenon_pack_toml as _;
#[cfg(feature = "vue")]
use tenon_pack_vue as _;
#[cfg(feature = "xml")]
use tenon_pack_xml as _;
#[cfg(feature = "yaml")]
use tenon_pack_yaml as _;
