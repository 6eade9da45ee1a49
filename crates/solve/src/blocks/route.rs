//! Fills in the walks between pushes.

use super::floor::{Floor, Heading, Spot, opposite};
use super::meter::Meter;
use super::{Move, Stop};

pub struct Push {
    pub from: Spot,
    pub to: Spot,
}

pub fn moves(
    floor: &Floor,
    pushes: &[Push],
    most_bytes: usize,
    meter: &mut Meter,
) -> Result<Vec<Move>, Stop> {
    let mut has_block = vec![false; floor.len()];
    floor.blocks.iter().for_each(|&block| has_block[block] = true);
    let mut towards_stand: Vec<Option<Heading>> = vec![None; floor.len()];
    let mut seen = Vec::new();
    let mut pusher = floor.pusher;
    let mut moves = Vec::new();
    for &Push { from, to } in pushes {
        let heading = floor.heading(from, to);
        let stand = floor.step(from, opposite(heading));
        // Spreading from the far end lets the walk be read off in order.
        seen.push(stand);
        towards_stand[stand] = Some(heading);
        let mut done = 0;
        while towards_stand[pusher].is_none() {
            for outwards in 0..4 {
                if let Some(next) = floor.neighbour(seen[done], outwards)
                    && !has_block[next]
                    && towards_stand[next].is_none()
                {
                    towards_stand[next] = Some(opposite(outwards));
                    seen.push(next);
                }
            }
            done += 1;
        }
        while let Some(heading) = towards_stand[pusher] {
            moves.push(Move { dir: floor.dir(heading), pushes: pusher == stand });
            pusher = floor.step(pusher, heading);
        }
        if size_of_val(moves.as_slice()) > most_bytes {
            return Err(Stop::GaveUp);
        }
        has_block.swap(from, to);
        meter.spend(10 * seen.len())?;
        seen.drain(..).for_each(|spot| towards_stand[spot] = None);
    }
    Ok(moves)
}
