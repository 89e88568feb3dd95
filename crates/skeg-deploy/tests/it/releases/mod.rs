//! Whole runs against the engine, in process and under a paused clock, over a connection that can be made to fail.

mod audit;
mod bundles;
mod client;
mod economy;
mod faults;
mod lab;
mod lock;
mod recovery;
mod storage;
mod wire;
