//! What a question in plain words, or a piece of small talk, is about.

use super::pieces::Clause;
use crate::command::Side;
use crate::command::arguments::looking::narrow;
use crate::command::words::{is_listed, is_number};
use rules::Point;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Deadline,
    MyMove,
    MySeat,
    Status,
    Board(Option<Point>),
    Zoom(Option<Point>, [Side; 2]),
    Atari,
    Try(Point),
    /// What the asker should do next.
    Next,
    Tie,
    Score,
    Why(Option<Point>),
    Log,
    Page,
    Record,
    Games,
    Rating,
    Tournaments,
    Rules,
    Commands,
    Help(Subject),
    /// A question that fits nothing above.
    Other,
    Greeting,
    Thanks,
    Goodbye,
    Nod,
}

impl Topic {
    pub fn is_question(self) -> bool {
        !matches!(self, Topic::Greeting | Topic::Thanks | Topic::Goodbye | Topic::Nod)
    }
}

/// Something that `help` explains, other than a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Game,
    Moves,
    Points,
    Times,
    Colours,
    Collisions,
    Captures,
    Repetition,
    Counting,
    Misses,
    Secrecy,
    Substitutes,
    Away,
    Leaving,
    Reminders,
    Starting,
    Moderators,
    Privacy,
    Computer,
    Bot,
}

impl Subject {
    /// Each with the word that `help` lists it under.
    pub const NAMED: [(&str, Subject); 11] = [
        ("moves", Subject::Moves),
        ("colours", Subject::Colours),
        ("collisions", Subject::Collisions),
        ("captures", Subject::Captures),
        ("repetition", Subject::Repetition),
        ("counting", Subject::Counting),
        ("secrecy", Subject::Secrecy),
        ("substitutes", Subject::Substitutes),
        ("away", Subject::Away),
        ("leaving", Subject::Leaving),
        ("privacy", Subject::Privacy),
    ];

    pub fn named(word: &str) -> Option<Subject> {
        if is_listed("computer level levels", word) {
            return Some(Subject::Computer);
        }
        let listed = Subject::NAMED
            .iter()
            .find(|(name, _)| name.trim_end_matches('s') == word.trim_end_matches('s'));
        listed.map(|&(_, subject)| subject).or_else(|| {
            match by_cues(CUES, &format!(" how does {word} work ")) {
                Some(Topic::Help(subject)) if subject != Subject::Game => Some(subject),
                _ => None,
            }
        })
    }
}

use Subject::*;
use Topic::*;

/// The first row that fits decides, so the more specific come first. A row fits if the message has
/// one cue from each part between `+` signs. `_` joins words, and `*` stands for any ending.
#[rustfmt::skip]
const CUES: &[(Topic, &str)] = &[
    (Tournaments, "tournament* tourney* championship*"),
    (Help(Computer), "teach* tutorial* lesson* practi* how_to_learn want_to_learn single_player"),
    (Help(Computer), "play* game against versus vs + the_computer a_computer the_ai an_ai a_bot against_you by_myself on_my_own solo"),
    (Help(Reminders), "reminder* reminding notif* ping pings pinging nag* spam* mute alert* unsubscribe nudge*"),
    (Help(Reminders), "remind warn + before earlier sooner again next always dont stop will every"),
    (Help(Reminders), "stop quit fewer too_many no_more + messag* sending writing dming bothering bugging emails dms"),
    (Help(Times), "timezone* time_zone* utc gmt local_time my_time whose_time in_cet in_est in_pst in_bst"),
    (Page, "clickable interactive website web_page webpage browser"),
    (Page, "link url click + board position page"),
    (Games, "where wheres which what find link url + thread channel topic"),
    (Games, "where_is_the_game wheres_the_game"),
    (Commands, "change longer shorter + round_length rounds_longer rounds_shorter longer_rounds shorter_rounds settings"),
    (Status, "where + my_stone my_move + land* end_up"),
    (Tie, "offer propose have agree ask want call + a_draw a_tie"),
    (Next, "what_now what_next what_should_i_do what_do_i_do what_do_you_need need_to_do"),
    (Help(Captures), "what_is_atari whats_atari atari_mean"),
    (Help(Privacy), "privacy gdpr my_data my_account personal_data"),
    (Help(Substitutes), "substitut* sub subs drops_out dropped_out empty_seat someone_leaves someone_quits player_leaves play_for_someone"),
    (Help(Away), "vacation* holiday* away travel* trip abroad offline sick hospital exams extension postpone* pause* a_break days_off time_off camping afk"),
    (Help(Away), "more extra another + time day days hours"),
    (Help(Away), "extend* delay* push* move_the + deadline round"),
    (Help(Away), "cant wont cannot unable not_be no busy gone out_of not_going might_not may_not miss + week* days make_this make_the make_it in_time internet signal town available around month monday tuesday wednesday thursday friday saturday sunday"),
    (Help(Leaving), "quit* resign* surrender* forfeit* concede give_up giving_up drop_out dropping_out bow_out pull_out back_out step_down want_out count_me_out withdraw_me remove_me drop_me take_me_o* replace_me replacement stop_playing keep_playing anymore any_more no_longer im_done im_out"),
    (Help(Leaving), "leave leaving exit withdraw out_of take_over take_my give_my hand + game team seat place spot"),
    (Help(Leaving), "leave leaving + how can want need have_to im must like"),
    (Help(Collisions), "collide* collision* clash* same_point same_spot same_place same_move same_inter* same_square same_coord* both_play* both_pick* both_choose overlap* split_stone half_black"),
    (Why(None), "why how_come how_did how_was how_were happened where_did who_took who_captured who_killed explain what_killed what_took understand + die died dead captured taken removed disappear* vanish* gone go killed lose lost survive* took missing came_off come_off that_capture the_capture last_capture my_stone my_stones my_group our_group our_stones that_stone those_stones that_group"),
    (Why(None), "stone stones group + died disappeared vanished gone was_captured were_captured got_captured get_captured_last was_taken was_removed were_removed is_missing"),
    (Help(Repetition), "ko kos superko repeat* repetition* retake recapture"),
    (Help(Misses), "if + miss misses forget_to forgets dont_move dont_send dont_submit dont_play late no_move doesnt_move run_out runs_out"),
    (Help(Secrecy), "secret* privately in_private cheat* discuss* confer coordinate_with collu* hidden"),
    (Help(Secrecy), "talk* chat* tell_my tell_them message dm share ask plan + team teammate* partner* others each_other"),
    (Help(Secrecy), "others other opponent* partner* anyone they team* who white black + see know + my_move moves i_play* i_sent"),
    (MyMove, "did have had has + you it my_move that mine + get got receive* register* record* through work save* count arrive* accept* see"),
    (MyMove, "go_through went_through gone_through still_on submission my_stone_going"),
    (Help(Captures), "can does do + capture connect*"),
    (Rules, "does_it_matter per_turn per_round permitted allowed_to have_to_agree against_the_rules"),
    (Help(Counting), "prisoner* counted scored calculated"),
    (Score, "leads who_wins points_so_far more_points"),
    (MySeat, "whos_with whos_on whos_against which_colo* what_colo*"),
    (MySeat, "who whos + else with against team teammate* partner* side + is are am play plays playing on"),
    (Status, "who whos whose anyone anybody everyone everybody all others other many rest teammate* opponent* team white black players + moved played submit* sent waiting missing left_to yet still turn late moves are_in done ready pending hasnt"),
    (Status, "waiting_on waiting_for my_turn last_one the_last_to holding_up hold_up what_round which_round status going_on state_of any_news any_update*"),
    (MyMove, "what whats which where remind confirm check show forgot forget tell + my_move current_move my_last my_pending my_standing did_i have_i i_play i_played i_sent i_submit* i_pick* i_chose i_put i_already for_me from_me down_for on_file"),
    (MyMove, "did_i have_i do_i_have do_i_still do_i_need is_my_move am_i + move moved play played sent send submit* already set down"),
    (Help(Counting), "how when what + scoring scored counted counting win winner decided game_end* game_over game_finish* + game work works do does points territory"),
    (Deadline, "deadline* due how_long how_much_time much_longer time_left time_remaining countdown hours_left days_left until_when by_when what_time what_day time_limit clock eta cutoff cut_off too_late still_time still_have_time timer"),
    (Deadline, "when whens + round move moves end ends close* resolve* next submit send need have reveal* over placed result* start begin"),
    (Help(Counting), "komi marks scoring dead_stones a_tie a_draw how_do_we_win"),
    (Score, "winning losing ahead behind lead leading score* standing* estimate many_points on_points are_we_doing the_count current_count the_points tally much_territory more_territory"),
    (Help(Colours), "why mean means point_of work matter + colo*"),
    (MySeat, "my am_i i_am im we our mine i_play* do_i + colo* seat side team* black white red green blue yellow playing_as partner* ally allies opponent* against with stones_look which_stones"),
    (MySeat, "teammate* teams opponent* who_am_i_playing players who_else who_is_playing whos_playing who_plays roster lineup are_mine"),
    (MySeat, "who whos which + red green blue yellow black white team playing"),
    (Zoom(None, [Side::Middle; 2]), "zoom* close_up closeup closer enlarge magnify"),
    (Zoom(None, [Side::Middle; 2]), "show see look view + corner top bottom upper lower left centre center middle"),
    (Atari, "any which what whats anything my + atari danger threatened"),
    (Help(Captures), "captur* libert* atari suicide* kill* surround* chain chains eye eyes die connect* diagonal*"),
    (Help(Points), "coordinate* notation format column columns letters letter_i no_i"),
    (Board(None), "board goban position diagram picture pic image map screenshot look_like"),
    (Help(Moves), "how can may do where allowed possible + move moves play pass passing change submit* send withdraw take_back undo place skip"),
    (Help(Moderators), "moderator* mod mods admin* complain* dispute appeal report organi*"),
    (Help(Moderators), "talk speak reach contact + human person someone"),
    (Log, "history log happened last_round"),
    (Record, "sgf download export record replay"),
    (Rating, "rating rank elo"),
    (Games, "my_games which_games what_games many_games"),
    (Help(Starting), "join* sign_up new_game another_game start_a start_playing"),
    (Help(Bot), "you u this youre there am_i + bot human real person robot ai alive automated machine computer chatgpt gpt llm"),
    (Help(Bot), "who_are_you what_are_you who_is_this who_made whos_this why_are_you talking_to speaking_to"),
    (Rules, "rule rules allowed legal illegal"),
    (Help(Game), "what_is_this whats_this fractional this_work this_game it_work im_new new_here first_time never_played beginner"),
    (Thanks, "thanks_for thank_you_for thanks_a thanks_so"),
    (Commands, "help assist* command* can_you_do do_you_do what_do_i what_now what_should what_can_i supposed_to use_you use_this confused lost instructions options menu understand manual guide"),
    (MyMove, "my_move keep_it leave_it same_as no_change as_it_is as_is"),
    (Thanks, "thank* thx ty tysm cheers appreciate* merci danke gracias ta obliged grateful"),
    (Goodbye, "bye goodbye goodnight night see_you see_ya cya gg good_game well_played g2g gtg ttyl take_care weekend luck gl glhf"),
    (Greeting, "hi hii* hello* hey* heya hiya howdy yo sup greetings morning afternoon evening gm hola bonjour hallo ciao привет how_are_you hows_it whats_up you_there anyone_there anybody_there test testing start"),
];

/// Weaker cues, for a question that fits no row of `CUES`.
#[rustfmt::skip]
const HINTS: &[(Topic, &str)] = &[
    (Deadline, "when whens time late long soon hours days hurry"),
    (Help(Colours), "colo* shape* symbol* triangle* circle* square*"),
    (MySeat, "mine team side seat am_i"),
    (Score, "points count close better win* territory"),
    (Status, "who whos round moves turn everyone"),
    (Board(None), "show see look* stones where view display"),
    (Rules, "what_if what_happens can_i can_we can_you_play may_i must do_i do_we how_do how_does mean stone"),
];

#[rustfmt::skip]
const NODS: &[(Topic, &str)] = &[
    (Nod, "ok* k kk alright cool nice great good fine perfect awesome excellent lovely brilliant sure right correct got_it noted understood i_see gotcha ack roger will_do"),
    (Nod, "lol haha* hehe* lmao wow oh ah hm* oops sorry np no_problem no_worries love fun yay sweet makes_sense happy merry let_me_think later brb"),
];

/// Words for a place on the board, in a message that gives no point.
const PLACES: &str = "top bottom upper lower corner side edge centre center middle star hoshi \
    tengen komoku sansan intersection column row";
const ASKING: &str = "is are am can could do does did has have show tell give list";
/// Words that are recognised even with one typo.
const OFTEN_MISTYPED: &str =
    "deadline captured vacation reminders opponent teammate winning colours";

pub(super) fn is_question_word(word: &str) -> bool {
    is_listed("what whats when whens where wheres who whos whose why how hows which", word)
}

/// The message's topic. `point` is the first point that it mentions.
pub(super) fn find(clauses: &[Clause], point: Option<Point>) -> Option<Topic> {
    let mended = |word| {
        let is_near = |it: &&str| str::len(word) > 5 && strsim::osa_distance(word, it) <= 1;
        OFTEN_MISTYPED.split(' ').find(is_near).unwrap_or(word)
    };
    let words: Vec<&str> = clauses.iter().flat_map(Clause::words).map(mended).collect();
    let asks = clauses.iter().any(|clause| {
        let opens = |word: &&str| is_question_word(word) || is_listed(ASKING, word);
        clause.has_question_mark || clause.opening().first().is_some_and(opens)
    });
    let mut sides = [Side::Middle; 2];
    for word in &words {
        narrow(&mut sides, word);
    }
    let spaced = format!(" {} ", words.join(" "));
    match (&words[..], point) {
        (["thanks", "for", ..] | ["thank", "you", "for", ..], _) if !asks => return Some(Thanks),
        (["time"], _) => return Some(Deadline),
        (["what", "if", "i", ..] | ["what", "happens", "if", "i", ..], Some(point)) => {
            return Some(Try(point));
        }
        _ => {}
    }
    let weaker = if asks { HINTS } else { NODS };
    let names_a_place = words.iter().any(|word| is_listed(PLACES, word))
        || words.windows(2).any(|pair| pair.iter().all(|word| is_number(word)));
    Some(match by_cues(CUES, &spaced).or_else(|| by_cues(weaker, &spaced)) {
        // The message may be meant as a move, and a friendly reply would seem to confirm it.
        Some(topic) if !topic.is_question() && names_a_place && point.is_none() => return None,
        Some(Why(_)) => Why(point),
        Some(Zoom(..)) => Zoom(point, sides),
        Some(Board(_)) => Board(point),
        Some(Help(Captures) | Log) | None if point.is_some() && words.contains(&"why") => {
            Why(point)
        }
        Some(Help(Captures | Moves) | Rules | Atari | Status) | None if point.is_some() && asks => {
            Board(point)
        }
        None if asks => Other,
        topic => topic?,
    })
}

/// `words` has a space on each side of every word.
fn by_cues(rows: &[(Topic, &str)], words: &str) -> Option<Topic> {
    let is_there = |cue: &str| {
        let (stem, end) = cue.strip_suffix('*').map_or((cue, " "), |stem| (stem, ""));
        words.contains(&format!(" {}{end}", stem.replace('_', " ")))
    };
    let fits = |row: &str| row.split('+').all(|part| part.split_whitespace().any(is_there));
    rows.iter().find(|(_, row)| fits(row)).map(|&(topic, _)| topic)
}
