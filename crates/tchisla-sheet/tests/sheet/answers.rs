//! One answer's text, and a program's output.

use tchisla_sheet::{Options, last_answer, read_answer};

#[test]
fn wrappers_and_working_come_off() {
    let cases = [
        ("4+4", "4+4"),
        ("8 = 4+4 = 4*√4 = 16/2", "4+4 | 4*√4"),
        ("8: 4+4", "4+4"),
        ("Make 8: 4+4", "4+4"),
        ("4+4 OR 16/2", "4+4 | 16/2"),
        ("16/2 = 8", "16/2"),
        ("8 = 8", "8"),
        ("4+4 (I think) 🙂", "4+4"),
        ("\"4+4\".", "4+4"),
        ("I think it's 4+4?", "4+4"),
        ("half of 4*4", "half of 4*4"),
        ("4+4 (squared)", "4+4 (squared)"),
        ("4+4 // 2 digits", "4+4"),
        ("4*4 // √4", "4*4 // √4"),
        ("**4 ** √4 / √4**", "4 ** √4 / √4"),
        ("4**4/4**4", "4**4/4**4"),
        ("print(4+4)", "4+4"),
        ("```python\n4+4\n```", "4+4"),
        ("4*4 is too much.\n<answer>4+4</answer>", "4+4"),
        ("$4+4 = \\boxed{8}$", "4+4"),
        ("4+\n4", "4+⏎4"),
        ("4/.4...", "4/.4..."),
        ("=4+4", "4+4"),
        ("=4^4^4", "=4^4^4"),
        (" - ", ""),
    ];
    for (text, expected) in cases {
        let entries = read_answer(text, &"8#4".parse().unwrap(), &Options::default());
        let answers: Vec<_> = entries.iter().map(|entry| entry.answer.replace('\n', "⏎")).collect();
        assert_eq!(answers.join(" | "), expected, "{text}");
    }
}

#[test]
fn a_programs_last_expression_is_found_among_its_chatter() {
    let cases = [
        ("7+7-7/7", Some("7+7-7/7")),
        (
            "searching depth 3...\ntry 7+7\nFound: 13 = 7+7-7/7 (4 digits)\ntook 0.12 s\n4\n0.013",
            Some("7+7-7/7"),
        ),
        ("Found 7 + 7 - 7 / 7 in 0.3s\nexplored 10^6 nodes\ndone 100%", Some("7 + 7 - 7 / 7")),
        ("Found sqrt(7*7) + 7 - 7/7 (5 digits) after 12 tries", Some("sqrt(7*7) + 7 - 7/7")),
        ("\u{1b}[32m13#7 = 7+7-7/7\u{1b}[0m\r\n", Some("7+7-7/7")),
        ("{\"target\": 13, \"answer\": \"7+7-7/7\", \"count\": 4}", Some("7+7-7/7")),
        ("2027-01-04 10:00:00 INFO best=pow(7, 7/7)+7-7/7, count=6", Some("pow(7, 7/7)+7-7/7")),
        ("7+7-7/7\n2027-01-04 11:11:11 done\nsolved 1/1\ncount: 7\n7", Some("7+7-7/7")),
        ("13 7 7+7-7/7", Some("7+7-7/7")),
        ("13,7,4,7+7-7/7,solved", Some("7+7-7/7")),
        ("4 7+7-7/7", Some("7+7-7/7")),
        ("(4, '7+7-7/7')", Some("7+7-7/7")),
        ("7 7 + 7 7 / -", Some("7 7 + 7 7 / -")),
        ("so \\boxed{7+7-\\frac{7}{7}}.", Some("7+7-\\frac{7}{7}")),
        ("7+7-7/7\n12+1", Some("12+1")),
        ("the best is 14*1 so far", Some("14*1")),
        ("(7+7", Some("(7+7")),
        ("13", Some("13")),
        ("7+7\nDone 7/7\n[7/7] done", Some("7+7")),
        ("no solution\ndepth 4: 1234 values\ntook 7 ms", None),
        ("", None),
    ];
    for (output, expected) in cases {
        let found = last_answer(output, &"13#7".parse().unwrap(), &Options::default());
        assert_eq!(found.map(|entry| entry.answer).as_deref(), expected, "{output}");
    }
}
