//! GNU Go at its default level, which sees only black and white.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use fractional_go_computer::{BLACK, Board, Colours, PASS, Point, TEAMS};

const COLUMNS: &str = "ABCDEFGHJ";

pub struct GnuGo {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl GnuGo {
    pub fn start(seed: u32) -> GnuGo {
        let mut process = Command::new("gnugo")
            .args("--mode gtp --boardsize 9 --komi 0 --chinese-rules --capture-all-dead".split(' '))
            .args(["--seed", &seed.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("gnugo is on the path");
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("its pipes");
        GnuGo { process, input, output: BufReader::new(output) }
    }

    fn ask(&mut self, command: &str) -> String {
        writeln!(self.input, "{command}").expect("GNU Go listens");
        let lines = (&mut self.output).lines().map(|line| line.expect("GNU Go answers"));
        let answer: String = lines.take_while(|line| !line.is_empty()).collect();
        answer.trim_start_matches(['=', ' ']).to_owned()
    }

    /// The second seat is shown the first one's move, which no real teammate would be. A stone of
    /// both teams is shown as GNU Go's own.
    pub fn two_moves(mut self, board: &Board, team: Colours) -> [Point; 2] {
        let (grid, name) = (board.grid(), |team: Colours| if team == BLACK { "b" } else { "w" });
        for point in grid.points().filter(|&it| board.at(it) != 0) {
            let owner = if board.at(point) & team != 0 { team } else { TEAMS & !team };
            let (column, row) = grid.place(point);
            self.ask(&format!(
                "play {} {}{}",
                name(owner),
                &COLUMNS[column.into()..][..1],
                row + 1
            ));
        }
        let moves = [(); 2].map(|()| {
            let answer = self.ask(&format!("genmove {}", name(team)));
            let point = || {
                let (letter, row) = answer.split_at_checked(1)?;
                Some(grid.point(COLUMNS.find(letter)? as u8, row.parse::<u8>().ok()? - 1))
            };
            point().filter(|&it| board.at(it) == 0).unwrap_or(PASS)
        });
        self.ask("quit");
        self.process.wait().expect("GNU Go ends");
        moves
    }
}
