use std::fs;

use super::*;
use crate::commit::ChangeKind;
use crate::commit::fixture::Fixture;

fn refusal<T: std::fmt::Debug, E: ToString>(result: Result<T, E>) -> String {
    result.map(|value| format!("{value:?}")).map_err(|error| error.to_string()).unwrap_err()
}

#[test]
fn paths_resolve_inside_the_roots_only() {
    let fixture = Fixture::new();
    assert_eq!(
        fixture.path("./a/../b/c.rs").to_string(),
        format!("b{}c.rs", std::path::MAIN_SEPARATOR)
    );
    assert_eq!(fixture.roots.resolve_path(&fixture.raw("x")).unwrap(), fixture.path("x"));
    assert_eq!(fixture.roots.first().to_string(), ".");
    for (path, cause) in
        [("../x", "outside"), ("a/../../root2/x", "outside"), ("", "empty"), ("a\0b", "NUL")]
    {
        assert!(refusal(fixture.roots.resolve(path)).contains(cause), "{path}");
    }

    let second = fixture.folder.path().join("second");
    assert!(refusal(Roots::new(std::slice::from_ref(&second), &[])).contains("cannot be used"));
    fs::create_dir(&second).unwrap();
    let roots = Roots::new(&[fixture.raw(""), second], &[]).unwrap();
    let path = roots.resolve("../second/x").unwrap();
    assert_eq!(path.to_string(), path.absolute().display().to_string());
}

#[test]
fn protected_paths_are_read_but_not_written() {
    let fixture = Fixture::new();
    for name in [".git/config", "sub/.GIT/hooks/x", "other/.git", "packs/a.so"] {
        fixture.put(name, "old");
        assert_eq!(fixture.text(name).unwrap(), "old");
        assert!(
            refusal(fixture.commit(ChangeKind::Edit, &[(name, Some("new"))])).contains("protected")
        );
    }
    for name in [".gitignore", ".github/x", "packs2/x"] {
        fixture.snapshot(name).check_writable(Some("new")).unwrap();
    }
}

#[test]
fn what_is_not_text_is_refused() {
    let fixture = Fixture::new();
    let read = |name| Snapshot::read(&fixture.path(name));
    fixture.put("folder/binary", b"\x7fELF\0\0");
    assert!(read("folder/binary").unwrap_err().is_binary());
    assert!(refusal(read("folder")).contains("is a folder"));
    fs::File::create(fixture.raw("huge")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(refusal(read("huge")).contains("64 MiB"));
    assert_eq!(fixture.text("no/such/file"), None);
    assert!(refusal(fixture.snapshot("new").check_writable(Some("a\0"))).contains("NUL"));
    let too_long = "a".repeat(MAX_FILE_BYTES as usize + 1);
    assert!(refusal(fixture.snapshot("new").check_writable(Some(&too_long))).contains("64 MiB"));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::commit::fixture::change;

    #[test]
    fn symlinks_are_resolved_before_the_check() {
        let fixture = Fixture::new();
        for (link, target) in
            [("in", "sub/new"), ("out", "../gone"), ("loop", "loop"), ("git", ".git")]
        {
            symlink(target, fixture.raw(link)).unwrap();
        }
        assert_eq!(fixture.path("in"), fixture.path("sub/new"));
        for (path, cause) in
            [("out", "outside"), ("missing/../out/x", "outside"), ("loop", "loop of")]
        {
            assert!(refusal(fixture.roots.resolve(path)).contains(cause), "{path}");
        }
        assert!(refusal(fixture.snapshot("git/config").check_writable(None)).contains("protected"));
    }

    #[test]
    fn a_symlink_swapped_in_after_the_check_is_not_followed() {
        let fixture = Fixture::new();
        fixture.put("sub/a", "same");
        let snapshot = fixture.snapshot("sub/a");
        let (folder, missing) = (fixture.path("sub"), fixture.path("sub/new"));
        let walk = Walk::new(&fixture.roots, &fixture.roots.first()).unwrap();
        assert_eq!(folder.list().unwrap(), ["a"]);
        assert_eq!(snapshot.path().read_bytes().unwrap(), b"same");
        let outside = fixture.folder.path().join("outside");
        fs::rename(fixture.raw("sub"), &outside).unwrap();
        symlink(&outside, fixture.raw("sub")).unwrap();

        assert!(Snapshot::read(snapshot.path()).is_err());
        assert!(snapshot.path().read_bytes().is_err());
        assert!(folder.list().is_err() && Walk::new(&fixture.roots, &folder).is_err());
        assert!(matches!(walk.collect::<Vec<_>>()[..], [Walked::Unreadable(..)]));
        assert!(
            working_folder::WorkingFolder::open(&folder).is_err()
                && working_folder::WorkingFolder::open(&missing).is_err()
        );
        let locked = fixture.store.lock(std::slice::from_ref(snapshot.path())).unwrap();
        assert!(locked.commit(change(ChangeKind::Edit, [(&snapshot, Some("new"))])).is_err());
        assert_eq!(fs::read_to_string(outside.join("a")).unwrap(), "same");
        assert_eq!(fs::read_dir(outside).unwrap().count(), 1);
    }

    #[test]
    fn a_root_inside_another_is_not_followed_once_it_is_a_symlink() {
        let fixture = Fixture::new();
        fixture.put("sub/a", "text");
        let roots = Roots::new(&[fixture.raw("sub"), fixture.raw("")], &[]).unwrap();
        let outside = fixture.folder.path().join("outside");
        fs::rename(fixture.raw("sub"), &outside).unwrap();
        symlink(&outside, fixture.raw("sub")).unwrap();
        assert!(roots.first().list().is_err());
    }

    #[test]
    fn fifos_and_read_only_files_are_refused() {
        let fixture = Fixture::new();
        assert!(
            std::process::Command::new("mkfifo")
                .arg(fixture.raw("fifo"))
                .status()
                .unwrap()
                .success()
        );
        assert!(refusal(Snapshot::read(&fixture.path("fifo"))).contains("FIFO"));
        fixture.put("a", "old");
        fs::set_permissions(fixture.raw("a"), fs::Permissions::from_mode(0o444)).unwrap();
        assert_eq!(refusal(fixture.snapshot("a").check_writable(Some("new"))), "a is read-only");
    }
}

/// Replaces `from` with `to` in a file of `bytes`. An edit that is accepted is then undone.
#[track_caller]
fn check(bytes: &[u8], from: &str, to: &str, expected: Result<&[u8], &str>) {
    let fixture = Fixture::new();
    fixture.put(".editorconfig", "[a]\ncharset = utf-8\n");
    fixture.put("a", bytes);
    let text = fixture.text("a").unwrap();
    assert!(text.contains(from) && !text.starts_with('\u{feff}'), "{text:?}");
    let result = fixture.commit(ChangeKind::Edit, &[("a", Some(&text.replacen(from, to, 1)))]);
    match expected {
        Ok(expected) => {
            result.unwrap();
            assert_eq!(fixture.bytes("a").unwrap(), expected);
            fixture.undo("a");
        }
        Err(cause) => assert!(refusal(result).contains(cause)),
    }
    assert_eq!(fixture.bytes("a").unwrap(), bytes);
}

#[test]
fn unicode_keeps_its_encoding_and_bom() {
    check(b"\xef\xbb\xbfa\r\nb\n", "a", "é", Ok(b"\xef\xbb\xbf\xc3\xa9\r\nb\n"));
    check(b"\xff\xfea\0b\0", "a", "😀", Ok(b"\xff\xfe\x3d\xd8\x00\xdeb\0"));
    check(b"\xfe\xff\0a\0b", "b", "é", Ok(b"\xfe\xff\0a\0\xe9"));
    check(b"a", "a", "\u{feff}a", Ok(b"\xef\xbb\xbfa"));
}

#[test]
fn a_declared_encoding_is_kept() {
    for head in [
        "# -*- coding: latin-1 -*-\n",
        "#!/bin/sh\n# vim: set fileencoding=cp1252 :\n",
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>",
        "@charset \"iso-8859-15\";",
        "<!DOCTYPE html>\n<head>\n<meta charset=windows-1252>",
    ] {
        let file = |tail: &[u8]| [head.as_bytes(), tail].concat();
        check(&file(b"\xe9 X"), "X", "ü", Ok(&file(b"\xe9 \xfc")));
        check(&file(b"X"), "X", "ü", Ok(&file(b"\xfc")));
        check(&file(b"\xe9 X"), "X", "日", Err("cannot hold '日'"));
    }
    check(b"# coding: latin-1\nX", "X", "€", Err("ISO-8859-1"));
    check(b"\n\n# coding: latin-1\nX", "X", "é", Ok("\n\n# coding: latin-1\né".as_bytes()));
    check(b"f(encoding=latin1)\nX", "X", "é", Ok("f(encoding=latin1)\né".as_bytes()));
}

#[test]
fn a_rare_spelling_of_a_character_is_kept() {
    // Shift_JIS spells `≒` as 81 E0, and also as 87 90.
    let file = |tail: &[u8]| [b"# coding: shift_jis\n", tail].concat();
    check(&file(b"A \x87\x90 B"), "A ≒ B", "日 ≒ C", Ok(&file(b"\x93\xfa \x87\x90 C")));
    check(&file(b"A \x87\x90 B"), "≒", "=", Ok(&file(b"A = B")));
    check(&file(b"\x93\xfa A"), "A", "¥", Err("cannot hold '¥'"));
}

#[test]
fn an_undeclared_encoding_takes_ascii_edits() {
    check(b"\xe9 a \x81\xff", "a", "bc", Ok(b"\xe9 bc \x81\xff"));
    check(b"caf\xe9", "é", "e", Ok(b"cafe"));
    check(b"\xe9 a", "a", "é", Err("only ASCII edits"));
    check(b"\xef\xbb\xbf\xe9 a", "a", "b", Ok(b"\xef\xbb\xbf\xe9 b"));
}

#[test]
fn editorconfig_declares_an_encoding_from_inside_the_root() {
    let fixture = Fixture::new();
    fs::write(fixture.folder.path().join(".editorconfig"), "[*]\ncharset = latin1\n").unwrap();
    fixture.put(".editorconfig", "[*.txt]\ncharset = latin1\n");
    fixture.put("own/.editorconfig", "root = true\n");
    for (name, declared) in [("sub/a.txt", true), ("a.md", false), ("own/a.txt", false)] {
        fixture.put(name, b"\xe9");
        assert_eq!(fixture.snapshot(name).check_writable(Some("éü")).is_ok(), declared, "{name}");
    }
}

#[test]
fn a_changed_declaration_takes_the_bytes_with_it() {
    let file = |label: &str, text: &[u8]| {
        [format!("<?xml version='1.0' encoding='{label}'?>").as_bytes(), text].concat()
    };
    let (latin, unicode) = (file("latin1", b"\xe9"), file("UTF-8", "é".as_bytes()));
    check(&latin, "latin1", "UTF-8", Ok(&unicode));
    check(&unicode, "UTF-8", "latin1", Ok(&latin));
    check(&latin, " encoding='latin1'", "", Ok("<?xml version='1.0'?>é".as_bytes()));
    check(&[b"\xef\xbb\xbf", &unicode[..]].concat(), "UTF-8", "latin1", Ok(&latin));
    check(&file("UTF-8", "€".as_bytes()), "UTF-8", "latin1", Err("cannot hold"));
    check(&unicode, "UTF-8", "EBCDIC", Err("cannot be converted"));
    let wide = "\u{feff}<?xml version='1.0' encoding='UTF-16'?>é".encode_utf16();
    let wide: Vec<u8> = wide.flat_map(u16::to_le_bytes).collect();
    check(&unicode, "UTF-8", "UTF-16", Ok(&wide));
    check(&wide, "UTF-16", "UTF-8", Ok(&unicode));
    check("# A\né".as_bytes(), "A", "Encoding: latin1", Ok("# Encoding: latin1\né".as_bytes()));
}
