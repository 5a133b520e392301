//! A random class gives the same gradebook in every layout and format.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use fastrand::Rng;
use tchisla_expr::{Preset, Rules};
use tchisla_grade::{Checker, Grader, Key};

type Grid = Vec<Vec<String>>;
/// Each candidate, target and verdict.
type Marks = BTreeSet<(String, String, &'static str)>;

const NAMES: [&str; 8] =
    ["Ada", "Ben Lee", "Zoë", "Mark", "O'Neil", "Anne-Marie", "Will Page", "李明"];
const RIGHT: [(&str, &str); 9] = [
    ("0", "44-44"),
    ("1", "44/44"),
    ("2", "4/4+4/4"),
    ("4", "4*(4-4)+4"),
    ("7", "44 ÷ 4 – 4"),
    ("8", "√4+√4+√4+√4"),
    ("36", "4!+4+4+4"),
    ("44", "44+4-4"),
    ("256", "pow(4,4)+4-4"),
];
const WRONG: [(&str, &str); 4] =
    [("4+4+4+4", "wrong-value"), ("4+4", "wrong-digits"), ("(4+4", "unreadable"), ("", "missing")];

struct Class {
    names: Vec<&'static str>,
    targets: Vec<&'static str>,
    /// By candidate, then by target.
    answers: Grid,
    marks: Marks,
}

impl Class {
    fn draw(random: &mut Rng) -> Self {
        let (people, puzzles) = (random.usize(2..6), random.usize(2..7));
        let (names, right) =
            (random.choose_multiple(NAMES, people), random.choose_multiple(RIGHT, puzzles));
        let (mut answers, mut marks) = (Grid::new(), Marks::new());
        for name in &names {
            // A blank row or column is a candidate too, but lines of a chat could not show one.
            let mut answer = |(index, (target, right)): (usize, &(&str, &'static str))| {
                let wrong = WRONG[random.usize(..WRONG.len() - usize::from(index == 0))];
                let (answer, verdict) = if random.bool() { (*right, "correct") } else { wrong };
                marks.insert((name.to_string(), target.to_string(), verdict));
                answer.to_owned()
            };
            answers.push(right.iter().enumerate().map(&mut answer).collect());
        }
        Self { names, targets: right.iter().map(|(target, _)| *target).collect(), answers, marks }
    }

    fn each(&self) -> impl Iterator<Item = [&str; 3]> {
        let rows = self.names.iter().zip(&self.answers);
        rows.flat_map(|(name, row)| {
            self.targets.iter().zip(row).map(move |(target, answer)| [name, *target, answer])
        })
    }

    /// A row an answer, a row a candidate, and a row a puzzle.
    fn grids(&self, label: &str) -> [Grid; 3] {
        let owned = |row: [&str; 3]| row.map(String::from).to_vec();
        let long =
            [["Name", "Target", "Answer"]].into_iter().chain(self.each()).map(owned).collect();
        let headings = self.targets.iter().map(|target| label.replace('N', target)).collect();
        let sides = ["Name"].iter().chain(&self.names);
        let rows = sides.zip([&headings].into_iter().chain(&self.answers));
        let across: Grid = rows
            .map(|(side, row): (_, &Vec<String>)| [vec![side.to_string()], row.clone()].concat())
            .collect();
        let mut down: Grid = (0..across[0].len())
            .map(|column| across.iter().map(|row| row[column].clone()).collect())
            .collect();
        down[0][0] = "Target".into();
        [long, across, down]
    }

    /// Under `Name:` lines, and as a chat.
    fn texts(&self, label: &str) -> [Vec<String>; 2] {
        let line =
            |[_, target, answer]: [&str; 3]| format!("{} = {answer}", label.replace('N', target));
        let signed = self.each().flat_map(|one| {
            (one[1] == self.targets[0])
                .then(|| format!("Name: {}", one[0]))
                .into_iter()
                .chain([line(one)])
        });
        [signed.collect(), self.each().map(|one| format!("{}: {}", one[0], line(one))).collect()]
    }
}

fn delimited(grid: &Grid, separator: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    grid.iter().for_each(|row| writer.write_record(row).unwrap());
    writer.into_inner().unwrap()
}

/// Each cell and each row put in place of the `@` of a pattern.
fn marked_up(grid: &Grid, row: &str, cell: &str) -> String {
    let cells =
        |cells: &Vec<String>| cells.iter().map(|text| cell.replace('@', text)).collect::<String>();
    grid.iter().map(|own| row.replace('@', &cells(own))).collect()
}

fn packed(part: &str, text: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(part, zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(text.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

const PARAGRAPH: &str = "<w:p><w:r><w:t>@</w:t></w:r></w:p>";

fn table_files(grid: &Grid) -> [(&'static str, Vec<u8>); 8] {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write_row_matrix(1, 1, grid.clone()).unwrap();
    let object = |row: &Vec<String>| {
        let fields = grid[0].iter().cloned().zip(row.iter().map(|text| text.as_str().into()));
        format!("{}\n", serde_json::Value::Object(fields.collect()))
    };
    let markdown = marked_up(grid, "|@\n", " @ |").replacen(
        '\n',
        &format!("\n|{}\n", "---|".repeat(grid[0].len())),
        1,
    );
    let ods = marked_up(
        grid,
        "<table:table-row>@</table:table-row>",
        "<table:table-cell><text:p>@</text:p></table:table-cell>",
    );
    let docx = marked_up(grid, "<w:tr>@</w:tr>", &format!("<w:tc>{PARAGRAPH}</w:tc>"));
    [
        ("class.csv", delimited(grid, b',')),
        ("class.csv", delimited(grid, b';')),
        ("stdin", delimited(grid, b'\t')),
        ("class.md", markdown.into()),
        ("class.jsonl", grid[1..].iter().map(object).collect::<String>().into()),
        ("class.xlsx", workbook.save_to_buffer().unwrap()),
        (
            "class.ods",
            packed(
                "content.xml",
                &format!(
                    "<office:spreadsheet><table:table>{ods}</table:table></office:spreadsheet>"
                ),
            ),
        ),
        ("class.docx", packed("word/document.xml", &format!("<w:tbl>{docx}</w:tbl>"))),
    ]
}

fn text_files(lines: &[String]) -> [(&'static str, Vec<u8>); 2] {
    let paragraphs = marked_up(&vec![lines.to_vec()], "<w:body>@</w:body>", PARAGRAPH);
    [
        ("class.txt", lines.join("\n").into()),
        ("class.docx", packed("word/document.xml", &paragraphs)),
    ]
}

fn marks(class: &Class, name: &str, bytes: &[u8]) -> Marks {
    let rules = Rules::new(Preset::FourFours);
    let key = format!("target,count\n{},\n", class.targets.join(",\n"));
    let key = Key::read(key.as_bytes(), "key.csv", &rules, None).unwrap();
    let mut grader = Grader::new(Checker::new(rules).key(Some(key)));
    grader.read_files(&[(name, bytes)], None);
    let mark = |row: &tchisla_grade::Row| {
        let target = row.target.as_ref().map(ToString::to_string).unwrap_or_default();
        (row.origin.as_ref().unwrap().candidate.to_string(), target, row.judgement.verdict.word())
    };
    grader.finish().rows.iter().map(mark).collect()
}

#[test]
fn a_class_is_graded_the_same_in_every_layout_and_format() {
    let mut random = Rng::with_seed(1024);
    for label in ["N", "N#4", "Make N", "Q1. Make N with four 4s"].iter().cycle().take(60) {
        let class = Class::draw(&mut random);
        let tables = class
            .grids(label)
            .into_iter()
            .flat_map(|grid| table_files(&grid).map(|file| (file, format!("{grid:?}"))));
        let texts = class
            .texts(label)
            .into_iter()
            .flat_map(|lines| text_files(&lines).map(|file| (file, lines.join("\n"))));
        for ((name, bytes), shown) in tables.chain(texts) {
            assert_eq!(marks(&class, name, &bytes), class.marks, "{name}: {shown}");
        }
    }
}
