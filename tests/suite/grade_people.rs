//! Nobody gets another's credit.

use tchisla_expr::Rules;
use tchisla_grade::{Checker, Grader};

use crate::program::Folder;

/// Each candidate with how many puzzles they have right, by name.
fn people(files: &[(&str, &[u8])]) -> Vec<String> {
    let mut grader = Grader::new(Checker::new(Rules::default()));
    grader.read_files(files, None);
    let book = grader.finish();
    let mut people: Vec<String> =
        book.standings.iter().map(|one| format!("{}: {}", one.name, one.right)).collect();
    people.sort();
    people
}

#[test]
fn spellings_of_one_name_are_one_person() {
    let sheet = "candidate,puzzle,answer\nAda,8#4,4+4\nADA,16#4,4*4\nＡda .,1#4,4/4\n";
    assert_eq!(people(&[("class.csv", sheet.as_bytes())]), ["Ada: 3"]);
    let files = [("Zoe\u{308}.txt", &b"8 = 4+4"[..]), ("Zo\u{eb}.md", b"8 = 4+4\n16 = 4*4")];
    assert_eq!(people(&files), ["Zoe\u{308}: 2"]);
}

#[test]
fn a_team_keeps_its_own_answers() {
    let chat = "Ada: 8 = 4+4\nCy and Dee: 16 = 4*4\nEd, Flo and Gus: 1 = 4/4\nTable 3: 0 = 4-4\n";
    let teams = ["Ada: 1", "Cy and Dee: 1", "Ed, Flo and Gus: 1", "Table 3: 1"];
    assert_eq!(people(&[("chat.txt", chat.as_bytes())]), teams);
    let board = "Ada\n8 = 4+4\nCy and Dee\n16 = 4*4\n";
    assert_eq!(people(&[("board.txt", board.as_bytes())]), teams[..2]);
    let prose = "Name: Ada\n8 = 4+4\nMultiply and divide: 4 = 4*4/4\n";
    assert_eq!(people(&[("ada.txt", prose.as_bytes())]), ["Ada: 2"]);
}

#[test]
fn files_of_one_name_in_two_folders_are_two_people() {
    let names =
        ["ada/answers.txt", "bob/Answers.txt", "j.jones.txt", "j.smith.txt", "x.txt", "x.txt"];
    assert_eq!(
        people(&names.map(|name| (name, &b"8 = 4+4"[..]))),
        [
            "ada/answers: 1",
            "bob/Answers: 1",
            "j.jones: 1",
            "j.smith: 1",
            "x (x.txt) #6: 1",
            "x (x.txt): 1"
        ]
    );
}

#[test]
fn one_name_with_two_emails_is_two_people() {
    let first = b"Name,Email,Puzzle,Answer\nSam,a@example.org,8#4,4+4\nSam,b@example.org,16#4,4*4";
    let again = b"Name,Email,Puzzle,Answer\nSam,B@example.org,16#4,4*4\nSam,b@example.org,1#4,4/4";
    assert_eq!(
        people(&[("first.csv", first), ("again.csv", again)]),
        ["Sam (a@example.org): 1", "Sam (b@example.org): 2"]
    );
}

#[test]
fn a_name_on_two_sheets_is_one_person_only_if_the_puzzles_differ() {
    let first = b"Name,Puzzle,Answer\nSam,8#4,4+4\nSam,16#4,4+4";
    let other_class = b"Name,Puzzle,Answer\nSam,1#4,4/4\nSam,16#4,4*4";
    let next_round = b"Name,Puzzle,Answer\nSam,1#4,4/4";
    assert_eq!(
        people(&[("a.csv", first), ("b.csv", other_class)]),
        ["Sam (a.csv): 1", "Sam (b.csv): 2"]
    );
    assert_eq!(people(&[("a.csv", first), ("b.csv", next_round)]), ["Sam: 2"]);
}

#[test]
fn worksheets_of_two_workbooks_are_two_people() {
    let workbook = |line| {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        for name in ["Ada", "Ben"] {
            workbook.add_worksheet().set_name(name).unwrap().write(0, 0, line).unwrap();
        }
        workbook.save_to_buffer().unwrap()
    };
    assert_eq!(
        people(&[("x.xlsx", &workbook("8 = 4+4")), ("y.xlsx", &workbook("16 = 4+4"))]),
        ["Ada (x.xlsx): 1", "Ada (y.xlsx): 0", "Ben (x.xlsx): 1", "Ben (y.xlsx): 0"]
    );
}

#[test]
fn someone_who_answers_nothing_is_still_ranked() {
    let form = b"Name,8#4,16#4\nAda,4+4,4*4\nBen,,";
    assert_eq!(people(&[("form.csv", form), ("cy.txt", b"sorry")]), ["Ada: 2", "Ben: 0", "cy: 0"]);
}

#[test]
fn the_flag_says_who_the_candidates_are() {
    let sheet = "Name,Team,Puzzle,Answer\nAda,Red,8#4,4+4\nBen,Red,16#4,4*4\n";
    let folder = Folder::with(&[("class.csv", sheet)]);
    let grade = |who| folder.run(&format!("tchisla-verify grade class.csv --candidate {who}"));
    assert_eq!(grade("team").ranking(), ["Red: 2.00"]);
    assert_eq!(grade("file").ranking(), ["class: 2.00"]);
    let refused = grade("house");
    assert!(refused.status == 2 && refused.err.contains("house"), "{}", refused.err);
}

#[test]
fn outside_any_key_a_right_answer_is_beaten_or_found_best_and_never_shown_to_others() {
    let sheet = b"Name,Puzzle,Answer\nAda,40328#8,8!+8+8-8\nBen,40328#8,8+(8!)+8*(8-8)\nAda,40312#8,-(8-8!)";
    for show_best in [false, true] {
        let mut grader = Grader::new(Checker::new(Rules::default()).show_best(show_best));
        grader.read_files(&[("class.csv", sheet)], None);
        let book = grader.finish();
        let found = |row: &tchisla_grade::Row| (row.judgement.best, row.score());
        let found: Vec<_> = book.rows.iter().map(found).collect();
        assert_eq!(found, [(Some(2), 0.5), (Some(2), 0.4), (Some(2), 1.0)]);
        assert_eq!(book.rows[2].judgement.best_answer.as_deref(), show_best.then_some("8!-8"));
    }
}

#[test]
fn an_example_gets_a_verdict_but_no_rank_and_no_puzzle() {
    let mut grader = Grader::new(Checker::new(Rules::default()));
    grader.read_files(&[("ada.txt", b"Example: 16 = 4*4\n8 = 4+4")], None);
    let book = grader.finish();
    let ranking: Vec<_> = book.standings.iter().map(|one| (&*one.name, one.right)).collect();
    assert_eq!((ranking, book.puzzles.len()), (vec![("ada", 1)], 1));
    assert_eq!(&*book.rows[0].origin.as_ref().unwrap().candidate, "(example)");
    assert!(book.rows[0].judgement.verdict.is_right());
}
