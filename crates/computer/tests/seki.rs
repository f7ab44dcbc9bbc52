//! The computer leaves a seki alone, and still gives up stones to kill.

use fractional_go_computer::{
    BLACK, Colours, Grid, Method, PASS, PLAYOUTS, Point, Situation, TEAMS, Turn, WHITE, choose,
    dead_stones,
};

const RED: Colours = 4;
const GREEN: Colours = 8;
const BLUE: Colours = 16;

/// Rows from the top. `X` and `O` are living walls, `x` and `o` are the stones at stake, `b` and
/// `w` are stones of theirs that may be given up, and `*` is a point that neither team should fill.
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

/// A losing move is seldom a self-atari in these, and a throw-in often needs an answer.
#[rustfmt::skip]
const DEEP_SEKIS: &[(&str, Diagram)] = &[
    ("empty eyes of two points", &[
        ".X.XXXO.O.O",
        "XXXXXXOOOOO",
        "XoooooxxxxO",
        "Xo..o*x..xO",
    ]),
    ("eyes of two points with a stone in each", &[
        ".X.XOO.O.",
        "XXXXOOOOO",
        "XXXXOxxxO",
        "XXXXOxwxO",
        "ooooxx.xO",
        "o.bo*xxxO",
    ]),
    ("eyes of one point and of three", &[
        ".X.XXOOOOO.O.",
        "XXXXXOOOOOOOO",
        "XXXXXOxxxOOOO",
        "XXXXXOxwxOOOO",
        "XXoooxxwxOOOO",
        "XXo.o*x.xOOOO",
    ]),
    ("eyes of two points and of three, with two shared liberties", &[
        ".X.XOO.O.",
        "XXXXOOOOO",
        "XX.XOxxxO",
        "ooooxx.xO",
        "o..o*xwxO",
        "oooo*x.xO",
    ]),
    ("eyes of three points, in the centre", &[
        ".X.XXXOO.O.",
        "XXXXXXOOOOO",
        "XXooooxxxxO",
        "XXo.oo*x.xO",
        "XXob.ox.wxO",
        "XXooooxxxxO",
        "XXXXXXOOOOO",
        "XXXXXXOOOOO",
    ]),
    ("eyes of four points, in the corner", &[
        ".X.XOOOOOO.O.",
        "XXXXOOOOOOOOO",
        "ooooxxxxOOOOO",
        "o.oo*xwxxOOOO",
        "obbox.wwxOOOO",
        "obooxxxxxOOOO",
    ]),
    ("eyes of four points, and an outside liberty each", &[
        ".X.XOOOOO.O.",
        "XXXXOOOOOOOO",
        ".oooxxxxxOOO",
        "oobox.w.xOOO",
        "o.boxxwxxOOO",
        "oo.o*xxx.OOO",
    ]),
    ("eyes of five points", &[
        ".X.XXOOOOO.O.",
        "XXXXXXOOOOOOO",
        "XXooooxxxxOOO",
        "Xoob.oxw.xOOO",
        "XobbooxwwxOOO",
        "Xoobo*xwxxOOO",
    ]),
    ("a liberty in hand", &[
        ".X.XXOO.O.",
        "XXXXXOOOOO",
        "XXoooxxxxO",
        "XXo.o*xwxO",
        "X.ooo*x.xO",
    ]),
    ("a false eye between two groups with an eye", &[
        ".O.OX.X.XO.O.",
        "OOOOXXXXXOOOO",
        "OOOXXOOOOOOOO",
        "xxxooxxxxxOOO",
        "*x*o.o*x*xOOO",
    ]),
    ("four stones that are no dead shape, in an eye of five", &[
        ".X.XOOOOOO.O.",
        "XXXXXOOOOOOOO",
        "XooooxxxOOOOO",
        "oo.box.xOOOOO",
        "obbboxwxxxOOO",
        "oooo*xww.xOOO",
    ]),
];

/// The stone in atari is part of the race. With second colours its ko can be retaken at once.
#[rustfmt::skip]
const KO_BESIDE: Diagram = &[
    ".X.XOOO.O.",
    "XXXXOOOOOO",
    "XX.oxxOOOO",
    "X.bo*xOOOO",
    "XXoo*xOOOO",
    "XXXoxx.OOO",
    "XXXXOOOOOO",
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

const RULES: [Rules; 3] = [Rules::Ordinary, Rules::Turns, Rules::Simultaneous];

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
    is_mirrored: bool,
}

impl Case {
    fn all(diagram: Diagram, rules: Rules) -> impl Iterator<Item = Case> {
        let colourings = if rules == Rules::Ordinary { &[PLAIN][..] } else { &FRACTIONAL };
        colourings.iter().flat_map(move |&seconds| {
            [WHITE, BLACK].map(|white| Case { diagram, rules, seconds, white, is_mirrored: false })
        })
    }

    /// In every rule set, and mirrored where the teams have changed places.
    fn varied(diagram: Diagram) -> impl Iterator<Item = Case> {
        let cases = RULES.into_iter().flat_map(move |rules| Case::all(diagram, rules));
        cases.map(|case| Case { is_mirrored: case.white == BLACK, ..case })
    }

    fn grid(self) -> Grid {
        Grid { width: self.diagram[0].len() as u8, height: self.diagram.len() as u8 }
    }

    fn sign(self, point: Point) -> char {
        let (column, row) = self.grid().place(point);
        let column = if self.is_mirrored { self.grid().width - 1 - column } else { column };
        self.diagram[self.diagram.len() - 1 - usize::from(row)].as_bytes()[usize::from(column)]
            .into()
    }

    fn points(self, signs: &str) -> Vec<Point> {
        self.grid().points().filter(|&it| signs.contains(self.sign(it))).collect()
    }

    /// Whether the computer, in every seat, leaves the seki as it should.
    fn stands(self, playouts: u32, seed: u64) -> bool {
        let (played, taken) = play_out(self.situation(BLACK), playouts, seed);
        played.iter().all(|&it| it == PASS || self.sign(it) != '*')
            && taken.iter().all(|&it| !"xo".contains(self.sign(it)))
    }

    /// Whether the stones `o` outlast a stone of the other team's, with two seats.
    fn is_held(self, point: Point) -> bool {
        let mut start = self.situation(TEAMS & !self.white);
        start.seats.truncate(2);
        start.computers.truncate(2);
        let (seat, mut board) = (usize::from(self.white == WHITE), start.board());
        board.resolve(&[(point, start.seats[1 - seat])]);
        let turn = start.turn.map(|_| Turn { seat, passes: 0 });
        let asked = Situation { stones: board.stones(), turn, ..start.clone() };
        let answer = choose(&asked, seat, (Method::DecoupledUct, PLAYOUTS[0]), 0);
        board.resolve(&[(answer, start.seats[seat])]);
        // The rest is played in turn, as nothing holds a threat that is carried out as it is answered.
        let turn = Some(Turn { seat: 1 - seat, passes: 0 });
        let (_, taken) =
            play_out(Situation { stones: board.stones(), turn, ..start }, PLAYOUTS[0], 0);
        taken.iter().all(|&it| self.sign(it) != 'o')
    }

    fn situation(self, to_move: Colours) -> Situation {
        let teams = [TEAMS & !self.white, self.white];
        let seconds: &[Colours] = match self.seconds {
            PLAIN => &[0],
            seconds if seconds.contains(&BLUE) => &[RED, GREEN, BLUE],
            _ => &[RED, GREEN],
        };
        let seats = seconds.iter().flat_map(|it| [BLACK | it, WHITE | it]).collect();
        let stone = |point| {
            let kind = "XOxobw".find(self.sign(point));
            kind.map_or(0, |it| teams[it % 2] | self.seconds[it.min(2 + it % 2)])
        };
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
                if !case.stands(playouts, seed) {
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
    let case = Case::all(SIDE, Rules::Ordinary).next().unwrap();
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
fn deep_sekis_stand() {
    let mut faults = Vec::new();
    for &(name, diagram) in DEEP_SEKIS {
        for case in Case::varied(diagram) {
            if !case.stands(PLAYOUTS[0], 0) {
                faults.push(format!("{name}: {:?}, {:?}", case.rules, case.seconds));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn a_seki_stands_beside_a_stone_in_atari() {
    for case in Case::all(KO_BESIDE, Rules::Ordinary) {
        assert!((0..5).all(|seed| case.stands(PLAYOUTS[0], seed)), "{case:?}");
    }
}

/// A person puts a stone on each point in turn. The computer answers, and then plays both teams.
#[test]
fn deep_sekis_are_held_against_any_move() {
    let mut faults = Vec::new();
    for &(name, diagram) in DEEP_SEKIS {
        // With more seats, the answer may need a colour whose turn it isn't.
        let cases = Case::varied(diagram).filter(|it| !it.seconds.contains(&GREEN));
        for case in cases.filter(|it| it.is_mirrored == (it.rules == Rules::Turns)) {
            // The four points of the top row are the walls' eyes.
            let is_low = |&it: &Point| case.grid().place(it).1 + 1 < case.grid().height;
            for point in case.points(".*").into_iter().filter(is_low) {
                if !case.is_held(point) {
                    let place = case.grid().place(point);
                    faults.push(format!("{name}: {:?}, {place:?}", case.rules));
                }
            }
        }
    }
    assert_none(faults);
}

#[test]
fn no_stone_of_a_seki_is_marked_dead() {
    let mut faults = Vec::new();
    for &(name, diagram) in SEKIS.iter().chain(DEEP_SEKIS) {
        for rules in RULES {
            for case in Case::all(diagram, rules) {
                for (playouts, seed) in [(300, 0), (1_000, 1)] {
                    let dead = dead_stones(&case.situation(BLACK), playouts, seed);
                    if dead.iter().any(|&it| !"bw".contains(case.sign(it))) {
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
    for rules in RULES {
        assert_groups_die(rules, |case| case.white);
    }
}
