//! The rules know no "down": a top-down game is a world without gravity.

use mattock_sim::{Cell, Dice, Dir, Gait, Id, Input, Kind, KindId, Rules, TILE, Terrain, World};

const WALL: KindId = KindId(1);
const BLOCK: KindId = KindId(2);
const STATUE: KindId = KindId(3);

/// Asks the block `B` to move a tile, half a tile at a time, and draws the result. Rows end at `/`.
fn push(map: &str, dir: Dir) -> String {
    let solid = Kind { solid: true, ..Kind::default() };
    let kinds = vec![Kind::default(), solid.clone(), Kind { pushable: true, ..solid.clone() }, solid];
    let rows: Vec<_> = map.split('/').collect();
    let mut terrain = Terrain::new(rows[0].len() as i32, rows.len() as i32);
    let symbol = |cell: Cell| rows[cell.y as usize].as_bytes()[cell.x as usize];
    let cells: Vec<_> = terrain.bounds().cells().collect();
    cells.iter().filter(|&&cell| symbol(cell) == b'#').for_each(|&cell| terrain.set(cell, WALL));

    let mut world = World::new(Rules::new(kinds, 2, Vec::new()).into(), terrain, 8, Dice::new(0));
    let mut place = |cell, kind| Some((symbol(cell), world.edit().place(kind, cell, Dir::Down)?));
    let kind_of = |cell| {
        [(b'B', BLOCK), (b'b', BLOCK), (b'S', STATUE)].into_iter().find(|(known, _)| *known == symbol(cell))
    };
    let things: Vec<(u8, Id)> = cells.iter().filter_map(|&cell| place(cell, kind_of(cell)?.1)).collect();
    let (_, pushed) = *things.iter().find(|(symbol, _)| *symbol == b'B').unwrap_or(&things[0]);
    for _ in 0..2 {
        world.edit().push(pushed, dir, Gait::at_once(TILE / 2), pushed);
        world.step(Input::empty());
    }

    let drawn = |&cell: &Cell| match things.iter().find(|(_, id)| world[*id].pos == cell.centre()) {
        Some((symbol, _)) => *symbol as char,
        None if symbol(cell) == b'#' => '#',
        None => '.',
    };
    cells
        .chunks(rows[0].len())
        .map(|row| row.iter().map(drawn).collect::<String>())
        .collect::<Vec<_>>()
        .join("/")
}

#[test]
fn a_block_goes_any_way_that_it_is_pushed() {
    assert_eq!(push(".../.B./...", Dir::Up), ".B./.../...");
    assert_eq!(push(".../.B./...", Dir::Down), ".../.../.B.");
    assert_eq!(push(".../.B./...", Dir::Left), ".../B../...");
}

#[test]
fn the_answer_is_no_for_a_wall_a_second_block_or_a_thing_that_is_not_pushable() {
    assert_eq!(push("B#.", Dir::Right), "B#.");
    assert_eq!(push("Bb.", Dir::Right), "Bb.");
    assert_eq!(push("S..", Dir::Right), "S..");
}

#[test]
fn what_merely_lies_north_of_a_block_is_not_carried() {
    assert_eq!(push("b../B..", Dir::Right), "b../.B.");
}
