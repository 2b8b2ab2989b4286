//! A UDP socket on loopback that delays and reorders what it sends, as a real network would.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::ops::RangeInclusive;

use ggrs::{Message, NonBlockingSocket};

/// Counted in polls, of which a session makes one a frame, so that a match can run at any speed.
const DELAY: RangeInclusive<u64> = 2..=6;

pub struct SlowLink {
    socket: UdpSocket,
    polls: u64,
    held: Vec<Packet>,
    jitter: fastrand::Rng,
}

struct Packet {
    due: u64,
    to: SocketAddr,
    bytes: Vec<u8>,
}

impl SlowLink {
    /// Binds a port that the system chooses.
    pub fn bind(seed: u64) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, polls: 0, held: Vec::new(), jitter: fastrand::Rng::with_seed(seed) })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    fn release_due_packets(&mut self) {
        self.polls += 1;
        for packet in self.held.extract_if(.., |packet| packet.due <= self.polls) {
            // The session sends again what was lost.
            if let Err(error) = self.socket.send_to(&packet.bytes, packet.to) {
                eprintln!("lost a packet to {}: {error}", packet.to);
            }
        }
    }
}

impl NonBlockingSocket<SocketAddr> for SlowLink {
    fn send_to(&mut self, message: &Message, &to: &SocketAddr) {
        let bytes = postcard::to_allocvec(message).expect("a message is plain data");
        self.held.push(Packet { due: self.polls + self.jitter.u64(DELAY), to, bytes });
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.release_due_packets();
        let mut messages = Vec::new();
        let mut buffer = [0; 2048];
        loop {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, from)) => match postcard::from_bytes(&buffer[..length]) {
                    Ok(message) => messages.push((from, message)),
                    Err(error) => eprintln!("ignored a packet from {from}: {error}"),
                },
                Err(error) => {
                    if error.kind() != ErrorKind::WouldBlock {
                        eprintln!("cannot receive: {error}");
                    }
                    return messages;
                }
            }
        }
    }
}
