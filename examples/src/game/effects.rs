//! Shock waves, floating points, banners and screen shake, written as objects on `helios::tick`.

use glam::Vec2;
use helios::prelude::*;
use helios::save::Save;
use helios::tick::{Adapter, Component, Context, EntityId, Scene, Tick};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::body::ARENA;
use super::combat::Explosion;
use super::palette::{self, Rgb};
use super::waves::WaveStarted;

helios::plugin! {
    /// Shows an effect for each explosion and each wave.
    pub plugin Overlays;
    resources { Effects }
    events {
        amend Explosion => [Effects::explode],
        amend WaveStarted => [Effects::announce],
    }
    commands { Expire[Effects::CAPACITY] => Effects::remove }
    stage animate { pass { Effects::update } }
    stage clear { Effects::clear }
}

/// What an [`Effect`] shows.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Look {
    /// A ring that grows to this radius.
    Shockwave(f32),
    /// The points for a kill.
    Points(u32),
    /// The number of a new wave.
    Banner(u32),
}

/// Something that shows for a moment.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Effect {
    /// What it shows.
    pub look: Look,
    /// Where.
    pub position: Vec2,
    /// In which colour.
    pub colour: Rgb,
    /// Runs from zero to one over its life.
    pub progress: f32,
}

/// The command to remove an effect that has run its course.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Expire(EntityId);

impl Tick<CommandWriter<'_, Expire>> for Effect {
    fn tick(&mut self, delta: Duration, _: &mut Context<CommandWriter<Expire>>) {
        let seconds = match self.look {
            Look::Shockwave(_) => 0.5,
            Look::Points(_) => 0.9,
            Look::Banner(_) => 2.0,
        };
        self.progress = (self.progress + delta.as_secs_f32() / seconds).min(1.0);
    }

    fn post_tick(&mut self, context: &mut Context<CommandWriter<Expire>>) {
        if self.progress >= 1.0
            && let Some(id) = context.entity()
        {
            context.push(Expire(id));
        }
    }
}

/// A component that carries its effect along at this velocity.
#[derive(Debug, Serialize, Deserialize)]
struct Drift(Vec2);

impl<C> Component<Effect, C> for Drift {
    fn tick(&mut self, effect: &mut Effect, delta: Duration, _: &mut Context<C>) {
        effect.position += self.0 * delta.as_secs_f32();
    }
}

/// A camera shake, which knows nothing of helios.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Shake {
    strength: f32,
    seconds: f32,
}

impl Shake {
    fn update(&mut self, seconds: f32) {
        self.strength *= (-7.0 * seconds).exp();
        self.seconds = (self.seconds + seconds) % 60.0;
    }
}

/// All effects.
#[derive(Debug)]
pub struct Effects(Objects);

type Objects = Scene<Adapter<Shake>, Effect, Drift>;

impl Default for Effects {
    fn default() -> Self {
        let shake = Adapter::new(Shake::default(), Shake::update);
        Self(Scene::new(shake, Self::CAPACITY, Self::CAPACITY))
    }
}

/// What a save has of the [`Effects`].
pub struct SavedEffects(<Objects as Save>::Decoded);

/// The scene keeps the function of its adapter.
impl Save for Effects {
    type Decoded = SavedEffects;

    fn encode<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.encode(serializer)
    }

    fn decode<'de, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<Self::Decoded, D::Error> {
        self.0.decode(deserializer).map(SavedEffects)
    }

    fn apply(&mut self, saved: Self::Decoded) {
        self.0.apply(saved.0);
    }
}

impl Effects {
    /// The most effects that show at once.
    pub const CAPACITY: usize = 128;

    /// The effects that show now.
    pub fn iter(&self) -> impl Iterator<Item = &Effect> {
        self.0.entities().map(|(_, effect)| effect)
    }

    /// How far the shaking has moved the picture.
    pub fn camera_offset(&self) -> Vec2 {
        let Shake { strength, seconds } = *self.0.module;
        Vec2::new((71.0 * seconds).sin(), (53.0 * seconds).cos()) * strength
    }

    /// Shows an explosion's shock wave and points, and shakes the picture.
    fn explode(&mut self, &Explosion { position, radius, colour, points }: &Explosion) {
        self.0.module.strength = self.0.module.strength.max(radius * radius / 160.0).min(18.0);
        self.show(Look::Shockwave(4.0 * radius), position, colour);
        if let Some(points) = points
            && let Some(label) = self.show(Look::Points(points), position, palette::GOLD)
            && let Ok(drift) = self.0.attach(label, Drift(Vec2::NEG_Y * 50.0))
        {
            self.0.switches_mut().enable(drift);
        }
    }

    /// Shows a new wave's banner.
    fn announce(&mut self, &WaveStarted(wave): &WaveStarted) {
        self.show(Look::Banner(wave), ARENA * Vec2::new(0.5, 0.25), palette::WHITE);
    }

    /// Ticks the effects.
    fn update(&mut self, time: &Time, mut expired: CommandWriter<Expire>) {
        self.0.update(time, &mut expired);
    }

    /// Handles [`Expire`].
    fn remove(&mut self, Expire(id): Expire) {
        self.0.remove(id);
    }

    /// Removes every effect.
    fn clear(&mut self) {
        self.0.clear();
    }

    /// In a scene that is already full, nobody will miss one more effect.
    fn show(&mut self, look: Look, position: Vec2, colour: Rgb) -> Option<EntityId> {
        let id = self.0.add(Effect { look, position, colour, progress: 0.0 }).ok()?;
        self.0.switches_mut().enable(id);
        Some(id)
    }
}
