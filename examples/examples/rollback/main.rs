//! Two `ggrs` peers play a duel over a slow loopback link, and end in the same state.
//!
//! `cargo run --example rollback`
//!
//! `timeline.rs` joins helios to `ggrs`, and `peers.rs` runs a session as a game would.

mod duel;
mod link;
mod peers;
mod timeline;

const FRAMES: ggrs::Frame = 3_600;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let endings = peers::play(&mut peers::connect()?, FRAMES)?;
    for (player, peers::Ending { checksum, rollbacks }) in endings.iter().enumerate() {
        println!("player {player}: {checksum:016x} at frame {FRAMES}, {rollbacks} rollbacks");
    }
    assert_eq!(endings[0].checksum, endings[1].checksum, "the peers disagree");
    Ok(())
}
