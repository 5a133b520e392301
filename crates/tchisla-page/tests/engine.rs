//! The engine without a browser. The page as a whole is tested in `page/tests`.

use std::sync::mpsc;

use tchisla_page::*;

const VERSION_1: &str = include_str!("../../../fixtures/progress/version-1.json");

fn puzzle(target: &str) -> PuzzleRequest {
    PuzzleRequest { target: target.into(), ..PuzzleRequest::default() }
}

fn checked(target: &str, answer: &str) -> Checked {
    check(&CheckRequest { puzzle: puzzle(target), answer: answer.into() }).unwrap()
}

fn merged(saved: &str, other: impl Into<Vec<u8>>) -> Result<Merged, Refusal> {
    merge_progress(&MergeRequest { saved: saved.into(), other: other.into() })
}

fn recorded(saved: &str, target: u32, answer: &str) -> String {
    let attempt = Attempt { board: "2".into(), target, answer: answer.into() };
    record(&RecordRequest { saved: saved.into(), attempt }).unwrap()
}

#[test]
fn a_fault_is_placed_in_the_text_as_typed() {
    let fault = Fault { before: "  √4×4+".into(), marked: "5".into() };
    assert_eq!(checked("13#4", "  √4×4+5 = 13").fault, Some(fault));
}

#[test]
fn an_unfinished_answer_is_drawn_as_far_as_it_goes() {
    let unfinished = checked("8#4", "√(4×(4+");
    assert_eq!((unfinished.tone, unfinished.verdict), (Tone::Open, Some("unreadable")));
    assert_eq!(unfinished.formula.unwrap().text, "√(4*4)");
    assert_eq!(checked("8#4", "4+*4").tone, Tone::Wrong);
}

#[test]
fn without_a_target_nothing_is_said_of_one() {
    let irrational = checked("", "√2");
    assert_eq!((irrational.verdict, irrational.notes.len()), (None, 0));
    assert_eq!(checked("", "4/(4-4)").notes.len(), 1);
    assert_eq!(checked("", "4/44").notes[0], "Taken as 1/11 from 4s.");
}

#[test]
fn every_key_of_the_keypad_is_read() {
    let allow = ["repeating", "decimal", "root", "gamma", "percent", "square"].map(String::from);
    let rules = RuleChoice { allow: allow.into(), ..RuleChoice::default() };
    let answer = "root(√4,4²)×Γ(4)÷.4_+(4!−4%^4)";
    for key in describe_rules(&rules).unwrap().keys.concat() {
        assert!(answer.contains(key.text), "{key:?}");
    }
    let puzzle = PuzzleRequest { rules, ..puzzle("1#4") };
    let verdict = check(&CheckRequest { puzzle, answer: answer.into() }).unwrap().verdict;
    assert_eq!(verdict, Some("wrong-value"));
}

#[test]
fn progress_of_format_1_opens_whole_however_an_editor_saved_it() {
    let windows = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [VERSION_1.into(), windows.into_bytes(), wide] {
        let Merged { saved, better, wrong } = merged("", file).unwrap();
        assert_eq!((saved.as_str(), better, wrong), (VERSION_1, 8, 0));
    }
}

#[test]
fn progress_keeps_only_the_shortest_right_answer() {
    assert_eq!(recorded(VERSION_1, 1, "22/22"), VERSION_1);
    assert_eq!(recorded(VERSION_1, 100, "2"), VERSION_1);
    assert_eq!(recorded(VERSION_1, 22222, "22222"), VERSION_1);
    let shorter = recorded(VERSION_1, 100, "pow((22 − 2) ÷ 2, 2)");
    assert!(shorter.contains(r#""100": "((22-2)/2)^2""#));
    assert_eq!(merged(&shorter, VERSION_1).unwrap().saved, shorter);
    assert_eq!(merged(VERSION_1, shorter.as_str()).unwrap().saved, shorter);
}

#[test]
fn progress_that_is_cut_short_is_refused() {
    for end in 0..VERSION_1.trim_end().len() {
        assert!(matches!(merged("", &VERSION_1.as_bytes()[..end]), Err(Refusal::NotProgress)));
    }
}

#[test]
fn a_returning_player_goes_on_at_the_first_unsolved_target() {
    let view = board(&BoardRequest { saved: VERSION_1.into(), ..BoardRequest::default() }).unwrap();
    assert_eq!((view.name.as_str(), view.current.target, view.next), ("2", 2, 3));
    assert_eq!((view.solved, view.records), (3, Some(2)));
}

fn last_screenful(puzzles: PuzzleRequest, from: u64) -> Update {
    let (sender, updates) = mpsc::channel();
    solve(&SolveRequest { puzzles, from }, move |update| sender.send(update).unwrap()).unwrap();
    updates.into_iter().last().unwrap()
}

#[test]
fn every_target_on_the_four_fours_board_has_an_answer() {
    let view = board(&BoardRequest { board: "four-fours".into(), ..BoardRequest::default() });
    let BoardView { rules, tiles, later: None, .. } = view.unwrap() else { panic!("more targets") };
    let range = puzzle(&format!("1-{}", tiles.len()));
    let solutions = last_screenful(PuzzleRequest { rules, ..range }, 0).solutions;
    assert_eq!(solutions.iter().filter(|it| it.status == Status::Solved).count(), tiles.len());
}

#[test]
fn a_list_of_ranges_is_paged_as_one() {
    let Update { span, solutions, .. } = last_screenful(puzzle("1-101#4, 7#8-9"), 100);
    assert_eq!((span.total, span.earlier, span.later), (103, Some(0), None));
    let puzzles: Vec<_> = solutions.iter().map(|it| (it.target.as_str(), it.digit)).collect();
    assert_eq!(puzzles, [("101", 4), ("7", 8), ("7", 9)]);
}
