//! 10,000 events of 16 bytes, pushed singly, with 2 readers.

use helios::prelude::*;

use crate::work::{Digest, Seed, Sink};
use crate::{Contender, Simulation, impl_simulation};

const EVENTS: u32 = 10_000;
const CAPACITY: usize = EVENTS as usize;

pub struct Contact {
    first: u32,
    second: u32,
    impulse: u64,
}

const _: () = assert!(size_of::<Contact>() == 16);

#[inline]
fn emit(&Seed(seed): &Seed, contacts: &mut impl Sink<Contact>) {
    for index in 0..EVENTS {
        let impulse = u64::from(seed) + u64::from(index);
        contacts.put(Contact { first: index, second: index ^ seed, impulse });
    }
}

#[inline]
fn absorb_pairs<'a>(contacts: impl IntoIterator<Item = &'a Contact>, digest: &mut Digest) {
    let pairs = contacts.into_iter().map(|contact| contact.first.wrapping_add(contact.second));
    digest.absorb(pairs.fold(0, u32::wrapping_add).into());
}

#[inline]
fn absorb_impulses<'a>(contacts: impl IntoIterator<Item = &'a Contact>, digest: &mut Digest) {
    digest.absorb(contacts.into_iter().map(|contact| contact.impulse).sum());
}

fn refill(seed: &Seed, contacts: &mut Vec<Contact>) {
    contacts.clear();
    emit(seed, contacts);
}

fn read_pairs_of_vec(contacts: &[Contact], digest: &mut Digest) {
    absorb_pairs(contacts, digest);
}

fn read_impulses_of_vec(contacts: &[Contact], digest: &mut Digest) {
    absorb_impulses(contacts, digest);
}

struct HandWritten {
    seed: Seed,
    digest: Digest,
    contacts: Vec<Contact>,
}

impl HandWritten {
    fn new() -> Self {
        let contacts = Vec::with_capacity(CAPACITY);
        Self { seed: Seed::default(), digest: Digest::default(), contacts }
    }
}

impl Simulation for HandWritten {
    fn frame(&mut self, _: Duration) {
        self.seed.advance();
        refill(&self.seed, &mut self.contacts);
        read_pairs_of_vec(&self.contacts, &mut self.digest);
        read_impulses_of_vec(&self.contacts, &mut self.digest);
    }

    fn checksum(&self) -> u64 {
        self.digest.0
    }
}

fn write(seed: &Seed, mut contacts: EventWriter<Contact>) {
    emit(seed, &mut contacts);
}

fn read_pairs(contacts: EventReader<Contact>, digest: &mut Digest) {
    absorb_pairs(contacts, digest);
}

fn read_impulses(contacts: EventReader<Contact>, digest: &mut Digest) {
    absorb_impulses(contacts, digest);
}

gameloop! {
    #[dynamic(Dynamic)]
    struct Static;

    resources { Seed, Digest }
    events { pass Contact[CAPACITY] }

    main {
        pass { Seed::advance, write }
        commit
        pass { read_pairs, read_impulses }
    }
}

impl_simulation!(Static, Dynamic => |game| game.resource::<Digest>().0);

#[cfg(feature = "peers")]
mod peers {
    use super::{CAPACITY, Contact, absorb_impulses, absorb_pairs, emit, refill};
    use crate::Simulation;
    use crate::peers::{Bevy, Peer, Read, Reader, Write, Writer, seeded};
    use crate::work::{Digest, Seed};

    pub fn bevy() -> Box<dyn Simulation> {
        let mut peer = seeded::<Bevy>();
        peer.register::<Contact>();
        peer.add(|seed: Read<Seed>, mut contacts: Writer<Contact>| emit(&seed, &mut contacts));
        peer.add(|mut contacts: Reader<Contact>, mut digest: Write<Digest>| {
            absorb_pairs(contacts.read().map(|contact| &contact.0), &mut digest);
        });
        peer.add(|mut contacts: Reader<Contact>, mut digest: Write<Digest>| {
            absorb_impulses(contacts.read().map(|contact| &contact.0), &mut digest);
        });
        peer.finish_with_digest()
    }

    pub fn with_vecs<P: Peer>() -> Box<dyn Simulation> {
        let mut peer = seeded::<P>();
        peer.insert(Vec::<Contact>::with_capacity(CAPACITY));
        peer.add_ref_mut(refill);
        peer.add_ref_mut(|contacts: &Vec<Contact>, digest| absorb_pairs(contacts, digest));
        peer.add_ref_mut(|contacts: &Vec<Contact>, digest| absorb_impulses(contacts, digest));
        peer.finish_with_digest()
    }
}

pub fn build(contender: Contender) -> Box<dyn Simulation> {
    contend!(contender, new())
}
