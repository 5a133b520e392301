//! `tchisla-verify check`.

use crate::program::{root, run_words, transcript};

#[test]
fn every_case_gets_its_verdict() {
    let read = |name| std::fs::read_to_string(root().join("fixtures").join(name)).unwrap();
    let tables = ["verdicts.tsv", "spellings.tsv"].map(read);
    for case in tables.iter().flat_map(|table| table.lines().skip(1)) {
        let [puzzle, flags, answer, expected] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let words = ["tchisla-verify", "check", puzzle, answer, "--format", "json"]
            .into_iter()
            .chain(flags.split_whitespace());
        let checked = run_words(&words.collect::<Vec<_>>(), b"");
        let verdict = checked.field("verdict").concat();
        assert!(expected.split('|').any(|expected| expected == verdict), "{case}: {}", checked.out);
        assert_eq!(checked.status, i32::from(!["best", "correct"].contains(&&*verdict)));
    }
}

#[test]
fn feedback() {
    insta::assert_snapshot!(transcript(&[
        "tchisla-verify check 100#2 '2*(2+2*(2+22))' --show-best",
        "tchisla-verify check 6#9 √9!",
        "tchisla-verify check 40320#8 '√(8!*8!+8/8)'",
        "tchisla-verify check 16#4 '(4+4)*2'",
        "tchisla-verify check 8#4 '4*(4-(4+4)'",
        "tchisla-verify check 8#4 ''",
        "tchisla-verify check 1#2 '2+2/(√2*√2-2)' --format json",
        "tchisla-verify check 8#4 4!!",
        "tchisla-verify check 103 44/.4+4 --rules four-fours",
        "tchisla-verify check 6#4 'Γ(4)' --format csv",
        "tchisla-verify check -2#4 '-sqrt(4)'",
        "tchisla-verify check 46656#6 6^6",
        "tchisla-verify check 46657#6 6^6+66/66",
        "tchisla-verify check 11111111111111111111111#1 11111111111111111111111",
        "tchisla-verify check 100#2 '((22-2)/2)^2' --key fixtures/keys/version-1.csv",
        "tchisla-verify check 1-3#4 4",
    ]));
}
