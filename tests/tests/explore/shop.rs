//! The game that the tests of settings share. Its gold runs out.

use helios::explore::Explorer;
use helios::explore::proptest::prelude::*;
use helios::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct Buy(pub u8);

#[derive(Serialize, Deserialize)]
pub struct Gold(pub i32);

#[derive(Serialize, Deserialize)]
struct Alarm;

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
enum Door {
    Open,
    Shut,
}

fn sell(orders: EventReader<Buy>, gold: &mut Gold) {
    gold.0 -= orders.iter().map(|order| i32::from(order.0)).sum::<i32>();
}

fn guard(mut alarms: EventWriter<Alarm>) {
    alarms.push(Alarm);
}

fn listen(_: EventReader<Alarm>) {}

gameloop! {
    #[save]
    pub struct Shop;
    fn new(gold: i32);
    resources { Gold = Gold(gold) }
    states { Door = Door::Open }
    events { extern frame Buy[2], frame Alarm[1] }
    main { pass { sell, listen } pass(Door::Shut) { guard } }
}

pub const RICH: i32 = 1_000_000;

pub fn orders() -> impl Strategy<Value = Buy> {
    (0..50_u8).prop_map(Buy)
}

pub fn is_solvent(shop: &Shop) -> bool {
    shop.resource::<Gold>().0 >= 0
}

pub fn explorer(gold: i32) -> Explorer<'static, Shop> {
    Explorer::new(move || Shop::new(gold)).send(orders()).invariant("no debt", is_solvent)
}
