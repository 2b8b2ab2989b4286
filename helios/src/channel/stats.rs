//! How full each channel has been, from which users choose capacities.

use core::fmt;
use core::ops::Deref;

/// How one event's or command's channel has been used since the loop was built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChannelStats {
    /// The type, as it was declared.
    pub name: &'static str,
    /// The pushes that fit now: as declared, times `max_steps` for a phase or frame event that a
    /// fixed phase can push, and more once it has grown.
    /// For a stream, those of one step, or of the rest of a frame.
    pub capacity: usize,
    /// The most that were pushed between two swaps or were waiting at once, up to the capacity.
    pub high_water: usize,
    /// The events that `push` has dropped because the channel was full.
    pub dropped: u64,
    /// For a phase, frame or stream event that a fixed phase can push.
    pub busiest_step: Option<StepStats>,
}

/// The most that one fixed step has pushed. If that is more than its share, a frame of `max_steps`
/// such steps would overflow the channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepStats {
    /// The events that the step pushed.
    pub pushed: usize,
    /// Each step's share: the declared capacity, and more once it has grown.
    pub capacity: usize,
}

/// The [`ChannelStats`] of a loop's events and then its commands, each in declared order.
///
/// It derefs to a slice, and prints as a table from which to choose capacities. `Channels` is an
/// array, or a `Vec` for a loop built at run time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stats<Channels>(pub(crate) Channels);

impl<Channels: AsRef<[ChannelStats]>> Deref for Stats<Channels> {
    type Target = [ChannelStats];

    fn deref(&self) -> &[ChannelStats] {
        self.0.as_ref()
    }
}

impl<Channels: IntoIterator> IntoIterator for Stats<Channels> {
    type Item = Channels::Item;
    type IntoIter = Channels::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a, Channels: AsRef<[ChannelStats]>> IntoIterator for &'a Stats<Channels> {
    type Item = &'a ChannelStats;
    type IntoIter = core::slice::Iter<'a, ChannelStats>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<Channels: AsRef<[ChannelStats]>> fmt::Display for Stats<Channels> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width =
            self.iter().map(|row| row.name.chars().count()).fold("channel".len(), usize::max);
        write!(f, "{:width$}  capacity  high water  used  dropped", "channel")?;
        if self.iter().any(|row| row.busiest_step.is_some()) {
            f.write_str("  busiest step")?;
        }
        for ChannelStats { name, capacity, high_water, dropped, busiest_step } in self {
            let used = (*high_water as u128 * 100).div_ceil(*capacity.max(&1) as u128);
            write!(f, "\n{name:width$}  {capacity:8}  {high_water:10}  {used:3}%  {dropped:7}")?;
            if let Some(StepStats { pushed, capacity }) = busiest_step {
                write!(f, "  {pushed:5} of {capacity}")?;
            }
        }
        Ok(())
    }
}
