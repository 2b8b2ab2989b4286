//! A loop with many timers, and values whose form depends on the encoding.
//!
//! Fixtures were made from it, so what it does must not change. Its rates divide a second exactly.

use std::ffi::CString;
use std::net::{IpAddr, SocketAddr};

use helios::conditions::{every, on_event};
use helios::prelude::*;
use helios::replay::Recorder;
use helios::{Local, Pace};
use serde::{Deserialize, Serialize};

/// A digest of which system ran when.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Beats(pub u64);

impl Beats {
    fn add(&mut self, value: u64) {
        self.0 = (self.0 ^ value).wrapping_mul(0x0100_0000_01b3);
    }
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Seat {
    #[default]
    Empty,
    Taken {
        team: u8,
        name: Option<String>,
    },
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub players: u16,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    #[serde(flatten)]
    pub limits: Limits,
    pub seat: Seat,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    pub peers: Vec<SocketAddr>,
    pub host: Option<IpAddr>,
    pub password: CString,
    pub rules: Rules,
}

#[derive(Serialize, Deserialize)]
pub struct Joined(pub SocketAddr);
#[derive(Serialize, Deserialize)]
struct Chime;

pub struct Slow;

fn beat<const WHO: u64>(time: &Time, beats: &mut Beats) {
    beats.add(WHO << 32 | time.frame());
}

#[expect(clippy::ref_option, reason = "that is the type of the resource")]
fn greet(joined: EventReader<Joined>, host: &Option<IpAddr>, lobby: &mut Lobby) {
    lobby.peers.extend(joined.iter().map(|joined| joined.0));
    lobby.host = *host;
}

const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

helios::plugin! {
    #[save]
    plugin Tower;
    needs { Beats }
    stage ring { pass { beat::<7> if every(millis(130)) } }
}

gameloop! {
    #[save]
    #[dynamic(ClockworkTwin)]
    pub struct Clockwork;
    fn update(#[record] host: &Option<IpAddr>);
    resources { Beats, Lobby }
    events { extern frame Joined[2], stream Chime[16] }
    use Tower;

    pre {
        pass { greet, beat::<1> if every(millis(30)), beat::<2> if every(millis(70)) }
        pass if every(millis(110)) { beat::<3> if !every(millis(20)) || every(millis(50)) }
        pass {
            |mut count: Local<u64>, beats: &mut Beats| { *count += 3; beats.add(*count) },
            |mut count: Local<u64>, beats: &mut Beats| { *count += 5; beats.add(*count) },
        }
    }
    main fixed(hz = 50) {
        pass { beat::<4> if every(millis(100)), beat::<5> if on_event::<Chime> }
    }
    phase slow fixed(hz = 20, pace = Slow) { pass { beat::<6> if every(millis(200)) } }
    post {
        pass if every(millis(90)) { |mut chimes: EventWriter<Chime>| chimes.push(Chime) }
        Tower::ring
    }
}

pub fn lobby() -> Lobby {
    let seat = Seat::Taken { team: 2, name: Some("Ada".into()) };
    Lobby {
        peers: vec!["10.0.0.7:4000".parse().unwrap(), "[fe80::1]:4001".parse().unwrap()],
        host: Some([10, 0, 0, 1].into()),
        password: c"open".into(),
        rules: Rules { limits: Limits { players: 8 }, seat },
    }
}

/// The loop after 52 frames, with every timer under way, and the recording that led there.
pub fn wound() -> (Clockwork, Vec<u8>) {
    let (Lobby { peers, host, password, rules }, mut game) = (lobby(), Clockwork::new());
    *game.resource_mut() = Lobby { password, rules, ..Lobby::default() };
    let mut game = Recorder::new(game, Vec::new()).unwrap();
    for frame in 0..52 {
        match frame {
            5 | 30 => game.send(Joined(peers[frame / 30])).unwrap(),
            17 => game.edit(|game| game.resource_mut::<Pace<Slow>>().set_hz(25)).unwrap(),
            23 => game.edit(|game| game.resource_mut::<Pace<Slow>>().set_speed(0.75)).unwrap(),
            _ => {}
        }
        game.run_frame(millis(7), (&host.filter(|_| frame > 9),)).unwrap();
    }
    let (game, file) = game.finish();
    (game, file.unwrap())
}

/// The digest after some more frames.
pub fn later_beats(game: &mut impl for<'a> helios::Runs<(&'a Option<IpAddr>,), ()>) -> u64 {
    (0..100).for_each(|_| game.run_frame(millis(9), (&None,)));
    game.try_resource::<Beats>().unwrap().0
}
