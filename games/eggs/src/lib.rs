pub mod sokoban;
