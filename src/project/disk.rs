//! A project's only way to files.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result};
use crate::limits::{Limits, MAX_PATTERN_FILE, byte_size};
use crate::share;

/// The path that stands for standard input, on a disk that has one.
pub const STANDARD_INPUT: &str = "-";

pub trait Disk: Send + Sync {
    /// The size of an ordinary file; `None` for a folder, a pipe or a device.
    fn size(&self, path: &Path) -> io::Result<Option<u64>>;

    /// The first `most` bytes of a file.
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>>;

    /// The absolute path with every link followed.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    /// The names in a folder, sorted; none if it cannot be listed.
    fn list(&self, folder: &Path) -> Vec<String>;
}

/// Where and how much a project may read.
#[derive(Clone)]
pub struct Access {
    pub disk: Arc<dyn Disk>,
    /// Where to look for a rule that a pattern names, after the pattern's own folder.
    pub rules_dirs: Vec<PathBuf>,
    pub limits: Limits,
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The last part of `path`.
pub fn base_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

impl Access {
    /// No access at all, for a project that is all in its text, and can name no file.
    pub fn none(limits: Limits) -> Self {
        Self { disk: Arc::new(NoDisk), rules_dirs: Vec::new(), limits }
    }

    /// The file at `path`, or else the one to whose name Notepad added `.txt`.
    pub fn find(&self, path: &Path) -> Option<PathBuf> {
        // A link is too long for a name, which the system reports as another error than a missing file.
        if share::is_link(&path.to_string_lossy()) {
            return None;
        }
        let mut with_ending = path.as_os_str().to_owned();
        with_ending.push(".txt");
        let exists = |path: &PathBuf| {
            !self.disk.size(path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
        };
        [path.to_owned(), with_ending.into()].into_iter().find(exists)
    }

    /// Whether there is an ordinary file at `path`, or `path` stands for standard input.
    pub fn is_file(&self, path: &Path) -> bool {
        self.disk.size(path).is_ok_and(|size| size.is_some() || path == Path::new(STANDARD_INPUT))
    }

    /// A whole file, called `name` in messages.
    pub fn read(&self, path: &Path, name: &str) -> Result<Vec<u8>> {
        let too_big = || error!("session-too-big", name = name, limit = byte_size(MAX_PATTERN_FILE.into()));
        let size = self.disk.size(path).map_err(|error| unreadable(name, &error))?.unwrap_or(0);
        if size > MAX_PATTERN_FILE {
            return Err(too_big());
        }
        self.limits.reserve(size.into(), || msg!("session-the-file", name = name))?;
        // A pipe has no size.
        let memory = if size == 0 { self.limits.memory.bytes() } else { self.limits.memory.at_least() };
        let most = MAX_PATTERN_FILE.min(memory / 2).max(size);
        let bytes = self.disk.read(path, most + 1).map_err(|error| unreadable(name, &error))?;
        if bytes.len() as u64 > most {
            return Err(error!("session-too-big", name = name, limit = byte_size(most.into())));
        }
        Ok(bytes)
    }

    /// The error for a file that is not there, with the nearest name beside it or among `others`.
    pub fn missing<'a>(
        &self,
        path: &Path,
        name: &str,
        others: impl IntoIterator<Item = &'a str>,
    ) -> Diagnostic {
        if share::is_link(name) {
            return error!("share-not-here").help(msg!("share-not-here-help"));
        }
        let beside = self.disk.list(folder_of(path));
        let typed = path.file_name().unwrap_or_default().to_string_lossy();
        let longer =
            beside.iter().find(|file| file.strip_prefix(&*typed).is_some_and(|rest| rest.starts_with('.')));
        let error = error!("session-no-file", name = name);
        match longer {
            Some(longer) => error.help(msg!("common-did-you-mean", name = longer)),
            None => error.suggest(
                &typed,
                beside.iter().map(String::as_str).chain(others.into_iter().map(|name| name as &str)),
            ),
        }
    }
}

pub fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::NotFound => error!("session-no-file", name = name),
        io::ErrorKind::PermissionDenied => error!("session-forbidden", name = name),
        io::ErrorKind::IsADirectory => error!("session-not-a-file", name = name),
        _ => error!("session-unreadable", name = name, cause = error.to_string()),
    }
}

/// A file system with no file in it.
struct NoDisk;

impl Disk for NoDisk {
    fn size(&self, _: &Path) -> io::Result<Option<u64>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn read(&self, _: &Path, _: u64) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn resolve(&self, _: &Path) -> io::Result<PathBuf> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _: &Path) -> Vec<String> {
        Vec::new()
    }
}
