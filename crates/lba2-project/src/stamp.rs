//! Telling that a file has changed, without reading it.

use std::fs::{self, Metadata};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// How coarse a file system's clock can be, if it keeps fractions of a second and if it does not.
const FINE_TICK: Duration = Duration::from_millis(20);
const COARSE_TICK: Duration = Duration::from_secs(2);

/// Which file it is, and its size and times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    /// Renaming a folder puts other files at the same paths, and changes none of their times.
    identity: Identity,
    size: u64,
    modified: SystemTime,
    /// Where the system has one, the time that a tool cannot set back.
    touched: SystemTime,
}

impl Stamp {
    pub(crate) fn of(file: &Path) -> Option<Self> {
        let about = fs::metadata(file).ok()?;
        Some(Self {
            identity: identity(&about),
            size: about.len(),
            modified: about.modified().ok()?,
            touched: touched(&about)?,
        })
    }

    /// Whether this is that file, which at most has been renamed since.
    pub(crate) fn is_still(&self, earlier: Self) -> bool {
        *self == Self { touched: self.touched, ..earlier }
    }

    /// Whether the next change is sure to give another stamp. Within one tick it might not.
    pub(crate) fn is_settled(&self) -> bool {
        let since_epoch = self.touched.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let tick = if since_epoch.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
        self.touched.elapsed().is_ok_and(|age| age > tick)
    }
}

#[cfg(unix)]
type Identity = u64;

#[cfg(not(unix))]
type Identity = Option<SystemTime>;

#[cfg(unix)]
fn identity(about: &Metadata) -> Identity {
    about.ino()
}

#[cfg(not(unix))]
fn identity(about: &Metadata) -> Identity {
    about.created().ok()
}

#[cfg(unix)]
fn touched(about: &Metadata) -> Option<SystemTime> {
    let since = Duration::new(about.ctime().try_into().ok()?, about.ctime_nsec().try_into().ok()?);
    SystemTime::UNIX_EPOCH.checked_add(since)
}

#[cfg(not(unix))]
fn touched(about: &Metadata) -> Option<SystemTime> {
    about.modified().ok()
}
