//! Two `ggrs` peers play a duel over a slow loopback link, and end in the same state.
//!
//! `cargo run --example rollback`
//!
//! All that joins helios to `ggrs` is in `timeline.rs`.

mod duel;
mod link;
mod peers;
mod timeline;

const FRAMES: ggrs::Frame = 3_600;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let endings = peers::play(FRAMES)?;
    for (player, peers::Ending { checksum, rollbacks }) in endings.iter().enumerate() {
        println!("player {player}: {checksum:016x} at frame {FRAMES}, {rollbacks} rollbacks");
    }
    assert_eq!(endings[0].checksum, endings[1].checksum, "the peers disagree");
    Ok(())
}
