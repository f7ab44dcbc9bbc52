//! Each post goes out once, whatever the forum does.

use arbiter::service::{Address, Directory, Outbound, Platform};
use futures::future::try_join_all;
use game::time::Period;
use talk::identity::{ChannelId, User, UserId};
use talk::wording::{Kind, Span};

use super::fake::{BOT, GENERAL_CATEGORY, Mishap, Target};
use super::{DiscourseStage, assert_has};
use crate::stage::Stage;

const A_WHILE: Period = Period::minutes(20);

fn statuses(stage: &DiscourseStage, status: u16) -> usize {
    stage.forum().requests.iter().filter(|request| request.status == status).count()
}

#[tokio::test]
async fn a_post_whose_answer_is_lost_is_not_made_again() {
    let posts_when_losing = async |answers: usize| {
        let mut stage = DiscourseStage::open().await;
        stage.forum().mishaps = vec![("POST /posts.json", Mishap::AnswerLost); answers];
        stage.write_privately("mod", "new 9x9 black @ann white @bob");
        stage.run_for(A_WHILE).await;
        stage.write_privately("ann", "D4 thank you");
        stage.write_publicly("bob", "@arbiter tie thank you");
        stage.run_for(A_WHILE).await;
        let mut topics: Vec<_> = stage.take().into_iter().map(|post| post.to).collect();
        topics.sort();
        (topics, stage.forum().topics.len())
    };
    assert_eq!(posts_when_losing(100).await, posts_when_losing(0).await);
}

#[tokio::test]
async fn a_post_whose_answer_is_lost_is_found_after_a_restart() {
    let mut stage = DiscourseStage::with_game().await;
    stage.forum().mishaps.push(("POST /posts.json", Mishap::AnswerLost));
    stage.say("bob", "!tie").await;
    stage.stop().await;
    for remark in 0..45 {
        stage.write_publicly("cy", &format!("This is remark number {remark}."));
    }
    stage.pass(Period::minutes(10)).await;
    stage.start().await;
    stage.run_for(A_WHILE).await;
    assert_eq!(stage.announcements("bob votes to").len(), 1);
}

#[tokio::test]
async fn a_post_that_never_arrived_is_made_later() {
    let mut stage = DiscourseStage::with_game().await;
    stage.forum().mishaps.push(("POST /posts.json", Mishap::BadGateway));
    stage.tell("ann", "D4").await;
    assert!(stage.news().is_empty());
    stage.pass(A_WHILE).await;
    assert_has(&stage.answer().await.raw, "**D4**");
}

#[tokio::test]
async fn both_shapes_of_429_are_waited_out_in_silence() {
    let shapes = [(Mishap::KeyLimit(Period::minutes(7)), 7), (Mishap::AddressLimit, 1)];
    for (mishap, minutes) in shapes {
        let mut stage = DiscourseStage::with_game().await;
        stage.forum().mishaps.push(("POST /posts.json", mishap));
        stage.write_privately("ann", "D4 thank you");
        stage.write_privately("bob", "E5 thank you");
        stage.run_for(A_WHILE).await;
        assert_eq!(stage.news().len(), 2);

        let requests = &stage.forum().requests;
        let refused = requests.iter().position(|request| request.status == 429).unwrap();
        assert!(requests[refused + 1].at - requests[refused].at >= Period::minutes(minutes));
    }
}

#[tokio::test]
async fn the_same_answer_twice_meets_neither_the_duplicate_rule_nor_the_pace() {
    let mut stage = DiscourseStage::with_game().await;
    stage.write_privately("ann", "reminders off");
    stage.write_privately("bob", "reminders off");
    stage.poll().await;
    assert_eq!(stage.news().len(), 2);
    assert_eq!((statuses(&stage, 422), statuses(&stage, 429)), (0, 0));
}

#[tokio::test]
async fn a_queued_round_is_sent_once_and_opens_when_it_is_approved() {
    let mut stage = DiscourseStage::with_game().await;
    stage.tell("ann", "D4").await;
    stage.forum().bot_needs_approval = true;
    stage.pass(Period::hours(50)).await;
    stage.stop().await;
    stage.start().await;
    stage.pass(Period::hours(5)).await;
    assert_eq!(stage.forum().queue.len(), 1);
    assert!(stage.news().iter().any(|post| post.raw.contains("review queue")));

    stage.forum().bot_needs_approval = false;
    stage.forum().approve_queue();
    stage.pass(Period::hours(2)).await;
    assert_eq!(stage.announcements("· round 1").len(), 1);
    stage.news();
    stage.write_privately("ann", "E5 thank you");
    assert_has(&stage.answer().await.raw, "round 2: your move");
}

#[tokio::test]
async fn a_post_that_staff_keep_turning_down_is_set_aside() {
    let mut stage = DiscourseStage::with_game().await;
    stage.forum().bot_needs_approval = true;
    stage.say("ann", "!tie").await;
    let mut turned_down = 0;
    for _ in 0..5 {
        let queue = std::mem::take(&mut stage.forum().queue);
        turned_down += queue.iter().filter(|(_, raw)| raw.contains("ann votes")).count();
        stage.pass(Period::hours(2)).await;
    }
    assert_eq!(turned_down, 2, "as it was, and once more in plain text");
    assert!(stage.news().iter().any(|post| post.raw.contains("The forum's staff turned it down.")));
}

#[tokio::test]
async fn slow_mode_delays_a_post_and_does_not_lose_it() {
    let mut stage = DiscourseStage::with_game().await;
    let topic = stage.topic();
    stage.forum().topic_mut(topic).slow_mode = Period::minutes(15);
    stage.say("ann", "!tie").await;
    assert!(stage.news().is_empty());
    stage.pass(A_WHILE).await;
    assert_has(&stage.answer().await.raw, "ann votes to");
}

#[tokio::test]
async fn a_confirmation_goes_ahead_of_waiting_reminders() {
    let mut stage = DiscourseStage::with_game().await;
    let post = |(number, kind): (usize, Kind)| Outbound {
        key: number.to_string(),
        to: Address::Channel(ChannelId(stage.topic().to_string())),
        ticket: None,
        kind,
        text: Span::Plain(format!("{kind:?}")).into(),
        directory: Directory::default(),
        files: Vec::new(),
        buttons: Vec::new(),
        maybe_sent_since: None,
        plain: false,
    };
    let kinds = [Kind::Reminder; 10].into_iter().chain([Kind::Accepted]);
    let posts: Vec<_> = kinds.enumerate().map(post).collect();
    try_join_all(posts.iter().map(|post| stage.platform().send(post))).await.unwrap();
    assert_has(&stage.news()[1].raw, "Accepted");
}

#[tokio::test]
async fn a_closed_topic_pauses_its_game_and_the_moderators_are_told() {
    let mut stage = DiscourseStage::with_game().await;
    stage.tell("ann", "D4").await;
    let topic = stage.topic();
    stage.forum().topic_mut(topic).closed = true;
    stage.pass(Period::hours(50)).await;
    let report = stage.news().into_iter().find(|post| post.raw.contains("closed or archived"));
    assert_eq!(stage.forum().topic(report.unwrap().topic).groups, ["moderators"]);

    stage.forum().topic_mut(topic).closed = false;
    stage.pass(Period::hours(50)).await;
    assert_has(&stage.announcements("· round 1")[0].raw, "**D4**");
}

#[tokio::test]
async fn trouble_goes_to_the_listed_moderators_in_one_thread() {
    let mut stage = DiscourseStage::prepare("moderators = ['martin']").await;
    stage.forum().sign_up("martin");
    stage.start().await;
    for _ in 0..2 {
        stage.begin("9x9 black @ann white @bob").await;
        let topic = stage.topic();
        stage.forum().topic_mut(topic).deleted = true;
    }
    stage.pass(Period::hours(49)).await;
    let forum = stage.forum();
    let [thread] = forum.threads_with("martin")[..] else { panic!("{:#?}", forum.posts) };
    assert_eq!(forum.posts_in(thread).filter(|post| post.raw.contains("deleted")).count(), 2);
}

#[tokio::test]
async fn a_thread_that_keeps_failing_to_load_is_followed_by_a_new_one() {
    let mut stage = DiscourseStage::with_game().await;
    let thread = stage.write_privately("ann", "D4 thank you").topic;
    stage.poll_without_answering().await.unwrap();
    stage.forum().broken.push(format!("GET /t/{thread}.json"));
    stage.pass(Period::hours(2)).await;
    let confirmation = stage.answer().await;
    assert_has(&confirmation.raw, "**D4**");
    assert_ne!(confirmation.topic, thread);
}

#[tokio::test]
async fn a_full_thread_is_followed_by_a_new_one() {
    let mut stage = DiscourseStage::with_game().await;
    let thread = stage.forum().threads_with("ann")[0];
    for _ in 0..498 {
        stage.write(BOT, Target::Reply(thread), "An earlier confirmation.");
    }
    stage.news();
    stage.write_privately("ann", "D4 thank you");
    assert!(stage.forum().topic(thread).closed);
    let confirmation = stage.answer().await;
    assert_has(&confirmation.raw, "**D4**");
    assert_eq!(stage.forum().threads_with("ann"), [thread, confirmation.topic]);
}

#[tokio::test]
async fn a_renamed_player_keeps_their_move_and_is_mentioned_by_the_new_name() {
    let mut stage = DiscourseStage::with_game().await;
    stage.tell("ann", "D4").await;
    stage.forum().member_named("ann").name = "anna".into();
    assert_has(&stage.first_round().await.raw, "**D4** · @anna");
}

#[tokio::test]
async fn a_player_who_refuses_messages_is_told_in_the_topic() {
    let mut stage = DiscourseStage::open().await;
    stage.forum().member_named("ann").refuses_messages = true;
    stage.begin("9x9 black @ann white @bob").await;
    stage.pass(A_WHILE).await;
    assert_has(&stage.announcements("I can't write to you")[0].raw, "@ann");
}

#[tokio::test]
async fn past_the_days_new_threads_players_are_asked_to_write_first() {
    let mut stage = DiscourseStage::open().await;
    let team = |side: &str| (1..=10).map(|n| format!(" @{side}{n}")).collect::<String>();
    stage.begin(&format!("black{} white{}", team("bee"), team("wasp"))).await;
    stage.begin("9x9 black @ann white @bob").await;
    assert_eq!(stage.announcements("Send me a personal message").len(), 2);
    assert_eq!(statuses(&stage, 429), 1);

    stage.write_privately("ann", "D4 thank you");
    assert_has(&stage.answer().await.raw, "**D4**");
}

#[tokio::test]
async fn a_title_that_is_taken_gets_the_date() {
    let title = |stage: &DiscourseStage| {
        stage.forum().topics.iter().rfind(|it| it.category.is_some()).unwrap().title.clone()
    };
    let taken = title(&DiscourseStage::with_game().await);
    let mut stage = DiscourseStage::open().await;
    let namesake = Target::Topic { title: taken.clone(), category: GENERAL_CATEGORY };
    stage.write("cy", namesake, "This is from an earlier arbiter.");
    stage.begin("9x9 black @ann white @bob").await;
    stage.pass(A_WHILE).await;
    assert_has(&title(&stage), &format!("{taken} (opened 2027-01-01"));
}

#[tokio::test]
async fn a_round_goes_out_without_its_picture_if_uploads_keep_failing() {
    let mut stage = DiscourseStage::with_game().await;
    stage.tell("ann", "D4").await;
    stage.forum().broken.push("POST /uploads.json".into());
    stage.pass(Period::hours(48) + A_WHILE).await;
    assert_has(&stage.announcements("· round 1")[0].raw, "board text please` shows the position");
}

#[tokio::test]
async fn a_welcome_goes_to_the_thread_that_its_player_has_opened_meanwhile() {
    let mut stage = DiscourseStage::open().await;
    let thread = stage.write_privately("ann", "help me please").topic;
    stage.answer().await;
    let ann = User {
        id: UserId(stage.forum().sign_up("ann").to_string()),
        name: "ann".into(),
        bot: false,
    };
    let welcome = Outbound {
        key: "welcome".into(),
        to: Address::Person { user: ann, inbox: None },
        ticket: None,
        kind: Kind::Started,
        text: Span::Plain("Welcome".into()).into(),
        directory: Directory::default(),
        files: Vec::new(),
        buttons: Vec::new(),
        maybe_sent_since: None,
        plain: false,
    };
    stage.platform().send(&welcome).await.unwrap();
    assert_eq!(stage.forum().threads_with("ann"), [thread]);
}

#[tokio::test]
async fn a_reopened_topic_is_used_again_soon_and_sooner_if_someone_posts_there() {
    for (someone_posts, minutes) in [(true, 12), (false, 40)] {
        let mut stage = DiscourseStage::with_game().await;
        let topic = stage.topic();
        stage.forum().topic_mut(topic).closed = true;
        stage.pass(Period::hours(48) + Period::minutes(2)).await;
        stage.forum().topic_mut(topic).closed = false;
        if someone_posts {
            stage.say("ann", "It is open again.").await;
        }
        stage.news();
        stage.run_for(Period::minutes(minutes)).await;
        assert!(stage.news().iter().any(|post| post.topic == topic), "{someone_posts}");
    }
}
