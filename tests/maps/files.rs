//! Atomic writing.

use std::fs;

use fogline::files::write_atomically;

#[test]
fn a_write_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    write_atomically(&path, "a longer text").unwrap();
    write_atomically(&path, "short").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "short");
    assert!(write_atomically(folder.path().join("missing/a"), "").is_err());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [usual, new, link] = ["usual", "new", "link"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&usual, "").unwrap();
    write_atomically(&new, "").unwrap();
    assert_eq!(mode(&new), mode(&usual));

    fs::set_permissions(&new, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&new, &link).unwrap();
    write_atomically(&link, "through").unwrap();
    assert_eq!((mode(&new), link.is_symlink()), (0o640, true));

    fs::set_permissions(&new, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(write_atomically(&new, "refused").is_err());
    assert_eq!(fs::read_to_string(&new).unwrap(), "through");
}
