//! What each agent is sent.

use agentltl_coding::harness::{Decision, Moment, Output, Reply};
use agentltl_e2e::AGENTS;

const MOMENTS: [Moment; 7] = [
    Moment::Start,
    Moment::Prompt,
    Moment::Before,
    Moment::After,
    Moment::AfterFailure,
    Moment::Finish,
    Moment::Other,
];

#[test]
fn nothing_to_say_is_silence() {
    for agent in AGENTS {
        for moment in MOMENTS {
            assert_eq!(agent.encode(moment, &Reply::default()), Output::default());
        }
    }
}

#[test]
fn each_reply_has_the_agents_form() {
    let reason = || String::from("reason");
    let decisions = [
        (Moment::Before, Decision::Ask(reason())),
        (Moment::Before, Decision::Deny(reason())),
        (Moment::Before, Decision::Stop(reason())),
        (Moment::Finish, Decision::SendBack(reason())),
    ];
    for agent in AGENTS {
        let mut all = String::new();
        for (moment, decision) in
            MOMENTS.map(|m| (m, Decision::Pass)).into_iter().chain(decisions.clone())
        {
            all += &format!("# {moment:?}, {decision:?}\n");
            let reply = Reply {
                decision,
                context: Some("context".into()),
                notice: Some("notice".into()),
                ..Reply::default()
            };
            let Output { stdout, stderr, code } = agent.encode(moment, &reply);
            assert_eq!((stderr.as_str(), code), ("", 0));
            all += &stdout;
        }
        insta::assert_snapshot!(agent.name(), all);
    }
}
