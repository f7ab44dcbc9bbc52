//! The arithmetic of a key's limits.

use arbiter::platform::discourse::quota::{Plan, Quota, RequestCount};
use arbiter::service::Budget;
use game::time::{Period, Time};
use game::{Options, Settings};

const QUOTA: Quota = Quota { per_minute: 3, per_day: 10 };

fn at(seconds: i64) -> Time {
    Time::MIN + Period::seconds(seconds)
}

fn counted(seconds: impl IntoIterator<Item = i64>) -> RequestCount {
    let mut counted = RequestCount::default();
    seconds.into_iter().for_each(|second| counted.record(at(second)));
    counted
}

#[test]
fn a_full_minute_frees_up_as_its_oldest_request_leaves() {
    assert_eq!(counted([10, 20]).next_free(QUOTA), Time::MIN);
    assert_eq!(counted([10, 20, 30]).next_free(QUOTA), at(72));
}

#[test]
fn the_reserve_is_the_last_fifth_of_the_day() {
    let hourly = |count: i64| counted((0..count).map(|hour| hour * 3600));
    let now = at(10 * 3600);
    assert!(!hourly(7).is_on_reserve(QUOTA, now));
    assert!(hourly(8).is_on_reserve(QUOTA, now));
    assert!(hourly(9).next_free(QUOTA) < now);
    assert_eq!(hourly(10).next_free(QUOTA), at(24 * 3600));
}

fn game(round: &str) -> Settings {
    let usual = Settings::new(&Options::default(), &Options::default()).unwrap();
    Settings { round: round.parse().unwrap(), ..usual }
}

#[test]
fn polling_is_never_quicker_than_the_key_can_afford() {
    let poll = |quota, asked: Option<i64>| Plan::new(quota, asked.map(Period::seconds)).poll;
    assert_eq!(poll(Quota::USER_KEY, None), Period::seconds(120));
    assert_eq!(poll(Quota::USER_KEY, Some(5)), Period::seconds(90));
    assert_eq!(poll(Quota::ADMIN_KEY, None), Period::seconds(20));
    assert_eq!(poll(Quota::ADMIN_KEY, Some(5)), Period::seconds(5));
}

#[test]
fn a_user_key_has_room_for_thirty_usual_games() {
    let (plan, usual) = (Plan::new(Quota::USER_KEY, None), game("48h"));
    assert_eq!(plan.admit(&vec![usual.clone(); 29], &usual), Ok(()));
    let refusal = plan.admit(&vec![usual.clone(); 30], &usual).unwrap_err();
    assert!(refusal.ends_with("I have 24 to spare. It would fit with rounds of 3d."), "{refusal}");
}

#[test]
fn ordinary_go_fits_by_post_but_not_at_speed() {
    let admit = |settings: &[(&str, &str)]| {
        let mut asked = Options::default();
        asked.set("rules", "classic").unwrap();
        settings.iter().for_each(|(key, value)| asked.set(key, value).unwrap());
        let game = Settings::new(&asked, &Options::default()).unwrap();
        Plan::new(Quota::USER_KEY, None).admit(&[], &game)
    };
    assert_eq!(admit(&[]), Ok(()));
    let refusal = admit(&[("clock", "1h"), ("increment", "1m")]).unwrap_err();
    assert!(refusal.contains("Try a slower game"), "{refusal}");
}

#[test]
fn a_round_must_outlast_several_polls() {
    let plan = Plan::new(Quota::ADMIN_KEY, None);
    assert!(plan.admit(&[], &game("1m")).unwrap_err().ends_with("at least 1m 20s."));
    assert_eq!(plan.admit(&[], &game("5m")), Ok(()));
}
