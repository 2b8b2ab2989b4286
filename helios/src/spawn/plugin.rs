use super::{Despawn, Handle, PlanConfirmed, Pool, ScheduledPlan, Spawn, SpawnManager};

/// The plans that can wait for one flush, which is how many rules can fire together.
const PLANS: usize = 16;

crate::plugin! {
    /// A plugin with a [`Pool<E>`] of `N`, and all that fills and empties it.
    ///
    /// | It owns | Capacity |
    /// |---|---|
    /// | [`Pool<E>`] and its [`SpawnManager<E>`] | `N` |
    /// | The commands [`Spawn<E>`] and [`Despawn<Handle<E>>`] | `N` each |
    /// | The command [`ScheduledPlan<E>`], and the held frame event [`PlanConfirmed<E>`] | 16 each |
    ///
    /// It has no stages. `amend` raises a capacity, or lets the host submit a command.
    ///
    /// ```
    /// use helios::prelude::*;
    /// use helios::spawn::{Pool, Spawn};
    ///
    /// struct Bullet;
    ///
    /// gameloop! {
    ///     use helios::spawn::Spawning<Bullet, 100>;
    ///     main { pass { |mut spawns: CommandWriter<Spawn<Bullet>>| spawns.push(Spawn(Bullet)) } }
    /// }
    ///
    /// let mut game = GameLoop::new();
    /// game.update(Duration::ZERO);
    /// assert_eq!(game.resource::<Pool<Bullet>>().len(), 1);
    /// ```
    pub plugin Spawning<E, const N: usize>;

    resources { Pool<E> = Pool::new(N) }
    events { frame PlanConfirmed<E>[PLANS, hold] }
    commands {
        Spawn<E>[N] => SpawnManager::<E>::spawn,
        Despawn<Handle<E>>[N] => SpawnManager::<E>::despawn,
        ScheduledPlan<E>[PLANS] => SpawnManager::<E>::plan,
    }
    managers { SpawnManager<E> = SpawnManager::new(2 * N + PLANS) }
}
