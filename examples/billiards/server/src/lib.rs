//! Replays a game from its strokes, with no picture and no clock.

use helios::prelude::*;
use simulation::{HZ, Outcome, Record, STEPS, Stroke};

gameloop! {
    struct Server;
    #[unplaced(draw)]
    use simulation::Simulation;
    commands { amend extern Stroke }
    main fixed(hz = HZ) { Simulation::step }
}

/// Plays a whole game.
///
/// # Errors
/// Returns the first record that is out of order, on the step of another, or after the end.
pub fn replay(records: &[Record]) -> Result<Outcome, Record> {
    let (mut server, mut records) = (Server::new(), records.iter().peekable());
    server.start();
    for step in 0..STEPS {
        if let Some(record) = records.next_if(|record| record.step == step) {
            server.submit(record.stroke).map_err(|_| *record)?;
        }
        server.update(Duration::from_secs(1) / HZ);
    }
    records.next().map_or_else(|| Ok(server.run(Outcome::of)), |late| Err(*late))
}
