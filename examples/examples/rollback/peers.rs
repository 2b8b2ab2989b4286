//! A match between two sessions, which take turns on one thread and share nothing but packets.

use std::error::Error;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use ggrs::{Frame, GgrsError, GgrsRequest, P2PSession, PlayerType, SessionBuilder};

use crate::duel::{PLAYERS, scripted_input};
use crate::link::SlowLink;
use crate::timeline::{MAX_ROLLBACK, Netplay, Timeline};

const TIME_LIMIT: Duration = Duration::from_secs(45);

/// What a peer knows once all inputs up to the last frame have reached it.
pub struct Ending {
    pub checksum: u64,
    pub rollbacks: u32,
}

pub fn play(last_frame: Frame) -> Result<[Ending; PLAYERS], Box<dyn Error>> {
    let (left, right) = (SlowLink::bind(0)?, SlowLink::bind(1)?);
    let (left_address, right_address) = (left.address()?, right.address()?);
    let mut left = Peer::new(0, left, right_address)?;
    let mut right = Peer::new(1, right, left_address)?;

    let start = Instant::now();
    while start.elapsed() < TIME_LIMIT {
        if let (Some(left), Some(right)) = (left.turn(last_frame)?, right.turn(last_frame)?) {
            return Ok([left, right]);
        }
    }
    Err(format!("the peers did not reach frame {last_frame} within {TIME_LIMIT:?}").into())
}

struct Peer {
    player: usize,
    session: P2PSession<Netplay>,
    timeline: Timeline,
    /// Of the last frame. A rollback can still change it, until that frame is confirmed.
    checksum: Option<u64>,
}

impl Peer {
    fn new(player: usize, link: SlowLink, opponent: SocketAddr) -> Result<Self, GgrsError> {
        let session = SessionBuilder::new()
            .with_max_prediction_window(MAX_ROLLBACK)
            .with_disconnect_timeout(TIME_LIMIT)
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(opponent), 1 - player)?
            .start_p2p_session(link)?;
        Ok(Self { player, session, timeline: Timeline::new(), checksum: None })
    }

    fn turn(&mut self, last_frame: Frame) -> Result<Option<Ending>, GgrsError> {
        let input = scripted_input(self.player, self.session.current_frame());
        self.session.add_local_input(self.player, input)?;
        let requests = match self.session.advance_frame() {
            Err(GgrsError::NotSynchronized | GgrsError::PredictionThreshold) => return Ok(None),
            requests => requests?,
        };
        for request in requests {
            if matches!(request, GgrsRequest::SaveGameState { frame, .. } if frame == last_frame) {
                self.checksum = Some(self.timeline.present.checksum());
            }
            self.timeline.fulfil(request);
        }
        let confirmed = self.checksum.filter(|_| self.session.confirmed_frame() >= last_frame);
        Ok(confirmed.map(|checksum| Ending { checksum, rollbacks: self.timeline.rollbacks }))
    }
}
