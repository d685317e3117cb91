//! The files that hold XML.

#[rustfmt::skip]
pub(crate) const EXTENSIONS: &[&str] = &[
    "xml", "svg", "xsd", "xsl", "xslt", "wsdl", "rss", "atom", "opml", "gpx", "kml", "xlf", "xliff",
    // .NET and MSBuild.
    "csproj", "fsproj", "vbproj", "vcxproj", "sqlproj", "wixproj", "shproj", "projitems", "props",
    "targets", "slnx", "nuspec", "pubxml", "resx", "resw", "ruleset", "runsettings", "xaml", "axaml",
    "wxs", "wxi", "appxmanifest", "vsixmanifest",
    // Apple.
    "plist", "entitlements", "storyboard", "xib", "xcscheme", "xcworkspacedata", "xcprivacy",
    // Java and Qt.
    "pom", "iml", "fxml", "qrc",
];

/// Most files that end in `.config` or `.dist` are no XML.
#[rustfmt::skip]
pub(crate) const NAMES: &[&str] = &[
    "App.config", "app.config", "Web.config", "web.config", "packages.config", "NuGet.Config",
    "NuGet.config", "nuget.config", "phpunit.xml.dist", "phpcs.xml.dist",
];

/// The extensions that other formats use too: Java's properties, and the older property lists.
pub(crate) const SHARED_EXTENSIONS: &[&str] = &["props", "targets", "plist", "atom", "rss"];
