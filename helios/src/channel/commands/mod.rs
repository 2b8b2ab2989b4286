//! The commands that wait for a flush.
//!
//! All types of command share one [`CommandLog`], so that they run in the order they were pushed.
//! Each type has a [`Queue`], which holds no commands but counts those in the log.
//!
//! Memory safety rests on one invariant: the log has room for all the commands that still fit into
//! their queues. So a push tests only its queue's count.

mod log;
mod queue;
mod quota;
mod record;
mod record_buffer;
mod writer;

#[cfg(feature = "save")]
pub(crate) use log::AnyLog;
pub use log::{Batch, CommandLog, LogShape};
pub use queue::Queue;
#[cfg(feature = "inspect")]
pub(crate) use record::Records;
pub use record::{CommandCloner, CommandKind};
pub(crate) use record::{Record, Tagged, record_size};
#[cfg(feature = "dynamic")]
pub(crate) use record_buffer::RecordHead;
pub use writer::CommandWriter;
