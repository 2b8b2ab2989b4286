use std::fmt::Debug;

use helios::prelude::*;

use super::Log;

/// An event or command that a number tells from others of its type.
pub trait Numbered: Debug {
    const NAME: &str;
    fn new(number: u32) -> Self;
    fn number(&self) -> u32;
}

macro_rules! numbered {
    ($($name:ident),+) => {$(
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name(pub u32);

        impl Numbered for $name {
            const NAME: &str = stringify!($name);

            fn new(number: u32) -> Self {
                Self(number)
            }

            fn number(&self) -> u32 {
                self.0
            }
        }
    )+};
}

numbered!(Hit, Died, Key, Sound, Flash, Bonus, Spawn, Damage);

impl Spawn {
    pub fn execute(self, log: &mut Log) {
        log.note(format_args!("{self:?}"));
    }
}

impl Damage {
    pub fn execute(self, log: &mut Log) {
        log.note(format_args!("{self:?}"));
    }
}

/// A manager that shows every flush.
#[derive(Clone, Default)]
pub struct Janitor;

impl Janitor {
    pub fn flush(log: &mut Log) {
        log.note("flush");
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score(pub u32);

/// What the condition `is_open` answers.
#[derive(Clone, Default)]
pub enum Gate {
    #[default]
    Closed,
    Open,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, State)]
pub enum Mode {
    #[default]
    Title,
    Running,
    Paused,
    GameOver,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, State)]
pub enum Weather {
    #[default]
    Clear,
    Rain,
}

/// Names a pace. A name needs no derive, and need not be `Send`.
pub struct Sim(std::marker::PhantomData<*const ()>);
