//! Any bytes as a sheet, and as the inner part of each packed format, where checksums would
//! otherwise keep the fuzzer out. The first byte says which.
#![no_main]

use std::io::{Cursor, Write};

use tchisla_sheet::{Found, Options, Who, last_answer, read_answer, read_bytes, read_key};
use zip::write::SimpleFileOptions;

const WORKBOOK: [(&str, &str); 5] = [
    ("[Content_Types].xml", "<Types/>"),
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="r" Target="xl/workbook.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>"#,
    ),
    ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Ada" r:id="r"/></sheets></workbook>"#),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="r" Target="worksheets/sheet1.xml" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>"#,
    ),
    ("xl/sharedStrings.xml", "<sst><si><t>target</t></si><si><t>answer</t></si></sst>"),
];

fn packed(fixed: &[(&str, &str)], names: &[&str], bytes: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let fixed = fixed.iter().map(|(name, text)| (*name, text.as_bytes()));
    for (name, bytes) in fixed.chain(names.iter().copied().zip(bytes.split(|byte| *byte == 0))) {
        archive.start_file(name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn compound(bytes: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(bytes).unwrap();
    file.into_inner().into_inner()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((kind, bytes)) = input.split_first() else { return };
    let options = Options { found: Found::AmongOthers, ..Options::default() };
    let (name, file) = match kind % 8 {
        0 => ("ada.txt", bytes.to_vec()),
        1 => ("class.csv", bytes.to_vec()),
        2 => ("a.docx", packed(&[], &["word/document.xml", "word/numbering.xml"], bytes)),
        3 => ("a.ods", packed(&[], &["content.xml"], bytes)),
        4 => ("a.xlsx", packed(&WORKBOOK, &["xl/worksheets/sheet1.xml", "xl/styles.xml"], bytes)),
        5 => ("a.xls", compound(bytes)),
        6 => return drop(read_key(bytes, "key.csv")),
        _ => {
            let (text, question) = (String::from_utf8_lossy(bytes), "7#4".parse().unwrap());
            last_answer(&text, &question, &options);
            return assert!(!read_answer(&text, &question, &options).is_empty());
        }
    };
    if let Ok((entries, account)) = read_bytes(&file, name, &options) {
        assert!(entries.iter().all(|entry| entry.question.is_some() || entry.flaw.is_some()));
        let is_listed = |who: &Who| *who == Who::Example || account.candidates.contains(who);
        assert!(entries.iter().all(|entry| is_listed(&entry.who)));
        account.to_string();
    }
});
