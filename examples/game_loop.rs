//! A small platformer. The player stands still on slopes, keeps to the ground, jumps out of a
//! V-shaped pit and up through a one-way platform, and is seen or not by a guard. A lift carries
//! one player, and crushes another.

use glam::{Vec2, vec2};
use polyhit::{Capsule, Error, Polygon, Pose, ShapeIndex};

const FRAME: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 30.0;
const RUN_SPEED: f32 = 5.0;
const JUMP_SPEED: f32 = 14.0;
/// The cosine of the steepest slope that can be stood on, about 45 degrees.
const WALKABLE: f32 = 0.7;
/// How far below a running player the ground is still followed.
const SNAP: f32 = 0.2;
const GUARD: Vec2 = vec2(24.0, 0.8);

/// The surface from left to right: a plateau, a 30 degree slope, a steep pit, a floor and a wall.
const SURFACE: [[f32; 2]; 9] = [
    [0.0, 3.0],
    [3.0, 3.0],
    [8.2, 0.0],
    [12.0, 0.0],
    [13.0, -2.0],
    [14.0, 0.0],
    [25.0, 0.0],
    [25.0, 9.0],
    [26.0, 9.0],
];

/// The height of the one-way platform's top.
const PLATFORM_TOP: f32 = 2.5;
/// The indices in the level of the one-way platform and of the lift.
const PLATFORM: usize = 0;
const LIFT: usize = 1;

type Level = ShapeIndex<Polygon<f32>>;

/// The lift, whose underside is at `height`.
fn build_lift(height: f32) -> Result<Polygon<f32>, Error> {
    Polygon::rectangle([22.0, height + 0.25], [2.0, 0.5], 0.0)
}

/// The platform, the lift, and one convex block under each stretch of the surface.
fn build_level() -> Result<Level, Error> {
    let platform = Polygon::rectangle([18.0, PLATFORM_TOP - 0.1], [3.0, 0.2], 0.0);
    let stretches = SURFACE.windows(2).filter(|ends| ends[0][0] < ends[1][0]);
    let blocks = stretches
        .map(|ends| Polygon::new([ends[0], ends[1], [ends[1][0], -5.0], [ends[0][0], -5.0]]));
    [platform, build_lift(4.0)].into_iter().chain(blocks).collect()
}

struct Player {
    /// Given about its own origin, which is at its feet.
    shape: Capsule<f32>,
    position: Vec2,
    rise_speed: f32,
    /// The normal of the ground, unless the player is in the air.
    ground: Option<Vec2>,
    is_crushed: bool,
}

impl Player {
    fn new(position: Vec2) -> Result<Self, Error> {
        let shape = Capsule::new(vec2(0.0, 0.4), vec2(0.0, 1.2), 0.4)?;
        Ok(Self { shape, position, rise_speed: 0.0, ground: None, is_crushed: false })
    }

    /// One frame. `run` is -1, 0 or 1.
    fn update(&mut self, level: &Level, run: f32, jump: bool) -> Result<(), Error> {
        match self.ground {
            Some(_) if jump => (self.ground, self.rise_speed) = (None, JUMP_SPEED),
            // On the ground there is no gravity, so an idle player does not creep downhill.
            // The slide still runs, so that a rising lift pushes the player up.
            Some(normal) => {
                self.slide(level, -normal.perp() * run * RUN_SPEED * FRAME);
                self.land(level, SNAP)?;
            }
            None => {
                self.slide(level, vec2(run * RUN_SPEED * FRAME, 0.0));
                self.rise_speed -= GRAVITY * FRAME;
                let rise = self.rise_speed * FRAME;
                if rise >= 0.0 || !self.land(level, -rise)? {
                    self.slide(level, vec2(0.0, rise));
                }
            }
        }
        Ok(())
    }

    /// The obstacles. The one-way platform is one only while the player's feet are above it.
    fn build_filter(&self) -> impl Fn(usize) -> bool + use<> {
        let is_above_platform = self.position.y >= PLATFORM_TOP - SNAP;
        move |index| index != PLATFORM || is_above_platform
    }

    fn slide(&mut self, level: &Level, motion: Vec2) {
        let slide = level.slide(&self.shape, self.position, motion, self.build_filter());
        self.position = slide.position.into();
        self.is_crushed |= slide.is_crushed();
    }

    /// Drops straight onto any ground that is within `reach`, and tells whether there was some.
    fn land(&mut self, level: &Level, reach: f32) -> Result<bool, Error> {
        let (body, drop) = (self.shape.posed(Pose::translation(self.position))?, vec2(0.0, -reach));
        self.ground = None;
        if let Some((_, hit)) = level.sweep(&body, drop, self.build_filter()) {
            if hit.normal[1] > WALKABLE {
                self.slide(level, drop * hit.time);
                self.ground = Some(hit.normal.into());
            } else if level.slide(&self.shape, self.position, drop, self.build_filter()).position
                == self.position.to_array()
            {
                // Two steep sides that hold the player between them are ground too.
                self.ground = Some(Vec2::Y);
            }
        }
        if self.ground.is_some() {
            self.rise_speed = 0.0;
        }
        Ok(self.ground.is_some())
    }
}

/// Plays for ten seconds, and gives the player's last position.
fn play() -> Result<Vec2, Error> {
    let (level, mut player) = (build_level()?, Player::new(vec2(1.0, 4.0))?);
    let mut was_seen = false;
    for frame in 0..600 {
        // The player waits on the slope and in the pit, and then jumps out.
        let run = if matches!(frame, 60..120 | 220..300) { 0.0 } else { 1.0 };
        player.update(&level, run, frame == 300)?;

        let head = player.position + vec2(0.0, 1.4);
        let is_seen = level.cast_ray(GUARD, head - GUARD, 1.0, |_| true).is_none();
        if frame % 60 == 0 || is_seen != was_seen {
            let footing = if player.ground.is_some() { "on the ground" } else { "in the air" };
            let sight = if is_seen { "in the guard's sight" } else { "hidden" };
            println!(
                "{:.2} s: at {:.2}, {footing}, {sight}",
                frame as f32 * FRAME,
                player.position
            );
        }
        was_seen = is_seen;
    }
    Ok(player.position)
}

/// Lowers the lift to the floor and raises it again, with one player on it and one under it.
fn run_lift() -> Result<[Player; 2], Error> {
    let mut level = build_level()?;
    let mut players = [Player::new(vec2(22.0, 4.5))?, Player::new(vec2(22.0, 0.0))?];
    for frame in -180..180_i16 {
        level.replace(LIFT, build_lift(1.0 + f32::from(frame.abs()) * FRAME)?);
        for player in players.iter_mut().filter(|player| !player.is_crushed) {
            player.update(&level, 0.0, false)?;
        }
    }
    Ok(players)
}

fn main() -> Result<(), Error> {
    println!("The run ends at {:.2}", play()?);
    for (name, player) in ["on", "under"].into_iter().zip(run_lift()?) {
        let state = if player.is_crushed { "crushed" } else { "unharmed" };
        println!("The player {name} the lift is {state} at {:.2}", player.position);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dropped_at(level: &Level, x: f32) -> Player {
        let mut player = Player::new(vec2(x, 4.0)).unwrap();
        (0..120).for_each(|_| player.update(level, 0.0, false).unwrap());
        assert!(player.ground.is_some());
        player
    }

    #[test]
    fn the_player_crosses_the_level_to_the_far_wall() {
        assert!(play().unwrap().abs_diff_eq(vec2(24.6, 0.0), 1e-4));
    }

    #[test]
    fn an_idle_player_stays_where_it_lands_on_a_slope() {
        let level = build_level().unwrap();
        let mut player = dropped_at(&level, 5.0);
        let landing = player.position;
        (0..600).for_each(|_| player.update(&level, 0.0, false).unwrap());
        assert!(player.position == landing && (landing.x - 5.0).abs() < 1e-4);
    }

    #[test]
    fn a_running_player_keeps_to_the_ground_downhill_and_uphill() {
        let level = build_level().unwrap();
        let mut player = dropped_at(&level, 1.0);
        for (run, end) in [(1.0, 9.0..11.0), (-1.0, 0.5..1.5)] {
            for _ in 0..115 {
                player.update(&level, run, false).unwrap();
                let body = player.shape.posed(Pose::translation(player.position)).unwrap();
                assert!(player.ground.is_some() && level.nearest(&body).next().unwrap().1 < 1e-4);
            }
            assert!(end.contains(&player.position.x), "{}", player.position);
        }
    }

    #[test]
    fn the_lift_carries_one_player_and_crushes_the_other() {
        let [rider, victim] = run_lift().unwrap();
        assert!(!rider.is_crushed && rider.position.abs_diff_eq(vec2(22.0, 4.5 - FRAME), 1e-4));
        assert!(victim.is_crushed && victim.position == vec2(22.0, 0.0));
    }

    #[test]
    fn the_player_jumps_up_through_the_platform_and_lands_on_it() {
        let (level, mut player) = (build_level().unwrap(), Player::new(vec2(18.0, 0.0)).unwrap());
        (0..120).for_each(|frame| player.update(&level, 0.0, frame == 10).unwrap());
        assert!(player.position.abs_diff_eq(vec2(18.0, PLATFORM_TOP), 1e-4) && !player.is_crushed);
    }

    #[test]
    fn the_player_jumps_out_of_the_pit() {
        let level = build_level().unwrap();
        let mut player = dropped_at(&level, 12.7);
        assert!(player.position.y < -1.0);
        (0..90).for_each(|frame| player.update(&level, 1.0, frame == 0).unwrap());
        assert!(player.position.x > 15.0 && player.ground.is_some());
    }
}
