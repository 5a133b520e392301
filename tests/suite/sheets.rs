//! Sheets as people type and save them.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::program::{Run, pipe, root, run};

fn grade(sheet: impl AsRef<[u8]>) -> Run {
    pipe("tchisla-verify grade - --format json", sheet)
}

/// `12#4 4+4+4 best`, for each answer.
fn summary(sheet: impl AsRef<[u8]>) -> Vec<String> {
    let graded = grade(sheet);
    let [targets, digits, answers, verdicts] =
        ["target", "digit", "answer", "verdict"].map(|name| graded.field(name));
    (0..targets.len())
        .map(|i| format!("{}#{} {} {}", targets[i], digits[i], answers[i], verdicts[i]))
        .collect()
}

#[test]
fn every_form_of_line() {
    let lines = [
        "12 = 4!/√4",
        "4!/√4 = 12",
        "12. 4!/√4",
        "12) 4!/√4",
        "12: 4!/√4",
        "12:4!/√4",
        "12#4 4!/√4",
        "12#4 = 4!/√4",
        "4!/√4 = 12#4",
        "- 12 = 4!/√4",
        "• 12=4!/√4",
        "3. 12 = 4!/√4",
        "3) 4!/√4 = 12",
        "12: 4!/√4 = 12",
        "12 → 4!/√4",
        "12\t4!/√4",
        "| 12 | 4!/√4 |",
        "12#4 4!/√4 $$\\frac{4!}{\\sqrt{4}}$$",
        "12 = 4!/√4  # short",
        "12 = 4!/√4 (2 digits)",
        "`12 = 4!/√4`",
        "**12** = 4!/√4",
        "**12 = 4!/√4**",
        "**12#4**: 4!/√4",
        "- [x] 12 = 4!/√4",
        "a) 12 = 4!/√4",
        "[10:32] Ada Lee: 12 = 4!/√4",
        "\\(12 = 4!/√4\\)",
        "12 = 4!/√4.",
        "12#4 - 4!/√4",
        "#12 4!/√4",
        "#12 = 4!/√4",
        "#1 12 = 4!/√4",
        "12 = 4!/√4 = 12",
        "  １２ ＝ 4!/√4\u{a0}",
    ];
    for line in lines {
        assert_eq!(summary(line), ["12#4 4!/√4 best"], "{line}");
    }
}

#[test]
fn both_sides_may_look_like_a_target() {
    let sheet = "44/4 = 11\n11 = 44/4\n44:4 = 11\n4-4 = 0\n4/44 = 1/11\n44 = 44\n-4 = -4\n8 = 4+4 = 4*√4\n11 = 44/4 = 11\n9: 4+4 = 8\n1,024 = 4^4*4";
    let expected = [
        "11#4 44/4 best",
        "11#4 44/4 best",
        "11#4 44:4 best",
        "0#4 4-4 best",
        "1/11#4 4/44 best",
        "44#4 44 best",
        "-4#4 -4 best",
        "8#4 4+4 best",
        "8#4 4*√4 best",
        "11#4 44/4 best",
        "9#4 4+4 wrong-value",
        "1024#4 4^4*4 best",
    ];
    assert_eq!(summary(sheet), expected);
}

#[test]
fn prose_is_skipped_but_nothing_that_looks_like_an_answer() {
    let prose = "# Round 2\nName: Ada Lovelace\nDate: 2027-01-02\n\n---\n```\n1. Warm-up\n// 8 = 4*4\n**Part 2**\n10:32\nTargets 1-100\n2027-01-02\n";
    assert_eq!(summary(format!("{prose}8 = 4+4")), ["8#4 4+4 best"]);
    for line in [
        "4+4+4",
        "twelve = 4+4+4",
        "I got 4*4-4 for it",
        "12#0 = 4+4+4",
        "sqrt(4)",
        "40: 44-4 obviously",
        "Ada: 44/4",
        "gamma(4)",
    ] {
        assert_eq!(grade(line).field("verdict"), ["unreadable"], "{line}");
    }
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let clean = "target,digit,answer\n16,4,4×4\n256,4,\"pow(4,4)\"\n0,4,4–4\n";
    let utf16 = |big_endian: bool| -> Vec<u8> {
        let units = format!("\u{feff}{clean}").encode_utf16().collect::<Vec<_>>();
        units
            .into_iter()
            .flat_map(|unit| if big_endian { unit.to_be_bytes() } else { unit.to_le_bytes() })
            .collect()
    };
    let windows_1252 = clean.chars().map(|c| if c == '–' { 0x96 } else { c as u8 }).collect();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('"', ""),
        clean.replace("4×4", "4×4 (2 digits)").replace("4–4", "4–4 # easy"),
        clean.replace(",4,", ".0,4.0,"),
        format!("Round 2,,\n\n{clean},,\n\nTotal,,\n272,total,\n"),
        "sep=;\nTarget ; DIGIT; Answer\n16 ; 4; 4×4 \n;;\n256;4;pow(4,4)\n0;4;'4–4".into(),
        "answer\tnotes\tpuzzle\n4×4\t\"two\nlines\"\t16#4\npow(4,4)\t\t256#4\n4–4\t\t0#4\n".into(),
    ];
    for sheet in
        texts.map(String::into_bytes).into_iter().chain([utf16(false), utf16(true), windows_1252])
    {
        assert_eq!(
            summary(&sheet),
            ["16#4 4×4 best", "256#4 pow(4,4) best", "0#4 4–4 best"],
            "{}",
            String::from_utf8_lossy(&sheet)
        );
    }
}

#[test]
fn labelled_functions_are_answers() {
    assert_eq!(
        summary("6. gamma(4)\n2: root(4,4*4)"),
        ["6#4 gamma(4) not-allowed", "2#4 root(4,4*4) not-allowed"]
    );
}

#[test]
fn tables_in_markdown_and_equations_in_cells() {
    let sheet = "| Puzzle | Target | Answer |\n|---|--:|:--|\n| 1 | 8 | 4+4=8 |\n| 2 | 16 | 16 = 4*4 |\n\nAlso:\n1 = 4/4";
    assert_eq!(summary(sheet), ["8#4 4+4 best", "16#4 4*4 best", "1#4 4/4 best"]);
}

#[test]
fn a_blank_candidate_is_the_one_above() {
    let graded = grade("candidate,target,answer\nAda,8,4+4\n,16,4*4");
    assert_eq!(graded.field("candidate"), ["Ada", "Ada"]);
    assert!(graded.field("note")[1].contains("names no candidate"));
}

#[test]
fn worksheets_are_candidates_unless_they_are_numbered() {
    for (names, candidates) in
        [(["Ada", "Pupil 2"], ["Ada", "Pupil 2"]), (["Sheet1", "Round 2"], ["stdin", "stdin"])]
    {
        let mut workbook = Workbook::new();
        for (name, target) in names.into_iter().zip(["8", "16"]) {
            let sheet = workbook.add_worksheet().set_name(name).unwrap();
            sheet.write_row_matrix(0, 0, [["target", "answer"], [target, "4+4"]]).unwrap();
        }
        let graded = grade(workbook.save_to_buffer().unwrap());
        assert_eq!(graded.field("candidate"), candidates);
        assert_eq!(graded.field("file"), names.map(|name| format!("stdin[{name}]")));
    }
}

#[test]
fn a_bad_row_spoils_only_itself() {
    let graded = grade("target,answer\n8,\"4+4\nx,4\n1,04-Apr\n,4*4\n256,\"pow(4,4)\"\n9,\n");
    assert_eq!(
        graded.field("verdict"),
        ["best", "unreadable", "unreadable", "unreadable", "best", "missing"]
    );
    assert_eq!(graded.field("line"), ["2", "3", "4", "5", "6", "7"]);
    assert!(graded.field("note")[2].contains("into a date"));
}

#[test]
fn an_answer_out_of_place_is_reported() {
    let graded = grade("puzzle\tanswer\n8#4\t\t4+4\n0.25\t4/4/4\n");
    assert_eq!(graded.field("verdict"), ["unreadable"; 2]);
    assert_eq!(graded.field("answer"), ["4+4", "4/4/4"]);
    assert!(graded.field("note")[1].contains("`0.25`"));

    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row_matrix(0, 0, [["target", "answer"], ["eight", ""]]).unwrap();
    for row in [1, 2] {
        sheet.write_formula(row, 1, "=4+4").unwrap().set_formula_result_default("");
    }
    assert_eq!(summary(workbook.save_to_buffer().unwrap()), ["null#null 4+4 unreadable"; 2]);
}

#[test]
fn what_had_to_be_assumed_is_noted() {
    assert!(grade("-11#4 - 44/4").field("note")[0].contains("taken for a separator"));
    assert_eq!(grade("-11#4 - -44/4").field("note"), ["null"]);
}

#[test]
fn a_workbook_gives_formulas_not_their_values() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet
        .write(0, 1, "Round 2")
        .unwrap()
        .write_row(2, 1, ["Target", "Answer", "Candidate"])
        .unwrap();
    sheet.write_column(3, 1, [8, 10, 44, 1, 24]).unwrap().write_column(3, 3, ["Ada"; 5]).unwrap();
    sheet
        .write_formula(3, 2, "=4+4")
        .unwrap()
        .write_formula(4, 2, "=4/0.4")
        .unwrap()
        .write(5, 2, 44)
        .unwrap();
    let april = ExcelDateTime::from_ymd(2027, 4, 4).unwrap();
    sheet
        .write_with_format(6, 2, &april, &Format::new().set_num_format("d-mmm"))
        .unwrap()
        .write(7, 2, "4!")
        .unwrap();
    sheet.write(1_000_000, 16_000, "a stray cell").unwrap();
    let graded = pipe(
        "tchisla-verify grade - --allow decimal --format json",
        workbook.save_to_buffer().unwrap(),
    );
    assert_eq!(graded.field("answer"), ["4+4", "4/.4", "44", "2027-04-04", "4!"]);
    assert_eq!(graded.field("verdict"), ["best", "best", "best", "unreadable", "best"]);
    assert!(graded.field("note")[3].contains("into a date"));
    assert_eq!((&*graded.field("candidate")[0], &*graded.field("line")[0]), ("Ada", "4"));
}

#[test]
fn a_raised_digit_in_a_workbook_is_a_power() {
    let (plain, raised) =
        (Format::new(), Format::new().set_font_script(rust_xlsxwriter::FormatScript::Superscript));
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row_matrix(0, 0, [["target", "answer"], ["44", "44"], ["256", ""]]).unwrap();
    sheet.write_rich_string(2, 1, &[(&plain, "4"), (&raised, "4")]).unwrap();
    assert_eq!(summary(workbook.save_to_buffer().unwrap()), ["44#4 44 best", "256#4 4^(4) best"]);
}

/// `expected.tsv` has `candidate target verdict` for each answer of these made-up sheets, labelled
/// by a model. `*` is any target, and `a|b` either verdict.
#[test]
fn every_sample_sheet_gets_its_rows() {
    let cases = std::fs::read_to_string(root().join("fixtures/sheets/cases/expected.tsv")).unwrap();
    for case in cases.lines().skip(1) {
        let [file, flags, expected] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let graded = run(&format!(
            "tchisla-verify grade fixtures/sheets/cases/{file} {flags} --format json"
        ));
        let [names, targets, verdicts] =
            ["candidate", "target", "verdict"].map(|name| graded.field(name));
        let rows: Vec<usize> = (0..names.len()).filter(|&row| verdicts[row] != "missing").collect();
        let fits = |row: usize, wanted: &str| {
            let wanted: Vec<&str> = wanted.split(' ').collect();
            names[row].eq_ignore_ascii_case(wanted[0])
                && ["*", &targets[row]].contains(&wanted[1])
                && wanted[2].split('|').any(|verdict| verdict == verdicts[row])
        };
        assert_eq!(rows.len(), expected.split("; ").count(), "{file}: {}", graded.out);
        assert!(
            expected.split("; ").all(|wanted| rows.iter().any(|&row| fits(row, wanted))),
            "{file}: {}",
            graded.out
        );
    }
}

#[test]
fn monsters_get_no_wrong_verdict() {
    let roots = format!("{}9{}", "√(9+".repeat(200), ")".repeat(200));
    let sheet =
        format!("9 = 9^9^9^9\n9 = 9!!!!\n3 = {roots}\n9#9 = 9{}\n9 = 9\n", "+9".repeat(5_000_000));
    assert_eq!(
        grade(sheet).field("verdict"),
        ["wrong-value", "wrong-value", "wrong-value", "unreadable", "best"]
    );
}
