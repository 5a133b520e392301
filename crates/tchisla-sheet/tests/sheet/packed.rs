//! Workbooks and documents. The workbooks in `fixtures/sheets` are one made-up sheet, as
//! LibreOffice saves it in each format.

use std::io::{Cursor, Write};

use tchisla_sheet::{Error, Options, Reason, read_bytes};
use zip::write::SimpleFileOptions;

use crate::{four_fours, read};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../fixtures/sheets/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_workbook_gives_what_was_typed_in_each_format() {
    let xlsx = read("a.xlsx", fixture("typed.xlsx"), &Options::default());
    insta::assert_snapshot!(xlsx.join("\n"));
    // The xls format keeps no name for the functions of add-ins.
    for (name, ours, theirs) in
        [("typed.ods", "4,4", "4;4"), ("typed.xls", "FACTDOUBLE(", "User([PtgNameX],")]
    {
        let expected: Vec<_> = xlsx.iter().map(|entry| entry.replace(ours, theirs)).collect();
        assert_eq!(read(name, fixture(name), &Options::default()), expected);
        let (_, account) = read_bytes(&fixture(name), name, &Options::default()).unwrap();
        assert_eq!(account.skipped[0].reason, Reason::Hidden);
    }
}

#[test]
fn a_document_gives_its_lists_superscripts_equations_and_tables() {
    insta::assert_snapshot!(read("a.docx", fixture("typed.docx"), &four_fours()).join("\n"));
}

#[test]
fn a_false_count_of_merged_cells_is_refused() {
    let mut xls = fixture("typed.xls");
    let record = xls.windows(6).position(|bytes| bytes == [0xe5, 0, 10, 0, 1, 0]).unwrap();
    xls[record + 4] = 2;
    assert!(matches!(read_bytes(&xls, "a.xls", &Options::default()), Err(Error::Damaged(_))));
}

/// A fixture with some of its parts replaced.
fn repacked(name: &str, parts: &[(&str, String)]) -> Vec<u8> {
    let mut old = zip::ZipArchive::new(Cursor::new(fixture(name))).unwrap();
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for index in 0..old.len() {
        let part = old.by_index(index).unwrap();
        match parts.iter().find(|(name, _)| part.name_raw() == name.as_bytes()) {
            Some((name, text)) => {
                new.start_file(*name, stored).unwrap();
                new.write_all(text.as_bytes()).unwrap();
            }
            None => new.raw_copy_file(part).unwrap(),
        }
    }
    new.finish().unwrap().into_inner()
}

/// An xls workbook in which every cell shows one long string.
fn xls_with_shared_string(cells: u16) -> Vec<u8> {
    let record = |kind: u16, data: &[u8]| {
        [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat()
    };
    let (begin, end) = (record(0x0809, &[0, 6, 5, 0]), record(0x000a, &[]));
    let strings =
        record(0x00fc, &[&[1, 0, 0, 0, 1, 0, 0, 0, 0x40, 0x1f, 0][..], &[b'4'; 8000]].concat());
    let start = (begin.len() + 13 + strings.len() + end.len()) as u32;
    let worksheet = record(0x0085, &[&start.to_le_bytes()[..], &[0, 0, 1, 0, b'A']].concat());
    let cells =
        (0..cells).flat_map(|row| record(0x00fd, &[&row.to_le_bytes()[..], &[0; 8]].concat()));
    let book =
        [begin.clone(), worksheet, strings, end.clone(), begin, cells.collect(), end].concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&book).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn a_small_file_that_stands_for_a_huge_one_is_refused() {
    let long = "4".repeat(32_000);
    let xlsx = |rows: String| {
        let worksheet = (
            "xl/worksheets/sheet1.xml",
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        );
        repacked(
            "typed.xlsx",
            &[worksheet, ("xl/sharedStrings.xml", format!("<sst><si><t>{long}</t></si></sst>"))],
        )
    };
    let ods = |cell: &str| {
        let row = format!(
            "<table:table-row table:number-rows-repeated='1000000'>{cell}</table:table-row>"
        );
        repacked(
            "typed.ods",
            &[(
                "content.xml",
                format!(
                    "<office:spreadsheet><table:table>{row}</table:table></office:spreadsheet>"
                ),
            )],
        )
    };
    let merged = "<w:tr><w:tc><w:gridSpan w:val='60'/><w:vMerge/></w:tc></w:tr>".repeat(100);
    let bombs = [
        xlsx("<row><c t='s'><v>0</v></c></row>".repeat(3000)),
        xlsx((1..300).map(|row| format!("<row><c r='XFD{row}'><v>4</v></c></row>")).collect()),
        ods(&format!("<table:table-cell><text:p>{long}</text:p></table:table-cell>")),
        ods(
            "<table:table-cell table:number-columns-repeated='99999999999'/><table:table-cell>4</table:table-cell>",
        ),
        repacked(
            "typed.docx",
            &[(
                "word/document.xml",
                format!("<w:tbl><w:tr><w:tc><w:t>{long}</w:t></w:tc></w:tr>{merged}</w:tbl>"),
            )],
        ),
        xls_with_shared_string(60_000),
    ];
    for (index, bomb) in bombs.iter().enumerate() {
        let error = read_bytes(bomb, "a", &Options::default()).err();
        assert!(matches!(error, Some(Error::TooLarge)), "{index}: {error:?}");
    }
    assert_eq!(read("a.xls", xls_with_shared_string(2), &Options::default()).len(), 2);
}

/// A workbook of these worksheets, each written as CSV.
fn workbook(worksheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |line: &str| {
        let cells: String = line.split(',').map(String::from).map(cell).collect();
        format!("<table:table-row>{cells}</table:table-row>")
    };
    let table = |(name, text): &(&str, &str)| {
        let rows: String = text.lines().map(row).collect();
        format!("<table:table table:name='{name}'>{rows}</table:table>")
    };
    let tables: String = worksheets.iter().map(table).collect();
    let content = format!("<office:spreadsheet>{tables}</office:spreadsheet>");
    repacked("typed.ods", &[("content.xml", content)])
}

#[test]
fn instructions_and_a_blank_template_add_no_candidate() {
    let book = workbook(&[
        ("Instructions", "Make each number like this\n0 = 44-44"),
        ("Template", "Target,Answer\n1,\n2,"),
        ("Mia", "Target,Answer\n1,44/44"),
    ]);
    assert_eq!(read("a.ods", &book, &four_fours()), ["(example) | 0 | 44-44", "[Mia] | 1 | 44/44"]);
    assert_eq!(read_bytes(&book, "a.ods", &four_fours()).unwrap().1.candidates.len(), 1);
}

#[test]
fn the_account_counts_people_and_puzzles_across_worksheets() {
    let account = |first, second| {
        let book = workbook(&[("7A", first), ("7B", second)]);
        read_bytes(&book, "a.ods", &four_fours()).unwrap().1.to_string()
    };
    let class = "Pupil,1,2\nSam,44/44,\nMia,4/4*4/4,";
    assert_eq!(
        account(class, "Pupil,1,2\nSam,,4/4+4/4"),
        "3 candidates (column Pupil), 2 puzzles across"
    );
    assert_eq!(
        account(class, "Pupil,3,7\nSam,,44/4-4"),
        "2 candidates (column Pupil), 4 puzzles across"
    );
    assert_eq!(
        account("Target,Ada,Ben\n1,44/44,4+4", "Target,Cy,Di\n1,44/44,4+4"),
        "4 candidates (headings of columns), 1 puzzle down"
    );
}
