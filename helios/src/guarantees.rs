//! Sizes and auto traits that users, or the soundness of a parallel pass, rely on.

use static_assertions::{assert_eq_size, assert_impl_all, assert_not_impl_any};

use crate::blueprint::Tag;
use crate::{CommandWriter, EventReader, EventWriter, Plan, StateMask, Time};

assert_eq_size!(EventReader<'static, u8>, &[u8]);
assert_eq_size!(StateMask<()>, u64);
assert_eq_size!(Tag, u8);

assert_impl_all!(EventReader<'static, u8>: Copy, Send, Sync);
assert_impl_all!(EventWriter<'static, u8>: Send, Sync);
assert_impl_all!(Plan<'static>: Copy, Send, Sync);
assert_impl_all!(Time: Copy, Send, Sync);

assert_not_impl_any!(EventReader<'static, *mut ()>: Send, Sync);
assert_not_impl_any!(EventWriter<'static, *mut ()>: Send, Sync);
// The command writers of one system share a log.
assert_not_impl_any!(CommandWriter<'static, u8>: Send, Sync);
