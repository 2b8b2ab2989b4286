//! A match between two sessions, which take turns on one thread and share nothing but packets.

use std::error::Error;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use ggrs::{
    DesyncDetection, Frame, GgrsError, GgrsEvent, GgrsRequest, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};

use crate::duel::{PLAYERS, scripted_input};
use crate::link::SlowLink;
use crate::timeline::{MAX_ROLLBACK, Netplay, Timeline};

const TIME_LIMIT: Duration = Duration::from_secs(45);
/// The peers compare checksums once in so many frames.
const DESYNC_INTERVAL: u32 = 30;

/// What a peer knows once all inputs up to the last frame have reached it.
pub struct Ending {
    pub checksum: u64,
    pub rollbacks: u32,
}

pub fn connect() -> Result<[Peer; PLAYERS], Box<dyn Error>> {
    let (left, right) = (SlowLink::bind(0)?, SlowLink::bind(1)?);
    let (left_address, right_address) = (left.address()?, right.address()?);
    Ok([Peer::new(0, left, right_address)?, Peer::new(1, right, left_address)?])
}

pub fn play(
    [left, right]: &mut [Peer; PLAYERS],
    last_frame: Frame,
) -> Result<[Ending; PLAYERS], Box<dyn Error>> {
    let start = Instant::now();
    while start.elapsed() < TIME_LIMIT {
        if let (Some(left), Some(right)) = (left.turn(last_frame)?, right.turn(last_frame)?) {
            return Ok([left, right]);
        }
    }
    Err(format!("the peers did not reach frame {last_frame} within {TIME_LIMIT:?}").into())
}

pub struct Peer {
    player: usize,
    pub session: P2PSession<Netplay>,
    pub timeline: Timeline,
    /// The turns to sit out, so that a slower opponent can catch up.
    turns_to_wait: u32,
    /// Of the last frame. A rollback can still change it, until that frame is confirmed.
    checksum: Option<u64>,
}

impl Peer {
    fn new(player: usize, link: SlowLink, opponent: SocketAddr) -> Result<Self, GgrsError> {
        let session = SessionBuilder::new()
            .with_max_prediction_window(MAX_ROLLBACK)
            .with_desync_detection_mode(DesyncDetection::On { interval: DESYNC_INTERVAL })
            .with_disconnect_timeout(TIME_LIMIT)
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(opponent), 1 - player)?
            .start_p2p_session(link)?;
        Ok(Self { player, session, timeline: Timeline::new(), turns_to_wait: 0, checksum: None })
    }

    /// What a game does once for each frame that it draws.
    pub fn turn(&mut self, last_frame: Frame) -> Result<Option<Ending>, Box<dyn Error>> {
        self.session.poll_remote_clients();
        self.handle_events()?;
        if self.turns_to_wait > 0 {
            self.turns_to_wait -= 1;
        } else if self.session.current_state() == SessionState::Running {
            self.advance(last_frame)?;
        }
        let confirmed = self.checksum.filter(|_| self.session.confirmed_frame() >= last_frame);
        Ok(confirmed.map(|checksum| Ending { checksum, rollbacks: self.timeline.rollbacks }))
    }

    fn handle_events(&mut self) -> Result<(), String> {
        let player = self.player;
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.turns_to_wait = skip_frames,
                GgrsEvent::DesyncDetected { frame, local_checksum, remote_checksum, .. } => {
                    return Err(format!(
                        "player {player} is out of sync at frame {frame}: {local_checksum:016x} against {remote_checksum:016x}"
                    ));
                }
                // The game learns of it from its inputs, in the frame that the session decides.
                GgrsEvent::Disconnected { addr } => eprintln!("player {player}: {addr} has left"),
                GgrsEvent::NetworkInterrupted { addr, .. } => {
                    eprintln!("player {player}: {addr} is silent");
                }
                GgrsEvent::NetworkResumed { addr } => eprintln!("player {player}: {addr} is back"),
                GgrsEvent::Synchronizing { .. } | GgrsEvent::Synchronized { .. } => {}
            }
        }
        Ok(())
    }

    fn advance(&mut self, last_frame: Frame) -> Result<(), GgrsError> {
        let input = scripted_input(self.player, self.session.current_frame());
        self.session.add_local_input(self.player, input)?;
        let requests = match self.session.advance_frame() {
            Err(GgrsError::PredictionThreshold) => return Ok(()),
            requests => requests?,
        };
        for request in requests {
            if matches!(request, GgrsRequest::SaveGameState { frame, .. } if frame == last_frame) {
                self.checksum = Some(self.timeline.present.checksum());
            }
            self.timeline.fulfil(request);
        }
        Ok(())
    }
}
