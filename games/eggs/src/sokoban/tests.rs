use mattock_sim::Cell;

use super::{Board, Entry, read_collection};

const SMALL: &str = "#####\n#@$.#\n#####";
const ROOM: &str = "######\n#    #\n# $. #\n# @* #\n#    #\n######";

fn read(text: &str) -> Vec<Entry> {
    read_collection(text.as_bytes()).unwrap()
}

fn boards(text: &str) -> Vec<Result<Board, String>> {
    read(text).into_iter().map(|entry| entry.board).collect()
}

fn board(text: &str) -> Board {
    let [board] = &boards(text)[..] else { panic!("not one board:\n{text}") };
    board.clone().unwrap()
}

fn titles(text: &str) -> Vec<String> {
    read(text).into_iter().map(|entry| entry.title.unwrap_or_default()).collect()
}

fn slc(levels: &str) -> String {
    format!("<SokobanLevels>\n<LevelCollection>\n{levels}\n</LevelCollection>\n</SokobanLevels>")
}

fn level(id: &str, rows: &str) -> String {
    format!("<Level Id=\"{id}\">\n<L>{}</L>\n</Level>", rows.replace('\n', "</L>\n<L>"))
}

#[test]
fn a_board_is_cropped_and_its_outside_is_wall() {
    let board = board("    ###\n  ###.#\n  #+$$#\n  #####");
    assert_eq!((board.width, board.height, board.player), (5, 4, Cell::new(1, 2)));
    assert_eq!(board.goals, [Cell::new(3, 1), Cell::new(1, 2)]);
    assert_eq!(board.boxes, [Cell::new(2, 2), Cell::new(3, 2)]);
    assert_eq!(board.to_string(), "#####\n###.#\n#+$$#\n#####");
}

#[test]
fn every_spelling_gives_the_same_board() {
    for text in [
        "######\n#----#\n#_b._#\n#-pB-#\n#____#\n######",
        "6#|#4-#|#-$.-#|#-@*-#|#4 #|6#",
        "2(3#)|#2(2(-))#|\n#-$.-#|#-@*-#\n#4-#|6#|",
        &ROOM.replace('\n', " \t\r\n"),
        &ROOM.replace('\n', "\r"),
        &ROOM.replace(' ', "\u{a0}"),
        &format!("\u{feff}{ROOM}\u{1a}"),
        &format!("--------\n--{}--\n--------", ROOM.replace('\n', "--\n--")),
        &slc(&level("1", ROOM)),
    ] {
        assert_eq!(board(text).to_string(), ROOM, "{text}");
    }
}

#[test]
fn decoration_and_empty_rows_stay_with_their_board() {
    assert_eq!(
        board(&format!(" * *\n-\n{SMALL}\n#####")).to_string(),
        format!("#*#*#\n#####\n{SMALL}\n#####")
    );
    assert_eq!(board(&format!("{SMALL}\n5-\nBB")).boxes.len(), 3);
}

#[test]
fn prose_and_hidden_boards_are_not_entries() {
    let header = format!(
        "##########\n#        #\n# By Bob. #\n#        #\n##########\n\nSet #2, see #3.\n-----\n* * *\n\n\
         :: #####\n:: #@$.#\n:: #####\n// ###\nComment:\n{SMALL}\nComment-End:\nComment: one line\n"
    );
    assert_eq!(boards(&format!("{header}{ROOM}\n-----\n{SMALL}")), [Ok(board(ROOM)), Ok(board(SMALL))]);
}

#[test]
fn titles_before_a_board() {
    for (written, title) in [
        ("; 0", "0"),
        (";Name", "Name"),
        ("Level 12", "Level 12"),
        ("Level 3: Bend", "Level 3: Bend"),
        ("'Name'", "Name"),
        ("Dull", "Dull"),
        ("12", "12"),
        ("#12", "#12"),
        ("## 12", "## 12"),
        ("B", "B"),
    ] {
        for gap in ["\n", "\n\n"] {
            let text = format!("{written}{gap}{SMALL}{gap}{written}{gap}{SMALL}");
            assert_eq!(titles(&text), [title, title]);
            assert_eq!(boards(&text), [Ok(board(SMALL)), Ok(board(SMALL))]);
        }
    }
}

#[test]
fn notes_and_moves_belong_to_the_board_above() {
    let text = format!(
        "Title: Set\n\n; 1\n{SMALL}\nTITLE: First\nAuthor: Ann\n\n{SMALL}\nSolution\n\nR\n\n\
         {SMALL}\nSolution\n2(lr)*[u]R\n\n{SMALL}\nComment:\nTitle: No\nComment-End:\n\nLast\n{SMALL}"
    );
    assert_eq!(titles(&text), ["First", "", "", "", "Last"]);
}

#[test]
fn an_invalid_board_keeps_its_place_and_says_why() {
    let deep = format!("{}#{}|#@$.#|5#", "(".repeat(99), ")".repeat(99));
    for (text, reason) in [
        ("#####\n#@$.\n#####", "not enclosed"),
        ("#####\n# $.#\n#####", "no player"),
        ("#####\n#   #\n#####", "no player"),
        ("######\n#@@$.#\n######", "2 players"),
        ("######\n#@$$.#\n######", "differ: 2 and 1"),
        ("###\n#@#\n###", "no box"),
        ("101#|#@$.96-#|101#", "over 100x100"),
        ("99999999999999999999999(99999(#))|#@$.#|5#", "over 100x100"),
        ("5#|#@$.#|0#", "count of 0"),
        ("5#|#@$.#|2(#", "never closed"),
        ("#####\n#@$.#\n#####3", "ends in a count"),
        (&deep, "nest too deeply"),
        ("######\n#@$x.#\n######", "stray character 'x' at column 4"),
        ("########\n#@$.oops#\n########", "stray character 'o'"),
        ("######\n#@$. #\n#oops#\n# $. #\n######", "stray character 'o'"),
        ("######\n#@$. #\n\n# $. #\n######", "blank line"),
        ("  # # # #\n # @ $ . #\n  # # # #", "Hexoban"),
        ("#####\n#@$.#\n#####\ngame: Trioban", "Trioban"),
    ] {
        for gap in ["\n\n", "\n; next\n", "\n------\n"] {
            let boards = boards(&[ROOM, text, ROOM].join(gap));
            // Under a rule, walls with no pieces are decoration of the board above.
            if gap.contains('-') && !text.contains(['@', '$']) {
                continue;
            }
            let [first, Err(error), last] = &boards[..] else { panic!("{text}\n{boards:?}") };
            assert!(error.contains(reason), "{text}\n{error}");
            assert_eq!([first, last], [&Ok(board(ROOM)); 2]);
        }
    }
}

#[test]
fn one_stray_character_anywhere_fails_only_its_own_board() {
    for (index, _) in ROOM.match_indices(|character| character != '\n') {
        for stray in ["x", "?", "é"] {
            let broken = format!("{}{stray}{}", &ROOM[..index], &ROOM[index + 1..]);
            let valid: Vec<_> =
                boards(&[SMALL, &broken, SMALL].join("\n\n")).iter().map(Result::is_ok).collect();
            assert_eq!(valid, [true, false, true], "{broken}");
        }
    }
}

#[test]
fn the_headers_game_holds_unless_a_board_names_its_own() {
    let boards = boards(&format!("Game: Hexoban\n\n{SMALL}\n\n{SMALL}\nGame: Sokoban"));
    assert_eq!(boards, [Err("the board is Hexoban, not Sokoban".into()), Ok(board(SMALL))]);
}

#[test]
fn the_largest_board_is_read() {
    let board = board("100#|#@$.95-#|97(#98-#|)100#");
    assert_eq!((board.width, board.height), (100, 100));
}

#[test]
fn encodings_do_not_change_boards() {
    let text = format!("; Café\n{ROOM}");
    let latin: Vec<u8> = text.chars().map(|character| character as u8).collect();
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_collection(&latin).unwrap()[0].board, Ok(board(ROOM)));
    assert_eq!(read_collection(&wide).unwrap(), read(&text));
}

#[test]
fn slc_honours_its_encoding_and_references_but_no_external_entity() {
    let levels = [level("Café &amp; &#233;", "#####\n#&#64;$.#\n<![CDATA[#####]]>"), level("2", "#&far;#")];
    let text = format!(
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n\
         <!DOCTYPE SokobanLevels SYSTEM \"levels.dtd\" [<!ENTITY far SYSTEM \"far.txt\">]>\n{}",
        slc(&format!("{}\n<Level/>", levels.join("\n")))
    );
    let latin: Vec<u8> = text.chars().map(|character| character as u8).collect();
    let entries = read_collection(&latin).unwrap();
    assert_eq!(entries[0], Entry { title: Some("Café & é".into()), line: 5, board: Ok(board(SMALL)) });
    assert_eq!(entries[1].board, Err("line 11: stray character '&' at column 2".into()));
    assert_eq!(entries[2].board, Err("the board is empty".into()));
}

#[test]
fn an_unreadable_file_names_the_line_and_cause() {
    let error = |text: &str| read_collection(text.as_bytes()).unwrap_err();
    assert_eq!(error("Only\nprose"), "line 2: the file ends without a Sokoban board");
    assert!(error(&slc("<Level><L>#</Level>")).starts_with("line 3: broken XML"));
    assert!(error(&format!("<SokobanLevels>{}", "<a>".repeat(100_000))).contains("ends inside an element"));
}

#[test]
fn mutated_files_never_panic_and_valid_boards_read_back() {
    let seeds = [
        format!(
            "Game: Sokoban\n; é\n{ROOM}\nTitle: A\nComment:\nx\nComment-End:\n\nLevel 2\n*|-|5#|#pb.#|2(2#)#"
        ),
        format!(
            "<?xml version='1.0' encoding='latin1'?><!DOCTYPE a [<!-- -->]>{}",
            slc(&level("&#65;", ROOM))
        ),
    ];
    let alphabet = b"#@+$*.pPbB -_|()019\n\r\t;:'<>/&\"x\xc3\xff";
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    for seed in seeds.iter().cycle().take(4000) {
        let mut bytes = seed.clone().into_bytes();
        for _ in 0..=below(5) {
            let (at, byte) = (below(bytes.len()), alphabet[below(alphabet.len())]);
            match below(3) {
                0 => bytes[at] = byte,
                1 => bytes.insert(at, byte),
                _ => drop(bytes.remove(at)),
            }
        }
        for valid in read_collection(&bytes).into_iter().flatten().flat_map(|entry| entry.board) {
            assert_eq!(board(&valid.to_string()), valid);
        }
    }
}
