//! Container images: a store, registries, archives and packed programs.

#![cfg(target_os = "linux")]
