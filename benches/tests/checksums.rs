//! Every contender does the same work. With `--features peers`, that includes the peers.

use helios_benches::{Mode, Workload};

/// Enough for the battle's first hits.
const FRAMES: u64 = 20;

#[test]
fn contenders_agree_and_the_checksum_follows_the_frames() {
    for &workload in Workload::ALL {
        let early = workload.agreed_checksum(Mode::Running, 1);
        assert_ne!(workload.agreed_checksum(Mode::Running, FRAMES), early, "{workload}");
    }
}

#[test]
fn every_contender_skips_the_gated_passes() {
    for workload in [Workload::Dispatch, Workload::SmallBattle] {
        let running = workload.agreed_checksum(Mode::Running, FRAMES);
        assert_ne!(workload.agreed_checksum(Mode::Paused, FRAMES), running, "{workload}");
    }
}
