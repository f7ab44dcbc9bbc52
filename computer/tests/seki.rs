//! The computer leaves a seki alone, and still gives up stones to kill.

use arbiter_computer::{
    BLACK, Colours, Grid, Method, PASS, PLAYOUTS, Point, Situation, TEAMS, Turn, WHITE, choose,
    dead_stones,
};

const RED: Colours = 4;
const GREEN: Colours = 8;
const BLUE: Colours = 16;

/// Rows from the top. `X` and `O` are living walls, `x` and `o` are the stones at stake, and `*` is
/// an empty point that neither team should fill.
type Diagram = &'static [&'static str];

#[rustfmt::skip]
const SIDE: Diagram = &[
    ".X.XXO.O.",
    "XXXXXOOOO",
    ".X.XXO.O.",
    "XXXXXOOOO",
    "XXXXXOOOO",
    "XXXXXOOOO",
    "XXXooxOOO",
    "XXXo*xOOO",
    "XXXo*xOOO",
];

#[rustfmt::skip]
const SEKIS: &[(&str, Diagram)] = &[
    ("no eyes, on the side", SIDE),
    ("no eyes, in the centre", &[
        ".X.XXO.O.",
        "XXXXXOOOO",
        "XXXooxOOO",
        "XXXo*xOOO",
        "XXXo*xOOO",
        "XXXoxxOOO",
        "XXXXOOOOO",
    ]),
    ("no eyes, in the corner", &[
        ".O.OOOO",
        "OOOOOOO",
        "xxxxxxO",
        "*ooo*xO",
    ]),
    ("no eyes, large groups", &[
        ".X.XXO.O.",
        "XXXXXOOOO",
        "XooooxxxO",
        "XooooxxxO",
        "Xooo*xxxO",
        "Xooo*xxxO",
    ]),
    ("three stones inside a group", &[
        ".O.OOOOOO",
        "OOOOOOOOO",
        "OxxxxxxxO",
        "Ox*ooo*xO",
    ]),
    ("one eye each, in the corner", &[
        ".O.OOOO",
        "OOOOOOO",
        "xxxOOOO",
        "ooxxxxO",
        "*o*x*xO",
    ]),
    ("one eye each, on the side", &[
        ".X.XXO.O.",
        "XXXXXOOOO",
        "XooooxxxO",
        "Xo*o*x*xO",
    ]),
    ("two stones between two groups with an eye", &[
        ".O.OXX.X.XO.O.O",
        "OOOOXXXXXXOOOOO",
        "OOOOOOOXOOOOOOO",
        "OOOxxxxoxxxxOOO",
        "OOOx*x*o*x*xOOO",
    ]),
];

/// Filling the shared liberty is no self-atari here, but loses the race.
#[rustfmt::skip]
const LARGE_EYES: Diagram = &[
    ".X.XXXO.O.O",
    "XXXXXXOOOOO",
    "XoooooxxxxO",
    "Xo..o*x..xO",
];

/// White is to move, and kills the stones `x`.
#[rustfmt::skip]
const KILLS: &[(&str, Diagram)] = &[
    ("an eye of three points", &[
        ".O.OOOO",
        "OOOOOOO",
        "OxxxxxO",
        "Ox...xO",
    ]),
    ("an eye of five points", &[
        ".O.OOOO",
        "OOOOOOO",
        "OxxxxOO",
        "Ox..xxO",
        "Ox...xO",
    ]),
    ("a third stone in the eye", &[
        ".O.OOOOO",
        "OOOOOOOO",
        "OxxxxxxO",
        "Ox.oo.xO",
    ]),
    ("a fifth stone in the eye", &[
        ".O.OOOOO",
        "OOOOOOOO",
        "OxxxxxOO",
        "Oxoo.xOO",
        "Oxoo.xOO",
    ]),
    ("a snapback", &[
        ".X.XO.O.",
        "XXXXOOOO",
        "XXOOOOOO",
        "XXOxxOOO",
        "XXX..OOO",
    ]),
    ("a throw-in that makes an eye false", &[
        ".O.OOOOO",
        "OOOOOOOO",
        "xxxxOOOO",
        ".xx..xOO",
    ]),
];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Rules {
    Ordinary,
    Turns,
    Simultaneous,
}

/// The second colours of `X`, `O`, `x` and `o`.
type Seconds = [Colours; 4];

const PLAIN: Seconds = [0; 4];
const FRACTIONAL: [Seconds; 3] =
    [[RED, GREEN, RED, GREEN], [RED, RED, RED, RED], [RED, GREEN, BLUE, RED]];

#[derive(Debug, Clone, Copy)]
struct Case {
    diagram: Diagram,
    rules: Rules,
    seconds: Seconds,
    /// The team that has the stones `O` and `o`.
    white: Colours,
}

impl Case {
    fn all(diagram: Diagram, rules: Rules) -> impl Iterator<Item = Case> {
        let colourings = if rules == Rules::Ordinary { &[PLAIN][..] } else { &FRACTIONAL };
        colourings.iter().flat_map(move |&seconds| {
            [WHITE, BLACK].map(|white| Case { diagram, rules, seconds, white })
        })
    }

    fn grid(self) -> Grid {
        Grid { width: self.diagram[0].len() as u8, height: self.diagram.len() as u8 }
    }

    fn sign(self, point: Point) -> char {
        let (column, row) = self.grid().place(point);
        self.diagram[self.diagram.len() - 1 - usize::from(row)].as_bytes()[usize::from(column)]
            .into()
    }

    fn points(self, signs: &str) -> Vec<Point> {
        self.grid().points().filter(|&it| signs.contains(self.sign(it))).collect()
    }

    fn situation(self, to_move: Colours) -> Situation {
        let teams = [TEAMS & !self.white, self.white];
        let seconds: &[Colours] = match self.seconds {
            PLAIN => &[0],
            seconds if seconds.contains(&BLUE) => &[RED, GREEN, BLUE],
            _ => &[RED, GREEN],
        };
        let seats = seconds.iter().flat_map(|it| [BLACK | it, WHITE | it]).collect();
        let stone =
            |point| "XOxo".find(self.sign(point)).map_or(0, |it| teams[it % 2] | self.seconds[it]);
        let turn = Turn { seat: usize::from(to_move == WHITE), passes: 0 };
        Situation {
            stones: self.grid().points().map(stone).collect(),
            turn: (self.rules != Rules::Simultaneous).then_some(turn),
            ..Situation::at_start(self.grid(), seats)
        }
    }
}

/// The computer plays its seats, and the others pass, until play stops. Gives each point that was
/// played, and each that a stone was taken from.
fn play_out(mut situation: Situation, playouts: u32, seed: u64) -> (Vec<Point>, Vec<Point>) {
    let (mut board, mut played, mut taken) = (situation.board(), Vec::new(), Vec::new());
    for round in 0..100 {
        let movers = situation.turn.map_or(0..situation.seats.len(), |it| it.seat..it.seat + 1);
        let moves = Vec::from_iter(movers.map(|seat| {
            if !situation.computers.contains(&seat) {
                return (PASS, situation.seats[seat]);
            }
            let search = (Method::DecoupledUct, playouts);
            (choose(&situation, seat, search, seed << 8 | round), situation.seats[seat])
        }));
        let before = board.clone();
        board.resolve(&moves);
        played.extend(moves.iter().map(|it| it.0));
        taken.extend(board.grid().points().filter(|&it| before.at(it) != 0 && board.at(it) == 0));
        situation.earlier.push(std::mem::replace(&mut situation.stones, board.stones()));
        let is_over = match &mut situation.turn {
            Some(turn) => {
                turn.seat = (turn.seat + 1) % situation.seats.len();
                turn.passes = if moves[0].0 == PASS { turn.passes + 1 } else { 0 };
                turn.passes == 2
            }
            None => situation.earlier.contains(&situation.stones),
        };
        if is_over {
            break;
        }
    }
    (played, taken)
}

/// Each level's playouts with a few seeds, and most for the level that is noisiest and quickest.
fn searches() -> impl Iterator<Item = (u32, u64)> {
    let levels = PLAYOUTS.into_iter().zip([3, 1, 1]);
    levels.flat_map(|(playouts, seeds)| (0..seeds).map(move |seed| (playouts, seed)))
}

fn assert_none(mut faults: Vec<String>) {
    let count = faults.len();
    faults.dedup();
    assert!(faults.is_empty(), "{count} faults:\n{}", faults.join("\n"));
}

fn assert_sekis_stand(rules: Rules) {
    let mut faults = Vec::new();
    for &(name, diagram) in SEKIS {
        for (number, case) in Case::all(diagram, rules).enumerate() {
            // The higher levels are slow, so they get one colouring.
            for (playouts, seed) in searches().filter(|it| number == 0 || it.0 == PLAYOUTS[0]) {
                let (played, taken) = play_out(case.situation(BLACK), playouts, seed);
                if played.iter().any(|&it| it != PASS && case.sign(it) == '*')
                    || taken.iter().any(|&it| "xo".contains(case.sign(it)))
                {
                    faults.push(format!("{name}: {:?}, seed {seed}", case.seconds));
                }
            }
        }
    }
    assert_none(faults);
}

/// `players` are the teams that the computer plays.
fn assert_groups_die(rules: Rules, players: fn(Case) -> Colours) {
    let mut faults = Vec::new();
    for &(name, diagram) in KILLS {
        // With more second colours, whether a sacrifice works depends on whose turn comes when.
        for case in Case::all(diagram, rules).filter(|it| !it.seconds.contains(&GREEN)) {
            let mut situation = case.situation(case.white);
            situation.seats.truncate(2);
            situation.computers =
                (0..2).filter(|&it| situation.seats[it] & players(case) != 0).collect();
            for seed in 0..3 {
                let (_, taken) = play_out(situation.clone(), PLAYOUTS[0], seed);
                if !case.points("x").iter().all(|it| taken.contains(it)) {
                    faults.push(format!("{name}: {:?}, seed {seed}", case.seconds));
                }
            }
        }
    }
    assert_none(faults);
}

#[test]
fn it_passes_when_only_a_seki_is_left() {
    let case = Case { diagram: SIDE, rules: Rules::Ordinary, seconds: PLAIN, white: WHITE };
    let turn = Some(Turn { seat: 1, passes: 1 });
    let situation = Situation { turn, komi: 7.5, ..case.situation(WHITE) };
    for (playouts, seed) in searches() {
        assert_eq!(choose(&situation, 1, (Method::DecoupledUct, playouts), seed), PASS);
    }
}

#[test]
fn sekis_stand_in_ordinary_go() {
    assert_sekis_stand(Rules::Ordinary);
}

#[test]
fn sekis_stand_in_turn_based_fractional_go() {
    assert_sekis_stand(Rules::Turns);
}

#[test]
fn sekis_stand_in_simultaneous_fractional_go() {
    assert_sekis_stand(Rules::Simultaneous);
}

#[test]
fn a_seki_with_large_eyes_keeps_its_shared_liberty() {
    for rules in [Rules::Ordinary, Rules::Turns, Rules::Simultaneous] {
        for case in Case::all(LARGE_EYES, rules) {
            for seed in 0..3 {
                let search = (Method::DecoupledUct, PLAYOUTS[0]);
                let point = choose(&case.situation(BLACK), 0, search, seed);
                assert!(!case.points("*").contains(&point), "{case:?}, seed {seed}");
            }
        }
    }
}

#[test]
fn no_stone_of_a_seki_is_marked_dead() {
    let mut faults = Vec::new();
    for &(name, diagram) in SEKIS {
        for rules in [Rules::Ordinary, Rules::Turns, Rules::Simultaneous] {
            for case in Case::all(diagram, rules) {
                for (playouts, seed) in [(300, 0), (1_000, 1)] {
                    if !dead_stones(&case.situation(BLACK), playouts, seed).is_empty() {
                        faults.push(format!("{name}: {rules:?}, {:?}", case.seconds));
                    }
                }
            }
        }
    }
    assert_none(faults);
}

#[test]
fn a_group_that_a_sacrifice_kills_is_marked_dead() {
    for &(name, diagram) in KILLS.iter().filter(|it| it.0.ends_with("stone in the eye")) {
        for case in Case::all(diagram, Rules::Ordinary) {
            assert_eq!(dead_stones(&case.situation(BLACK), 300, 0), case.points("x"), "{name}");
        }
    }
}

#[test]
fn sacrifices_kill_in_ordinary_go() {
    assert_groups_die(Rules::Ordinary, |_| TEAMS);
}

#[test]
fn sacrifices_kill_in_turn_based_fractional_go() {
    assert_groups_die(Rules::Turns, |_| TEAMS);
}

#[test]
fn dead_stones_are_captured_though_their_owner_only_passes() {
    for rules in [Rules::Ordinary, Rules::Turns, Rules::Simultaneous] {
        assert_groups_die(rules, |case| case.white);
    }
}
