//! The key by which guests know the server, kept from one run to the next.

use std::path::Path;
use std::{fs, io};

use rand::rand_core::UnwrapErr;
use rand::rngs::SysRng;
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, PrivateKey};

use crate::files::{Diagnostic, save_private, shell_path};

pub(super) fn load_or_create(path: &Path) -> Result<PrivateKey, Diagnostic> {
    let failure = |cause: &dyn std::error::Error| {
        Diagnostic::error(format!("cannot use the host key `{}`: {cause}", path.display()))
    };
    match fs::read(path) {
        Ok(text) => {
            require_private(path)?;
            PrivateKey::from_openssh(text).map_err(|cause| {
                failure(&cause)
                    .hint("delete it to get a new one, of which ssh will warn your guests")
            })
        }
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            let key = PrivateKey::random(&mut UnwrapErr(SysRng), Algorithm::Ed25519);
            let key = key.map_err(|cause| failure(&cause))?;
            save_private(path, &key.to_openssh(LineEnding::LF).map_err(|cause| failure(&cause))?)?;
            Ok(key)
        }
        Err(cause) => Err(failure(&cause)),
    }
}

fn require_private(path: &Path) -> Result<(), Diagnostic> {
    #[cfg(unix)]
    let is_open =
        path.metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o077 != 0);
    #[cfg(not(unix))]
    let is_open = false;
    match is_open {
        true => {
            Err(Diagnostic::error(format!("others can read the host key `{}`", path.display()))
                .hint(format!("run: chmod 600 {}", shell_path(path))))
        }
        false => Ok(()),
    }
}
