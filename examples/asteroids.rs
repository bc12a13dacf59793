//! Spinning rocks that collide. Each frame poses the models with `as_posed`, which computes no
//! vertices, indexes them, and separates the pairs that overlap.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use polyhit::{Error, Polygon, Pose, ShapeIndex};

const TIME_STEP: f32 = 1.0 / 60.0;

struct Rock<'a> {
    /// The outline in local coordinates, which many rocks share.
    model: &'a Polygon<f32>,
    position: Vec2,
    velocity: Vec2,
    angle: f32,
    angular_velocity: f32,
}

/// Advances the rocks by one frame, and returns the number of pairs that overlapped.
fn simulate_frame(rocks: &mut [Rock<'_>]) -> Result<usize, Error> {
    for rock in rocks.iter_mut() {
        rock.position += rock.velocity * TIME_STEP;
        rock.angle += rock.angular_velocity * TIME_STEP;
    }
    let posed = rocks.iter().map(|rock| rock.model.as_posed(Pose::new(rock.position, rock.angle)));
    let index: ShapeIndex<_> = posed.collect::<Result<_, _>>()?;

    let mut contact_count = 0;
    for (i, j) in index.pairs() {
        // Rocks that only touch have no penetration.
        let Some(contact) = index[i].penetration(&index[j]) else { continue };
        let (normal, half_push) = (Vec2::from(contact.normal), Vec2::from(contact.push()) / 2.0);
        // Equal masses that approach each other exchange their velocities along the normal.
        let impulse = normal * (rocks[i].velocity - rocks[j].velocity).dot(normal).max(0.0);
        rocks[i].position -= half_push;
        rocks[j].position += half_push;
        rocks[i].velocity -= impulse;
        rocks[j].velocity += impulse;
        contact_count += 1;
    }
    Ok(contact_count)
}

/// Polygons of 5 to 12 vertices on an ellipse.
fn build_models() -> Result<Vec<Polygon<f32>>, Error> {
    let build_model = |vertex_count: u8| {
        let angles = (0..vertex_count).map(|k| TAU * f32::from(k) / f32::from(vertex_count));
        Polygon::new(angles.map(|angle| Vec2::from_angle(angle) * vec2(1.0, 0.7)))
    };
    (5..=12).map(build_model).collect()
}

/// A grid of 10 by 10 rocks that move towards its center.
fn spawn_rocks(models: &[Polygon<f32>]) -> Vec<Rock<'_>> {
    let spawn_rock = |(index, model): (u8, _)| {
        let position = 3.0 * (vec2(f32::from(index % 10), f32::from(index / 10)) - 4.5);
        let angular_velocity = f32::from(index % 7) - 3.0;
        Rock { model, position, velocity: -0.3 * position, angle: 0.0, angular_velocity }
    };
    (0..100).zip(models.iter().cycle()).map(spawn_rock).collect()
}

fn main() -> Result<(), Error> {
    let models = build_models()?;
    let mut rocks = spawn_rocks(&models);
    for second in 1..=5 {
        let contact_count =
            (0..60).map(|_| simulate_frame(&mut rocks)).sum::<Result<usize, _>>()?;
        println!("second {second}: {contact_count} contacts");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rocks_that_collide_rebound_and_separate() {
        let models = build_models().unwrap();
        let mut rocks = [(0, -1.0), (7, 1.0)].map(|(index, side)| Rock {
            model: &models[index],
            position: vec2(2.0 * side, 0.0),
            velocity: vec2(-2.0 * side, 0.0),
            angle: 0.0,
            angular_velocity: side,
        });
        let contact_counts: Vec<usize> =
            (0..120).map(|_| simulate_frame(&mut rocks).unwrap()).collect();
        assert!(contact_counts.contains(&1) && contact_counts.ends_with(&[0; 30]));
        let [left, right] = rocks;
        assert!(left.velocity.x < 0.0 && right.velocity.x > 0.0);
        assert!(left.position.x < -1.0 && right.position.x > 1.0);
    }
}
