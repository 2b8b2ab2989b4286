//! A plugin for discs that slide and collide in a box.
//!
//! It computes in whole numbers, so that every machine gets the same result.

use glam::IVec2;
use helios::prelude::*;
use serde::{Deserialize, Serialize};

helios::plugin! {
    /// Moves up to `MAX` discs, each with a tag of the game's choice, in a box of the given size.
    pub plugin Physics<Tag: Copy, const MAX: usize>;
    fn new(size: IVec2, radius: i32);

    resources { Discs<Tag> = Discs { size, radius, all: Vec::with_capacity(MAX) } }
    events {
        pass Contact<Tag>[MAX * MAX / 2],
        stream Collided<Tag>[MAX * MAX / 2],
    }

    stage step fixed {
        pass { slide::<Tag>, bounce::<Tag>, detect::<Tag> }
        commit
        pass { resolve::<Tag> }
    }
    stage draw needs { dyn Canvas<Tag> } { pass { draw::<Tag> } }
}

/// A disc loses one part in this many of its speed in each step.
const DRAG: i32 = 64;

/// One disc. All have the same size and mass.
#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize)]
pub struct Disc<Tag> {
    /// What it is to the game.
    pub tag: Tag,
    /// Where its centre is.
    pub position: IVec2,
    /// How far it moves in a step.
    pub velocity: IVec2,
}

/// The box, and what is in it.
#[derive(Debug, Hash, Serialize, Deserialize)]
pub struct Discs<Tag> {
    size: IVec2,
    radius: i32,
    /// The discs.
    pub all: Vec<Disc<Tag>>,
}

/// Two discs have bounced off each other.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Collided<Tag>(pub Tag, pub Tag);

/// What the stage `draw` draws on.
pub trait Canvas<Tag> {
    /// Shows one disc.
    fn disc(&mut self, disc: &Disc<Tag>);
}

// What a `pub` plugin owns is `pub`. In a private module, it is still no part of the API.
use internal::Contact;
mod internal {
    /// The indices and tags of two discs that overlap.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub struct Contact<Tag>(pub(crate) [(usize, Tag); 2]);
}

fn slide<Tag>(discs: &mut Discs<Tag>) {
    for disc in &mut discs.all {
        disc.position += disc.velocity;
        // Division rounds towards zero, so every disc comes to rest.
        disc.velocity = disc.velocity * (DRAG - 1) / DRAG;
    }
}

fn bounce<Tag>(Discs { size, radius, all }: &mut Discs<Tag>) {
    for disc in all {
        let inside = disc.position.clamp(IVec2::splat(*radius), *size - *radius);
        disc.velocity = IVec2::select(inside.cmpne(disc.position), -disc.velocity, disc.velocity);
        disc.position = inside;
    }
}

fn detect<Tag: Copy>(discs: &Discs<Tag>, mut contacts: EventWriter<Contact<Tag>>) {
    let reach = i64::from(2 * discs.radius).pow(2);
    for (index, disc) in discs.all.iter().enumerate() {
        for (earlier, other) in discs.all[..index].iter().enumerate() {
            if (disc.position - other.position).as_i64vec2().length_squared() < reach {
                contacts.push(Contact([(earlier, other.tag), (index, disc.tag)]));
            }
        }
    }
}

/// Discs that are closing in trade their speeds along the line between them.
fn resolve<Tag: Copy>(
    contacts: EventReader<Contact<Tag>>,
    discs: &mut Discs<Tag>,
    mut collisions: EventWriter<Collided<Tag>>,
) {
    for &Contact([(first, first_tag), (second, second_tag)]) in contacts {
        let (a, b) = (discs.all[first], discs.all[second]);
        let line = (b.position - a.position).as_i64vec2();
        let closing = (a.velocity - b.velocity).as_i64vec2().dot(line);
        if closing > 0 {
            let push = (line * closing / line.length_squared()).as_ivec2();
            discs.all[first].velocity -= push;
            discs.all[second].velocity += push;
            collisions.push(Collided(first_tag, second_tag));
        }
    }
}

fn draw<Tag>(discs: &Discs<Tag>, canvas: &mut dyn Canvas<Tag>) {
    discs.all.iter().for_each(|disc| canvas.disc(disc));
}
