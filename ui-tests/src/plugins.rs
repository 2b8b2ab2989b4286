//! Plugins in a crate of their own, as their users meet them.

use helios::prelude::*;
use helios::{Local, plugin};

use crate::{Hit, Score, animate, collide, score};

pub struct Gravity;
pub struct Floor(pub f32);
pub struct Contact;
pub struct Canvas;

fn fall(_: &Gravity, mut contacts: EventWriter<Contact>) {
    contacts.push(Contact);
}

plugin! {
    pub plugin Physics<const MAX: usize>;
    fn new(floor: f32);
    needs { Gravity }
    resources { Floor = Floor(floor) }
    events { pass Contact[MAX, drop] }
    stage step fixed { pass { fall } }
    stage draw needs { Canvas } { pass { |_: &mut Canvas| {} } }
    stage reset { animate }
}

plugin! {
    pub plugin Weapons;
    needs { event Hit }
    stage step { pass { collide } }
}

plugin! {
    pub plugin Scoring;
    needs { event Hit }
    resources { Score }
    stage step { pass { score } }
}

plugin! {
    pub plugin Blinking;
    stage step { pass { |_: Local<bool>| {} } }
}
